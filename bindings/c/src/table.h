#ifndef GOAP_BINDINGS_C_SRC_TABLE_H_
#define GOAP_BINDINGS_C_SRC_TABLE_H_

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/c/src/error.h"

namespace goap::c {

enum class Kind : uint8_t {
  kBuilder = 1,
  kRegistry,
  kDomain,
  kPlanner,
  kWorld,
  kType,
  kCrowd,
  kGroup,
  kAgent
};

// From the top, a handle has 4 bits of kind, 12 that tell instances apart, 24 of generation and 24
// of index.
inline constexpr int kGenerationShift = 24;
inline constexpr int kTagShift = 48;
inline constexpr int kKindShift = 60;
inline constexpr uint32_t kFieldMask = (1U << kGenerationShift) - 1;
inline constexpr uint32_t kTagMask = (1U << (kKindShift - kTagShift)) - 1;

constexpr Kind KindOf(goap_handle handle) { return static_cast<Kind>(handle >> kKindShift); }
constexpr uint32_t SlotOf(goap_handle handle) { return handle & kFieldMask; }
constexpr uint32_t TagOf(goap_handle handle) { return (handle >> kTagShift) & kTagMask; }

// The objects behind handles. No handle is given out twice.
template <typename T>
class Table {
 public:
  explicit Table(uint32_t tag) : tag_(tag) {}

  goap_handle Add(Kind kind, T value) {
    if (free_.empty()) {
      if (slots_.size() > kFieldMask) Fail(GOAP_REFUSED, "the instance has run out of handles");
      free_.push_back(slots_.size());
      slots_.emplace_back();
    }
    const goap_handle handle = uint64_t{static_cast<uint8_t>(kind)} << kKindShift |
                               uint64_t{tag_} << kTagShift | free_.back();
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
    const uint64_t next = (handle & ((uint64_t{1} << kTagShift) - 1)) + (kFieldMask + 1);
    if (next >> kTagShift == 0) free_.push_back(next);
  }

 private:
  struct Slot {
    goap_handle handle = 0;
    T value = {};
  };

  uint32_t tag_;
  std::vector<Slot> slots_;
  // Each has a generation and an index, as in a handle.
  std::vector<uint64_t> free_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_TABLE_H_
