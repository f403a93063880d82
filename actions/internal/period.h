#ifndef GOAP_ACTIONS_INTERNAL_PERIOD_H_
#define GOAP_ACTIONS_INTERNAL_PERIOD_H_

#include <algorithm>
#include <optional>

#include "goap/expr.h"
#include "goap/game_time.h"
#include "goap/state.h"

namespace goap::internal::inline actions {

// A timer's period, and how it can change.
struct Period {
  // `kNever` while the timer rests.
  Time In(const State& state) const {
    if (fixed) return *fixed;
    const double seconds = every->Number(state).value_or(0);
    return seconds > 0 ? std::max(Seconds(seconds), Time(1)) : kNever;
  }

  const Expr* every = nullptr;
  // Set if it reads no fact.
  std::optional<Time> fixed = {};
  // Set if it reads a fact that flows: whether it is over, by the clock of `NextTurn`.
  std::optional<Expr> is_over = {};
};

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_PERIOD_H_
