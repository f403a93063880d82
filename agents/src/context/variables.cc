#include "agents/src/context/variables.h"

#include <algorithm>
#include <string>
#include <utility>

#include "agents/src/context/changes.h"
#include "agents/src/save/save_reader.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/blackboard_store.h"
#include "behaviors/internal/data.h"

namespace goap::internal::inline agents {
namespace {

// Each member has its own copy of a shared channel's payload, because each gets it in its own time.
bool IsCommon(const Input& input) { return input.shared && !input.channel; }

bool Keeps(const AgentData& agent, const Input& input) {
  return agent.group == nullptr || IsCommon(input) == (&agent == &agent.group->commons);
}

bool Takes(const AgentData& agent, InputId id, const Datum& value, bool channel) {
  return BlackboardStore::Fits(agent.blackboard, id, value) &&
         agent.blackboard.schema()[id].channel == channel;
}

// Returns whether that changed it.
bool Write(AgentData& agent, InputId variable, const Datum& value) {
  if (!BlackboardStore::Store(agent.blackboard, variable, value)) return false;
  ForEachPursuit(agent, [&](Pursuit& pursuit) { pursuit.changed |= DigestOf(variable); });
  Stir(agent);
  return true;
}

void Spread(AgentData& agent, InputId variable, const Datum& value) {
  if (!Write(agent, variable, value) || agent.group == nullptr) return;
  if (!IsCommon(agent.blackboard.schema()[variable])) return;
  Write(agent.group->commons, variable, value);
  for (AgentData* member : agent.group->members) Write(*member, variable, value);
}

// Reads `saved`, which is under `key`, for the input that was called `name`, or notes its loss.
std::optional<Message> ReadValue(const Archive& archive, std::string_view key, const Record& saved,
                                 const std::string& name, Restoration& restoration) {
  const std::optional<InputId> id = restoration.FindInput(name);
  if (!id) {
    restoration.Note(RestoreNote::Kind::kRemoved, name,
                     Cat("the variable ", Quoted(name), " no longer exists"), saved);
    return std::nullopt;
  }
  Datum value = StartOf(restoration.domain().schema(), *id);
  absl::Status status;
  ArchiveRecords::ReportingTo(archive, status).Field(key, value);
  if (status.ok()) return Message{*id, std::move(value)};
  restoration.Note(RestoreNote::Kind::kUnfit, name,
                   Cat("the variable ", Quoted(name), " is now ", DescribeType(value),
                       ", and what was saved does not fit"),
                   saved);
  return std::nullopt;
}

void ReadMail(AgentData& agent, Archive& archive, Restoration& restoration) {
  for (Archive& item : OptionalItems(archive, "messages")) {
    std::string name;
    item.Field("channel", name);
    const Record* payload = ArchiveRecords::In(item)->Find("payload");
    if (payload == nullptr) item.Fail("payload", "is missing");
    if (!item.ok()) return;
    std::optional<Message> message = ReadValue(item, "payload", *payload, name, restoration);
    if (message && restoration.domain().schema()[message->channel].channel) {
      agent.MakeExtras().mail.push_back(*std::move(message));
    }
  }
}

}  // namespace

bool SetVariable(AgentData& agent, InputId variable, const Datum& value) {
  if (!Takes(agent, variable, value, /*channel=*/false)) return false;
  Spread(agent, variable, value);
  return true;
}

bool Post(AgentData& agent, InputId channel, const Datum& payload) {
  if (!Takes(agent, channel, payload, /*channel=*/true)) return false;
  agent.runtime->eventful = true;
  const auto post = [&](AgentData& to) { to.MakeExtras().mail.push_back({channel, payload}); };
  if (agent.group != nullptr && agent.blackboard.schema()[channel].shared) {
    for (AgentData* member : agent.group->members) post(*member);
  } else {
    post(agent);
  }
  return true;
}

bool Issue(AgentData& agent, InputId channel, const Datum& payload) {
  if (!Takes(agent, channel, payload, /*channel=*/true)) return false;
  Event event = {.kind = EventKind::kCommand, .channel = channel, .payload = payload};
  if (const std::optional<Value>& start = agent.blackboard.schema()[channel].start) {
    event.payload = ToDatum(*Coerce(*ToValue(payload), TypeOf(*start))->As(TypeOf(*start)));
  }
  Emit(agent, std::move(event));
  return true;
}

void Deliver(AgentData& agent) {
  Extras& extras = *agent.extras;
  const Message& message = extras.mail[extras.delivered++];
  agent.arriving = message.channel;
  if (!Write(agent, message.channel, message.payload)) Stir(agent);
  if (agent.runtime->options.outbox != nullptr || agent.faculties) {
    Emit(agent, {.kind = EventKind::kMessage,
                 .channel = message.channel,
                 .payload = agent.blackboard.Get(message.channel)});
  }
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

bool IsAllowed(const AgentData& agent, const Goal& goal) {
  return std::ranges::all_of(goal.when, [&](const Expr& condition) {
    return Evaluate(condition, agent.facts, agent.blackboard).is_true();
  });
}

std::optional<double> PriorityOf(const AgentData& agent, const GoalInfo& info) {
  if (info.priority_reads == 0) return info.fixed_priority;
  const Scalar priority = Evaluate(info.goal.priority, agent.facts, agent.blackboard);
  return priority.has_value() ? std::optional(priority.real()) : std::nullopt;
}

void CopyVariables(const AgentData& from, AgentData& to, bool shared_only) {
  const Schema& schema = from.blackboard.schema();
  Datum scratch;
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (shared_only && !IsCommon(schema[InputId{i}])) continue;
    BlackboardStore::Store(to.blackboard, InputId{i},
                           BlackboardStore::Borrow(from.blackboard, InputId{i}, scratch));
  }
}

void ResetVariables(AgentData& agent) {
  const Schema& schema = agent.blackboard.schema();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (Keeps(agent, schema[InputId{i}])) Spread(agent, InputId{i}, StartOf(schema, InputId{i}));
  }
  if (!agent.extras) return;
  agent.extras->mail.clear();
  agent.extras->delivered = 0;
  agent.extras->cooldowns.clear();
}

