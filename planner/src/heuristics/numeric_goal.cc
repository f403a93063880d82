#include "planner/src/heuristics/numeric_goal.h"

#include <limits>

#include "planner/src/task/costs.h"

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

std::vector<Quota> Quota::FindAll(const Task& task, std::span<const Expr> wants) {
  std::vector<Quota> quotas;
  for (const Code code : Conjuncts(wants)) {
    const std::optional<Comparison> want = AsComparison(code);
    if (!want || want->op == Op::kNotEqual || task.field(want->fact).type != Type::kWhole ||
        !StaysConstant(task, want->other)) {
      continue;
    }
    for (const bool rising : {true, false}) {
      const bool wants_more = want->op == Op::kGreater || want->op == Op::kGreaterEqual;
      if (want->op != Op::kEqual && wants_more != rising) continue;
      if (const std::optional<Quota> quota = Create(task, *want, rising)) quotas.push_back(*quota);
    }
  }
  return quotas;
}

std::optional<Quota> Quota::Create(const Task& task, const Comparison& want, bool rising) {
  Quota quota;
  quota.fact_ = want.fact;
  quota.field_ = task.field(want.fact);
  quota.rising_ = rising;
  quota.strict_ = want.op == Op::kGreater || want.op == Op::kLess;
  quota.threshold_code_ = want.other;
  quota.least_cost_ = quota.least_cost_per_unit_ = kInfinity;
  for (const Rule& rule : task.rules()) {
    const Change* change = rule.FindChange(want.fact);
    const double gain = change == nullptr ? 0 : rising ? change->gain.high : -change->gain.low;
    if (gain <= 0) continue;
    if (gain >= 0x1p53) return std::nullopt;
    quota.greatest_gain_ = std::max(quota.greatest_gain_, static_cast<uint64_t>(gain));
    quota.least_cost_ = std::min(quota.least_cost_, rule.cost);
    quota.least_cost_per_unit_ = std::min(quota.least_cost_per_unit_, rule.cost / gain);
  }
  return quota;
}

Quota Quota::For(const Task& task, const uint64_t* start, const uint64_t* old) const {
  // `> x` is `>= floor(x) + 1`, `>= x` is `>= ceil(x)`, and the other way round for `<`.
  Scalar threshold = task.Evaluate(threshold_code_, start, old);
  threshold = Compute(rising_ == strict_ ? Op::kFloor : Op::kCeil, threshold);
  if (strict_) threshold = Compute(Op::kAdd, threshold, Scalar::Whole(rising_ ? 1 : -1));
  // One beyond 64 bits is met always or never, so the nearest that fits claims nothing false.
  using Limits = std::numeric_limits<int64_t>;
  const bool low =
      threshold.has_value() ? threshold.real() < 0 : threshold.kind == Scalar::Kind::kTooLow;
  Quota bound = *this;
  bound.threshold_ = threshold.kind == Scalar::Kind::kWhole ? threshold.bits
                     : low                                  ? Limits::min()
                                                            : Limits::max();
  return bound;
}

}  // namespace goap::internal::inline planner
