#ifndef GOAP_SHARED_H_
#define GOAP_SHARED_H_

#include <cstddef>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "goap/datum.h"
#include "goap/event.h"
#include "goap/game_time.h"
#include "goap/world.h"

// Callbacks may read an object that many agents share, but change it only by `Context::Write` and
// `Context::Ask`. That is what lets a crowd run on any number of threads with the same result.

namespace goap {

// Reaches agents by their entities. Nothing here runs a callback: the agent reacts when it next has
// its turn. Each call returns false if no agent has the entity; if several do, the first counts.
class Courier {
 public:
  // As `Agent::Send` and `Agent::Set`. They go by name, because agents differ in their domains.
  virtual bool Send(Entity to, std::string_view channel, const Datum& payload) = 0;
  virtual bool Set(Entity of, std::string_view variable, const Datum& value) = 0;
  // As `Agent::Wake`. Faculties and behaviors that are `Watching` get an update.
  virtual bool Wake(Entity entity) = 0;
  // Fails the running step of that action, or of any for `ActionId::kNone`, with
  // `Reason::kRefused`. Returns false if there is no such step.
  virtual bool Refuse(Entity entity, ActionId action) = 0;

 protected:
  ~Courier() = default;
};

// Who wrote a record, and when by that agent's clock.
struct Writer {
  Entity entity = Entity::kNone;
  AgentId agent = AgentId::kNone;
  Time time = {};
};

// An object that takes records of that type. `Apply` is never called on two threads at once, nor
// while a crowd's callbacks are reading.
template <typename Shared, typename Change>
concept TakesChange =
    std::is_trivially_copyable_v<Change> && std::is_default_constructible_v<Change> &&
    requires(Shared& shared, const Change& change, Writer writer, Courier& courier) {
      shared.Apply(change, writer, courier);
    };

namespace internal::inline behaviors {

// A write, without its types.
struct SharedWrite {
  using Apply = void (*)(void* shared, const void* change, const Writer&, Courier&);

  template <typename Shared, typename Change>
  static SharedWrite Of(Shared& shared, const Change& change) {
    const Apply apply = [](void* to, const void* bytes, const Writer& writer, Courier& courier) {
      Change copy;
      std::memcpy(static_cast<void*>(&copy), bytes, sizeof(Change));
      static_cast<Shared*>(to)->Apply(copy, writer, courier);
    };
    return {apply, &shared, &change, sizeof(Change)};
  }

  Apply apply;
  void* shared;
  const void* change;
  size_t size;
};

}  // namespace internal::inline behaviors
}  // namespace goap

#endif  // GOAP_SHARED_H_
