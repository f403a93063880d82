#include "goap/planner.h"

#include <utility>

#include "planner/internal/find_once.h"
#include "planner/internal/search_state.h"
#include "planner/src/portfolio/portfolio.h"
#include "planner/src/preparation/prepared_goal_data.h"

namespace goap {
namespace {

PlanStatus Refuse(Plan& plan) {
  plan = {.status = PlanStatus::kLimitReached};
  return plan.status;
}

// A short cut to the plan that a search would begin by finding.
bool FollowPolicy(const internal::PreparedGoalData& goal, const State& start,
                  const Request& request, Plan& plan) {
  const internal::Problem& problem = goal.problem;
  if (goal.policy.empty() || goal.simulated || &start.schema() != &problem.task.schema() ||
      internal::ChangesActions(request) || request.surroundings != nullptr ||
      !problem.task.Admits(start)) {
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
  return search_->Find(goal, start, request, plan);
}

void Planner::Start(const State& start, const PreparedGoal& goal, const Request& request) {
  if (search_->busy()) return;
  search_->Retain(goal);
  search_->Start(goal, start, request);
}

PlanStatus Planner::Resume(int64_t expansions, Plan& plan) {
  return search_->busy() ? Refuse(plan) : search_->Resume(expansions, plan);
}

PlanStatus Planner::Stop(Plan& plan) {
  return search_->busy() ? Refuse(plan) : search_->Stop(plan);
}

void internal::planner::UseClockwork(Planner& planner, Clockwork clockwork) {
  Portfolio::Of(planner).UseClockwork(std::move(clockwork));
}

void internal::planner::UseSubject(Planner& planner, Entity subject) {
  Portfolio::Of(planner).UseSubject(subject);
}

size_t internal::planner::BytesInUse(const Planner& planner) {
  return Portfolio::Of(planner).bytes();
}
size_t internal::planner::BytesHeld(const Planner& planner) {
  return Portfolio::Of(planner).peak_bytes();
}
uint64_t internal::planner::FactsInProof(const Planner& planner) {
  return Portfolio::Of(planner).facts_in_proof();
}

PlanStatus internal::FindOnce(const Domain& domain, const State& start, const Goal& goal,
                              Plan& plan, const Request& request) {
  std::vector<FactId> cost_reads;
  for (const CostCallback& callback : request.cost_callbacks) {
    cost_reads.insert(cost_reads.end(), callback.reads.begin(), callback.reads.end());
  }
  const auto data =
      std::make_shared<PreparedGoalData>(std::make_shared<const Rules>(domain), goal, cost_reads);
  data->ladder.emplace(data->problem, start, StartStates::kOnlyThis, request.budget.bytes / 4);
  return std::make_unique<Portfolio>()->Find(PreparedGoalData::Wrap(data), start, request, plan);
}

}  // namespace goap
