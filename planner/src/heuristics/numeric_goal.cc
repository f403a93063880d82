#include "planner/src/heuristics/numeric_goal.h"

#include <limits>

#include "planner/src/task/costs.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

bool StaysConstant(const Task& task, Code code) {
  return std::ranges::none_of(code, [&](const Node& node) {
    return node.op == Op::kFact && std::ranges::any_of(task.rules(), [&](const Rule& rule) {
             return rule.FindChange(static_cast<FactId>(node.bits)) != nullptr;
           });
  });
}

}  // namespace

std::vector<NumericGoal> NumericGoal::FindAll(const Task& task, std::span<const Expr> wants) {
  std::vector<NumericGoal> numeric_goals;
  for (const Code code : Conjuncts(wants)) {
    const std::optional<Comparison> want = AsComparison(code);
    if (!want || want->op == Op::kNotEqual || task.field(want->fact).type != Type::kWhole ||
        !StaysConstant(task, want->other)) {
      continue;
    }
    for (const bool rising : {true, false}) {
      const bool wants_more = want->op == Op::kGreater || want->op == Op::kGreaterEqual;
      if (want->op != Op::kEqual && wants_more != rising) continue;
      if (const std::optional<NumericGoal> numeric_goal = Create(task, *want, rising))
        numeric_goals.push_back(*numeric_goal);
    }
  }
  return numeric_goals;
}

std::optional<NumericGoal> NumericGoal::Create(const Task& task, const Comparison& want,
                                               bool rising) {
  NumericGoal numeric_goal;
  numeric_goal.fact_ = want.fact;
  numeric_goal.field_ = task.field(want.fact);
  numeric_goal.rising_ = rising;
  numeric_goal.op_ = want.op != Op::kEqual ? want.op : rising ? Op::kGreaterEqual : Op::kLessEqual;
  numeric_goal.threshold_code_ = want.other;
  numeric_goal.least_cost_ = numeric_goal.least_cost_per_unit_ = kInfinity;
  for (const Rule& rule : task.rules()) {
    const Change* change = rule.FindChange(want.fact);
    const double gain = change == nullptr ? 0 : rising ? change->delta.rise : change->delta.fall;
    if (gain <= 0) continue;
    if (gain >= 0x1p53) return std::nullopt;
    numeric_goal.greatest_gain_ =
        std::max(numeric_goal.greatest_gain_, static_cast<uint64_t>(gain));
    numeric_goal.least_cost_ = std::min(numeric_goal.least_cost_, rule.cost);
    numeric_goal.least_cost_per_unit_ =
        std::min(numeric_goal.least_cost_per_unit_, rule.cost / gain);
  }
  return numeric_goal;
}

NumericGoal NumericGoal::Bind(const Task& task, const uint64_t* start, const uint64_t* old) const {
  using Limits = std::numeric_limits<int64_t>;
  const Interval wholes = {Scalar::Whole(Limits::min()), Scalar::Whole(Limits::max())};
  const std::optional<Interval> met =
      Restrict(wholes, op_, task.Evaluate(threshold_code_, start, old));
  NumericGoal bound = *this;
  // If no value meets the want, no estimate is too high.
  bound.threshold_ =
      rising_ ? (met ? met->low : wholes.high).bits : (met ? met->high : wholes.low).bits;
  return bound;
}

}  // namespace goap::internal::inline planner
