#include "planner/src/economy/gaps.h"

#include <algorithm>
#include <optional>

#include "absl/container/inlined_vector.h"

namespace goap::internal::inline planner {
namespace {

// Enough that no rounding hides what a unit of a stock is worth, if there is as little to add it
// to.
constexpr double kPlenty = 1 << 20;

Sides SidesFrom(const Order& order, Scalar more, Scalar less) {
  const bool is_equation = order.op == Op::kEqual;
  if (!more.has_value() || !less.has_value()) return {0, BigNumber::Largest(), is_equation};
  return {more.big(), less.big(), is_equation};
}

}  // namespace

BigNumber Sides::GainOver(const Sides& before) const {
  const BigNumber gain = (more - before.more) - (less - before.less);
  if (!is_equation) return gain;
  const bool was_below = before.more <= before.less;
  if (was_below ? more > less : more < less) return slack() - before.slack();
  return was_below ? gain : -gain;
}

Sides SidesOf(const Subgoal& subgoal, const Playhead& position, const Moves& moves) {
  const std::optional<Order> order = subgoal.order();
  if (!order) return {moves.Holds(subgoal.condition, position) ? 1.0 : 0.0};
  moves.work().used += 20 + kTicksPerNode * std::ssize(subgoal.code());
  const State& facts = position.simulation.facts();
  return SidesFrom(*order, Evaluate(order->more, facts, moves.query().old),
                   Evaluate(order->less, facts, moves.query().old));
}

Preview::Preview(ActionId action, bool plenty, const Playhead& position, const Moves& moves)
    : moves_(moves),
      facts_(position.simulation.facts()),
      effects_(position.simulation.EffectsOf(action)),
      outcomes_(moves.query().domain->action(action).outcomes),
      needs_(plenty && moves.task().drains[Index(action)]
                 ? Subgoals(moves.task().needs[Index(action)])
                 : Subgoals()) {}

template <typename Leaf>
Scalar Preview::ValueOf(Code code, Leaf leaf) const {
  struct Visitor {
    Scalar operator()(const Node& node) const {
      return node.op == Op::kConstant ? ConstantOf(node) : read(node);
    }
    Scalar operator()(const Node& node, Scalar x) const { return Compute(node.op, x); }
    Scalar operator()(const Node& node, Scalar x, Scalar y) const {
      if (node.op != Op::kRandom) return Compute(node.op, x, y);
      return Compute(Op::kDivide, Compute(Op::kAdd, x, y), Scalar::Whole(2));
    }

    Leaf& read;
  };
  moves_.work().used += 10 + kTicksPerNode * std::ssize(code);
  return Fold<Scalar, absl::InlinedVector<Scalar, 16>>(code, Visitor{leaf});
}

BigNumber Preview::GainOn(const Subgoal& subgoal) const {
  const Order order = *subgoal.order();
  const auto sides = [&](auto leaf) {
    return SidesFrom(order, ValueOf(order.more, leaf), ValueOf(order.less, leaf));
  };
  return sides([&](const Node& leaf) { return After(leaf); }).GainOver(sides([&](const Node& leaf) {
    return Before(leaf);
  }));
}

BigNumber Preview::ValueOf(FactId fact) const {
  const Scalar value =
      After({.op = Op::kFact, .type = FieldOf(facts_, fact).type, .bits = Index(fact)});
  return value.has_value() ? value.big() : 0;
}

bool Preview::Meets(const Subgoal& subgoal) const {
  return ValueOf(subgoal.code(), [&](const Node& leaf) { return After(leaf); }).is_true();
}

Scalar Preview::Before(const Node& leaf) const {
  const Scalar value = Evaluate({&leaf, 1}, facts_, moves_.query().old);
  const auto drains = [&](const Subgoal& need) { return IsFact({&leaf, 1}, need.drained); };
  if (std::ranges::none_of(needs_, drains)) return value;
  // It has to show beside whatever it is added to.
  BigNumber plenty = kPlenty;
  for (const Effect& effect : effects_) {
    if (!IsNumber(effect.value.type())) continue;
    plenty = std::max(plenty, worldstate::ValueOf(facts_, effect.fact).big() / kPlenty);
  }
  return leaf.type == Type::kBig ? Scalar::Big(plenty) : Scalar::Real(plenty.Floor().ToDouble());
}

Scalar Preview::After(const Node& leaf) const {
  const Scalar before = Before(leaf);
  if (leaf.op != Op::kFact) return before;
  const auto fact = static_cast<FactId>(leaf.bits);
  const auto value_by = [&](std::span<const Effect> effects) {
    const auto own = std::ranges::find(effects, fact, &Effect::fact);
    if (own == effects.end()) return before;
    return ValueOf(Postfix::Nodes(own->value), [&](const Node& node) { return Before(node); });
  };
  Scalar value = value_by(effects_);
  for (const Outcome& outcome : outcomes_) {
    const Scalar drawn = value_by(outcome.effects);
    if (drawn == before) continue;
    if (!IsNumber(leaf.type)) return drawn;
    const double chance = std::clamp(outcome.chance.Number(facts_).value_or(0), 0.0, 1.0);
    const Scalar gain = Compute(Op::kSubtract, drawn, before);
    value = Compute(Op::kAdd, value, Compute(Op::kMultiply, gain, Scalar::Real(chance)));
  }
  const Field& field = FieldOf(facts_, fact);
  return field.clamp && outcomes_.empty() ? Fit(field, value).value_or(value) : value;
}

}  // namespace goap::internal::inline planner
