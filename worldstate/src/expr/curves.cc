#include "worldstate/src/expr/curves.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/internal/text.h"
#include "goap/fuzzy.h"
#include "worldstate/internal/postfix.h"

namespace goap {
namespace internal::inline worldstate {
namespace {

constexpr Node kZeroNode = {.type = Type::kWhole, .bits = 0};
constexpr Node kOneNode = {.type = Type::kWhole, .bits = 1};

bool EndsIn(Code code, Op op) { return code.back().op == op; }

Call RampCall(Code gone, Code width) {
  if (EndsIn(gone, Op::kSubtract) && EndsIn(width, Op::kSubtract)) {
    const Code from = Right(width);
    const Code to = Left(width);
    if (SameCode(Right(gone), from)) return {"rising", {Left(gone), from, to}};
    if (SameCode(Left(gone), to)) return {"falling", {Right(gone), from, to}};
  }
  return {"rising", {gone, {&kZeroNode, 1}, width}};
}

Call LogisticCall(Code x) {
  if (EndsIn(x, Op::kMultiply) && EndsIn(Left(x), Op::kSubtract)) {
    return {"logistic", {Left(Left(x)), Right(Left(x)), Right(x)}};
  }
  return {"logistic", {x, {&kZeroNode, 1}, {&kOneNode, 1}}};
}

// Whether both are plain numbers, and the second is the lesser.
bool Descends(Code left, Code right) {
  return EndsIn(left, Op::kConstant) && EndsIn(right, Op::kConstant) &&
         Compute(Op::kLess, ConstantOf(right.back()), ConstantOf(left.back())).is_true();
}

Call HillCall(const Call& up, const Call& down) {
  if (up.name != "rising" || down.name != "falling") return {};
  const std::vector<Code>& left = up.arguments;
  const std::vector<Code>& right = down.arguments;
  if (!SameCode(left[0], right[0]) || Descends(left[2], right[1])) return {};
  if (SameCode(left[2], right[1])) return {"triangle", {left[0], left[1], left[2], right[2]}};
  return {"trapezoid", {left[0], left[1], left[2], right[1], right[2]}};
}

// The curve, or an error that speaks of the function as it was called.
Expr CheckedCurve(std::string_view name, std::initializer_list<const Expr*> numbers,
                  std::initializer_list<const Expr*> corners, Expr curve) {
  for (const auto& arguments : {numbers, corners}) {
    for (const Expr* argument : arguments) {
      if (!argument->error().empty()) return internal::Postfix::Faulty(argument->error());
      if (IsNumber(argument->type())) continue;
      return internal::Postfix::Faulty(
          Cat(Quoted(name), " takes a number, not ", Describe(argument->type())));
    }
  }
  const auto descends = [](const Expr* a, const Expr* b) {
    return Descends(internal::Postfix::Nodes(*a), internal::Postfix::Nodes(*b));
  };
  if (std::ranges::adjacent_find(corners, descends) == corners.end()) return curve;
  return internal::Postfix::Faulty(
      Cat("the corners of ", Quoted(name), " are out of order; list them from the least up"));
}

Expr RampUp(const Expr& x, const Expr& from, const Expr& to) {
  return internal::Postfix::Apply(Op::kRamp, x - from, to - from);
}

Expr RampDown(const Expr& x, const Expr& from, const Expr& to) {
  return internal::Postfix::Apply(Op::kRamp, to - x, to - from);
}

}  // namespace

bool IsBackward(Code width) {
  return EndsIn(width, Op::kSubtract) && Descends(Right(width), Left(width));
}

Call FindCall(Code code) {
  const Op op = code.back().op;
  if (op == Op::kLogistic) return LogisticCall(Right(code));
  if (Arity(op) != 2) return {};
  const Code left = Left(code);
  const Code right = Right(code);
  if (op == Op::kRamp) return RampCall(left, right);
  if (op == Op::kMin && EndsIn(left, Op::kRamp) && EndsIn(right, Op::kRamp)) {
    return HillCall(FindCall(left), FindCall(right));
  }
  if (!EndsIn(right, Op::kDegree)) return {};
  if (op == Op::kSubtract && SameCode(left, {&kOneNode, 1})) return {"fuzzy_not", {Right(right)}};
  if ((op != Op::kMin && op != Op::kMax) || !EndsIn(left, Op::kDegree)) return {};
  return {op == Op::kMin ? "fuzzy_and" : "fuzzy_or", {Right(left), Right(right)}};
}

}  // namespace internal::inline worldstate

using internal::CheckedCurve;
using internal::RampDown;
using internal::RampUp;

Expr Rising(const Expr& x, const Expr& from, const Expr& to) {
  return CheckedCurve("rising", {&x}, {&from, &to}, RampUp(x, from, to));
}

Expr Falling(const Expr& x, const Expr& from, const Expr& to) {
  return CheckedCurve("falling", {&x}, {&from, &to}, RampDown(x, from, to));
}

Expr Triangle(const Expr& x, const Expr& from, const Expr& peak, const Expr& to) {
  return CheckedCurve("triangle", {&x}, {&from, &peak, &to},
                      Min(RampUp(x, from, peak), RampDown(x, peak, to)));
}

Expr Trapezoid(const Expr& x, const Expr& from, const Expr& top_from, const Expr& top_to,
               const Expr& to) {
  return CheckedCurve("trapezoid", {&x}, {&from, &top_from, &top_to, &to},
                      Min(RampUp(x, from, top_from), RampDown(x, top_to, to)));
}

Expr Logistic(const Expr& x, const Expr& midpoint, const Expr& steepness) {
  return CheckedCurve(
      "logistic", {&x, &midpoint, &steepness}, {},
      internal::Postfix::Apply(internal::Op::kLogistic, (x - midpoint) * steepness));
}

Expr Degree(Expr a) { return internal::Postfix::Apply(internal::Op::kDegree, std::move(a)); }
Expr FuzzyAnd(Expr a, Expr b) { return Min(Degree(std::move(a)), Degree(std::move(b))); }
Expr FuzzyOr(Expr a, Expr b) { return Max(Degree(std::move(a)), Degree(std::move(b))); }
Expr FuzzyNot(Expr a) { return 1 - Degree(std::move(a)); }

}  // namespace goap
