#include "planner/src/economy/economy_task.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "actions/internal/domain_data.h"

namespace goap::internal::inline planner {
namespace {

// A range that holds fewer applications than this is left to the search of single steps.
constexpr double kLongRun = 200;
constexpr size_t kMostActionsWithRuns = 512;
// Deeper ones are taken whole.
constexpr int kDeepestAlternatives = 4;

bool CanRunLong(const Effect& effect, const Fact& fact) {
  const Code code = Postfix::Nodes(effect.value);
  if (!IsNumber(fact.type()) || !Reads(code, effect.fact)) return false;
  const double range = Scalar::From(fact.max).real() - Scalar::From(fact.min).real();
  const std::optional<Increment> increment = AsIncrement(effect);
  if (increment && increment->amount.back().op == Op::kConstant) {
    return range > kLongRun * std::abs(ConstantOf(increment->amount.back()).real());
  }
  return fact.type() == Type::kReal || range > kLongRun;
}

std::vector<Directions> TimedFacts(const Domain& domain, Foresight foresight) {
  std::vector<Directions> timed(domain.schema().fact_count());
  for (uint32_t i = 0; foresight == Foresight::kTimers && i < domain.timer_count(); ++i) {
    for (const Effect& effect : domain.timer(TimerId{i}).effects)
      timed[Index(effect.fact)] |= DeltaOf(effect, domain.schema()).directions();
  }
  return timed;
}

// What is added to the fact, or else all of its new value.
Code AmountOf(const Effect& effect) {
  const Code value = Uncapped(Postfix::Nodes(effect.value));
  const std::optional<Increment> increment = AsIncrement(value, effect.fact);
  return increment ? increment->amount : value;
}

bool Ripens(const Domain& domain, ActionId id) {
  const Rates& rates = RatesOf(domain);
  const auto reads_flow = [&](const Effect& e) { return ReadsAny(AmountOf(e), rates.flowing); };
  return rates.ReadsFlow(domain.action(id).cost) ||
         std::ranges::any_of(PlannedEffects(domain, id), reads_flow);
}

class SubgoalReader {
 public:
  SubgoalReader(const EconomyTask& task, const Rules& rules, const Relevance& relevance,
                Foresight foresight)
      : task_(task),
        rules_(rules),
        domain_(rules.domain()),
        relevance_(relevance),
        foresight_(foresight) {}

  std::vector<Subgoal> Read(std::span<const Expr> conditions) const {
    std::vector<Subgoal> subgoals;
    for (const Expr& condition : conditions) Append({Postfix::Nodes(condition)}, 0, subgoals);
    return Sorted(std::move(subgoals));
  }

  std::vector<Subgoal> NeedsOf(ActionId action) const {
    const std::span<const Expr> conditions = Readiness(domain_, action);
    const size_t stated = PlannedNeeds(domain_, action).size();
    std::vector<Subgoal> needs = Read(conditions.first(stated));
    for (Subgoal& need : needs) NoteUse(action, need);
    // A range only has to be provided for where no need says what the action takes.
    const auto is_stock = [](const Subgoal& need) { return need.scales && !need.is_room; };
    const bool states_stocks = std::ranges::any_of(needs, is_stock);
    for (Subgoal& need : Read(conditions.subspan(stated))) {
      NoteUse(action, need);
      need.scales = need.scales && (need.is_room || !states_stocks);
      needs.push_back(std::move(need));
    }
    if (task_.roles[action] != Role::kWork) return Sorted(std::move(needs));
    const std::vector<Effect>& effects = domain_.action(action).effects;
    for (const Effect& effect : effects) {
      const Fact& fact = domain_.schema()[effect.fact];
      const auto converts = [&](const Effect& other) {
        return &other != &effect && Reads(AmountOf(other), effect.fact);
      };
      if (!IsNumber(fact.type()) || DeltaOf(effect, domain_.schema()).fall == 0 ||
          !std::ranges::any_of(effects, converts)) {
        continue;
      }
      const Expr some = Expr::Fact(effect.fact, fact.type()) > 0;
      Subgoal need = SubgoalOf({Postfix::Nodes(some)}, 0);
      need.drained = effect.fact;
      need.scales = true;
      std::erase(need.helpers, action);
      if (need.helpers.empty() && !need.waits) continue;
      needs.push_back(std::move(need));
    }
    return Sorted(std::move(needs));
  }

