#ifndef GOAP_AGENTS_SRC_DATA_ALARM_H_
#define GOAP_AGENTS_SRC_DATA_ALARM_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "goap/behavior.h"

namespace goap::internal::inline agents {

// When a behavior or a faculty is next due.
struct Alarm {
  void Await(const Progress& progress, Time now) {
    each_frame = progress.each_frame;
    watch = progress.watch;
    wake = std::clamp(progress.wake, now, kNever);
  }
  void Sleep() { Await({}, Time::zero()); }

  Time wake = kNever;
  Time updated = {};
  bool each_frame = false;
  bool watch = false;
};

// A behavior's run as the agent drives it. A run of one word needs no allocation.
class Runner : public Alarm {
 public:
  Runner() = default;
  Runner(Runner&& other) noexcept { *this = std::move(other); }
  Runner& operator=(Runner&& other) noexcept {
    Alarm::operator=(other);
    lifecycle = other.lifecycle;
    std::swap(words_, other.words_);
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Runner() { Free(); }

  // Makes room for a run of `behavior`. Only between runs.
  void Reserve(const Behavior& behavior) {
    const size_t words = (behavior.run_size() + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (words <= words_) return;
    Free();
    storage_.apart = new std::byte[words * sizeof(uint64_t)]();
    words_ = static_cast<uint32_t>(words);
  }
  RunState memory() { return RunState(words_ > 1 ? storage_.apart : storage_.within); }

  Lifecycle lifecycle;

 private:
  union Storage {
    alignas(RunState::kAlignment) std::byte within[sizeof(uint64_t)];
    std::byte* apart;
  };

  void Free() {
    if (words_ > 1) delete[] storage_.apart;
  }

  uint32_t words_ = 1;
  Storage storage_ = {};
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_ALARM_H_
