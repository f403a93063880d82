#include "goap/explain.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "actions/internal/domain_data.h"
#include "goap/domain_builder.h"
#include "goap/planner.h"
#include "planner/internal/find_once.h"
#include "planner/internal/player.h"
#include "planner/internal/walk.h"
#include "planner/src/explain/cause_finder.h"
#include "planner/src/explain/influence.h"
#include "planner/src/explain/wall.h"
#include "planner/src/routes/pool.h"

namespace goap {
namespace {

// Some seconds' worth of operations.
constexpr int64_t kMostReplayed = 500'000'000;

std::optional<Expr> FirstFailing(std::span<const Expr> conditions, const State& state,
                                 const State* old) {
  for (const Expr& condition : internal::SplitConditions(conditions)) {
    if (!condition.Holds(state, old)) return condition;
  }
  return std::nullopt;
}

// All that can be said of a goal without planning. One that passes is left as outranked.
GoalVerdict Screen(const Domain& domain, GoalId id, const State& state, bool is_current,
                   const State* old) {
  using Kind = GoalVerdict::Kind;
  const Goal& goal = domain.goal(id);
  GoalVerdict verdict = {.goal = id, .priority = goal.priority.Number(state)};
  if (!is_current) verdict.condition = FirstFailing(goal.when, state, old);
  if (verdict.condition) {
    verdict.kind = Kind::kWhenFails;
    return verdict;
  }
  verdict.condition = FirstFailing(goal.keep_while, state, old);
  if (verdict.condition) {
    verdict.kind = Kind::kKeepWhileFails;
  } else if (AllHold(goal.wants, state, old)) {
    verdict.kind = Kind::kAlreadyMet;
  } else if (!verdict.priority) {
    verdict.kind = Kind::kNoPriority;
  }
  return verdict;
}

template <typename Number>
NumberOptions<Number> OptionsOf(const Fact& fact) {
  return {.start = std::get<Number>(fact.start),
          .min = std::get<Number>(fact.min),
          .max = std::get<Number>(fact.max),
          .clamp = fact.clamp};
}

void AddImplicit(const Domain& domain, FactId fact, DomainBuilder& builder) {
  const KindId kind = domain.schema()[fact].kind;
  if (kind != KindId::kNone) builder.AddKind(domain.name(kind));
  for (const auto& [action, flag] : internal::DomainData::Of(domain).done_flags) {
    if (flag == fact) internal::AddDoneFlag(builder, action, domain.name(action));
  }
}

// Causes are traced with the objects pooled, which makes their facts like any others.
State Pooled(const Domain& domain, State start, Request& request) {
  constexpr size_t kMostPooled = 1000;
  internal::Work work;
  if (request.surroundings != nullptr) {
    internal::PoolObjects(domain, *std::exchange(request.surroundings, nullptr), kMostPooled, start,
                          work);
  }
  return start;
}

// The domain's facts and actions under the same ids, and a last flag that only `marked` sets.
absl::StatusOr<Domain> WithMarker(const Domain& domain, ActionId marked) {
  DomainBuilder builder;
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    const Fact& fact = domain.schema()[FactId{i}];
    if (fact.implicit) {
      AddImplicit(domain, FactId{i}, builder);
      continue;
    }
    if (fact.type() == Type::kFlag)
      builder.AddFlag(fact.name, {.start = fact.start == Value(true)});
    if (fact.type() == Type::kChoice) {
      builder.AddChoice(fact.name,
                        {.one_of = fact.options,
                         .start = std::string(domain.name(std::get<Option>(fact.start)))});
    }
    if (fact.type() == Type::kWhole) builder.AddWhole(fact.name, OptionsOf<int64_t>(fact));
    if (fact.type() == Type::kReal) builder.AddReal(fact.name, OptionsOf<double>(fact));
    if (fact.type() == Type::kBig) builder.AddBig(fact.name, OptionsOf<BigNumber>(fact));
  }
  const Schema& schema = domain.schema();
  for (uint32_t i = 0; i < schema.derived_count(); ++i) {
    // Only its number has to be known, since it is written out wherever it is read.
    builder.AddDerived(schema[DerivedId{i}].name, 0);
  }
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    if (schema[FactId{i}].rate) builder.SetRate(FactId{i}, *schema[FactId{i}].rate);
    if (schema[FactId{i}].cap) builder.SetCap(FactId{i}, *schema[FactId{i}].cap);
  }
  std::string name = "marker";
  while (domain.FindFact(name) || schema.FindDerived(name) ||
         !domain.schema().OptionName(Option(name)).empty())
    name += '_';
  builder.SetTravelCost(domain.travel_cost());
  const Flag marker = builder.AddFlag(name);
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    Action action = domain.action(ActionId{i});
    for (const Effect& effect : internal::AppliedEffects(domain, ActionId{i})) {
      const bool is_reset =
          !schema[effect.fact].implicit && schema[effect.fact].kind == KindId::kNone;
      if (is_reset && std::ranges::count(action.effects, effect.fact, &Effect::fact) == 0) {
        action.effects.push_back(effect);
      }
    }
    action.reset.reset();
    if (ActionId{i} == marked) action.effects.push_back(marker.Set());
    builder.AddAction(domain.name(ActionId{i}), std::move(action));
  }
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    Timer timer = domain.timer(TimerId{i});
    timer.shared = false;
    builder.AddTimer(domain.name(TimerId{i}), std::move(timer));
  }
  return builder.Build();
}

