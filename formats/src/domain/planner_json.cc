#include "formats/internal/planner_json.h"

#include <span>
#include <string_view>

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
    case kNoPlan:       return "no_plan";
    case kLimitReached: return "limit_reached";
  }
  return {};
}
// clang-format on

void WriteConditions(std::span<const Expr> conditions, const Domain& domain, JsonWriter& json) {
  json.BeginArray();
  for (const Expr& condition : conditions) json.String(condition.ToString(domain.schema()));
  json.EndArray();
}

void WriteCauseList(std::span<const Cause> causes, const Domain& domain, JsonWriter& json) {
  json.Key("causes").BeginArray();
  for (const Cause& cause : causes) {
    json.BeginObject().Key("kind").String(Name(cause.kind));
    WriteConditions(cause.conditions, domain, json.Key("conditions"));
    if (cause.action) json.Key("action").String(domain.name(*cause.action));
    if (!cause.obstacles.empty()) WriteConditions(cause.obstacles, domain, json.Key("obstacles"));
    if (cause.fact) json.Key("fact").String(domain.name(*cause.fact));
    if (!cause.after.empty()) WriteSteps(cause.after, domain, json.Key("after"));
    WriteCauseList(cause.causes, domain, json);
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace

void WriteSteps(std::span<const Step> steps, const Domain& domain, JsonWriter& json) {
  json.BeginArray();
  for (const Step& step : steps) {
    json.BeginObject().Key("action").String(domain.name(step.action));
    json.Key("times").Whole(step.times).EndObject();
  }
  json.EndArray();
}

void WritePlan(const Plan& plan, std::optional<GoalId> goal, const Domain& domain,
               JsonWriter& json) {
  const bool found = plan.status == PlanStatus::kFound;
  json.Key("status").String(Name(plan.status)).Key("goal");
  goal ? json.String(domain.name(*goal)) : json.Null();
  json.Key("cost");
  found ? json.Number(plan.cost) : json.Null();
  json.Key("optimal").Bool(found && plan.optimal).Key("expanded").Whole(plan.expanded);
  WriteSteps(plan.steps, domain, json.Key("steps"));
}

void WriteCauses(const PlanExplanation& explanation, const Domain& domain, JsonWriter& json) {
  WriteCauseList(explanation.causes, domain, json);
  if (explanation.truncated) json.Key("truncated").Bool(true);
}

void WriteVerdict(const GoalVerdict& verdict, const Domain& domain, JsonWriter& json) {
  json.Key("goal").String(GoalName(domain, verdict.goal)).Key("priority");
  verdict.priority ? json.Number(*verdict.priority) : json.Null();
  json.Key("verdict").String(Name(verdict.kind));
  if (verdict.condition) json.Key("condition").String(verdict.condition->ToString(domain.schema()));
}

void WriteWhyNot(const ActionExplanation& explanation, GoalId goal, const Domain& domain,
                 JsonWriter& json) {
  json.Key("action").String(domain.name(explanation.action));
  json.Key("verdict").String(Name(explanation.kind));
  if (explanation.kind == ActionExplanation::Kind::kCostsMore) {
    json.Key("extra_cost").Number(explanation.extra_cost);
    WritePlan(explanation.with_action, goal, domain, json.Key("plan").BeginObject());
    json.EndObject();
  }
  if (explanation.cause) WriteCauseList({&*explanation.cause, 1}, domain, json);
}

}  // namespace goap::internal::inline formats
