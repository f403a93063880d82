#include "agents/src/context/changes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "agents/src/context/outside_changes.h"
#include "behaviors/internal/sum.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

void ReconsiderGoals(AgentData& agent) {
  ForEachPursuit(agent, [](Pursuit& pursuit) { pursuit.changed.since_goal_choice = kAllFacts; });
}

// Writes a value, which counts as a change.
void Write(AgentData& agent, FactId fact, const Field& field, uint64_t bits, ChangeSource source) {
  ForEachPursuit(agent, [&, mask = BitOf(fact)](Pursuit& pursuit) {
    pursuit.changed.since_goal_choice |= mask;
    pursuit.changed.since_plan_check |= mask;
    if (&pursuit != source.plan && !source.counted) NoteOutsideChange(agent, pursuit, fact, bits);
  });
  field.Write(Packing::Words(agent.facts).data(), bits);
  if (agent.extras) {
    for (PlanlessGoal& planless : agent.extras->planless) {
      if (planless.stale) continue;
      planless.stale = planless.DependsOn(fact);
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
    const Field& field = Packing::Fields(member.facts.schema())[Index(history.fact)];
    const uint64_t bits = field.Read(Packing::Words(group.shared_data.facts).data());
    Write(member, history.fact, field, bits, {.counted = true});
  }
}

void SetBits(AgentData& agent, FactId fact, uint64_t bits, ChangeSource source) {
  const Schema& schema = agent.facts.schema();
  const Field& field = Packing::Fields(schema)[Index(fact)];
  const uint64_t before = field.Read(Packing::Words(agent.facts).data());
  if (before == bits) return;
  if (agent.group == nullptr || !schema[fact].shared)
    return Write(agent, fact, field, bits, source);
  Write(agent.group->shared_data, fact, field, bits, source);
  SharedLog& log = agent.group->log;
  if (!log.is_open()) {
    for (AgentData* member : agent.group->members) Write(*member, fact, field, bits, source);
    return;
  }
  const Movement move = MovementOf(field, before, bits);
  log.Add(fact, before, move.higher, move.size);
  Write(*log.listener, fact, field, bits, source);
  log.MarkHeard(log.listener->member);
  // A callback may have changed it through another member.
  HearLoggedChanges(agent);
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

// It applies them and takes them back, since a copy would cost time for every fact of the domain.
bool ResultsOf(std::span<const Effect> effects, State& state, std::vector<uint64_t>& results) {
  const std::span<const Field> fields = Packing::Fields(state.schema());
  uint64_t* words = Packing::Words(state).data();
  results.clear();
  for (const Effect& effect : effects) results.push_back(fields[Index(effect.fact)].Read(words));
  if (!ApplyEffects(effects, state)) return false;
  for (size_t i = 0; i < effects.size(); ++i) {
    const Field& field = fields[Index(effects[i].fact)];
    const uint64_t after = field.Read(words);
    field.Write(words, std::exchange(results[i], after));
  }
  return true;
}

bool ApplyToAgent(AgentData& agent, std::span<const Effect> effects, ChangeSource source) {
  std::vector<uint64_t>& results = agent.runtime->scratch.results;
  if (!ResultsOf(effects, agent.facts, results)) return false;
  for (size_t i = 0; i < effects.size(); ++i) SetBits(agent, effects[i].fact, results[i], source);
  return true;
}

}  // namespace goap::internal::inline agents
