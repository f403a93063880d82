#ifndef GOAP_AGENTS_SRC_EXECUTION_PLAN_REVIEW_H_
#define GOAP_AGENTS_SRC_EXECUTION_PLAN_REVIEW_H_

#include "absl/functional/function_ref.h"
#include "agents/src/data/agent_data.h"

// A plan that still works may no longer be the cheapest. Between steps the agent searches again if,
// since the last search:
//
// - a fact has changed from outside, in a way that might help. So that income does not cost a
//   search at every tick, the next search then takes twice as many changes of that fact, unless one
//   is unusually large;
// - a condition on such a fact has come true, or a cost that reads one has fallen below that of the
//   next step; or
// - a check, a back-off or the agent's mode no longer stands in the way of an action as it did.

namespace goap::internal::inline agents {

// Calls for a search, whatever has changed.
void RequestReview(Pursuit& pursuit);

// Whether to search for a cheaper plan. Call it between steps, for a plan that holds. Once true, it
// stays so until `EndReview`.
bool NeedsReview(AgentData& agent, Pursuit& pursuit);
// Whether the plan that the runtime has found is cheaper than the rest of the pursuit's.
bool FoundCheaperPlan(AgentData& agent, const Pursuit& pursuit);
// Call it after every search for the pursuit's goal. With `afresh`, the counts of outside changes
// start over.
void EndReview(AgentData& agent, Pursuit& pursuit, bool afresh);

// The parts of `NeedsReview`, which a jump has to foresee.

// Whether a search has been requested, or one fact has changed often enough for one.
bool HasEnoughChanges(const PlanReview& review);

// The facts that have changed from outside since the last search.
FactMask ChangedFacts(const PlanReview& review);

// Visits what reads one of the facts and could favor another plan: each want and each condition of
// another action, and each pair of another action's cost and the next step's.
void ForEachReader(const AgentData& agent, const Pursuit& pursuit, FactMask facts,
                   absl::FunctionRef<void(const Expr&)> condition,
                   absl::FunctionRef<void(const Expr&, const Expr&)> costs);

// Whether one of those conditions has come true, or costs become the lower, since the last step.
bool HasNewOption(const AgentData& agent, const Pursuit& pursuit, FactMask facts);

// False if it only adds to the cost of one of the plan's own actions. That one of those has become
// cheaper is no reason to look for another plan.
bool SurchargeMatters(const Pursuit& pursuit, const ExtraCost& surcharge);
// Whether it matters, and is lower now. This runs the action's check.
bool SurchargeFell(AgentData& agent, const Pursuit& pursuit, const ExtraCost& surcharge);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_PLAN_REVIEW_H_
