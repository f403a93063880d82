#ifndef GOAP_FORMATS_INTERNAL_PLANNER_JSON_H_
#define GOAP_FORMATS_INTERNAL_PLANNER_JSON_H_

#include <optional>
#include <span>

#include "formats/internal/json.h"
#include "goap/domain.h"
#include "goap/explain.h"
#include "goap/plan.h"

// The planner's answers, as docs/reference/command-line.md describes their JSON.
namespace goap::internal::inline formats {

Json StepsJson(std::span<const Step> steps, const Domain& domain, const NameOfObject& name = {});
Json PlanJson(const Plan& plan, std::optional<GoalId> goal, const Domain& domain,
              const NameOfObject& name = {});
Json VerdictJson(const GoalVerdict& verdict, const Domain& domain);
Json WhyNotJson(const ActionExplanation& explanation, GoalId goal, const Domain& domain,
                const NameOfObject& name);
Json TargetJson(const TargetExplanation& explanation, const Domain& domain,
                const NameOfObject& name);

// Adds the keys that say why there is no plan.
void AddCauses(const PlanExplanation& explanation, const Domain& domain, Json& object);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_PLANNER_JSON_H_
