#ifndef GOAP_ACTIONS_INTERNAL_TURNS_H_
#define GOAP_ACTIONS_INTERNAL_TURNS_H_

#include <cstdint>

#include "actions/internal/flows.h"
#include "actions/internal/period.h"
#include "goap/expr.h"
#include "goap/game_time.h"
#include "goap/state.h"

// A condition on flowing facts *turns* at a microsecond at which it has become true or false.
namespace goap::internal::inline actions {

// What a condition is evaluated on, while nothing changes but by the flows, which are up to date.
struct Outlook {
  const State& state;
  const Flows& flows;
  Time now;
  // As for `Evaluate`.
  const State* old = nullptr;
  const uint64_t* inputs = nullptr;
  // If not null, it gets the number of operations that were evaluated added.
  int64_t* operations = nullptr;
};

// Its first turn after now and up to `last`, which must not be past the flows' `End`; or `kNever`.
//
// It is exact for a condition that reads one flowing fact once, or only compares sums that move one
// way. Of others it may miss a turn that is undone within 16 ms or a 64th of the time up to it.
Time NextTurn(const Expr& condition, const Outlook& outlook, Time last);

// When a timer that last fired at `fired` is next due, but not before now. If its period flows,
// that is `kNever` unless it is by the flows' `End`.
Time NextFiring(const Period& period, Time fired, const Outlook& outlook);

// What `Period::is_over` is for that period.
Expr IsOver(const Expr& every);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_TURNS_H_
