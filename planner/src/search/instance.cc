#include "planner/src/search/instance.h"

#include "planner/src/task/costs.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {

std::span<const double> Instance::LeastCosts() {
  for (auto op = static_cast<uint32_t>(least_costs_.size()); op < task().operator_count(); ++op) {
    least_costs_.push_back(enabled(op) ? task().rules()[op].cost + extra_cost(op) : kInfinity);
  }
  return least_costs_;
}

void Instance::BindNumericGoals() {
  // PDBs know better than a numeric goal on a fact with few values, unless they measure from it.
  const bool pdbs_suffice =
      !pdbs_->empty() && std::ranges::all_of(problem_->numeric_goals, &NumericGoal::is_fixed);
  for (const NumericGoal& numeric_goal : problem_->numeric_goals) {
    if (pdbs_suffice && task().field(numeric_goal.fact()).mask < 256) continue;
    numeric_goals_.push_back(numeric_goal.Bind(task(), start(), old()));
  }
}

void Instance::Customize(const State& start, const Request& request) {
  for (const ActionId action : request.disabled) Disable(task().FindOperator(action));
  if (request.extra_costs.empty() && request.cost_callbacks.empty()) return;
  has_extras_ = true;
  extra_costs_.assign(task().operator_count(), 0);
  for (const auto& [action, cost] : request.extra_costs) {
    const uint32_t op = task().FindOperator(action);
    if (op == Task::kNoOperator) continue;
    extra_costs_[op] += Sanitized(cost);
    if (extra_costs_[op] == kInfinity) Disable(op);
  }
  callbacks_ = request.cost_callbacks;
  if (!callbacks_.empty()) callback_state_ = start;
}

void Instance::Disable(uint32_t op) {
  if (op == Task::kNoOperator) return;
  if (!has_disabled()) {
    own_enabled_.assign(task().all_operators().begin(), task().all_operators().end());
    enabled_ = own_enabled_.data();
  }
  own_enabled_[op / 64] &= ~(uint64_t{1} << (op % 64));
}

double Instance::ExtraCost(uint32_t op, const uint64_t* words) {
  double extra = extra_costs_[op];
  const std::span<const Field> fields = Packing::Fields(task().schema());
  for (const CostCallback& callback : callbacks_) {
    if (callback.action != task().action(op) || !callback.cost) continue;
    for (const FactId fact : callback.reads) {
      if (Index(fact) >= fields.size()) continue;
      Store(fact, Load(task().field(fact), words), callback_state_);
    }
    extra += Sanitized(callback.cost(callback_state_));
  }
  return extra;
}

}  // namespace goap::internal::inline planner
