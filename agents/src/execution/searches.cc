#include "agents/src/execution/searches.h"

#include <algorithm>

#include "agents/src/context/changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"

namespace goap::internal::inline agents {
namespace {

// Fills in the runtime's disabled actions and extra costs. Returns whether a callback said no,
// which unlike the other causes can change without the agent being told.
bool RunChecks(AgentData& agent, const GoalInfo& goal) {
  RuntimeData& runtime = *agent.runtime;
  runtime.disabled.clear();
  runtime.costs.extra.clear();
  runtime.costs.surcharges.clear();
  const bool has_setbacks =
      agent.extras && (!agent.extras->checks.empty() || !agent.extras->failing.empty());
  if (!agent.type().restricts_actions && !has_setbacks) return false;
  bool refused = false;
  for (const ActionId action : goal.prepared.actions()) {
    const double surcharge = SurchargeOf(agent, action);
    if (surcharge > 0) runtime.costs.surcharges.push_back({action, surcharge});
    if (surcharge == kLeftOut) {
      runtime.disabled.push_back(action);
      refused = refused || (AsksCallback(agent, action) && !IsSetAside(agent, action));
      continue;
    }
    const double cost = surcharge + FacultyCost(agent, action);
    if (cost > 0) runtime.costs.extra.push_back({action, cost});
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
  runtime.waiting = Waiting::kForPlan;
  return {};
}

// Goes on for what is left of the turn's allowance, but always gets on.
PlanStatus RunSlice(RuntimeData& runtime, Planner& planner, int64_t expanded_before) {
  const PlanStatus status =
      planner.Resume(std::max<int64_t>(runtime.allowance - runtime.work, 1), runtime.plan);
  runtime.work += runtime.plan.expanded - expanded_before;
  return status;
}

SearchResult ResumeSearch(AgentData& agent) {
  RuntimeData& runtime = *agent.runtime;
  PausedSearch& paused = *runtime.paused;
  const PlanStatus status = RunSlice(runtime, paused.planner, paused.expanded);
  paused.expanded = runtime.plan.expanded;
  if (status == PlanStatus::kSearching) return AwaitPlan(runtime);
  // Searching again at once might never end, so a verdict on other facts stands for a while.
  const bool outdated = paused.start != agent.facts;
  SearchResult result = ResultOf(status, outdated ? RetryTime(agent) : paused.retry);
  result.outdated = outdated;
  std::swap(runtime.costs, paused.costs);
  runtime.shelf->PutSpare(std::move(runtime.paused));
  return result;
}

SearchResult PauseSearch(AgentData& agent, const GoalInfo& goal, Time retry) {
  RuntimeData& runtime = *agent.runtime;
  if (!runtime.paused) runtime.paused = runtime.shelf->TakeSpare(agent.type().prepared);
  PausedSearch& paused = *runtime.paused;
  std::swap(paused.planner, *runtime.planner);
  paused.agent = agent.id;
  paused.goal = goal.id;
  paused.time = agent.now;
  paused.start = agent.facts;
  paused.retry = retry;
  paused.costs = runtime.costs;
  paused.expanded = runtime.plan.expanded;
  return AwaitPlan(runtime);
}

}  // namespace

SearchResult FindPlan(AgentData& agent, const GoalInfo& goal, const State* old) {
  RuntimeData& runtime = *agent.runtime;
  if (runtime.allowance == 0) return AwaitPlan(runtime);
  if (const PausedSearch* paused = runtime.paused.get();
      paused != nullptr && paused->agent == agent.id && paused->goal == goal.id &&
      paused->time == agent.now) {
    return ResumeSearch(agent);
  }
  const Time retry = RunChecks(agent, goal) ? RetryTime(agent) : kNever;
  const AgentTypeOptions& options = agent.type().options;
  const Request request = {.mode = options.mode,
                           .budget = options.budget,
                           .disabled = runtime.disabled,
                           .extra_costs = runtime.costs.extra,
                           .old = old};
  if (!runtime.planner) runtime.planner.emplace(agent.type().prepared);
  Planner& planner = *runtime.planner;
  if (runtime.allowance == kNoBudget) {
    const PlanStatus status = planner.Find(agent.facts, goal.prepared, runtime.plan, request);
    runtime.work += runtime.plan.expanded;
    return ResultOf(status, retry);
  }
  planner.Start(agent.facts, goal.prepared, request);
  const PlanStatus status = RunSlice(runtime, planner, 0);
  return status == PlanStatus::kSearching ? PauseSearch(agent, goal, retry)
                                          : ResultOf(status, retry);
}

std::unique_ptr<PausedSearch> SearchShelf::TakeSpare(const PreparedDomain& prepared) {
  const std::lock_guard lock(mutex_);
  if (spares_.empty()) return std::make_unique<PausedSearch>(PausedSearch{Planner(prepared)});
  std::unique_ptr<PausedSearch> spare = std::move(spares_.back());
  spares_.pop_back();
  return spare;
}

void SearchShelf::PutSpare(std::unique_ptr<PausedSearch> search) {
  const std::lock_guard lock(mutex_);
  spares_.push_back(std::move(search));
}

std::unique_ptr<PausedSearch> SearchShelf::Take(uint32_t slot) {
  const std::lock_guard lock(mutex_);
  std::swap(*FindEntry(paused_, slot, &decltype(paused_)::value_type::first), paused_.back());
  std::unique_ptr<PausedSearch> search = std::move(paused_.back().second);
  paused_.pop_back();
  return search;
}

void SearchShelf::Put(uint32_t slot, std::unique_ptr<PausedSearch> search) {
  const std::lock_guard lock(mutex_);
  paused_.emplace_back(slot, std::move(search));
}

}  // namespace goap::internal::inline agents
