#include "goap/objects.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/internal/renaming.h"
#include "agents/internal/save_format.h"
#include "agents/internal/saved_facts.h"
#include "base/internal/text.h"
#include "behaviors/internal/archive_records.h"
#include "gameplay/src/common/saving.h"
#include "gameplay/src/world/objects_data.h"
#include "worldstate/internal/packing.h"

namespace goap {

namespace internal::inline gameplay {

KindId ObjectsData::KindOf(Entity entity, glm::vec3 position) const {
  for (uint32_t i = 0; i < tags.size(); ++i) {
    if (space->Has(entity, position, tags[i])) return KindId{i};
  }
  return KindId::kNone;
}

const ObjectsData::Values* ObjectsData::FindValues(Entity entity, KindId kind) const {
  const auto found = entries.find(entity);
  return found != entries.end() && found->second.kind == kind ? &found->second.values : nullptr;
}

ObjectsData::Values ObjectsData::Starts(KindId kind) const {
  Values values;
  for (const FactId fact : domain.kind(kind).facts) values.push_back(ValueOf(domain.start(), fact));
  return values;
}

ObjectsData::Values& ObjectsData::EditValues(Entity entity, KindId kind) {
  constexpr size_t kLeastSwept = 64;
  if (entries.size() >= sweep_at) {
    absl::erase_if(entries, [&](const auto& entry) { return !world->Position(entry.first); });
    sweep_at = 2 * entries.size() + kLeastSwept;
  }
  Entry& entry = entries[entity];
  if (entry.kind != kind) entry = {kind, Starts(kind)};
  return entry.values;
}

size_t ObjectsData::PlaceOf(FactId fact) const {
  const std::vector<FactId>& facts = domain.kind(domain.schema()[fact].kind).facts;
  return std::ranges::find(facts, fact) - facts.begin();
}

void ObjectsData::Turn(Entity entity, KindId from, KindId to) {
  entries.erase(entity);
  change(entity, tags[Index(from)], to != KindId::kNone ? tags[Index(to)] : 0);
}

}  // namespace internal::inline gameplay

absl::StatusOr<Objects> Objects::Create(const Domain& domain, BasicWorld& world) {
  return Create(domain, world, world.space(), [&world](Entity entity, Tags from, Tags to) {
    // The entity is known to be there.
    std::ignore =
        to == 0 ? world.Remove(entity) : world.SetTags(entity, (world.tags(entity) & ~from) | to);
  });
}

absl::StatusOr<Objects> Objects::Create(const Domain& domain, const World& world,
                                        const Space& space, Change change) {
  auto data = std::make_shared<internal::ObjectsData>(
      internal::ObjectsData{domain, &world, &space, std::move(change)});
  for (uint32_t i = 0; i < domain.kind_count(); ++i) {
    const absl::StatusOr<Tags> tag = space.FindTags(domain.name(KindId{i}));
    if (!tag.ok())
      return internal::Invalid("each kind needs a tag of its name: ", tag.status().message());
    data->tags.push_back(*tag);
  }
  return Objects(std::move(data));
}

Objects::Objects(std::shared_ptr<internal::ObjectsData> data) : data_(std::move(data)) {}
Objects::Objects(Objects&&) noexcept = default;
Objects& Objects::operator=(Objects&&) noexcept = default;
Objects::~Objects() = default;

Tags Objects::tags(KindId kind) const {
  return Index(kind) < data_->tags.size() ? data_->tags[Index(kind)] : 0;
}

KindId Objects::kind(Entity entity) const {
  const std::optional<glm::vec3> position = data_->world->Position(entity);
  return position ? data_->KindOf(entity, *position) : KindId::kNone;
}

std::optional<Value> Objects::Get(Entity entity, FactId fact) const {
  const Schema& schema = data_->domain.schema();
  if (Index(fact) >= schema.fact_count() || schema[fact].implicit) return std::nullopt;
  const KindId owner = schema[fact].kind;
  if (owner == KindId::kNone || kind(entity) != owner) return std::nullopt;
  const internal::ObjectsData::Values* values = data_->FindValues(entity, owner);
  return values != nullptr ? (*values)[data_->PlaceOf(fact)].As(schema[fact].type())
                           : schema[fact].start;
}

bool Objects::Set(Entity entity, FactId fact, const Value& value) {
  State state = data_->domain.start();
  if (!Get(entity, fact) || !state.Set(fact, value)) return false;
  data_->EditValues(entity, state.schema()[fact].kind)[data_->PlaceOf(fact)] =
      internal::ValueOf(state, fact);
  return true;
}

Record Objects::Save() const {
  const Domain& domain = data_->domain;
  std::vector<Entity> entities = internal::SortedKeys(data_->entries);
  std::erase_if(entities,
                [&](Entity entity) { return kind(entity) != data_->entries.at(entity).kind; });
  Record save = internal::SaveFields("objects", [&](Archive& archive) {
    internal::ListField(archive, "objects", entities.size(), [&](Archive& part, size_t i) {
      const internal::ObjectsData::Entry& entry = data_->entries.at(entities[i]);
      const std::vector<FactId>& facts = domain.kind(entry.kind).facts;
      State state = domain.start();
      for (size_t j = 0; j < facts.size(); ++j) internal::Store(facts[j], entry.values[j], state);
      part.Field("entity", entities[i]);
      (*internal::ArchiveRecords::Out(part))["facts"] = internal::SaveFacts(state, facts);
    });
  });
  save["renames"] = internal::SaveRenames(domain);
  return save;
}

absl::Status Objects::Restore(const Record& save) {
  const Domain& domain = data_->domain;
  decltype(data_->entries) entries;
  absl::Status status = internal::RestoreFields(save, "objects", [&](Archive& archive) {
    const internal::Renaming renaming(domain, save.Find("renames"));
    internal::ListField(archive, "objects", 0, [&](Archive& part, size_t /*i*/) {
      Entity entity = Entity::kNone;
      part.Field("entity", entity);
      State state = domain.start();
      for (const FactId fact : internal::ReadFacts(part, "facts", renaming, state)) {
        const Fact& declared = domain.schema()[fact];
        if (declared.kind == KindId::kNone || declared.implicit) continue;
        internal::ObjectsData::Entry& entry = entries[entity];
        if (entry.kind != declared.kind) entry = {declared.kind, data_->Starts(declared.kind)};
        entry.values[data_->PlaceOf(fact)] = internal::ValueOf(state, fact);
      }
    });
  });
  if (!status.ok()) return status;
  data_->entries = std::move(entries);
  // The world may be restored after them.
  data_->sweep_at = 2 * data_->entries.size() + 1;
  return status;
}

}  // namespace goap
