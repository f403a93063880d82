#include "agents/src/save/fields.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <type_traits>
#include <variant>

#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {

void PersistWake(const AgentData& agent, Alarm& alarm, Archive& archive) {
  // A stalled agent lets its alarms go by.
  if (archive.saving()) alarm.wake = std::max(alarm.wake, agent.now);
  OptionalField(archive, "wake", alarm.wake, kNever);
  OptionalField(archive, "each_frame", alarm.each_frame);
  OptionalField(archive, "watch", alarm.watch);
  archive.Field("updated", alarm.updated);
  if (alarm.wake < agent.now) archive.Fail("wake", "is in the past");
  if (alarm.updated > agent.now) archive.Fail("updated", "is in the future");
}

Record SaveBig(BigNumber number) {
  const double real = number.ToDouble();
  return number == real ? Record(real) : Record(number.ToString());
}

std::optional<BigNumber> ReadBig(const Record& record) {
  if (const std::string* text = record.AsText()) return BigNumber::Parse(*text);
  return record.AsReal();
}

Record::Entry SaveFact(const State& state, FactId fact) {
  const Schema& schema = state.schema();
  const auto encode = [&]<typename T>(T value) {
    if constexpr (std::is_same_v<T, Option>) {
      return Record(std::string(schema.OptionName(value)));
    } else if constexpr (std::is_same_v<T, BigNumber>) {
      return SaveBig(value);
    } else {
      return Record(value);
    }
  };
  return {schema[fact].name, std::visit(encode, state.Get(fact))};
}

void SaveGoal(const AgentData& agent, const GoalInfo& goal, Archive& archive) {
  if (IsOrder(goal.id)) {
    auto number = static_cast<int64_t>(Index(goal.id) - Index(kFirstOrder));
    archive.Field("order", number);
  } else {
    (*ArchiveRecords::Out(archive))["goal"] = Record(agent.type().domain().name(goal.id));
  }
}

}  // namespace goap::internal::inline agents
