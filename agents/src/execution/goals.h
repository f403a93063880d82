#ifndef GOAP_AGENTS_SRC_EXECUTION_GOALS_H_
#define GOAP_AGENTS_SRC_EXECUTION_GOALS_H_

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "agents/src/execution/searches.h"

// An agent's goals and orders, apart from pursuing them.

namespace goap::internal::inline agents {

// A goal's `when` and priority, which may read variables. A goal whose priority has no value is not
// taken up.
bool IsAllowed(const AgentData& agent, const Goal& goal);
std::optional<double> PriorityOf(const AgentData& agent, const GoalInfo& info);

// The entry that says that the goal has no plan, unless it is time to try again; else null.
const PlanlessGoal* FindPlanless(const AgentData& agent, const GoalInfo& goal);

// Records that a search for the goal has failed, or forgets that one has.
void MarkPlanless(AgentData& agent, const GoalInfo& goal, const SearchResult& result);
void UnmarkPlanless(AgentData& agent, const GoalInfo& goal);

// Cuts short the waits of goals whose searches ran out of budget. The next are no shorter for it.
void EndGoalBackOffs(AgentData& agent);

// Reports that the goal is met, which is the end of an order or a milestone.
void ReportReached(AgentData& agent, const GoalInfo& goal);

// The order of that number, if it stands; else null.
GoalInfo* FindOrder(const AgentData& agent, GoalId id);

// The same, or a goal of the domain.
const GoalInfo* FindGoal(const AgentData& agent, GoalId id);

// The order that is its latest share of a job, if one stands; else null.
GoalInfo* StandingShare(const AgentData& agent);

// Frees the orders that are over and no longer pursued. No decision may be under way.
void FreeOrders(AgentData& agent);

// Checks an order and prepares it for planning.
absl::StatusOr<std::unique_ptr<GoalInfo>> MakeOrder(const Domain& domain, GoalId id, Goal goal);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_GOALS_H_
