#include "agents/src/context/changes.h"

#include <algorithm>
#include <optional>

#include "agents/src/context/outside_changes.h"
#include "behaviors/internal/sum.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

void ReconsiderGoals(AgentData& agent) {
  ForEachPursuit(agent, [](Pursuit& pursuit) { pursuit.changed.since_goal_choice = kAllFacts; });
}

// Writes a value that differs from the present one.
void Write(AgentData& agent, FactId fact, const Field& field, uint64_t bits, ChangeSource source) {
  ForEachPursuit(agent, [&, mask = BitOf(fact)](Pursuit& pursuit) {
    pursuit.changed.since_goal_choice |= mask;
    pursuit.changed.since_plan_check |= mask;
    if (&pursuit != source.plan && !source.skip) NoteOutsideChange(agent, pursuit, fact, bits);
  });
  field.Write(Packing::Words(agent.facts).data(), bits);
  if (agent.extras) {
    for (PlanlessGoal& planless : agent.extras->planless) {
      const GoalInfo& goal = *planless.goal;
      if (planless.stale) continue;
      planless.stale = std::ranges::binary_search(goal.prepared.facts(), fact) ||
                       std::ranges::binary_search(goal.old_reads, fact);
      if (planless.stale) ReconsiderGoals(agent);
    }
  }
  MarkChanged(agent);
}

}  // namespace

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
  ReconsiderGoals(agent);
  MarkChanged(agent);
}

void SetBits(AgentData& agent, FactId fact, uint64_t bits, ChangeSource source) {
  const Schema& schema = agent.facts.schema();
  const Field& field = Packing::Fields(schema)[Index(fact)];
  if (field.Read(Packing::Words(agent.facts).data()) == bits) return;
  if (agent.group == nullptr || !schema[fact].shared)
    return Write(agent, fact, field, bits, source);
  Write(agent.group->shared_data, fact, field, bits, source);
  for (AgentData* member : agent.group->members) Write(*member, fact, field, bits, source);
}

bool SetFact(AgentData& agent, FactId fact, const Value& value) {
  const Schema& schema = agent.facts.schema();
  if (Index(fact) >= schema.fact_count()) return false;
  // The state knows what fits. It then gets the old value back, so that `SetBits` sees a change.
  const Field& field = Packing::Fields(schema)[Index(fact)];
  uint64_t* words = Packing::Words(agent.facts).data();
  const uint64_t before = field.Read(words);
  if (!agent.facts.Set(fact, value)) return false;
  const uint64_t after = field.Read(words);
  field.Write(words, before);
  SetBits(agent, fact, after);
  return true;
}

bool AddToFact(AgentData& agent, FactId fact, const Value& amount) {
  const std::optional<Value> sum = Sum(agent.facts, fact, amount);
  return sum && SetFact(agent, fact, *sum);
}

bool ApplyToAgent(AgentData& agent, std::span<const Effect> effects, ChangeSource source) {
  State& draft = agent.runtime->scratch.draft = agent.facts;
  if (!ApplyEffects(effects, draft)) return false;
  const std::span<const Field> fields = Packing::Fields(draft.schema());
  for (const Effect& effect : effects) {
    SetBits(agent, effect.fact, fields[Index(effect.fact)].Read(Packing::Words(draft).data()),
            source);
  }
  return true;
}

}  // namespace goap::internal::inline agents
