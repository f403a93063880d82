#include "planner/src/routes/label_search.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// An entry of the open list is a node with this, or with a *move*: the index of an operator times
// the number of stops, plus that of one of its choices.
constexpr uint32_t kExpandNode = ~0U;

}  // namespace

void LabelSearch::Start(RouteTask& task, Candidates& candidates, FactGraph& graph,
                        const RouteBound& bound, uint32_t width, double incumbent) {
  task_ = &task;
  candidates_ = &candidates;
  graph_ = &graph;
  bound_ = &bound;
  words_ = task.word_count();
  stop_count_ = static_cast<uint32_t>(candidates.stops().size());
  width_ = width;
  cutoff_ = incumbent * (1 - kRouteRounding);
  least_missed_ = bound.may_leave() ? kInfinity : 0;
  goal_ = StateRegistry::kNone;

  next_.assign(task.start(), task.start() + words_);
  next_.push_back(0);
  for (const ActionId action : task.remembered()) {
    const std::vector<LastVisit>& visits = task.surroundings().visits;
    const auto visit = std::ranges::find(visits, action, &LastVisit::action);
    next_.push_back(visit != visits.end() ? candidates.StopOf(visit->object) : WordTable::kNone);
  }
  in_view_.resize(words_);
  variant_.resize(2 * words_);
  class_key_.assign(task.start(), task.start() + words_);
  class_key_.resize(2 * words_);

  states_.Clear(next_.size());
  labels_.Clear();
  objects_.Clear(stop_count_);
  classes_.Clear(class_key_.size());
  classes_.Intern(class_key_.data());
  expansions_.assign(1, 0);
  open_.Clear();
  Work setting_up;
  AddNode({0, 0, StateRegistry::kNone, 0}, {.credit = bound.credit()}, -1, setting_up);
}

bool LabelSearch::Resume(Work& work) {
  while (!open_.empty() && open_.least_key() < cutoff_) {
    if (work.exhausted()) return false;
    const double key = open_.least_key();
    work.used += 20 + open_.pop_ticks();
    const auto [node, move] = open_.Pop();
    if (move != kExpandNode) {
      if (Generate(node, move, key, work)) {
        QueueNext(node, move / stop_count_, move % stop_count_, work);
      }
    } else if (states_.Find<false>(states_.words<false>(node)).node == node) {
      Expand(node, work);
    }
  }
  return true;
}

void LabelSearch::Abandon() {
  if (!open_.empty()) least_missed_ = std::min(least_missed_, open_.least_key());
  open_.Clear();
}

bool LabelSearch::IsFull(uint32_t state_class, double key) {
  if (expansions_[state_class] < width_) return false;
  least_missed_ = std::min(least_missed_, key);
  return true;
}

void LabelSearch::Expand(uint32_t node, Work& work) {
  const Label label = labels_[node];
  if (IsFull(label.state_class, states_[node].estimate)) return;
  ++expansions_[label.state_class];
  if (IsMapped(label.vertex)) {
    for (uint32_t last = kNoChoice; const FactGraph::Edge& edge : graph_->edges(label.vertex)) {
      if (std::exchange(last, edge.index) != edge.index) QueueNext(node, last, kNoChoice, work);
    }
    return;
  }
  for (uint32_t i = 0; i < task_->operators().size(); ++i) {
    work.used += 10;
    if (graph_->MayApply(task_->operators()[i], states_.words<false>(node))) {
      QueueNext(node, i, kNoChoice, work);
    }
  }
}

