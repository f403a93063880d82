#ifndef GOAP_PLAN_JSON_H_
#define GOAP_PLAN_JSON_H_

#include <optional>
#include <string>

#include "goap/domain.h"
#include "goap/plan.h"

namespace goap {

// One line of JSON, as `goap plan --json` prints it. Without a goal, "goal" is null.
std::string PlanToJson(const Plan& plan, const Domain& domain, std::optional<GoalId> goal,
                       const NameOfObject& name = {});

}  // namespace goap

#endif  // GOAP_PLAN_JSON_H_
