#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_ALLOCATOR_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_ALLOCATOR_H_

#include <cstdint>

namespace goap::c {

// Goes up whenever the engine's allocator has no memory to give.
uint32_t RefusedAllocations();

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_ALLOCATOR_H_
