#ifndef GOAP_PLANNER_SRC_PORTFOLIO_PORTFOLIO_H_
#define GOAP_PLANNER_SRC_PORTFOLIO_PORTFOLIO_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "goap/plan.h"
#include "goap/planner.h"
#include "goap/request.h"
#include "planner/src/economy/economy_search.h"
#include "planner/src/portfolio/route_portfolio.h"
#include "planner/src/portfolio/schedule.h"
#include "planner/src/portfolio/special_problems.h"
#include "planner/src/preparation/prepared_goal_data.h"
#include "planner/src/search/best_first_search.h"
#include "planner/src/search/bounds_proof.h"
#include "planner/src/search/greedy_descent.h"
#include "planner/src/search/greedy_search.h"
#include "planner/src/search/instance.h"
#include "planner/src/search/neighborhood_search.h"

namespace goap::internal::inline planner {

// One search. It follows the PDBs, then tries a short A*, and if that has not settled it, lets
// several methods take turns, which share the best plan and the budget. Where a turn ends depends
// only on the request, so slicing cannot change the result.
class Portfolio final : public Sketcher {
 public:
  static Portfolio& Of(const Planner& planner) { return *planner.search_; }

  ~Portfolio() override;

  // Whether a callback is running. It must then be left alone.
  bool busy() const { return calling_back_; }

  // The goal must outlive the search.
  void Start(const PreparedGoal& goal, const State& start, const Request& request) override;
  PlanStatus Resume(int64_t expansions, Plan& plan) override;
  PlanStatus Stop(Plan& plan);
  // Starts, and goes on to the end.
  PlanStatus Find(const PreparedGoal& goal, const State& start, const Request& request, Plan& plan);
  void Abandon() { stage_ = Stage::kDone; }

  // Keeps the goal of a paused search alive.
  void Retain(const PreparedGoal& goal) { retained_ = PreparedGoalData::Of(goal); }

  // See search_state.h.
  void UseClockwork(Clockwork clockwork) override { clockwork_ = std::move(clockwork); }
  void UseSubject(Entity subject) { subject_ = subject; }
  size_t bytes() const override;
  size_t peak_bytes() const { return peak_bytes_; }
  uint64_t facts_in_proof() const { return facts_in_proof_; }

 private:
  enum class Stage : uint8_t { kDescent, kProbe, kTurns, kClimb, kSimulation, kRoutes, kDone };

  template <typename Call>
  void WatchCallbacks(Call call);
  PlanStatus Continue(int64_t expansions, Plan& plan);
  PlanStatus RunStage();
  // These return kSearching unless the search is over.
  PlanStatus EndStage(PlanStatus outcome);
  PlanStatus EndTurn(PlanStatus outcome);
  PlanStatus StartNextTurn();

  void StartRoutes(const PreparedGoal& goal, const Request& request);
  PlanStatus RunRoutes();
  void StartEconomy();
  PlanStatus RunEconomy();
  PlanStatus EndSimulation(PlanStatus outcome);
  void StartTableSearch();
  void StartMethod();
  PlanStatus RunMethod();
  size_t BytesOf(Method method) const;
  size_t RoomFor(Method method) const;
  void PoseQuery();
  Ticks EconomyPatience() const;
  bool HasLostPatience() const;
  bool ShouldClimb() const;
  Ticks Searched() const;
  void TakeFoundPlan();
  PlanStatus Settle() const;
  PlanStatus Report(PlanStatus status, Plan& plan);

  bool has_plan() const { return best_.cost < kInfinity; }
  bool is_proven() const { return has_plan() && best_.cost <= lower_bound_ * (1 + kRounding); }
  bool& has_started(Method method) { return started_[static_cast<size_t>(method)]; }

  // The request.
  const PreparedGoalData* goal_ = nullptr;
  std::shared_ptr<const PreparedGoalData> retained_;
  SpecialProblems special_problems_;
  Mode mode_ = Mode::kBest;
  Ticks most_ticks_ = 0;
  Ticks patience_ = 0;
  size_t most_bytes_ = 0;
  int64_t longest_list_ = 0;
  Instance instance_;
  State start_;
  State old_;
  bool has_old_ = false;
  std::optional<Clockwork> clockwork_;
  Entity subject_ = Entity::kNone;
  // Whether the game's code is called: its cost callbacks, or its surroundings.
  bool calls_game_ = false;
  // The same in terms of the domain's own states, once a method needs that.
  Query query_;
  std::vector<ActionId> query_actions_;
  std::vector<double> query_costs_;

  // Where it has got to.
  bool calling_back_ = false;
  Stage stage_ = Stage::kDone;
  Work work_;
  Ticks stage_start_ = 0;
  Ticks stage_end_ = 0;
  Schedule schedule_;
  Method method_ = Method::kTables;
  std::array<bool, kMethodCount> started_ = {};
  Ticks searched_at_climb_ = 0;
  bool climb_has_paid_ = true;
  size_t peak_bytes_ = 0;

  // What it knows.
  Plan best_;  // Its cost is infinite if there is none.
  Ticks found_at_ = 0;
  Ticks settled_at_ = 0;  // The economy search.
  Plan found_;
  double lower_bound_ = 0;
  uint64_t facts_in_proof_ = 0;

  GreedyDescent descent_;
  BestFirstSearch table_search_;
  TableClimb climb_;
  BestFirstSearch landmark_search_;
  GreedySearch greedy_;
  NeighborhoodSearch neighbors_;
  BoundsProof bounds_;
  // For a simulated goal, it takes the place of all the above.
  std::optional<EconomySearch> economy_;
  // So does this, where actions are done at objects.
  std::unique_ptr<RoutePortfolio> routes_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PORTFOLIO_PORTFOLIO_H_
