#include "bindings/c/src/instance/instance.h"

#include <algorithm>
#include <new>
#include <utility>

#include "base/internal/misuse.h"
#include "bindings/c/src/instance/allocator.h"
#include "goap/misuse.h"

namespace goap::c {
namespace {

// The words of a `goap_instance`. The seal is the address of the `Instance` XOR a hash of the
// struct's own address, so it is wrong in a copy of the struct, and in one that was never opened.
enum Word : uint8_t { kAddress, kSeal, kOpenings };

uint64_t HashOfAddress(const goap_instance* goap) {
  return uint64_t{reinterpret_cast<uintptr_t>(goap)} * 0x9E3779B97F4A7C15;
}

std::string_view NounOf(HandleKind kind) {
  constexpr std::string_view kNouns[] = {"a builder", "a registry",    "a domain", "a planner",
                                         "a world",   "an agent type", "a crowd",  "a group",
                                         "an agent",  "a scene",       "objects",  "a job board"};
  const size_t index = static_cast<size_t>(kind) - 1;
  return index < std::size(kNouns) ? kNouns[index] : "";
}

bool IsAgentOrGroup(goap_handle handle) {
  return KindOf(handle) == HandleKind::kAgent || KindOf(handle) == HandleKind::kGroup;
}

}  // namespace

const char* ReturnBuffer::Keep(std::string text) { return (text_ = std::move(text)).c_str(); }

goap_value ReturnBuffer::Keep(Datum datum) {
  datum_ = std::move(datum);
  lists_ = {};
  return ToC(datum_, lists_);
}

Instance* Instance::Of(const goap_instance* goap) {
  if (goap == nullptr || goap->opaque[kSeal] != (goap->opaque[kAddress] ^ HashOfAddress(goap))) {
    return nullptr;
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the struct has one layout on every platform.
  return reinterpret_cast<Instance*>(static_cast<uintptr_t>(goap->opaque[kAddress]));
}

const std::shared_ptr<Object>& Instance::Find(goap_handle handle, HandleKind kind) {
  const std::shared_ptr<Object>* object = KindOf(handle) == kind ? objects_.Find(handle) : nullptr;
  if (object == nullptr) Fail(GOAP_BAD_HANDLE, DescribeBadHandle(handle, kind));
  return *object;
}

AgentLocation Instance::LocationOf(goap_handle handle, HandleKind kind) {
  const AgentLocation* location = KindOf(handle) == kind ? locations_.Find(handle) : nullptr;
  if (location == nullptr) Fail(GOAP_BAD_HANDLE, DescribeBadHandle(handle, kind));
  return *location;
}

std::string Instance::DescribeBadHandle(goap_handle handle, HandleKind kind) const {
  const std::string_view given = NounOf(KindOf(handle));
  const std::string expected = Cat("expected ", NounOf(kind).empty() ? "a handle" : NounOf(kind));
  if (handle == 0) return Cat(expected, ", found the null handle");
  if (given.empty()) return Cat(expected, ", found a number that is no handle");
  if (GenerationOf(handle, first_stamp_) > kLastGeneration) {
    return Cat(expected, ", found a handle of another instance");
  }
  if (KindOf(handle) != kind) return Cat(expected, ", found ", given);
  return Cat(expected, ", found one that has been destroyed");
}

Result Instance::DestroyLater(goap_handle handle) {
  const AgentLocation* const location = IsAgentOrGroup(handle) ? locations_.Find(handle) : nullptr;
  // Objects can go in any order, so an agent may have gone with its crowd.
  if (location == nullptr && objects_.Find(handle) == nullptr) {
    return {GOAP_BAD_HANDLE, DescribeBadHandle(handle, KindOf(handle))};
  }
  // The agent leaves its crowd first, so that it gets no further turn in this frame.
  if (location != nullptr && runs(*location->crowd)) location->crowd->Detach(handle, location->id);
  const std::lock_guard lock(mutex_);
  to_destroy_.push_back(handle);
  return {};
}

void Instance::DestroyPending() {
  // Stopping an agent runs callbacks, which may destroy more. Threads may have queued the handles
  // in any order, so they are sorted.
  while (!to_destroy_.empty()) {
    std::vector<goap_handle> handles = std::exchange(to_destroy_, {});
    std::ranges::sort(handles, {},
                      [](goap_handle handle) { return std::pair(KindOf(handle), SlotOf(handle)); });
    for (const goap_handle handle : handles) {
      if (const AgentLocation* location = locations_.Find(handle)) {
        location->crowd->Remove(handle);
      } else if (objects_.Find(handle) != nullptr) {
        if (KindOf(handle) == HandleKind::kCrowd) Get<CrowdBase>(handle).RemoveAll();
        objects_.Remove(handle);
      }
    }
  }
}

void Instance::Run(CrowdBase& crowd, absl::FunctionRef<void()> work) {
  if (busy()) return work();
  running_ = &crowd;
  try {
    work();
  } catch (...) {
    running_ = nullptr;
    throw;
  }
  running_ = nullptr;
  crowd.CollectEvents();
}

void Instance::AskWorld(absl::FunctionRef<void()> work) {
  // Callbacks on several threads can change nothing anyway, and would race for the flag.
  if (threaded() || asking_world_) return work();
  asking_world_ = true;
  try {
    work();
  } catch (...) {
    asking_world_ = false;
    throw;
  }
  asking_world_ = false;
}

void Instance::RequireIdle() const {
  if (busy()) Fail(GOAP_BUSY, "this cannot be done from a callback");
}

void Instance::RequireWorldWritable() const {
  if (!busy() || (!asking_world_ && running_->world_writable())) return;
  Fail(GOAP_BUSY, "this cannot be done from ",
       threaded() ? "a callback of a crowd with threads"
                  : "a check, a condition or a world's callback");
}

bool Instance::threaded() const { return running_ != nullptr && running_->threaded(); }

AgentEntry& Instance::EntryOf(const Context& context) const {
  return running_->EntryOf(context.agent());
}

ReturnBuffer& Instance::returned() {
  const std::lock_guard lock(mutex_);
  return returned_[std::this_thread::get_id()];
}

goap_status Instance::Perform(const char* function, CallBody<Instance&> body) noexcept {
  if (broken_) return GOAP_BROKEN;
  const CurrentFunction current(function);
  const uint32_t refused = RefusedAllocations();
  try {
    const Result result = [&]() -> Result {
      try {
        return body(*this);
      } catch (Error& error) {
        return std::move(error);
      }
    }();
    if (RefusedAllocations() != refused) throw std::bad_alloc();
    if (!busy() && !broken_) DestroyPending();
    if (!result.ok()) returned().message = Cat(function, ": ", result.message);
    if (!broken_) return result.status;
  } catch (...) {
    MarkBroken();
  }
  return GOAP_BROKEN;
}

goap_status Call(goap_instance* goap, const char* function, CallBody<Instance&> body) noexcept {
  if (Instance* const instance = Instance::Of(goap)) return instance->Perform(function, body);
  internal::ReportMisuse(goap_message(goap));
  return GOAP_BAD_HANDLE;
}

extern "C" {

GOAP_API uint32_t goap_version() { return GOAP_VERSION; }

GOAP_API void goap_set_misuse_handler(goap_misuse_handler handler, void* user) {
  SetMisuseHandler(handler, user);
}

GOAP_API goap_status goap_open(goap_instance* goap) {
  if (goap == nullptr) return GOAP_BAD_HANDLE;
  if (Instance::Of(goap) != nullptr) {
    return Call(goap, __func__,
                [](Instance&) { Fail(GOAP_REFUSED, "the instance is open already"); });
  }
  // The first stamp of its handles, which tells them from those of other instances, and from those
  // that this struct gave out before it was last closed.
  const uint64_t scattered = HashOfAddress(goap) + ++goap->opaque[kOpenings] * 0xBF58476D1CE4E5B9;
  auto* const instance = new (std::nothrow) Instance(scattered >> (64 - kStampBits));
  if (instance == nullptr) return GOAP_BROKEN;
  goap->opaque[kAddress] = reinterpret_cast<uintptr_t>(instance);
  goap->opaque[kSeal] = goap->opaque[kAddress] ^ HashOfAddress(goap);
  return GOAP_OK;
}

GOAP_API goap_status goap_close(goap_instance* goap) {
  Instance* const instance = Instance::Of(goap);
  if (instance == nullptr || instance->busy()) {
    return Call(goap, __func__, [](Instance& busy) { busy.RequireIdle(); });
  }
  goap->opaque[kAddress] = goap->opaque[kSeal] = 0;
  delete instance;
  return GOAP_OK;
}

GOAP_API const char* goap_message(goap_instance* goap) {
  if (goap == nullptr) return "the instance is null";
  const char* message =
      Instance::Of(goap) != nullptr
          ? "memory ran out or a callback threw, and the instance can only be closed"
          : "the instance is not open, or has been moved since it was opened";
  try {
    Instance* const instance = Instance::Of(goap);
    if (instance != nullptr && !instance->broken()) message = instance->returned().message.c_str();
  } catch (...) {
    Instance::Of(goap)->MarkBroken();
  }
  return message;
}

GOAP_API goap_status goap_destroy(goap_instance* goap, goap_handle handle) {
  return Call(goap, __func__, [&](Instance& instance) { return instance.DestroyLater(handle); });
}

}  // extern "C"
}  // namespace goap::c
