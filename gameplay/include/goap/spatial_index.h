#ifndef GOAP_SPATIAL_INDEX_H_
#define GOAP_SPATIAL_INDEX_H_

#include <cstddef>
#include <memory>
#include <optional>

#include "glm/vec3.hpp"
#include "goap/space.h"

namespace goap {

// An index of moving entities. It is always up to date, needs no bounds or cell size, and allocates
// only past its high-water mark. Nothing may query it during a change.
class SpatialIndex final : public Space {
 public:
  explicit SpatialIndex(SpaceOptions options = {});
  SpatialIndex(SpatialIndex&&) noexcept;
  SpatialIndex& operator=(SpatialIndex&&) noexcept;
  ~SpatialIndex() override;

  // All four return false and change nothing if a position is not finite or the entity is unknown,
  // or for `Add` if it is known or `kNone`.
  [[nodiscard]] bool Add(Entity entity, glm::vec3 position, Tags tags = 0);
  [[nodiscard]] bool SetPosition(Entity entity, glm::vec3 position);
  [[nodiscard]] bool SetTags(Entity entity, Tags tags);
  [[nodiscard]] bool Remove(Entity entity);

  // Nothing, or 0, for an unknown entity.
  std::optional<glm::vec3> Position(Entity entity) const;
  Tags tags(Entity entity) const;
  size_t size() const;

  bool Has(Entity entity, glm::vec3 /*position*/, Tags any) const override {
    return (tags(entity) & any) != 0;
  }

 private:
  void Visit(const Area& area, Visitor visit) const override;

  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_SPATIAL_INDEX_H_
