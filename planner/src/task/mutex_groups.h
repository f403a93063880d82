#ifndef GOAP_PLANNER_SRC_TASK_MUTEX_GROUPS_H_
#define GOAP_PLANNER_SRC_TASK_MUTEX_GROUPS_H_

#include <vector>

#include "planner/src/task/task.h"

namespace goap::internal::inline planner {

// Flags of which at most one holds, such as `at_home` and `at_forest`. No operator can change that.
struct MutexGroup {
  std::vector<FactId> flags;
  // Whether it can be that none of them holds.
  bool may_be_empty = false;
};

// Finds groups that `start` respects and that are large enough to be worth having. No flag is in
// two.
std::vector<MutexGroup> FindMutexGroups(const Task& task, const State& start);

// What a rule does to a group in which only flag number `held` holds, or none if `held` is the
// number of flags. Returns the same kind of number, or one of these.
inline constexpr int kDoesNotApply = -1;
inline constexpr int kBreaksGroup = -2;
int ApplyToGroup(const Rule& rule, std::span<const FactId> flags, int held);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_MUTEX_GROUPS_H_
