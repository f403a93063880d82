#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_INSTANCE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_INSTANCE_H_

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/crowd_base.h"
#include "bindings/c/src/instance/handle_table.h"
#include "goap/context.h"
#include "goap/event.h"

namespace goap::c {

// Keeps the last text and the last value that a call has returned to one of the host's threads.
class ReturnBuffer {
 public:
  const char* Keep(std::string text);
  goap_value Keep(Datum datum);

  std::string message;
  StepWriter steps;

 private:
  std::string text_;
  Datum datum_;
  ListStore lists_;
};

// What the handle of an agent or a group stands for. The handle table holds it by value, which
// spares bulk calls a cache miss for each agent.
struct AgentLocation {
  CrowdBase* crowd = nullptr;
  AgentId id = AgentId::kNone;
  AgentEntry* entry = nullptr;
};

// The objects behind a `goap_instance`. While a crowd runs on several threads, nothing is added to
// its tables or removed from them, so callbacks read them without a lock.
class Instance {
 public:
  // Null unless `goap` is open.
  static Instance* Of(const goap_instance* goap);

  explicit Instance(uint64_t first_stamp)
      : first_stamp_(first_stamp), objects_(first_stamp), locations_(first_stamp) {}

  // Objects

  // Gives the host a handle to what `make` returns, which is a `std::shared_ptr`.
  template <typename Make>
  void Create(goap_handle* handle, std::string_view name, Make make) {
    goap_handle& made = Out(handle, name);
    RequireIdle();
    made = objects_.Add(decltype(make())::element_type::kKind, make());
  }
  template <typename T>
  T& Get(goap_handle handle) {
    return *static_cast<T*>(Find(handle, T::kKind).get());
  }
  template <typename T>
  std::shared_ptr<T> Share(goap_handle handle) {
    return std::static_pointer_cast<T>(Find(handle, T::kKind));
  }
  // Null for the null handle.
  template <typename T>
  std::shared_ptr<T> ShareIf(goap_handle handle) {
    return handle != 0 ? Share<T>(handle) : nullptr;
  }

  HandleTable<AgentLocation>& locations() { return locations_; }
  // Null unless it is the handle of an agent.
  const AgentLocation* FindAgent(goap_handle handle) {
    return KindOf(handle) == HandleKind::kAgent ? locations_.Find(handle) : nullptr;
  }
  // Events name agents that have been destroyed since, so to ask about one is no mistake.
  Result RefuseIfGone(goap_agent agent) {
    if (KindOf(agent) != HandleKind::kAgent || locations_.Find(agent) != nullptr) return {};
    return {GOAP_BAD_HANDLE, DescribeBadHandle(agent, HandleKind::kAgent)};
  }
  AgentLocation LocationOf(goap_handle handle, HandleKind kind);
  // Says why `handle` does not stand for an object of that kind.
  std::string DescribeBadHandle(goap_handle handle, HandleKind kind) const;

  // Has the object destroyed as soon as no callback can be running.
  Result DestroyLater(goap_handle handle);

  // Callbacks

  // Does `work`, in which the crowd may run the host's callbacks, and then collects its events.
  void Run(CrowdBase& crowd, absl::FunctionRef<void()> work);
  // Does `work`, in which no crowd runs, but a world may call the host.
  void AskWorld(absl::FunctionRef<void()> work);
  // Whether this call may have come from a callback.
  bool busy() const { return running_ != nullptr || asking_world_; }
  bool runs(const CrowdBase& crowd) const { return running_ == &crowd; }
  void RequireIdle() const;
  // As `RequireIdle`, but also passes in a callback that may change the world.
  void RequireWorldWritable() const;
  bool threaded() const;
  // The entry of the context's agent, in the crowd that is running.
  AgentEntry& EntryOf(const Context& context) const;

  // Calls

  ReturnBuffer& returned();
  // Runs one function of the interface, and turns what it returns or throws into a status and a
  // message.
  goap_status Perform(const char* function, CallBody<Instance&> body) noexcept;
  // For an exception that is not an `Error`, after which an object may be half changed.
  void MarkBroken() { broken_ = true; }
  bool broken() const { return broken_; }

 private:
  const std::shared_ptr<Object>& Find(goap_handle handle, HandleKind kind);
  void DestroyPending();

  uint64_t first_stamp_;
  HandleTable<std::shared_ptr<Object>> objects_;
  HandleTable<AgentLocation> locations_;
  CrowdBase* running_ = nullptr;
  bool asking_world_ = false;
  std::atomic<bool> broken_ = false;

  // Guards the rest, which callbacks change from any thread.
  std::mutex mutex_;
  std::vector<goap_handle> to_destroy_;
  std::map<std::thread::id, ReturnBuffer> returned_;
};

// Every function of the interface runs its body through this, so that no exception leaves it.
goap_status Call(goap_instance* goap, const char* function, CallBody<Instance&> body) noexcept;

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_INSTANCE_H_
