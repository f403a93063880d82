#ifndef GOAP_PARALLEL_FOR_H_
#define GOAP_PARALLEL_FOR_H_

#include <cstddef>
#include <memory>

#include "absl/functional/function_ref.h"

namespace goap {

// The hook by which the library uses the host's threads. Implement it on the game's job system, or
// use `ThreadPool`. No result depends on how it runs the jobs.
class ParallelFor {
 public:
  virtual ~ParallelFor() = default;

  // How many jobs can usefully run at once. The library keeps scratch memory for each.
  virtual size_t concurrency() const = 0;

  // Calls `job` once with each index below `count`, in any order and on any threads, and returns
  // when all have ended and their writes are visible to the caller. No job waits for another, so
  // running them one by one on the calling thread is correct too.
  virtual void Run(size_t count, absl::FunctionRef<void(size_t)> job) = 0;
};

// A small pool for hosts without a job system. Its threads sleep between calls.
class ThreadPool final : public ParallelFor {
 public:
  // The calling thread counts as one, so it starts `threads - 1`. With 0, it takes as many as the
  // processor runs at once. WebAssembly that is built without threads starts none.
  explicit ThreadPool(size_t threads = 0);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  // No call may be under way.
  ~ThreadPool() override;

  size_t concurrency() const override;

  // Safe to call from any thread, and from a job. A call that finds the pool in use runs its jobs
  // on its own thread. Jobs must not throw.
  void Run(size_t count, absl::FunctionRef<void(size_t)> job) override;

 private:
  class Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace goap

#endif  // GOAP_PARALLEL_FOR_H_
