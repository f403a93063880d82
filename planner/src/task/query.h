#ifndef GOAP_PLANNER_SRC_TASK_QUERY_H_
#define GOAP_PLANNER_SRC_TASK_QUERY_H_

#include <span>

#include "actions/internal/domain_data.h"
#include "goap/domain.h"
#include "goap/request.h"
#include "planner/src/task/work.h"

namespace goap::internal::inline planner {

// One request, in terms of the domain's own states. What it points to outlives the search.
struct Query {
  const Domain* domain = nullptr;
  const State* start = nullptr;
  const State* old = nullptr;
  std::span<const Expr> wants = {};
  // The actions that can help and are not disabled, sorted, and the extra cost of each.
  std::span<const ActionId> actions = {};
  std::span<const double> extra_costs = {};
  std::span<const CostCallback> cost_callbacks = {};
  // Where all that is done for it is counted.
  Work* work = nullptr;
  Foresight foresight = Foresight::kRates;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_QUERY_H_
