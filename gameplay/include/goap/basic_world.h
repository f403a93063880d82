#ifndef GOAP_BASIC_WORLD_H_
#define GOAP_BASIC_WORLD_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "goap/record.h"
#include "goap/space.h"
#include "goap/world.h"

namespace goap {

// An entity as it enters a `BasicWorld`.
struct Body {
  glm::vec3 position = {0, 0, 0};
  Tags tags = 0;
  // With a length of 0, it sees all around and turns in no time, until it first moves or turns.
  glm::vec3 facing = {0, 0, 0};
  // Its position, if left out.
  std::optional<glm::vec3> spawn = {};
};

// A ready-made world on a `SpatialIndex`, for a game that has none or that copies its entities in.
// Any number of threads may read it while nothing changes, but only one may write. A write to an
// unknown entity, or of a vector that is not finite, changes nothing.
class BasicWorld final : public World {
 public:
  explicit BasicWorld(SpaceOptions options = {});
  BasicWorld(const BasicWorld&) = delete;
  BasicWorld& operator=(const BasicWorld&) = delete;
  ~BasicWorld() override;

  // Gives an entity that this world has never had, or `kNone` if the body is not finite.
  Entity Add(const Body& body);
  // With the game's own handle. Returns false if that is `kNone` or taken, or the body not finite.
  [[nodiscard]] bool Add(Entity entity, const Body& body);
  // These two return false if there is no such entity.
  [[nodiscard]] bool Remove(Entity entity);
  [[nodiscard]] bool SetTags(Entity entity, Tags tags);

  std::optional<glm::vec3> Position(Entity entity) const override;
  void SetPosition(Entity entity, glm::vec3 position) override;
  Axes axes() const override;
  std::optional<glm::vec3> SpawnPoint(Entity entity) const override;
  std::optional<glm::vec3> Facing(Entity entity) const override;
  void SetFacing(Entity entity, glm::vec3 direction) override;
  void Play(Entity entity, std::string_view activity) override;

  // Valid until the world next changes.
  std::string_view activity(Entity entity) const;
  Tags tags(Entity entity) const;
  size_t size() const;
  // The same object for as long as the world lives.
  const Space& space() const;

  // Tags that have names are saved by name, and are dropped if the name is gone. A damaged save is
  // refused, and the world stays as it was.
  Record Save() const;
  absl::Status Restore(const Record& save);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_BASIC_WORLD_H_
