#include "agents/src/crowd/crowd_record.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/internal/renaming.h"
#include "agents/internal/save_format.h"
#include "agents/src/crowd/requests.h"
#include "agents/src/data/lists.h"
#include "agents/src/save/agent_record.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

// By `Lane`. Saves depend on these names. A paused search is not saved, and is begun again.
constexpr auto kLaneNames =
    std::to_array<std::string_view>({"hurried", "stirred", "planning", "planning", "routine"});

Record HandleRecord(AgentId id) { return Record(static_cast<int64_t>(id)); }

void SaveUnit(const CrowdData& crowd, uint32_t unit, Record& record) {
  const Roster& roster = *crowd.roster;
  const AgentData& lead = roster[unit].data;
  const Team team = roster.TeamOf(unit);
  record["id"] = HandleRecord(lead.id);
  record["type"] = Record(crowd.types[crowd.TypeIndex(team.clock_owner())].name);
  if (lead.level > 0) record["level"] = Record(int64_t{lead.level});
  const Time owed = crowd.now - roster.reached(unit);
  if (owed != Time::zero()) record["owed"] = Record(int64_t{owed.count()});
  const auto lane =
      std::ranges::find_if(roster.lanes, [&](const SlotSet& set) { return set.Has(unit); });
  if (lane != roster.lanes.end()) {
    record["lane"] = Record(std::string(kLaneNames[lane - roster.lanes.begin()]));
  }
  if (roster.asleep.Has(unit)) record["asleep"] = Record(true);
  if (team.is_group()) {
    Record& members = record["members"] = Record(Record::List());
    for (size_t i = 0; i < team.size(); ++i) members.Append(HandleRecord(team[i].id));
  }
  record["save"] = SaveInCrowd(team);
}

// Where the lanes go on. A save may be without any of them.
void PersistCursors(Roster& roster, Archive& archive) {
  if (!archive.Has("cursors", true)) return;
  Archive part = archive.Part("cursors");
  const auto persist = [&](std::string_view key, SlotSet& set) {
    if (part.Has(key, true)) part.Field(key, set.cursor());
  };
  for (const Lane lane : {kHurriedLane, kChangedLane, kPlanningLane, kRoutineLane}) {
    persist(kLaneNames[lane], roster.lanes[lane]);
  }
  persist("catching_up", roster.has_backlog);
}

// Reads an agent's or a group's save as one of that type. All get the entities that were saved.
absl::StatusOr<Restored> ReadAs(CrowdData& crowd, const AgentType& type, bool group,
                                const Record& save, const TypeRecords& of_type = {}) {
  if (group) {
    GroupData blank(type, crowd.home);
    return Restore(Team(blank), save);
  }
  // What is wrong with the entity is found again below.
  AgentOptions options;
  absl::Status ignored;
  Archive::Restoring(save, ignored).Field("entity", options.entity);
  AgentData blank(type, crowd.home, options);
  return Restore(Team(blank), save, of_type);
}

// `ids` has the unit's handle and then its members'.
void TakeNotes(Restored& restored, std::span<const AgentId> ids, RestoreNotes& notes) {
  for (RestoreNote& note : restored.notes) {
    note.agent = ids[std::min<size_t>(note.member + 1, ids.size() - 1)];
    notes.push_back(std::move(note));
  }
}

// Builds a roster from a save. The crowd stays as it is.
class RosterReader {
 public:
  RosterReader(CrowdData& crowd, const Record& save)
      : crowd_(crowd),
        archive_(Archive::Restoring(save, status_)),
        roster_(std::make_unique<Roster>(crowd.options.levels.size())) {}

  absl::StatusOr<RestoreNotes> ReadInto() {
    uint64_t frames = 0;
    archive_.Field("time", now_);
    archive_.Field("frames", frames);
    if (now_ > kEndOfTime) archive_.Fail("time", "is past the end of time");
    PersistCursors(*roster_, archive_);
    roster_->free = ReadHandles(archive_, "free");
    std::vector<Archive> units = Items(archive_, "units");
    std::vector<std::vector<AgentId>> ids;
    ids.reserve(units.size());
    for (Archive& unit : units) ids.push_back(ReadIds(unit));
    CheckSlots();
    for (size_t i = 0; i < units.size() && status_.ok(); ++i) {
      if (absl::Status status = ReadUnit(units[i], ids[i]); !status.ok()) {
        return absl::Status(status.code(), Cat("in units[", i, "]: ", status.message()));
      }
    }
    if (!status_.ok()) return Damaged(status_);

    crowd_.roster = std::move(roster_);
    crowd_.frame_start = crowd_.now = now_;
    crowd_.frames = frames;
    crowd_.has_restored_sleepers = true;
    crowd_.catching_up = crowd_.roster->has_backlog.Count() > 0;
    return std::move(notes_);
  }