// Finds the best plan among those that use the action.
PlanStatus FindWith(ActionId action, const Domain& domain, const State& start, Goal goal,
                    Plan& plan, Request request) {
  const absl::StatusOr<Domain> marked = WithMarker(domain, action);
  // It fails only if the domain has no room for one more fact.
  if (!marked.ok()) return plan.status = PlanStatus::kLimitReached;
  const auto fact_count = static_cast<uint32_t>(domain.schema().fact_count());
  const auto convert = [&](const State& state) {
    State converted = marked->start();
    for (uint32_t i = 0; i < fact_count; ++i)
      std::ignore = converted.Set(FactId{i}, state.Get(FactId{i}));
    return converted;
  };
  const State old = convert(request.old != nullptr ? *request.old : start);
  request.old = &old;
  goal.wants.push_back(Flag(FactId{fact_count}));
  return internal::FindOnce(*marked, convert(start), goal, plan, request);
}

Plan FindWithout(ActionId action, const Domain& domain, const State& start, const Goal& goal,
                 Request request) {
  std::vector<ActionId> disabled(request.disabled.begin(), request.disabled.end());
  disabled.push_back(action);
  request.disabled = disabled;
  Plan plan;
  internal::FindOnce(domain, start, goal, plan, request);
  return plan;
}

bool Uses(std::span<const Step> steps, ActionId action) {
  return std::ranges::any_of(
      steps, [&](const Step& step) { return step.action == action || Uses(step.repeat, action); });
}

}  // namespace

PlanExplanation ExplainPlan(const Domain& domain, const State& start, std::span<const Expr> wants,
                            const Request& request) {
  return ExplainPlan(domain, start, Goal{.wants = {wants.begin(), wants.end()}}, request);
}

PlanExplanation ExplainPlan(const Domain& domain, const State& start, const Goal& goal,
                            const Request& request) {
  PlanExplanation explanation;
  Plan& plan = explanation.plan;
  if (internal::FindOnce(domain, start, goal, plan, request) == PlanStatus::kFound)
    return explanation;
  std::vector<Expr> conditions = internal::SplitConditions(internal::Completed(goal).wants);
  const bool is_proven = plan.status == PlanStatus::kUnreachable;
  if (!is_proven && request.surroundings != nullptr) return explanation;
  Request placeless = request;
  const State from = Pooled(domain, start, placeless);
  internal::CauseFinder finder(domain, from, goal, placeless, is_proven ? plan.expanded : 0);
  if (!is_proven) {
    // One want may be easier to refute than all of them.
    const std::optional<Expr> culprit = finder.FindUnreachable(conditions, start);
    if (!culprit) {
      explanation.causes = internal::FindWall(domain, start, goal, request);
      return explanation;
    }
    conditions = {*culprit};
    plan.status = PlanStatus::kUnreachable;
  }
  explanation.causes = finder.Explain(conditions, from);
  explanation.truncated = finder.truncated();
  return explanation;
}

