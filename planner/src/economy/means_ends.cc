#include "planner/src/economy/means_ends.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "actions/internal/domain_data.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kMaxDepth = 64;
constexpr int kMaxPasses = 4;

constexpr double kGrowthPerChoice = 1.0 / 16;

// So few applications are quicker made one by one than proven uniform.
constexpr int64_t kShortRun = 6;

}  // namespace

void MeansEndsPlanner::Reset(const Query& query, const EconomyModel& economy) {
  query_ = &query;
  economy_ = &economy;
  gaps_.Reset(query, economy);
  own_estimator_.Reset(query, economy);
  // Frames are referred to while others are added.
  stack_.reserve(kMaxDepth);
}

void MeansEndsPlanner::Start(const State& from, const CostEstimator* estimator, uint32_t achiever,
                             const Options& options) {
  options_ = options;
  state_ = from;
  gaps_.Load(state_);
  estimator_ = estimator;
  cost_ = 0;
  applied_own_achiever_ = false;
  const bool works = gaps_.Try(economy_->achievers()[achiever], GapEvaluator::Trial::kActual);
  status_ = works ? Status::kRunning : Status::kFailed;
  const double bulk = std::floor(gaps_.TimesToDouble() * options.bulk);
  is_bulk_ = bulk > 1 && bulk < kInfinity;
  stack_.assign(1, {.phase = Phase::kGather, .achiever = achiever, .times = is_bulk_ ? bulk : 1});
}

MeansEndsPlanner::Status MeansEndsPlanner::DoPiece() {
  if (status_ != Status::kRunning) return status_;
  query_->work->used += 30;
  Frame& frame = stack_.back();
  if (frame.phase == Phase::kChoose) {
    Choose(frame);
  } else if (frame.phase == Phase::kGather) {
    Gather(frame);
  } else if (frame.subgoal == nullptr) {
    RunOwnAchiever(frame);
  } else {
    RunSupplier(frame);
  }
  if (!(cost_ < options_.max_cost)) status_ = Status::kFailed;
  return status_;
}

// Picks a supplier for what is still missing, or ends the frame.
void MeansEndsPlanner::Choose(Frame& frame) {
  frame.gap_before = gaps_.Gap(*frame.subgoal);
  frame.amount_before = gaps_.Amount(*frame.subgoal, frame.subgoal->more);
  const double amount = frame.gap_before + frame.margin;
  const std::span<const uint32_t> links = economy_->suppliers(*frame.subgoal);
  uint32_t best = kNoIndex;
  for (uint32_t i = 0; amount > 0 && i < links.size(); ++i) {
    if ((frame.failed >> (i % 64) & 1) != 0) continue;
    if (!CanSupply(frame, economy_->links()[links[i]].achiever, amount)) continue;
    if (best == kNoIndex ||
        Estimates().CostByLink(links[i], amount) < Estimates().CostByLink(links[best], amount)) {
      best = i;
    }
  }
  if (best == kNoIndex) {
    stack_.pop_back();
    return;
  }
  frame.supplier = best;
  frame.achiever = economy_->links()[links[best]].achiever;
  Provide(frame, amount);
}

bool MeansEndsPlanner::CanSupply(const Frame& frame, uint32_t index, double amount) {
  // Nothing may serve its own needs.
  for (size_t i = 0; i + 1 < stack_.size(); ++i) {
    if (stack_[i].achiever == index) return false;
  }
  const Achiever& achiever = economy_->achievers()[index];
  const bool drains = achiever.drain_subgoal != kNoIndex;
  if (!gaps_.Try(achiever, drains ? GapEvaluator::Trial::kTypical : GapEvaluator::Trial::kActual))
    return false;
  const double gain = gaps_.Gain(*frame.subgoal);
  if (!(gain > 0)) return false;
  if (frame.subgoal->kind == Subgoal::Kind::kEqual && gain > amount && !drains) return false;
  return std::ranges::none_of(economy_->needs(achiever), [&](const Need& need) {
    const Subgoal& subgoal = economy_->subgoals()[need.subgoal];
    return IsCap(subgoal, Use(need), frame.subgoal) && gaps_.Gap(subgoal) > 0;
  });
}

