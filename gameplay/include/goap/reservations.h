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
// and change it by writing a `Claim` or a `Release`.
class Reservations {
 public:
  struct Claim {
    Entity target = Entity::kNone;
    // The step that fails if another holds the target. With `kNoAction` none does.
    ActionId action = kNoAction;
  };
  struct Release {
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
  bool Reserve(Entity target, Entity holder);
  bool Free(Entity target, Entity holder);
  // For an agent that is destroyed without being stopped. It looks through all reservations.
  void FreeAll(Entity holder);

  // A damaged save is refused, and the reservations stay as they were.
  Record Save() const;
  absl::Status Restore(const Record& save);

  void Apply(const Claim& claim, const Writer& writer, Courier& courier);
  void Apply(const Release& release, const Writer& writer, Courier& courier);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_RESERVATIONS_H_
