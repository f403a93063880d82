#ifndef GOAP_SPACE_H_
#define GOAP_SPACE_H_

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "glm/vec3.hpp"
#include "goap/world.h"

namespace goap {

// What an entity is, such as a tree or an enemy: one bit for each tag.
using Tags = uint64_t;

inline constexpr float kAnyDistance = std::numeric_limits<float>::infinity();

// Where a query looks, and for what. It finds nothing if the center is not finite, or the radius is
// negative or NaN.
struct Area {
  glm::vec3 center = {0, 0, 0};
  // The edge is included.
  float radius = kAnyDistance;
  // An entity must have one of these. 0 stands for any entity.
  Tags tags = 0;
  // Usually the one who asks.
  Entity except = Entity::kNone;
};

struct Neighbor {
  Entity entity = Entity::kNone;
  glm::vec3 position = {0, 0, 0};
  // From the area's center.
  double distance = 0;

  friend bool operator==(const Neighbor&, const Neighbor&) = default;
};

// The order of all results: by distance, and then by entity.
constexpr bool IsNearer(const Neighbor& a, const Neighbor& b) {
  return a.distance < b.distance || (a.distance == b.distance && a.entity < b.entity);
}

struct SpaceOptions {
  Axes axes = Axes::kXYZ;
  // The names by which data refers to tags, from the lowest bit up.
  std::vector<std::string> tags = {};
};

namespace internal::inline gameplay {

class Claims;

// Where a space's agents have claimed to stand. The claims are about the agents and not the
// entities in it, so a copy starts without any, and a space that is assigned to keeps its own.
struct ClaimsSlot {
  explicit ClaimsSlot(Axes axes);
  ClaimsSlot(const ClaimsSlot& other);
  ClaimsSlot& operator=(const ClaimsSlot& other);
  ~ClaimsSlot();

  std::unique_ptr<Claims> table;
};

}  // namespace internal::inline gameplay

// Finds entities by place and tag. Use `SpatialIndex`, or override `Visit` with the game's own
// queries. Results do not depend on the order in which it visits.
//
// Queries allocate nothing, and any number of threads may make them while nothing moves.
class Space {
 public:
  // Is called with candidates in no particular order, and not with those that are too far to count.
  using Filter = absl::FunctionRef<bool(const Neighbor&)>;

  explicit Space(SpaceOptions options = {})
      : options_(std::move(options)), claims_(options_.axes) {}
  virtual ~Space() = default;

  std::optional<Neighbor> Nearest(const Area& area) const;
  std::optional<Neighbor> Nearest(const Area& area, Filter filter) const;
  // As many of the nearest as fit. Returns the part of `room` that they fill, nearest first.
  std::span<Neighbor> Nearest(const Area& area, std::span<Neighbor> room) const;
  std::span<Neighbor> Nearest(const Area& area, std::span<Neighbor> room, Filter filter) const;
  // Replaces `found` with all in the area, nearest first.
  void Within(const Area& area, std::vector<Neighbor>& found) const;

  // Whether the entity, which is at that position, has one of the tags.
  virtual bool Has(Entity entity, glm::vec3 position, Tags tags) const {
    const auto is_it = [&](const Neighbor& neighbor) { return neighbor.entity == entity; };
    return Nearest({.center = position, .radius = 1, .tags = tags}, is_it).has_value();
  }

  // The tags that a text names, such as "tree" or "wolf, bear". An empty text gives 0.
  absl::StatusOr<Tags> FindTags(std::string_view names) const;

  const SpaceOptions& options() const { return options_; }

 protected:
  // Returns the distance from the center beyond which nothing more is of interest.
  using Visitor = absl::FunctionRef<double(Entity entity, glm::vec3 position)>;

  // Calls `visit` once for each entity in the area that has one of its tags. It may also report
  // those that are too far, and the one that is excepted.
  virtual void Visit(const Area& area, Visitor visit) const = 0;

 private:
  friend class internal::Claims;

  void Gather(const Area& area, absl::FunctionRef<double(const Neighbor&)> take) const;

  SpaceOptions options_;
  internal::ClaimsSlot claims_;
};

}  // namespace goap

#endif  // GOAP_SPACE_H_
