#include "planner/src/economy/economy_model.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {
namespace {

bool IsNegative(Code code) {
  return code.back().op == Op::kNegate ||
         (code.back().op == Op::kConstant && ConstantOf(code.back()).real() < 0);
}

// Whether the effect looks as if it takes from a number, or starts it over.
bool Spends(const Effect& effect) {
  Code code = Postfix::Nodes(effect.value);
  if (!IsNumber(effect.value.type())) return false;
  if (!Reads(code, effect.fact)) return true;
  while (Arity(code.back().op) == 2) {
    const Op op = code.back().op;
    const bool on_left = Reads(Left(code), effect.fact);
    const Code other = on_left ? Right(code) : Left(code);
    if (op == Op::kSubtract || op == Op::kModulo) return true;
    if (op == Op::kAdd && IsNegative(other)) return true;
    code = on_left ? Left(code) : Right(code);
  }
  return false;
}

bool SpendsFact(std::span<const Effect> effects, uint64_t fact) {
  return std::ranges::any_of(
      effects, [&](const Effect& effect) { return Index(effect.fact) == fact && Spends(effect); });
}

// Whether the effect multiplies a number, or adds a share of it.
bool Compounds(const Effect& effect) {
  const Code code = Postfix::Nodes(effect.value);
  if (code.back().op == Op::kMultiply) return Reads(code, effect.fact);
  return code.back().op == Op::kAdd && Reads(Left(code), effect.fact) &&
         Reads(Right(code), effect.fact);
}

// Whether it is an `or`, or a negated `and`.
bool IsEither(Code code, bool negated) { return code.back().op == (negated ? Op::kAnd : Op::kOr); }

Subgoal SubgoalFor(Code code, bool negated) {
  Subgoal subgoal = {.code = code, .negated = negated};
  const std::optional<Order> order = AsOrder({code, negated});
  if (!order || order->op == Op::kNotEqual) return subgoal;
  subgoal.kind = order->op == Op::kEqual     ? Subgoal::Kind::kEqual
                 : order->op == Op::kGreater ? Subgoal::Kind::kAbove
                                             : Subgoal::Kind::kAtLeast;
  subgoal.more = order->more;
  subgoal.less = order->less;
  return subgoal;
}

}  // namespace

void EconomyModel::Build(const Query& query) {
  subgoals_.clear();
  achievers_.clear();
  needs_.clear();
  FindRoles(query);
  for (const Expr& want : query.wants) AddNeeds({Postfix::Nodes(want), false});
  AddAchiever({});
  for (uint32_t i = 0; i < query.actions.size(); ++i) AddAction(query, i);
  // Alternatives add subgoals, which may have alternatives in turn.
  for (uint32_t i = 0; i < subgoals_.size(); ++i) AddAlternatives(i);
  AddLinks();
}

void EconomyModel::FindRoles(const Query& query) {
  const Domain& domain = *query.domain;
  roles_.assign(domain.schema().fact_count(), {});
  for (const ActionId id : query.actions) NoteUses(domain, id);
  for (const CostCallback& callback : query.cost_callbacks) {
    for (const FactId fact : callback.reads) {
      if (Index(fact) < roles_.size() && !roles_[Index(fact)].spent) {
        roles_[Index(fact)].sets_rates = true;
      }
    }
  }
  int stocks = 0;
  for (size_t fact = 0; fact < roles_.size(); ++fact) {
    Role& role = roles_[fact];
    // What is bought and kept only to be needed, such as a rank, is a level too.
    const bool is_gate = role.needed && !role.spent && !role.gained_freely;
    if (IsNumber(Packing::Fields(domain.schema())[fact].type) && !role.assigned.empty() &&
        !role.sets_rates && !is_gate) {
      role.bit = uint64_t{1} << (stocks++ % 64);
    }
  }
}

