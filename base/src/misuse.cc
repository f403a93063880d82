// Unlike the rest of the library, this file is compiled with exceptions.

#include "base/internal/misuse.h"

#include <cstdio>
#include <cstdlib>

namespace goap::internal {

void Abort(const char* misuse) {
  std::fprintf(stderr, "goap: %s\n", misuse);
  std::abort();
}

// With a destructor and not a handler, it also compiles where exceptions cannot be had.
void CallWatching(absl::FunctionRef<void()> work, absl::FunctionRef<void()> if_thrown) {
  struct Watch {
    ~Watch() {
      if (!returned) if_thrown();
    }
    absl::FunctionRef<void()> if_thrown;
    bool returned = false;
  } watch = {if_thrown};
  work();
  watch.returned = true;
}

void CallOrTerminate(absl::FunctionRef<void()> work) noexcept { work(); }

}  // namespace goap::internal
