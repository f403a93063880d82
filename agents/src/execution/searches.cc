#include "agents/src/execution/searches.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "agents/src/context/faculties.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"

namespace goap::internal::inline agents {
namespace {

// Fills in the runtime's disabled actions and extra costs. Returns whether a callback said no,
// which unlike the other causes can change without the agent being told.
bool RunChecks(AgentData& agent, const GoalInfo& goal) {
  RuntimeData& runtime = *agent.runtime;
  runtime.search.disabled.clear();
  runtime.search.costs.extra.clear();
  runtime.search.costs.surcharges.clear();
  const bool has_own_limits =
      agent.extras && (!agent.extras->checks.empty() || !agent.extras->back_offs.empty());
  if (!agent.type().restricts_actions && !has_own_limits) return false;
  bool refused = false;
  for (const ActionId action : goal.prepared.actions()) {
    const double surcharge = SurchargeOf(agent, action);
    if (surcharge > 0) runtime.search.costs.surcharges.push_back({action, surcharge});
    if (surcharge == kLeftOut) {
      runtime.search.disabled.push_back(action);
      refused = refused || (AsksCallback(agent, action) && !IsSetAside(agent, action));
      continue;
    }
    const double cost = surcharge + FacultyCost(agent, action);
    if (cost > 0) runtime.search.costs.extra.push_back({action, cost});
  }
  return refused;
}

Time RetryTime(const AgentData& agent) {
  return std::min(agent.now + agent.type().options.check_retry, kNever);
}

SearchResult ResultOf(PlanStatus status, Time retry) {
  if (status == PlanStatus::kFound) return {.reason = Reason::kSucceeded};
  return {status == PlanStatus::kUnreachable ? Reason::kUnreachable : Reason::kLimitReached, retry};
}

SearchResult AwaitPlan(RuntimeData& runtime) {
  runtime.turn.waiting = Waiting::kForPlan;
  return {};
}

// Searches for what is left of the turn's allowance, but at least one state.
PlanStatus RunSlice(RuntimeData& runtime, Planner& planner, int64_t expanded_before) {
  const PlanStatus status = planner.Resume(
      std::max<int64_t>(runtime.turn.allowance - runtime.turn.work, 1), runtime.search.plan);
  runtime.turn.work += runtime.search.plan.expanded - expanded_before;
  return status;
}

SearchResult ResumeSearch(AgentData& agent) {
  RuntimeData& runtime = *agent.runtime;
  PausedSearch& paused = *runtime.turn.paused_search;
  const PlanStatus status = RunSlice(runtime, paused.planner, paused.expanded);
  paused.expanded = runtime.search.plan.expanded;
  if (status == PlanStatus::kSearching) return AwaitPlan(runtime);
  // If the facts have changed since the search began, a failure may be out of date. It stands until
  // the next retry all the same, since searching again at once might never end.
  const bool outdated = paused.start != agent.facts;
  SearchResult result = ResultOf(status, outdated ? RetryTime(agent) : paused.retry);
  result.outdated = outdated;
  std::swap(runtime.search.costs, paused.costs);
  runtime.turn.search_pool->PutSpare(std::move(runtime.turn.paused_search));
  return result;
}

SearchResult PauseSearch(AgentData& agent, const GoalInfo& goal, Time retry) {
  RuntimeData& runtime = *agent.runtime;
  if (!runtime.turn.paused_search)
    runtime.turn.paused_search = runtime.turn.search_pool->TakeSpare(agent.type().prepared);
  PausedSearch& paused = *runtime.turn.paused_search;
  std::swap(paused.planner, *runtime.search.planner);
  paused.agent = agent.id;
  paused.goal = goal.id;
  paused.time = agent.now;
  paused.start = agent.facts;
  paused.retry = retry;
  paused.costs = runtime.search.costs;
  paused.expanded = runtime.search.plan.expanded;
  return AwaitPlan(runtime);
}

}  // namespace

SearchResult FindPlan(AgentData& agent, const GoalInfo& goal, const State* old) {
  RuntimeData& runtime = *agent.runtime;
  if (runtime.turn.allowance == 0) return AwaitPlan(runtime);
  if (const PausedSearch* paused = runtime.turn.paused_search.get();
      paused != nullptr && paused->agent == agent.id && paused->goal == goal.id &&
      paused->time == agent.now) {
    return ResumeSearch(agent);
  }
  const Time retry = RunChecks(agent, goal) ? RetryTime(agent) : kNever;
  const AgentTypeOptions& options = agent.type().options;
  const Request request = {.mode = options.mode,
                           .budget = options.budget,
                           .disabled = runtime.search.disabled,
                           .extra_costs = runtime.search.costs.extra,
                           .old = old};
  if (!runtime.search.planner) runtime.search.planner.emplace(agent.type().prepared);
  Planner& planner = *runtime.search.planner;
  if (runtime.turn.allowance == kNoBudget) {
    const PlanStatus status =
        planner.Find(agent.facts, goal.prepared, runtime.search.plan, request);
    runtime.turn.work += runtime.search.plan.expanded;
    return ResultOf(status, retry);
  }
  planner.Start(agent.facts, goal.prepared, request);
  const PlanStatus status = RunSlice(runtime, planner, 0);
  return status == PlanStatus::kSearching ? PauseSearch(agent, goal, retry)
                                          : ResultOf(status, retry);
}

}  // namespace goap::internal::inline agents
