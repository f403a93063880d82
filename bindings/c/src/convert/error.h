#ifndef GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_
#define GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/internal/text.h"
#include "goap/game_time.h"
#include "goap/goap.h"

// The checks that every function makes of its arguments. Each throws an `Error`, which `Call`
// catches before it can reach the host, or the frames of a call that is under way.
namespace goap::c {

using internal::Cat;
using internal::Quoted;

struct Error {
  goap_status status = GOAP_BAD_ARGUMENT;
  std::string message = {};
};

[[noreturn]] void Throw(goap_status status, std::string message);

template <typename... Parts>
[[noreturn]] void Fail(goap_status status, const Parts&... parts) {
  Throw(status, Cat(parts...));
}

// A file that does not exist is `GOAP_NOT_FOUND`, and any other failure is `otherwise`.
void Require(const absl::Status& status, goap_status otherwise = GOAP_BAD_CONTENT);

template <typename T>
T Take(absl::StatusOr<T> result, goap_status otherwise = GOAP_BAD_CONTENT) {
  Require(result.status(), otherwise);
  return *std::move(result);
}

// In all of these, `name` is the argument or the field as the header has it.

void RequirePointer(bool present, std::string_view name);

template <typename T>
T& Deref(T* pointer, std::string_view name) {
  static_assert(!requires { pointer->size; }, "The host's may be shorter. See sized.h.");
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

// The part of the host's buffer that `needed` entries fill. Sets `*count` even if they do not fit.
template <typename T>
std::span<T> Room(T* buffer, uint32_t capacity, uint32_t* count, size_t needed) {
  Deref(count, "count") = static_cast<uint32_t>(needed);
  if (needed > capacity) {
    Fail(GOAP_SHORT_BUFFER, "the buffer has room for ", capacity, " entries, and needs ", needed);
  }
  return Items(buffer, *count, "the buffer");
}

// These two return `value`.
uint32_t AtMost(uint32_t value, uint32_t last, std::string_view name);
uint32_t Flags(uint32_t value, uint32_t known, std::string_view name);

// So that a later release can give the field a meaning.
void RequireUnused(uint32_t reserved, std::string_view name);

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
Time Span(goap_time value, Time usual, std::string_view name);

// Lets a bulk call go on after an entry has failed.
class Failures {
 public:
  // `describe` gives the message, and is called only for the first failure.
  template <typename Describe>
  void Add(size_t entry, goap_status status, Describe describe) {
    if (count_++ == 0) first_ = {status, Cat("entry ", entry, ": ", describe())};
  }
  // Fails if there was any.
  void Report() const;

 private:
  size_t count_ = 0;
  Error first_;
};

// Text must be UTF-8. Null counts as empty, which `Name` refuses.
std::string_view Text(const char* text, std::string_view name);
std::string_view Name(const char* text, std::string_view name);
// Splits at the commas that are not within parentheses.
std::vector<std::string> List(const char* text, std::string_view name);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_
