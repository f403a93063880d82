#ifndef GOAP_PLANNER_INTERNAL_EXPLAIN_TEXT_H_
#define GOAP_PLANNER_INTERNAL_EXPLAIN_TEXT_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "goap/explain.h"

namespace goap::internal::inline planner {

// Follows the name of an action whose time only the game's code knows.
inline constexpr std::string_view kNoDurationOffline =
    " has no duration to take offline, so time away leaves it out; give it one, or set offline to "
    "false";

// One indented line that says where a goal stands among `all`.
std::string VerdictLine(const GoalVerdict& verdict, std::span<const GoalVerdict> all,
                        const Domain& domain);

// A line for each cause and for all behind it, indented by `depth` levels and more.
std::string CauseLines(std::span<const Cause> causes, size_t depth, const Domain& domain);

// For a cause that has a limit or a parity. `asker` is what has the condition, in quotes.
std::string LimitText(const Cause& cause, std::string_view asker, const Domain& domain);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_EXPLAIN_TEXT_H_