// Queues the operator's most promising choice, or the one that follows that. So successors are made
// only when they come up, which most never do (partial expansion).
void LabelSearch::QueueNext(uint32_t node, uint32_t index, uint32_t after, Work& work) {
  const RouteOperator& op = task_->operators()[index];
  const Label& label = labels_[node];
  const FactGraph::Edge anywhere = {index, FactGraph::kNone, 0};
  const std::span<const FactGraph::Edge> edges =
      IsMapped(label.vertex) ? graph_->edges(label.vertex, index) : std::span(&anywhere, 1);
  const uint64_t* state = states_.words<false>(node);
  const uint32_t from = StopIn(state);
  const Candidates::Choice stay = {from};
  const std::span<const Candidates::Choice> choices =
      op.walks() ? candidates_->choices(index) : std::span(&stay, 1);
  const double* distances = candidates_->distances(from);
  const double near_enough = from == 0 ? op.site.range : 0;

  rests_.assign(choices.size(), kInfinity);
  for (const FactGraph::Edge& edge : edges) {
    const double* values = bound_->values(edge.to);
    for (size_t j = 0; j < choices.size(); ++j) {
      const uint32_t stop = choices[j].stop;
      const double price = op.walks() ? bound_->price(index, j) : 0;
      const double walk = op.weight * std::max(distances[stop] - near_enough, 0.0);
      rests_[j] = std::min(rests_[j],
                           walk + edge.cost + std::max(values[stop] + price - label.credit, 0.0));
    }
  }
  work.used += 40 + 3 * std::ssize(choices) * (1 + std::ssize(edges));
  const uint64_t required =
      op.repeats != RouteOperator::kNoSlot ? state[words_ + 1 + op.repeats] : 0;
  const auto last = after != kNoChoice ? std::pair(rests_[after], after) : std::pair(-1.0, 0U);
  std::pair next(kInfinity, kNoChoice);
  for (uint32_t j = 0; j < choices.size(); ++j) {
    if (rests_[j] >= next.first || std::pair(rests_[j], j) <= last) continue;
    if (required == 0 || required == choices[j].stop) next = {rests_[j], j};
  }
  const double key = std::max(states_[node].cost + next.first, states_[node].estimate);
  if (key < cutoff_) open_.Push(key, {node, index * stop_count_ + next.second});
}

double LabelSearch::ApplyAt(const RouteOperator& op, const uint64_t* state, uint32_t variant) {
  const uint64_t* const actual = candidates_->variants()[variant];
  const uint64_t* const promised = actual + words_;
  const bool has_promises = !std::equal(actual, promised, promised);
  if (has_promises) {
    task_->SwapView(state, promised, in_view_.data());
    if (task_->Apply(op, in_view_.data(), &variant_[words_]) < 0) return -1;
  }
  task_->SwapView(state, actual, in_view_.data());
  const double cost = task_->Apply(op, in_view_.data(), variant_.data());
  if (cost < 0) return cost;
  task_->SwapView(variant_.data(), op.at_subject ? variant_.data() : state, next_.data());
  for (size_t i = 0; i < words_; ++i) {
    variant_[i] &= task_->view_mask()[i];
    variant_[words_ + i] = variant_[has_promises ? words_ + i : i] & task_->view_mask()[i];
  }
  return cost + task_->CallbackCost(op, in_view_.data());
}

// Besides the facts, it tells how far the object that was last prepared has come, of each kind.
// Otherwise the steps toward a finished house would seem to lead in circles.
uint32_t LabelSearch::ClassOfNext(uint32_t parent, uint32_t index) {
  const uint64_t* progress = classes_[labels_[parent].state_class] + words_;
  const uint64_t* mask = task_->progress_mask(index);
  for (size_t i = 0; i < words_; ++i) {
    class_key_[i] = next_[i];
    class_key_[words_ + i] = (progress[i] & ~mask[i]) | (variant_[i] & mask[i]);
  }
  const uint32_t state_class = classes_.Intern(class_key_.data());
  if (state_class == expansions_.size()) expansions_.push_back(0);
  return state_class;
}

