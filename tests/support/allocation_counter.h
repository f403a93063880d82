#ifndef GOAP_TESTS_SUPPORT_ALLOCATION_COUNTER_H_
#define GOAP_TESTS_SUPPORT_ALLOCATION_COUNTER_H_

#include <cstdint>

namespace goap {

// How often this thread has called operator new. Link goap_allocation_counter to use it.
int64_t AllocationsSoFar();

}  // namespace goap

#endif  // GOAP_TESTS_SUPPORT_ALLOCATION_COUNTER_H_
