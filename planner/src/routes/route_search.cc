#include "planner/src/routes/route_search.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// For the first round. Objects that are used up get as many more as a route needs.
constexpr size_t kFirstCount = 3;
constexpr size_t kHubsPerKind = 3;
constexpr uint32_t kFirstGraphSize = 512;
constexpr uint32_t kFirstWidth = 4;
constexpr int kPriceSteps = 6;
constexpr Ticks kFirstPassTicks = 1'000'000;
// For each stop, which is several times what a class takes as a rule.
constexpr Ticks kTicksPerClass = 100;
constexpr int kLastEffort = 12;
constexpr int kMostExtensions = 3;
// So that a move has room in 32 bits, and one piece of work stays short.
constexpr size_t kMostStops = 2048;
constexpr size_t kMostAskedFor = size_t{1} << 24;

}  // namespace

void RouteSearch::Start(RouteTask& task, size_t most_bytes, Plan& best, Work& work) {
  task_ = &task;
  best_ = &best;
  most_bytes_ = most_bytes;
  least_weight_ = kInfinity;
  longest_range_ = 0;
  for (const RouteOperator& op : task.operators()) {
    if (!op.walks()) continue;
    least_weight_ = std::min(least_weight_, op.weight);
    longest_range_ = std::max(longest_range_, op.site.range);
  }
  lower_bound_ = least_action_cost_ = task.Estimate(task.start());
  round_ = effort_ = extensions_ = 0;
  has_exhausted_candidates_ = false;
  can_go_on_ = true;
  found_at_ = 0;
  counts_.assign(task.kinds().size(), kFirstCount);
  const auto room = static_cast<size_t>(std::sqrt(static_cast<double>(most_bytes) / 32));
  candidates_.Reset(task, std::clamp<size_t>(room, 2, kMostStops), work);
  bound_.Reset(task, candidates_, graph_);
  work.used += 1500 + 30 * std::ssize(task.operators());
  StartRound();
}

void RouteSearch::StartRound() {
  stage_ = Stage::kGather;
  has_asked_around_hubs_ = has_exhausted_candidates_ && best_->cost < kInfinity;
  questions_.clear();
  for (uint32_t kind = 0; kind < counts_.size(); ++kind) questions_.push_back({0, kind});
}

bool RouteSearch::Resume(Work& work) {
  if (stage_ == Stage::kGather) {
    if (!Gather(work)) return false;
    const size_t room = most_bytes_ / 4 / (sizeof(double) * (candidates_.stops().size() + 16));
    graph_.Start(*task_, candidates_,
                 static_cast<uint32_t>(std::min<size_t>(kFirstGraphSize << effort_, room)));
    stage_ = Stage::kGraph;
  }
  if (stage_ == Stage::kGraph) {
    if (!graph_.Resume(work)) return false;
    if (!CheckSupply(work)) return !can_go_on_;
    stage_ = Stage::kMeasure;
  }
  if (stage_ == Stage::kMeasure) {
    if (!candidates_.Measure(work)) return false;
    // Every other round keeps to a graph that has a way to the goal, which is the quicker.
    bound_.Start({.may_leave = graph_.is_complete() || !graph_.has_goal() || round_ % 2 == 1,
                  .incumbent = best_->cost * (1 - kRouteRounding),
                  .steps = kPriceSteps * (1 + effort_)});
    stage_ = Stage::kBound;
  }
  if (stage_ == Stage::kBound) {
    if (!bound_.Resume(work)) return false;
    pass_.Start(*task_, candidates_, graph_, bound_, kFirstWidth << (2 * effort_), best_->cost);
    const Ticks each_once = kTicksPerClass * Ticks{graph_.size()} * std::ssize(candidates_.stops());
    pass_end_ = work.used + ((kFirstPassTicks + kFirstWidth * each_once)
                             << (2 * std::min(effort_ + extensions_, kLastEffort)));
    is_cut_short_ = false;
    stage_ = Stage::kPass;
  }
  if (!RunPass(work)) return false;
  EndRound();
  return true;
}

bool RouteSearch::Gather(Work& work) {
  while (!questions_.empty() || !has_asked_around_hubs_) {
    if (work.exhausted()) return false;
    if (questions_.empty()) {
      AskAroundHubs();
      continue;
    }
    const uint32_t stop = questions_.back().stop;
    const uint32_t kind = questions_.back().kind;
    const auto could_be_beaten = [&] {
      return CostBeyond(candidates_.radius(kind)) < best_->cost && !candidates_.is_full() &&
             counts_[kind] < kMostAskedFor;
    };
    const bool is_for_proof = has_exhausted_candidates_ && best_->cost < kInfinity;
    if (is_for_proof && !could_be_beaten()) {
      questions_.pop_back();
      continue;
    }
    if (is_for_proof) counts_[kind] *= 4;
    candidates_.GatherAround(stop, kind, counts_[kind],
                             is_for_proof ? RadiusOfInterest() : kInfinity, work);
    if (!is_for_proof) questions_.pop_back();
  }
  return true;
}

