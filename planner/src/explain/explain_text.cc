#include "planner/internal/explain_text.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "actions/internal/domain_data.h"
#include "actions/internal/goal_name.h"
#include "base/internal/number_text.h"
#include "base/internal/text.h"
#include "goap/explain.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Quoted;

// Costs are sums of doubles, so their last digits are noise.
std::string Number(double number) { return internal::Significant(number, 15); }

// The user has not written those about implicit facts, so they are put in words.
std::string ConditionText(const Expr& condition, const Domain& domain) {
  const std::vector<FactId> reads = condition.Reads();
  if (reads.size() == 1 && domain.schema()[reads[0]].implicit) {
    const KindId kind = domain.schema()[reads[0]].kind;
    if (kind != KindId::kNone) return Cat("some ", domain.name(kind));
    for (const auto& [action, flag] : internal::DomainData::Of(domain).done_flags) {
      if (flag == reads[0]) return Cat("the object of ", Quoted(domain.name(action)));
    }
  }
  return Quoted(condition.ToString(domain.schema()));
}

std::string List(std::span<const Expr> conditions, const Domain& domain) {
  std::string text;
  for (size_t i = 0; i < conditions.size(); ++i) {
    if (i > 0) text += i + 1 == conditions.size() ? " and " : ", ";
    text += ConditionText(conditions[i], domain);
  }
  return text;
}

std::string Describe(const Plan& plan, const Domain& domain, const NameOfObject& name = {}) {
  return Cat(ToString(plan.steps, domain, name), " (cost ", Number(plan.cost),
             plan.optimal ? "" : ", not proven cheapest", ")");
}

std::string SavingLine(const Plan& without, const Plan& with) {
  if (without.status == PlanStatus::kUnreachable) return "There is no plan without it.\n";
  if (without.status != PlanStatus::kFound) return "No plan was found without it.\n";
  const std::string saving =
      without.cost > with.cost ? internal::Significant(without.cost - with.cost, 9) : "nothing";
  return Cat("It saves ", saving, ": without it, the ",
             without.optimal ? "cheapest plan" : "best plan found", " costs ", Number(without.cost),
             ".\n");
}

// The kind, if the cause is about there being an object of one.
KindId MissingKind(const Cause& cause, const Domain& domain) {
  const std::vector<FactId> reads =
      cause.conditions.size() == 1 ? cause.conditions[0].Reads() : std::vector<FactId>();
  const bool is_count = reads.size() == 1 && domain.schema()[reads[0]].implicit;
  return is_count ? domain.schema()[reads[0]].kind : KindId::kNone;
}

bool IsAboutObjects(const Cause& cause, const Domain& domain) {
  return std::ranges::any_of(cause.conditions, [&](const Expr& condition) {
    return std::ranges::any_of(condition.Reads(), [&](FactId fact) {
      return domain.schema()[fact].kind != KindId::kNone;
    });
  });
}

// What is wrong with the cause's action, as a predicate.
std::string Trouble(const Cause& cause, const Domain& domain) {
  const Schema& schema = domain.schema();
  switch (cause.kind) {
    case Cause::Kind::kDisabled:
      return "is disabled or failed its check";
    case Cause::Kind::kNeeds:
      return Cat("needs ", List(cause.obstacles, domain));
    case Cause::Kind::kUndoes:
      return Cat("works against ", List(cause.obstacles, domain));
    case Cause::Kind::kAboveMax:
      return Cat("would take ", Quoted(domain.name(*cause.fact)), " past its maximum of ",
                 schema.ToString(schema[*cause.fact].max));
    case Cause::Kind::kBelowMin:
      return Cat("would take ", Quoted(domain.name(*cause.fact)), " below its minimum of ",
                 schema.ToString(schema[*cause.fact].min));
    case Cause::Kind::kNoValue:
      return Cat("would leave ", Quoted(domain.name(*cause.fact)), " without a value");
    case Cause::Kind::kBadCost:
      return "would have a cost that is negative or has no value";
    default:
      return "cannot get there";
  }
}

