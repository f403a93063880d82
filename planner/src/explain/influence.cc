#include "planner/src/explain/influence.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

size_t DigitCount(const Field& choice) { return std::bit_width(static_cast<uint64_t>(choice.max)); }

}  // namespace

std::vector<Expr> SplitConditions(std::span<const Expr> conditions) {
  std::vector<Expr> conjuncts;
  for (const Code part : Conjuncts(conditions)) conjuncts.push_back(Postfix::From(part));
  return conjuncts;
}

Influence::Influence(const Schema& schema) : schema_(schema), quantity_count_(schema.fact_count()) {
  for (size_t fact = 0; fact < schema.fact_count(); ++fact) {
    first_quantity_.push_back(quantity_count_);
    const Field& field = Packing::Fields(schema)[fact];
    if (field.type == Type::kChoice) quantity_count_ += 1 + DigitCount(field) + field.max + 1;
  }
}

std::vector<Influence::Push> Influence::Pushes(const Effect& effect) const {
  const size_t fact = Index(effect.fact);
  std::vector<Push> pushes = {{fact, DeltaOf(effect, schema_).directions()}};
  if (effect.value.type() != Type::kChoice) return pushes;
  if (const Interval option = RangeOf(effect.value); option.is_single()) {
    const Place place = PlaceOf(effect.fact, option.low);
    pushes.push_back(Entering(place));
    AddDigits(place, /*flipped=*/false, pushes);
  } else {
    pushes.push_back({AnyOption(fact), kEitherWay});
  }
  return pushes;
}

std::vector<Influence::Push> Influence::Drivers(const Expr& expr, Directions directions) const {
  std::vector<Push> drivers;
  for (const auto& [fact, wanted, option] :
       DependencesOf(Postfix::Nodes(expr), directions, schema_, Overflow::kIgnored)) {
    drivers.push_back({option ? AnyOption(Index(fact)) : Index(fact), wanted});
    if (!option) continue;
    if ((wanted & kUp) != 0) drivers.push_back(Entering(PlaceOf(fact, *option)));
    if ((wanted & kDown) != 0) AddDigits(PlaceOf(fact, *option), /*flipped=*/true, drivers);
  }
  return drivers;
}

std::vector<Influence::Bound> Influence::BoundsAtRisk(const Effect& effect) const {
  const Fact& fact = schema_[effect.fact];
  if (!IsNumber(fact.type()) || fact.clamp) return {};
  const Directions directions = DeltaOf(effect, schema_).directions();
  const Interval value = RangeOf(effect.value);
  const bool has_max = fact.max != Value(std::numeric_limits<int64_t>::max()) &&
                       fact.max != Value(std::numeric_limits<double>::max()) &&
                       fact.max != Value(BigNumber::Largest());
  std::vector<Bound> bounds;
  if (has_max && (directions & kUp) != 0 && !IsLess(value.high, Scalar::From(fact.max))) {
    bounds.push_back({effect.value <= fact.max, true});
  }
  if (((directions & kDown) != 0 && !IsLess(Scalar::From(fact.min), value.low)) ||
      value.may_be_undefined) {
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
  // What `Old` reads is not known, so nothing more can be said of a condition that has it.
  if (!condition.OldReads().empty()) return true;
  Premises after;
  for (const Effect& effect : effects) {
    const size_t fact = Index(effect.fact);
    const Interval stored = Stored(Packing::Fields(schema_)[fact], RangeOf(effect.value));
    after.ranges[fact] = {stored.low, stored.high};
  }
  return MayHold(Postfix::Nodes(condition), after);
}

std::optional<size_t> Influence::FindContradiction(std::span<const Expr> conditions) const {
  Premises premises;
  for (size_t i = 0; i < conditions.size(); ++i) {
    for (const Code part : Conjuncts(conditions.subspan(i, 1))) {
      if (!MayHold(part, premises)) return i;
      Narrow(part, premises);
    }
  }
  return std::nullopt;
}

Influence::Place Influence::PlaceOf(FactId choice, Scalar option) const {
  return {Index(choice), *Encode(Packing::Fields(schema_)[Index(choice)], option)};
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
  // An interval cannot leave out one option, so tests of those that are ruled out become constants.
  // The sizes of the nodes above them go stale, but `Enclose` reads none.
  std::vector<Node> nodes;
  for (size_t i = 0; i < condition.size(); ++i) {
    nodes.push_back(condition[i]);
    const std::optional<OptionTest> test =
        AsOptionTest(condition.first(i + 1).last(condition[i].size));
    if (!test || !premises.ruled_out.contains(PlaceOf(test->choice, test->option))) continue;
    nodes.resize(nodes.size() - 2);
    nodes.back() = {.bits = test->equal ? 0U : 1U};
  }
  return !Enclose(nodes, [&](const Node& leaf) {
            return RangeUnder(premises, leaf);
          }).never_holds();
}

Interval Influence::RangeUnder(const Premises& premises, const Node& leaf) const {
  const auto found = premises.ranges.find(leaf.bits);
  const bool is_narrowed = leaf.op == Op::kFact && found != premises.ranges.end();
  return is_narrowed ? found->second : worldstate::RangeOf(leaf, schema_);
}

// Takes the condition as given, if it sets a flag or an option, or bounds a fact by a constant.
void Influence::Narrow(Code condition, Premises& premises) const {
  if (const std::optional<OptionTest> test = AsOptionTest(condition)) {
    if (test->equal) premises.ranges[Index(test->choice)] = Interval::Exactly(test->option);
    if (!test->equal) premises.ruled_out.insert(PlaceOf(test->choice, test->option));
  } else if (const std::optional<Comparison> bound = AsComparison(condition)) {
    const Interval other = Enclose(bound->other, schema_);
    if (!other.is_single()) return;
    const Interval range = RangeUnder(premises, {.op = Op::kFact, .bits = Index(bound->fact)});
    premises.ranges[Index(bound->fact)] = Restrict(range, bound->op, other.low).value_or(range);
  } else if (condition[0].op == Op::kFact && condition.size() <= 2) {
    premises.ranges[condition[0].bits] =
        Interval::Exactly(Scalar::Whole(condition.size() == 1 ? 1 : 0));
  }
}

}  // namespace goap::internal::inline planner
