#ifndef GOAP_BINDINGS_C_SRC_CROWD_THREADS_H_
#define GOAP_BINDINGS_C_SRC_CROWD_THREADS_H_

#include <memory>

#include "bindings/c/src/instance/instance.h"
#include "goap/parallel_for.h"

namespace goap::c {

// The host's job system, or else a pool. Null for one thread. No exception leaves a job.
std::unique_ptr<ParallelFor> MakeThreads(Instance& instance, const goap_crowd_options& options);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CROWD_THREADS_H_
