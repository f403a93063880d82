#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_HANDLE_TABLE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_HANDLE_TABLE_H_

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/c/src/convert/error.h"

namespace goap::c {

enum class HandleKind : uint8_t {
  kBuilder = 1,
  kRegistry,
  kDomain,
  kPlanner,
  kWorld,
  kType,
  kCrowd,
  kGroup,
  kAgent,
  kScene,
  kObjects,
  kJobBoard
};

// The base of everything that has a handle, but for agents and groups. Each class says which kind
// it is by a constant `kKind`.
struct Object {};

// From the top, a handle has 4 bits of kind, 36 of stamp and 24 of index. The stamp is the slot's
// generation, counted from a number that differs from instance to instance.
inline constexpr int kStampShift = 24;
inline constexpr int kKindShift = 60;
inline constexpr int kStampBits = kKindShift - kStampShift;
inline constexpr uint64_t kStampMask = (uint64_t{1} << kStampBits) - 1;
inline constexpr uint32_t kLastSlot = (1U << kStampShift) - 1;
inline constexpr uint32_t kLastGeneration = (1U << 24) - 1;

constexpr HandleKind KindOf(goap_handle handle) {
  return static_cast<HandleKind>(handle >> kKindShift);
}
constexpr uint32_t SlotOf(goap_handle handle) { return handle & kLastSlot; }
constexpr uint64_t GenerationOf(goap_handle handle, uint64_t first_stamp) {
  return ((handle >> kStampShift) - first_stamp) & kStampMask;
}

// The objects behind handles. No handle is given out twice.
template <typename T>
class HandleTable {
 public:
  explicit HandleTable(uint64_t first_stamp) : first_stamp_(first_stamp) {}

  goap_handle Add(HandleKind kind, T value) {
    if (free_.empty()) {
      if (slots_.size() > kLastSlot) Fail(GOAP_REFUSED, "the instance has run out of handles");
      free_.push_back(Stamped(0, slots_.size()));
      slots_.emplace_back();
    }
    const goap_handle handle = uint64_t{static_cast<uint8_t>(kind)} << kKindShift | free_.back();
    free_.pop_back();
    slots_[SlotOf(handle)] = {handle, std::move(value)};
    return handle;
  }

  // Null unless the handle is in use. Valid until the next `Add`.
  T* Find(goap_handle handle) {
    const uint32_t index = SlotOf(handle);
    const bool found = index < slots_.size() && slots_[index].handle == handle && handle != 0;
    return found ? &slots_[index].value : nullptr;
  }

  // The handle must be in use. A slot is retired after its last generation.
  void Remove(goap_handle handle) {
    slots_[SlotOf(handle)] = {};
    const uint64_t generation = GenerationOf(handle, first_stamp_);
    if (generation < kLastGeneration) free_.push_back(Stamped(generation + 1, SlotOf(handle)));
  }

 private:
  struct Slot {
    goap_handle handle = 0;
    T value = {};
  };

  uint64_t Stamped(uint64_t generation, uint64_t slot) const {
    return ((first_stamp_ + generation) & kStampMask) << kStampShift | slot;
  }

  uint64_t first_stamp_;
  std::vector<Slot> slots_;
  // Each has a stamp and an index, as in a handle.
  std::vector<uint64_t> free_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_HANDLE_TABLE_H_