std::string Sentence(const Cause& cause, const Domain& domain) {
  const std::string conditions = List(cause.conditions, domain);
  const bool several = cause.conditions.size() > 1;
  switch (cause.kind) {
    case Cause::Kind::kNothingGives:
      if (const KindId kind = MissingKind(cause, domain); kind != KindId::kNone) {
        return Cat("there is no free ", domain.name(kind), " in reach, and no action makes one");
      }
      // Causes are traced with one object of each kind in place of all.
      if (IsAboutObjects(cause, domain)) return Cat("too few objects have ", conditions);
      if (!cause.timer) return Cat("nothing gives ", conditions);
      return Cat("no action gives ", conditions, ", but the timer ",
                 Quoted(domain.name(*cause.timer)), " works toward it");
    case Cause::Kind::kNeverHolds:
      return Cat(conditions, several ? " contradict each other"
                                     : " can never hold within the ranges of its facts");
    case Cause::Kind::kConflict:
      return Cat(conditions, " cannot be reached together");
    case Cause::Kind::kCircular:
      return Cat(conditions,
                 several ? " are needed to reach themselves" : " is needed to reach itself");
    case Cause::Kind::kRateNeeds:
      return Cat("the rate of ", Quoted(domain.name(*cause.fact)), " could give ", conditions,
                 ", but needs ", List(cause.obstacles, domain));
    case Cause::Kind::kRateStops:
      return Cat("the rate of ", Quoted(domain.name(*cause.fact)), " works toward ", conditions,
                 cause.obstacles.empty()
                     ? ", but cannot get there"
                     : Cat(", but stops at its cap, ", List(cause.obstacles, domain)));
    case Cause::Kind::kStopsAt:
    case Cause::Kind::kWrongParity:
      return internal::LimitText(cause, conditions, domain);
    default:
      break;
  }
  const std::string action = Quoted(domain.name(*cause.action));
  if (cause.conditions.empty()) return Cat(action, " ", Trouble(cause, domain));
  const std::string after =
      cause.after.empty() ? "" : Cat("after ", ToString(cause.after, domain), " it ");
  return Cat(action, " works toward ", conditions, ", but ", after, Trouble(cause, domain));
}

void Write(const Cause& cause, const Domain& domain, size_t depth, std::string& text) {
  text += Cat(std::string(2 * depth, ' '), Sentence(cause, domain), "\n");
  for (const Cause& behind : cause.causes) Write(behind, domain, depth + 1, text);
}

std::string VerdictText(const GoalVerdict& verdict, std::span<const GoalVerdict> all,
                        const Domain& domain) {
  const auto condition = [&] { return Quoted(verdict.condition->ToString(domain.schema())); };
  switch (verdict.kind) {
    case GoalVerdict::Kind::kChosen:
      return "chosen";
    case GoalVerdict::Kind::kOutranked: {
      const auto chosen = std::ranges::find(all, GoalVerdict::Kind::kChosen, &GoalVerdict::kind);
      if (chosen == all.end()) return "is not taken up yet";
      return Cat(
          chosen->priority == verdict.priority ? "loses the tie to " : "is less urgent than ",
          internal::QuotedGoal(domain, chosen->goal));
    }
    case GoalVerdict::Kind::kWhenFails:
      return Cat("is taken up only when ", condition());
    case GoalVerdict::Kind::kKeepWhileFails:
      return Cat("is kept only while ", condition());
    case GoalVerdict::Kind::kAlreadyMet:
      return "is already met";
    case GoalVerdict::Kind::kNoPriority:
      return "its priority has no value";
    case GoalVerdict::Kind::kNoPlan:
      return "has no plan";
    case GoalVerdict::Kind::kAwaitsStep:
      return "waits for the end of a committed step";
    case GoalVerdict::Kind::kWithinMargin:
      return "is not more urgent by the margin";
    case GoalVerdict::Kind::kNotConsidered:
      return "is not taken up yet";
    default:
      return "the budget ran out before a plan was found";
  }
}

}  // namespace

