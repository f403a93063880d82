#include "bindings/c/src/crowd/crowd.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "agents/internal/wake.h"
#include "bindings/c/src/crowd/threads.h"

namespace goap::c {
namespace {

AgentId SavedId(const Record& record) { return static_cast<AgentId>(*record.AsWhole()); }

// Whether the save of an agent or a group was taken in the middle of a catch-up.
bool HasBacklog(const Record& save) { return save.Find("backlog") != nullptr; }

}  // namespace

CrowdObject::CrowdObject(Instance& instance, const goap_crowd_options& options)
    : CrowdBase(options.ignored_events, /*threaded=*/options.threads > 1),
      instance_(instance),
      world_(instance.ShareIf<WorldObject>(options.world)),
      threads_(MakeThreads(instance, options)),
      crowd_(Take(Crowd::Create(OptionsOf(options)), GOAP_BAD_ARGUMENT)) {}

CrowdOptions CrowdObject::OptionsOf(const goap_crowd_options& options) {
  const uint32_t flags = Flags(options.flags, GOAP_DRAWS | GOAP_OFFLINE_EVENTS, "flags");
  CrowdOptions crowd = {.runtime = {.world = world_ != nullptr ? &world_->world() : nullptr,
                                    .mover = world_ != nullptr ? world_->mover() : nullptr,
                                    .outbox = events().outbox(),
                                    .offline_events = (flags & GOAP_OFFLINE_EVENTS) != 0,
                                    .debug_draw = (flags & GOAP_DRAWS) != 0 ? &shapes_ : nullptr},
                        .threads = threads_.get()};
  crowd.hysteresis = Amount(options.hysteresis, crowd.hysteresis, "hysteresis");
  crowd.review_every = TimeAmount(options.review_every, crowd.review_every, "review_every");
  for (const goap_level& level : SizedItems(options.levels, options.level_count, "levels")) {
    crowd.levels.push_back({.distance = level.distance,
                            .every = Time(level.every),
                            .offline = Flags(level.flags, GOAP_OFFLINE, "a level's flags") != 0});
  }
  if (options.distance != nullptr) {
    crowd.distance = [distance = options.distance, user = options.user](AgentId, Entity entity) {
      return distance(user, ToC(entity));
    };
  }
  return crowd;
}

std::optional<TypeId> CrowdObject::TypeNamed(std::string_view name) const {
  for (uint32_t i = 0; i < types_.size(); ++i) {
    if (types_[i].object->name == name) return TypeId{i};
  }
  return std::nullopt;
}

std::optional<TypeId> CrowdObject::FindType(goap_agent_type type) const {
  const auto known = std::ranges::find(types_, type, &KnownType::handle);
  if (known == types_.end()) return std::nullopt;
  return static_cast<TypeId>(known - types_.begin());
}

std::shared_ptr<const TypeObject> CrowdObject::CompatibleType(goap_agent_type type) const {
  std::shared_ptr<const TypeObject> object = instance_.Share<TypeObject>(type);
  if (object->world != nullptr && object->world != world_) {
    Fail(GOAP_BAD_ARGUMENT, "the type has a world, and the crowd does not have that one");
  }
  return object;
}

TypeId CrowdObject::AddType(goap_agent_type type) {
  const std::shared_ptr<const TypeObject> object = CompatibleType(type);
  if (const std::optional<TypeId> known = FindType(type)) return *known;
  if (TypeNamed(object->name)) {
    Fail(GOAP_REFUSED, "the crowd has another type named ", Quoted(object->name),
         "; give each its own name, or reload the crowd with this one");
  }
  if (instance_.busy()) {
    Fail(GOAP_BUSY, "a callback cannot give a crowd a new type; add the type beforehand");
  }
  const TypeId id = Take(crowd_.AddType(object->name, object->type));
  types_.push_back({type, object});
  return id;
}

RestoreNotes CrowdObject::Reload(goap_agent_type type) {
  const std::shared_ptr<const TypeObject> object = CompatibleType(type);
  if (FindType(type)) return {};
  const std::optional<TypeId> id = TypeNamed(object->name);
  if (!id)
    Fail(GOAP_NOT_FOUND, "the crowd has no type named ", Quoted(object->name), " to replace");
  RestoreNotes notes;
  instance_.Run(*this, [&] { notes = Take(crowd_.Reload(*id, object->type)); });
  types_[Index(*id)] = {type, object};
  if (Index(*id) < summaries_.size()) summaries_[Index(*id)] = {};
  for (const AgentId agent : crowd_.agents()) {
    if (EntryOf(agent).type == *id) RenewRequests(agent);
  }
  return notes;
}

goap_handle CrowdObject::MakeHandle(HandleKind kind, AgentId id, TypeId type, goap_group group) {
  AgentEntry& entry = entries()[id];
  entry.crowd = this;
  entry.type = type;
  entry.group = group;
  return entry.handle = instance_.locations().Add(kind, {this, id, &entry});
}

void CrowdObject::Detach(goap_handle handle, AgentId id) {
  std::ignore = KindOf(handle) == HandleKind::kGroup ? crowd_.Remove(static_cast<GroupId>(id))
                                                     : crowd_.Remove(id);
}

void CrowdObject::Remove(goap_handle handle) {
  const AgentId id = instance_.locations().Find(handle)->id;
  instance_.Run(*this, [&] { Detach(handle, id); });
  instance_.locations().Remove(handle);
  entries().erase(id);
  if (KindOf(handle) == HandleKind::kGroup) {
    ReleaseHandles([&](const AgentEntry& entry) { return entry.group == handle; });
  }
}

void CrowdObject::RemoveAll() {
  // A stop callback may create an agent meanwhile. That one has started nothing, so needs no stop.
  instance_.Run(*this, [&] {
    for (const AgentId agent : crowd_.agents()) std::ignore = crowd_.Remove(agent);
  });
  ReleaseHandles([](const AgentEntry&) { return true; });
}

void CrowdObject::ReleaseHandles(absl::FunctionRef<bool(const AgentEntry&)> gone) {
  std::erase_if(entries(), [&](const auto& pair) {
    if (!gone(pair.second)) return false;
    instance_.locations().Remove(pair.second.handle);
    return true;
  });
}

FrameReport CrowdObject::Advance(Time elapsed) {
  shapes_.Clear();
  // A frame completes any catch-up.
  catching_up_ = summaries_open_ = false;
  FrameReport report;
  instance_.Run(*this, [&] { report = crowd_.Advance(elapsed); });
  report.status = WithUnreported(report.status);
  return report;
}

AdvanceStatus CrowdObject::CatchUp(Time away, int64_t budget) {
  if (!summaries_open_) summaries_.clear();
  AdvanceStatus status = AdvanceStatus::kDone;
  instance_.Run(*this, [&] { status = crowd_.CatchUp(away, summaries_, budget); });
  catching_up_ = summaries_open_ = status == AdvanceStatus::kUnfinished;
  return catching_up_ ? status : WithUnreported(status);
}

void CrowdObject::CompleteCatchUp() {
  if (!catching_up_) return;
  unreported_ = CatchUp(Time::zero(), kNoBudget);
  summaries_open_ = true;
}

AdvanceStatus CrowdObject::WithUnreported(AdvanceStatus status) {
  const AdvanceStatus earlier = std::exchange(unreported_, AdvanceStatus::kDone);
  return earlier != AdvanceStatus::kDone ? earlier : status;
}

Record CrowdObject::Save() const {
  Record save = crowd_.Save();
  if (!memo_.empty()) save["memo"] = Record(memo_);
  return save;
}

absl::StatusOr<RestoreNotes> CrowdObject::Restore(const Record& save) {
  const Record* memo = save.Find("memo");
  if (memo != nullptr && memo->AsText() == nullptr) {
    return absl::DataLossError("the save is damaged: \"memo\" is not text");
  }
  // The crowd would take the types for removed content, and leave out every agent.
  const Record* units = save.Find("units");
  if (types_.empty() && units != nullptr && units->AsList() && !units->AsList()->empty()) {
    Fail(GOAP_REFUSED, "the crowd has no agent types; add each type before restoring its agents");
  }
  std::unordered_map<AgentId, Entity> entities;
  for (const AgentId agent : crowd_.agents()) entities[agent] = crowd_.Find(agent)->entity();
  absl::StatusOr<RestoreNotes> notes;
  instance_.Run(*this, [&] { notes = crowd_.Restore(save); });
  if (!notes.ok()) return notes;
  catching_up_ = std::ranges::any_of(*units->AsList(), [&](const Record& unit) {
    return TypeNamed(*unit.Find("type")->AsText()) && HasBacklog(*unit.Find("save"));
  });
  summaries_open_ = false;
  unreported_ = AdvanceStatus::kDone;
  memo_ = memo != nullptr ? *memo->AsText() : "";
  RemapHandles(save, entities);
  for (const AgentId agent : crowd_.agents()) RenewRequests(agent);
  return notes;
}

absl::StatusOr<RestoreNotes> CrowdObject::RestoreAgent(AgentId id, Agent& agent,
                                                       const Record& save) {
  absl::StatusOr<RestoreNotes> notes;
  instance_.Run(*this, [&] {
    notes = agent.Restore(save);
    if (!notes.ok()) return;
    // The crowd has no part in this catch-up, so the agent completes it now, as at any change.
    if (HasBacklog(save)) internal::WakeBehaviors(agent);
    RenewRequests(id);
  });
  return notes;
}

void CrowdObject::RemapHandles(const Record& save,
                               const std::unordered_map<AgentId, Entity>& entities) {
  std::unordered_set<goap_handle> restored;
  const auto keep_or_make = [&](HandleKind kind, AgentId id, TypeId type, goap_group group) {
    const AgentEntry& former = entries()[id];
    const bool same = KindOf(former.handle) == kind && former.type == type &&
                      former.group == group &&
                      (kind == HandleKind::kGroup || entities.at(id) == crowd_.Find(id)->entity());
    if (!same && former.handle != 0) instance_.locations().Remove(former.handle);
    return *restored.insert(same ? former.handle : MakeHandle(kind, id, type, group)).first;
  };
  // The save has been accepted, so it has all that is read here.
  for (const Record& unit : *save.Find("units")->AsList()) {
    const std::optional<TypeId> type = TypeNamed(*unit.Find("type")->AsText());
    if (!type) continue;
    const Record* members = unit.Find("members");
    const goap_handle handle =
        keep_or_make(members != nullptr ? HandleKind::kGroup : HandleKind::kAgent,
                     SavedId(*unit.Find("id")), *type, 0);
    if (members == nullptr) continue;
    for (const Record& member : *members->AsList()) {
      keep_or_make(HandleKind::kAgent, SavedId(member), *type, handle);
    }
  }
  ReleaseHandles([&](const AgentEntry& entry) { return !restored.contains(entry.handle); });
}

void CrowdObject::RenewRequests(AgentId id) {
  AgentEntry& entry = EntryOf(id);
  entry.host_steps.clear();
  // An agent that comes back from its time away asks by itself.
  if (types_[Index(entry.type)].object->reports && !catching_up_) {
    internal::WakeBehaviors(*crowd_.Edit(id));
  }
}

void GiveNotes(Instance& instance, const RestoreNotes& notes, const char** text) {
  if (text == nullptr) return;
  std::string lines;
  for (const RestoreNote& note : notes) lines += Cat(lines.empty() ? "" : "\n", note.message);
  *text = instance.returned().Keep(std::move(lines));
}

}  // namespace goap::c
