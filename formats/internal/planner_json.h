#ifndef GOAP_FORMATS_INTERNAL_PLANNER_JSON_H_
#define GOAP_FORMATS_INTERNAL_PLANNER_JSON_H_

#include <optional>
#include <span>

#include "formats/internal/json.h"
#include "goap/domain.h"
#include "goap/explain.h"
#include "goap/plan.h"

// The planner's answers as JSON. Each function adds keys to the object that is open.
namespace goap::internal::inline formats {

// This one writes a value: a list.
void WriteSteps(std::span<const Step> steps, const Domain& domain, JsonWriter& json);

void WritePlan(const Plan& plan, std::optional<GoalId> goal, const Domain& domain,
               JsonWriter& json);
void WriteCauses(const PlanExplanation& explanation, const Domain& domain, JsonWriter& json);
void WriteVerdict(const GoalVerdict& verdict, const Domain& domain, JsonWriter& json);
void WriteWhyNot(const ActionExplanation& explanation, GoalId goal, const Domain& domain,
                 JsonWriter& json);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_PLANNER_JSON_H_
