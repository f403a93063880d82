#include "worldstate/internal/interval.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "worldstate/internal/packing.h"
#include "worldstate/src/expr/curves.h"

namespace goap::internal::inline worldstate {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();
constexpr double kTwoTo53 = 9007199254740992.0;

// Rounding is monotonic, so computing with the ends encloses a real exactly. A whole number is
// not rounded, so beyond 2^53 its ends must move outward. Results are cut off at the largest real.
Interval Finished(Interval x, Type type) {
  const double magnitude = std::max(std::abs(x.low), std::abs(x.high));
  x.may_fail =
      x.may_fail || magnitude > kLargest || (type == Type::kWhole && magnitude >= kTwoTo63);
  if (type == Type::kWhole) {
    if (std::abs(x.low) >= kTwoTo53) x.low -= std::min(std::abs(x.low), kLargest) * 0x1p-50;
    if (std::abs(x.high) >= kTwoTo53) x.high += std::min(std::abs(x.high), kLargest) * 0x1p-50;
  }
  return {std::clamp(x.low, -kLargest, kLargest), std::clamp(x.high, -kLargest, kLargest),
          x.may_fail};
}

Interval Hull(std::initializer_list<double> values) { return {std::min(values), std::max(values)}; }

Interval Verdict(bool always, bool never) { return {always ? 1.0 : 0.0, never ? 0.0 : 1.0}; }

bool HasZero(Interval x) { return x.low <= 0 && 0 <= x.high; }

Interval Combine(Op op, Interval a) {
  switch (op) {
    case Op::kNot:
      return {1 - a.high, 1 - a.low};
    case Op::kNegate:
      return {-a.high, -a.low};
    case Op::kFloor:
      return {std::floor(a.low), std::floor(a.high)};
    case Op::kCeil:
      return {std::ceil(a.low), std::ceil(a.high)};
    case Op::kAbs:
      return Hull({std::abs(a.low), std::abs(a.high), HasZero(a) ? 0 : std::abs(a.low)});
    case Op::kLogistic:
      return {Sigmoid(a.low), Sigmoid(a.high)};
    case Op::kDegree:
      return {Ramp(a.low, 1), Ramp(a.high, 1)};
    default:
      return {std::sqrt(std::max(a.low, 0.0)), std::sqrt(std::max(a.high, 0.0)), a.low < 0};
  }
}

Interval Combine(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::kAdd:
      return {a.low + b.low, a.high + b.high};
    case Op::kSubtract:
      return {a.low - b.high, a.high - b.low};
    case Op::kMultiply:
      return Hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Op::kDivide:
      if (HasZero(b)) return {a.low >= 0 && b.low >= 0 ? 0 : -kLargest, kLargest, true};
      return Hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Op::kModulo:
      return {std::min(b.low, 0.0), std::max(b.high, 0.0), HasZero(b)};
    case Op::kMin:
    case Op::kAnd:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::kMax:
    case Op::kOr:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::kRamp:
      return {Ramp(a.low, b.high), Ramp(a.high, b.low)};
    case Op::kEqual:
      return Verdict(a.low == b.high && a.high == b.low, a.high < b.low || b.high < a.low);
    case Op::kNotEqual:
      return Combine(Op::kNot, Combine(Op::kEqual, a, b));
    case Op::kLess:
      return Verdict(a.high < b.low, a.low >= b.high);
    case Op::kLessEqual:
      return Verdict(a.high <= b.low, a.low > b.high);
    case Op::kGreater:
      return Combine(Op::kLess, b, a);
    default:
      return Combine(Op::kLessEqual, b, a);
  }
}

Interval Between(Scalar low, Scalar high, Type type) {
  if (type == Type::kChoice) return {-kLargest, kLargest};
  Interval range = Finished({low.real(), high.real()}, type);
  range.may_fail = false;
  return range;
}

struct Encloser {
  Interval operator()(const Node& node) const {
    if (node.op == Op::kInput) {
      return node.type == Type::kFlag ? Interval{0, 1} : Interval{-kLargest, kLargest};
    }
    if (node.op == Op::kConstant) return Between(ConstantOf(node), ConstantOf(node), node.type);
    const auto found = narrowed.find(node.bits);
    return found != narrowed.end() ? found->second : ranges[node.bits];
  }
  Interval operator()(const Node& node, Interval a) const {
    return Finish(node, Combine(node.op, a), a.may_fail);
  }
  Interval operator()(const Node& node, Interval a, Interval b) const {
    return Finish(node, Combine(node.op, a, b), a.may_fail || b.may_fail);
  }
  static Interval Finish(const Node& node, Interval result, bool operand_may_fail) {
    result.may_fail = result.may_fail || operand_may_fail;
    return Finished(result, node.type);
  }

  std::span<const Interval> ranges;
  const std::map<size_t, Interval>& narrowed;
};

}  // namespace

std::vector<Interval> DeclaredRanges(const Schema& schema) {
  std::vector<Interval> ranges;
  ranges.reserve(schema.fact_count());
  for (const Field& field : Packing::Fields(schema)) {
    const auto kind = field.type == Type::kReal ? Scalar::Kind::kReal : Scalar::Kind::kWhole;
    ranges.push_back(Between({field.min, kind}, {field.max, kind}, field.type));
  }
  return ranges;
}

Interval Enclose(Code code, std::span<const Interval> ranges,
                 const std::map<size_t, Interval>& narrowed) {
  return Fold<Interval>(code, Encloser{ranges, narrowed});
}

std::vector<Interval> EncloseEach(Code code, std::span<const Interval> ranges) {
  std::vector<Interval> each;
  each.reserve(code.size());
  Fold<Interval>(code, [&](const Node& node, auto... operands) {
    return each.emplace_back(Encloser{ranges, {}}(node, operands...));
  });
  return each;
}

}  // namespace goap::internal::inline worldstate
