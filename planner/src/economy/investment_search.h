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
// It searches over the order of investments, cheapest first. An edge is a means-ends subplan:
// gather what an investment needs, in runs, and make it. From each node one more subplan heads
// straight for the goal. Nodes that differ only in stocks are merged. The first iteration follows
// only the investments that pay back soonest, so its work is about linear in the number of
// purchases. Each further iteration is wider, for as long as that pays: it follows slower
// investments too, and drops a node only when `width` cheaper ones are as near to the goal and as
// productive.
//
// It is deterministic, does not depend on slicing, and allocates only past its high-water mark.
class InvestmentSearch {
 public:
  // Whether long runs could matter to a goal, given the actions that can help it.
  static bool Suits(const Domain& domain, std::span<const ActionId> actions,
                    std::span<const Expr> wants);

  InvestmentSearch() = default;
  InvestmentSearch(const InvestmentSearch&) = delete;
  InvestmentSearch& operator=(const InvestmentSearch&) = delete;

  // In `Mode::kFast` it ends with the first iteration that finds a plan.
  void Start(const Query& query, Mode mode, size_t max_bytes);

  // Goes on for the query's work. Returns `kFound` for each plan that is cheaper than the last, and
  // can then go on. Otherwise `kSearching`, or `kLimitReached` once it has nothing more to try.
  PlanStatus Resume();

  bool has_plan() const { return plan_cost_ < kInfinity; }
  // Whether the goal seemed to take very many steps from the start, without investments.
  bool goal_is_far() const { return goal_is_far_; }
  size_t bytes() const;
  // Sets the steps and the cost to those of the best plan so far.
  void GetPlan(Plan& plan) const;

 private:
  enum class Phase : uint8_t { kSelect, kRollout, kInvest, kReplay, kEnded };

  // How an expanded node was reached. Its steps are found again by repeating the subplans.
  struct ParentLink {
    uint32_t parent = kNoIndex;
    uint32_t achiever = kNoIndex;
  };

  // A node in the queue.
  struct Entry {
    double cost = 0;
    double distance = 0;  // The estimated cost from here to the goal.
    double scarcity = 0;
    double worth = 0;  // Of its stocks, to break ties.
    ParentLink link = {};
    uint32_t slot = 0;  // Of its state in `words_`.
  };

  // A successor of the node being expanded, and how long it takes to pay back its price: judged by
  // the distance to the goal, and by scarcity. That is infinite if it brings no gain.
  struct Child {
    Entry entry = {};
    std::array<double, 2> paybacks = {};
  };

  // A node from which to head for the goal.
  struct Rollout {
    uint32_t node = kNoIndex;
    double cost = 0;
    double estimate = kInfinity;  // Of the whole plan.
    bool ran_long = false;
    State state = {};
  };

  void DoPiece();
  void StartIteration();
  void EndIteration();
  void Select();
  void StartRollout(bool is_last_resort);
  void EndRollout(MeansEndsPlanner::Status status);
  void StartNextInvestment();
  void EndInvestment(MeansEndsPlanner::Status status);
  void QueueChildren();
  void StartReplay();
  void ReplayNext(const State& from);
  void EndReplayed(MeansEndsPlanner::Status status);
  void StartSubplan(const State& from, const CostEstimator* estimator, uint32_t achiever,
                    double max_cost, int64_t pieces);

  static bool Later(const Entry& a, const Entry& b);
  uint32_t Store(const State& state);
  void Push(const Entry& entry);
  Entry Pop();
  uint64_t HashLevels(const State& state) const;

  Query query_;
  Mode mode_ = Mode::kBest;
  size_t max_bytes_ = 0;
  EconomyModel economy_;
  std::vector<uint64_t> level_mask_;  // The bits of a state that are not stocks.
  Phase phase_ = Phase::kEnded;

  // The settings of this iteration, and what decides on the next.
  size_t width_ = 1;
  double batch_cost_ = 0;
  double best_batch_cost_ = 0;
  int batch_trials_ = 0;
  bool dropped_any_ = false;
  bool goal_is_far_ = false;
  bool met_plateau_ = false;  // Whether some investment showed no gain by itself.
  int64_t max_iteration_pieces_ = 0;
  double cost_before_iteration_ = kInfinity;
  int64_t fruitless_pieces_ = 0;
  int64_t search_pieces_ = 0;
  int64_t rollout_pieces_ = 0;

  std::vector<Entry> queue_;
  std::vector<uint64_t> words_;
  std::vector<uint32_t> free_slots_;
  std::vector<ParentLink> parents_;
  HashSet seen_;
  BeamFilter nearest_;
  BeamFilter most_productive_;

  // The node being expanded.
  State state_;
  double cost_ = 0;
  GapEvaluator gaps_;
  CostEstimator estimator_;
  uint32_t achiever_ = 0;
  std::vector<Child> children_;

  MeansEndsPlanner subplan_;
  int64_t pieces_left_ = 0;
  Rollout rollout_;

  // The best plan is known by its last node until it has been replayed.
  double best_cost_ = kInfinity;
  uint32_t best_node_ = kNoIndex;
  int64_t next_replay_ = 0;  // The value of `search_pieces_` from which one is worth its time.
  std::vector<uint32_t> to_replay_;
  std::vector<Step> replayed_;
  double replayed_cost_ = 0;
  std::vector<Step> plan_;
  double plan_cost_ = kInfinity;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_INVESTMENT_SEARCH_H_
