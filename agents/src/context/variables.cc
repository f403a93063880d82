#include "agents/src/context/variables.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/data/lists.h"
#include "behaviors/internal/blackboard_store.h"
#include "behaviors/internal/data.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

bool Accepts(const AgentData& agent, InputId id, const Datum& value, bool channel) {
  return BlackboardStore::Fits(agent.blackboard, id, value) &&
         agent.blackboard.schema()[id].channel == channel;
}

// Returns whether that changed it.
bool Write(AgentData& agent, InputId variable, const Datum& value) {
  if (!BlackboardStore::Store(agent.blackboard, variable, value)) return false;
  ForEachPursuit(agent,
                 [&](Pursuit& pursuit) { pursuit.changed.since_goal_choice |= BitOf(variable); });
  MarkStale(agent, Drive::kTurns);
  MarkChanged(agent);
  return true;
}

void WriteToSharers(AgentData& agent, InputId variable, const Datum& value) {
  if (!Write(agent, variable, value) || agent.group == nullptr) return;
  if (!IsGroupWide(agent.blackboard.schema()[variable])) return;
  Write(agent.group->shared_data, variable, value);
  for (AgentData* member : agent.group->members) Write(*member, variable, value);
}

}  // namespace

bool SetVariable(AgentData& agent, InputId variable, const Datum& value) {
  if (!Accepts(agent, variable, value, /*channel=*/false)) return false;
  WriteToSharers(agent, variable, value);
  return true;
}

bool QueueMessage(AgentData& agent, InputId channel, const Datum& payload) {
  if (!Accepts(agent, channel, payload, /*channel=*/true)) return false;
  agent.runtime->instant.eventful = true;
  const auto post = [&](AgentData& to) { to.MakeExtras().mail.push_back({channel, payload}); };
  if (agent.group != nullptr && agent.blackboard.schema()[channel].shared) {
    for (AgentData* member : agent.group->members) post(*member);
  } else {
    post(agent);
  }
  return true;
}

bool QueueCommand(AgentData& agent, InputId channel, const Datum& payload) {
  if (!Accepts(agent, channel, payload, /*channel=*/true)) return false;
  Event event = {.kind = EventKind::kCommand, .channel = channel, .payload = payload};
  if (const std::optional<Value>& start = agent.blackboard.schema()[channel].start) {
    event.payload = ToDatum(*Coerce(*ToValue(payload), TypeOf(*start))->As(TypeOf(*start)));
  }
  // No faculty observes commands, so this is all that `Emit` would do.
  RuntimeData& runtime = *agent.runtime;
  if (runtime.abandoned()) return true;
  runtime.instant.eventful = true;
  Attribute(agent, event);
  if (runtime.outbox() != nullptr) runtime.outbox()->push_back(std::move(event));
  return true;
}

void DeliverMessage(AgentData& agent) {
  Extras& extras = *agent.extras;
  const Message& message = extras.mail[extras.delivered++];
  agent.arriving = message.channel;
  if (!Write(agent, message.channel, message.payload)) MarkChanged(agent);
  if (extras.delivered < extras.mail.size()) return;
  extras.mail.clear();
  extras.delivered = 0;
}

Time CooldownEnd(const AgentData& agent, uint64_t key) {
  const CooldownEntry* entry =
      agent.extras ? FindEntry(agent.extras->cooldowns, key, &CooldownEntry::key) : nullptr;
  return entry != nullptr ? entry->end : Time::zero();
}

void StartCooldown(AgentData& agent, uint64_t key, Time end) {
  std::vector<CooldownEntry>& cooldowns = agent.MakeExtras().cooldowns;
  std::erase_if(cooldowns, [&](const CooldownEntry& entry) {
    return entry.key == key || entry.end <= agent.now;
  });
  cooldowns.push_back({key, std::clamp(end, Time::zero(), kNever)});
}

void ResetVariables(AgentData& agent) {
  const Schema& schema = agent.blackboard.schema();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (Owns(agent, IsGroupWide(schema[InputId{i}])))
      WriteToSharers(agent, InputId{i}, StartOf(schema, InputId{i}));
  }
  if (!agent.extras) return;
  agent.extras->mail.clear();
  agent.extras->delivered = 0;
  agent.extras->cooldowns.clear();
}

}  // namespace goap::internal::inline agents
