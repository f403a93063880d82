#include "planner/src/portfolio/route_portfolio.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "actions/internal/object_view.h"
#include "planner/src/preparation/prepared_goal_data.h"
#include "planner/src/routes/pool.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// A route is near its best soon, and proving it may take long. So a caller with any limit to its
// patience waits no longer than this for each of its steps.
constexpr Ticks kPatiencePerStep = 25'000;
// A sketch's loops are written out, since each pass has targets of its own.
constexpr double kLongestSketch = 100'000;
constexpr size_t kPooledForSketch = 64;
constexpr int kRoundsBeforeSketch = 3;
// Most searches have a route by then. The rounds take any object that could be made for granted, so
// they are slow to see that nothing can make it.
constexpr Ticks kTicksBeforeDoubts = 40'000;
constexpr Ticks kNoEnd = std::numeric_limits<Ticks>::max();

}  // namespace

void RoutePortfolio::Start(Setup setup, const Request& request, Plan& best, Work& work) {
  goal_ = setup.goal;
  start_ = &setup.start;
  old_ = &setup.old;
  clockwork_ = std::move(setup.clockwork);
  mode_ = request.mode;
  most_ticks_ = setup.most_ticks;
  patience_ = setup.patience;
  most_bytes_ = setup.most_bytes;
  best_ = &best;
  has_rounds_ = !PreparedGoalData::Of(setup.goal)->needs_playing;
  has_sketched_ = false;
  sketched_at_ = 0;
  doubts_at_ = work.used + kTicksBeforeDoubts;
  lower_bound_ = 0;
  binder_.reset();
  task_.Reset(setup.instance, goal_->domain(), *request.surroundings, goal_->goal().minimize,
              setup.subject);
  stage_ = Stage::kRounds;
  if (has_rounds_) rounds_.Start(task_, most_bytes_, best, work);
}

bool RoutePortfolio::Resume(Work& work) {
  while (stage_ != Stage::kDone && !work.exhausted()) {
    if (stage_ == Stage::kSketch) {
      RunSketch(work);
    } else if (stage_ == Stage::kBind) {
      RunBinder(work);
    } else if (!has_rounds_) {
      StartSketch(work);
    } else {
      RunRounds(work);
    }
  }
  return stage_ == Stage::kDone;
}

void RoutePortfolio::RunRounds(Work& work) {
  // No stretch is so long that it could find the first route and then outlast the patience.
  Work stretch = {
      work.used, std::min({work.limit, EndOfPatience(), doubts_at_, work.used + kPatiencePerStep})};
  const bool has_ended = rounds_.Resume(stretch);
  work.used = stretch.used;
  if (has_ended) EndRound(work);
  if (stage_ != Stage::kRounds) return;
  if (work.used >= EndOfPatience() || (work.used >= doubts_at_ && IsHopeless(work)))
    stage_ = Stage::kDone;
}

bool RoutePortfolio::IsHopeless(Work& work) {
  if (std::exchange(doubts_at_, kNoEnd) == kNoEnd || best_->cost < kInfinity ||
      !IsOutOfReach(task_, *start_, *old_, goal_->goal(), work)) {
    return false;
  }
  lower_bound_ = kInfinity;
  return true;
}

void RoutePortfolio::EndRound(Work& work) {
  lower_bound_ = rounds_.lower_bound();
  const bool is_settled =
      lower_bound_ >= best_->cost || (mode_ == Mode::kFast && best_->cost < kInfinity);
  const bool is_lost = best_->cost == kInfinity && rounds_.rounds() >= kRoundsBeforeSketch;
  if (!is_settled && !has_sketched_ && (rounds_.has_many_states() || is_lost))
    return StartSketch(work);
  if (is_settled || !rounds_.can_go_on()) stage_ = Stage::kDone;
}

Ticks RoutePortfolio::EndOfPatience() const {
  if (mode_ != Mode::kBest || best_->cost == kInfinity || patience_ >= most_ticks_) {
    return kNoEnd;
  }
  return std::max(rounds_.found_at(), sketched_at_) +
         std::min(patience_, kPatiencePerStep * std::ssize(best_->steps));
}

