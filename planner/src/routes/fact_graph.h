#ifndef GOAP_PLANNER_SRC_ROUTES_FACT_GRAPH_H_
#define GOAP_PLANNER_SRC_ROUTES_FACT_GRAPH_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "planner/src/routes/candidates.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/routes/word_table.h"
#include "planner/src/search/open_list.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// The states that the task can pass through if places are ignored, and if an object may have any
// facts that some candidate can have. Each route among the candidates is a path in it, unless it
// leaves by a state that was not expanded.
class FactGraph {
 public:
  static constexpr uint32_t kNone = WordTable::kNone;

  struct Edge {
    // The index of its operator.
    uint32_t index = 0;
    // `kNone` if there are too many states that it may lead to.
    uint32_t to = 0;
    // At least, and without the walk.
    double cost = 0;
  };
  struct Vertex {
    uint32_t first_edge = 0;
    uint32_t edge_count = 0;
    // The index of the operator of all edges that lead to it, if they have only one and it walks.
    uint32_t sole_entry = kNone;
    bool is_entered = false;
    bool is_goal = false;
    bool is_expanded = false;
    // Of the actions from the start, and from here on.
    double cost = 0;
    double estimate = 0;
  };

  // Its start is vertex 0. The arguments must outlive it.
  void Start(const RouteTask& task, const Candidates& candidates, uint32_t most_vertices);
  // Returns whether it is done.
  bool Resume(Work& work);

  uint32_t size() const { return states_.size(); }
  const Vertex& operator[](uint32_t vertex) const { return vertices_[vertex]; }
  std::span<const Edge> edges(uint32_t vertex) const {
    return std::span(edges_).subspan(vertices_[vertex].first_edge, vertices_[vertex].edge_count);
  }
  // Those of the operator of that index.
  std::span<const Edge> edges(uint32_t vertex, uint32_t index) const {
    return std::ranges::equal_range(edges(vertex), index, {}, &Edge::index);
  }
  uint32_t Find(const uint64_t* words) { return states_.Find(words); }
  // Each vertex after those that it leads to, but for cycles.
  std::span<const uint32_t> order() const { return order_; }

  // Whether no route leaves it.
  bool is_complete() const { return is_complete_; }
  bool has_goal() const { return has_goal_; }
  // Whether other candidates might have given it other edges.
  bool rests_on_candidates() const { return rests_on_candidates_; }

  // How often any route among the candidates has to apply the operator, at least.
  uint32_t FewestUses(size_t index, Work& work);

  // Whether the state passes the operator's tests of facts that are not its object's.
  bool MayApply(const RouteOperator& op, const uint64_t* words) const;

  size_t bytes() const {
    return states_.bytes() + size() * sizeof(Vertex) + edges_.size() * sizeof(Edge);
  }

 private:
  // The values that an effect which reads the object may give a fact.
  struct Spread {
    FactId fact;
    Range bits;
  };

  void Expand(uint32_t vertex, Work& work);
  void AddLooseEdges(uint32_t vertex, uint32_t index);
  // Applies the change to `next_`, or adds its spread. Returns false if it cannot apply.
  bool ApplyLoosely(const Change& change, const uint64_t* words, bool& is_endless);
  Interval Enclose(Code code, const uint64_t* words);
  void AddEdge(uint32_t from, uint32_t index, double cost);
  uint32_t Reach(const uint64_t* words, double cost);
  void Sort();

  const RouteTask* task_ = nullptr;
  const Candidates* candidates_ = nullptr;
  uint32_t most_vertices_ = 0;
  WordTable states_;
  std::vector<Vertex> vertices_;
  std::vector<Edge> edges_;
  std::vector<uint32_t> order_;
  OpenList open_;
  bool is_complete_ = true;
  bool has_goal_ = false;
  bool rests_on_candidates_ = false;

  std::vector<Interval> object_ranges_;  // By fact.
  std::vector<uint64_t> next_;
  std::vector<Spread> spreads_;
  std::vector<std::pair<uint32_t, uint32_t>> stack_;
  std::vector<uint32_t> marks_;  // By vertex.
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_FACT_GRAPH_H_
