#ifndef GOAP_PLANNER_SRC_TASK_MOVE_PRUNING_H_
#define GOAP_PLANNER_SRC_TASK_MOVE_PRUNING_H_

#include <cstdint>
#include <span>
#include <vector>

#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"

namespace goap::internal::inline planner {

// For each rule in turn, the set of rules that may follow it in a cheapest plan, one bit each.
// Empty if there are too many rules to compare in pairs.
//
// `go_forest` and then `go_mill` is never part of one: the second alone does as much, for less. So
// is `draw` and then `holster`. This holds whatever is disabled and whatever constant costs are
// added, but not under cost callbacks.
std::vector<uint64_t> FindAllowedSuccessors(std::span<const Rule> rules, const Relevance& relevance,
                                            std::span<const Field> fields);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_MOVE_PRUNING_H_