std::string internal::LimitText(const Cause& cause, std::string_view asker, const Domain& domain) {
  const Schema& schema = domain.schema();
  if (cause.parity) {
    const std::string steps =
        cause.parity->modulus == 0 ? "" : Cat(" plus a multiple of ", cause.parity->modulus);
    return Cat("the sides of ", List(cause.conditions, domain), " always differ by ",
               cause.parity->remainder, steps);
  }
  constexpr std::string_view kComparisons[] = {"more than", "at least", "less than", "at most"};
  const auto& [number, reached, comparison, needed] = *cause.limit;
  return Cat(Quoted(number.ToString(schema)), " stops at ", schema.ToString(reached), ", and ",
             asker, " needs ", kComparisons[static_cast<size_t>(comparison)], " ",
             schema.ToString(needed));
}

std::string internal::VerdictLine(const GoalVerdict& verdict, std::span<const GoalVerdict> all,
                                  const Domain& domain) {
  const std::string priority =
      verdict.priority ? Cat(" (priority ", Number(*verdict.priority), ")") : "";
  return Cat("  ", QuotedGoal(domain, verdict.goal), priority, ": ",
             VerdictText(verdict, all, domain), "\n");
}

std::string internal::CauseLines(std::span<const Cause> causes, size_t depth,
                                 const Domain& domain) {
  std::string text;
  for (const Cause& cause : causes) Write(cause, domain, depth, text);
  return text;
}

std::string Cause::ToString(const Domain& domain) const {
  std::string text;
  Write(*this, domain, 0, text);
  return text;
}

std::string PlanExplanation::ToString(const Domain& domain, const NameOfObject& name) const {
  if (plan.status == PlanStatus::kFound) {
    return plan.steps.empty() ? "The goal holds already.\n"
                              : Cat("The plan is ", Describe(plan, domain, name), ".\n");
  }
  if (plan.status != PlanStatus::kUnreachable) {
    return Cat("The budget ran out before a plan was found or ruled out.\n",
               causes.empty() ? "" : "The direct way ends at a wall:\n",
               internal::CauseLines(causes, 1, domain));
  }
  std::string text = Cat("There is no plan:\n", internal::CauseLines(causes, 1, domain));
  if (truncated) text += "  (further causes are left out)\n";
  return text;
}

std::string GoalExplanation::ToString(const Domain& domain) const {
  std::string text = chosen ? Cat("The goal is ", Quoted(domain.name(*chosen)), ":\n")
                            : Cat("There is no goal to take up", goals.empty() ? ".\n" : ":\n");
  for (const GoalVerdict& verdict : goals) text += internal::VerdictLine(verdict, goals, domain);
  return text;
}

std::string ActionExplanation::ToString(const Domain& domain, const NameOfObject& name_of) const {
  const std::string name = Quoted(domain.name(action));
  switch (kind) {
    case Kind::kUsed:
      return Cat("The plan does use ", name, ": ", Describe(plan, domain, name_of), ".\n",
                 without_action ? SavingLine(*without_action, plan) : "");
    case Kind::kCostsMore: {
      const std::string difference =
          extra_cost == 0 ? "the same"
                          : Cat(Number(std::abs(extra_cost)), extra_cost > 0 ? " more" : " less");
      return Cat(with_action.optimal ? "The cheapest plan" : "The best plan found", " that uses ",
                 name, " costs ", difference, ": ", Describe(with_action, domain, name_of), ".\n");
    }
    case Kind::kNeverApplies: {
      std::string text = Cat(name, " can never apply:\n");
      Write(*cause, domain, 1, text);
      return text;
    }
    case Kind::kRulesOutGoal:
      return Cat("No plan that uses ", name, " reaches the goal.\n");
    case Kind::kNotYet:
      return Cat("The best plan found for the next ", Number(plan.cost), " s does without ", name,
                 ".\n");
    case Kind::kNoPlan:
      return Cat("There is no plan, with or without ", name, ".\n");
    default:
      return Cat("The budget ran out before a plan that uses ", name, " was found or ruled out.\n");
  }
}

}  // namespace goap