 private:
  void NoteUse(ActionId action, Subgoal& need) const {
    if (!need.is_quantity) return;
    need.is_room = true;
    for (const Dependence& read :
         DependencesOf(need.code(), kDown, domain_.schema(), Overflow::kIgnored)) {
      const Change* change = rules_[action].FindChange(read.fact);
      const Directions used = change != nullptr ? change->delta.directions() & read.directions : 0;
      need.scales = need.scales || used != 0;
      if ((used & kDown) != 0) need.is_room = false;
    }
    need.is_room = need.is_room && need.scales;
  }

  static std::vector<Subgoal> Sorted(std::vector<Subgoal> subgoals) {
    const auto turn_of = [](const Subgoal& subgoal) {
      if (subgoal.waits && subgoal.helpers.empty()) return 3;
      return subgoal.lasts && !subgoal.waits ? 0 : subgoal.is_quantity ? 1 : 2;
    };
    std::multimap<int, Subgoal*> by_turn;
    for (Subgoal& subgoal : subgoals) by_turn.emplace(turn_of(subgoal), &subgoal);
    std::vector<Subgoal> sorted;
    sorted.reserve(subgoals.size());
    for (const auto& [turn, subgoal] : by_turn) sorted.push_back(std::move(*subgoal));
    return sorted;
  }

  void Append(Literal condition, int depth, std::vector<Subgoal>& subgoals) const {
    std::vector<Literal> conjuncts;
    AppendConjuncts(condition, Negations::kPushInward, conjuncts);
    for (const Literal& literal : conjuncts) subgoals.push_back(SubgoalOf(literal, depth));
  }

  Subgoal SubgoalOf(Literal literal, int depth) const {
    const Expr plain = Postfix::From(literal.code);
    Subgoal subgoal = {.condition = literal.negated ? Postfix::Apply(Op::kNot, plain) : plain,
                       .negated = literal.negated};
    const std::optional<Order> order = AsOrder(literal);
    subgoal.is_quantity = order && order->op != Op::kNotEqual;
    subgoal.reads = plain.Reads();
    subgoal.waits = task_.has_clock && RatesOf(domain_).ReadsFlow(plain);
    subgoal.lasts = true;
    for (const Dependence& read :
         DependencesOf(subgoal.code(), kUp, domain_.schema(), Overflow::kIgnored)) {
      subgoal.waits =
          subgoal.waits || (task_.timed[Index(read.fact)] & read.fact_directions()) != 0;
      subgoal.lasts =
          subgoal.lasts && ((task_.roles.ways[Index(read.fact)] | task_.timed[Index(read.fact)]) &
                            Reversed(read.fact_directions())) == 0;
      for (const ActionId action : rules_.writers(read.fact)) AddIfHelper(action, read, subgoal);
    }
    std::ranges::sort(subgoal.helpers);
    subgoal.helpers.erase(std::ranges::unique(subgoal.helpers).begin(), subgoal.helpers.end());
    const Op op = literal.code.back().op;
    if (op == (literal.negated ? Op::kAnd : Op::kOr) && depth < kDeepestAlternatives) {
      for (const Code side : {Left(literal.code), Right(literal.code)}) {
        Append({side, literal.negated}, depth + 1, subgoal.alternatives.emplace_back());
      }
    }
    return subgoal;
  }

  void AddIfHelper(ActionId id, const Dependence& read, Subgoal& subgoal) const {
    const Directions moves = rules_[id].FindChange(read.fact)->delta.directions();
    if ((moves & read.fact_directions()) == 0 ||
        !std::ranges::binary_search(relevance_.actions, id))
      return;
    const auto add = [&](const std::vector<Effect>& effects) {
      const auto own = std::ranges::find(effects, read.fact, &Effect::fact);
      if (own == effects.end()) return;
      if (task_.roles[id] == Role::kPrestige && IsConstant(Postfix::Nodes(own->value))) return;
      subgoal.helpers.push_back(id);
      if (task_.roles[id] != Role::kWork) return;
      subgoal.has_work = true;
      const Code amount = AmountOf(*own);
      subgoal.compounds = subgoal.compounds || (Reads(amount, read.fact) && !Has(amount, Op::kMin));
    };
    const Action& action = domain_.action(id);
    add(action.effects);
    if (foresight_ == Foresight::kRates) add(action.expects);
    for (const Outcome& outcome : action.outcomes) add(outcome.effects);
  }