// Works out how many applications of the supplier to gather for.
void MeansEndsPlanner::Provide(Frame& frame, double amount) {
  const Achiever& achiever = economy_->achievers()[frame.achiever];
  const bool drains = achiever.drain_subgoal != kNoIndex;
  gaps_.Try(achiever, drains ? GapEvaluator::Trial::kTypical : GapEvaluator::Trial::kActual);
  frame.times = amount < kInfinity ? amount / gaps_.Gain(*frame.subgoal) : 1;
  if (!drains) frame.times = std::max(std::ceil(frame.times), 1.0);
  frame.times = std::min(
      {frame.times, gaps_.TimesToFill(*frame.subgoal), std::numeric_limits<double>::max()});
  for (const Need& need : economy_->needs(achiever)) {
    const Subgoal& subgoal = economy_->subgoals()[need.subgoal];
    const double use = Use(need);
    if (use > 0 && !subgoal.is_threshold()) {
      frame.times = std::min(frame.times, 1.0);
    } else if (IsCap(subgoal, use, frame.subgoal)) {
      frame.times = std::min(frame.times, 1 + std::floor(-gaps_.Gap(subgoal) / use));
    }
  }
  frame.phase = Phase::kGather;
  frame.need = 0;
  frame.pass = 0;
  frame.awaits_need = frame.pass_did_work = false;
}

// Starts a frame for the next need that is short, or moves on to running the achiever.
void MeansEndsPlanner::Gather(Frame& frame) {
  const Achiever& achiever = economy_->achievers()[frame.achiever];
  const std::span<const Need> needs = economy_->needs(achiever);
  if (!needs.empty()) gaps_.Try(achiever, GapEvaluator::Trial::kTypical);
  for (; frame.need < needs.size(); ++frame.need) {
    const Need& need = needs[frame.need];
    const Subgoal& subgoal = economy_->subgoals()[need.subgoal];
    const double gap = gaps_.Gap(subgoal);
    double use = subgoal.is_threshold() ? Use(need) : 0;
    if (IsCap(subgoal, use, frame.subgoal)) use = 0;
    // A need provides for the first application by holding, but a drained stock does not.
    const double covered = need.subgoal == achiever.drain_subgoal ? 0 : 1;
    double margin = frame.times > covered ? (frame.times - covered) * use : 0;
    if (std::exchange(frame.awaits_need, false)) {
      if (gap > 0) return EndTurn(frame);
      if (gap + margin > 0) frame.times = covered == 0 ? -gap / use : 1 + std::floor(-gap / use);
      continue;
    }
    // Going back is not worth it for a little that was used up on the way.
    if (gap + (frame.pass == 0 ? margin : margin / 2) <= 0) continue;
    if (frame.pass == kMaxPasses || stack_.size() == kMaxDepth) {
      if (gap > 0) return EndTurn(frame);
      continue;
    }
    if (frame.subgoal == nullptr && options_.batch_cost > 0 && use > 0 && subgoal.stocks != 0) {
      const double unit = Estimates().UnitCost(need.subgoal);
      if (unit > 0) margin = std::max(margin, options_.batch_cost / unit - gap);
    }
    frame.awaits_need = frame.pass_did_work = true;
    stack_.push_back({.subgoal = &subgoal, .margin = margin});
    return;
  }
  if (std::exchange(frame.pass_did_work, false) && needs.size() > 1) {
    frame.need = 0;
    ++frame.pass;
  } else {
    frame.phase = Phase::kRun;
  }
}

void MeansEndsPlanner::RunOwnAchiever(Frame& frame) {
  const Achiever& achiever = economy_->achievers()[frame.achiever];
  if (achiever.action == kNoIndex) {
    const State* old = query_->old != nullptr ? query_->old : query_->start;
    status_ = AllHold(query_->wants, state_, old) ? Status::kDone : Status::kFailed;
    return;
  }
  const int64_t done = Apply(achiever, frame.times, nullptr);
  applied_own_achiever_ |= done > 0;
  frame.times -= static_cast<double>(done);
  if (done == 0 || frame.times <= 0) EndTurn(frame);
}

