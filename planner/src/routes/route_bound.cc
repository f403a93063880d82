#include "planner/src/routes/route_bound.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// A step aims at the best route's cost, but at no more than so much above the best bound. It goes
// this share of the way that would get there if the bound rose as it does at first (Polyak, 1969).
constexpr double kWidestGap = 0.3;
constexpr double kFirstStep = 0.15;
constexpr int kFailuresPerHalving = 10;
// The share of the last direction in the next, which damps zigzags.
constexpr double kMomentum = 0.5;

double LegCost(const RouteOperator& op, uint32_t from, double distance) {
  return op.weight * (from == 0 ? std::max(distance - op.site.range, 0.0) : distance);
}

}  // namespace

void RouteBound::Reset(const RouteTask& task, const Candidates& candidates,
                       const FactGraph& graph) {
  task_ = &task;
  candidates_ = &candidates;
  graph_ = &graph;
  prices_.resize(std::max(prices_.size(), task.operators().size()));
  for (std::vector<Price>& prices : prices_) prices.clear();
  values_.clear();
}

void RouteBound::Start(const Options& options) {
  options_ = options;
  stop_count_ = candidates_->stops().size();
  is_closed_ = graph_->is_complete() || !options.may_leave;
  for (size_t i = 0; i < task_->operators().size(); ++i) {
    prices_[i].resize(candidates_->choices(i).size());
  }
  best_bound_ = -kInfinity;
  step_ = kFirstStep;
  failures_ = 0;
  is_last_ = false;
  values_.clear();
}

bool RouteBound::Resume(Work& work) {
  while (!work.exhausted()) {
    if (values_.empty()) StartSweeps(work);
    if (!Sweep(work)) return false;
    if (is_last_ || !Reprice(work)) return true;
    values_.clear();
  }
  return false;
}

void RouteBound::StartSweeps(Work& work) {
  const FactGraph& graph = *graph_;
  for (uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    const bool ends = graph[vertex].is_goal || (!graph[vertex].is_expanded && options_.may_leave);
    values_.insert(values_.end(), stop_count_, ends ? graph[vertex].estimate : kInfinity);
  }
  values_.insert(values_.end(), stop_count_, options_.may_leave ? 0 : kInfinity);
  changed_at_.assign(graph.size(), 1);
  relaxed_at_.assign(graph.size(), 0);
  clock_ = 1;
  next_ = 0;
  has_changed_ = false;
  credit_ = 0;
  for (size_t i = 0; i < task_->operators().size(); ++i) {
    for (size_t j = 0; j < prices_[i].size(); ++j) {
      credit_ += prices_[i][j].now * candidates_->choices(i)[j].limit;
    }
  }
  work.used += 100 + std::ssize(values_) / 2;
}

bool RouteBound::Sweep(Work& work) {
  const std::span<const uint32_t> order = graph_->order();
  while (next_ < order.size() || std::exchange(has_changed_, false)) {
    if (next_ == order.size()) next_ = 0;
    if (work.exhausted()) return false;
    const uint32_t vertex = order[next_++];
    const uint64_t last = std::exchange(relaxed_at_[vertex], clock_);
    const auto is_new = [&](const FactGraph::Edge& edge) {
      return edge.to == FactGraph::kNone ? last == 0 : changed_at_[edge.to] > last;
    };
    work.used += 8 + 2 * std::ssize(graph_->edges(vertex));
    if (std::ranges::none_of(graph_->edges(vertex), is_new)) continue;
    before_.assign(values(vertex), values(vertex) + stop_count_);
    for (const FactGraph::Edge& edge : graph_->edges(vertex)) {
      if (is_new(edge)) Relax(vertex, edge, work);
    }
    if (std::equal(before_.begin(), before_.end(), values(vertex))) continue;
    changed_at_[vertex] = ++clock_;
    has_changed_ = true;
  }
  return true;
}

bool RouteBound::IsSpent(uint32_t vertex, uint32_t index, const Candidates::Choice& choice) const {
  return choice.limit == 1 && is_closed_ && (*graph_)[vertex].sole_entry == index;
}