  const EconomyTask& task_;
  const Rules& rules_;
  const Domain& domain_;
  const Relevance& relevance_;
  Foresight foresight_;
};

bool IsStock(const Subgoal& subgoal) {
  const std::optional<Order> order = subgoal.order();
  return order && order->op != Op::kEqual && Bare(order->more).size() == 1 &&
         order->more.front().op == Op::kFact && (subgoal.waits || subgoal.has_work);
}

const Subgoal* CurrencyOf(const EconomyTask& task, std::span<const ActionId> actions) {
  std::map<uint64_t, int> uses;
  const Subgoal* currency = nullptr;
  int most = 0;
  const auto count = [&](Subgoals subgoals) {
    for (const Subgoal& subgoal : subgoals) {
      if (!IsStock(subgoal)) continue;
      const int own = ++uses[subgoal.order()->more.front().bits];
      if (own > most) currency = &subgoal;
      most = std::max(most, own);
    }
  };
  count(task.wants);
  for (const ActionId action : actions) {
    if (task.roles[action] == Role::kInvestment) count(task.needs[Index(action)]);
  }
  return currency;
}

}  // namespace

bool EconomyTask::HasRuns(const Domain& domain, std::span<const ActionId> actions,
                          std::span<const Expr> wants) {
  if (wants.empty() || actions.size() > kMostActionsWithRuns) return false;
  return std::ranges::any_of(actions, [&](ActionId id) {
    return std::ranges::any_of(PlannedEffects(domain, id), [&](const Effect& effect) {
      return CanRunLong(effect, domain.schema()[effect.fact]);
    });
  });
}

EconomyTask::EconomyTask(const Rules& rules, const Goal& goal, const Relevance& relevance)
    : has_clock(relevance.has_flows || goal.minimize == Minimize::kTime),
      maximize(goal.maximize),
      roles(rules, relevance, ForesightOf(goal)),
      timed(TimedFacts(rules.domain(), ForesightOf(goal))),
      needs(rules.domain().action_count()),
      limits_itself(needs.size()),
      drains(needs.size()),
      has_ceiling(needs.size()),
      fed(needs.size()) {
  const SubgoalReader reader(*this, rules, relevance, ForesightOf(goal));
  wants = reader.Read(goal.wants);
  for (const ActionId action : relevance.actions) {
    needs[Index(action)] = reader.NeedsOf(action);
    ripens = ripens || Ripens(rules.domain(), action);
    const auto changes = [&](FactId fact) { return rules[action].FindChange(fact) != nullptr; };
    for (const Subgoal& need : needs[Index(action)]) {
      if (std::ranges::any_of(need.reads, changes)) limits_itself[Index(action)] = true;
      if (need.drained != FactId::kNone) drains[Index(action)] = true;
      if (need.lasts && !need.waits && roles[action] == Role::kWork) locks.push_back(&need);
    }
    for (const Effect& effect : PlannedEffects(rules.domain(), action)) {
      const Code value = Postfix::Nodes(effect.value);
      const auto feeds = [&](FactId fact) {
        const auto drains_it = [&](const Subgoal& need) { return need.drained == fact; };
        return fact != effect.fact && changes(fact) &&
               std::ranges::none_of(needs[Index(action)], drains_it);
      };
      if (std::ranges::any_of(effect.value.Reads(), feeds) && roles[action] != Role::kPrestige) {
        fed[Index(action)].push_back(effect.fact);
      }
      if (rules.domain().schema()[effect.fact].clamp || !AsIncrement(effect) ||
          Has(value, Op::kMin))
        has_ceiling[Index(action)] = true;
    }
    if (roles[action] == Role::kAdjustment) adjustments.push_back(action);
    may_be_shop = may_be_shop && roles[action] <= Role::kInvestment &&
                  roles.milestones[Index(action)].values.empty();
  }
  adjustments.insert(adjustments.end(), roles.reversible.begin(), roles.reversible.end());
  currency = CurrencyOf(*this, relevance.actions);
  has_prices = currency != nullptr && roles.has_rising_price;
  const Schema& schema = rules.domain().schema();
  helpful.assign(schema.fact_count(), ripens ? kEitherWay : 0);
  const auto want = [&](const Expr& expr, Directions wanted) {
    for (const Dependence& read :
         DependencesOf(Postfix::Nodes(expr), wanted, schema, Overflow::kIgnored)) {
      helpful[Index(read.fact)] |= read.fact_directions();
    }
  };
  for (const Subgoal& subgoal : wants) want(subgoal.condition, kUp);
  for (const std::vector<Subgoal>& list : needs) {
    for (const Subgoal& subgoal : list) want(subgoal.condition, kUp);
  }
  const std::vector<Rate>& rates = RatesOf(rules.domain()).all;
  for (size_t i = rates.size(); i-- > 0;) {
    want(*schema[rates[i].fact].rate, helpful[Index(rates[i].fact)]);
    may_be_shop = may_be_shop && rates[i].sources.empty();
  }
}

}  // namespace goap::internal::inline planner
