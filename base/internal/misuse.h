#ifndef GOAP_BASE_INTERNAL_MISUSE_H_
#define GOAP_BASE_INTERNAL_MISUSE_H_

#include "absl/functional/function_ref.h"

// For a game that breaks the rules of docs/reference/callbacks.md.

namespace goap::internal {

// Tells the game's `MisuseHandler`, and returns whether there is one.
bool ReportMisuse(const char* misuse);

// Ends the program with that message, where going on would corrupt memory and nothing can be
// refused.
[[noreturn]] void Abort(const char* misuse);

// The planner has no exceptions, so one of the game's passes through it and runs no
// destructor. These two see it all the same.

// Calls `work`, and `if_thrown` as an exception leaves it.
void CallWatching(absl::FunctionRef<void()> work, absl::FunctionRef<void()> if_thrown);
// Calls `work`, and ends the program if that throws.
void CallOrTerminate(absl::FunctionRef<void()> work) noexcept;

}  // namespace goap::internal

#endif  // GOAP_BASE_INTERNAL_MISUSE_H_
