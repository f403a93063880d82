#include "agents/src/data/dynamics.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "agents/src/data/fingerprint.h"
#include "planner/internal/goal_interest.h"

namespace goap::internal::inline agents {
namespace {

void MarkReads(const Expr& expr, std::vector<bool>& facts) {
  for (const Node& node : Postfix::Nodes(expr)) {
    if (node.op == Op::kFact || node.op == Op::kOld) facts[node.bits] = true;
  }
}

// All but those of the goal that is being pursued.
std::vector<Expr> ConditionsOf(const AgentTypeData& type) {
  std::vector<Expr> all;
  const auto add = [&](std::span<const Expr> conditions) {
    for (const Expr& condition : conditions) {
      // Until its goal is taken up, the two values of such a fact are the same.
      const std::vector<FactId> olds = condition.OldReads();
      if (std::ranges::any_of(olds, [&](FactId fact) { return type.rates().Flows(fact); }))
        continue;
      all.push_back(Postfix::WithoutOld(condition));
    }
  };
  for (const GoalInfo& info : type.goals) {
    for (const auto* part : {&info.goal.when, &info.goal.keep_while, &info.goal.wants}) add(*part);
  }
  for (const TimerInfo& info : type.timers) add(info.timer->when);
  for (const ActionInfo& info : type.actions) {
    add(info.conditions);
    for (const bool offline : {false, true}) {
      if (const Behavior* behavior = info.Performer(offline)) behavior->ListConditions(all);
    }
  }
  type.options.root->ListConditions(all);
  std::set<std::string> seen;
  std::erase_if(all, [&](const Expr& condition) {
    const Schema& schema = type.domain().schema();
    return !type.rates().ReadsFlow(condition) || !condition.Check(schema).ok() ||
           condition.type() != Type::kFlag || !seen.insert(condition.ToString(schema)).second;
  });
  return all;
}

bool FeedsSteps(const AgentTypeData& type) {
  const Rates& rates = type.rates();
  const auto feed = [&](std::span<const Effect> effects) {
    return std::ranges::any_of(effects, [&](const Effect& effect) {
      return !rates.Flows(effect.fact) && rates.ReadsFlow(effect.value);
    });
  };
  const auto feeds_action = [&](const ActionInfo& info) {
    return feed(info.effects.all) || rates.ReadsFlow(info.action->duration) ||
           std::ranges::any_of(info.action->outcomes, [&](const Outcome& outcome) {
             return rates.ReadsFlow(outcome.chance) || feed(outcome.effects);
           });
  };
  return std::ranges::any_of(type.actions, feeds_action) ||
         std::ranges::any_of(type.timers, [&](const TimerInfo& info) {
           return feed(info.effects.all) || info.period->is_over;
         });
}

}  // namespace

std::shared_ptr<const Dynamics> FindDynamics(const AgentTypeData& type) {
  const Rates& rates = type.rates();
  Dynamics dynamics;
  for (uint32_t i = 0; i < type.timers.size(); ++i) {
    if (!type.timers[i].period->fixed) dynamics.variable_timers.push_back(i);
  }
  if (rates.all.empty() && dynamics.variable_timers.empty()) return nullptr;
  dynamics.conditions = ConditionsOf(type);
  dynamics.beside_flow.resize(rates.flowing.size());
  dynamics.in_period.resize(rates.flowing.size());
  const auto mark = [&](const Expr& expr) {
    if (rates.ReadsFlow(expr)) MarkReads(expr, dynamics.beside_flow);
  };
  std::ranges::for_each(dynamics.conditions, mark);
  dynamics.priorities_flow = std::ranges::any_of(
      type.goals, [&](const GoalInfo& info) { return rates.ReadsFlow(info.goal.priority); });
  for (const GoalInfo& info : type.goals) {
    std::ranges::for_each(info.goal.wants, mark);
    std::ranges::for_each(info.goal.keep_while, mark);
    if (dynamics.priorities_flow) MarkReads(info.goal.priority, dynamics.beside_flow);
  }
  for (const TimerInfo& info : type.timers) {
    mark(info.timer->every);
    MarkReads(info.timer->every, dynamics.in_period);
  }
  for (const Rate& rate : rates.all) dynamics.flowing |= BitOf(rate.fact);
  dynamics.flows_feed_steps = FeedsSteps(type);
  dynamics.fingerprint = FlowFingerprint(type.domain(), dynamics.conditions);
  return std::make_shared<const Dynamics>(std::move(dynamics));
}

std::vector<bool> FindUnreadFacts(const AgentTypeData& type) {
  const Rates& rates = type.rates();
  std::vector<bool> read = rates.steering;
  const auto mark = [&](const Expr& expr) { MarkReads(expr, read); };
  for (const Rate& rate : rates.all) read[Index(rate.fact)] = true;
  for (const GoalInfo& info : type.goals) {
    for (const auto* part : {&info.goal.when, &info.goal.keep_while, &info.goal.wants}) {
      std::ranges::for_each(*part, mark);
    }
    mark(info.goal.priority);
  }
  // By fact, what its effects read.
  std::vector<std::vector<const Expr*>> inputs(read.size());
  const auto add = [&](std::span<const Effect> effects, const Expr* chance) {
    for (const Effect& effect : effects) {
      inputs[Index(effect.fact)].push_back(&effect.value);
      if (chance != nullptr) inputs[Index(effect.fact)].push_back(chance);
    }
  };
  for (const ActionInfo& info : type.actions) {
    std::ranges::for_each(info.conditions, mark);
    mark(info.action->duration);
    add(info.effects.all, nullptr);
    for (const Effect& effect : info.action->expects) read[Index(effect.fact)] = true;
    for (const OutcomeInfo& outcome : info.outcomes) add(outcome.effects.all, outcome.chance);
  }
  for (const TimerInfo& info : type.timers) {
    std::ranges::for_each(info.timer->when, mark);
    mark(info.timer->every);
    add(info.effects.all, nullptr);
  }
  for (const GoalInfo& info : type.goals) {
    for (const FactId fact : info.prepared.facts()) {
      read[Index(fact)] = read[Index(fact)] || Matters(info.prepared, fact);
    }
  }
  for (bool grew = true; std::exchange(grew, false);) {
    for (size_t fact = 0; fact < read.size(); ++fact) {
      if (!read[fact] || inputs[fact].empty()) continue;
      for (const Expr* input : std::exchange(inputs[fact], {})) mark(*input);
      grew = true;
    }
  }
  read.flip();
  return read;
}

}  // namespace goap::internal::inline agents