void RoutePortfolio::StartSketch(Work& work) {
  has_sketched_ = true;
  const Domain& domain = task_.domain();
  const Surroundings& surroundings = task_.surroundings();
  if (IsHopeless(work)) {
    stage_ = Stage::kDone;
    return;
  }
  State start = *start_;
  PoolObjects(domain, surroundings, kPooledForSketch, start, work);
  const std::optional<Object> subject = surroundings.Find(task_.subject());
  if (subject && subject->kind != KindId::kNone) {
    for (const FactId fact : domain.kind(subject->kind).facts) {
      Store(fact, ValueOf(subject->facts ? *subject->facts : domain.start(), fact), start);
    }
  }
  // Each step is charged the way from the start to the nearest object of its kind.
  std::vector<ExtraCost> costs;
  costs.reserve(task_.task().operator_count());
  std::vector<Object> nearest;
  for (uint32_t op = 0; op < task_.task().operator_count(); ++op) {
    costs.push_back({task_.task().action(op),
                     task_.instance().enabled(op) ? task_.instance().extra_cost(op) : kInfinity});
  }
  for (const RouteOperator& op : task_.operators()) {
    if (!op.walks() || op.at_subject) continue;
    surroundings.Nearest(op.site.kind, surroundings.position, 1, nearest);
    if (nearest.empty()) {
      if (!op.swaps_view) costs[op.op].cost = kInfinity;
      continue;
    }
    costs[op.op].cost += op.weight * StraightLength(surroundings.position, nearest[0].position,
                                                    op.site, Leg::kFirst);
  }
  if (!sketcher_) sketcher_ = make_sketcher_();
  if (clockwork_) sketcher_->UseClockwork(*clockwork_);
  const Ticks share = (most_ticks_ - work.used) / 4 * (has_rounds_ ? 2 : 3);
  sketcher_->Start(*goal_, start,
                   {.mode = mode_ == Mode::kFast ? Mode::kFast : Mode::kBest,
                    .budget = {share / kTicksPerExpansion, most_bytes_ / 2},
                    .extra_costs = costs,
                    .cost_callbacks = task_.instance().callbacks(),
                    .old = old_,
                    .patience = std::min(patience_, share / 4) / kTicksPerExpansion,
                    .longest_list = 0});
  sketch_.expanded = 0;
  stage_ = Stage::kSketch;
}

void RoutePortfolio::RunSketch(Work& work) {
  const int64_t before = sketch_.expanded;
  const PlanStatus status =
      sketcher_->Resume((work.limit - work.used - 1) / kTicksPerExpansion + 1, sketch_);
  work.used += (sketch_.expanded - before) * kTicksPerExpansion;
  if (status == PlanStatus::kSearching) return;
  if (status != PlanStatus::kFound) return EndSketch(work);
  const PreparedGoalData& goal = *PreparedGoalData::Of(*goal_);
  const Domain& domain = task_.domain();
  if (LengthOf(sketch_.steps).steps > kLongestSketch) {
    // Places without facts can be chosen as each step starts.
    const bool needs_targets = std::ranges::any_of(task_.operators(), &RouteOperator::swaps_view);
    if (!needs_targets && sketch_.cost < best_->cost) *best_ = sketch_;
    return EndSketch(work);
  }
  binder_.emplace(task_, goal.goal, *old_, sketch_.steps,
                  goal.simulated
                      ? Simulation(domain, *start_, clockwork_.value_or(Clockwork(domain)),
                                   ForesightOf(goal.goal))
                      : Simulation(domain, *start_));
  stage_ = Stage::kBind;
}

void RoutePortfolio::RunBinder(Work& work) {
  const PlanStatus status = binder_->Resume(work);
  if (status == PlanStatus::kSearching) return;
  if (status == PlanStatus::kFound) binder_->GetPlan(sketch_);
  if (status == PlanStatus::kFound && sketch_.cost < best_->cost) *best_ = sketch_;
  binder_.reset();
  EndSketch(work);
}

void RoutePortfolio::EndSketch(const Work& work) {
  sketched_at_ = work.used;
  const bool is_satisfied = mode_ == Mode::kFast && best_->cost < kInfinity;
  stage_ = has_rounds_ && rounds_.can_go_on() && !is_satisfied ? Stage::kRounds : Stage::kDone;
}

size_t RoutePortfolio::bytes() const {
  return (has_rounds_ ? rounds_.bytes() : 0) + (stage_ == Stage::kSketch ? sketcher_->bytes() : 0);
}

}  // namespace goap::internal::inline planner
