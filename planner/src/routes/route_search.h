#ifndef GOAP_PLANNER_SRC_ROUTES_ROUTE_SEARCH_H_
#define GOAP_PLANNER_SRC_ROUTES_ROUTE_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/routes/candidates.h"
#include "planner/src/routes/fact_graph.h"
#include "planner/src/routes/label_search.h"
#include "planner/src/routes/route_bound.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// Finds ever cheaper routes, and then the proof. It works in *rounds*, each of which asks for more
// candidates, bounds the routes among them and makes a wider pass. A route that leaves the
// candidates has to walk at least as far as they have been gathered, which bounds all the others.
class RouteSearch {
 public:
  // The task and the plan must outlive the search. It keeps the best route in `best`, whose cost
  // is infinite without one, and into which the caller may put a better one between rounds.
  void Start(RouteTask& task, size_t most_bytes, Plan& best, Work& work);
  // Returns whether a round has ended.
  bool Resume(Work& work);

  // Whether another round could find anything new.
  bool can_go_on() const { return can_go_on_; }
  double lower_bound() const { return lower_bound_; }
  int rounds() const { return round_; }
  // When it found its latest route.
  Ticks found_at() const { return found_at_; }
  // Whether the facts by themselves make for too many states to bound routes well.
  bool has_many_states() const { return !graph_.is_complete(); }

  size_t bytes() const;

 private:
  enum class Stage : uint8_t { kGather, kGraph, kMeasure, kBound, kPass };

  // A kind of object to ask for, by its index, and the stop around which.
  struct Question {
    uint32_t stop;
    uint32_t kind;
  };

  void StartRound();
  bool Gather(Work& work);
  void AskAroundHubs();
  // Returns false if more candidates are needed first, or there is no route.
  bool CheckSupply(Work& work);
  bool RunPass(Work& work);
  void EndRound();
  // The least that a route costs which goes to an object that far from the start.
  double CostBeyond(double radius) const;
  // From where on that is more than the best route costs.
  double RadiusOfInterest() const;

  RouteTask* task_ = nullptr;
  Plan* best_ = nullptr;
  size_t most_bytes_ = 0;
  double least_weight_ = 0;
  double longest_range_ = 0;
  double least_action_cost_ = 0;

  Stage stage_ = Stage::kGather;
  int round_ = 0;
  // Each makes the pass four times as wide, and the graph twice as large.
  int effort_ = 0;
  // Each gives it four times as long.
  int extensions_ = 0;
  bool is_cut_short_ = false;
  // Whether it has the cheapest route among the candidates, so that only others are of interest.
  bool has_exhausted_candidates_ = false;
  bool has_asked_around_hubs_ = false;
  std::vector<size_t> counts_;  // By kind, how many to ask for.
  std::vector<Question> questions_;
  std::vector<uint32_t> hubs_;
  Ticks pass_end_ = 0;

  bool can_go_on_ = true;
  double lower_bound_ = 0;
  Ticks found_at_ = 0;

  Candidates candidates_;
  FactGraph graph_;
  RouteBound bound_;
  LabelSearch pass_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_ROUTE_SEARCH_H_
