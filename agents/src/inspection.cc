#include "goap/inspection.h"

#include "agents/src/agent_data.h"
#include "agents/src/pursuit.h"
#include "agents/src/variables.h"
#include "behaviors/src/data.h"

namespace goap {
namespace internal {
namespace {

GoalVerdict StandingOf(const AgentData& agent, const GoalInfo& info) {
  using enum GoalVerdict::Kind;
  GoalVerdict verdict = {.goal = info.id, .priority = PriorityOf(agent, info)};
  const auto fails = [&](const std::vector<Expr>& conditions) {
    for (const Expr& condition : conditions) {
      if (Evaluate(condition, agent.facts, agent.blackboard).is_true()) continue;
      verdict.condition = condition;
      return true;
    }
    return false;
  };
  bool pursued = false;
  ForEachPursuit(agent, [&](const Pursuit& pursuit) { pursued |= pursuit.goal == &info; });
  verdict.kind = pursued                                 ? kChosen
                 : !verdict.priority                     ? kNoPriority
                 : fails(info.goal.when)                 ? kWhenFails
                 : AllHold(info.goal.wants, agent.facts) ? kAlreadyMet
                 : fails(info.goal.keep_while)           ? kKeepWhileFails
                 : FindPlanless(agent, info) != nullptr  ? kNoPlan
                                                         : kOutranked;
  return verdict;
}

}  // namespace
}  // namespace internal

Inspection Inspect(const Agent& agent) {
  internal::AgentData& data = *agent.data_;
  Inspection inspection = {.entity = data.entity, .member = data.member};
  for (size_t i = 0; i < GoalCount(data); ++i) {
    const internal::GoalInfo& goal = GoalAt(data, i);
    if (!goal.over) inspection.goals.push_back(internal::StandingOf(data, goal));
  }
  const auto list = [&](const Behavior* behavior, internal::Runner& runner) {
    if (runner.lifecycle.running()) behavior->ListRunning(runner.memory(), inspection.running);
  };
  list(data.type().options.root.get(), data.root);
  ForEachPursuit(data, [&](internal::Pursuit& pursuit) { list(pursuit.behavior, pursuit.runner); });
  return inspection;
}

}  // namespace goap
