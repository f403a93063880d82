#include "bindings/c/src/crowd/threads.h"

#include <optional>

namespace goap::c {
namespace {

constexpr uint32_t kMaxThreads = 256;

class HostThreads final : public ParallelFor {
 public:
  HostThreads(Instance& instance, const goap_crowd_options& host)
      : instance_(instance), host_(host) {
    if (host.parallel_for == nullptr) pool_.emplace(host.threads);
  }

  size_t concurrency() const override { return host_.threads; }

  void Run(size_t count, absl::FunctionRef<void(size_t)> job) override {
    Batch batch = {instance_, count, job};
    if (pool_)
      return pool_->Run(count, [&](size_t i) { RunJob(&batch, static_cast<uint32_t>(i)); });
    host_.parallel_for(host_.user, static_cast<uint32_t>(count), RunJob, &batch);
  }

 private:
  struct Batch {
    Instance& instance;
    size_t count;
    absl::FunctionRef<void(size_t)> job;
  };

  static void RunJob(void* data, uint32_t index) noexcept {
    const Batch& batch = *static_cast<const Batch*>(data);
    try {
      if (index < batch.count) batch.job(index);
    } catch (...) {
      batch.instance.MarkBroken();
    }
  }

  Instance& instance_;
  goap_crowd_options host_;
  std::optional<ThreadPool> pool_;
};

}  // namespace

std::unique_ptr<ParallelFor> MakeThreads(Instance& instance, const goap_crowd_options& options) {
  if (options.parallel_for != nullptr && options.threads == 0) {
    Fail(GOAP_BAD_ARGUMENT, "threads is 0; say how many jobs parallel_for runs at once");
  }
  if (AtMost(options.threads, kMaxThreads, "threads") <= 1) return nullptr;
  return std::make_unique<HostThreads>(instance, options);
}

}  // namespace goap::c
