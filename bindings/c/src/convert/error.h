#ifndef GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_
#define GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_

#include <cstddef>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "base/internal/text.h"
#include "goap/goap.h"

namespace goap::c {

using internal::Cat;
using internal::Quoted;

// How a function of the interface fails. `Call` catches it before it can reach the host, or the
// frames of an outer call.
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

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_
