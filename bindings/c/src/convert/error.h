#ifndef GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_
#define GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "absl/status/statusor.h"
#include "base/internal/text.h"
#include "goap/goap.h"

namespace goap::c {

using internal::Cat;
using internal::Quoted;

// What a function of the interface comes to. An answer that a correct program can get, such as a
// refusal or a short buffer, is returned. Only a mistake is thrown, because a throw is slow, and
// ends a game that is built without exceptions.
struct [[nodiscard]] Result {
  bool ok() const { return status == GOAP_OK; }

  goap_status status = GOAP_OK;
  std::string message = {};
};

template <typename... Parts>
Result Refuse(goap_status status, const Parts&... parts) {
  return {status, Cat(parts...)};
}

// A file that does not exist is `GOAP_NOT_FOUND`, and any other failure is `otherwise`.
Result ResultOf(const absl::Status& status, goap_status otherwise = GOAP_BAD_CONTENT);

// Refers to a function that returns a `Result`, or nothing if it has no refusal to give.
template <typename... Arguments>
class CallBody {
 public:
  template <typename Function>
  CallBody(const Function& function)  // NOLINT(google-explicit-constructor): as `FunctionRef`.
      : function_(&function), call_([](const void* self, Arguments... arguments) {
          const Function& body = *static_cast<const Function*>(self);
          if constexpr (std::is_void_v<decltype(body(arguments...))>) {
            body(arguments...);
            return Result();
          } else {
            return Result(body(arguments...));
          }
        }) {}

  Result operator()(Arguments... arguments) const { return call_(function_, arguments...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

// A mistake in the program, or in its content. `Call` catches it before it can reach the host, or
// the frames of an outer call.
struct Error : Result {};

// Names the function of the interface that this thread is in, for as long as it lasts.
class CurrentFunction {
 public:
  explicit CurrentFunction(const char* name);
  CurrentFunction(const CurrentFunction&) = delete;
  CurrentFunction& operator=(const CurrentFunction&) = delete;
  ~CurrentFunction();

 private:
  const char* outer_;
};

// Tells the host's handler of misuse first, since a throw may end the program.
[[noreturn]] void Throw(Result mistake);

template <typename... Parts>
[[noreturn]] void Fail(goap_status status, const Parts&... parts) {
  Throw(Refuse(status, parts...));
}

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
  Result Summary() const;

 private:
  size_t count_ = 0;
  Result first_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_CONVERT_ERROR_H_
