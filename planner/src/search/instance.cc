#include "planner/src/search/instance.h"

#include "planner/src/task/costs.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {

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
      fields[Index(fact)].Write(Packing::Words(callback_state_).data(),
                                task().field(fact).Read(words));
    }
    extra += Sanitized(callback.cost(callback_state_));
  }
  return extra;
}

}  // namespace goap::internal::inline planner
