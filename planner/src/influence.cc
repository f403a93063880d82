#include "planner/src/influence.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace goap::internal {
namespace {

// Below this, a double holds every whole number and its neighbors.
constexpr double kExactWholes = 0x1p52;

uint8_t Flipped(uint8_t directions) {
  return static_cast<uint8_t>((directions & Influence::kUp) << 1 | directions >> 1);
}

// The directions of a factor that move a product so, given the signs that the other factor may
// have.
uint8_t Scaled(uint8_t directions, uint8_t signs) {
  return static_cast<uint8_t>(((signs & Influence::kUp) != 0 ? directions : 0) |
                              ((signs & Influence::kDown) != 0 ? Flipped(directions) : 0));
}

struct Rebuilder {
  Expr operator()(const Node& node) const {
    if (node.op == Op::kConstant) return *ConstantOf(node).As(node.type);
    const Expr fact = Expr::Fact(static_cast<FactId>(node.bits), node.type);
    return node.op == Op::kOld ? Old(fact) : fact;
  }
  Expr operator()(const Node& node, Expr operand) const {
    return Expr::Apply(node.op, std::move(operand));
  }
  Expr operator()(const Node& node, Expr left, Expr right) const {
    return Expr::Apply(node.op, std::move(left), std::move(right));
  }
};

std::vector<Code> SplitAnd(Code condition) {
  std::vector<Code> parts;
  for (std::vector<Code> rest = {condition}; !rest.empty();) {
    const Code code = rest.back();
    rest.pop_back();
    if (code.back().op == Op::kAnd) {
      rest.insert(rest.end(), {Right(code), Left(code)});
    } else {
      parts.push_back(code);
    }
  }
  return parts;
}

}  // namespace

std::vector<Expr> SplitConditions(std::span<const Expr> conditions) {
  std::vector<Expr> conjuncts;
  for (const Expr& condition : conditions) {
    for (const Code part : SplitAnd(condition.nodes())) {
      conjuncts.push_back(Fold<Expr>(part, Rebuilder{}));
    }
  }
  return conjuncts;
}

Influence::Influence(const Schema& schema) : schema_(schema), ranges_(DeclaredRanges(schema)) {
  for (const Field& field : schema.fields()) {
    first_option_.push_back(ranges_.size());
    if (field.type == Type::kChoice) ranges_.resize(ranges_.size() + field.max + 1, {0, 1});
  }
}

std::vector<Influence::Push> Influence::Pushes(const Effect& effect) const {
  const size_t fact = Index(effect.fact);
  const Code code = effect.value.nodes();
  const Op op = code.back().op;
  if (const Field& field = schema_.fields()[fact]; field.type == Type::kChoice) {
    std::vector<Push> pushes = {{fact, kEither}};
    for (int64_t i = 0; i <= field.max; ++i) {
      const uint8_t direction = field.options[i] == code.back().bits ? kUp : kDown;
      pushes.push_back({first_option_[fact] + i, op == Op::kConstant ? direction : kEither});
    }
    return pushes;
  }
  if (Arity(op) == 2 && IsFact(Left(code), effect.fact)) {
    if (op == Op::kAdd) return {{fact, SignOf(Right(code))}};
    if (op == Op::kSubtract) return {{fact, Flipped(SignOf(Right(code)))}};
    if (op == Op::kMultiply && Enclose(Right(code), ranges_).low >= 1) {
      return {{fact, SignOf(Left(code))}};
    }
  }
  const Interval value = RangeOf(effect.value);
  return {{fact, static_cast<uint8_t>((value.high > ranges_[fact].low ? kUp : 0) |
                                      (value.low < ranges_[fact].high ? kDown : 0))}};
}

