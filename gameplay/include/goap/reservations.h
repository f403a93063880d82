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

namespace internal::inline gameplay {
struct ReservationsData;
}  // namespace internal::inline gameplay

// Who has which target. `AddTargets` has plans reserve and release theirs, and all of an agent's
// end with it. Callbacks may read it, and change it by writing a `ReserveChange` or a
// `ReleaseChange`.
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

  // `kNone` if nobody has the target, and one of them if several do.
  Entity holder(Entity target) const;
  size_t holder_count(Entity target) const;
  // How many targets the holder has, apart from those of steps that are yet to start.
  size_t held_count(Entity holder) const;
  // Whether it has room for one more, or is theirs already.
  bool IsOpenTo(Entity target, Entity asker) const;
  // The targets that anyone has.
  size_t size() const;

  // How many can have the target at once, which is 1 unless this is called. Returns false and
  // changes nothing if it is `kNone`, or more have it now.
  [[nodiscard]] bool SetCapacity(Entity target, size_t capacity);
  size_t capacity(Entity target) const;

  // The game's own say, between frames. Each returns false and changes nothing if the target has no
  // room or is not theirs, or if either is `kNone`. A plan keeps what it has reserved.
  [[nodiscard]] bool Reserve(Entity target, Entity holder);
  [[nodiscard]] bool Release(Entity target, Entity holder);
  void ReleaseAll(Entity holder);

  // What plans have reserved is saved with their agents. A damaged save is refused, and the
  // reservations stay as they were.
  Record Save() const;
  absl::Status Restore(const Record& save);

  void Apply(const ReserveChange& change, const Writer& writer, Courier& courier);
  void Apply(const ReleaseChange& change, const Writer& writer, Courier& courier);

 private:
  friend struct internal::ReservationsData;

  std::shared_ptr<internal::ReservationsData> data_;
};

}  // namespace goap

#endif  // GOAP_RESERVATIONS_H_
