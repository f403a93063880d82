#include "agents/src/execution/goal_choice.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "agents/src/context/events.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/execution/step.h"

namespace goap::internal::inline agents {
namespace {

void AddCandidate(AgentData& agent, const GoalInfo& info, uint32_t index, Chooser& chooser) {
  const Goal& goal = info.goal;
  const std::optional<double> priority = PriorityOf(agent, info);
  const bool urgent = priority && chooser.Beats(*priority);
  if ((!urgent && !info.ends_when_met()) || !IsAllowed(agent, goal)) return;
  if (AllHold(goal.wants, agent.facts)) {
    if (info.ends_when_met()) ReportReached(agent, info);
  } else if (urgent && AllHold(goal.keep_while, agent.facts)) {
    chooser.Add(index, *priority);
  }
}

// Adopts the most urgent goal that beats the current one and has a plan, if there is one. None
// did the last time, so only those that read a fact that has changed are looked at.
bool AdoptMoreUrgentGoal(AgentData& agent, Pursuit& pursuit, double margin) {
  const FactMask changed = std::exchange(pursuit.changed.since_goal_choice, 0);
  const GoalInfo* current = pursuit.goal;
  const bool all =
      changed == kAllFacts || (current != nullptr && (current->priority_reads & changed) != 0);
  if (!all && changed == 0) return false;

  Chooser& chooser = agent.runtime->scratch.chooser;
  const std::optional<double> held =
      current != nullptr ? PriorityOf(agent, *current) : std::nullopt;
  held ? chooser.Open(*held, margin) : chooser.Open();
  // Orders that a faculty gives during this loop wait for the next round, where an endless supply
  // of them is detected.
  const size_t goals = GoalCount(agent);
  agent.runtime->turn.work += static_cast<int64_t>(goals) / kLooksPerUnit;
  for (uint32_t i = 0; i < goals; ++i) {
    const GoalInfo& goal = GoalAt(agent, i);
    if ((all || (goal.reads & changed) != 0) && &goal != current && !IsOver(agent, goal)) {
      AddCandidate(agent, goal, i, chooser);
    }
  }
  for (const Chooser::Candidate& candidate : chooser.Ranked()) {
    const GoalInfo& goal = GoalAt(agent, candidate.index);
    if (AdoptGoal(agent, pursuit, goal, candidate.score, Reason::kMostUrgent)) return true;
  }
  return false;
}

}  // namespace

void UpdateGoalChoice(AgentData& agent, Pursuit& pursuit, double margin) {
  if (Drive* drive = DriveOf(agent)) drive->margin = margin;
  if (pursuit.goal != nullptr) EndIfOver(agent, pursuit);
  if (IsCommitted(agent, pursuit)) return;
  if (!AdoptMoreUrgentGoal(agent, pursuit, margin) && pursuit.goal != nullptr &&
      !MaintainPlan(agent, pursuit)) {
    ResumeDisplaced(agent, pursuit);
    AdoptMoreUrgentGoal(agent, pursuit, margin);
  }
  if (pursuit.goal == nullptr && pursuit.step.phase != Phase::kIdle &&
      !agent.runtime->awaits_plan()) {
    Emit(agent, {.kind = EventKind::kIdle});
    StartIdling(agent, pursuit, pursuit.owner->choice()->idle.get());
  }
}

}  // namespace goap::internal::inline agents
