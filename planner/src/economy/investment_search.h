#ifndef GOAP_PLANNER_SRC_ECONOMY_INVESTMENT_SEARCH_H_
#define GOAP_PLANNER_SRC_ECONOMY_INVESTMENT_SEARCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "goap/plan.h"
#include "planner/src/economy/beam_filter.h"
#include "planner/src/economy/cost_estimator.h"
#include "planner/src/economy/economy_model.h"
#include "planner/src/economy/hash_set.h"
#include "planner/src/economy/means_ends.h"
#include "planner/src/economy/query.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

// Plans for quantities far beyond a search of single steps. Its plans are valid, but it proves
// nothing: neither that one is cheapest, nor that there is none.
//
// It searches over the order of investments, cheapest first. An edge is an `Errand`: gather what an
// investment needs, in runs, and make it. From each node one more errand heads straight for the
// goal. Nodes that differ only in stocks are merged. The first sweep follows only the investments
// that pay back soonest, so its work is about linear in the number of purchases. Each further sweep
// is wider, for as long as that pays: it follows slower investments too, and drops a node only when
// `width` cheaper ones are as near to the goal and as productive.
//
// It is deterministic, does not depend on slicing, and allocates only past its high-water mark.
class RunSearch {
 public:
  // Whether long runs could matter to a goal, given the actions that can help it.
  static bool Suits(const Domain& domain, std::span<const ActionId> actions,
                    std::span<const Expr> wants);

  RunSearch() = default;
  RunSearch(const RunSearch&) = delete;
  RunSearch& operator=(const RunSearch&) = delete;

  // In `Mode::kFast` it ends with the first sweep that finds a plan.
  void Start(const Query& query, Mode mode, size_t max_bytes);

  // Counts `expansions` down as it works. Returns `kSearching`, or once it has nothing more to try,
  // `kFound` or `kLimitReached`.
  PlanStatus Resume(int64_t& expansions);

  bool has_plan() const { return plan_cost_ < kInfinity; }
  // Sets the steps and the cost to those of the best plan so far.
  void GetPlan(Plan& plan) const;

 private:
  enum class Phase : uint8_t { kSelect, kFinish, kInvest, kRetrace, kEnded };

  // How an expanded node was reached. Its steps are found again by repeating the errands.
  struct Trail {
    uint32_t parent = kNoIndex;
    uint32_t offer = kNoIndex;
  };

  // A node in the queue.
  struct Entry {
    double cost = 0;
    double distance = 0;  // The estimated cost from here to the goal.
    double scarcity = 0;
    double worth = 0;  // Of its stocks, to break ties.
    Trail trail = {};
    uint32_t slot = 0;  // Of its state in `words_`.
  };

  // A successor of the node being expanded, and how long it takes to pay back its price: judged by
  // the distance to the goal, and by scarcity. That is infinite if it brings no gain.
  struct Child {
    Entry entry = {};
    std::array<double, 2> paybacks = {};
  };

  // A node from which to head for the goal.
  struct Finish {
    uint32_t node = kNoIndex;
    double cost = 0;
    double estimate = kInfinity;  // Of the whole plan.
    bool ran_long = false;
    State state = {};
  };

  void Expand();
  void StartSweep();
  void EndSweep();
  void Select();
  void StartFinish(bool is_last_resort);
  void EndFinish(Errand::Status status);
  void StartNextInvestment();
  void EndInvestment(Errand::Status status);
  void QueueChildren();
  void StartRetrace();
  void StartNextLeg(const State& from);
  void EndLeg(Errand::Status status);
  void StartErrand(const State& from, const Appraisal* appraisal, uint32_t offer, double max_cost,
                   int64_t ticks);

  static bool Later(const Entry& a, const Entry& b);
  uint32_t Store(const State& state);
  void Push(const Entry& entry);
  Entry Pop();
  uint64_t HashLevels(const State& state) const;
  size_t BytesInUse() const;

  Query query_;
  Mode mode_ = Mode::kBest;
  size_t max_bytes_ = 0;
  Economy economy_;
  std::vector<uint64_t> level_mask_;  // The bits of a state that are not stocks.
  Phase phase_ = Phase::kEnded;

  // The settings of this sweep, and what decides on the next.
  size_t width_ = 1;
  double outing_ = 0;
  double best_outing_ = 0;
  int outing_trials_ = 0;
  bool dropped_any_ = false;
  bool met_plateau_ = false;  // Whether some investment showed no gain by itself.
  int64_t max_sweep_ticks_ = 0;
  double cost_before_sweep_ = kInfinity;
  int64_t fruitless_ticks_ = 0;
  int64_t search_ticks_ = 0;
  int64_t finish_ticks_ = 0;

  std::vector<Entry> queue_;
  std::vector<uint64_t> words_;
  std::vector<uint32_t> free_slots_;
  std::vector<Trail> trails_;
  HashSet seen_;
  Front nearest_;
  Front most_productive_;

  // The node being expanded.
  State state_;
  double cost_ = 0;
  Gauge gauge_;
  Appraisal appraisal_;
  uint32_t offer_ = 0;
  std::vector<Child> children_;

  Errand errand_;
  int64_t ticks_left_ = 0;
  Finish finish_;

  // The best plan is known by its last node until it has been retraced.
  double best_cost_ = kInfinity;
  uint32_t best_node_ = kNoIndex;
  std::vector<uint32_t> legs_;
  std::vector<Step> retraced_;
  double retraced_cost_ = 0;
  std::vector<Step> plan_;
  double plan_cost_ = kInfinity;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_INVESTMENT_SEARCH_H_
