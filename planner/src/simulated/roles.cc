#include "planner/src/simulated/roles.h"

#include <algorithm>
#include <map>
#include <set>

#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {
namespace {

// The facts that set the terms of an economy, and the constants that they are compared with there.
class Terms {
 public:
  Terms(const Domain& domain, const Relevance& relevance, Foresight foresight)
      : domain_(domain), relevance_(relevance) {
    for (const FactId fact : relevance.facts) {
      const Fact& declared = domain.schema()[fact];
      if (declared.rate) Read(Postfix::Nodes(*declared.rate));
      if (declared.cap) Read(Postfix::Nodes(*declared.cap));
    }
    const bool timed = foresight == Foresight::kTimers;
    for (const ActionId id : relevance.actions) {
      const Action& action = domain.action(id);
      if (action.reset) continue;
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
      if ((op == Op::kGreater || op == Op::kLessEqual) && constant < INT64_MAX) {
        values.insert(constant + 1);
      }
    }
  }

  const Domain& domain_;
  const Relevance& relevance_;
  std::map<FactId, std::set<int64_t>> thresholds_;
};

// The ways in which actions move the fact, but for resets.
Directions WaysOf(FactId fact, const Rules& rules) {
  Directions ways = 0;
  for (const ActionId action : rules.writers(fact)) {
    if (!rules.domain().action(action).reset)
      ways |= rules[action].FindChange(fact)->delta.directions();
  }
  return ways;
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

}  // namespace

Roles::Roles(const Rules& rules, const Relevance& relevance, Foresight foresight)
    : by_action(rules.domain().action_count(), Role::kWork),
      milestones(by_action.size()),
      shifts(by_action.size()) {
  const Domain& domain = rules.domain();
  const Terms terms(domain, relevance, foresight);
  for (const ActionId action : relevance.actions) {
    Role& role = by_action[Index(action)];
    if (domain.action(action).reset) {
      role = Role::kPrestige;
      continue;
    }
    for (const Change& change : rules[action].changes) {
      if (!change.draws.empty() || relevance.interests[Index(change.fact)] == 0) continue;
      const std::set<int64_t>* thresholds = terms.ThresholdsOf(change.fact);
      const bool is_one_way = WaysOf(change.fact, rules) != kEitherWay;
      if (RatesOf(domain).Flows(change.fact)) {
        if (thresholds != nullptr && change.delta.directions() == kUp)
          role = std::max(role, Role::kInvestment);
      } else if (thresholds != nullptr) {
        const bool takes_back = !is_one_way && change.delta.directions() != kUp;
        role = std::max(role, takes_back ? Role::kAdjustment : Role::kInvestment);
        if (!thresholds->empty() && change.kind == Change::Kind::kAdd && change.bits == 1)
          milestones[Index(action)] = {change.fact, {thresholds->begin(), thresholds->end()}};
      } else if (is_one_way && Unlocks(change.fact, action, rules, relevance)) {
        role = std::max(role, Role::kInvestment);
      }
    }
    if (role == Role::kAdjustment) shifts[Index(action)] = ShiftsOf(rules[action]);
  }
}

bool Roles::Cancel(ActionId a, ActionId b) const {
  const auto cancels = [](const auto& x, const auto& y) {
    return x.first == y.first && x.second + y.second == 0;
  };
  return !shifts[Index(a)].empty() &&
         std::ranges::equal(shifts[Index(a)], shifts[Index(b)], cancels);
}

}  // namespace goap::internal::inline planner
