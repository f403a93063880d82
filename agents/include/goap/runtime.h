#ifndef GOAP_RUNTIME_H_
#define GOAP_RUNTIME_H_

#include <memory>
#include <vector>

#include "goap/debug_draw.h"
#include "goap/event.h"
#include "goap/shared.h"
#include "goap/world.h"

namespace goap {

// The game's objects, which must outlive the runtime. Any may be null.
struct RuntimeOptions {
  // Needed by actions that have a range, or an entity as their target.
  World* world = nullptr;
  // A straight line, if null.
  Mover* mover = nullptr;
  // Agents append their events in the order in which they happen, and the game clears it.
  std::vector<Event>* outbox = nullptr;
  // Whether catching up fills the outbox too. Days away can make millions of events.
  bool offline_events = false;
  // Where behaviors draw their ranges and targets.
  DebugDraw* debug_draw = nullptr;
};

namespace internal::inline agents {
struct RuntimeData;
}  // namespace internal::inline agents

// What agents borrow while they run: the links to the game, and the memory of searches. Any
// number of agents of any types can share one, but only one thread at a time may use them. It must
// outlive them, and may be moved.
class Runtime {
 public:
  explicit Runtime(const RuntimeOptions& options = {});
  Runtime(Runtime&&) noexcept;
  Runtime& operator=(Runtime&&) noexcept;
  ~Runtime();

  // Reaches the runtime's agents by their entities.
  Courier& courier();

 private:
  friend struct internal::RuntimeData;

  std::unique_ptr<internal::RuntimeData> data_;
};

}  // namespace goap

#endif  // GOAP_RUNTIME_H_
