#include "planner/src/routes/fact_graph.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

constexpr uint64_t kMostSpread = 64;
// Where there is no room for all states, those toward the goal come first.
constexpr double kGreed = 2;

}  // namespace

void FactGraph::Start(const RouteTask& task, const Candidates& candidates, uint32_t most_vertices) {
  task_ = &task;
  candidates_ = &candidates;
  most_vertices_ = most_vertices;
  states_.Clear(task.word_count());
  vertices_.clear();
  edges_.clear();
  open_.Clear();
  is_complete_ = true;
  has_goal_ = rests_on_candidates_ = false;
  next_.resize(task.word_count());
  object_ranges_.resize(task.task().schema().fact_count());
  for (const FactId fact : task.task().relevance().facts) {
    if (task.IsOfObject(fact)) object_ranges_[Index(fact)] = candidates.RangeOf(fact);
  }
  Reach(task.start(), 0);
}

bool FactGraph::Resume(Work& work) {
  while (!open_.empty() && size() < most_vertices_) {
    if (work.exhausted()) return false;
    Expand(open_.Pop().node, work);
  }
  is_complete_ = is_complete_ && open_.empty();
  Sort();
  work.used += 200 + 5 * std::ssize(edges_);
  return true;
}

uint32_t FactGraph::Reach(const uint64_t* words, double cost) {
  const uint32_t vertex = states_.Intern(words);
  if (vertex < vertices_.size()) return vertex;
  const bool is_goal = task_->instance().GoalHolds(words);
  vertices_.push_back(
      {.is_goal = is_goal, .cost = cost, .estimate = is_goal ? 0 : task_->Estimate(words)});
  has_goal_ = has_goal_ || is_goal;
  if (is_goal) return vertex;
  // Tables of costs say nothing sure about time, but they point the way.
  const double guess = task_->instance().QuickEstimate<false>(words);
  if (guess < kInfinity) open_.Push(cost + kGreed * guess, {vertex, 0});
  return vertex;
}

void FactGraph::Expand(uint32_t vertex, Work& work) {
  const auto first = static_cast<uint32_t>(edges_.size());
  const uint64_t* words = states_[vertex];
  for (uint32_t i = 0; i < task_->operators().size(); ++i) {
    const RouteOperator& op = task_->operators()[i];
    if (op.walks() && candidates_->choices(i).empty() && candidates_->HasAllFor(op)) continue;
    if (op.swaps_view) {
      if (MayApply(op, words)) AddLooseEdges(vertex, i);
    } else if (const double cost = task_->Apply(op, words, next_.data()); cost >= 0) {
      AddEdge(vertex, i, cost);
    }
  }
  Vertex& expanded = vertices_[vertex];
  expanded.is_expanded = true;
  expanded.first_edge = first;
  expanded.edge_count = static_cast<uint32_t>(edges_.size()) - first;
  work.used += 50 + 15 * std::ssize(task_->operators()) +
               (60 + task_->task().apply_ticks()) * Ticks{expanded.edge_count};
}

bool FactGraph::MayApply(const RouteOperator& op, const uint64_t* words) const {
  return std::ranges::all_of(task_->rule(op).tests, [&](const Test& test) {
    return (op.swaps_view && task_->IsOfObject(test.fact)) ||
           test.allowed.Contains(task_->task().field(test.fact).Read(words));
  });
}

void FactGraph::AddLooseEdges(uint32_t vertex, uint32_t index) {
  const RouteOperator& op = task_->operators()[index];
  const Rule& rule = task_->rule(op);
  const uint64_t* words = states_[vertex];
  for (const Formula& formula : rule.formulas) {
    if (Enclose(formula.code, words).never_holds()) return;
  }
  std::copy_n(words, next_.size(), next_.begin());
  spreads_.clear();
  bool is_endless = false;
  for (const Change& change : rule.changes) {
    if (!task_->IsOfObject(change.fact) && !ApplyLoosely(change, words, is_endless)) return;
  }
  const Code price = task_->counts_time()
                         ? Postfix::Nodes(task_->domain().action(task_->action(op)).duration)
                         : rule.variable_cost;
  const double cost = task_->instance().extra_cost(op.op) +
                      (price.empty() ? rule.cost : std::max(Enclose(price, words).low.real(), 0.0));

  uint64_t count = 1;
  for (const auto& [fact, bits] : spreads_) {
    count = std::min(count * (std::min(bits.high - bits.low, kMostSpread) + 1), kMostSpread + 1);
  }
  if (is_endless || count > kMostSpread) {
    is_complete_ = false;
    return edges_.push_back({index, kNone, cost});
  }
  for (uint64_t combination = 0; combination < count; ++combination) {
    uint64_t rest = combination;
    for (const auto& [fact, bits] : spreads_) {
      task_->task().field(fact).Write(next_.data(), bits.low + rest % (bits.high - bits.low + 1));
      rest /= bits.high - bits.low + 1;
    }
    AddEdge(vertex, index, cost);
  }
}

