#include "planner/src/explain/milestones.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/internal/text.h"
#include "planner/src/task/relevance.h"
#include "planner/src/task/rule.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline planner {
namespace {

// A want of at least some constant amount of a fact.
struct Rung {
  GoalId goal;
  size_t entry;
  Scalar amount;
  double priority;
};

std::map<FactId, std::vector<Rung>> FindRungs(const Domain& domain) {
  std::map<FactId, std::vector<Rung>> ladders;
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    const Goal& goal = domain.goal(GoalId{i});
    if (!goal.priority.Reads().empty() || !goal.priority.InputReads().empty()) continue;
    for (size_t entry = 0; entry < goal.wants.size(); ++entry) {
      const auto least = AsComparison(Postfix::Nodes(goal.wants[entry]));
      if (!least || (least->op != Op::kGreater && least->op != Op::kGreaterEqual) ||
          !IsConstant(least->other)) {
        continue;
      }
      ladders[least->fact].push_back({GoalId{i}, entry, EvaluateConstant(least->other),
                                      goal.priority.Number(domain.start()).value_or(0)});
    }
  }
  return ladders;
}

// An action that helps the goal, although it lowers the fact, by changing something else.
std::optional<ActionId> FindInvestment(const Rules& rules, GoalId goal, FactId fact) {
  const Relevance relevance(rules, rules.CompileGoal(rules.domain().goal(goal)), {},
                            Counters::kHaveHeadroom);
  for (const ActionId action : relevance.actions) {
    const Change* payment = rules[action].FindChange(fact);
    const auto is_return = [&](const Change& change) {
      return change.fact != fact &&
             (relevance.interests[Index(change.fact)] & change.delta.directions()) != 0;
    };
    if (payment != nullptr && payment->delta.fall > 0 &&
        std::ranges::any_of(rules[action].changes, is_return)) {
      return action;
    }
  }
  return std::nullopt;
}

}  // namespace

void FindUndoneMilestones(const Domain& domain, std::vector<Warning>& warnings) {
  std::optional<Rules> rules;
  for (auto& [fact, rungs] : FindRungs(domain)) {
    const Rung top = *std::ranges::max_element(rungs, IsLess, &Rung::amount);
    std::erase_if(rungs, [&](const Rung& rung) {
      const Goal& goal = domain.goal(rung.goal);
      return goal.once || !goal.when.empty() || rung.priority <= top.priority ||
             !IsLess(rung.amount, top.amount);
    });
    if (rungs.empty()) continue;
    if (!rules) rules.emplace(domain);
    const std::optional<ActionId> spender = FindInvestment(*rules, top.goal, fact);
    if (!spender) continue;
    for (const Rung& rung : rungs) {
      warnings.push_back(
          {.kind = Warning::Kind::kUndone,
           .subject = rung.goal,
           .field = "wants",
           .entry = rung.entry,
           .message =
               Cat("the goal ", Quoted(domain.name(rung.goal)), " comes back whenever ",
                   Quoted(domain.name(top.goal)), " spends ", Quoted(domain.name(fact)), ", as on ",
                   Quoted(domain.name(*spender)), "; if it is a milestone, add once: true")});
    }
  }
}

}  // namespace goap::internal::inline planner
