#include "agents/src/save/drive_record.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "agents/internal/save_format.h"
#include "agents/src/save/fields.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

Record SaveBigs(std::span<const BigNumber> numbers) {
  Record::List list;
  for (const BigNumber number : numbers) list.push_back(SaveBig(number));
  return Record(std::move(list));
}

Polynomial ReadBigs(Archive& archive, std::string_view key) {
  Polynomial numbers;
  for (Archive& item : Items(archive, key)) {
    const std::optional<BigNumber> number = ReadBig(*ArchiveRecords::In(item));
    if (!number) archive.Fail(key, "is not a list of numbers");
    numbers.push_back(number.value_or(0));
  }
  return numbers;
}

void PersistTimes(Course& course, Archive& archive) {
  archive.Field("since", course.since);
  OptionalField(archive, "until", course.until, kNever);
}

bool Fits(const Course& course, const AgentData& agent, FactId fact) {
  const Field& field = FieldOf(agent.facts, fact);
  const auto in_range = [&](BigNumber x) {
    return x >= Bound(field, /*upper=*/false).big() && x <= Bound(field, /*upper=*/true).big();
  };
  return course.since <= agent.now && course.until >= agent.now && in_range(course.terms[0]) &&
         in_range(course.bound) &&
         AsFactValue(course.At(agent.now), field.type) == ValueOf(agent.facts, fact);
}

void ReadFlows(AgentData& agent, Archive& archive, const SaveReader& reader) {
  for (Archive& item : OptionalItems(archive, "flows")) {
    std::string name;
    item.Field("fact", name);
    Flow flow;
    PersistTimes(flow.course, item);
    flow.course.terms = ReadBigs(item, "terms");
    flow.settings = ReadBigs(item, "settings");
    const Record* bound = ArchiveRecords::In(item)->Find("bound");
    if (bound == nullptr || !ReadBig(*bound)) return item.Fail("bound", "is not a number");
    flow.course.bound = *ReadBig(*bound);
    if (flow.course.terms.empty() || flow.course.terms.size() > kMaxCascade + 1) {
      return item.Fail("terms", "is empty or too long");
    }
    const Rates& rates = agent.type().rates();
    const std::optional<FactId> fact = reader.renaming().FindFact(name);
    if (!fact || !rates.Flows(*fact) || !Fits(flow.course, agent, *fact)) continue;
    DriveOf(agent)->flows.all()[rates.places[Index(*fact)]] = std::move(flow);
  }
}

// A timer that had a fixed period then is taken to have had the present one.
void ReadFirings(AgentData& agent, Archive& archive, const SaveReader& reader) {
  Drive& drive = *DriveOf(agent);
  for (const uint32_t timer : agent.type().dynamics->variable_timers) {
    const Time period = agent.type().timers[timer].period->In(agent.facts);
    drive.fired[timer] = agent.now - (agent.now - agent.timers_since) % period;
  }
  for (Archive& item : OptionalItems(archive, "fired")) {
    std::string name;
    Time time = {};
    item.Field("timer", name);
    item.Field("time", time);
    if (time > agent.now) item.Fail("time", "is in the future");
    const std::optional<TimerId> timer = reader.renaming().Follow(
        name, [&](std::string_view next) { return reader.domain().FindTimer(next); });
    if (timer) drive.fired[Index(*timer)] = time;
  }
}

}  // namespace

void SaveDrive(const AgentData& agent, Record& record) {
  const Drive* drive = DriveOf(agent);
  if (drive == nullptr) return;
  const AgentTypeData& type = agent.type();
  for (const uint32_t timer : type.dynamics->variable_timers) {
    if (!Owns(agent, type.timers[timer].timer->shared)) continue;
    Record& item = record["fired"].Append();
    item["timer"] = Record(type.domain().name(TimerId{timer}));
    item["time"] = Record(int64_t{drive->fired[timer].count()});
  }
  if (type.rates().all.empty()) return;
  record["rates"] = Record(static_cast<int64_t>(type.dynamics->fingerprint));
  record["next_turn"] = Record(int64_t{drive->next_turn.count()});
  if (drive->stale == Drive::kTurns) record["turns_stale"] = Record(true);
  for (const Rate& rate : type.rates().all) {
    Flow flow = drive->flows.all()[type.rates().places[Index(rate.fact)]];
    if (!Owns(agent, rate.shared) || flow.settings.empty()) continue;
    Record& item = record["flows"].Append();
    item["fact"] = Record(type.domain().name(rate.fact));
    Archive archive = Archive::Saving(item);
    PersistTimes(flow.course, archive);
    item["terms"] = SaveBigs(flow.course.terms);
    item["bound"] = SaveBig(flow.course.bound);
    item["settings"] = SaveBigs(flow.settings);
  }
}

void ReadDrive(AgentData& agent, Archive& archive, const SaveReader& reader) {
  Drive* drive = DriveOf(agent);
  if (drive == nullptr || !archive.ok()) return;
  ReadFirings(agent, archive, reader);
  uint64_t fingerprint = 0;
  OptionalField(archive, "rates", fingerprint);
  if (fingerprint != agent.type().dynamics->fingerprint) return;
  ReadFlows(agent, archive, reader);
  bool turns_stale = false;
  OptionalField(archive, "turns_stale", turns_stale);
  archive.Field("next_turn", drive->next_turn);
  drive->stale = turns_stale ? Drive::kTurns : Drive::kCourses;
}

}  // namespace goap::internal::inline agents
