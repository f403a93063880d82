#include "agents/src/save/agent_record.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "agents/internal/renaming.h"
#include "agents/internal/save_format.h"
#include "agents/internal/saved_facts.h"
#include "agents/src/context/agent_context.h"
#include "agents/src/data/lists.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/plan_review.h"
#include "agents/src/execution/promises.h"
#include "agents/src/save/drive_record.h"
#include "agents/src/save/fields.h"
#include "agents/src/save/goal_record.h"
#include "agents/src/save/route_record.h"
#include "agents/src/save/save_reader.h"
#include "agents/src/save/variable_record.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "behaviors/internal/optional_field.h"

namespace goap::internal::inline agents {
namespace {

enum class Which : uint8_t { kAll, kChanged, kShared, kOwn };

bool IsAmong(Which which, const State& state, FactId id) {
  const Fact& fact = state.schema()[id];
  if (which == Which::kChanged) return state.Get(id) != fact.start;
  return which == Which::kAll || fact.shared == (which == Which::kShared);
}

Record SaveFactsAmong(const State& state, Which which) {
  std::vector<FactId> facts;
  for (uint32_t i = 0; i < state.schema().fact_count(); ++i) {
    if (IsAmong(which, state, FactId{i})) facts.push_back(FactId{i});
  }
  return SaveFacts(state, facts);
}

void SaveCounts(const AgentData& agent, Record& record) {
  Record::Map counts;
  for (uint32_t i = 0; agent.completed && i < agent.type().actions.size(); ++i) {
    if (agent.completed[i] == 0) continue;
    counts.push_back({agent.type().domain().name(ActionId{i}), Record(agent.completed[i])});
  }
  if (!counts.empty()) record["completed"] = Record(std::move(counts));
}

// Each `Persist` function saves or restores, as the archive says.
void PersistClock(AgentData& agent, Archive& archive) {
  archive.Field("time", agent.now);
  OptionalField(archive, "timers_since", agent.timers_since);
  agent.catching_up = archive.Has("backlog", agent.catching_up);
  if (agent.catching_up) archive.Field("backlog", agent.backlog);
  if (archive.Has("owed", Owed(agent) > Time::zero())) {
    archive.Field("owed", agent.MakeExtras().owed);
    if (agent.catching_up) archive.Fail("owed", "is there beside a backlog");
  }
  // A crowd may have brought the clock to a moment whose timers have yet to fire.
  bool timers_due = archive.saving() && agent.next_timer <= agent.now;
  OptionalField(archive, "timers_due", timers_due);
  if (!archive.saving()) agent.next_timer = timers_due ? agent.now : kNever;
  if (TimeToEnd(agent) < Time::zero()) archive.Fail("time", "is past the end of time");
  if (agent.timers_since > agent.now) archive.Fail("timers_since", "is in the future");
  if (archive.Has("away_left", agent.extras && agent.extras->away_left)) {
    std::optional<Time>& left = agent.MakeExtras().away_left;
    archive.Field("away_left", left ? *left : left.emplace());
  }
  if (archive.Has("loop", agent.extras && agent.extras->loops.wait > Time::zero())) {
    Archive loop = archive.Part("loop");
    loop.Field("wait", agent.MakeExtras().loops.wait);
    loop.Field("until", agent.extras->loops.until);
  }
}

void PersistStage(AgentData& agent, Archive& archive) {
  if (!archive.Has("resumes_at", agent.resumes_at != Stage::kNone)) return;
  std::string name = agent.resumes_at == Stage::kSteps ? "steps" : "decision";
  archive.Field("resumes_at", name);
  if (name != "steps" && name != "decision") archive.Fail("resumes_at", "is unknown");
  agent.resumes_at = name == "steps" ? Stage::kSteps : Stage::kDecision;
}

void PersistAgent(AgentData& agent, Archive& archive) {
  PersistClock(agent, archive);
  OptionalField(archive, "entity", agent.entity);
  uint64_t random = agent.random.state();
  archive.Field("random", random);
  agent.random = Random(random);
  if (archive.Has("gait", agent.gait != Gait())) {
    Archive gait = archive.Part("gait");
    gait.Field("running", agent.gait.running);
    gait.Field("speed", agent.gait.speed);
    if (agent.gait.speed < 0) gait.Fail("speed", "is negative");
  }
  OptionalField(archive, "paused", agent.paused);
  OptionalField(archive, "offline", agent.offline);
  bool awaiting_senses = agent.awaiting_senses;
  OptionalField(archive, "awaiting_senses", awaiting_senses);
  agent.awaiting_senses = awaiting_senses;
  PersistStage(agent, archive);
  agent.stalled = archive.Has("stalled_until", agent.stalled);
  if (agent.stalled) archive.Field("stalled_until", agent.MakeExtras().stalled_until);
}

void SaveFaculties(AgentData& agent, Archive& archive) {
  for (const FacultyInfo& info : agent.type().faculties) {
    Archive part = archive.Part("faculties").Part(info.faculty->options().name);
    PersistWake(agent, AlarmOf(agent, info), part);
    Archive state = part.Part("state");
    info.faculty->Persist(FacultyState(agent, info), state);
  }
}

void SaveAgent(AgentData& agent, Which facts, Record& record) {
  Archive archive = Archive::Saving(record);
  PersistAgent(agent, archive);
  record["content"] = Record(static_cast<int64_t>(agent.type().fingerprint));
  record["facts"] = SaveFactsAmong(agent.facts, facts);
  SaveVariables(agent, /*alone=*/facts != Which::kOwn, record);
  SaveCounts(agent, record);
  SaveGoals(agent, record);
  SaveRoute(agent, record);
  SaveDrive(agent, record);
  SaveFaculties(agent, archive);

  Archive root = archive.Part("root");
  PersistWake(agent, agent.root, root);
  AgentContext context(agent);
  agent.root.lifecycle.Persist(*agent.type().options.root, context, agent.root.memory(), root);
}

// `lone` says which facts an agent that is in no group has.
Record SaveTeam(Team team, Which lone) {
  AgentData& clock_owner = team.clock_owner();
  if (clock_owner.runtime->call.busy) return Record::Refused(kSavedInCallback);
  const BusyScope busy(*clock_owner.runtime);
  Record record = NewSave(team.is_group() ? "group" : "agent");
  if (team.is_group() || lone == Which::kAll)
    record["renames"] = SaveRenames(clock_owner.type().domain());
  if (!team.is_group()) {
    SaveAgent(clock_owner, lone, record);
    return record;
  }
  Archive archive = Archive::Saving(record);
  PersistClock(clock_owner, archive);
  archive.Field("joined", clock_owner.group->joined);
  record["facts"] = SaveFactsAmong(clock_owner.facts, Which::kShared);
  SaveVariables(clock_owner, /*alone=*/false, record);
  SaveDrive(clock_owner, record);
  Record& members = record["members"] = Record(Record::List());
  for (size_t i = 0; i < team.size(); ++i) SaveAgent(team[i], Which::kOwn, members.Append());
  return record;
}

void ReadFaculties(AgentData& agent, Archive& archive, SaveReader& reader) {
  ResetFaculties(agent);
  if (!archive.Has("faculties", false)) return;
  Archive all = archive.Part("faculties");
  if (!archive.ok()) return;
  const auto name_of = [](const FacultyInfo& info) { return info.faculty->options().name; };
  for (const auto& [name, saved] : *ArchiveRecords::In(all)->AsMap()) {
    const FacultyInfo* info = FindEntry(agent.type().faculties, name, name_of);
    if (info == nullptr) {
      reader.Note(RestoreNote::Kind::kRemoved, name,
                  Cat("the faculty ", Quoted(name), " no longer exists"), saved);
      continue;
    }
    Archive part = all.Part(name);
    PersistWake(agent, AlarmOf(agent, *info), part);
    if (!archive.ok()) return;
    if (IsSuspended(agent, *info)) AlarmOf(agent, *info).Sleep();
    absl::Status status;
    Archive state = ArchiveRecords::ReportingTo(part, status).Part("state");
    info->faculty->Persist(FacultyState(agent, *info), state);
    if (status.ok()) continue;
    reader.Note(RestoreNote::Kind::kRestarted, name,
                Cat("the faculty ", Quoted(name), " starts afresh, because ", status.message()),
                saved);
    ResetFaculty(agent, *info);
  }
}

void ReadCounts(AgentData& agent, Archive& archive, SaveReader& reader) {
  if (!archive.Has("completed", false)) return;
  Archive part = archive.Part("completed");
  if (!archive.ok()) return;
  for (const Record::Entry& entry : *ArchiveRecords::In(part)->AsMap()) {
    const int64_t count = entry.value.AsWhole().value_or(-1);
    if (count < 0) return part.Fail(entry.key, "is not a count");
    const std::optional<ActionId> action = reader.FindAction(entry.key, entry.value);
    if (action && agent.completed) AddToCount(agent.completed[Index(*action)], count);
  }
}

// What was found out about other content may no longer be so.
void AdaptToNewContent(AgentData& agent) {
  ForEachPursuit(agent, [](Pursuit& pursuit) { pursuit.changed.since_plan_check = kAllFacts; });
  ForEachPursuit(agent, RequestReview);
  if (!agent.extras) return;
  const Time longest = agent.now + agent.type().options.back_off.max;
  for (BackOffEntry& entry : agent.extras->back_offs) entry.until = std::min(entry.until, longest);
  for (PlanlessGoal& entry : agent.extras->planless) {
    if (entry.gave_up()) entry = {.goal = entry.goal, .stale = true};
  }
  agent.extras->stalled_until = std::min(agent.extras->stalled_until, longest);
}

// Reads everything but the facts.
void ReadAgent(AgentData& agent, std::optional<Entity> entity, Archive& archive,
               SaveReader& reader) {
  const size_t known_notes = reader.notes().size();
  PersistAgent(agent, archive);
  agent.entity = entity.value_or(agent.entity);
  ReadVariables(agent, archive, reader);
  ReadCounts(agent, archive, reader);
  ReadGoals(agent, archive, reader);
  ReadRoute(agent, archive, reader);
  ReadDrive(agent, archive, reader);
  ReadFaculties(agent, archive, reader);
  Archive root = archive.Part("root");
  PersistWake(agent, agent.root, root);
  if (!archive.ok()) return;
  reader.ReadRun(agent, *agent.type().options.root, agent.root, root, "root");
  uint64_t content = 0;
  OptionalField(archive, "content", content);
  if (content != agent.type().fingerprint) AdaptToNewContent(agent);
  if (content != agent.type().fingerprint || reader.notes().size() > known_notes)
    DropIdlePromises(agent);
  agent.restored = true;
  RescheduleTimers(agent);
  ScheduleRetry(agent);
}

// A fact that used to be each member's own and now is shared takes the first member's value.
void MergeSharedFacts(const std::vector<FactId>& read, bool first, State& member,
                      State& shared_data, SaveReader& reader) {
  const Schema& schema = shared_data.schema();
  for (const FactId fact : read) {
    if (!schema[fact].shared || member.Get(fact) == shared_data.Get(fact)) continue;
    if (first) {
      std::ignore = shared_data.Set(fact, member.Get(fact));
      continue;
    }
    reader.Note(
        RestoreNote::Kind::kUnfit, schema[fact].name,
        Cat("the fact ", Quoted(schema[fact].name), " was ", schema.ToString(member.Get(fact)),
            ", but is now shared and is ", schema.ToString(shared_data.Get(fact))),
        SaveFact(member, fact).value);
    std::ignore = member.Set(fact, shared_data.Get(fact));
  }
}

void ReadGroup(Team team, Archive& archive, SaveReader& reader, Restored& restored) {
  AgentData& shared_data = *restored.clock_owner;
  PersistClock(shared_data, archive);
  archive.Field("joined", restored.joined);
  // Every member starts from these, so a fact that is no longer shared keeps its value.
  State facts = shared_data.facts;
  reader.ReadFacts(archive, "facts", facts);
  ReadVariables(shared_data, archive, reader);
  for (Archive& item : Items(archive, "members")) {
    if (!archive.ok()) return;
    const auto place = static_cast<uint32_t>(restored.members.size());
    AgentData& member = *restored.members.emplace_back(
        std::make_unique<AgentData>(shared_data.type_handle, *shared_data.runtime, AgentOptions()));
    member.member = place;
    member.facts = facts;
    CopyVariables(shared_data, member, /*shared_only=*/false);
    reader.set_member(place);
    MergeSharedFacts(reader.ReadFacts(item, "facts", member.facts), place == 0, member.facts, facts,
                     reader);
    ReadAgent(member, place < team.size() ? std::optional(team[place].entity) : std::nullopt, item,
              reader);
    if (place == 0) CopyVariables(member, shared_data, /*shared_only=*/true);
    CopyVariables(shared_data, member, /*shared_only=*/true);
    if (member.now > shared_data.now) item.Fail("time", "is ahead of the group's");
  }
  CopyShared(facts, shared_data.facts);
  ReadDrive(shared_data, archive, reader);
}

Renaming RenamingOf(const Domain& domain, const Record& save, const TypeRecords& of_type) {
  const Record* own = save.Find("renames");
  Renaming renaming(domain, own != nullptr ? own : of_type.renames);
  renaming.AddSavedNames(of_type.start_facts);
  const Record* members = save.Find("members");
  const bool has_member = members != nullptr && members->AsList() && !members->AsList()->empty();
  for (const Record* holder : {&save, has_member ? &members->AsList()->front() : &save}) {
    renaming.AddSavedNames(holder->Find("facts"));
    renaming.AddSavedNames(holder->Find("variables"));
  }
  return renaming;
}

}  // namespace

Record Save(Team team) { return SaveTeam(team, Which::kAll); }
Record SaveStartFacts(const Domain& domain) { return SaveFactsAmong(domain.start(), Which::kAll); }
Record SaveInCrowd(Team team) { return SaveTeam(team, Which::kChanged); }

absl::StatusOr<Restored> Restore(Team team, const Record& save, const TypeRecords& of_type) {
  const AgentData& clock_owner = team.clock_owner();
  RuntimeData& runtime = *clock_owner.runtime;
  if (runtime.call.busy) return absl::FailedPreconditionError("cannot restore from a callback");
  if (absl::Status status = CheckHeader(save, team.is_group() ? "group" : "agent"); !status.ok()) {
    return status;
  }
  const BusyScope busy(runtime);
  SaveReader reader(RenamingOf(clock_owner.type().domain(), save, of_type));
  Archive archive = Archive::Restoring(save, reader.status());
  if (const Record* renames = save.Find("renames"); renames != nullptr && !renames->AsList()) {
    archive.Fail("renames", "is not a list");
  }
  Restored restored = {
      .clock_owner = std::make_unique<AgentData>(clock_owner.type_handle, runtime, AgentOptions())};

  runtime.reader = &reader;
  if (team.is_group()) {
    ReadGroup(team, archive, reader, restored);
  } else {
    std::span<const Record::Entry> start_facts;
    if (of_type.start_facts != nullptr) start_facts = *of_type.start_facts->AsMap();
    reader.ReadFacts(archive, "facts", restored.clock_owner->facts, start_facts);
    ReadAgent(*restored.clock_owner, clock_owner.entity, archive, reader);
  }
  runtime.reader = nullptr;

  if (!archive.ok()) return Damaged(reader.status());
  restored.notes = std::move(reader.notes());
  return restored;
}

}  // namespace goap::internal::inline agents
