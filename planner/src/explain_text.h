#ifndef GOAP_PLANNER_SRC_EXPLAIN_TEXT_H_
#define GOAP_PLANNER_SRC_EXPLAIN_TEXT_H_

#include <cstddef>
#include <span>
#include <string>

#include "goap/explain.h"

namespace goap::internal {

// One indented line that says where a goal stands among `all`.
std::string VerdictLine(const GoalVerdict& verdict, std::span<const GoalVerdict> all,
                        const Domain& domain);

// A line for each cause and for all behind it, indented by `depth` levels and more.
std::string CauseLines(std::span<const Cause> causes, size_t depth, const Domain& domain);

}  // namespace goap::internal

#endif  // GOAP_PLANNER_SRC_EXPLAIN_TEXT_H_