std::vector<Influence::Push> Influence::Drivers(const Expr& expr, uint8_t directions) const {
  std::vector<Push> drivers;
  // Any change might give a value to an expression that has none.
  if (MayBeUndefined(expr)) directions = kEither;
  std::vector<std::pair<Code, uint8_t>> rest = {{expr.nodes(), directions}};
  while (!rest.empty()) {
    const auto [code, way] = rest.back();
    rest.pop_back();
    const Op op = code.back().op;
    if (const std::optional<size_t> option = OptionCompared(code)) {
      drivers.push_back({*option, op == Op::kEqual ? way : Flipped(way)});
    } else if (op == Op::kFact) {
      drivers.push_back({code.back().bits, way});
    } else if (Arity(op) == 1) {
      const bool flips = op == Op::kNot || op == Op::kNegate;
      rest.emplace_back(Right(code), op == Op::kAbs ? kEither : flips ? Flipped(way) : way);
    } else if (Arity(op) == 2) {
      uint8_t left = way;
      uint8_t right = way;
      if (op == Op::kSubtract || op == Op::kGreater || op == Op::kGreaterEqual) {
        right = Flipped(way);
      } else if (op == Op::kLess || op == Op::kLessEqual) {
        left = Flipped(way);
      } else if (op == Op::kMultiply || op == Op::kDivide) {
        left = Scaled(way, SignOf(Right(code)));
        right = op == Op::kDivide ? kEither : Scaled(way, SignOf(Left(code)));
      } else if (op == Op::kEqual || op == Op::kNotEqual || op == Op::kModulo) {
        left = right = kEither;
      }
      rest.insert(rest.end(), {{Left(code), left}, {Right(code), right}});
    }
  }
  return drivers;
}

std::vector<Influence::Bound> Influence::BoundsAtRisk(const Effect& effect) const {
  const Fact& fact = schema_[effect.fact];
  if (!IsNumber(fact.type()) || fact.clamp) return {};
  const uint8_t directions = Pushes(effect)[0].directions;
  const Interval value = RangeOf(effect.value);
  const bool has_max = fact.max != Value(std::numeric_limits<int64_t>::max()) &&
                       fact.max != Value(std::numeric_limits<double>::max());
  std::vector<Bound> bounds;
  if (has_max && (directions & kUp) != 0 && value.high >= Scalar::From(fact.max).real()) {
    bounds.push_back({effect.value <= fact.max, true});
  }
  if (((directions & kDown) != 0 && value.low <= Scalar::From(fact.min).real()) ||
      MayBeUndefined(effect.value)) {
    bounds.push_back({effect.value >= fact.min, false});
  }
  return bounds;
}

bool Influence::MayHelp(std::span<const Effect> effects, const Expr& condition) const {
  const std::vector<Push> drivers = Drivers(condition, kUp);
  std::vector<std::pair<size_t, Interval>> results;
  bool drives = false;
  for (const Effect& effect : effects) {
    for (const Push& push : Pushes(effect)) {
      drives |= std::ranges::any_of(drivers, [&](const Push& driver) {
        return driver.quantity == push.quantity && (driver.directions & push.directions) != 0;
      });
      Interval result = RangeOf(effect.value);
      if (push.quantity != Index(effect.fact)) {
        result = {push.directions == kUp ? 1.0 : 0.0, push.directions == kDown ? 0.0 : 1.0};
      } else if (effect.value.type() == Type::kChoice) {
        continue;
      }
      const Interval range = ranges_[push.quantity];
      results.emplace_back(push.quantity, Interval{std::clamp(result.low, range.low, range.high),
                                                   std::clamp(result.high, range.low, range.high)});
    }
  }
  // `Old` reads the same ranges, so nothing more can be said of a condition that has it.
  if (!drives || !condition.OldReads().empty()) return drives;
  std::vector<Interval> after = ranges_;
  for (const auto& [quantity, result] : results) after[quantity] = result;
  return Enclose(InQuantities(condition.nodes()), after).high > 0;
}

std::optional<size_t> Influence::FindContradiction(std::span<const Expr> conditions) const {
  if (conditions.empty()) return std::nullopt;
  std::vector<Interval> ranges = ranges_;
  for (size_t i = 0; i < conditions.size(); ++i) {
    const bool reads_old = !conditions[i].OldReads().empty();
    for (const Code part : SplitAnd(conditions[i].nodes())) {
      if (Enclose(InQuantities(part), reads_old ? ranges_ : ranges).high == 0) return i;
      Narrow(part, ranges);
    }
  }
  return std::nullopt;
}

