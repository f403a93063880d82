#include "goap/plan_json.h"

#include "formats/internal/json.h"
#include "formats/internal/planner_json.h"

namespace goap {

std::string PlanToJson(const Plan& plan, const Domain& domain, std::optional<GoalId> goal) {
  internal::JsonWriter json;
  internal::WritePlan(plan, goal, domain, json.BeginObject());
  return json.EndObject().text();
}

}  // namespace goap
