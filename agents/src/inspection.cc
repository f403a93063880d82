#include "goap/inspection.h"

#include "actions/src/goal_name.h"
#include "agents/src/agent_data.h"
#include "agents/src/pursuit.h"
#include "agents/src/step.h"
#include "agents/src/variables.h"
#include "behaviors/src/data.h"
#include "planner/src/explain_text.h"
#include "worldstate/src/access.h"
#include "worldstate/src/text.h"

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

// The lines that say why the agent's search for a goal found nothing.
std::string WhyPlanless(const AgentData& agent, const GoalInfo& info) {
  const Domain& domain = agent.type().domain();
  std::string text;
  std::vector<ActionId> disabled;
  for (const FailingAction& entry : agent.extras->failing) {
    if (entry.until <= agent.now) continue;
    disabled.push_back(entry.action);
    if (!std::ranges::binary_search(info.prepared.actions(), entry.action)) continue;
    text += Cat("    ", Quoted(domain.name(entry.action)), " has failed, and is left out for ",
                ToSeconds(entry.until - agent.now), " s more\n");
  }
  for (const auto& [action, check] : agent.extras->checks) {
    if (!Passes(check)) disabled.push_back(action);
  }
  const AgentTypeOptions& options = agent.type().options;
  const PlanExplanation why =
      ExplainPlan(domain, agent.facts, info.goal.wants,
                  {.mode = options.mode, .budget = options.budget, .disabled = disabled});
  if (why.plan.status == PlanStatus::kUnreachable) return text + CauseLines(why.causes, 2, domain);
  if (why.plan.status != PlanStatus::kFound)
    return Cat(text, "    ", Describe(why.plan.status), "\n");
  // Callbacks are not asked again, so it is not known which of them said no.
  std::string checked;
  for (const ActionId action : info.prepared.actions()) {
    if (!agent.type().action(action).binding.check) continue;
    checked += Cat(checked.empty() ? "" : " or ", Quoted(domain.name(action)));
  }
  return Cat(text, "    ", why.plan.ToString(domain), " would do, ",
             checked.empty() ? "but the agent has not searched since, or may not do it offline"
                             : Cat("unless the check of ", checked, " fails"),
             "\n");
}

}  // namespace
}  // namespace internal

Inspection Inspect(const Agent& agent) {
  internal::AgentData& data = *internal::Access::Data(agent);
  Inspection inspection = {.entity = data.entity, .member = data.member};
  for (size_t i = 0; i < GoalCount(data); ++i) {
    const internal::GoalInfo& goal = GoalAt(data, i);
    if (!goal.over) inspection.goals.push_back(internal::StandingOf(data, goal));
  }
  // In a callback, a run may be half started.
  if (data.runtime->busy) return inspection;
  const auto list = [&](const Behavior* behavior, internal::Runner& runner) {
    if (runner.lifecycle.running()) behavior->ListRunning(runner.memory(), inspection.running);
  };
  list(data.type().options.root.get(), data.root);
  ForEachPursuit(data, [&](internal::Pursuit& pursuit) { list(pursuit.behavior, pursuit.runner); });
  return inspection;
}

std::string ExplainAgent(const Agent& agent) {
  const internal::AgentData& data = *internal::Access::Data(agent);
  const Domain& domain = agent.domain();
  std::string text =
      agent.goal() == GoalId::kNone
          ? "There is no goal"
          : internal::Cat("The goal is ", internal::QuotedGoal(domain, agent.goal()));
  if (!agent.plan().empty()) text += internal::Cat(", by ", ToString(agent.plan(), domain));
  if (agent.paused()) text += ", and the agent is paused";
  const std::vector<GoalVerdict> verdicts = Inspect(agent).goals;
  text += verdicts.empty() ? ".\n" : ":\n";
  for (size_t i = 0, shown = 0; i < GoalCount(data); ++i) {
    const internal::GoalInfo& goal = GoalAt(data, i);
    if (goal.over) continue;
    const GoalVerdict& verdict = verdicts[shown++];
    text += internal::VerdictLine(verdict, verdicts, domain);
    if (verdict.kind == GoalVerdict::Kind::kNoPlan) text += internal::WhyPlanless(data, goal);
  }
  return text;
}

}  // namespace goap
