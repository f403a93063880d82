#ifndef GOAP_BEHAVIORS_INTERNAL_GUARDED_H_
#define GOAP_BEHAVIORS_INTERNAL_GUARDED_H_

#include <exception>

#include "goap/behavior.h"

// An exception of the game's must not leave an agent half updated. So it is caught where it leaves
// the callback, counts as that callback's failure, and is thrown again when the call is over.

namespace goap::internal::inline behaviors {

// Calls `call`. If that throws, gives the exception to `keep` and returns false.
template <typename Call, typename Keep>
bool Guard(Call call, [[maybe_unused]] Keep keep) {
#if defined(__cpp_exceptions)
  try {
    call();
  } catch (...) {
    keep(std::current_exception());
    return false;
  }
#else
  call();
#endif
  return true;
}

// The calls of a behavior. None is made for an agent that a callback has destroyed.
struct BehaviorCalls {
  static bool Guard(Context& context, auto call) {
    return context.abandoned() ||
           internal::Guard(call, [&](const std::exception_ptr& thrown) { context.Defer(thrown); });
  }

  // Starts it first if it is `fresh`.
  static Progress Update(const Behavior& behavior, Context& context, RunState run, bool fresh) {
    Progress progress;
    const bool returned = (!fresh || Guard(context, [&] { behavior.Start(context, run); })) &&
                          Guard(context, [&] { progress = behavior.Update(context, run); });
    return returned ? progress : Progress::Failure();
  }

  static void Stop(const Behavior& behavior, Context& context, RunState run, Reason reason) {
    Guard(context, [&] { behavior.Stop(context, run, reason); });
  }
};

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_GUARDED_H_