void RouteBound::Relax(uint32_t vertex, const FactGraph::Edge& edge, Work& work) {
  const RouteOperator& op = task_->operators()[edge.index];
  const size_t count = stop_count_;
  double* const here = &values_[vertex * count];
  const double* const next = values(edge.to);
  if (!op.walks()) {
    for (size_t i = 0; i < count; ++i) here[i] = std::min(here[i], edge.cost + next[i]);
    work.used += 10 + static_cast<Ticks>(count) / 2;
    return;
  }
  // Where few stops lead to the vertex, the values at the others are never read.
  const uint32_t entry = is_closed_ ? (*graph_)[vertex].sole_entry : FactGraph::kNone;
  const bool is_sparse =
      entry != FactGraph::kNone && 3 * candidates_->choices(entry).size() < count;
  const std::span<const Candidates::Choice> choices = candidates_->choices(edge.index);
  const double weight = op.weight;
  for (size_t j = 0; j < choices.size(); ++j) {
    const uint32_t stop = choices[j].stop;
    const double rest = edge.cost + prices_[edge.index][j].now + next[stop];
    if (rest == kInfinity) continue;
    const double* const distances = candidates_->distances(stop);
    const double at_stop = here[stop];
    if (is_sparse) {
      for (const Candidates::Choice& from : candidates_->choices(entry)) {
        here[from.stop] = std::min(here[from.stop], rest + weight * distances[from.stop]);
      }
    } else {
      for (size_t i = 1; i < count; ++i) here[i] = std::min(here[i], rest + weight * distances[i]);
    }
    here[0] = std::min(here[0], rest + LegCost(op, 0, distances[0]));
    if (IsSpent(vertex, edge.index, choices[j])) here[stop] = at_stop;
  }
  const size_t each = is_sparse ? candidates_->choices(entry).size() : count / 2;
  work.used += 20 + static_cast<Ticks>(choices.size() * (6 + each));
}

template <typename Visit>
void RouteBound::ForEachPrice(Visit visit) {
  for (size_t i = 0; i < task_->operators().size(); ++i) {
    for (size_t j = 0; j < prices_[i].size(); ++j) {
      const uint32_t limit = candidates_->choices(i)[j].limit;
      if (limit != UseLimit::kUnlimited) visit(prices_[i][j], limit);
    }
  }
}

// Follows the cheapest way from the start.
void RouteBound::CountUses(Work& work) {
  ForEachPrice([](Price& price, uint32_t /*limit*/) { price.uses = 0; });
  uint32_t vertex = 0;
  uint32_t stop = 0;
  // Steps that cost nothing could lead round in a circle.
  for (uint32_t left = graph_->size(); left > 0 && vertex != FactGraph::kNone; --left) {
    double least = kInfinity;
    const FactGraph::Edge* taken = nullptr;
    uint32_t choice = kNoChoice;
    const auto consider = [&](const FactGraph::Edge& edge, uint32_t j, double value) {
      if (!(value < least)) return;
      least = value;
      taken = &edge;
      choice = j;
    };
    for (const FactGraph::Edge& edge : graph_->edges(vertex)) {
      const RouteOperator& op = task_->operators()[edge.index];
      if (!op.walks()) consider(edge, kNoChoice, edge.cost + values(edge.to)[stop]);
      const std::span<const Candidates::Choice> choices = candidates_->choices(edge.index);
      for (uint32_t j = 0; j < choices.size(); ++j) {
        const uint32_t to = choices[j].stop;
        if (to == stop && IsSpent(vertex, edge.index, choices[j])) continue;
        consider(edge, j,
                 edge.cost + prices_[edge.index][j].now + values(edge.to)[to] +
                     LegCost(op, stop, candidates_->distances(stop)[to]));
      }
      work.used += 10 + 3 * std::ssize(choices);
    }
    if (taken == nullptr) return;
    vertex = taken->to;
    if (choice == kNoChoice) continue;
    stop = candidates_->choices(taken->index)[choice].stop;
    ++prices_[taken->index][choice].uses;
  }
}

// Returns false if that changes nothing.
bool RouteBound::StepAlongSubgradient(double bound) {
  double norm = 0;
  ForEachPrice([&](Price& price, uint32_t limit) {
    price.excess =
        (1 - kMomentum) * (static_cast<double>(price.uses) - limit) + kMomentum * price.excess;
    if (price.now == 0) price.excess = std::max(price.excess, 0.0);
    norm += price.excess * price.excess;
  });
  if (norm == 0) return false;
  const double aim = std::min(options_.incumbent, best_bound_ * (1 + kWidestGap));
  const double length = step_ * (aim - bound) / norm;
  ForEachPrice([&](Price& price, uint32_t /*limit*/) {
    price.now = std::max(price.now + length * price.excess, 0.0);
  });
  return true;
}

bool RouteBound::Reprice(Work& work) {
  const double bound = values(0)[0] - credit_;
  if (bound >= options_.incumbent) return false;
  const bool is_best = bound > best_bound_;
  best_bound_ = std::max(best_bound_, bound);
  failures_ = is_best ? 0 : failures_ + 1;

  CountUses(work);
  bool is_balanced = true;
  ForEachPrice([&](Price& price, uint32_t limit) {
    if (is_best) price.best = price.now;
    is_balanced = is_balanced && (price.uses == limit || (price.uses < limit && price.now == 0));
  });
  work.used += 8 * static_cast<Ticks>(stop_count_);
  if (is_balanced) return false;

  if (failures_ > 0 && failures_ % kFailuresPerHalving == 0) step_ /= 2;
  if (options_.steps-- > 0 && StepAlongSubgradient(bound)) return true;
  ForEachPrice([](Price& price, uint32_t /*limit*/) { price.now = price.best; });
  return is_last_ = !is_best;
}

}  // namespace goap::internal::inline planner
