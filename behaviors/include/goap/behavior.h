#ifndef GOAP_BEHAVIOR_H_
#define GOAP_BEHAVIOR_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "goap/archive.h"
#include "goap/context.h"
#include "goap/event.h"
#include "goap/game_time.h"

namespace goap {

// What an update returns. A running behavior says when it next needs one, and must put up with
// getting one sooner.
struct Progress {
  enum class Status : uint8_t { kRunning, kSuccess, kFailure };

  static constexpr Progress Success() { return {.status = Status::kSuccess}; }
  static constexpr Progress Failure() { return {.status = Status::kFailure}; }
  // Until the end of the next advance.
  static constexpr Progress Running() { return {.each_frame = true}; }
  // Until exactly that moment, however the game's frames fall.
  static constexpr Progress RunningUntil(Time wake) { return {.wake = wake}; }
  // Until a fact is set or a variable changes, a message arrives or the game wakes the agent, or at
  // the latest until that moment.
  static constexpr Progress Watching(Time wake = kNever) { return {.watch = true, .wake = wake}; }

  constexpr bool running() const { return status == Status::kRunning; }

  Status status = Status::kRunning;
  bool each_frame = false;
  bool watch = false;
  Time wake = kNever;
};

// The memory in which one agent keeps its run of one behavior.
class RunState {
 public:
  static constexpr size_t kAlignment = 8;

  // The room that a `T` takes, so that what follows it is aligned.
  template <typename T>
  static constexpr size_t kSizeOf = (sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;

  explicit RunState(std::byte* bytes) : bytes_(bytes) {}

  template <typename T>
  T& Create() const {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment,
                  "run state must be plain data");
    return *new (bytes_) T();
  }
  // What `Create` made.
  template <typename T>
  T& As() const {
    return *std::launder(reinterpret_cast<T*>(bytes_));
  }
  // The same for `count` of them in a row, where the number is not known until loading.
  template <typename T>
  std::span<T> CreateArray(size_t count) const {
    for (size_t i = 0; i < count; ++i) RunState(bytes_ + i * sizeof(T)).Create<T>();
    return AsArray<T>(count);
  }
  template <typename T>
  std::span<T> AsArray(size_t count) const {
    return count == 0 ? std::span<T>() : std::span<T>(&As<T>(), count);
  }
  // The memory behind a `T`, where a composite keeps its children's runs.
  template <typename T>
  RunState After() const {
    return RunState(bytes_ + kSizeOf<T>);
  }

 private:
  std::byte* bytes_;
};

// Anything that runs over time. A run is one start, updates until it succeeds or fails or is cut
// short, and then exactly one stop, which comes before its successor's start.
//
// A behavior is a definition that agents and threads share, so it never changes: what a run has to
// remember lives in the agent. Games usually use `MakeBehavior` or derive from `BehaviorWith`.
class Behavior {
 public:
  virtual ~Behavior() = default;

  // The bytes of run state that it needs, with its children's. A multiple of the alignment.
  virtual size_t run_size() const { return 0; }

  virtual void Start(Context& /*context*/, RunState /*run*/) const {}
  virtual Progress Update(Context& context, RunState run) const = 0;
  virtual void Stop(Context& /*context*/, RunState /*run*/, Reason /*reason*/) const {}

  // Saves or restores a run that is under way. Restoring takes the place of `Start`; if it fails,
  // the behavior starts afresh.
  virtual void Persist(Context& /*context*/, RunState /*run*/, Archive& /*archive*/) const {}

  // For debuggers: a tree or a machine adds its running nodes, as `Inspection::running` has them. A
  // composite of the game's passes the call on to the children that are running.
  virtual void ListRunning(RunState /*run*/, std::vector<std::string>& /*paths*/) const {}

  // A fact with a rate changes without waking anything. A behavior that is `Watching` for a
  // condition on one adds that here, and is then updated at the microsecond at which it turns true
  // or false. Trees and machines add their own, and a composite passes the call on to all children.
  virtual void ListConditions(std::vector<Expr>& /*conditions*/) const {}
};

using BehaviorPtr = std::shared_ptr<const Behavior>;

// A behavior whose run state is the plain struct `Run`, which each run gets with its defaults.
template <typename Run>
class BehaviorWith : public Behavior {
 protected:
  virtual void OnStart(Context& /*context*/, Run& /*run*/) const {}
  virtual Progress OnUpdate(Context& context, Run& run) const = 0;
  virtual void OnStop(Context& /*context*/, Run& /*run*/, Reason /*reason*/) const {}
  // Names every field of the run, for saves.
  virtual void OnPersist(Archive& archive, Run& run) const = 0;

 public:
  size_t run_size() const final { return RunState::kSizeOf<Run>; }
  void Start(Context& context, RunState run) const final { OnStart(context, run.Create<Run>()); }
  Progress Update(Context& context, RunState run) const final {
    return OnUpdate(context, run.As<Run>());
  }
  void Stop(Context& context, RunState run, Reason reason) const final {
    OnStop(context, run.As<Run>(), reason);
  }
  void Persist(Context& /*context*/, RunState run, Archive& archive) const final {
    OnPersist(archive, archive.saving() ? run.As<Run>() : run.Create<Run>());
  }
};

// A behavior that remembers nothing between updates.
BehaviorPtr MakeBehavior(std::function<Progress(Context&)> update);

// Takes one behavior through its runs, so that every start has exactly one stop. It is one byte of
// plain data: a composite keeps one in its run state for each child that can be running.
class Lifecycle {
 public:
  bool running() const { return running_; }

  // Starts the behavior unless it is running, updates it, and stops it if it has finished.
  Progress Update(const Behavior& behavior, Context& context, RunState run);
  // Does nothing unless the behavior is running.
  void Stop(const Behavior& behavior, Context& context, RunState run, Reason reason);
  // A run that cannot be restored counts as not started, and the archive has the cause.
  void Persist(const Behavior& behavior, Context& context, RunState run, Archive& archive);

 private:
  bool running_ = false;
};

}  // namespace goap

#endif  // GOAP_BEHAVIOR_H_