 private:
  AgentId ReadHandle(const Record* record, Archive& archive, std::string_view key) {
    const auto bits = static_cast<uint64_t>(record != nullptr ? record->AsWhole().value_or(0) : 0);
    if (bits < kGeneration) archive.Fail(key, "is not a handle");
    slots_.push_back(SlotOf(AgentId{bits}));
    return AgentId{bits};
  }

  std::vector<AgentId> ReadHandles(Archive& archive, std::string_view key) {
    std::vector<AgentId> ids;
    for (const Archive& item : Items(archive, key))
      ids.push_back(ReadHandle(internal::ArchiveRecords::In(item), archive, key));
    return ids;
  }

  std::vector<AgentId> ReadIds(Archive& unit) {
    std::vector<AgentId> ids;
    if (unit.Has("members", false)) ids = ReadHandles(unit, "members");
    ids.insert(ids.begin(), ReadHandle(internal::ArchiveRecords::In(unit)->Find("id"), unit, "id"));
    return ids;
  }

  // Each slot is either free or taken, so a damaged handle cannot ask for memory.
  void CheckSlots() {
    std::ranges::sort(slots_);
    for (uint32_t i = 0; i < slots_.size(); ++i) {
      if (slots_[i] != i) return archive_.Fail("units", "has handles that clash or leave gaps");
    }
    roster_->slots_used = static_cast<uint32_t>(slots_.size());
  }

  // Damage outside the unit's own save goes to the archive.
  absl::Status ReadUnit(Archive& item, std::span<const AgentId> ids) {
    std::string name;
    std::string lane;
    uint8_t level = 0;
    Time owed = {};
    bool asleep = false;
    item.Field("type", name);
    OptionalField(item, "level", level);
    OptionalField(item, "owed", owed);
    if (item.Has("lane", false)) item.Field("lane", lane);
    OptionalField(item, "asleep", asleep);
    if (owed > now_) item.Fail("owed", "is longer than the crowd has run");
    const Archive save = item.Part("save");
    if (!item.ok()) return absl::OkStatus();

    const auto* named = FindEntry(crowd_.types, name, &CrowdData::NamedType::name);
    if (named == nullptr) {
      notes_.push_back({.name = name,
                        .saved = *internal::ArchiveRecords::In(save),
                        .message = Cat("the type ", Quoted(name), " no longer exists"),
                        .agent = ids[0]});
      for (const AgentId id : ids) roster_->Release(id);
      return absl::OkStatus();
    }
    const bool group = item.Has("members", false);
    const Archive start = archive_.Part("start_facts").Part(name);
    // Every unit reads them all.
    if (start.ok() && ArchiveRecords::In(start)->AsMap()->size() > kMaxFacts) {
      archive_.Fail("start_facts", "has more facts than a domain can");
    }
    if (!start.ok()) return absl::OkStatus();
    const Record* renames = ArchiveRecords::In(archive_)->Find("renames");
    absl::StatusOr<Restored> restored =
        ReadAs(crowd_, named->type, group, *internal::ArchiveRecords::In(save),
               {ArchiveRecords::In(start), renames != nullptr ? renames->Find(name) : nullptr});
    if (!restored.ok()) return restored.status();
    if (restored->members.size() != ids.size() - 1) {
      item.Fail("members", "does not match the group's save");
      return absl::OkStatus();
    }
    TakeNotes(*restored, ids, notes_);
    Place(*restored, ids, group);
    Enqueue(SlotOf(ids[0]), level, owed, lane, asleep);
    return absl::OkStatus();
  }

  void Place(Restored& restored, std::span<const AgentId> ids, bool group) {
    if (!group) {
      roster_->Place(ids[0], std::move(*restored.clock_owner));
      return;
    }
    auto made = std::make_unique<GroupData>(restored.clock_owner->type_handle, crowd_.home);
    made->SetSharedData(std::move(*restored.clock_owner));
    made->joined = restored.joined;
    GroupData& placed = roster_->Place(ids[0], std::move(made));
    for (size_t i = 0; i < restored.members.size(); ++i) {
      placed.AddMember(roster_->Place(ids[i + 1], std::move(*restored.members[i])));
    }
  }

