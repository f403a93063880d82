#include "goap/inspection.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "actions/internal/goal_name.h"
#include "agents/src/context/agent_surroundings.h"
#include "agents/src/context/changes.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/step.h"
#include "agents/src/jobs/explanation.h"
#include "base/internal/text.h"
#include "behaviors/internal/data.h"
#include "planner/internal/explain_text.h"
#include "planner/internal/find_once.h"
#include "worldstate/internal/scalar.h"

namespace goap {
namespace internal::inline agents {
namespace {

// Why a goal that nothing else is against has not been taken up.
GoalVerdict::Kind WhyPassedOver(const AgentData& agent, double priority) {
  using enum GoalVerdict::Kind;
  GoalVerdict::Kind kind = kNotConsidered;
  ForEachPursuit(agent, [&](const Pursuit& pursuit) {
    if (pursuit.goal == nullptr || pursuit.owner->choice() == nullptr) return;
    const std::optional<double> held = PriorityOf(agent, *pursuit.goal);
    if (held && priority <= *held) {
      kind = kOutranked;
    } else if (held && priority <= *held + pursuit.owner->choice()->margin) {
      kind = kWithinMargin;
    } else if (IsCommitted(agent, pursuit)) {
      kind = kAwaitsStep;
    }
  });
  return kind;
}

GoalVerdict VerdictOf(const AgentData& agent, const GoalInfo& info) {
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
  const PlanlessGoal* planless = FindPlanless(agent, info);
  bool pursued = false;
  ForEachPursuit(agent, [&](const Pursuit& pursuit) { pursued |= pursuit.goal == &info; });
  verdict.kind = pursued                                 ? kChosen
                 : IsOver(agent, info)                   ? kAlreadyMet
                 : !verdict.priority                     ? kNoPriority
                 : fails(info.goal.when)                 ? kWhenFails
                 : AllHold(info.goal.wants, agent.facts) ? kAlreadyMet
                 : fails(info.goal.keep_while)           ? kKeepWhileFails
                 : planless == nullptr                   ? WhyPassedOver(agent, *verdict.priority)
                 : planless->gave_up()                   ? kLimitReached
                                                         : kNoPlan;
  return verdict;
}

// Why the agent's searches leave the action out, or nothing if they do not. No callback is asked.
std::string WhyLeftOut(const AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  const std::string name = Quoted(agent.type().domain().name(action));
  if (info.lacks_behavior) return Cat(name, " fails: ", Describe(Reason::kNoBehavior));
  if (!info.Usable(agent.offline)) {
    return Cat(name, info.untimed() ? " has no duration to take offline" : " is not done offline");
  }
  bool blocked = false;
  for (const BackOffEntry& entry : agent.extras->back_offs) {
    if (entry.action != action || !entry.IsSetAside(agent.now)) continue;
    blocked = true;
    if (IsTarget(entry.target)) continue;
    return Cat(name, " has failed, and is left out for ",
               ToSeconds(std::max(entry.until, entry.held_until) - agent.now), " s more");
  }
  if (std::ranges::count(agent.extras->refusing, action) == 0) return {};
  return blocked ? Cat(name, " has no target to which the way is open")
                 : Cat("the check of ", name, " fails");
}

// The lines that say why the agent's search for a goal found nothing.
std::string WhyPlanless(const AgentData& agent, const GoalInfo& info) {
  const Domain& domain = agent.type().domain();
  const AgentTypeOptions& options = agent.type().options;
  std::string text;
  if (const Time left = FindPlanless(agent, info)->until - agent.now; left > Time::zero()) {
    text = Cat("    its search gave up, and is not tried again for ", ToSeconds(left), " s more\n");
  }
  std::vector<ActionId> disabled;
  for (const ActionId action : info.prepared.actions()) {
    const std::string cause = WhyLeftOut(agent, action);
    if (cause.empty()) continue;
    disabled.push_back(action);
    text += Cat("    ", cause, "\n");
  }
  AgentSurroundings around;
  const bool has_objects = info.has_objects && agent.type().objects &&
                           around.Reset(agent, AgentSurroundings::Ways::kMeasured);
  const PlanExplanation why = ExplainPlan(domain, agent.facts, info.goal,
                                          {.mode = options.mode,
                                           .budget = options.budget,
                                           .disabled = disabled,
                                           .surroundings = has_objects ? &around : nullptr});
  if (why.plan.status == PlanStatus::kUnreachable) return text + CauseLines(why.causes, 2, domain);
  if (why.plan.status != PlanStatus::kFound) {
    return Cat(text, "    ", Describe(why.plan.status),
               why.causes.empty() ? "\n" : ", and the direct way ends at a wall:\n",
               CauseLines(why.causes, 3, domain));
  }
  return Cat(text, "    ", why.plan.ToString(domain),
             " would do, but the agent has not searched since\n");
}

// Compares the best plans from here with and without the next target.
std::string WhyThisObject(const AgentData& agent) {
  constexpr int64_t kExpansions = 40'000;
  const Pursuit& pursuit = agent.pursuit;
  const auto step = std::ranges::find_if(
      pursuit.plan, [](const Step& each) { return each.target != Entity::kNone; });
  AgentSurroundings around;
  if (step == pursuit.plan.end() || pursuit.goal->share || !agent.type().objects ||
      !around.Reset(agent, AgentSurroundings::Ways::kMeasured)) {
    return {};
  }
  const Domain& domain = agent.type().domain();
  const Request request = {.budget = {kExpansions},
                           .old = pursuit.goal->old_reads.empty() ? nullptr : pursuit.old.get(),
                           .surroundings = &around};
  Plan best;
  if (FindOnce(domain, agent.facts, pursuit.goal->goal, best, request) != PlanStatus::kFound)
    return {};
  return ExplainTarget(domain, agent.facts, pursuit.goal->goal, best, *step, request)
      .ToString(domain);
}

// The lines about what keeps the agent as a whole from working as it should.
std::string AgentProblems(const AgentData& agent) {
  std::string text;
  const auto walks = [](const ActionInfo& info) { return info.binding.range.has_value(); };
  if ((agent.entity == Entity::kNone || agent.runtime->options.world == nullptr) &&
      std::ranges::any_of(agent.type().actions, walks)) {
    text += Cat("It cannot walk: ", Describe(Reason::kNoBody), ".\n");
  }
  if (agent.stalled) {
    text += Cat("Its behavior is in a loop that takes no time, and rests for ",
                ToSeconds(agent.extras->stalled_until - agent.now), " s more.\n");
  }
  for (uint32_t i = 0; i < agent.type().timers.size(); ++i) {
    const Timer& timer = *agent.type().timers[i].timer;
    if (agent.type().timers[i].period->In(agent.facts) == kNever) {
      text += Cat("The timer ", Quoted(agent.type().domain().name(TimerId{i})),
                  " rests: its period is not positive.\n");
    }
    State after = agent.facts;
    if (!AllHold(timer.when, after) || ApplyEffects(timer.effects, after)) continue;
    text += Cat("The timer ", Quoted(agent.type().domain().name(TimerId{i})),
                " is being skipped: its effects cannot apply.\n");
  }
  for (const Rate& rate : agent.type().rates().all) {
    const Fact& fact = agent.facts.schema()[rate.fact];
    if (Evaluate(Postfix::Nodes(fact.type() == Type::kBig ? AsBig(*fact.rate) : *fact.rate),
                 agent.facts)
            .has_value())
      continue;
    text += Cat("The rate of ", Quoted(fact.name), " has no value, and counts as 0.\n");
  }
  return text;
}

}  // namespace
}  // namespace internal::inline agents

Inspection Inspect(const Agent& agent) {
  internal::AgentData& data = internal::AgentData::Of(agent);
  HearAnyLoggedChanges(data);
  Inspection inspection = {.entity = data.entity, .member = data.member};
  for (size_t i = 0; i < GoalCount(data); ++i) {
    const internal::GoalInfo& goal = GoalAt(data, i);
    if (!goal.over) inspection.goals.push_back(internal::VerdictOf(data, goal));
  }
  // In a callback, a run may be half started.
  if (data.runtime->call.busy) return inspection;
  const auto list = [&](const Behavior* behavior, internal::Runner& runner) {
    if (runner.lifecycle.running()) behavior->ListRunning(runner.memory(), inspection.running);
  };
  list(data.type().options.root.get(), data.root);
  ForEachPursuit(
      data, [&](internal::Pursuit& pursuit) { list(pursuit.step.behavior, pursuit.step.runner); });
  return inspection;
}

std::string ExplainAgent(const Agent& agent) {
  const internal::AgentData& data = internal::AgentData::Of(agent);
  const Domain& domain = agent.domain();
  std::string text =
      agent.goal() == GoalId::kNone
          ? "There is no goal"
          : internal::Cat("The goal is ", internal::QuotedGoal(domain, agent.goal()));
  constexpr size_t kMostSteps = 16;
  const std::span<const Step> plan = agent.plan();
  const size_t steps = std::min(plan.size(), kMostSteps);
  if (steps > 0) text += internal::Cat(", by ", ToString(plan.first(steps), domain));
  if (steps < plan.size()) text += internal::Cat(" and ", plan.size() - steps, " more steps");
  const Inspection inspection = Inspect(agent);
  if (!inspection.running.empty()) {
    text += internal::Cat(", and it runs the node ", internal::Quoted(inspection.running.back()));
  }
  if (agent.paused()) text += ", and the agent is paused";
  const std::vector<GoalVerdict>& verdicts = inspection.goals;
  text += verdicts.empty() ? ".\n" : ":\n";
  for (size_t i = 0, shown = 0; i < GoalCount(data); ++i) {
    const internal::GoalInfo& goal = GoalAt(data, i);
    if (goal.over) continue;
    const GoalVerdict& verdict = verdicts[shown++];
    text += internal::VerdictLine(verdict, verdicts, domain);
    if (verdict.kind == GoalVerdict::Kind::kNoPlan ||
        verdict.kind == GoalVerdict::Kind::kLimitReached)
      text += internal::WhyPlanless(data, goal);
  }
  text += internal::ExplainShare(internal::AgentData::Of(agent));
  return text + internal::WhyThisObject(data) + internal::AgentProblems(data);
}

}  // namespace goap
