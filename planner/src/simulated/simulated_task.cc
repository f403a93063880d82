#include "planner/src/simulated/simulated_task.h"

#include <algorithm>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {
namespace {

std::vector<bool> TimedFacts(const Domain& domain, Foresight foresight) {
  std::vector<bool> timed(domain.schema().fact_count());
  for (uint32_t i = 0; foresight == Foresight::kTimers && i < domain.timer_count(); ++i) {
    for (const Effect& effect : domain.timer(TimerId{i}).effects) timed[Index(effect.fact)] = true;
  }
  return timed;
}

bool HasOwnEffect(const Action& action, FactId fact, Foresight foresight) {
  const auto changes = [&](const std::vector<Effect>& effects) {
    return std::ranges::count(effects, fact, &Effect::fact) > 0;
  };
  return changes(action.effects) || (foresight == Foresight::kRates && changes(action.expects)) ||
         std::ranges::any_of(action.outcomes, changes, &Outcome::effects);
}

std::vector<SimulatedTask::Subgoal> SubgoalsOf(std::span<const Expr> conditions, const Rules& rules,
                                               const Relevance& relevance, Foresight foresight,
                                               const std::vector<bool>& timed) {
  const Domain& domain = rules.domain();
  std::vector<SimulatedTask::Subgoal> subgoals;
  for (const Code code : Conjuncts(conditions)) {
    SimulatedTask::Subgoal subgoal = {Postfix::From(code)};
    subgoal.waits = RatesOf(domain).ReadsFlow(subgoal.condition);
    for (const Dependence& read : DependencesOf(code, kUp, domain.schema(), Overflow::kIgnored)) {
      subgoal.waits = subgoal.waits || timed[Index(read.fact)];
      for (const ActionId action : rules.writers(read.fact)) {
        const Directions moves = rules[action].FindChange(read.fact)->delta.directions();
        if ((moves & read.fact_directions()) != 0 &&
            HasOwnEffect(domain.action(action), read.fact, foresight) &&
            std::ranges::binary_search(relevance.actions, action)) {
          subgoal.helpers.push_back(action);
        }
      }
    }
    std::ranges::sort(subgoal.helpers);
    subgoal.helpers.erase(std::ranges::unique(subgoal.helpers).begin(), subgoal.helpers.end());
    subgoals.push_back(std::move(subgoal));
  }
  return subgoals;
}

bool Ripens(const Domain& domain, ActionId id) {
  const Rates& rates = RatesOf(domain);
  const auto reads_flow = [&](const Effect& effect) {
    const Code value = Uncapped(Postfix::Nodes(effect.value));
    const std::optional<Increment> increment = AsIncrement(value, effect.fact);
    return ReadsAny(increment ? increment->amount : value, rates.flowing);
  };
  return rates.ReadsFlow(domain.action(id).cost) ||
         std::ranges::any_of(PlannedEffects(domain, id), reads_flow);
}

}  // namespace

SimulatedTask::SimulatedTask(const Rules& rules, const Goal& goal, const Relevance& relevance)
    : maximize(goal.maximize),
      roles(rules, relevance, ForesightOf(goal)),
      timed(TimedFacts(rules.domain(), ForesightOf(goal))),
      wants(SubgoalsOf(goal.wants, rules, relevance, ForesightOf(goal), timed)),
      needs(rules.domain().action_count()) {
  for (const ActionId action : relevance.actions) {
    needs[Index(action)] =
        SubgoalsOf(Readiness(rules.domain(), action), rules, relevance, ForesightOf(goal), timed);
    ripens = ripens || Ripens(rules.domain(), action);
  }
  const Schema& schema = rules.domain().schema();
  helpful.assign(schema.fact_count(), ripens ? kEitherWay : 0);
  const auto want = [&](const Expr& expr, Directions wanted) {
    for (const Dependence& read :
         DependencesOf(Postfix::Nodes(expr), wanted, schema, Overflow::kIgnored)) {
      helpful[Index(read.fact)] |= read.fact_directions();
    }
  };
  for (const Subgoal& subgoal : wants) want(subgoal.condition, kUp);
  for (const std::vector<Subgoal>& list : needs) {
    for (const Subgoal& subgoal : list) want(subgoal.condition, kUp);
  }
  const std::vector<Rate>& rates = RatesOf(rules.domain()).all;
  for (size_t i = rates.size(); i-- > 0;)
    want(*schema[rates[i].fact].rate, helpful[Index(rates[i].fact)]);
}

}  // namespace goap::internal::inline planner
