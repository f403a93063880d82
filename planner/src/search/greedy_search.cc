#include "planner/src/search/greedy_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// The weight of the cost so far, against the estimate, in each phase.
constexpr std::array kCostWeights = {1.0 / 1024, 1.0 / 4, 1.0 / 2, 2.0 / 3, 0.8, 0.9, 1.0};
// A lower estimate than any before gives the helpful queues so many turns.
constexpr int64_t kBoost = 100;
// What a phase gets to find a cheaper plan. It is four times as much in each round of the weights.
constexpr Ticks kFirstPhaseTicks = 4'000'000;
// So that a jump is a small piece of work. Longer runs are the business of `EconomySearch`.
constexpr double kLongestJump = 512;

}  // namespace

void GreedySearch::Start(Instance& instance, Work& work) {
  instance_ = &instance;
  const Task& task = instance.task();
  const DeleteRelaxation& relaxation = instance.problem().relaxation;
  relaxed_plan_.Reset(task, relaxation, instance.LeastCosts(), instance.old());
  novelty_.Reset(task, relaxation.changes, work);
  nodes_.Clear(task.word_count());
  details_.Clear();
  jumps_.Clear();
  words_.resize(2 * task.word_count());
  phase_ = 0;
  upper_bound_ = kInfinity;
  has_overflowed_ = false;
  AddNode(nodes_.Find<false>(instance.start()), instance.start(), work);
  nodes_[0].cost = 0;
  StartPhase();
}

void GreedySearch::StartPhase() {
  cost_weight_ = kCostWeights[phase_ % kCostWeights.size()];
  phase_ticks_left_ = phase_ == 0 ? kEndlessWork
                                  : kFirstPhaseTicks
                                        << std::min<size_t>(2 * (phase_ / kCostWeights.size()), 16);
  ++phase_;
  for (OpenList& queue : queues_) queue.Clear();
  turns_.fill(0);
  least_estimate_ = kInfinity;
  goal_ = StateRegistry::kNone;
  current_ = 0;
  next_jump_ = details_[0].end_jump;
  Open(0, /*is_helpful=*/true);
}

PlanStatus GreedySearch::Resume(Work& work, double upper_bound, size_t max_bytes) {
  upper_bound_ = upper_bound * (1 - kRounding);
  if (goal_ != StateRegistry::kNone) StartPhase();
  while (!work.exhausted()) {
    if (phase_ticks_left_ <= 0) StartPhase();
    const Ticks before = work.used;
    if (next_jump_ < details_[current_].end_jump) {
      Follow(current_, jumps_[next_jump_++], /*is_helpful=*/true, work);
    } else if (!TakeFromQueue(work)) {
      return upper_bound == kInfinity && !has_overflowed_ ? PlanStatus::kUnreachable
                                                          : PlanStatus::kLimitReached;
    }
    phase_ticks_left_ -= work.used - before;
    if (goal_ != StateRegistry::kNone) return PlanStatus::kFound;
    if (bytes() > max_bytes) return PlanStatus::kLimitReached;
  }
  return PlanStatus::kSearching;
}

size_t GreedySearch::bytes() const {
  size_t total = nodes_.bytes() + details_.bytes() + jumps_.bytes();
  for (const OpenList& queue : queues_) total += queue.bytes();
  return total;
}

// An edge without an operator stands for its node.
bool GreedySearch::TakeFromQueue(Work& work) {
  size_t next = kQueueCount;
  for (size_t i = 0; i < kQueueCount; ++i) {
    if (!queues_[i].empty() && (next == kQueueCount || turns_[i] < turns_[next])) next = i;
  }
  if (next == kQueueCount) return false;
  work.used += 40 + queues_[next].pop_ticks();
  const auto [node, op] = queues_[next].Pop();
  if (op != Task::kNoOperator) {
    const uint32_t before = details_.size();
    Follow(node, {op, 1}, /*is_helpful=*/false, work);
    turns_[next] += details_.size() - before;
  } else if (std::exchange(details_[node].is_open, false)) {
    const uint32_t jumps = details_[node].end_jump - details_[node].first_jump;
    turns_[next] += std::max<uint32_t>(jumps, 1);
    Expand(node, work);
  }
  return true;
}

void GreedySearch::Expand(uint32_t node, Work& work) {
  current_ = node;
  next_jump_ = details_[node].first_jump;
  const Task& task = instance_->task();
  const std::span<const double> costs = instance_->LeastCosts();
  work.used += task.candidate_ticks();
  instance_->ForEachCandidate(nodes_.words<false>(node), [&](uint32_t op) {
    Push({node, op}, nodes_[node].cost + costs[op], /*is_helpful=*/false);
    work.used += 60;
  });
}

