#include "planner/src/economy/roles.h"

#include <algorithm>
#include <map>
#include <set>

#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {
namespace {

// The facts that set the terms of an economy, and the constants that they are compared with there.
class Terms {
 public:
  Terms(const Domain& domain, const Relevance& relevance, Foresight foresight,
        const std::vector<Role>& roles)
      : domain_(domain), relevance_(relevance) {
    for (const FactId fact : relevance.facts) {
      const Fact& declared = domain.schema()[fact];
      if (declared.rate) Read(Postfix::Nodes(*declared.rate));
      if (declared.cap) Read(Postfix::Nodes(*declared.cap));
    }
    const bool timed = foresight == Foresight::kTimers;
    for (const ActionId id : relevance.actions) {
      const Action& action = domain.action(id);
      if (roles[Index(id)] == Role::kPrestige) continue;
      Read(Postfix::Nodes(action.duration));
      if (!timed) Read(Postfix::Nodes(action.cost));
      ReadAmounts(timed ? action.effects : PlannedEffects(domain, id));
      for (const Outcome& outcome : action.outcomes) {
        Read(Postfix::Nodes(outcome.chance));
        ReadAmounts(outcome.effects);
      }
    }
    for (uint32_t i = 0; timed && i < domain.timer_count(); ++i) {
      const Timer& timer = domain.timer(TimerId{i});
      Read(Postfix::Nodes(timer.every));
      for (const Expr& condition : timer.when) Read(Postfix::Nodes(condition));
      ReadAmounts(timer.effects);
    }
  }

  void Forget(FactId fact) { thresholds_.erase(fact); }

  // Null if the fact sets none.
  const std::set<int64_t>* ThresholdsOf(FactId fact) const {
    const auto found = thresholds_.find(fact);
    return found != thresholds_.end() ? &found->second : nullptr;
  }

 private:
  // `gold += wood` along with `wood = 0` spends wood, and does not make it a level.
  void ReadAmounts(std::span<const Effect> effects) {
    for (const Effect& effect : effects) {
      if (relevance_.interests[Index(effect.fact)] == 0) continue;
      Read(Postfix::Nodes(effect.value), [&](FactId fact) {
        const auto own = std::ranges::find(effects, fact, &Effect::fact);
        return fact == effect.fact ||
               (own != effects.end() && DeltaOf(*own, domain_.schema()).fall > 0);
      });
    }
  }

  void Read(Code code) {
    Read(code, [](FactId /*fact*/) { return false; });
  }

  template <typename Skip>
  void Read(Code code, Skip skip) {
    for (size_t i = 0; i < code.size(); ++i) {
      const auto fact = static_cast<FactId>(code[i].bits);
      if (code[i].op != Op::kFact || skip(fact)) continue;
      std::set<int64_t>& values = thresholds_[fact];
      if (i + 2 >= code.size() || code[i + 1].op != Op::kConstant ||
          code[i + 1].type != Type::kWhole) {
        continue;
      }
      const int64_t constant = ConstantOf(code[i + 1]).bits;
      const Op op = code[i + 2].op;
      if (op == Op::kGreaterEqual || op == Op::kLess) values.insert(constant);
      // What an action does at a count, it does with the next.
      if (op == Op::kEqual && constant < INT64_MAX) values.insert(constant + 1);
      if ((op == Op::kGreater || op == Op::kLessEqual) && constant < INT64_MAX) {
        values.insert(constant + 1);
      }
    }
  }

