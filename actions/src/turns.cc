#include "actions/internal/turns.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "worldstate/internal/interval.h"

namespace goap::internal::inline actions {
namespace {

// A condition as a function of time, with all that stands still worked out beforehand.
//
// A turn is looked for by bisection. Courses are monotonic, so their ends enclose them over a span,
// and a span over which the condition's interval is a single value has no turn. Intervals alone
// never settle a condition such as `a >= b` of two equal courses. So a short span is also passed
// over if its ends have the same *shape*: every part has the same sign, and every `min`, `max`,
// comparison and `%` takes the same branch.
class TimedCondition {
 public:
  // A parameter is the clock: the microseconds since `origin`, and a half.
  TimedCondition(const Expr& condition, const Outlook& outlook, Time origin = {})
      : outlook_(outlook), origin_(origin) {
    for (const Node& node : Postfix::Nodes(condition)) Append(node);
    Count(Postfix::Nodes(condition).size());
  }

  bool HoldsAt(Time time) const { return Sample(time).holds; }

  Time NextTurn(Time last) const {
    last = std::min(last, kEndOfTime);
    if (parts_.size() == 1 || last <= outlook_.now) return kNever;
    if (const Time turn = ThresholdTurn(last); turn > outlook_.now) return turn;
    const bool holds = HoldsAt(outlook_.now);
    if (IsSettled(outlook_.now, last)) return kNever;
    Time turn = kNever;
    for (Time from = outlook_.now; from < last && turn == kNever;) {
      const Time length = std::clamp(from - outlook_.now, kShortSpan, kEndOfTime / 8) * 8;
      const Time to = std::min(from + length, last);
      turn = Search(std::exchange(from, to), to, holds);
    }
    return turn;
  }

