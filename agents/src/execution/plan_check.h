#ifndef GOAP_AGENTS_SRC_EXECUTION_PLAN_CHECK_H_
#define GOAP_AGENTS_SRC_EXECUTION_PLAN_CHECK_H_

#include <cstdint>
#include <optional>

#include "agents/src/data/agent_data.h"
#include "goap/event.h"

namespace goap::internal::inline agents {

// A *stride* is a run of repeats of one action that is applied in closed form. The check of a plan
// between steps takes one for each step, and at most this many more. Otherwise a long run that has
// no closed form would cost the square of its length.
inline constexpr int64_t kMaxExtraStrides = 1000;
// For a like reason, it looks no further ahead than so many steps, nor past a loop.
inline constexpr int kMaxStepsChecked = 128;

// Applies the action as the planner sees it, at least once and at most `limit` times, and returns
// how often; 0 if it does not apply. Over a stride of several, each fact moves in equal steps.
int64_t Stride(const AgentData& agent, ActionId action, int64_t limit, State& state);

// Whether the rest of the plan still reaches the goal, as far as the check looks.
bool PlanHolds(AgentData& agent, Pursuit& pursuit);

// For a plan that does not hold: the first condition that fails along it. None if it is too far
// off, or has to do with objects or flowing facts. It counts as no work.
BrokenCondition FindBrokenCondition(AgentData& agent, const Pursuit& pursuit);

// What the rest of a plan that holds would have cost in that search. Nothing if it is too long to
// tell.
std::optional<double> CostOfRest(AgentData& agent, const Pursuit& pursuit,
                                 const SearchCosts& costs);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_PLAN_CHECK_H_