  const Domain& domain_;
  const Relevance& relevance_;
  std::map<FactId, std::set<int64_t>> thresholds_;
};

bool SetsToConstant(const Effect& effect) {
  return IsNumber(effect.value.type()) && IsConstant(Postfix::Nodes(effect.value));
}

// A reset that is written out: it sets back a level that others build up, and alone raises another.
bool ActsAsReset(ActionId id, const Rules& rules, const Terms& terms) {
  const auto is_level = [&](const Effect& effect, bool is_own) {
    const bool others_build = std::ranges::any_of(rules.writers(effect.fact), [&](ActionId other) {
      const std::vector<Effect>& effects = rules.domain().action(other).effects;
      const auto own = std::ranges::find(effects, effect.fact, &Effect::fact);
      return other != id && own != effects.end() && !SetsToConstant(*own);
    });
    return terms.ThresholdsOf(effect.fact) != nullptr && others_build != is_own &&
           SetsToConstant(effect) != is_own && IsNumber(effect.value.type());
  };
  const std::vector<Effect>& effects = rules.domain().action(id).effects;
  // One such level alone may be a streak or a charge that the action uses up.
  return std::ranges::count_if(effects, SetsToConstant) > 2 &&
         std::ranges::any_of(effects, [&](const Effect& e) { return is_level(e, false); }) &&
         std::ranges::any_of(effects, [&](const Effect& e) { return is_level(e, true); });
}

bool Unlocks(FactId fact, ActionId writer, const Rules& rules, const Relevance& relevance) {
  return std::ranges::any_of(relevance.actions, [&](ActionId other) {
    const auto reads = [&](const Expr& need) { return std::ranges::count(need.Reads(), fact) > 0; };
    return other != writer && std::ranges::any_of(rules.domain().action(other).needs, reads);
  });
}

std::map<FactId, uint64_t> ShiftsOf(const Rule& rule) {
  std::map<FactId, uint64_t> shifts;
  for (const Change& change : rule.changes) {
    if (change.kind != Change::Kind::kAdd) return {};
    shifts.emplace(change.fact, change.bits);
  }
  return shifts;
}

// What is paid for a lasting change of terms is a stock, even if it sets terms itself.
std::vector<FactId> CurrenciesOf(const Rules& rules, const Relevance& relevance, const Terms& terms,
                                 const Roles& roles) {
  std::vector<FactId> currencies;
  for (const ActionId action : relevance.actions) {
    const auto lasts = [&](const Change& change) {
      return terms.ThresholdsOf(change.fact) != nullptr &&
             roles.ways[Index(change.fact)] != kEitherWay;
    };
    if (roles[action] == Role::kPrestige || std::ranges::none_of(rules[action].changes, lasts))
      continue;
    for (const Effect& effect : rules.domain().action(action).effects) {
      const std::optional<Increment> increment = AsIncrement(effect);
      const auto reads = [&](const Expr& need) { return Reads(Postfix::Nodes(need), effect.fact); };
      if (increment && increment->op == Op::kSubtract && roles.ways[Index(effect.fact)] != kUp &&
          std::ranges::any_of(rules.domain().action(action).needs, reads) &&
          (!IsConstant(increment->amount) || EvaluateConstant(increment->amount).real() > 1)) {
        currencies.push_back(effect.fact);
      }
    }
  }
  return currencies;
}

Role RoleOf(ActionId action, const Rules& rules, const Relevance& relevance, const Terms& terms,
            Roles& roles) {
  Role role = Role::kWork;
  for (const Change& change : rules[action].changes) {
    if (!change.draws.empty() || relevance.interests[Index(change.fact)] == 0) continue;
    const std::set<int64_t>* thresholds = terms.ThresholdsOf(change.fact);
    const bool is_one_way = roles.ways[Index(change.fact)] != kEitherWay;
    if (RatesOf(rules.domain()).Flows(change.fact)) {
      if (thresholds != nullptr && change.delta.directions() == kUp)
        role = std::max(role, Role::kInvestment);
    } else if (thresholds != nullptr) {
      const bool takes_back =
          !is_one_way && change.delta.directions() != kUp && rules.writers(change.fact).size() > 1;
      role = std::max(role, takes_back ? Role::kAdjustment : Role::kInvestment);
      if (!thresholds->empty() && change.kind == Change::Kind::kAdd && change.bits == 1)
        roles.milestones[Index(action)] = {change.fact, {thresholds->begin(), thresholds->end()}};
    } else if (is_one_way && Unlocks(change.fact, action, rules, relevance)) {
      role = std::max(role, Role::kInvestment);
    }
  }
  return role;
}

// Whether the action moves a level that makes its own needs harder, as a price does.
bool RaisesOwnPrice(ActionId action, const Rules& rules, const Roles& roles, bool only_terms) {
  for (const Expr& need : rules.domain().action(action).needs) {
    for (const Dependence& read :
         DependencesOf(Postfix::Nodes(need), kDown, rules.domain().schema(), Overflow::kIgnored)) {
      const Change* change = rules[action].FindChange(read.fact);
      if (change != nullptr && (!only_terms || roles.is_level[Index(read.fact)]) &&
          roles.ways[Index(read.fact)] != kEitherWay &&
          (change->delta.directions() & read.fact_directions()) != 0) {
        return true;
      }
    }
  }
  return false;
}

bool RaisesFlowingLevel(ActionId action, const Rules& rules, const Terms& terms) {
  return std::ranges::any_of(rules[action].changes, [&](const Change& change) {
    return RatesOf(rules.domain()).Flows(change.fact) && change.delta.directions() == kUp &&
           terms.ThresholdsOf(change.fact) != nullptr;
  });
}

// As going on to the next stage can. What is paid for is no such thing, nor are workers.
bool CanBeTakenBack(ActionId action, const Rules& rules, const Roles& roles) {
  const auto pays = [](const Effect& effect) {
    const std::optional<Increment> increment = AsIncrement(effect);
    return increment && increment->op == Op::kSubtract;
  };
  if (std::ranges::any_of(rules.domain().action(action).effects, pays)) return false;
  return std::ranges::any_of(rules[action].changes, [&](const Change& change) {
    const auto takes_back = [&](ActionId other) {
      return roles[other] == Role::kAdjustment && roles.shifts[Index(other)].size() < 2 &&
             rules[other].FindChange(change.fact)->delta.directions() == kDown;
    };
    return roles.is_level[Index(change.fact)] && change.delta.directions() == kUp &&
           std::ranges::any_of(rules.writers(change.fact), takes_back);
  });
}

// Whether the action brings in a stock that others spend.
bool Earns(ActionId action, const Rules& rules, const Roles& roles) {
  return std::ranges::any_of(rules[action].changes, [&](const Change& change) {
    const auto spends = [&](ActionId other) {
      return other != action && roles[other] <= Role::kInvestment &&
             rules[other].FindChange(change.fact)->delta.fall > 0;
    };
    return change.delta.directions() == kUp && change.kind != Change::Kind::kSet &&
           !roles.is_level[Index(change.fact)] &&
           IsNumber(rules.domain().schema()[change.fact].type()) &&
           std::ranges::any_of(rules.writers(change.fact), spends);
  });
}

}  // namespace