std::vector<Time> StartTimes(const Domain& domain, const State& start, const Goal& goal,
                             std::span<const Step> steps, const Surroundings* surroundings) {
  internal::Playhead head = {{domain, start, internal::Clockwork(domain),
                              internal::ForesightOf(internal::Completed(goal))}};
  internal::Player player(domain);
  player.set_most_operations(kMostReplayed);
  std::vector<Time> times = {Time::zero()};
  const ObjectList nothing;
  internal::Walk walk;
  walk.Start(surroundings != nullptr ? *surroundings : nothing);
  for (const Step& step : steps) {
    if (!walk.Play(step, player, head)) break;
    times.push_back(head.simulation.now());
  }
  return times;
}

GoalExplanation ExplainGoals(const Domain& domain, const State& state, const Request& request,
                             std::optional<GoalId> current, std::span<const GoalId> reached) {
  using Kind = GoalVerdict::Kind;
  const auto old_for = [&](GoalId id) { return id == current ? request.old : nullptr; };
  GoalExplanation explanation;
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const GoalId id{i};
    explanation.goals.push_back(Screen(domain, id, state, id == current, old_for(id)));
    if (std::ranges::count(reached, id) == 0) continue;
    explanation.goals.back().kind = Kind::kAlreadyMet;
    explanation.goals.back().condition.reset();
  }
  std::ranges::sort(explanation.goals, [&](const GoalVerdict& a, const GoalVerdict& b) {
    return std::tuple(b.priority, b.goal == current, a.goal) <
           std::tuple(a.priority, a.goal == current, b.goal);
  });
  bool gave_up = false;
  for (GoalVerdict& verdict : explanation.goals) {
    if (verdict.kind != Kind::kOutranked) continue;
    Request own = request;
    own.old = old_for(verdict.goal);
    const PlanStatus status =
        internal::FindOnce(domain, state, domain.goal(verdict.goal), explanation.plan, own);
    if (status == PlanStatus::kFound) {
      verdict.kind = Kind::kChosen;
      explanation.chosen = verdict.goal;
      return explanation;
    }
    verdict.kind = status == PlanStatus::kUnreachable ? Kind::kNoPlan : Kind::kLimitReached;
    gave_up |= status == PlanStatus::kLimitReached;
  }
  explanation.plan.status = gave_up ? PlanStatus::kLimitReached : PlanStatus::kUnreachable;
  return explanation;
}

ActionExplanation ExplainAction(const Domain& domain, const State& start,
                                std::span<const Expr> wants, ActionId action,
                                const Request& request) {
  return ExplainAction(domain, start, Goal{.wants = {wants.begin(), wants.end()}}, action, request);
}

ActionExplanation ExplainAction(const Domain& domain, const State& start, const Goal& goal,
                                ActionId action, const Request& request) {
  using Kind = ActionExplanation::Kind;
  ActionExplanation explanation = {.action = action};
  const Plan& plan = explanation.plan;
  internal::FindOnce(domain, start, goal, explanation.plan, request);
  if (Uses(plan.steps, action)) {
    explanation.kind = Kind::kUsed;
    explanation.with_action = plan;
    if (goal.maximize) return explanation;
    const Plan& without =
        explanation.without_action.emplace(FindWithout(action, domain, start, goal, request));
    if (without.status == PlanStatus::kFound) explanation.saving = without.cost - plan.cost;
    return explanation;
  }
  if (goal.maximize && plan.status == PlanStatus::kFound) {
    explanation.kind = Kind::kNotYet;
    return explanation;
  }
  const PlanStatus with =
      plan.status == PlanStatus::kFound
          ? FindWith(action, domain, start, goal, explanation.with_action, request)
          : plan.status;
  explanation.with_action.status = with;
  if (with == PlanStatus::kFound) {
    explanation.kind = Kind::kCostsMore;
    explanation.extra_cost = explanation.with_action.cost - plan.cost;
    return explanation;
  }
  const int64_t effort = with == PlanStatus::kUnreachable ? explanation.with_action.expanded : 0;
  Request placeless = request;
  const State from = Pooled(domain, start, placeless);
  explanation.cause = internal::CauseFinder(domain, from, goal, placeless, effort)
                          .ExplainNeverApplies(action, from);
  if (explanation.cause) {
    explanation.kind = Kind::kNeverApplies;
  } else if (with == PlanStatus::kUnreachable) {
    explanation.kind = plan.status == PlanStatus::kFound ? Kind::kRulesOutGoal : Kind::kNoPlan;
  }
  return explanation;
}

}  // namespace goap
