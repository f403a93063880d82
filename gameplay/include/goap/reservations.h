#ifndef GOAP_RESERVATIONS_H_
#define GOAP_RESERVATIONS_H_

#include <cstddef>
#include <memory>

#include "absl/status/status.h"
#include "goap/event.h"
#include "goap/record.h"
#include "goap/shared.h"
#include "goap/world.h"

namespace goap {

// Who has which target. `AddTargets` has steps reserve and release theirs. Callbacks may read it,
// and change it by writing a `ReserveChange` or a `ReleaseChange`.
class Reservations {
 public:
  struct ReserveChange {
    Entity target = Entity::kNone;
    // The step that fails if another holds the target. With `ActionId::kNone` none does.
    ActionId action = ActionId::kNone;
  };
  struct ReleaseChange {
    Entity target = Entity::kNone;
  };

  Reservations();
  Reservations(const Reservations&) = delete;
  Reservations& operator=(const Reservations&) = delete;
  ~Reservations();

  // `kNone` if the target is free.
  Entity holder(Entity target) const;
  // Whether it is free, or theirs already.
  bool IsOpenTo(Entity target, Entity asker) const;
  size_t size() const;

  // The game's own say, between frames. Each returns false and changes nothing if another holds the
  // target, or if either is `kNone`.
  [[nodiscard]] bool Reserve(Entity target, Entity holder);
  [[nodiscard]] bool Release(Entity target, Entity holder);
  // For an agent that is destroyed without being stopped. It looks through all reservations.
  void ReleaseAll(Entity holder);

  // A damaged save is refused, and the reservations stay as they were.
  Record Save() const;
  absl::Status Restore(const Record& save);

  void Apply(const ReserveChange& change, const Writer& writer, Courier& courier);
  void Apply(const ReleaseChange& change, const Writer& writer, Courier& courier);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_RESERVATIONS_H_