Roles::Roles(const Rules& rules, const Relevance& relevance, Foresight foresight)
    : by_action(rules.domain().action_count(), Role::kWork),
      milestones(by_action.size()),
      shifts(by_action.size()),
      ways(rules.domain().schema().fact_count()) {
  const Domain& domain = rules.domain();
  const Terms all_terms(domain, relevance, foresight, by_action);
  for (uint32_t i = 0; i < by_action.size(); ++i) {
    const ActionId action{i};
    if (!domain.action(action).reset && !ActsAsReset(action, rules, all_terms)) {
      for (const Change& change : rules[action].changes)
        ways[Index(change.fact)] |= change.delta.directions();
      continue;
    }
    by_action[i] = Role::kPrestige;
    for (const Effect& effect : domain.action(action).effects) {
      if (!IsConstant(Postfix::Nodes(effect.value)) &&
          std::ranges::count(bonuses, effect.fact) == 0)
        bonuses.push_back(effect.fact);
    }
  }
  Terms terms(domain, relevance, foresight, by_action);
  for (const FactId fact : CurrenciesOf(rules, relevance, terms, *this)) terms.Forget(fact);
  for (uint32_t i = 0; i < ways.size(); ++i)
    is_level.push_back(terms.ThresholdsOf(FactId{i}) != nullptr);
  for (const ActionId action : relevance.actions) {
    Role& role = by_action[Index(action)];
    if (role != Role::kPrestige) role = RoleOf(action, rules, relevance, terms, *this);
    if (role != Role::kWork) shifts[Index(action)] = ShiftsOf(rules[action]);
  }
  for (const ActionId action : relevance.actions) {
    const auto is_undone_by = [&](ActionId other) {
      return (*this)[other] == Role::kAdjustment && Cancel(action, other);
    };
    Role& role = by_action[Index(action)];
    if (role != Role::kInvestment) continue;
    has_rising_price =
        has_rising_price || RaisesOwnPrice(action, rules, *this, /*only_terms=*/true);
    if (!shifts[Index(action)].empty() &&
        std::ranges::any_of(rules.writers(shifts[Index(action)].begin()->first), is_undone_by)) {
      role = Role::kAdjustment;
    } else if (CanBeTakenBack(action, rules, *this)) {
      reversible.push_back(action);
    } else if (Earns(action, rules, *this) &&
               !RaisesOwnPrice(action, rules, *this, /*only_terms=*/false) &&
               !RaisesFlowingLevel(action, rules, terms)) {
      role = Role::kWork;
    }
  }
}

bool Roles::Frees(ActionId donor, ActionId taker) const {
  const auto is_taken = [&](const auto& shift) {
    const auto own = shifts[Index(taker)].find(shift.first);
    return static_cast<int64_t>(shift.second) > 0 && own != shifts[Index(taker)].end() &&
           static_cast<int64_t>(own->second) < 0 && !is_level[Index(shift.first)];
  };
  return std::ranges::any_of(shifts[Index(donor)], is_taken) && !Cancel(donor, taker);
}

bool Roles::Cancel(ActionId a, ActionId b) const {
  const auto cancels = [](const auto& x, const auto& y) {
    return x.first == y.first && x.second + y.second == 0;
  };
  return !shifts[Index(a)].empty() &&
         std::ranges::equal(shifts[Index(a)], shifts[Index(b)], cancels);
}

std::vector<Role> RolesOf(const Domain& domain) {
  const Rules rules(domain);
  Relevance everything(rules, rules.CompileGoal({}), {}, Counters::kHaveHeadroom);
  everything.facts.clear();
  everything.actions.clear();
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) everything.facts.push_back(FactId{i});
  for (uint32_t i = 0; i < domain.action_count(); ++i) everything.actions.push_back(ActionId{i});
  std::ranges::fill(everything.interests, kExact);
  return Roles(rules, everything, Foresight::kTimers).by_action;
}

}  // namespace goap::internal::inline planner