void EconomyModel::NoteUses(const Domain& domain, ActionId id) {
  const std::span<const Effect> effects = PlannedEffects(domain, id);
  for (const Expr& need : PlannedNeeds(domain, id)) {
    for (const Node& node : Postfix::Nodes(need)) {
      if (node.op == Op::kFact) roles_[node.bits].needed = true;
    }
  }
  const auto note_rates = [&](const Expr& expr, uint64_t own_fact) {
    for (const Node& node : Postfix::Nodes(expr)) {
      if (node.op == Op::kFact && node.bits != own_fact && !SpendsFact(effects, node.bits)) {
        roles_[node.bits].sets_rates = true;
      }
    }
  };
  note_rates(domain.action(id).cost, kNoIndex);
  const bool is_free = std::ranges::none_of(effects, Spends);
  for (const Effect& effect : effects) {
    note_rates(effect.value, Index(effect.fact));
    Role& role = roles_[Index(effect.fact)];
    role.spent |= Spends(effect);
    role.gained_freely |= is_free;
    role.reversible |=
        Postfix::Nodes(effect.value).back().op != Op::kConstant ||
        (!role.assigned.empty() && !SameCode(role.assigned, Postfix::Nodes(effect.value)));
    role.assigned = Postfix::Nodes(effect.value);
  }
}

void EconomyModel::AddAction(const Query& query, uint32_t position) {
  const Domain& domain = *query.domain;
  const ActionId id = query.actions[position];
  Achiever achiever = {.action = position, .effects = PlannedEffects(domain, id)};
  for (const Expr& need : PlannedNeeds(domain, id)) AddNeeds({Postfix::Nodes(need), false});
  const bool pays = std::ranges::any_of(achiever.effects, Spends);
  for (const Effect& effect : achiever.effects) {
    const Role& role = roles_[Index(effect.fact)];
    const Field& field = Packing::Fields(domain.schema())[Index(effect.fact)];
    if (IsNumber(field.type)) AddRangeNeeds(effect, field);
    achiever.invests |= IsNumber(field.type) ? role.bit == 0 : pays || !role.reversible;
    for (const Node& node : Postfix::Nodes(effect.value)) {
      if (node.op != Op::kFact || node.bits == Index(effect.fact) || roles_[node.bits].bit == 0 ||
          achiever.drained_fact != kNoIndex) {
        continue;
      }
      achiever.drained_fact = static_cast<uint32_t>(node.bits);
      achiever.drains_all = std::ranges::any_of(achiever.effects, [&](const Effect& other) {
        return Index(other.fact) == node.bits && !Reads(Postfix::Nodes(other.value), other.fact);
      });
      achiever.drain_subgoal = AddNeed({.kind = Subgoal::Kind::kAtLeast,
                                        .more = {&node, 1},
                                        .bound = RangeOf(node, domain.schema()).low});
    }
  }
  AddAchiever(achiever);
}

// A range that does not clamp is a need too.
void EconomyModel::AddRangeNeeds(const Effect& effect, const Field& field) {
  const Code value = Postfix::Nodes(effect.value);
  if (field.clamp || !Reads(value, effect.fact)) return;
  const Interval range = RangeOf(field);
  if (!Spends(effect)) {
    const bool bounded = field.type == Type::kReal
                             ? range.high.real() < std::numeric_limits<double>::max()
                             : field.max < std::numeric_limits<int64_t>::max();
    if (bounded) AddNeed({.kind = Subgoal::Kind::kAtLeast, .less = value, .bound = range.high});
    return;
  }
  const size_t first = achievers_.back().first_need + achievers_.back().need_count;
  const bool stated =
      value.back().op == Op::kSubtract &&
      std::ranges::any_of(std::span(needs_).subspan(first), [&](const Need& need) {
        const Subgoal& subgoal = subgoals_[need.subgoal];
        return SameCode(subgoal.more, Left(value)) && SameCode(subgoal.less, Right(value));
      });
  if (!stated) AddNeed({.kind = Subgoal::Kind::kAtLeast, .more = value, .bound = range.low});
}

