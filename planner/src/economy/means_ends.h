#ifndef GOAP_PLANNER_SRC_ECONOMY_MEANS_ENDS_H_
#define GOAP_PLANNER_SRC_ECONOMY_MEANS_ENDS_H_

#include <cstdint>
#include <vector>

#include "goap/plan.h"
#include "planner/src/economy/cost_estimator.h"
#include "planner/src/economy/economy_model.h"
#include "planner/src/economy/gap_evaluator.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

// Carries out one achiever from a state, first meeting its needs by working backward from them: to
// sell n it gathers n bars, for which it gathers 2n ore, for which it walks to the mine. It takes
// the supplier that looks cheapest and never backtracks. Every action is really applied, in exact
// runs, so the steps are valid however wrong the estimates are.
class MeansEndsPlanner {
 public:
  enum class Status : uint8_t { kRunning, kDone, kFailed };

  struct Options {
    // An investment is made in bulk, as far as that changes no level by more than this share.
    double bulk = 0;
    // When the achiever is short of a stock, at least this cost is spent on gathering it. What is
    // left over saves later trips.
    double batch_cost = 0;
    // It fails once it has cost this much.
    double max_cost = kInfinity;
    // Where to append the steps, if anywhere.
    std::vector<Step>* steps = nullptr;
  };

  // Reuses its storage, and refers to both arguments.
  void Reset(const Query& query, const EconomyModel& economy);

  // `estimator` is that of `from`, if there is one yet. It must last until the subplan ends.
  void Start(const State& from, const CostEstimator* estimator, uint32_t achiever,
             const Options& options);

  // Does a bounded piece of the work: one choice, or one exact jump.
  Status DoPiece();

  const State& state() const { return state_; }
  const GapEvaluator& gaps() const { return gaps_; }
  double cost() const { return cost_; }
  bool is_bulk() const { return is_bulk_; }

  // The estimator of the state that it has come to.
  const CostEstimator& Estimates();

 private:
  enum class Phase : uint8_t { kChoose, kGather, kRun };

  // The work on one subgoal, or at the bottom of the stack on the subplan's own achiever.
  struct Frame {
    const Subgoal* subgoal = nullptr;
    double margin = 0;  // How much to have to spare.
    Phase phase = Phase::kChoose;
    uint64_t failed = 0;  // The suppliers that did not help, by position modulo 64.
    // The supplier in use, and how many applications of it to provide for.
    uint32_t supplier = 0;
    uint32_t achiever = kNoIndex;
    double times = 1;
    double gap_before = 0;
    double amount_before = 0;
    // Meeting one need may undo another, so they are gone through until all hold.
    uint32_t need = 0;
    int pass = 0;
    bool awaits_need = false;
    bool pass_did_work = false;
  };

  void Choose(Frame& frame);
  bool CanSupply(const Frame& frame, uint32_t index, double amount);
  void Provide(Frame& frame, double amount);
  void Gather(Frame& frame);
  void RunOwnAchiever(Frame& frame);
  void RunSupplier(Frame& frame);
  void EndTurn(Frame& frame);
  bool HasHelped(const Frame& frame) const;
  int64_t Apply(const Achiever& achiever, double limit, const Subgoal* until);
  double Use(const Need& need) const;

  const Query* query_ = nullptr;
  const EconomyModel* economy_ = nullptr;
  Options options_;
  State state_;
  GapEvaluator gaps_;
  const CostEstimator* estimator_ = nullptr;  // Null once the state has changed.
  CostEstimator own_estimator_;
  std::vector<Frame> stack_;
  Status status_ = Status::kFailed;
  double cost_ = 0;
  bool is_bulk_ = false;
  bool applied_own_achiever_ = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_MEANS_ENDS_H_
