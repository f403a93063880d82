#include "goap/basic_world.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/common/saving.h"
#include "goap/spatial_index.h"

namespace goap {
namespace internal::inline gameplay {

// What the index does not hold.
struct Pose {
  glm::vec3 facing = {0, 0, 0};
  glm::vec3 spawn = {0, 0, 0};
  std::string activity = {};
};

}  // namespace internal::inline gameplay

namespace {

using internal::Pose;

struct SavedBody {
  void Fields(Archive& archive) {
    archive.Field("entity", entity);
    archive.Field("position", position);
    archive.Field("tags", tags);
    archive.Field("facing", pose.facing);
    archive.Field("spawn", pose.spawn);
    archive.Field("activity", pose.activity);
  }

  Entity entity = Entity::kNone;
  glm::vec3 position = {0, 0, 0};
  Tags tags = 0;
  Pose pose = {};
};

// Moves each bit that had a name to where that name is now.
Tags Retag(Tags saved, const std::vector<std::string>& then, const std::vector<std::string>& now) {
  constexpr size_t kBits = std::numeric_limits<Tags>::digits;
  Tags tags = 0;
  for (size_t bit = 0; bit < kBits && saved >> bit != 0; ++bit) {
    if ((saved >> bit & 1) == 0) continue;
    size_t place = bit;
    if (bit < then.size()) {
      place = std::ranges::find(now, then[bit]) - now.begin();
      if (place == now.size() || place >= kBits) continue;
    }
    tags |= Tags{1} << place;
  }
  return tags;
}

}  // namespace

struct BasicWorld::Data {
  explicit Data(SpaceOptions options) : index(std::move(options)) {}

  Pose* Find(Entity entity) {
    const auto found = poses.find(entity);
    return found == poses.end() ? nullptr : &found->second;
  }

  bool Add(Entity entity, glm::vec3 position, Tags tags, Pose pose) {
    if (!internal::IsFinite(pose.facing) || !internal::IsFinite(pose.spawn) ||
        !index.Add(entity, position, tags)) {
      return false;
    }
    poses[entity] = std::move(pose);
    highest = std::max(highest, entity);
    return true;
  }

  SpatialIndex index;
  absl::flat_hash_map<Entity, Pose> poses;
  Entity highest = Entity::kNone;
};

BasicWorld::BasicWorld(SpaceOptions options) : data_(std::make_unique<Data>(std::move(options))) {}
BasicWorld::~BasicWorld() = default;

Entity BasicWorld::Add(const Body& body) {
  const Entity entity{static_cast<uint64_t>(data_->highest) + 1};
  return Add(entity, body) ? entity : Entity::kNone;
}

bool BasicWorld::Add(Entity entity, const Body& body) {
  return data_->Add(entity, body.position, body.tags,
                    {.facing = body.facing, .spawn = body.spawn.value_or(body.position)});
}

bool BasicWorld::Remove(Entity entity) {
  data_->poses.erase(entity);
  return data_->index.Remove(entity);
}

bool BasicWorld::SetTags(Entity entity, Tags tags) { return data_->index.SetTags(entity, tags); }

std::optional<glm::vec3> BasicWorld::Position(Entity entity) const {
  return data_->index.Position(entity);
}

void BasicWorld::SetPosition(Entity entity, glm::vec3 position) {
  // A `World` has no way to refuse.
  std::ignore = data_->index.SetPosition(entity, position);
}

Axes BasicWorld::axes() const { return data_->index.options().axes; }

std::optional<glm::vec3> BasicWorld::SpawnPoint(Entity entity) const {
  const Pose* pose = data_->Find(entity);
  return pose != nullptr ? std::optional(pose->spawn) : std::nullopt;
}

std::optional<glm::vec3> BasicWorld::Facing(Entity entity) const {
  const Pose* pose = data_->Find(entity);
  if (pose == nullptr || pose->facing == glm::vec3(0)) return std::nullopt;
  return pose->facing;
}

void BasicWorld::SetFacing(Entity entity, glm::vec3 direction) {
  Pose* pose = data_->Find(entity);
  if (pose != nullptr && internal::IsFinite(direction)) pose->facing = direction;
}

void BasicWorld::Play(Entity entity, std::string_view activity) {
  if (Pose* pose = data_->Find(entity)) pose->activity = activity;
}

std::string_view BasicWorld::activity(Entity entity) const {
  const Pose* pose = data_->Find(entity);
  return pose != nullptr ? std::string_view(pose->activity) : std::string_view();
}

Tags BasicWorld::tags(Entity entity) const { return data_->index.tags(entity); }
size_t BasicWorld::size() const { return data_->index.size(); }
const Space& BasicWorld::space() const { return data_->index; }

Record BasicWorld::Save() const {
  std::vector<SavedBody> bodies;
  for (const Entity entity : internal::SortedKeys(data_->poses)) {
    bodies.push_back({entity, *Position(entity), tags(entity), *data_->Find(entity)});
  }
  Datum names = space().options().tags;
  return internal::SaveFields("world", [&](Archive& archive) {
    archive.Field("highest", data_->highest);
    archive.Field("tags", names);
    internal::ListField(archive, "bodies", bodies);
  });
}

absl::Status BasicWorld::Restore(const Record& save) {
  const SpaceOptions& options = space().options();
  Data restored(options);
  absl::Status status = internal::RestoreFields(save, "world", [&](Archive& archive) {
    Datum names = std::vector<std::string>();
    std::vector<SavedBody> bodies;
    archive.Field("highest", restored.highest);
    archive.Field("tags", names);
    internal::ListField(archive, "bodies", bodies);
    for (SavedBody& body : bodies) {
      const Tags tags = Retag(body.tags, std::get<std::vector<std::string>>(names), options.tags);
      if (!restored.Add(body.entity, body.position, tags, std::move(body.pose))) {
        archive.Fail("bodies", "has an entity twice, or the entity 0");
      }
    }
  });
  if (status.ok()) *data_ = std::move(restored);
  return status;
}

}  // namespace goap
