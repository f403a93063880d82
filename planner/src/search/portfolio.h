#ifndef GOAP_PLANNER_SRC_SEARCH_PORTFOLIO_H_
#define GOAP_PLANNER_SRC_SEARCH_PORTFOLIO_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "goap/plan.h"
#include "goap/prepared.h"
#include "goap/request.h"
#include "planner/src/economy/investment_search.h"
#include "planner/src/search/best_first_search.h"
#include "planner/src/search/greedy_descent.h"
#include "planner/src/search/instance.h"
#include "planner/src/search/prepared_goal_data.h"

namespace goap::internal::inline planner {

// One search, as a series of stages that share its budget. Each stage gets a number of expansions
// that depends only on the request, so slicing cannot change the result.
class Portfolio {
 public:
  ~Portfolio();

  // Whether a cost callback is running. It must then be left alone.
  bool busy() const { return calling_back_; }

  // The goal must outlive the search.
  void Start(const PreparedGoal& goal, const State& start, const Request& request);
  PlanStatus Resume(int64_t expansions, Plan& plan);

  void Abandon() { stage_ = Stage::kDone; }

  // Keeps the goal of a paused search alive.
  void Retain(const PreparedGoal& goal) { retained_ = PreparedGoalData::Of(goal); }

 private:
  enum class Stage : uint8_t {
    kDescent,      // Follows the PDBs.
    kProbe,        // A short best-first search, which settles most small quantities.
    kInvestments,  // Looks for a plan with long runs.
    kMain,         // Goes on with the best-first search, to find a plan or to prove that one.
    kFallback,     // A greedy search, when a plan matters more than its cost.
    kDone,
  };

  // A problem made for requests that the goal's own does not fit.
  struct SpecialProblem {
    std::shared_ptr<const PreparedGoalData> goal;
    std::vector<FactId> cost_reads;
    std::unique_ptr<const Problem> problem;
  };

  const Problem& ProblemFor(const PreparedGoal& goal, const State& start, const Request& request);
  PlanStatus Continue(int64_t expansions, Plan& plan);
  void Enter(Stage stage);
  bool PdbsReachGoal() const;
  void StartInvestments();
  PlanStatus RunStage(int64_t& expansions);
  // Returns kSearching if there is another stage to try.
  PlanStatus Conclude(PlanStatus outcome, Plan& plan);
  PlanStatus TakeIncumbent(bool proven, Plan& plan) const;
  bool ProofIsOutOfReach() const;

  const PreparedGoalData* goal_ = nullptr;
  std::shared_ptr<const PreparedGoalData> retained_;
  Mode mode_ = Mode::kBest;
  Budget budget_;
  Instance instance_;

  bool calling_back_ = false;
  Stage stage_ = Stage::kDone;
  int64_t expanded_ = 0;
  int64_t stage_end_ = 0;  // The value of `expanded_` at which the stage must stop.
  bool best_first_is_full_ = false;

  GreedyDescent descent_;
  BestFirstSearch best_first_;

  InvestmentSearch investments_;
  Plan incumbent_;  // Its status is kFound if there is one.
  State start_;
  State old_;
  std::vector<ActionId> run_actions_;
  std::vector<double> run_extra_costs_;

  std::vector<FactId> cost_reads_;
  std::vector<SpecialProblem> special_problems_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SEARCH_PORTFOLIO_H_