bool FactGraph::ApplyLoosely(const Change& change, const uint64_t* words, bool& is_endless) {
  const Field& field = task_->task().field(change.fact);
  if (change.kind != Change::Kind::kGeneral) {
    field.Write(next_.data(), change.Apply(field.Read(words)) & field.mask);
    return true;
  }
  if (!task_->ReadsObject(change.code)) {
    const std::optional<Scalar> value =
        Fit(field, task_->task().Evaluate(change.code, words, words));
    if (value) Store(field, *value, next_.data());
    return value.has_value();
  }
  Range bits = {0, Top(field)};
  if (field.type == Type::kWhole) {
    const Interval values = Stored(field, Enclose(change.code, words));
    bits = {Encode(field, values.low).value_or(bits.low),
            Encode(field, values.high).value_or(bits.high)};
  }
  is_endless = is_endless || field.type >= Type::kReal;
  spreads_.push_back({change.fact, bits});
  return true;
}

Interval FactGraph::Enclose(Code code, const uint64_t* words) {
  if (!task_->ReadsObject(code)) {
    const Scalar value = task_->task().Evaluate(code, words, words);
    return Interval::Exactly(value.has_value() ? value : kZero);
  }
  rests_on_candidates_ = true;
  return internal::Enclose(code, [&](const Node& leaf) {
    const auto fact = static_cast<FactId>(leaf.bits);
    return task_->IsOfObject(fact) ? object_ranges_[Index(fact)]
                                   : Interval::Exactly(Load(task_->task().field(fact), words));
  });
}

void FactGraph::AddEdge(uint32_t from, uint32_t index, double cost) {
  const uint32_t to = Reach(next_.data(), vertices_[from].cost + cost);
  edges_.push_back({index, to, cost});
  Vertex& entered = vertices_[to];
  const bool is_sole = !entered.is_entered || entered.sole_entry == index;
  entered.sole_entry = is_sole && task_->operators()[index].walks() ? index : kNone;
  entered.is_entered = true;
}

// In the order in which a depth-first search leaves them.
void FactGraph::Sort() {
  order_.clear();
  marks_.assign(size(), 0);
  marks_[0] = 1;
  for (stack_.assign(1, {0, 0}); !stack_.empty();) {
    auto& [vertex, next] = stack_.back();
    if (next == vertices_[vertex].edge_count) {
      order_.push_back(vertex);
      stack_.pop_back();
    } else if (const uint32_t to = edges(vertex)[next++].to;
               to != kNone && std::exchange(marks_[to], 1) == 0) {
      stack_.emplace_back(to, 0);
    }
  }
}

uint32_t FactGraph::FewestUses(size_t index, Work& work) {
  constexpr uint32_t kNever = ~0U / 2;
  for (uint32_t vertex = 0; vertex < size(); ++vertex) {
    const Vertex& end = vertices_[vertex];
    marks_[vertex] = end.is_expanded || end.estimate == kInfinity ? kNever : 0;
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (const uint32_t vertex : order_) {
      for (const Edge& edge : edges(vertex)) {
        const uint32_t uses = (edge.to != kNone ? marks_[edge.to] : 0) + (edge.index == index);
        changed = changed || uses < marks_[vertex];
        marks_[vertex] = std::min(marks_[vertex], uses);
      }
    }
    work.used += 4 * std::ssize(edges_);
  }
  return marks_[0];
}

}  // namespace goap::internal::inline planner
