#ifndef GOAP_PLANNER_INTERNAL_FIND_ONCE_H_
#define GOAP_PLANNER_INTERNAL_FIND_ONCE_H_

#include "goap/domain.h"
#include "goap/plan.h"
#include "goap/request.h"

namespace goap::internal::inline planner {

// Plans once, for tools and explanations. It prepares only as much as the search turns out to need,
// and keeps nothing. The goal must be the domain's, or have passed `Domain::Check`.
PlanStatus FindOnce(const Domain& domain, const State& start, const Goal& goal, Plan& plan,
                    const Request& request = {});

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_FIND_ONCE_H_
