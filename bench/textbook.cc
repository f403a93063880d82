#include "bench/textbook.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <unordered_map>
#include <utility>

#include "planner/src/task/rule.h"
#include "worldstate/internal/packing.h"

namespace goap::bench {

class TextbookCompiler {
 public:
  explicit TextbookCompiler(const Domain& domain)
      : fields_(internal::Packing::Fields(domain.schema())) {}

  bool Compile(const internal::Rule& rule, Textbook::Conditions& conditions) const {
    for (const auto& [fact, allowed] : rule.tests) {
      const internal::Field& field = fields_[Index(fact)];
      const std::span<const internal::Range> ranges = allowed.ranges();
      if (ranges.size() == 1 && ranges[0].low == ranges[0].high) {
        conditions.mask |= field.mask << field.shift;
        conditions.bits |= ranges[0].low << field.shift;
      } else if (ranges.size() == 1) {
        conditions.comparisons.push_back(
            {field.shift, field.mask, ranges[0].low, ranges[0].high, true});
      } else if (ranges.size() == 2 && ranges[0].low == 0 && ranges[1].high == Top(field)) {
        conditions.comparisons.push_back(
            {field.shift, field.mask, ranges[0].high + 1, ranges[1].low - 1, false});
      } else {
        return false;
      }
    }
    return rule.formulas.empty() && !rule.impossible;
  }

  bool Compile(const internal::Rule& rule, Textbook::Move& move) const {
    using Kind = internal::Change::Kind;
    for (const internal::Change& change : rule.changes) {
      const internal::Field& field = fields_[Index(change.fact)];
      if (change.kind == Kind::kSet) {
        move.mask |= field.mask << field.shift;
        move.bits |= change.bits << field.shift;
      } else if (change.kind == Kind::kAdd || change.kind == Kind::kClamped) {
        move.additions.push_back({field.shift, field.mask, static_cast<int64_t>(change.bits),
                                  static_cast<int64_t>(Top(field))});
      } else {
        return false;
      }
    }
    move.cost = rule.cost;
    return rule.variable_cost.empty() && Compile(rule, move.needs);
  }

 private:
  std::span<const internal::Field> fields_;
};

std::optional<Textbook> Textbook::Create(const Domain& domain) {
  if (internal::Packing::WordCount(domain.schema()) != 1) return std::nullopt;
  const internal::Rules rules(domain);
  const TextbookCompiler compiler(domain);
  Textbook textbook;
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    if (!compiler.Compile(rules[ActionId{i}], textbook.moves_.emplace_back())) return std::nullopt;
  }
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const internal::Rule goal = rules.CompileGoal(domain.goal(GoalId{i}));
    if (!compiler.Compile(goal, textbook.goals_.emplace_back())) return std::nullopt;
  }
  return textbook;
}

bool Textbook::Conditions::Hold(uint64_t state) const {
  if ((state & mask) != bits) return false;
  for (const Comparison& comparison : comparisons) {
    const uint64_t value = (state >> comparison.shift) & comparison.mask;
    if ((comparison.low <= value && value <= comparison.high) != comparison.inside) return false;
  }
  return true;
}

uint64_t Textbook::Move::Apply(uint64_t state) const {
  for (const auto& [shift, field, amount, top] : additions) {
    const auto value = static_cast<int64_t>((state >> shift) & field);
    const auto sum = static_cast<uint64_t>(std::clamp<int64_t>(value + amount, 0, top));
    state = (state & ~(field << shift)) | sum << shift;
  }
  return (state & ~mask) | bits;
}

std::optional<double> Textbook::Find(const State& start, GoalId goal,
                                     std::span<const ActionId> disabled,
                                     std::vector<ActionId>& plan) const {
  struct Visit {
    double cost;
    uint64_t parent;
    ActionId action;
  };
  using Entry = std::pair<double, uint64_t>;

  std::vector<char> enabled;
  if (!disabled.empty()) enabled.assign(moves_.size(), 1);
  for (const ActionId action : disabled) enabled[Index(action)] = 0;

  const uint64_t first = internal::Packing::Words(start)[0];
  std::unordered_map<uint64_t, Visit> visits = {{first, {0, first, ActionId::kNone}}};
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  queue.emplace(0, first);
  plan.clear();
  while (!queue.empty()) {
    const auto [cost, state] = queue.top();
    queue.pop();
    if (cost > visits.at(state).cost) continue;
    if (goals_[Index(goal)].Hold(state)) {
      for (uint64_t at = state; at != first; at = visits.at(at).parent) {
        plan.push_back(visits.at(at).action);
      }
      std::ranges::reverse(plan);
      return cost;
    }
    for (uint32_t i = 0; i < moves_.size(); ++i) {
      if (!moves_[i].needs.Hold(state) || (!enabled.empty() && enabled[i] == 0)) continue;
      const Visit visit = {cost + moves_[i].cost, state, ActionId{i}};
      const auto [entry, added] = visits.try_emplace(moves_[i].Apply(state), visit);
      if (!added && entry->second.cost <= visit.cost) continue;
      entry->second = visit;
      queue.emplace(visit.cost, entry->first);
    }
  }
  return std::nullopt;
}

}  // namespace goap::bench
