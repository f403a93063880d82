#include "agents/src/skip/decision_inputs.h"

#include <algorithm>

#include "agents/src/context/outside_changes.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/plan_review.h"
#include "behaviors/internal/blackboard_store.h"

namespace goap::internal::inline agents {

DecisionInputs::DecisionInputs(const AgentData& agent) : agent_(agent), pursuit_(agent.pursuit) {
  if (pursuit_.goal != nullptr) WatchCurrentGoal();
  if (pursuit_.owner == nullptr || pursuit_.owner->choice() == nullptr) return;
  // During a committed step, a choice may have been put off.
  suffice_ = suffice_ && pursuit_.changed.since_goal_choice == 0;
  for (size_t i = 0; i < GoalCount(agent); ++i) {
    const GoalInfo& goal = GoalAt(agent, i);
    if (&goal != pursuit_.goal && !IsOver(agent, goal)) WatchRival(goal);
  }
}

void DecisionInputs::Watch(std::span<const Expr> exprs, const State* old) {
  for (const Expr& expr : exprs) Watch(expr, old);
}

// No variable changes during a skip.
void DecisionInputs::Watch(const Expr& expr, const State* old) {
  suffice_ = suffice_ && expr.error().empty();
  if (!suffice_ || IsConstant(Postfix::Nodes(expr))) return;
  exprs_.push_back(Postfix::WithInputs(expr, BlackboardStore::Words(agent_.blackboard)));
  watched_.push_back({Postfix::Nodes(exprs_.back()), old});
}

void DecisionInputs::WatchAll(std::span<const Expr> conditions, const State* old) {
  if (conditions.empty()) return;
  Expr all = conditions.front();
  for (const Expr& condition : conditions.subspan(1)) all = all && condition;
  Watch(all, old);
}

void DecisionInputs::WatchCurrentGoal() {
  const GoalInfo& info = *pursuit_.goal;
  if (!info.goal.maximize) WatchAll(info.goal.wants, pursuit_.old.get());
  WatchAll(info.goal.keep_while, pursuit_.old.get());
  for (const TimerInfo& timer : agent_.type().timers) {
    // Such a change would count toward a review.
    const auto might_improve = [&](const Effect& effect) {
      return MightImprovePlan(agent_, pursuit_, effect.fact, /*higher=*/true) ||
             MightImprovePlan(agent_, pursuit_, effect.fact, /*higher=*/false);
    };
    if (std::ranges::none_of(timer.effects.all, might_improve)) continue;
    suffice_ = suffice_ && !AllHold(timer.timer->when, agent_.facts);
    WatchAll(timer.timer->when);
  }
  if (pursuit_.extras) WatchReview(pursuit_.extras->review);
}

void DecisionInputs::WatchReview(const PlanReview& review) {
  const FactMask changed = ChangedFacts(review);
  const auto matters = [&](const ExtraCost& surcharge) {
    return SurchargeMatters(pursuit_, surcharge) && AsksCallback(agent_, surcharge.action);
  };
  suffice_ =
      suffice_ && !HasEnoughChanges(review) && std::ranges::none_of(review.surcharges, matters);
  if (changed == 0) return;
  suffice_ = suffice_ && !HasNewOption(agent_, pursuit_, changed);
  Watch(pursuit_.goal->goal.wants, pursuit_.old.get());
  for (const ActionId action : pursuit_.goal->prepared.actions()) {
    const ActionInfo& info = agent_.type().action(action);
    suffice_ = suffice_ && (info.cost_reads & changed) == 0;
    for (size_t i = 0; i < info.conditions.size(); ++i) {
      if ((info.condition_reads[i] & changed) != 0) Watch(info.conditions[i]);
    }
  }
}

void DecisionInputs::WatchRival(const GoalInfo& info) {
  const GoalInfo* current = pursuit_.goal;
  const bool is_outranked =
      current != nullptr && (info.priority_reads | current->priority_reads) == 0 &&
      info.fixed_priority && current->fixed_priority &&
      *info.fixed_priority <= *current->fixed_priority + pursuit_.owner->choice()->margin;
  if (is_outranked && !info.ends_when_met()) return;
  WatchAll(info.goal.when);
  if (!IsAllowed(agent_, info.goal)) return;
  WatchAll(info.fresh_wants);
  if (is_outranked) return;
  WatchAll(info.fresh_keep_while);
  Watch(info.goal.priority);
  if (current != nullptr) Watch(current->goal.priority);
  const PlanlessGoal* entry = FindPlanless(agent_, info);
  if (entry == nullptr) return;
  suffice_ = suffice_ && !entry->gave_up() && !entry->stale;
  const Schema& schema = agent_.facts.schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    if (entry->DependsOn(FactId{i})) Watch(Expr::Fact(FactId{i}, schema[FactId{i}].type()));
  }
}

}  // namespace goap::internal::inline agents
