#include "tests/planner/random_problem.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>
#include <random>
#include <string>
#include <unordered_map>

#include "goap/domain_builder.h"
#include "goap/fuzzy.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap {
namespace {

using internal::Op;

constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
constexpr const char* kOptions[] = {"red", "green", "blue", "gray"};

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  int Below(size_t count) { return static_cast<int>(engine_() % count); }
  int Between(int low, int high) { return low + Below(high - low + 1); }
  bool OneIn(int count) { return Below(count) == 0; }
  template <typename T>
  T Pick(const std::vector<T>& items) {
    return items[Below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

// Every roll is a statement of its own or in a braced list, so their order is the same everywhere.
class Generator {
 public:
  Generator(DomainKind kind, uint64_t seed) : kind_(kind), dice_(seed) {}

  Domain Build() {
    AddFacts();
    if (kind_ == DomainKind::kChores) return BuildChores();
    if (kind_ == DomainKind::kPlaces) AddPlaces();
    const bool small = kind_ == DomainKind::kExpressions || kind_ == DomainKind::kCounters;
    for (int i = small ? dice_.Between(3, 9) : dice_.Between(9, 16); i > 0; --i) {
      AddAction({.cost = Cost(), .needs = Conditions(0, 2), .effects = Effects()});
    }
    std::vector<Expr> wants = Conditions(1, small ? 2 : 3);
    if (!wholes_.empty() && dice_.OneIn(kind_ == DomainKind::kCounters ? 1 : 6)) {
      const Whole whole = dice_.Pick(wholes_);
      const int amount =
          dice_.Between(1, kind_ == DomainKind::kCounters && dice_.OneIn(2) ? 5000 : 3);
      wants.back() = whole >= (dice_.OneIn(2) ? Old(whole) + amount : Expr(amount));
    }
    builder_.AddGoal("goal", {.wants = wants});
    return builder_.Build().value();
  }

 private:
  std::string Name() { return "x" + std::to_string(names_++); }
  void AddAction(const Action& action) { builder_.AddAction(Name(), action); }

  void AddFacts() {
    const bool plain = kind_ == DomainKind::kPlain || kind_ == DomainKind::kPlaces;
    for (int i = plain ? dice_.Between(4, 7) : dice_.Between(1, 3); i > 0; --i) {
      flags_.push_back(builder_.AddFlag(Name(), {.start = dice_.OneIn(3)}));
    }
    for (int i = dice_.Between(1, 2); i > 0; --i) {
      choices_.push_back(
          builder_.AddChoice(Name(), {.one_of = {kOptions, kOptions + dice_.Between(3, 4)}}));
    }
    for (int i = dice_.Between(1, 2); i > 0; --i) {
      const bool wide = dice_.OneIn(kind_ == DomainKind::kCounters ? 1 : 16);
      const int64_t max =
          wide ? dice_.Pick<int64_t>({kLargest, kLargest, 2000}) : dice_.Between(2, 14);
      wholes_.push_back(builder_.AddWhole(
          Name(), {.min = dice_.OneIn(4) ? -3 : 0, .max = max, .clamp = dice_.OneIn(3)}));
    }
    if (kind_ == DomainKind::kExpressions) {
      reals_.push_back(builder_.AddReal(Name(), {.min = -1, .max = 2, .clamp = dice_.OneIn(2)}));
    }
  }

  Domain BuildChores() {
    std::vector<Expr> wants;
    for (int i = dice_.Between(4, 5); i > 0; --i) {
      const Flag ready = builder_.AddFlag(Name());
      const Flag done = builder_.AddFlag(Name());
      flags_.push_back(ready);
      AddAction({.cost = Cost(), .needs = Conditions(0, 1), .effects = {ready.Set()}});
      AddAction({.cost = Cost(), .needs = {ready}, .effects = {done.Set(), ready.Clear()}});
      wants.push_back(done);
    }
    for (int i = 0; i < 4; ++i) AddAction({.cost = Cost(), .effects = Effects()});
    builder_.AddGoal("goal", {.wants = wants});
    return builder_.Build().value();
  }

  void AddPlaces() {
    for (int i = dice_.Between(4, 6); i > 0; --i) {
      places_.push_back(builder_.AddFlag(Name(), {.start = places_.empty() && !dice_.OneIn(8)}));
    }
    const bool by_roads = dice_.OneIn(2);
    for (const Flag to : places_) {
      Action go = {.cost = Cost(), .effects = {to.Set()}};
      for (const Flag from : places_) {
        if (from.id() == to.id()) continue;
        if (!dice_.OneIn(100)) go.effects.push_back(from.Clear());
        if (by_roads && !dice_.OneIn(3)) {
          AddAction({.cost = Cost(), .needs = {from}, .effects = {from.Clear(), to.Set()}});
        }
      }
      if (!by_roads) AddAction(go);
    }
    if (dice_.OneIn(4)) AddAction({.effects = {dice_.Pick(places_).Clear()}});
  }

  bool Elaborate() { return dice_.OneIn(kind_ == DomainKind::kExpressions ? 2 : 25); }

  Expr Cost() {
    if (Elaborate()) {
      return dice_.OneIn(3) ? Join(Op::kMultiply, {dice_.Between(1, 8), Curve(1)})
                            : Join(Op::kAdd, {dice_.Pick(wholes_), Abs(Number(1))});
    }
    if (dice_.OneIn(12)) return dice_.Pick<double>({0, 0, 0.25, 0.1, 1.37, 400, 1e5});
    return dice_.Between(1, 6);
  }

  Expr Join(Op op, std::vector<Expr> operands) {
    return internal::Postfix::Apply(op, operands[0], operands[1]);
  }
  Op AnyOp(Op first, Op last) {
    return static_cast<Op>(dice_.Between(static_cast<int>(first), static_cast<int>(last)));
  }

  Expr Number(int depth) {
    const int roll = dice_.Below(depth > 0 ? 11 : 5);
    if (roll < 2) return dice_.Pick(wholes_);
    if (roll == 2 && !reals_.empty()) return dice_.Pick(reals_);
    if (roll == 3) return dice_.Between(-2, 5);
    if (roll < 5) return dice_.Between(1, 6) / 2.0;
    if (roll > 8) return Join(Op::kMultiply, {dice_.Between(1, 6), Curve(depth - 1)});
    const Op op = roll == 5 ? AnyOp(Op::kNegate, Op::kSqrt) : AnyOp(Op::kAdd, Op::kMax);
    if (roll == 5) return internal::Postfix::Apply(op, Number(depth - 1));
    return Join(op, {Number(depth - 1), Number(depth - 1)});
  }

  // Reads a fact. Corners may coincide, and one that is a fact may be out of order.
  Expr Curve(int depth) {
    const Expr x =
        depth > 0 ? Join(Op::kAdd, {dice_.Pick(wholes_), Number(depth - 1)}) : dice_.Pick(wholes_);
    std::vector<Expr> corners;
    for (int at = dice_.Between(-1, 2); corners.size() < 4; at += dice_.Below(3)) {
      corners.push_back(dice_.OneIn(8) ? dice_.Pick(wholes_) : Expr(at));
    }
    switch (dice_.Below(depth > 0 ? 8 : 6)) {
      case 0:
        return Rising(x, corners[0], corners[2]);
      case 1:
        return Falling(x, corners[0], corners[2]);
      case 2:
        return Triangle(x, corners[0], corners[1], corners[3]);
      case 3:
        return Trapezoid(x, corners[0], corners[1], corners[2], corners[3]);
      case 4:
        return Logistic(x, corners[1], dice_.Between(-4, 4) / 2.0);
      case 5:
        return Degree(Condition(0));
      case 6:
        return FuzzyNot(Curve(0));
      default:
        const std::vector<Expr> both = {Curve(0), Condition(0)};
        return dice_.OneIn(2) ? FuzzyAnd(both[0], both[1]) : FuzzyOr(both[0], both[1]);
    }
  }

  // Has a fact on the left, or the builder would refuse one that has no value.
  Expr Condition(int depth) {
    if (depth > 0 && Elaborate()) {
      const Op comparison = AnyOp(Op::kEqual, Op::kGreaterEqual);
      const Op junction = dice_.OneIn(3) ? Op::kAnd : Op::kOr;
      switch (dice_.Below(5)) {
        case 0:
          return !Condition(depth - 1);
        case 1:
          return Join(junction, {Condition(depth - 1), Condition(depth - 1)});
        case 2:
          return Join(Op::kEqual, {dice_.Pick(choices_), dice_.Pick(choices_)});
        default:
          return Join(comparison, {Number(2), Number(1)});
      }
    }
    const int roll = dice_.Below(10);
    if (roll < 4 && !places_.empty()) return dice_.Pick(places_);
    if (roll < 6) return dice_.OneIn(4) ? !dice_.Pick(flags_) : dice_.Pick(flags_);
    if (roll == 6) {
      const Op op = AnyOp(Op::kEqual, Op::kNotEqual);
      return Join(op, {dice_.Pick(choices_), kOptions[dice_.Below(3)]});
    }
    const Op op = dice_.OneIn(2) ? Op::kGreaterEqual : AnyOp(Op::kEqual, Op::kGreaterEqual);
    return Join(op, {dice_.Pick(wholes_), dice_.Between(1, 5)});
  }

  std::vector<Expr> Conditions(int fewest, int most) {
    std::vector<Expr> conditions;
    for (int i = dice_.Between(fewest, most); i > 0; --i) conditions.push_back(Condition(2));
    return conditions;
  }

  Effect AnyEffect() {
    const int roll = dice_.Below(10);
    if (roll < (kind_ == DomainKind::kCounters ? 2 : 5)) {
      const Flag flag = dice_.Pick(flags_);
      return flag.Set(Elaborate() ? Condition(1) : Expr(!dice_.OneIn(3)));
    }
    if (roll == 5) {
      const Choice choice = dice_.Pick(choices_);
      return choice.Set(Elaborate() ? Expr(dice_.Pick(choices_)) : kOptions[dice_.Below(3)]);
    }
    if (roll == 6 && !reals_.empty()) {
      // Halves keep the number of states finite.
      const Real real = dice_.Pick(reals_);
      return dice_.OneIn(2) ? real.Add(dice_.Between(-2, 2) / 2.0) : real.Set(Floor(Number(2)) / 2);
    }
    const Whole whole = dice_.Pick(wholes_);
    if (Elaborate()) {
      const Expr amount = Ceil(Number(dice_.Below(3)));
      return dice_.Pick<Effect>(
          {whole.Set(amount), whole.Add(amount), whole.Subtract(amount), whole.Multiply(amount)});
    }
    return dice_.OneIn(8) ? whole.Set(dice_.Between(0, 4)) : whole.Add(dice_.Between(-3, 5));
  }

  std::vector<Effect> Effects() {
    std::vector<Effect> effects;
    for (int i = dice_.Between(1, 3); i > 0; --i) {
      const Effect effect = AnyEffect();
      if (std::ranges::count(effects, effect.fact, &Effect::fact) == 0) effects.push_back(effect);
    }
    return effects;
  }

  DomainKind kind_;
  Dice dice_;
  DomainBuilder builder_;
  int names_ = 0;
  std::vector<Flag> flags_;
  std::vector<Flag> places_;
  std::vector<Choice> choices_;
  std::vector<Whole> wholes_;
  std::vector<Real> reals_;
};

State RandomState(const Domain& domain, Dice& dice) {
  State state = domain.start();
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    const FactId id{i};
    if (!dice.OneIn(4)) continue;
    // Values that do not fit the fact are refused.
    state.Set(id, dice.OneIn(2));
    state.Set(id, Option(kOptions[dice.Below(4)]));
    state.Set(id, dice.OneIn(3) ? kLargest - dice.Below(9) : dice.Between(-3, 14));
    const double real = dice.Between(-2, 4) / 2.0;
    // A whole fact would take one that has no fraction, and lose its value near overflow.
    if (domain.schema()[id].type() == Type::kReal) state.Set(id, real);
  }
  return state;
}

}  // namespace

int SeedCount() {
  const char* text = std::getenv("GOAP_SEEDS");
  return text != nullptr ? std::stoi(text) : 80;
}

Domain RandomDomain(DomainKind kind, uint64_t seed) { return Generator(kind, seed).Build(); }

RandomProblem::RandomProblem(const Domain& problem_domain, uint64_t seed) : domain(problem_domain) {
  Dice dice(seed);
  start = RandomState(domain, dice);
  old = dice.OneIn(2) ? start : RandomState(domain, dice);
  const auto action = [&] { return static_cast<ActionId>(dice.Below(domain.action_count())); };
  while (dice.OneIn(3)) disabled.push_back(action());
  while (dice.OneIn(3)) extra_costs.push_back({action(), dice.Between(0, 12) / 2.0});
  while (dice.OneIn(5)) {
    const auto fact = static_cast<FactId>(dice.Below(domain.schema().fact_count()));
    const Value dear = start.Get(fact);
    callbacks.push_back({action(), {fact}, [fact, dear](const State& state) {
                           return state.Get(fact) == dear ? 9.0 : 0.0;
                         }});
  }
}

Request RandomProblem::request(Mode mode) const {
  return {.mode = mode,
          .budget = {.expansions = 2'000'000},
          .disabled = disabled,
          .extra_costs = extra_costs,
          .cost_callbacks = callbacks,
          .old = &old};
}

std::optional<double> RandomProblem::Apply(ActionId action, State& state) const {
  if (std::ranges::count(disabled, action) > 0) return std::nullopt;
  double extra = 0;
  for (const ExtraCost& cost : extra_costs) extra += cost.action == action ? cost.cost : 0;
  for (const CostCallback& cost : callbacks) extra += cost.action == action ? cost.cost(state) : 0;
  const std::optional<double> cost = domain.Apply(action, state);
  return cost ? std::optional(*cost + extra) : std::nullopt;
}

std::optional<double> RandomProblem::CheapestCost() const {
  constexpr size_t kMostStates = 2000;
  std::unordered_map<std::string, double> best;
  std::multimap<double, State> queue = {{0, start}};
  while (!queue.empty()) {
    const auto entry = queue.extract(queue.begin());
    const State& state = entry.mapped();
    if (AllHold(domain.goal(GoalId{0}).wants, state, &old)) return entry.key();
    if (best.size() > kMostStates) return std::nullopt;
    for (uint32_t i = 0; i < domain.action_count(); ++i) {
      State next = state;
      const std::optional<double> step = Apply(ActionId{i}, next);
      if (!step) continue;
      const double cost = entry.key() + *step;
      const std::string key(reinterpret_cast<const char*>(internal::Packing::Words(next).data()),
                            internal::Packing::Words(next).size_bytes());
      const auto [known, added] = best.try_emplace(key, cost);
      if (!added && known->second <= cost) continue;
      known->second = cost;
      queue.emplace(cost, next);
    }
  }
  return std::numeric_limits<double>::infinity();
}

std::optional<double> RandomProblem::Replay(const Plan& plan) const {
  State state = start;
  double total = 0;
  for (const Step& step : plan.steps) {
    for (int64_t i = 0; i < step.times; ++i) {
      const std::optional<double> cost = Apply(step.action, state);
      if (!cost) return std::nullopt;
      total += *cost;
    }
  }
  if (!AllHold(domain.goal(GoalId{0}).wants, state, &old)) return std::nullopt;
  return total;
}

}  // namespace goap