std::optional<size_t> Influence::OptionCompared(Code code) const {
  const Op op = code.back().op;
  if (code.size() != 3 || (op != Op::kEqual && op != Op::kNotEqual) ||
      code[0].type != Type::kChoice) {
    return std::nullopt;
  }
  const Node& fact = code[code[0].op == Op::kFact ? 0 : 1];
  const Node& option = code[code[0].op == Op::kFact ? 1 : 0];
  if (fact.op != Op::kFact || option.op != Op::kConstant) return std::nullopt;
  const Field& field = schema_.fields()[fact.bits];
  const uint64_t* end = field.options + field.max + 1;
  const uint64_t* found = std::find(field.options, end, option.bits);
  if (found == end) return std::nullopt;
  return first_option_[fact.bits] + (found - field.options);
}

// The same expression, but that it reads an option's quantity where it compared a choice with it.
// Only the order of its nodes is kept right, not their sizes.
std::vector<Node> Influence::InQuantities(Code code) const {
  std::vector<Node> nodes;
  for (size_t i = 0; i < code.size(); ++i) {
    const Code part = code.first(i + 1).last(code[i].size);
    const std::optional<size_t> option = OptionCompared(part);
    if (!option) {
      nodes.push_back(code[i]);
      continue;
    }
    nodes.pop_back();
    nodes.back() = {.op = Op::kFact, .bits = *option};
    if (code[i].op == Op::kNotEqual) nodes.push_back({.op = Op::kNot});
  }
  return nodes;
}

// Whether it may divide by zero or take the root of a negative number.
bool Influence::MayBeUndefined(const Expr& expr) const {
  const Code code = expr.nodes();
  for (size_t i = 0; i < code.size(); ++i) {
    const Op op = code[i].op;
    if (op != Op::kDivide && op != Op::kModulo && op != Op::kSqrt) continue;
    const Interval operand = Enclose(Right(code.first(i + 1)), ranges_);
    if (op == Op::kSqrt ? operand.low < 0 : operand.low <= 0 && operand.high >= 0) return true;
  }
  return false;
}

uint8_t Influence::SignOf(Code code) const {
  const Interval range = Enclose(code, ranges_);
  return static_cast<uint8_t>((range.high > 0 ? kUp : 0) | (range.low < 0 ? kDown : 0));
}

// Takes the condition as given, if it sets a flag or an option, or bounds a fact by a constant.
void Influence::Narrow(Code condition, std::vector<Interval>& ranges) const {
  const Op op = condition.back().op;
  if (const std::optional<size_t> option = OptionCompared(condition)) {
    if (op == Op::kEqual) {
      const size_t fact = condition[condition[0].op == Op::kFact ? 0 : 1].bits;
      std::fill_n(&ranges[first_option_[fact]], schema_.fields()[fact].max + 1, Interval{0, 0});
    }
    ranges[*option] = op == Op::kEqual ? Interval{1, 1} : Interval{0, 0};
    return;
  }
  if (condition[0].op != Op::kFact) return;
  Interval& range = ranges[condition[0].bits];
  if (condition.size() == 1) range = {1, 1};
  if (condition.size() == 2) range = {0, 0};
  if (condition.size() != 3 || condition[1].op != Op::kConstant || !IsNumber(condition[1].type)) {
    return;
  }
  const double bound = ConstantOf(condition[1]).real();
  if (std::abs(bound) >= kExactWholes) return;
  const bool whole = condition[0].type == Type::kWhole;
  const double above = whole ? std::floor(bound) + 1 : bound;
  const double below = whole ? std::ceil(bound) - 1 : bound;
  if (op == Op::kGreater) range.low = std::max(range.low, above);
  if (op == Op::kLess) range.high = std::min(range.high, below);
  if (op == Op::kGreaterEqual || op == Op::kEqual) range.low = std::max(range.low, bound);
  if (op == Op::kLessEqual || op == Op::kEqual) range.high = std::min(range.high, bound);
}

}  // namespace goap::internal
