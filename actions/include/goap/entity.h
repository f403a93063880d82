#ifndef GOAP_ENTITY_H_
#define GOAP_ENTITY_H_

#include <cstdint>

namespace goap {

// The game's own handle to something in its world. A game that reuses slots should put a generation
// in it, so that a dead entity is never taken for a new one.
enum class Entity : uint64_t { kNone = 0 };

}  // namespace goap

#endif  // GOAP_ENTITY_H_
