#include "agents/src/save/variable_record.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "agents/internal/save_format.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/blackboard_store.h"
#include "behaviors/internal/data.h"

namespace goap::internal::inline agents {
namespace {

// Reads `saved`, which is under `key`, for the input that was called `name`, or notes its loss.
std::optional<Message> ReadValue(const Archive& archive, std::string_view key, const Record& saved,
                                 const std::string& name, SaveReader& reader) {
  const std::optional<InputId> id = reader.renaming().FindInput(name);
  if (!id) {
    reader.Note(RestoreNote::Kind::kRemoved, name,
                Cat("the variable ", Quoted(name), " no longer exists"), saved);
    return std::nullopt;
  }
  Datum value = StartOf(reader.domain().schema(), *id);
  absl::Status status;
  ArchiveRecords::ReportingTo(archive, status).Field(key, value);
  if (status.ok()) return Message{*id, std::move(value)};
  reader.Note(RestoreNote::Kind::kUnfit, name,
              Cat("the variable ", Quoted(name), " is now ", DescribeType(value),
                  ", and what was saved does not fit"),
              saved);
  return std::nullopt;
}

void ReadMail(AgentData& agent, Archive& archive, SaveReader& reader) {
  for (Archive& item : OptionalItems(archive, "messages")) {
    std::string name;
    item.Field("channel", name);
    const Record* payload = ArchiveRecords::In(item)->Find("payload");
    if (payload == nullptr) item.Fail("payload", "is missing");
    if (!item.ok()) return;
    std::optional<Message> message = ReadValue(item, "payload", *payload, name, reader);
    if (message && reader.domain().schema()[message->channel].channel) {
      agent.MakeExtras().mail.push_back(*std::move(message));
    }
  }
}

}  // namespace

void SaveVariables(const AgentData& agent, bool alone, Record& record) {
  const Schema& schema = agent.blackboard.schema();
  for (uint32_t i = 0; i < schema.input_count(); ++i) {
    if (!alone && !Owns(agent, IsGroupWide(schema[InputId{i}]))) continue;
    Datum value = agent.blackboard.Get(InputId{i});
    Archive::Saving(record["variables"]).Field(schema[InputId{i}].name, value);
  }
  if (agent.arriving != InputId::kNone) record["arriving"] = Record(schema[agent.arriving].name);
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

void ReadVariables(AgentData& agent, Archive& archive, SaveReader& reader) {
  if (archive.Has("variables", false)) {
    const Archive part = archive.Part("variables");
    if (!archive.ok()) return;
    for (const Record::Entry& entry : *ArchiveRecords::In(part)->AsMap()) {
      const std::optional<Message> value =
          ReadValue(part, entry.key, entry.value, entry.key, reader);
      if (value) BlackboardStore::Store(agent.blackboard, value->channel, value->payload);
    }
  }
  if (archive.Has("arriving", false)) {
    std::string name;
    archive.Field("arriving", name);
    const std::optional<InputId> id = reader.renaming().FindInput(name);
    if (id && reader.domain().schema()[*id].channel) agent.arriving = *id;
  }
  ReadMail(agent, archive, reader);
  for (Archive& item : OptionalItems(archive, "cooldowns")) {
    CooldownEntry& entry = agent.MakeExtras().cooldowns.emplace_back();
    item.Field("key", entry.key);
    item.Field("until", entry.end);
  }
}

}  // namespace goap::internal::inline agents