void EconomyModel::AddAlternatives(uint32_t subgoal) {
  const Code code = subgoals_[subgoal].code;
  const bool negated = subgoals_[subgoal].negated;
  if (code.empty() || !IsEither(code, negated)) return;
  // A chain of `or` nests to the left.
  Code rest = code;
  for (; IsEither(rest, negated); rest = Left(rest)) {
    AddNeeds({Right(rest), negated});
    AddAchiever({.alternative_of = subgoal});
  }
  AddNeeds({rest, negated});
  AddAchiever({.alternative_of = subgoal});
}

void EconomyModel::AddNeeds(Literal condition) {
  conjuncts_.clear();
  AppendConjuncts(condition, Negations::kPushInward, conjuncts_);
  for (const auto& [code, negated] : conjuncts_) AddNeed(SubgoalFor(code, negated));
}

// Adds a need to the achiever that is added next, and returns the index of its subgoal.
uint32_t EconomyModel::AddNeed(Subgoal subgoal) {
  const auto found = std::ranges::find_if(subgoals_, [&](const Subgoal& other) {
    return SameCode(other.code, subgoal.code) && other.negated == subgoal.negated &&
           SameCode(other.more, subgoal.more) && SameCode(other.less, subgoal.less);
  });
  const auto index = static_cast<uint32_t>(found - subgoals_.begin());
  needs_.push_back({.subgoal = index});
  if (found != subgoals_.end()) return index;
  subgoal.lasting = true;
  for (const Code code : {subgoal.code, subgoal.more, subgoal.less}) {
    for (const Node& node : code) {
      if (node.op != Op::kFact) continue;
      const Role& role = roles_[node.bits];
      subgoal.stocks |= role.bit;
      subgoal.lasting &= IsNumber(node.type) ? role.bit == 0 : !role.reversible;
    }
  }
  subgoals_.push_back(subgoal);
  return index;
}

void EconomyModel::AddAchiever(Achiever achiever) {
  achiever.first_need =
      achievers_.empty() ? 0 : achievers_.back().first_need + achievers_.back().need_count;
  achiever.need_count = static_cast<uint32_t>(needs_.size()) - achiever.first_need;
  std::ranges::sort(std::span(needs_).subspan(achiever.first_need), {}, [&](const Need& need) {
    const Subgoal& subgoal = subgoals_[need.subgoal];
    return std::tuple(!subgoal.lasting, subgoal.stocks == 0, subgoal.stocks, need.subgoal);
  });
  achievers_.push_back(achiever);
}

void EconomyModel::AddLinks() {
  links_.clear();
  for (uint32_t o = 0; o < achievers_.size(); ++o) {
    Achiever& achiever = achievers_[o];
    achiever.first_link = static_cast<uint32_t>(links_.size());
    for (uint32_t d = 0; d < subgoals_.size(); ++d) {
      Subgoal& subgoal = subgoals_[d];
      const auto changes = [&](const Effect& effect) {
        return subgoal.code.empty()
                   ? Reads(subgoal.more, effect.fact) || Reads(subgoal.less, effect.fact)
                   : Reads(subgoal.code, effect.fact);
      };
      if (achiever.alternative_of != d && std::ranges::none_of(achiever.effects, changes)) continue;
      for (Need& need : std::span(needs_).subspan(achiever.first_need, achiever.need_count)) {
        if (need.subgoal == d) need.link = static_cast<uint32_t>(links_.size());
      }
      links_.push_back({.achiever = o, .subgoal = d});
      ++subgoal.supplier_count;
      subgoal.compounds |= std::ranges::any_of(achiever.effects, [&](const Effect& effect) {
        return (stock_bit(effect.fact) & subgoal.stocks) != 0 && Compounds(effect);
      });
    }
    achiever.link_count = static_cast<uint32_t>(links_.size()) - achiever.first_link;
  }
  uint32_t first = 0;
  for (Subgoal& subgoal : subgoals_) {
    subgoal.first_supplier = first;
    first += std::exchange(subgoal.supplier_count, 0);
  }
  suppliers_.resize(links_.size());
  for (uint32_t link = 0; link < links_.size(); ++link) {
    Subgoal& subgoal = subgoals_[links_[link].subgoal];
    suppliers_[subgoal.first_supplier + subgoal.supplier_count++] = link;
  }
}

}  // namespace goap::internal::inline planner
