#include "agents/src/data/type_data.h"

#include <algorithm>
#include <set>
#include <utility>

#include "agents/src/data/tally_uses.h"
#include "planner/internal/goal_interest.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

std::vector<Expr> WithOldAsPresent(std::span<const Expr> exprs, std::set<FactId>& old_reads) {
  std::vector<Expr> fresh;
  for (const Expr& expr : exprs) {
    for (const FactId fact : expr.OldReads()) old_reads.insert(fact);
    fresh.push_back(Postfix::WithoutOld(expr));
  }
  return fresh;
}

}  // namespace

FactMask Reads(std::span<const Expr> exprs) {
  FactMask mask = 0;
  for (const Expr& expr : exprs) {
    for (const Node& node : internal::Postfix::Nodes(expr)) {
      if (node.op == Op::kInput) mask |= BitOf(static_cast<InputId>(node.bits));
      if (node.op == Op::kFact || node.op == Op::kOld) {
        mask |= BitOf(static_cast<FactId>(node.bits));
      }
    }
  }
  return mask;
}

std::optional<Time> ActionInfo::Duration(const State& facts) const {
  if (fixed_duration) return fixed_duration;
  const std::optional<double> seconds = action->duration.Number(facts);
  if (!seconds || *seconds < 0) return std::nullopt;
  return Seconds(*seconds);
}

GoalInfo::GoalInfo(GoalId goal_id, Goal definition, PreparedGoal prepared_goal)
    : id(goal_id), goal(std::move(definition)), prepared(std::move(prepared_goal)) {
  std::set<FactId> olds;
  fresh_wants = WithOldAsPresent(goal.wants, olds);
  fresh_keep_while = WithOldAsPresent(goal.keep_while, olds);
  old_reads.assign(olds.begin(), olds.end());
  simulated = IsSimulated(prepared);
  const auto draws = [&](ActionId each) {
    return !prepared.domain().action(each).outcomes.empty();
  };
  depends_on_moment = simulated && (goal.maximize || !RatesOf(prepared.domain()).all.empty() ||
                                    std::ranges::any_of(prepared.actions(), draws));
  if (!depends_on_moment) rebased = FindRebasedFacts(prepared, ForesightOf(goal));
  wants_reads = Reads(goal.wants);
  priority_reads = Reads(goal.priority);
  has_objects = std::ranges::any_of(prepared.actions(), [&](ActionId each) {
    return prepared.domain().action(each).at != KindId::kNone;
  });
  has_choice = prepared.actions().size() > 1;
  fixed_priority = goal.priority.Number(prepared.domain().start());
  reads = wants_reads | priority_reads | Reads(goal.when) | Reads(goal.keep_while);
}

}  // namespace goap::internal::inline agents
