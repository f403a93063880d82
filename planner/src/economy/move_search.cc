#include "planner/src/economy/move_search.h"

#include <algorithm>
#include <bit>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// Where any wait may pay, these are tried: a second, and each four times the one before.
constexpr int kRipeningWaits = 10;
// A position is compared with so many of its latest twins.
constexpr int kMostTwins = 32;
constexpr Ticks kLeastCompletion = 100'000;

}  // namespace

MoveSearch::MoveSearch(Moves& moves, Means& means, Judge& judge, const Instance& instance,
                       const Position& start)
    : moves_(moves),
      means_(means),
      judge_(judge),
      instance_(instance),
      node_bytes_(256 + start.simulation.bytes()),
      next_(start),
      words_(instance.task().word_count()) {
  Add(kNoNode, kInfinity);
}

double MoveSearch::frontier() const { return open_.empty() ? kInfinity : open_.top().first; }

bool MoveSearch::has_hope() const {
  return frontier() < judge_.bound() && bytes() < 3 * moves_.most_bytes();
}

Coroutine<> MoveSearch::TakeTurn() {
  const Work& work = moves_.work();
  co_await Pause(work);
  const Ticks before = work.used;
  const uint32_t node = Expand(judge_.bound());
  const Ticks after = work.used;
  spent_ += after - before;
  credit_ += after - before;
  if (credit_ < 0 && !moves_.GoalHolds(position(node))) co_return {};
  const Ticks allowance = kLeastCompletion + spent_;
  next_.BranchFrom(position(node));
  const std::optional<Score> score =
      co_await judge_.Finish(means_, means_.Within(judge_.bound(), allowance), next_);
  if (score) {
    next_ = PathTo(node);
    co_await judge_.Offer(means_, next_, allowance);
  }
  credit_ -= work.used - after;
  co_return {};
}

uint32_t MoveSearch::Expand(double bound) {
  const auto node = static_cast<uint32_t>(-open_.top().second);
  open_.pop();
  const Position& from = position(node);
  for (const ActionId action : moves_.query().actions) {
    next_.BranchFrom(from);
    if (moves_.Act(action, {bound}, next_)) Add(node, bound);
  }
  next_.BranchFrom(from);
  if (moves_.WaitUntil(moves_.query().wants, /*deliberate=*/false, {bound}, next_))
    Add(node, bound);
  WaitForEach(moves_.task().wants, node, bound);
  for (const ActionId action : moves_.query().actions) {
    WaitForEach(moves_.task().needs[Index(action)], node, bound);
  }
  for (int i = 0; moves_.task().ripens && i < kRipeningWaits; ++i) {
    next_.BranchFrom(from);
    if (moves_.Wait(std::chrono::seconds(int64_t{1} << (2 * i)), next_)) Add(node, bound);
  }
  return node;
}

// It may have to come before a step that slows the flow.
void MoveSearch::WaitForEach(std::span<const Subgoal> subgoals, uint32_t node, double bound) {
  for (const Subgoal& subgoal : subgoals) {
    if (!subgoal.waits || moves_.Holds(subgoal.condition, position(node))) continue;
    next_.BranchFrom(position(node));
    if (moves_.WaitUntil({&subgoal.condition, 1}, /*deliberate=*/true, {bound}, next_))
      Add(node, bound);
  }
}

void MoveSearch::Add(uint32_t parent, double bound) {
  double estimate = next_.cost;
  if (!moves_.counts_time()) {
    instance_.task().Pack<false>(next_.simulation.facts(), words_.data());
    estimate += instance_.QuickEstimate<false>(words_.data());
  }
  const auto facts = std::ssize(instance_.task().relevance().facts);
  moves_.work().used += instance_.estimate_ticks() + 150 + 6 * facts;
  if (!(estimate < bound)) return;
  uint32_t& last_twin = last_twins_.try_emplace(HashOf(next_), kNoNode).first->second;
  uint32_t twin = last_twin;
  for (int i = 0; i < kMostTwins && twin != kNoNode; ++i, twin = nodes_[twin].twin) {
    moves_.work().used += 20 + 4 * facts;
    if (Dominates(position(twin), next_)) return;
  }
  moves_.work().used += static_cast<Ticks>(node_bytes_);
  nodes_.push_back({next_, parent, last_twin});
  last_twin = static_cast<uint32_t>(nodes_.size() - 1);
  open_.emplace(estimate, -int64_t{last_twin});
}

uint64_t MoveSearch::HashOf(const Position& position) const {
  const Simulation& simulation = position.simulation;
  uint64_t hash = 0;
  const auto mix = [&](uint64_t bits) { hash = (std::rotl(hash, 29) ^ bits) * 0x9e3779b97f4a7c15; };
  for (const FactId fact : instance_.task().relevance().facts) {
    if (RatesOf(*moves_.query().domain).Flows(fact)) continue;
    mix(static_cast<uint64_t>(ValueOf(simulation.facts(), fact).bits));
    mix(std::bit_cast<uint64_t>(simulation.remainder(fact)));
  }
  for (const Time fired : simulation.fired()) mix((simulation.now() - fired).count());
  return hash;
}

bool MoveSearch::Dominates(const Position& a, const Position& b) const {
  const Relevance& relevance = instance_.task().relevance();
  return a.cost <= b.cost && std::ranges::all_of(relevance.facts, [&](FactId fact) {
           const int order =
               Compare(ValueOf(a.simulation.facts(), fact), ValueOf(b.simulation.facts(), fact));
           if (order == 0) return a.simulation.remainder(fact) == b.simulation.remainder(fact);
           const Directions helpful = moves_.task().helpful[Index(fact)];
           return RatesOf(*moves_.query().domain).Flows(fact) &&
                  (helpful & (order > 0 ? kDown : kUp)) == 0;
         });
}

Position MoveSearch::PathTo(uint32_t node) const {
  Position whole = {{{position(node).simulation, position(node).cost}}};
  std::vector<uint32_t> path;
  for (; node != kNoNode; node = nodes_[node].parent) path.push_back(node);
  for (size_t i = path.size(); i-- > 0;) {
    for (const Step& step : position(path[i]).steps) {
      Append(step, whole.steps);
      if (step.is_action() && moves_.task().roles[step.action] != Role::kWork)
        whole.purchases.push_back({step.action});
    }
  }
  return whole;
}

}  // namespace goap::internal::inline planner