void SaveVariables(const AgentData& agent, bool alone, Record& record) {
  const Schema& schema = agent.blackboard.schema();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (!alone && !Keeps(agent, schema[InputId{i}])) continue;
    Datum value = agent.blackboard.Get(InputId{i});
    Archive::Saving(record["variables"]).Field(schema[InputId{i}].name, value);
  }
  if (!agent.extras) return;
  for (Message message : std::span(agent.extras->mail).subspan(agent.extras->delivered)) {
    Archive item = Archive::Saving(record["messages"].Append());
    (*ArchiveRecords::Out(item))["channel"] = Record(schema[message.channel].name);
    item.Field("payload", message.payload);
  }
  for (CooldownEntry entry : agent.extras->cooldowns) {
    if (entry.end <= agent.now) continue;
    Archive item = Archive::Saving(record["cooldowns"].Append());
    item.Field("key", entry.key);
    item.Field("until", entry.end);
  }
}

void ReadVariables(AgentData& agent, Archive& archive, Restoration& restoration) {
  if (archive.Has("variables", false)) {
    const Archive part = archive.Part("variables");
    if (!archive.ok()) return;
    for (const Record::Entry& entry : *ArchiveRecords::In(part)->AsMap()) {
      const std::optional<Message> value =
          ReadValue(part, entry.key, entry.value, entry.key, restoration);
      if (value) BlackboardStore::Store(agent.blackboard, value->channel, value->payload);
    }
  }
  ReadMail(agent, archive, restoration);
  for (Archive& item : OptionalItems(archive, "cooldowns")) {
    CooldownEntry& entry = agent.MakeExtras().cooldowns.emplace_back();
    item.Field("key", entry.key);
    item.Field("until", entry.end);
  }
}

}  // namespace goap::internal::inline agents