 private:
  static constexpr Time kShortSpan{16'384};
  static constexpr int kShortShare = 64;

  // In postfix order.
  struct Part {
    Op op;
    Type type = Type::kFlag;
    Scalar constant = kZero;
    const Course* course = nullptr;
  };

  struct Shape {
    bool holds;
    uint64_t hash;
  };

  void Count(size_t operations) const {
    if (outlook_.operations != nullptr) *outlook_.operations += static_cast<int64_t>(operations);
  }

  void Append(const Node& node) {
    const auto is_constant = [&](int back) { return parts_.end()[-back].op == Op::kConstant; };
    const auto fact = static_cast<FactId>(node.bits);
    if (node.op == Op::kFact && outlook_.flows.rates().Flows(fact) &&
        outlook_.flows.CourseOf(fact).moves()) {
      parts_.push_back({node.op, node.type, kZero, &outlook_.flows.CourseOf(fact)});
    } else if (Arity(node.op) == 0 && node.op != Op::kParameter) {
      parts_.push_back({Op::kConstant, node.type, LeafValue(node)});
    } else if (Arity(node.op) == 1 && is_constant(1)) {
      parts_.back().constant = Compute(node.op, parts_.back().constant);
    } else if (Arity(node.op) == 2 && is_constant(1) && is_constant(2)) {
      const Scalar right = parts_.back().constant;
      parts_.pop_back();
      parts_.back().constant = Compute(node.op, parts_.back().constant, right);
    } else {
      parts_.push_back({node.op});
    }
  }

  Scalar LeafValue(const Node& leaf) const {
    if (leaf.op == Op::kConstant) return ConstantOf(leaf);
    if (leaf.op == Op::kInput)
      return ConstantOf({.type = leaf.type, .bits = outlook_.inputs[leaf.bits]});
    const bool old = leaf.op == Op::kOld && outlook_.old != nullptr;
    return ValueOf(old ? *outlook_.old : outlook_.state, static_cast<FactId>(leaf.bits));
  }

  Scalar LeafAt(const Part& leaf, Time time) const {
    if (leaf.op == Op::kConstant) return leaf.constant;
    if (leaf.op == Op::kFact) return AsFactValue(leaf.course->At(time), leaf.type);
    return Scalar::Real(static_cast<double>((time - origin_).count()) + 0.5);
  }

  // A short cut for `fact >= number` and its like. It gives a time up to now for anything else.
  Time ThresholdTurn(Time last) const {
    if (parts_.size() != 3 || parts_[2].op < Op::kLess || parts_[2].op > Op::kGreaterEqual)
      return {};
    const bool fact_first = parts_[0].op == Op::kFact;
    const Course* course = parts_[fact_first ? 0 : 1].course;
    const Part& level = parts_[fact_first ? 1 : 0];
    if (course == nullptr || level.op != Op::kConstant) return {};
    if (!level.constant.has_value()) return kNever;
    if (Compare(level.constant, Scalar::Big(level.constant.big())) != 0) return {};
    Count(8 * course->terms.size());
    const Op op = parts_[2].op;
    const bool holds_above = (op >= Op::kGreater) == fact_first;
    const bool holds_at_level = op == Op::kLessEqual || op == Op::kGreaterEqual;
    const bool holds_beyond = holds_above == course->rises();
    if (HoldsAt(outlook_.now) == holds_beyond) return kNever;
    return course->Reaches(level.constant.big(), holds_at_level != holds_beyond, last);
  }

  template <typename T, typename Leaf, typename Operation>
  T Reduce(Leaf leaf, Operation operation) const {
    absl::InlinedVector<T, 16> stack;
    for (const Part& part : parts_) {
      if (Arity(part.op) == 0) {
        stack.push_back(leaf(part));
      } else if (Arity(part.op) == 1) {
        stack.back() = operation(part.op, stack.back());
      } else {
        const T right = stack.back();
        stack.pop_back();
        stack.back() = operation(part.op, stack.back(), right);
      }
    }
    Count(2 * parts_.size());
    return stack.back();
  }

  static int64_t Branch(Op /*op*/, Scalar x) { return x.has_value() ? Compare(x, kZero) : 2; }
  static int64_t Branch(Op op, Scalar a, Scalar b) {
    if (!a.has_value() || !b.has_value()) return 2;
    if (op == Op::kModulo) return Compute(Op::kFloor, Compute(Op::kDivide, a, b)).bits;
    const bool picks = IsComparison(op) || op == Op::kMin || op == Op::kMax;
    return picks ? Compare(a, b) : 3 * Compare(a, kZero) + Compare(b, kZero);
  }

  Shape Sample(Time time) const {
    uint64_t hash = 0;
    const auto value = Reduce<Scalar>([&](const Part& leaf) { return LeafAt(leaf, time); },
                                      [&](Op op, auto... operands) {
                                        hash = (std::rotl(hash, 23) + Branch(op, operands...)) *
                                               0x9e3779b97f4a7c15;
                                        return Compute(op, operands...);
                                      });
    return {value.is_true(), hash};
  }

  bool IsSettled(Time from, Time to) const {
    const auto enclose = [&](const Part& leaf) -> Interval {
      if (leaf.constant.kind() == Scalar::Kind::kSkipped) {
        return {.low = kZero, .high = kZero, .may_skip = true, .may_take = false};
      }
      if (leaf.op == Op::kConstant) return Interval::Exactly(leaf.constant);
      const Scalar first = LeafAt(leaf, from);
      const Scalar last = LeafAt(leaf, to);
      return IsLess(last, first) ? Interval{last, first} : Interval{first, last};
    };
    const auto truth = Reduce<Interval>(
        enclose, [](Op op, const auto&... operands) { return Compute(op, operands...); });
    Count(4 * parts_.size());
    return truth.always_holds() || truth.never_holds();
  }

  // The first time after `from` and up to `to` at which the condition is not as it `holds` there.
  Time Search(Time from, Time to, bool holds) const {
    if (to - from == Time(1)) return HoldsAt(to) != holds ? to : kNever;
    if (IsSettled(from, to)) return kNever;
    if (to - from <= std::max(kShortSpan, (from - outlook_.now) / kShortShare)) {
      const Shape end = Sample(to);
      if (end.holds == holds && end.hash == Sample(from).hash) return kNever;
    }
    const Time middle = from + (to - from) / 2;
    const Time turn = Search(from, middle, holds);
    return turn != kNever ? turn : Search(middle, to, holds);
  }

  const Outlook& outlook_;
  Time origin_;
  absl::InlinedVector<Part, 16> parts_;
};

}  // namespace

Time NextTurn(const Expr& condition, const Outlook& outlook, Time last) {
  return TimedCondition(condition, outlook).NextTurn(last);
}

Time NextFiring(const Period& period, Time fired, const Outlook& outlook) {
  if (!period.is_over) return std::clamp(fired + period.In(outlook.state), outlook.now, kNever);
  if (outlook.now - fired >= period.In(outlook.state)) return outlook.now;
  return TimedCondition(*period.is_over, outlook, fired).NextTurn(outlook.flows.End());
}

Expr IsOver(const Expr& every) {
  const Expr clock = Expr::Parameter("clock", Type::kReal);
  return every > 0 && Max(every * 1e6, 1) < clock;
}

}  // namespace goap::internal::inline actions
