#include "formats/internal/planner_json.h"

#include <span>
#include <string_view>
#include <utility>

#include "actions/internal/goal_name.h"

namespace goap::internal::inline formats {
namespace {

// These names are a contract. Switches make the compiler ask for one with each new enumerator.
// clang-format off
std::string_view Name(PlanStatus status) {
  switch (status) {
    case PlanStatus::kFound:        return "found";
    case PlanStatus::kUnreachable:  return "unreachable";
    case PlanStatus::kLimitReached: return "limit_reached";
    case PlanStatus::kSearching:    return "searching";
  }
  return {};
}

std::string_view Name(Cause::Kind kind) {
  using enum Cause::Kind;
  switch (kind) {
    case kNothingGives: return "nothing_gives";
    case kNeverHolds:   return "never_holds";
    case kConflict:     return "conflict";
    case kCircular:     return "circular";
    case kDisabled:     return "disabled";
    case kNeeds:        return "needs";
    case kUndoes:       return "undoes";
    case kAboveMax:     return "above_max";
    case kBelowMin:     return "below_min";
    case kNoValue:      return "no_value";
    case kBadCost:      return "bad_cost";
    case kFallsShort:   return "falls_short";
    case kStopsAt:      return "stops_at";
    case kWrongParity:  return "wrong_parity";
    case kRateNeeds:    return "rate_needs";
    case kRateStops:    return "rate_stops";
  }
  return {};
}

std::string_view Name(Cause::Limit::Comparison comparison) {
  using enum Cause::Limit::Comparison;
  switch (comparison) {
    case kMoreThan: return ">";
    case kAtLeast:  return ">=";
    case kLessThan: return "<";
    case kAtMost:   return "<=";
  }
  return {};
}

std::string_view Name(GoalVerdict::Kind kind) {
  using enum GoalVerdict::Kind;
  switch (kind) {
    case kChosen:         return "chosen";
    case kOutranked:      return "outranked";
    case kWhenFails:      return "when_fails";
    case kKeepWhileFails: return "keep_while_fails";
    case kAlreadyMet:     return "already_met";
    case kNoPriority:     return "no_priority";
    case kNoPlan:         return "no_plan";
    case kLimitReached:   return "limit_reached";
    case kAwaitsStep:     return "awaits_step";
    case kWithinMargin:   return "within_margin";
    case kNotConsidered:  return "not_considered";
  }
  return {};
}

std::string_view Name(ActionExplanation::Kind kind) {
  using enum ActionExplanation::Kind;
  switch (kind) {
    case kUsed:         return "used";
    case kCostsMore:    return "costs_more";
    case kNeverApplies: return "never_applies";
    case kRulesOutGoal: return "rules_out_goal";
    case kNotYet: return "not_yet";
    case kNoPlan:       return "no_plan";
    case kLimitReached: return "limit_reached";
  }
  return {};
}
// clang-format on

Json ConditionsJson(std::span<const Expr> conditions, const Domain& domain) {
  Json list = Json::array();
  for (const Expr& condition : conditions) list.push_back(condition.ToString(domain.schema()));
  return list;
}

// Without names, it is the entity's number as text.
Json ObjectJson(Entity object, const NameOfObject& name) {
  return name ? name(object) : std::to_string(static_cast<uint64_t>(object));
}

Json CausesJson(std::span<const Cause> causes, const Domain& domain) {
  Json list = Json::array();
  for (const Cause& cause : causes) {
    Json json = {{"kind", Name(cause.kind)},
                 {"conditions", ConditionsJson(cause.conditions, domain)}};
    if (cause.action) json["action"] = domain.name(*cause.action);
    if (!cause.obstacles.empty()) json["obstacles"] = ConditionsJson(cause.obstacles, domain);
    if (cause.fact) json["fact"] = domain.name(*cause.fact);
    if (!cause.after.empty()) json["after"] = StepsJson(cause.after, domain);
    if (cause.limit) {
      json["limit"] = {{"number", cause.limit->number.ToString(domain.schema())},
                       {"reached", JsonValue(cause.limit->reached, domain.schema())},
                       {"comparison", Name(cause.limit->comparison)},
                       {"needed", JsonValue(cause.limit->needed, domain.schema())}};
    }
    if (cause.parity)
      json["parity"] = {{"remainder", cause.parity->remainder}, {"modulus", cause.parity->modulus}};
    json["causes"] = CausesJson(cause.causes, domain);
    list.push_back(std::move(json));
  }
  return list;
}

}  // namespace

Json StepsJson(std::span<const Step> steps, const Domain& domain, const NameOfObject& name) {
  Json list = Json::array();
  for (const Step& step : steps) {
    if (step.is_wait()) {
      list.push_back({{"wait", JsonNumber(ToSeconds(step.wait))}});
    } else if (step.is_loop()) {
      list.push_back({{"repeat", StepsJson(step.repeat, domain, name)}, {"times", step.times}});
    } else {
      Json& run = list.emplace_back(Json{{"action", domain.name(step.action)}});
      if (step.target != Entity::kNone) run["target"] = ObjectJson(step.target, name);
      run["times"] = step.times;
    }
  }
  return list;
}

Json PlanJson(const Plan& plan, std::optional<GoalId> goal, const Domain& domain,
              const NameOfObject& name) {
  const bool found = plan.status == PlanStatus::kFound;
  return {{"status", Name(plan.status)},
          {"goal", goal ? Json(domain.name(*goal)) : Json()},
          {"cost", found ? JsonNumber(plan.cost) : Json()},
          {"optimal", found && plan.optimal},
          {"lower_bound",
           plan.status == PlanStatus::kUnreachable ? Json() : JsonNumber(plan.lower_bound)},
          {"expanded", plan.expanded},
          {"steps", StepsJson(plan.steps, domain, name)}};
}

Json VerdictJson(const GoalVerdict& verdict, const Domain& domain) {
  Json json = {{"goal", GoalName(domain, verdict.goal)},
               {"priority", verdict.priority ? JsonNumber(*verdict.priority) : Json()},
               {"verdict", Name(verdict.kind)}};
  if (verdict.condition) json["condition"] = verdict.condition->ToString(domain.schema());
  return json;
}

Json WhyNotJson(const ActionExplanation& explanation, GoalId goal, const Domain& domain,
                const NameOfObject& name) {
  Json json = {{"action", domain.name(explanation.action)}, {"verdict", Name(explanation.kind)}};
  if (explanation.kind == ActionExplanation::Kind::kCostsMore) {
    json["extra_cost"] = JsonNumber(explanation.extra_cost);
    json["plan"] = PlanJson(explanation.with_action, goal, domain, name);
  }
  if (explanation.saving) json["saving"] = JsonNumber(*explanation.saving);
  if (explanation.cause) json["causes"] = CausesJson({&*explanation.cause, 1}, domain);
  return json;
}

Json TargetJson(const TargetExplanation& explanation, const Domain& domain,
                const NameOfObject& name) {
  Json json = {{"action", domain.name(explanation.action)},
               {"target", ObjectJson(explanation.target, name)},
               {"saving", explanation.saving ? JsonNumber(*explanation.saving) : Json()}};
  if (explanation.instead != Entity::kNone) json["instead"] = ObjectJson(explanation.instead, name);
  return json;
}

void AddCauses(const PlanExplanation& explanation, const Domain& domain, Json& object) {
  object["causes"] = CausesJson(explanation.causes, domain);
  if (explanation.truncated) object["truncated"] = true;
}

}  // namespace goap::internal::inline formats
