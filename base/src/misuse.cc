#include "base/internal/misuse.h"

#include <cstdio>
#include <cstdlib>

#include "goap/misuse.h"

namespace goap {
namespace {

MisuseHandler misuse_handler = nullptr;
void* misuse_user = nullptr;

}  // namespace

void SetMisuseHandler(MisuseHandler handler, void* user) {
  misuse_handler = handler;
  misuse_user = user;
}

namespace internal {

bool ReportMisuse(const char* misuse) {
  if (misuse_handler == nullptr) return false;
  misuse_handler(misuse_user, misuse);
  return true;
}

void Abort(const char* misuse) {
  if (!ReportMisuse(misuse)) std::fprintf(stderr, "goap: %s\n", misuse);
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

}  // namespace internal
}  // namespace goap