// Objects that are far from the start matter most if they are near a place that the route has to
// go to anyway.
void RouteSearch::AskAroundHubs() {
  has_asked_around_hubs_ = true;
  const std::span<const Candidates::Stop> stops = candidates_.stops();
  hubs_.clear();
  for (uint32_t stop = 1; stop < stops.size(); ++stop) {
    const auto is_alike = [&](uint32_t hub) { return stops[hub].kind == stops[stop].kind; };
    const bool is_visited = best_->cost < kInfinity &&
                            std::ranges::count(best_->steps, stops[stop].entity, &Step::target);
    const bool is_early =
        static_cast<size_t>(std::ranges::count_if(hubs_, is_alike)) < kHubsPerKind;
    if (stops[stop].is_hub && (is_early || is_visited)) hubs_.push_back(stop);
  }
  for (const uint32_t hub : hubs_) {
    for (uint32_t kind = 0; kind < counts_.size(); ++kind) {
      if (task_->kinds()[kind] != stops[hub].kind) questions_.push_back({hub, kind});
    }
  }
}

bool RouteSearch::CheckSupply(Work& work) {
  const std::span<const RouteOperator> operators = task_->operators();
  const bool has_all = std::ranges::all_of(
      operators, [&](const RouteOperator& op) { return candidates_.HasAllFor(op); });
  const bool is_sure = has_all || !graph_.rests_on_candidates();
  bool is_hopeless = is_sure && graph_.is_complete() && !graph_.has_goal();
  bool wants_more = false;
  for (size_t i = 0; i < operators.size() && !is_hopeless && best_->cost == kInfinity; ++i) {
    uint64_t supply = 0;
    for (const Candidates::Choice& choice : candidates_.choices(i)) supply += choice.limit;
    if (!operators[i].walks() || supply >= UseLimit::kUnlimited) continue;
    const uint32_t demand = graph_.FewestUses(i, work);
    if (candidates_.HasAllFor(operators[i])) {
      is_hopeless = is_sure && demand > supply;
      continue;
    }
    for (size_t kind = 0; kind < counts_.size() && demand < graph_.size(); ++kind) {
      if (!task_->CanBecome(task_->kinds()[kind], operators[i].site.kind)) continue;
      const size_t count = std::max<size_t>(demand > supply ? 4 * counts_[kind] : 0, demand + 1);
      if (count <= counts_[kind] || candidates_.is_full() || count > kMostAskedFor) continue;
      counts_[kind] = counts_[kind] <= demand ? demand + 1 : count;
      wants_more = true;
    }
  }
  if (is_hopeless) {
    lower_bound_ = kInfinity;
    can_go_on_ = false;
  } else if (wants_more) {
    StartRound();
  }
  return !is_hopeless && !wants_more;
}

bool RouteSearch::RunPass(Work& work) {
  // It looks at the memory at fixed points, which do not depend on the caller's slices.
  constexpr Ticks kStretch = 100'000;
  for (bool has_ended = false; !has_ended;) {
    if (work.exhausted()) return false;
    const Ticks stop = work.used + (pass_end_ - work.used - 1) % kStretch + 1;
    Work stretch = {work.used, std::min(work.limit, stop)};
    has_ended = pass_.Resume(stretch);
    work.used = stretch.used;
    if (pass_.TakeRoute(*best_)) found_at_ = pass_.found_at();
    if (has_ended || work.used < stop) continue;
    if (bytes() > most_bytes_) can_go_on_ = false;
    has_ended = !can_go_on_ || work.used >= pass_end_;
    is_cut_short_ = has_ended;
    if (has_ended) pass_.Abandon();
  }
  return true;
}

double RouteSearch::CostBeyond(double radius) const {
  if (radius == kInfinity) return kInfinity;
  return least_action_cost_ + least_weight_ * std::max(radius - longest_range_, 0.0);
}

// Rounding must not leave out an object that `CostBeyond` takes to be too near.
double RouteSearch::RadiusOfInterest() const {
  return ((best_->cost - least_action_cost_) / least_weight_ + longest_range_) * (1 + 1e-9);
}

void RouteSearch::EndRound() {
  double beyond = kInfinity;
  for (size_t kind = 0; kind < counts_.size(); ++kind) {
    beyond = std::min(beyond, CostBeyond(candidates_.radius(kind)));
  }
  const double enough = best_->cost * (1 - kRouteRounding);
  const double least = std::min(pass_.least_missed(), beyond);
  lower_bound_ = std::max(lower_bound_, least);
  if (lower_bound_ >= enough) lower_bound_ = best_->cost;

  has_exhausted_candidates_ = pass_.least_missed() >= enough;
  const bool can_ask = !candidates_.is_full() && std::ranges::all_of(counts_, [](size_t count) {
    return count < kMostAskedFor;
  });
  can_go_on_ = can_go_on_ && lower_bound_ < best_->cost &&
               (has_exhausted_candidates_ ? can_ask : effort_ < kLastEffort);
  ++round_;
  // A wider pass would be no nearer to a first route when its time ran out.
  if (is_cut_short_ && best_->cost == kInfinity && graph_.is_complete() &&
      extensions_ < kMostExtensions) {
    ++extensions_;
    return StartRound();
  }
  if (!has_exhausted_candidates_ && (bound_.may_leave() || best_->cost == kInfinity)) ++effort_;
  if (can_ask && (best_->cost == kInfinity || (!has_exhausted_candidates_ && effort_ % 2 == 0))) {
    for (size_t& count : counts_) count *= 2;
  }
  StartRound();
}

size_t RouteSearch::bytes() const {
  // The parts still hold those of the last search until they are started.
  return candidates_.bytes() + bound_.bytes() + (stage_ > Stage::kGather ? graph_.bytes() : 0) +
         (stage_ == Stage::kPass ? pass_.bytes() : 0);
}

}  // namespace goap::internal::inline planner