// Repeats the operator for as long as it applies, and queues the state that it comes to.
void GreedySearch::Follow(uint32_t parent, Jump jump, bool is_helpful, Work& work) {
  const Task& task = instance_->task();
  const uint64_t* state = nodes_.words<false>(parent);
  double cost = nodes_[parent].cost;
  uint32_t times = 0;
  for (; times < jump.times; ++times) {
    uint64_t* const next = words_.data() + times % 2 * task.word_count();
    work.used += 16 + instance_->apply_ticks();
    if (!instance_->IsCandidate(state, jump.op)) break;
    const double step = instance_->Apply<false>(jump.op, state, next);
    if (step < 0 || !task.Improves<false>(state, next)) break;
    cost += step;
    state = next;
  }
  has_overflowed_ = has_overflowed_ || cost == kInfinity;
  work.used += instance_->estimate_ticks() + nodes_.lookup_ticks();
  const double least_rest = instance_->QuickEstimate<false>(state);
  if (times == 0 || !(cost + least_rest < upper_bound_)) {
    has_overflowed_ = has_overflowed_ || (times > 0 && least_rest < kInfinity);
    return;
  }

  StateRegistry::Slot& slot = nodes_.Find<false>(state);
  const uint32_t node = slot.node != StateRegistry::kNone ? slot.node : AddNode(slot, state, work);
  StateRegistry::Node& reached = nodes_[node];
  const bool is_cheaper = cost * (1 + kRounding) < reached.cost || reached.cost == kInfinity;
  if (is_cheaper) {
    reached = {cost, reached.estimate, parent, jump.op};
    details_[node].times = times;
  }
  // The first plan matters more than its cost, so nothing is opened twice for it.
  if (details_[node].phase != phase_ || (is_cheaper && phase_ > 1)) {
    work.used += 150 + task.goal_ticks();
    if (instance_->GoalHolds(state)) goal_ = node;
    Open(node, is_helpful);
  }
}

uint32_t GreedySearch::AddNode(StateRegistry::Slot& slot, const uint64_t* words, Work& work) {
  const auto [sum, plan] = relaxed_plan_.Estimate(words, work);
  Details details = {
      .sum_estimate = sum,
      .times = 0,
      .first_jump = jumps_.size(),
      .end_jump = 0,
      .phase = 0,
      .novelty = plan < kInfinity ? novelty_.Judge(words, plan, work) : Novelty::Kind::kNone,
      .is_open = false};
  for (const uint32_t op :
       plan < kInfinity ? relaxed_plan_.operators() : std::span<const uint32_t>()) {
    if (op >= instance_->task().operator_count() || !instance_->IsCandidate(words, op)) continue;
    const auto [first, total] = relaxed_plan_.repetitions(op);
    uint32_t last = 0;
    for (const double count : {1.0, first, total}) {
      const auto times = static_cast<uint32_t>(std::ceil(std::min(count, kLongestJump)));
      if (times > last) jumps_.Push({op, last = times});
    }
  }
  details.end_jump = jumps_.size();
  details_.Push(details);
  return nodes_.Add<false>(slot, words, {kInfinity, plan, StateRegistry::kNone, Task::kNoOperator});
}

void GreedySearch::Open(uint32_t node, bool is_helpful) {
  details_[node].phase = phase_;
  if (nodes_[node].estimate == kInfinity) return;
  details_[node].is_open = true;
  Push({node, Task::kNoOperator}, nodes_[node].cost, is_helpful);
  if (nodes_[node].estimate < least_estimate_) {
    least_estimate_ = nodes_[node].estimate;
    const int64_t boosted = std::min(turns_[kAllByPlan], turns_[kAllBySum]) - kBoost;
    turns_[kHelpfulByPlan] = turns_[kHelpfulBySum] = boosted;
  }
}

// An edge is queued by the estimates of the node that it starts from.
void GreedySearch::Push(OpenList::Edge edge, double cost, bool is_helpful) {
  const Details& details = details_[edge.node];
  const double by_plan = nodes_[edge.node].estimate + cost_weight_ * cost;
  const double by_sum = details.sum_estimate + cost_weight_ * cost;
  queues_[kAllByPlan].Push(by_plan, edge);
  queues_[kAllBySum].Push(by_sum, edge);
  if (details.novelty == Novelty::Kind::kValue) queues_[kNovelValues].Push(by_plan, edge);
  if (details.novelty != Novelty::Kind::kNone) queues_[kNovelPairs].Push(by_plan, edge);
  if (!is_helpful) return;
  queues_[kHelpfulByPlan].Push(by_plan, edge);
  queues_[kHelpfulBySum].Push(by_sum, edge);
}

// A node's cost may be out of date, if a cheaper way to an earlier one was found since. So the
// steps are added up again.
void GreedySearch::GetPlan(Plan& plan) {
  plan.steps.clear();
  for (uint32_t node = goal_; node != 0; node = nodes_[node].parent) {
    Append({instance_->task().action(nodes_[node].op), details_[node].times}, plan.steps);
  }
  std::ranges::reverse(plan.steps);
  const size_t size = instance_->task().word_count();
  uint64_t* state = words_.data();
  uint64_t* next = state + size;
  std::copy_n(instance_->start(), size, state);
  plan.cost = 0;
  for (const Step& step : plan.steps) {
    for (int64_t i = 0; i < step.times; ++i) {
      plan.cost +=
          instance_->Apply<false>(instance_->task().FindOperator(step.action), state, next);
      std::swap(state, next);
    }
  }
}

}  // namespace goap::internal::inline planner
