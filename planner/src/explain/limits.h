#ifndef GOAP_PLANNER_SRC_EXPLAIN_LIMITS_H_
#define GOAP_PLANNER_SRC_EXPLAIN_LIMITS_H_

#include <optional>

#include "goap/explain.h"
#include "worldstate/internal/reachability.h"

namespace goap::internal::inline planner {

// What an explanation gives `Reachability::Finish`: some tens of milliseconds.
inline constexpr int64_t kMostOperations = 2'000'000;

// Why a comparison of numbers fails in every state that `reach` encloses, if it does, and if the
// numbers move toward it at all: a cause of the kind `kStopsAt` or `kWrongParity`.
std::optional<Cause> FindLimit(const Expr& condition, Reachability& reach);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_EXPLAIN_LIMITS_H_
