#ifndef GOAP_PLANNER_SRC_ROUTES_LABEL_SEARCH_H_
#define GOAP_PLANNER_SRC_ROUTES_LABEL_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/routes/candidates.h"
#include "planner/src/routes/fact_graph.h"
#include "planner/src/routes/object_trie.h"
#include "planner/src/routes/route_bound.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/routes/word_table.h"
#include "planner/src/search/open_list.h"
#include "planner/src/search/state_registry.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// One pass of A* over the real states: the facts, the stop, and what has become of each object.
//
// States are in one *class* if they differ only in where the agent is and in which objects it has
// used up. A pass expands so many of each class, the most promising, as a label-setting search with
// a limit on labels does. With a width of 1 it takes about as long as a search without objects
// would. If it never has to pass a state over, it is plain A*.
class LabelSearch {
 public:
  // The arguments must outlive the pass. It looks only for routes that cost less than `incumbent`.
  void Start(RouteTask& task, Candidates& candidates, FactGraph& graph, const RouteBound& bound,
             uint32_t width, double incumbent);
  // Returns whether it has ended.
  bool Resume(Work& work);
  // Passes over all that is left.
  void Abandon();

  // Returns false if it has found none, since this was last asked.
  bool TakeRoute(Plan& plan);
  // The work that had been done when it found that.
  Ticks found_at() const { return found_at_; }
  // Once it has ended: no route that it has missed costs less. Infinite if it has missed none.
  double least_missed() const { return least_missed_; }

  size_t bytes() const;

 private:
  // What a node has besides its state, whose estimate is the whole route's.
  struct Label {
    uint32_t vertex = 0;
    uint32_t state_class = 0;
    double credit = 0;
  };

  // After the task's words a state has one for these two, and then the remembered stops.
  uint32_t StopIn(const uint64_t* state) const { return static_cast<uint32_t>(state[words_]); }
  uint32_t ObjectsIn(const uint64_t* state) const {
    return static_cast<uint32_t>(state[words_] >> 32);
  }

  bool IsMapped(uint32_t vertex) const {
    return vertex != FactGraph::kNone && (*graph_)[vertex].is_expanded;
  }

  void Expand(uint32_t node, Work& work);
  void QueueNext(uint32_t node, uint32_t index, uint32_t after, Work& work);
  // Returns false if the operator's later choices would be passed over too.
  bool Generate(uint32_t parent, uint32_t move, double key, Work& work);
  // Writes `next_` but for its objects, and the object's variant to `variant_`.
  double ApplyAt(const RouteOperator& op, const uint64_t* state, uint32_t variant);
  uint32_t ClassOfNext(uint32_t parent, uint32_t index);
  // If so, it notes that a route of that cost may be missed.
  bool IsFull(uint32_t state_class, double key);
  void AddNode(const StateRegistry::Node& node, Label label, double key, Work& work);

  RouteTask* task_ = nullptr;
  Candidates* candidates_ = nullptr;
  FactGraph* graph_ = nullptr;
  const RouteBound* bound_ = nullptr;
  size_t words_ = 0;
  uint32_t stop_count_ = 0;
  uint32_t width_ = 0;
  // Routes that cost this much are of no interest.
  double cutoff_ = 0;
  double least_missed_ = 0;
  uint32_t goal_ = StateRegistry::kNone;
  Ticks found_at_ = 0;

  StateRegistry states_;
  SegmentedVector<Label> labels_;
  ObjectTrie objects_;
  WordTable classes_;
  std::vector<uint32_t> expansions_;  // By class.
  OpenList open_;

  std::vector<uint64_t> next_;
  std::vector<uint64_t> in_view_;
  std::vector<uint64_t> variant_;
  std::vector<uint64_t> class_key_;
  std::vector<double> rests_;  // By choice.
};

// Routes whose costs differ by less than this fraction count as equally cheap. Prices are added and
// taken off again, which rounds more than a plain sum does.
inline constexpr double kRouteRounding = 1e-11;

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_LABEL_SEARCH_H_
