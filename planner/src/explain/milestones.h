#ifndef GOAP_PLANNER_SRC_EXPLAIN_MILESTONES_H_
#define GOAP_PLANNER_SRC_EXPLAIN_MILESTONES_H_

#include <vector>

#include "goap/domain.h"
#include "goap/explain.h"

namespace goap::internal::inline planner {

// Adds a warning for each goal that wants an amount of something which a less urgent goal spends as
// an investment. Each purchase would then bring the first goal back.
void FindUndoneMilestones(const Domain& domain, std::vector<Warning>& warnings);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_EXPLAIN_MILESTONES_H_