bool LabelSearch::Generate(uint32_t parent, uint32_t move, double key, Work& work) {
  const uint32_t index = move / stop_count_;
  const uint32_t choice = move % stop_count_;
  const RouteOperator& op = task_->operators()[index];
  const uint64_t* state = states_.words<false>(parent);
  const uint32_t from = StopIn(state);
  const uint32_t stop = op.walks() ? candidates_->choices(index)[choice].stop : from;
  std::copy_n(state, next_.size(), next_.begin());
  work.used += 50 + task_->instance().apply_ticks();

  // An object is in the map with 1 more than its variant, unless it is as it was at the start.
  const bool has_object = op.swaps_view || op.at_subject;
  uint32_t objects = ObjectsIn(state);
  const uint32_t first_variant = candidates_->stops()[stop].variant;
  const uint32_t entry = has_object ? objects_.Get(objects, stop) : 0;
  double cost = has_object ? ApplyAt(op, state, entry != 0 ? entry - 1 : first_variant)
                           : task_->Apply(op, state, next_.data());
  if (cost < 0) return true;
  if (!has_object) cost += task_->CallbackCost(op, state);

  Label label = {.state_class = ClassOfNext(parent, index), .credit = labels_[parent].credit};
  if (IsFull(label.state_class, key)) return !task_->LeadsToOneClass(index);
  if (op.walks()) {
    const double length = candidates_->Length(from, stop, op, work);
    if (length == kInfinity) return true;
    cost += op.weight * length;
    label.credit -= bound_->price(index, choice);
  }
  if (has_object) {
    const uint32_t variant = candidates_->variants().Intern(variant_.data());
    const uint32_t changed = variant != first_variant ? variant + 1 : 0;
    if (changed != entry) objects = objects_.Set(objects, stop, changed);
    work.used += 120;
  }
  next_[words_] = uint64_t{objects} << 32 | stop;
  if (op.remembered != RouteOperator::kNoSlot) next_[words_ + 1 + op.remembered] = stop;
  AddNode({states_[parent].cost + cost, 0, parent, index}, label, key, work);
  return true;
}

// The state is `next_`, and `key` is that of the entry that has led to it.
void LabelSearch::AddNode(const StateRegistry::Node& node, Label label, double key, Work& work) {
  work.used += 80 + states_.lookup_ticks() + task_->instance().estimate_ticks();
  if (!(node.cost < cutoff_)) return;
  StateRegistry::Slot& slot = states_.Find<false>(next_.data());
  if (slot.node != StateRegistry::kNone && states_[slot.node].cost <= node.cost) return;
  label.vertex = graph_->Find(next_.data());
  const bool is_goal = task_->instance().GoalHolds(next_.data());
  const double rest = std::max(bound_->values(label.vertex)[StopIn(next_.data())] - label.credit,
                               task_->Estimate(next_.data()));
  const double total = std::max(node.cost + rest, key);
  if (!is_goal && !(total < cutoff_)) return;

  const uint32_t added =
      states_.Add<false>(slot, next_.data(), {node.cost, total, node.parent, node.op});
  labels_.Push(label);
  if (is_goal) {
    goal_ = added;
    found_at_ = work.used;
    cutoff_ = node.cost * (1 - kRouteRounding);
  } else if (total <= key * (1 + kRouteRounding)) {
    Expand(added, work);
  } else {
    open_.Push(total, {added, kExpandNode});
  }
}

bool LabelSearch::TakeRoute(Plan& plan) {
  if (goal_ == StateRegistry::kNone) return false;
  plan.cost = states_[goal_].cost;
  plan.steps.clear();
  for (uint32_t node = std::exchange(goal_, StateRegistry::kNone);
       states_[node].parent != StateRegistry::kNone; node = states_[node].parent) {
    const RouteOperator& op = task_->operators()[states_[node].op];
    const uint32_t stop = op.walks() ? StopIn(states_.words<false>(node)) : 0;
    Append({.action = task_->action(op), .target = candidates_->stops()[stop].entity}, plan.steps);
  }
  std::ranges::reverse(plan.steps);
  return true;
}

size_t LabelSearch::bytes() const {
  return states_.bytes() + labels_.bytes() + objects_.bytes() + classes_.bytes() + open_.bytes();
}

}  // namespace goap::internal::inline planner
