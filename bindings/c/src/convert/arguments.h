#ifndef GOAP_BINDINGS_C_SRC_CONVERT_ARGUMENTS_H_
#define GOAP_BINDINGS_C_SRC_CONVERT_ARGUMENTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "bindings/c/src/convert/error.h"
#include "goap/game_time.h"

// The checks that functions make of their arguments. Each throws an `Error` with `name` in its
// message, which is the argument or the field as goap.h has it.
namespace goap::c {

void RequirePointer(bool present, std::string_view name);

template <typename T>
T& Deref(T* pointer, std::string_view name) {
  static_assert(!requires { pointer->size; }, "Use Sized, which checks the size.");
  RequirePointer(pointer != nullptr, name);
  return *pointer;
}

// An output, which stays zero if the call fails.
template <typename T>
T& Out(T* pointer, std::string_view name) {
  return Deref(pointer, name) = T();
}

// An array, which may be null if it is empty.
template <typename T>
std::span<T> Items(T* items, uint32_t count, std::string_view name) {
  if (count == 0) return {};
  return {&Deref(items, name), count};
}

// Fills the host's buffer with what `convert` makes of each of `items`. It sets `*count` even if
// they do not fit.
template <typename Range, typename T, typename Convert = std::identity>
Result Fill(const Range& items, T* buffer, uint32_t capacity, uint32_t* count,
            Convert convert = {}) {
  const auto needed = static_cast<size_t>(std::ranges::distance(items));
  Deref(count, "count") = static_cast<uint32_t>(needed);
  if (needed > capacity) {
    return Refuse(GOAP_SHORT_BUFFER, "the buffer has room for ", capacity, " entries, and needs ",
                  needed);
  }
  std::ranges::transform(items, Items(buffer, *count, "the buffer").begin(), convert);
  return {};
}

// A struct that begins with its size. Another size than this library's means that the host has
// forgotten to set it, or was compiled with another header.
template <typename T>
T& Sized(T* given, std::string_view name) {
  RequirePointer(given != nullptr, name);
  if (given->size == sizeof(T)) return *given;
  Fail(GOAP_BAD_ARGUMENT, "the size of ", name, " is ", given->size, ", not ", sizeof(T),
       "; set it to the struct's sizeof, and compile with this library's header");
}

// An array of them, which may be null if it is empty.
template <typename T>
std::span<T> SizedItems(T* given, uint32_t count, std::string_view name) {
  for (uint32_t i = 0; i < count; ++i) Sized(given + i, name);
  return {given, count};
}

// Gives the host a result in a struct that has passed `Sized`, or does nothing for null.
template <typename T>
void WriteSized(T* out, T result) {
  result.size = sizeof(T);
  if (out != nullptr) *out = result;
}

// These two return `value`.
uint32_t AtMost(uint32_t value, uint32_t last, std::string_view name);
uint32_t Flags(uint32_t value, uint32_t known, std::string_view name);

// The C++ enumerator that has the same number, up to `last`.
template <typename Enum>
Enum EnumOf(uint32_t value, Enum last, std::string_view name) {
  return static_cast<Enum>(AtMost(value, static_cast<uint32_t>(last), name));
}

void RequireAmount(double value, std::string_view name);

// A finite number that is not negative, where 0 stands for `usual` and `GOAP_ZERO` for 0.
template <typename T>
T Amount(T value, std::type_identity_t<T> usual, std::string_view name) {
  if (value == static_cast<T>(GOAP_ZERO)) return 0;
  RequireAmount(static_cast<double>(value), name);
  return value == 0 ? usual : value;
}

// The most work that a call may do, where 0 is no limit.
int64_t Limit(int64_t value, std::string_view name);

// As `Amount`, for a span of time.
Time TimeAmount(goap_time value, Time usual, std::string_view name);

// Text must be UTF-8. Null counts as empty, which `Name` refuses.
std::string_view Text(const char* text, std::string_view name);
std::string_view Name(const char* text, std::string_view name);
// Splits at the commas that are not within parentheses.
std::vector<std::string> List(const char* text, std::string_view name);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CONVERT_ARGUMENTS_H_
