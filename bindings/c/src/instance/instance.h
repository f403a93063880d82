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
#include "bindings/c/src/instance/handle_table.h"
#include "goap/context.h"
#include "goap/event.h"

namespace goap::c {

class CrowdObject;
struct Member;

// What the library has handed to one thread of the host's.
class Replies {
 public:
  const char* Keep(std::string text);
  goap_value Keep(Datum datum);

  std::string message;

 private:
  std::string text_;
  Datum datum_;
  ListStore lists_;
};

// Where an agent or a group is. Bulk calls need no more than this, so it lies in the table itself.
struct Place {
  CrowdObject* crowd = nullptr;
  AgentId id = AgentId::kNone;
  Member* member = nullptr;
};

// The objects behind a `goap_instance`. While a crowd runs on several threads, nothing is added to
// its tables or removed from them, so callbacks read them without a lock.
class Instance {
 public:
  // Null unless `goap` is open.
  static Instance* Of(const goap_instance* goap);

  explicit Instance(uint64_t first_stamp)
      : first_stamp_(first_stamp), objects_(first_stamp), places_(first_stamp) {}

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

  Table<Place>& places() { return places_; }
  // Null unless it is the handle of an agent.
  const Place* FindAgent(goap_handle handle) {
    return KindOf(handle) == Kind::kAgent ? places_.Find(handle) : nullptr;
  }
  Place PlaceOf(goap_handle handle, Kind kind);
  // Why that is not the handle of an object of that kind.
  std::string Complaint(goap_handle handle, Kind kind) const;

  // Has the object destroyed as soon as no callback can be running.
  void Condemn(goap_handle handle);

  // Callbacks

  // Does `work`, in which the crowd may run the host's callbacks, and then collects its events.
  void Run(CrowdObject& crowd, absl::FunctionRef<void()> work);
  // Whether this call may have come from a callback.
  bool busy() const { return running_ != nullptr; }
  bool runs(const CrowdObject& crowd) const { return running_ == &crowd; }
  void RequireIdle() const;
  // Passes in the callbacks that may change the world, too.
  void RequireOpen() const;
  bool threaded() const;
  // The agent that a callback is about to be run for.
  Member& MemberOf(const Context& context) const;

  // Calls

  Replies& replies();
  // Runs one function of the interface, and turns whatever it throws into a status and a message.
  goap_status Perform(const char* function, absl::FunctionRef<void(Instance&)> body) noexcept;
  // For an exception that is not an `Error`, after which an object may be half changed.
  void Break() { broken_ = true; }
  bool broken() const { return broken_; }

 private:
  const std::shared_ptr<void>& Find(goap_handle handle, Kind kind);
  void DestroyCondemned();

  uint64_t first_stamp_;
  Table<std::shared_ptr<void>> objects_;
  Table<Place> places_;
  CrowdObject* running_ = nullptr;
  std::atomic<bool> broken_ = false;

  // Guards the rest, which callbacks change from any thread.
  std::mutex mutex_;
  std::vector<goap_handle> condemned_;
  std::map<std::thread::id, Replies> replies_;
};

// The frame of every function of the interface.
inline goap_status Call(goap_instance* goap, const char* function,
                        absl::FunctionRef<void(Instance&)> body) noexcept {
  Instance* const instance = Instance::Of(goap);
  return instance != nullptr ? instance->Perform(function, body) : goap_status{GOAP_BAD_HANDLE};
}

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_INSTANCE_H_
