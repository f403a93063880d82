#ifndef GOAP_PLANNER_SRC_TASK_COROUTINE_H_
#define GOAP_PLANNER_SRC_TASK_COROUTINE_H_

#include <coroutine>
#include <exception>
#include <utility>
#include <variant>

#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// What all coroutines have in common.
struct CoroutinePromise {
  // Runs the innermost one, and each one around it that can then go on. Returns whether it is done.
  bool Resume() {
    if (awaited != nullptr && !awaited->Resume()) return false;
    awaited = nullptr;
    handle.resume();
    return handle.done();
  }

  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  [[noreturn]] void unhandled_exception() { std::terminate(); }

  std::coroutine_handle<> handle;
  CoroutinePromise* awaited = nullptr;
};

// Computes a `T` in slices. It pauses at `co_await Pause(work)`, and runs another
// by `co_await`. What its arguments refer to must outlive it.
//
// GCC 12 miscompiles `if (co_await ...)` in a coroutine that has no local variable.
template <typename T = std::monostate>
class [[nodiscard]] Coroutine {
 public:
  struct promise_type : CoroutinePromise {  // NOLINT(readability-identifier-naming)
    Coroutine get_return_object() {
      handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Coroutine(this);
    }
    void return_value(T value) { result = std::move(value); }

    T result = {};
  };

  Coroutine(Coroutine&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
  ~Coroutine() {
    if (promise_ != nullptr) promise_->handle.destroy();
  }

  // Runs it up to its next pause, and returns whether it is done. Not after that.
  bool Resume() { return promise_->Resume(); }
  T TakeResult() { return std::move(promise_->result); }

  bool await_ready() { return Resume(); }
  template <typename Promise>
  void await_suspend(std::coroutine_handle<Promise> outer) {
    outer.promise().awaited = promise_;
  }
  T await_resume() { return TakeResult(); }

 private:
  explicit Coroutine(promise_type* promise) : promise_(promise) {}

  promise_type* promise_;
};

// Pauses a coroutine if the work is exhausted.
class Pause : public std::suspend_always {
 public:
  explicit Pause(const Work& work) : goes_on_(!work.exhausted()) {}
  bool await_ready() const { return goes_on_; }

 private:
  bool goes_on_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_COROUTINE_H_
