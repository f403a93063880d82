#ifndef GOAP_PLANNER_SRC_ROUTES_POOL_H_
#define GOAP_PLANNER_SRC_ROUTES_POOL_H_

#include <cstddef>

#include "goap/state.h"
#include "goap/surroundings.h"
#include "planner/src/routes/route_task.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// *Pooling* puts one object of each kind in view, in place of all of them, so that the methods that
// know nothing of objects can plan. It is like the nearest, with the stock of all. What those
// methods find is only a sketch of a route, and what they fail to find proves nothing.
void PoolObjects(const Domain& domain, const Surroundings& surroundings, size_t most_pooled,
                 State& state, Work& work);

// Whether intervals prove that there is no route, whatever facts the objects have.
bool IsOutOfReach(const RouteTask& task, const State& start, const State& old, const Goal& goal,
                  Work& work);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ROUTES_POOL_H_
