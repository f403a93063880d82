#ifndef GOAP_OBJECTS_H_
#define GOAP_OBJECTS_H_

#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/basic_world.h"
#include "goap/domain.h"
#include "goap/record.h"
#include "goap/space.h"
#include "goap/world.h"

namespace goap {

namespace internal::inline gameplay {
struct ObjectsData;
}  // namespace internal::inline gameplay

// The facts of the things in a world, and what plans have promised about them. An entity is an
// object for as long as it has a tag with the name of one of the domain's kinds, so objects come
// and go with the world's entities. Its facts are at their starts until something sets them.
//
// Give it to `AddTargets`. Any number of threads may read it while nothing changes, and the game
// changes it between frames.
class Objects {
 public:
  // Has the game give an entity the tag of another kind in place of its own, or remove it if that
  // is 0. Its world and its space must show that as soon as this returns.
  using Change = std::function<void(Entity entity, Tags from, Tags to)>;

  // Each fails if the space lacks a kind's tag. What they refer to must outlive the agents.
  static absl::StatusOr<Objects> Create(const Domain& domain, BasicWorld& world);
  // For a game's own world. `change` may be empty if no action turns or removes an object.
  static absl::StatusOr<Objects> Create(const Domain& domain, const World& world,
                                        const Space& space, Change change);

  Objects(Objects&&) noexcept;
  Objects& operator=(Objects&&) noexcept;
  ~Objects();

  Tags tags(KindId kind) const;
  // `kNone` if the entity is no object. With the tags of several kinds, it is of the first.
  KindId kind(Entity entity) const;

  // Nothing unless the entity is of the fact's kind.
  std::optional<Value> Get(Entity entity, FactId fact) const;
  template <Type kType>
  auto Get(Entity entity, FactHandle<kType> fact) const {
    return Derived<std::variant_alternative_t<Index(kType), Value>>::Unwrap(Get(entity, fact.id()));
  }
  // Returns false and changes nothing in that case, and in those of `State::Set`.
  [[nodiscard]] bool Set(Entity entity, FactId fact, const Value& value);
  template <Type kType>
  [[nodiscard]] bool Set(Entity entity, FactHandle<kType> fact, const Value& value) {
    return Set(entity, fact.id(), value);
  }

  // Facts are saved by name. One that is gone is dropped, and a number stops at its new range. A
  // damaged save is refused, and the objects stay as they were.
  Record Save() const;
  absl::Status Restore(const Record& save);

 private:
  friend struct internal::ObjectsData;

  explicit Objects(std::shared_ptr<internal::ObjectsData> data);

  std::shared_ptr<internal::ObjectsData> data_;
};

}  // namespace goap

#endif  // GOAP_OBJECTS_H_
