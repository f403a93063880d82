#ifndef GOAP_BINDINGS_C_SRC_CONVERT_ARGUMENTS_H_
#define GOAP_BINDINGS_C_SRC_CONVERT_ARGUMENTS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "bindings/c/src/convert/error.h"

// The structs that begin with their size. A host that was built with an earlier header has shorter
// ones, so the library only ever works on copies.
//
// The first field that a release appends to one must be 64 bits wide. A narrower one could lie in
// the padding that some 32-bit platforms have at the end, which an earlier host has not zeroed.
namespace goap::c {

// Where the struct's fields ended when it was first released.
template <typename T>
inline constexpr size_t kFirstSize = 0;

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-macro-parentheses)
#define GOAP_FIRST_ENDED_WITH(type, field) \
  template <>                              \
  inline constexpr size_t kFirstSize<type> = offsetof(type, field) + sizeof(type::field)
GOAP_FIRST_ENDED_WITH(goap_action_options, behavior);
GOAP_FIRST_ENDED_WITH(goap_agent_info, step_duration);
GOAP_FIRST_ENDED_WITH(goap_agent_options, seed);
GOAP_FIRST_ENDED_WITH(goap_agent_type_options, sense);
GOAP_FIRST_ENDED_WITH(goap_behavior_options, stop);
GOAP_FIRST_ENDED_WITH(goap_binding, outcome);
GOAP_FIRST_ENDED_WITH(goap_crowd_options, distance);
GOAP_FIRST_ENDED_WITH(goap_domain_options, name);
GOAP_FIRST_ENDED_WITH(goap_fact_options, one_of);
GOAP_FIRST_ENDED_WITH(goap_frame_report, waiting);
GOAP_FIRST_ENDED_WITH(goap_goal_options, priority);
GOAP_FIRST_ENDED_WITH(goap_info, note);
GOAP_FIRST_ENDED_WITH(goap_level, reserved);
GOAP_FIRST_ENDED_WITH(goap_machine_options, variable);
GOAP_FIRST_ENDED_WITH(goap_machine_state, name);
GOAP_FIRST_ENDED_WITH(goap_memory, feeds);
GOAP_FIRST_ENDED_WITH(goap_mood_options, raised_by);
GOAP_FIRST_ENDED_WITH(goap_parameter, name);
GOAP_FIRST_ENDED_WITH(goap_plan, expanded);
GOAP_FIRST_ENDED_WITH(goap_registry_options, strike);
GOAP_FIRST_ENDED_WITH(goap_request, wants);
GOAP_FIRST_ENDED_WITH(goap_sensor, sense);
GOAP_FIRST_ENDED_WITH(goap_sight, feeds);
GOAP_FIRST_ENDED_WITH(goap_squad_member, feeds);
GOAP_FIRST_ENDED_WITH(goap_squad_order_options, last);
GOAP_FIRST_ENDED_WITH(goap_summary, remaining);
GOAP_FIRST_ENDED_WITH(goap_timer_options, effects);
GOAP_FIRST_ENDED_WITH(goap_transition, on);
GOAP_FIRST_ENDED_WITH(goap_tree_options, name);
GOAP_FIRST_ENDED_WITH(goap_variable_options, name);
GOAP_FIRST_ENDED_WITH(goap_world_options, path_length);
#undef GOAP_FIRST_ENDED_WITH
// NOLINTEND(bugprone-sizeof-expression, bugprone-macro-parentheses)

// The size that the host's struct has, if it is one that some release has had.
template <typename T>
uint32_t SizeOf(const T* given, std::string_view name) {
  static_assert(kFirstSize<T> > 0, "List the struct above.");
  RequirePointer(given != nullptr, name);
  uint32_t size = 0;
  std::memcpy(&size, given, sizeof(size));
  if (size >= kFirstSize<T> && size <= sizeof(T)) return size;
  Fail(GOAP_BAD_ARGUMENT, "the size of ", name, " is ", size, ", not ", sizeof(T), "; ",
       size > sizeof(T) ? "use a library as new as the header" : "set it to the struct's sizeof");
}

// A copy, with zero in the fields that the host does not have.
template <typename T>
T Sized(const T* given, std::string_view name) {
  T copy = {};
  std::memcpy(&copy, given, SizeOf(given, name));
  return copy;
}

// The same for an array, which may be null if it is empty.
template <typename T>
std::vector<T> SizedItems(const T* given, uint32_t count, std::string_view name) {
  std::vector<T> copies;
  const auto* next = reinterpret_cast<const std::byte*>(given);
  for (uint32_t i = 0; i < count; ++i) {
    next += copies.emplace_back(Sized(reinterpret_cast<const T*>(next), name)).size;
  }
  return copies;
}

// The host's struct for a result, or its array of them. The first has the size of all.
template <typename T>
class SizedOut {
 public:
  // Takes no result.
  SizedOut() = default;
  SizedOut(T* first, std::string_view name) : first_(first), size_(SizeOf(first, name)) {}

  static SizedOut IfGiven(T* first, std::string_view name) {
    return first != nullptr ? SizedOut(first, name) : SizedOut();
  }

  // Gives the host the fields that it has.
  void Write(T result, size_t entry = 0) const {
    if (first_ == nullptr) return;
    result.size = size_;
    std::memcpy(reinterpret_cast<std::byte*>(first_) + entry * size_, &result, size_);
  }

 private:
  T* first_ = nullptr;
  uint32_t size_ = 0;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CONVERT_ARGUMENTS_H_
