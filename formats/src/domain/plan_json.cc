#include "goap/plan_json.h"

#include "formats/internal/json.h"
#include "formats/internal/planner_json.h"

namespace goap {

std::string PlanToJson(const Plan& plan, const Domain& domain, std::optional<GoalId> goal,
                       const NameOfObject& name) {
  return internal::JsonLine(internal::PlanJson(plan, goal, domain, name));
}

}  // namespace goap
