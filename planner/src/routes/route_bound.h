#ifndef GOAP_PLANNER_SRC_ROUTES_ROUTE_BOUND_H_
#define GOAP_PLANNER_SRC_ROUTES_ROUTE_BOUND_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "planner/src/routes/candidates.h"
#include "planner/src/routes/fact_graph.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// A lower bound on the rest of a route among the candidates, walks included.
//
// It is a state-space relaxation (Christofides, Mingozzi and Toth, 1981): the cheapest way from
// each vertex of the fact graph at each stop, if objects were never used up. That would send the
// agent to the best pile again and again, so each use of an object that has a limit also pays a
// *price*, and is given it back as *credit* for as many uses as the limit allows. No real route
// pays more than it is given, so any prices leave a lower bound. Subgradient steps (Held, Wolfe and
// Crowder, 1974) raise those of the objects that the cheapest way overuses.
class RouteBound {
 public:
  // Forgets the prices. The arguments must outlive the search.
  void Reset(const RouteTask& task, const Candidates& candidates, const FactGraph& graph);

  struct Options {
    // Whether a route may leave the graph. If not, the result is no bound, but a better guide.
    bool may_leave = true;
    // The cost of the best route that is known.
    double incumbent = 0;
    // How often it may change the prices.
    int steps = 0;
  };
  // Call it whenever the candidates or the graph have changed.
  void Start(const Options& options);
  // Returns whether it is done. The rest is for then.
  bool Resume(Work& work);

  bool may_leave() const { return options_.may_leave; }
  // With the prices, for each stop. `FactGraph::kNone` stands for any state outside the graph.
  const double* values(uint32_t vertex) const {
    return &values_[(vertex == FactGraph::kNone ? graph_->size() : vertex) * stop_count_];
  }
  // By the operator's index and the choice's.
  double price(size_t index, size_t choice) const { return prices_[index][choice].now; }
  // At the start.
  double credit() const { return credit_; }

  size_t bytes() const { return values_.size() * sizeof(double); }

 private:
  struct Price {
    double now = 0;
    double best = 0;
    // How far the cheapest way exceeds the limit, smoothed over the steps.
    double excess = 0;
    uint32_t uses = 0;
  };

  void StartSweeps(Work& work);
  bool Sweep(Work& work);
  void Relax(uint32_t vertex, const FactGraph::Edge& edge, Work& work);
  // Whether a route that has just come to the vertex and the choice's stop cannot take the choice.
  bool IsSpent(uint32_t vertex, uint32_t index, const Candidates::Choice& choice) const;
  template <typename Visit>
  void ForEachPrice(Visit visit);
  void CountUses(Work& work);
  bool StepAlongSubgradient(double bound);
  // Returns false if it leaves the prices as they are.
  bool Reprice(Work& work);

  const RouteTask* task_ = nullptr;
  const Candidates* candidates_ = nullptr;
  const FactGraph* graph_ = nullptr;
  Options options_;
  size_t stop_count_ = 0;
  // Whether vertices are entered only by their edges.
  bool is_closed_ = true;

  std::vector<std::vector<Price>> prices_;
  double credit_ = 0;
  double best_bound_ = 0;
  double step_ = 0;
  int failures_ = 0;
  bool is_last_ = false;

  std::vector<double> values_;
  std::vector<double> before_;
  // By vertex, when its values last fell and when its edges were last relaxed.
  std::vector<uint64_t> changed_at_;
  std::vector<uint64_t> relaxed_at_;
  uint64_t clock_ = 0;
  size_t next_ = 0;  // In the graph's order.
  bool has_changed_ = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_ROUTE_BOUND_H_
