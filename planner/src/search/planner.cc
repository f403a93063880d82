#include "goap/planner.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "planner/internal/find_once.h"
#include "planner/src/search/portfolio.h"
#include "planner/src/search/prepared_goal_data.h"

namespace goap {
namespace {

constexpr int64_t kUnsliced = std::numeric_limits<int64_t>::max();

PlanStatus Refuse(Plan& plan) {
  plan = {.status = PlanStatus::kLimitReached};
  return plan.status;
}

// A short cut to the plan that a search would begin by finding.
bool FollowPolicy(const internal::PreparedGoalData& goal, const State& start,
                  const Request& request, Plan& plan) {
  const internal::Problem& problem = goal.problem;
  if (goal.policy.empty() || &start.schema() != &problem.task.schema() ||
      internal::ChangesActions(request) || !problem.task.Admits(start)) {
    return false;
  }
  uint64_t state = 0;
  problem.task.Pack<true>(start, &state);
  return goal.policy.Follow(state, request.budget.expansions, plan);
}

}  // namespace

Planner::Planner(PreparedDomain prepared)
    : prepared_(std::move(prepared)), search_(std::make_unique<internal::Portfolio>()) {}
Planner::Planner(const Domain& domain, const PrepareOptions& options)
    : Planner(PreparedDomain(domain, options)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

PlanStatus Planner::Find(const State& start, const PreparedGoal& goal, Plan& plan,
                         const Request& request) {
  if (search_->busy()) return Refuse(plan);
  if (FollowPolicy(*internal::PreparedGoalData::Of(goal), start, request, plan)) {
    search_->Abandon();
    plan.optimal = true;
    return plan.status = PlanStatus::kFound;
  }
  search_->Start(goal, start, request);
  return search_->Resume(kUnsliced, plan);
}

void Planner::Start(const State& start, const PreparedGoal& goal, const Request& request) {
  if (search_->busy()) return;
  search_->Retain(goal);
  search_->Start(goal, start, request);
}

PlanStatus Planner::Resume(int64_t expansions, Plan& plan) {
  return search_->busy() ? Refuse(plan) : search_->Resume(expansions, plan);
}

// Searches for a while, and if that is not enough, spends about as long again on better PDBs and
// starts over. Since each round is several times the last, little is wasted either way.
PlanStatus internal::FindOnce(const Domain& domain, const State& start, std::span<const Expr> wants,
                              Plan& plan, const Request& request) {
  constexpr int64_t kFirstExpansions = 255;
  constexpr int64_t kFirstEffort = 1000;
  constexpr int64_t kMostEffort = 1'000'000;
  constexpr int64_t kExpansionsPerEffort = 4;
  constexpr int64_t kGrowth = 4;
  constexpr int64_t kEffortOfComparison = kFirstEffort * kGrowth;

  std::vector<FactId> cost_reads;
  for (const CostCallback& callback : request.cost_callbacks) {
    cost_reads.insert(cost_reads.end(), callback.reads.begin(), callback.reads.end());
  }
  const auto data = std::make_shared<internal::PreparedGoalData>(
      std::make_shared<const internal::Rules>(domain), std::vector(wants.begin(), wants.end()),
      cost_reads);
  const auto goal = internal::PreparedGoalData::Wrap(data);
  const auto search = std::make_unique<internal::Portfolio>();

  Request rest = request;
  search->Start(goal, start, rest);
  search->Resume(kFirstExpansions, plan);
  int64_t wasted = 0;
  // Starting over must leave most of the budget for the last round.
  for (int64_t effort = kFirstEffort;
       plan.status == PlanStatus::kSearching && effort <= kMostEffort &&
       wasted + plan.expanded <= request.budget.expansions / 4;
       effort *= kGrowth) {
    const bool had_pdbs = !data->problem.pdbs.empty();
    internal::BuildBudget budget = {request.budget.bytes / 4, effort};
    if (effort == kEffortOfComparison) {
      data->PrepareWithBestSplit(start, internal::StartStates::kOnlyThis, budget);
    } else {
      data->Prepare(start, internal::StartStates::kOnlyThis, budget);
    }
    if (had_pdbs || !data->problem.pdbs.empty()) {
      wasted += plan.expanded;
      rest.budget.expansions = request.budget.expansions - wasted;
      search->Start(goal, start, rest);
    }
    search->Resume(effort * kExpansionsPerEffort, plan);
  }
  if (plan.status == PlanStatus::kSearching) search->Resume(kUnsliced, plan);
  plan.expanded += wasted;
  return plan.status;
}

}  // namespace goap
