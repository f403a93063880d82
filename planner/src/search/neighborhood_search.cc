#include "planner/src/search/neighborhood_search.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {

void NeighborhoodSearch::Start(Instance& instance, const Plan& plan, Work& work) {
  instance_ = &instance;
  const Task& task = instance.task();
  const size_t size = task.word_count();
  FindExactBits();
  words_.resize(3 * size);
  nodes_.Clear(size);
  junctions_.Clear(size);
  detours_.Clear();
  open_.Clear();
  plan_.clear();
  for (const Step& step : plan.steps)
    plan_.insert(plan_.end(), static_cast<size_t>(step.times), task.FindOperator(step.action));

  uint64_t* const state = words_.data();
  std::copy_n(instance.start(), size, state);
  StateRegistry::Node node = {0, 0, StateRegistry::kNone, Task::kNoOperator};
  for (uint32_t place = 0;; ++place) {
    const uint32_t index = nodes_.Add<false>(nodes_.Find<false>(state), state, node);
    detours_.Push(0);
    open_.Push(0, {index, Task::kNoOperator});
    StateRegistry::Slot& junction = FindJunction(state);
    junctions_.Add<false>(junction, &words_[2 * size], {node.cost, 0, StateRegistry::kNone, place});
    if (place == plan_.size()) break;
    node = {node.cost + instance.Apply<false>(plan_[place], nodes_.words<false>(index), state), 0,
            index, plan_[place]};
  }
  cost_ = std::min(node.cost, plan.cost);
  work.used += std::ssize(plan_) * (instance.apply_ticks() + 2 * nodes_.lookup_ticks() + 20);
}

void NeighborhoodSearch::FindExactBits() {
  const Task& task = instance_->task();
  exact_bits_.assign(task.word_count(), ~uint64_t{0});
  for (const FactId fact : task.relevance().facts) {
    const Field& field = task.field(fact);
    if (IsNumber(field.type) && task.relevance().interests[Index(fact)] != kExact)
      field.Write(exact_bits_.data(), 0);
  }
}

// Leaves the state's exact bits in the last of `words_`.
StateRegistry::Slot& NeighborhoodSearch::FindJunction(const uint64_t* words) {
  uint64_t* const exact = &words_[2 * exact_bits_.size()];
  for (size_t i = 0; i < exact_bits_.size(); ++i) exact[i] = words[i] & exact_bits_[i];
  return junctions_.Find<false>(exact);
}

// An edge without an operator stands for a state of the plan that is yet to be expanded.
PlanStatus NeighborhoodSearch::Resume(Work& work, size_t max_bytes) {
  while (!work.exhausted()) {
    if (open_.empty() || bytes() > max_bytes) return PlanStatus::kLimitReached;
    work.used += open_.pop_ticks();
    const auto [node, op] = open_.Pop();
    if (op == Task::kNoOperator) Queue(node, work);
    if (op == Task::kNoOperator ? Rejoin(node, work) : Follow(node, op, work))
      return PlanStatus::kFound;
  }
  return PlanStatus::kSearching;
}

void NeighborhoodSearch::Queue(uint32_t node, Work& work) {
  const Task& task = instance_->task();
  const std::span<const double> costs = instance_->LeastCosts();
  work.used += task.candidate_ticks();
  instance_->ForEachCandidate(nodes_.words<false>(node), [&](uint32_t op) {
    open_.Push(detours_[node] + costs[op], {node, op});
    work.used += 10;
  });
}

bool NeighborhoodSearch::Follow(uint32_t parent, uint32_t op, Work& work) {
  uint64_t* const state = words_.data();
  const uint64_t* const from = nodes_.words<false>(parent);
  work.used += instance_->apply_ticks();
  const double step = instance_->Apply<false>(op, from, state);
  if (step < 0 || !instance_->task().Improves<false>(from, state)) return false;
  const double cost = nodes_[parent].cost + step;
  work.used += instance_->estimate_ticks() + nodes_.lookup_ticks();
  if (!(cost + instance_->QuickEstimate<false>(state) < cost_)) return false;
  StateRegistry::Slot& slot = nodes_.Find<false>(state);
  if (slot.node != StateRegistry::kNone && nodes_[slot.node].cost <= cost * (1 + kRounding))
    return false;
  const uint32_t node = nodes_.Add<false>(slot, state, {cost, 0, parent, op});
  detours_.Push(detours_[parent] + step);
  Queue(node, work);
  return Rejoin(node, work);
}

bool NeighborhoodSearch::Rejoin(uint32_t node, Work& work) {
  work.used += junctions_.lookup_ticks();
  const uint32_t junction = FindJunction(nodes_.words<false>(node)).node;
  const bool is_sooner = junction != StateRegistry::kNone &&
                         nodes_[node].cost * (1 + kRounding) < junctions_[junction].cost;
  return Finish(node, plan_.size(), work) ||
         (is_sooner && Finish(node, junctions_[junction].op, work));
}

// Tries the plan's steps from that place on, and leaves out those that do not apply.
bool NeighborhoodSearch::Finish(uint32_t node, size_t from, Work& work) {
  const size_t size = instance_->task().word_count();
  const uint64_t* state = nodes_.words<false>(node);
  double cost = nodes_[node].cost;
  rest_.clear();
  for (const uint32_t op : std::span(plan_).subspan(from)) {
    uint64_t* const next = &words_[rest_.size() % 2 * size];
    work.used += 10 + instance_->apply_ticks();
    if (!instance_->IsCandidate(state, op)) continue;
    const double step = instance_->Apply<false>(op, state, next);
    if (step < 0) continue;
    cost += step;
    state = next;
    rest_.push_back(op);
  }
  work.used += instance_->task().goal_ticks();
  if (!(cost * (1 + kRounding) < cost_) || !instance_->GoalHolds(state)) return false;
  found_ = node;
  cost_ = cost;
  return true;
}

void NeighborhoodSearch::GetPlan(Plan& plan) const {
  const Task& task = instance_->task();
  plan.steps.clear();
  for (uint32_t node = found_; node != 0; node = nodes_[node].parent)
    Append({task.action(nodes_[node].op)}, plan.steps);
  std::ranges::reverse(plan.steps);
  for (const uint32_t op : rest_) Append({task.action(op)}, plan.steps);
  plan.cost = cost_;
}

}  // namespace goap::internal::inline planner
