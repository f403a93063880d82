#include "goap/spatial_index.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/world/octree.h"

namespace goap {

struct SpatialIndex::Data {
  explicit Data(Axes axes) : tree(axes) {}

  const internal::Octree::Slot* Find(Entity entity) const {
    const auto found = slots.find(entity);
    return found == slots.end() ? nullptr : &found->second;
  }

  internal::Octree tree;
  absl::flat_hash_map<Entity, internal::Octree::Slot> slots;
};

SpatialIndex::SpatialIndex(SpaceOptions options)
    : Space(std::move(options)), data_(std::make_unique<Data>(Space::options().axes)) {}
SpatialIndex::SpatialIndex(SpatialIndex&&) noexcept = default;
SpatialIndex& SpatialIndex::operator=(SpatialIndex&&) noexcept = default;
SpatialIndex::~SpatialIndex() = default;

bool SpatialIndex::Add(Entity entity, glm::vec3 position, Tags tags) {
  if (entity == Entity::kNone || !internal::IsFinite(position)) return false;
  const auto [entry, added] = data_->slots.try_emplace(entity);
  if (added) entry->second = data_->tree.Add(entity, position, tags);
  return added;
}

bool SpatialIndex::SetPosition(Entity entity, glm::vec3 position) {
  const auto* slot = data_->Find(entity);
  if (slot == nullptr || !internal::IsFinite(position)) return false;
  data_->tree.Move(*slot, position);
  return true;
}

bool SpatialIndex::SetTags(Entity entity, Tags tags) {
  const auto* slot = data_->Find(entity);
  if (slot != nullptr) data_->tree.SetTags(*slot, tags);
  return slot != nullptr;
}

bool SpatialIndex::Remove(Entity entity) {
  const auto* slot = data_->Find(entity);
  if (slot != nullptr) data_->tree.Remove(*slot);
  return data_->slots.erase(entity) > 0;
}

std::optional<glm::vec3> SpatialIndex::Position(Entity entity) const {
  const auto* slot = data_->Find(entity);
  if (slot == nullptr) return std::nullopt;
  return data_->tree.position(*slot);
}

Tags SpatialIndex::tags(Entity entity) const {
  const auto* slot = data_->Find(entity);
  return slot == nullptr ? 0 : data_->tree.tags(*slot);
}

size_t SpatialIndex::size() const { return data_->slots.size(); }

void SpatialIndex::Visit(const Area& area, Visitor visit) const { data_->tree.Visit(area, visit); }

}  // namespace goap
