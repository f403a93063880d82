#ifndef GOAP_BENCH_SOAK_HEAP_H_
#define GOAP_BENCH_SOAK_HEAP_H_

#include <cstddef>

namespace goap::soak {

// What operator new has handed out and not got back. The program must have only one thread.
size_t LiveHeapBytes();

}  // namespace goap::soak

#endif  // GOAP_BENCH_SOAK_HEAP_H_