  void Enqueue(uint32_t unit, size_t level, Time owed, std::string_view lane, bool asleep) {
    Roster& roster = *roster_;
    const Team team = roster.TeamOf(unit);
    level = std::min(level, crowd_.options.levels.size() - 1);
    SetLevel(roster[unit].data, level);
    for (size_t i = 0; i < team.size(); ++i) SetLevel(team[i], level);
    roster.units.Add(unit);
    roster.reached(unit) = now_ - owed;
    if (team.clock_owner().catching_up) roster.has_backlog.Add(unit);
    const auto place = std::ranges::find(kLaneNames, lane) - kLaneNames.begin();
    if (place < kLaneCount) roster.lanes[place].Add(unit);
    roster.due(unit) = roster.reached(unit) + UntilDue(team);
    if (asleep) {
      roster.PutToSleep(unit);
      roster.just_restored.Add(unit);
    } else if (place == kLaneCount) {
      roster.awaiting_tick[level].Add(unit);
    }
  }

  CrowdData& crowd_;
  absl::Status status_;
  Archive archive_;
  std::unique_ptr<Roster> roster_;
  std::vector<uint32_t> slots_;
  Time now_ = {};
  RestoreNotes notes_;
};

// Puts restored data in the place of an agent's, which keeps its place in the crowd.
void ReplaceData(AgentData& agent, AgentData& restored) {
  restored.id = agent.id;
  restored.level = agent.level;
  restored.group = agent.group;
  agent = std::move(restored);
  RescheduleTimers(agent);
}

void Replace(CrowdData& crowd, uint32_t unit, Restored& restored, RestoreNotes& notes) {
  const Team team = crowd.roster->TeamOf(unit);
  std::vector<AgentId> ids = {team.clock_owner().id};
  restored.clock_owner->paused = team.clock_owner().paused;
  ReplaceData(team.clock_owner(), *restored.clock_owner);
  (*crowd.roster)[unit].data.type_handle = team.clock_owner().type_handle;
  for (size_t i = 0; i < restored.members.size(); ++i) {
    ReplaceData(team[i], *restored.members[i]);
    ids.push_back(team[i].id);
  }
  TakeNotes(restored, ids, notes);
  crowd.roster->lanes[kSearchingLane].Remove(unit);
  Schedule(crowd, unit);
}

// So that no handle is reserved but not yet placed.
void FlushRequests(CrowdData& crowd) {
  const BusyScope busy(crowd.home);
  ApplyRequests(crowd);
}

}  // namespace

Record SaveCrowd(CrowdData& crowd) {
  if (crowd.busy()) return Record::Refused(kSavedInCallback);
  FlushRequests(crowd);
  Record record = NewSave("crowd");
  Archive archive = Archive::Saving(record);
  archive.Field("time", crowd.now);
  archive.Field("frames", crowd.frames);
  for (const auto& [name, type] : crowd.types) {
    record["start_facts"][name] = SaveStartFacts(type.domain());
    record["renames"][name] = SaveRenames(type.domain());
  }
  PersistCursors(*crowd.roster, archive);
  Record& free = record["free"] = Record(Record::List());
  for (const AgentId id : crowd.roster->free) free.Append(HandleRecord(id));
  Record& units = record["units"] = Record(Record::List());
  crowd.roster->units.ForEach([&](uint32_t unit) { SaveUnit(crowd, unit, units.Append()); });
  return record;
}

absl::StatusOr<RestoreNotes> RestoreCrowd(CrowdData& crowd, const Record& save) {
  if (crowd.busy()) return absl::FailedPreconditionError("cannot restore from a callback");
  if (absl::Status status = CheckHeader(save, "crowd"); !status.ok()) return status;
  FlushRequests(crowd);
  return RosterReader(crowd, save).ReadInto();
}

absl::StatusOr<RestoreNotes> ReloadType(CrowdData& crowd, TypeId id, AgentType type) {
  if (Index(id) >= crowd.types.size()) return Invalid("the crowd has no type ", Index(id));
  if (absl::Status status = CheckNewType(crowd, type, Index(id)); !status.ok()) return status;
  FlushRequests(crowd);
  // Nothing is replaced until all have been read.
  std::vector<std::pair<uint32_t, Restored>> read;
  absl::Status status;
  crowd.roster->units.ForEach([&](uint32_t unit) {
    const Team team = crowd.roster->TeamOf(unit);
    if (!status.ok() || crowd.TypeIndex(team.clock_owner()) != Index(id)) return;
    SyncClock(crowd, unit);
    auto restored = ReadAs(crowd, type, team.is_group(), Save(team));
    status = restored.status();
    if (status.ok()) read.emplace_back(unit, *std::move(restored));
  });
  if (!status.ok()) return status;
  RestoreNotes notes;
  for (auto& [unit, restored] : read) Replace(crowd, unit, restored, notes);
  crowd.types[Index(id)].type = std::move(type);
  return notes;
}

}  // namespace goap::internal::inline agents
