#include "planner/src/explain/limits.h"

#include <algorithm>
#include <optional>

#include "planner/src/explain/influence.h"

namespace goap::internal::inline planner {
namespace {

using Comparison = Cause::Limit::Comparison;

std::optional<Cause::Limit> LimitOf(Code side, Scalar reached, Comparison comparison, Code other,
                                    Scalar needed) {
  const std::optional<Value> most = reached.As(side.back().type);
  const std::optional<Value> least = needed.As(other.back().type);
  if (!most || !least) return std::nullopt;
  return Cause::Limit{Postfix::From(side), *most, comparison, *least};
}

// For `more > less`, or with `strict` false for `more >= less`.
std::optional<Cause::Limit> FindShortfall(Code more, Code less, bool strict,
                                          const Reachability& reach) {
  const Scalar highest = reach.Enclose(more).high;
  const Scalar lowest = reach.Enclose(less).low;
  if (strict ? IsLess(lowest, highest) : !IsLess(highest, lowest)) return std::nullopt;
  if (IsLess(reach.EncloseAtStart(more).high, highest)) {
    return LimitOf(more, highest, strict ? Comparison::kMoreThan : Comparison::kAtLeast, less,
                   lowest);
  }
  if (IsLess(lowest, reach.EncloseAtStart(less).low)) {
    return LimitOf(less, lowest, strict ? Comparison::kLessThan : Comparison::kAtMost, more,
                   highest);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Cause> FindLimit(const Expr& condition, Reachability& reach) {
  const Code code = Postfix::Nodes(condition);
  const std::optional<Order> order = AsOrder({code});
  if (!order || order->op == Op::kNotEqual) return std::nullopt;
  Cause cause = {.kind = Cause::Kind::kStopsAt, .conditions = {condition}};
  cause.limit = FindShortfall(order->more, order->less, order->op == Op::kGreater, reach);
  if (!cause.limit && order->op == Op::kEqual)
    cause.limit = FindShortfall(order->less, order->more, /*strict=*/false, reach);
  if (cause.limit) return cause;

  const std::optional<Reachability::Parity> parity = reach.WrongParity(code);
  if (!parity || !ReadsAny(code, reach.written())) return std::nullopt;
  cause.kind = Cause::Kind::kWrongParity;
  cause.parity = {parity->remainder, parity->modulus};
  return cause;
}

}  // namespace goap::internal::inline planner
