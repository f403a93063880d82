#include "planner/src/explain/influence.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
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

uint8_t SignOf(Interval range) {
  return static_cast<uint8_t>((range.high > 0 ? Influence::kUp : 0) |
                              (range.low < 0 ? Influence::kDown : 0));
}

size_t DigitCount(const Field& choice) { return std::bit_width(static_cast<uint64_t>(choice.max)); }

struct Rebuilder {
  Expr operator()(const Node& node) const {
    if (node.op == Op::kConstant) return *ConstantOf(node).As(node.type);
    if (node.op == Op::kInput) return Expr::Input(static_cast<InputId>(node.bits), node.type);
    const Expr fact = Expr::Fact(static_cast<FactId>(node.bits), node.type);
    return node.op == Op::kOld ? Old(fact) : fact;
  }
  Expr operator()(const Node& node, Expr operand) const {
    return Postfix::Apply(node.op, std::move(operand));
  }
  Expr operator()(const Node& node, Expr left, Expr right) const {
    return Postfix::Apply(node.op, std::move(left), std::move(right));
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
    for (const Code part : SplitAnd(Postfix::Nodes(condition))) {
      conjuncts.push_back(Fold<Expr>(part, Rebuilder{}));
    }
  }
  return conjuncts;
}

Influence::Influence(const Schema& schema)
    : schema_(schema), ranges_(DeclaredRanges(schema)), quantity_count_(schema.fact_count()) {
  for (size_t fact = 0; fact < schema.fact_count(); ++fact) {
    first_quantity_.push_back(quantity_count_);
    const Field& field = Packing::Fields(schema)[fact];
    if (field.type != Type::kChoice) continue;
    const size_t options = field.max + 1;
    quantity_count_ += 1 + DigitCount(field) + options;
    for (size_t i = 0; i < options; ++i) positions_[{fact, field.options[i]}] = i;
  }
}

std::vector<Influence::Push> Influence::Pushes(const Effect& effect) const {
  const size_t fact = Index(effect.fact);
  const Code code = Postfix::Nodes(effect.value);
  const Op op = code.back().op;
  if (effect.value.type() == Type::kChoice) {
    const std::optional<Place> place = PlaceOf(fact, code.back());
    if (!place) return {{fact, kEither}, {AnyOption(fact), kEither}};
    std::vector<Push> pushes = {{fact, kEither}, Entering(*place)};
    AddDigits(*place, /*flipped=*/false, pushes);
    return pushes;
  }
  if (Arity(op) == 2 && IsFact(Left(code), effect.fact)) {
    const Interval amount = Enclose(Right(code), ranges_);
    if (op == Op::kAdd) return {{fact, SignOf(amount)}};
    if (op == Op::kSubtract) return {{fact, Flipped(SignOf(amount))}};
    if (op == Op::kMultiply && amount.low >= 1) return {{fact, SignOf(ranges_[fact])}};
  }
  const Interval value = RangeOf(effect.value);
  return {{fact, static_cast<uint8_t>((value.high > ranges_[fact].low ? kUp : 0) |
                                      (value.low < ranges_[fact].high ? kDown : 0))}};
}