// Applies the supplier for as long as it can be applied and helps.
void MeansEndsPlanner::RunSupplier(Frame& frame) {
  const Achiever& achiever = economy_->achievers()[frame.achiever];
  const double amount = gaps_.Gap(*frame.subgoal) + frame.margin;
  if (amount <= 0) {
    stack_.pop_back();
    return;
  }
  if (achiever.action == kNoIndex || !gaps_.Try(achiever, GapEvaluator::Trial::kActual))
    return EndTurn(frame);
  const double gain = gaps_.Gain(*frame.subgoal);
  if (!(gain > 0)) {
    // What a drained stock yields may be rounded down, so that it takes more than it seemed to.
    const bool may_need_more =
        achiever.drain_subgoal != kNoIndex && frame.pass < kMaxPasses && !HasHelped(frame);
    if (!may_need_more) return EndTurn(frame);
    frame.times *= 4;
    frame.phase = Phase::kGather;
    frame.need = 0;
    ++frame.pass;
    return;
  }
  const Subgoal& subgoal = *frame.subgoal;
  const double times = amount < kInfinity ? amount / gain : 1;
  double limit =
      subgoal.kind == Subgoal::Kind::kEqual ? std::floor(times) : std::max(std::ceil(times), 1.0);
  if (subgoal.compounds) {
    // The best supplier depends on how much there is, so the choice is made again as that grows.
    const double growth = std::abs(gaps_.Amount(subgoal, subgoal.more)) * kGrowthPerChoice;
    limit = std::min(limit, std::floor(growth / gain) + 1);
  }
  const bool applied =
      limit >= 1 && Apply(achiever, limit, frame.margin == 0 ? &subgoal : nullptr) > 0;
  if (!applied || subgoal.compounds) EndTurn(frame);
}

// The frame's achiever can do no more for now. If it helped at all, it may be chosen again.
void MeansEndsPlanner::EndTurn(Frame& frame) {
  if (frame.subgoal == nullptr) {
    status_ = applied_own_achiever_ ? Status::kDone : Status::kFailed;
    return;
  }
  if (!HasHelped(frame)) frame.failed |= uint64_t{1} << (frame.supplier % 64);
  frame.phase = Phase::kChoose;
}

bool MeansEndsPlanner::HasHelped(const Frame& frame) const {
  const Subgoal& subgoal = *frame.subgoal;
  const double gap = gaps_.Gap(subgoal);
  // A vast gap does not show a small gain.
  return gap < frame.gap_before || (gap == frame.gap_before && subgoal.is_threshold() &&
                                    gaps_.Amount(subgoal, subgoal.more) > frame.amount_before &&
                                    gap > gaps_.Amount(subgoal, subgoal.more));
}

// Applies an action up to `limit` times in one exact jump that does not pass the point where
// `until` comes true, and returns how often.
int64_t MeansEndsPlanner::Apply(const Achiever& achiever, double limit, const Subgoal* until) {
  const ActionId id = query_->actions[achiever.action];
  const Action& action = query_->domain->action(id);
  const std::vector<Expr>& needs = PlannedNeeds(*query_->domain, id);
  const Ticks evaluation = 25 * (std::ssize(needs) + std::ssize(achiever.effects));
  query_->work->used += evaluation;
  if (!AllHold(needs, state_)) return 0;
  const double cost = CostOf(*query_, achiever.action, state_);
  if (cost == kInfinity) return 0;
  int64_t times = limit < kTwoTo63 ? static_cast<int64_t>(limit) : kForever;
  if (times <= kShortRun) {
    times = ApplyEffects(achiever.effects, state_) ? 1 : 0;
  } else {
    query_->work->used += 200 + 6 * evaluation;
    Run run(state_, achiever.effects, times);
    run.Watch(needs);
    run.Watch(action.cost);
    if (until != nullptr)
      run.Watch(until->code, query_->old != nullptr ? query_->old : query_->start);
    for (const CostCallback& callback : query_->cost_callbacks) {
      if (callback.action != id) continue;
      for (const FactId fact : callback.reads) run.Watch(fact);
    }
    times = run.times();
    run.Apply(times, state_);
  }
  if (times == 0) return 0;
  cost_ += cost * static_cast<double>(times);
  gaps_.Update(state_, achiever.effects);
  estimator_ = nullptr;
  if (options_.steps != nullptr) Append({id, times}, *options_.steps);
  return times;
}

// How much of one of its needs the achiever that was last tried uses up.
double MeansEndsPlanner::Use(const Need& need) const {
  if (need.link == kNoIndex) return 0;
  return std::max(-gaps_.Gain(economy_->subgoals()[need.subgoal]), 0.0);
}

const CostEstimator& MeansEndsPlanner::Estimates() {
  if (estimator_ == nullptr) {
    own_estimator_.Update(state_, gaps_);
    estimator_ = &own_estimator_;
  }
  return *estimator_;
}

}  // namespace goap::internal::inline planner
