#include "agents/src/context/changes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "agents/src/context/outside_changes.h"
#include "behaviors/internal/sum.h"
#include "planner/internal/goal_interest.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

void ReconsiderGoals(AgentData& agent) {
  ForEachPursuit(agent, [](Pursuit& pursuit) { pursuit.changed.since_goal_choice = kAllFacts; });
}

void NoteForDrive(AgentData& agent, Drive& drive, FactId fact) {
  const AgentTypeData& type = agent.type();
  const size_t index = Index(fact);
  if (type.rates().Flows(fact)) drive.flows.NoteSet(fact);
  if (type.rates().Flows(fact) || type.rates().steering[index] || type.dynamics->in_period[index]) {
    MarkStale(agent, Drive::kCourses);
  }
  if (IsBesideFlow(agent, fact)) MarkStale(agent, Drive::kTurns);
}

bool MayUpsetPlan(const AgentData& agent, const Pursuit& pursuit, FactId fact,
                  ChangeSource source) {
  if (pursuit.goal == nullptr || !pursuit.goal->simulated) return true;
  if (agent.group == nullptr)
    return !source.is_timer || pursuit.goal->goal.minimize != Minimize::kTime;
  // A member's check guesses at the others' rates, so its result depends on the moment. It must
  // not be called for by a change that a jump could pass over.
  return pursuit.step.phase != Phase::kWaiting || Matters(pursuit.goal->prepared, fact);
}

// Writes a value, which counts as a change.
void Write(AgentData& agent, FactId fact, Scalar value, ChangeSource source) {
  ForEachPursuit(agent, [&, mask = BitOf(fact)](Pursuit& pursuit) {
    pursuit.changed.since_goal_choice |= mask;
    if (MayUpsetPlan(agent, pursuit, fact, source)) pursuit.changed.since_plan_check |= mask;
    if (&pursuit != source.plan && !source.counted)
      NoteOutsideChange(agent, pursuit, fact, value, source.times);
  });
  Store(fact, value, agent.facts);
  if (agent.extras) {
    if (agent.extras->drive) NoteForDrive(agent, *agent.extras->drive, fact);
    for (PlanlessGoal& planless : agent.extras->planless) {
      if (planless.stale) continue;
      planless.stale = planless.DependsOn(fact);
      if (planless.stale) ReconsiderGoals(agent);
    }
  }
  MarkChanged(agent);
}

}  // namespace

bool IsBesideFlow(const AgentData& agent, FactId fact) {
  const auto reads = [&](const std::unique_ptr<GoalInfo>& order) {
    return !order->over && (order->reads & BitOf(fact)) != 0 &&
           ((order->reads & agent.type().dynamics->flowing) != 0 ||
            agent.type().dynamics->priorities_flow);
  };
  return agent.type().dynamics->beside_flow[Index(fact)] ||
         std::ranges::any_of(agent.extras->orders, reads);
}

void MarkChanged(AgentData& agent) {
  ++agent.change_count;
  agent.runtime->instant.eventful = true;
  ForEachAlarm(agent, [&](Alarm& alarm) {
    if (alarm.watch) alarm.wake = agent.now;
  });
}

void Wake(AgentData& agent) {
  if (agent.extras) {
    for (PlanlessGoal& planless : agent.extras->planless) planless.stale = true;
  }
  PausedSearch* search = PausedSearchOf(agent);
  if (search != nullptr && search->key.agent == &agent) search->woken = true;
  ChooseAgain(agent);
}

void ChooseAgain(AgentData& agent) {
  ReconsiderGoals(agent);
  MarkChanged(agent);
}

void HearLoggedChanges(AgentData& member) {
  GroupData& group = *member.group;
  if (&member == &group.shared_data) return;
  const size_t from = group.log.MarkHeard(member.member);
  if (from == group.log.size()) return;
  ForEachPursuit(member, [&](Pursuit& pursuit) { NoteLoggedChanges(member, pursuit, from); });
  for (const SharedLog::History& history : group.log.histories()) {
    if (history.all.Since(from).empty()) continue;
    Write(member, history.fact, ValueOf(group.shared_data.facts, history.fact), {.counted = true});
  }
}

void SetValue(AgentData& agent, FactId fact, Scalar value, ChangeSource source) {
  const Scalar before = ValueOf(agent.facts, fact);
  if (before == value) return;
  if (agent.group == nullptr || !agent.facts.schema()[fact].shared) {
    return Write(agent, fact, value, source);
  }
  Write(agent.group->shared_data, fact, value, source);
  SharedLog& log = agent.group->log;
  if (!log.is_open()) {
    for (AgentData* member : agent.group->members) Write(*member, fact, value, source);
    return;
  }
  const Movement move = MovementOf(FieldOf(agent.facts, fact), before, value);
  log.Add(fact, before, move.higher, move.size);
  Write(*log.listener, fact, value, source);
  log.MarkHeard(log.listener->member);
  // A callback may have changed it through another member.
  HearLoggedChanges(agent);
}

bool SetFact(AgentData& agent, FactId fact, const Value& value) {
  const Schema& schema = agent.facts.schema();
  if (Index(fact) >= schema.fact_count()) return false;
  const Field& field = FieldOf(agent.facts, fact);
  const std::optional<Scalar> given = Coerce(value, field.type);
  const std::optional<Scalar> fitted = given ? Fit(field, *given) : std::nullopt;
  if (fitted) SetValue(agent, fact, *fitted);
  return fitted.has_value();
}

bool AddToFact(AgentData& agent, FactId fact, const Value& amount) {
  const std::optional<Value> sum = Sum(agent.facts, fact, amount);
  return sum && SetFact(agent, fact, *sum);
}

bool ResultsOf(std::span<const Effect> effects, const State& state, std::vector<Scalar>& results) {
  results.clear();
  for (const Effect& effect : effects) {
    const std::optional<Scalar> result =
        Fit(FieldOf(state, effect.fact), Evaluate(Postfix::Nodes(effect.value), state));
    if (!result) return false;
    results.push_back(*result);
  }
  return true;
}

bool ApplyToAgent(AgentData& agent, std::span<const Effect> effects, ChangeSource source) {
  std::vector<Scalar>& results = agent.runtime->scratch.results;
  if (!ResultsOf(effects, agent.facts, results)) return false;
  for (size_t i = 0; i < effects.size(); ++i) SetValue(agent, effects[i].fact, results[i], source);
  return true;
}

}  // namespace goap::internal::inline agents