std::vector<Influence::Push> Influence::Drivers(const Expr& expr, uint8_t directions) const {
  std::vector<Push> drivers;
  // Any change might give a value to an expression that has none.
  if (MayBeUndefined(expr)) directions = kEither;
  const std::vector<Interval> parts = EncloseEach(Postfix::Nodes(expr), ranges_);
  const auto sign_of = [&](Code part) {
    return SignOf(parts[&part.back() - Postfix::Nodes(expr).data()]);
  };
  std::vector<std::pair<Code, uint8_t>> rest = {{Postfix::Nodes(expr), directions}};
  while (!rest.empty()) {
    const auto [code, way] = rest.back();
    rest.pop_back();
    const Op op = code.back().op;
    if (const std::optional<Place> place = OptionCompared(code)) {
      const uint8_t wanted = op == Op::kEqual ? way : Flipped(way);
      drivers.push_back({AnyOption(place->first), wanted});
      if ((wanted & kUp) != 0) drivers.push_back(Entering(*place));
      if ((wanted & kDown) != 0) AddDigits(*place, /*flipped=*/true, drivers);
    } else if (op == Op::kFact) {
      drivers.push_back({code.back().bits, way});
    } else if (Arity(op) == 1) {
      const bool flips = op == Op::kNot || op == Op::kNegate;
      rest.emplace_back(Right(code), op == Op::kAbs ? kEither : flips ? Flipped(way) : way);
    } else if (Arity(op) == 2) {
      uint8_t left = way;
      uint8_t right = way;
      if (op == Op::kSubtract || op == Op::kRamp || op == Op::kGreater || op == Op::kGreaterEqual) {
        right = Flipped(way);
      } else if (op == Op::kLess || op == Op::kLessEqual) {
        left = Flipped(way);
      } else if (op == Op::kMultiply || op == Op::kDivide) {
        left = Scaled(way, sign_of(Right(code)));
        right = op == Op::kDivide ? kEither : Scaled(way, sign_of(Left(code)));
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
  const auto drives = [&](const Effect& effect) {
    return std::ranges::any_of(Pushes(effect), [&](const Push& push) {
      return std::ranges::any_of(drivers, [&](const Push& driver) {
        return driver.quantity == push.quantity && (driver.directions & push.directions) != 0;
      });
    });
  };
  if (std::ranges::none_of(effects, drives)) return false;
  // `Old` reads the same ranges, so nothing more can be said of a condition that has it.
  if (!condition.OldReads().empty()) return true;
  Premises after;
  for (const Effect& effect : effects) {
    const size_t fact = Index(effect.fact);
    if (effect.value.type() != Type::kChoice) {
      const Interval result = RangeOf(effect.value);
      const Interval range = ranges_[fact];
      after.ranges[fact] = {std::clamp(result.low, range.low, range.high),
                            std::clamp(result.high, range.low, range.high)};
    } else if (const std::optional<Place> place =
                   PlaceOf(fact, Postfix::Nodes(effect.value).back())) {
      after.chosen.insert(*place);
    }
  }
  return MayHold(Postfix::Nodes(condition), after);
}

std::optional<size_t> Influence::FindContradiction(std::span<const Expr> conditions) const {
  Premises premises;
  for (size_t i = 0; i < conditions.size(); ++i) {
    const bool reads_old = !conditions[i].OldReads().empty();
    for (const Code part : SplitAnd(Postfix::Nodes(conditions[i]))) {
      if (!(reads_old ? MayHold(part, {}) : MayHold(part, premises))) return i;
      Narrow(part, premises);
    }
  }
  return std::nullopt;
}

std::optional<Influence::Place> Influence::PlaceOf(size_t fact, const Node& option) const {
  if (option.op != Op::kConstant) return std::nullopt;
  const auto found = positions_.find({fact, option.bits});
  if (found == positions_.end()) return std::nullopt;
  return Place(fact, found->second);
}

std::optional<Influence::Place> Influence::OptionCompared(Code code) const {
  const Op op = code.back().op;
  if (code.size() != 3 || (op != Op::kEqual && op != Op::kNotEqual) ||
      code[0].type != Type::kChoice) {
    return std::nullopt;
  }
  const Node& fact = code[code[0].op == Op::kFact ? 0 : 1];
  if (fact.op != Op::kFact) return std::nullopt;
  return PlaceOf(fact.bits, code[code[0].op == Op::kFact ? 1 : 0]);
}

Influence::Push Influence::Entering(Place place) const {
  const auto [fact, position] = place;
  return {AnyOption(fact) + 1 + DigitCount(Packing::Fields(schema_)[fact]) + position, kUp};
}

// Up for each 1 in the option's position and down for each 0, or the other way round.
void Influence::AddDigits(Place place, bool flipped, std::vector<Push>& pushes) const {
  const auto [fact, position] = place;
  for (size_t digit = 0; digit < DigitCount(Packing::Fields(schema_)[fact]); ++digit) {
    const bool is_one = (position >> digit & 1U) != 0;
    pushes.push_back({AnyOption(fact) + 1 + digit, is_one != flipped ? kUp : kDown});
  }
}

bool Influence::MayHold(Code condition, const Premises& premises) const {
  // The comparisons that the premises decide become constants. Only the order of the nodes is kept
  // right, not their sizes.
  std::vector<Node> nodes;
  for (size_t i = 0; i < condition.size(); ++i) {
    nodes.push_back(condition[i]);
    const std::optional<Place> place =
        OptionCompared(condition.first(i + 1).last(condition[i].size));
    if (!place) continue;
    const auto chosen = premises.chosen.find(place->first);
    const bool is_known = chosen != premises.chosen.end();
    if (!is_known && !premises.ruled_out.contains(*place)) continue;
    const bool is_equal = is_known && chosen->second == place->second;
    nodes.resize(nodes.size() - 2);
    nodes.back() = {.bits = is_equal == (condition[i].op == Op::kEqual) ? 1U : 0U};
  }
  return Enclose(nodes, ranges_, premises.ranges).high > 0;
}

// Whether it may divide by zero or take the root of a negative number.
bool Influence::MayBeUndefined(const Expr& expr) const {
  const Code code = Postfix::Nodes(expr);
  for (size_t i = 0; i < code.size(); ++i) {
    const Op op = code[i].op;
    if (op != Op::kDivide && op != Op::kModulo && op != Op::kSqrt) continue;
    const Interval operand = Enclose(Right(code.first(i + 1)), ranges_);
    if (op == Op::kSqrt ? operand.low < 0 : operand.low <= 0 && operand.high >= 0) return true;
  }
  return false;
}

// Takes the condition as given, if it sets a flag or an option, or bounds a fact by a constant.
void Influence::Narrow(Code condition, Premises& premises) const {
  const Op op = condition.back().op;
  if (const std::optional<Place> place = OptionCompared(condition)) {
    if (op == Op::kEqual) premises.chosen.insert(*place);
    if (op == Op::kNotEqual) premises.ruled_out.insert(*place);
    return;
  }
  if (condition[0].op != Op::kFact) return;
  const size_t fact = condition[0].bits;
  Interval& range = premises.ranges.try_emplace(fact, ranges_[fact]).first->second;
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

}  // namespace goap::internal::inline planner
