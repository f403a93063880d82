#ifndef GOAP_AGENTS_INTERNAL_INSTANT_WATCH_H_
#define GOAP_AGENTS_INTERNAL_INSTANT_WATCH_H_

#include <functional>

#include "goap/runtime.h"

namespace goap::internal::inline agents {

// Has `watch` called whenever an agent of the runtime has played an instant out. It may only read.
// Unlike an outbox, it keeps nothing from being jumped over, and so sees only the end of a jump.
void WatchInstants(Runtime& runtime, std::function<void()> watch);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_INSTANT_WATCH_H_
