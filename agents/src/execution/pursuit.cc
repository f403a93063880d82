#include "agents/src/execution/pursuit.h"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "agents/src/context/changes.h"
#include "agents/src/context/events.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/plan_check.h"
#include "agents/src/execution/plan_review.h"
#include "agents/src/execution/promises.h"
#include "agents/src/execution/searches.h"
#include "agents/src/execution/simulated_plan.h"
#include "agents/src/execution/step.h"
#include "agents/src/execution/waits.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {
namespace {

// Up to `kForever`.
int64_t SingleSteps(std::span<const Step> steps) {
  int64_t length = 0;
  for (const Step& step : steps) {
    const int64_t pass = step.is_loop() ? SingleSteps(step.repeat) : 1;
    length += step.times <= (kForever - length) / pass ? step.times * pass : kForever - length;
  }
  return length;
}

// Takes over the plan that the runtime has found.
void AdoptPlan(AgentData& agent, Pursuit& pursuit, Reason reason, bool outdated,
               BrokenCondition broken = {}) {
  const Plan& plan = agent.runtime->search.plan;
  // A later stretch of a goal that maximizes always differs, which is no sign of a better way.
  const bool other_way =
      reason == Reason::kCheaperPlan && !pursuit.goal->goal.maximize &&
      !std::ranges::equal(pursuit.plan, plan.steps, {}, &Step::action, &Step::action);
  EndReview(agent, pursuit, /*afresh=*/other_way);
  agent.runtime->instant.loop_watch.planned = true;
  StopWaiting(agent, pursuit);
  pursuit.plan.Assign(plan.steps);
  if (pursuit.goal->share) FindOrder(agent, pursuit.goal->id)->share->plan.Clear();
  pursuit.step.failed = false;
  pursuit.step.is_unpromised = true;
  pursuit.ForgetChecks();
  pursuit.changed.since_plan_check = 0;
  pursuit.plan_computes = pursuit.goal->wants_reads;
  for (const Step& step : pursuit.plan) {
    if (step.is_action()) pursuit.plan_computes |= agent.type().action(step.action).computes;
  }
  if (outdated) {
    // It is checked before it is started, and the goals passed over meanwhile get their chance.
    pursuit.changed.since_plan_check = kAllFacts;
    pursuit.changed.since_goal_choice = kAllFacts;
    MarkChanged(agent);
  }
  const auto acts = std::ranges::find_if(pursuit.plan, &Step::is_action);
  const Step first = acts != pursuit.plan.end() ? *acts : Step();
  const int64_t length = SingleSteps(plan.steps);
  agent.runtime->search.longest_plan = std::max(agent.runtime->search.longest_plan, length);
  Emit(agent, {.kind = EventKind::kPlanMade,
               .reason = reason,
               .goal = pursuit.goal->id,
               .action = first.action,
               .times = first.times,
               .value = plan.cost,
               .broken = broken});
}

// Call it as the pursuit's goal comes or goes.
void NoteGoalForDrive(AgentData& agent, const GoalInfo& goal) {
  const Dynamics* dynamics = agent.type().dynamics.get();
  if (dynamics == nullptr) return;
  const bool has_orders = !agent.extras->orders.empty();
  if (dynamics->priorities_flow || has_orders || (goal.reads & dynamics->flowing) != 0) {
    MarkStale(agent, Drive::kTurns);
  }
}

void ClearGoal(AgentData& agent, Pursuit& pursuit) {
  NoteGoalForDrive(agent, *pursuit.goal);
  StopWaiting(agent, pursuit);
  if (GoalInfo* share = pursuit.goal->share ? FindOrder(agent, pursuit.goal->id) : nullptr) {
    share->over = true;
  }
  pursuit.goal = nullptr;
  pursuit.plan.Clear();
  if (agent.type().objects) UpdatePromises(agent);
  pursuit.step.failed = false;
  pursuit.changed.since_goal_choice = kAllFacts;
  if (!pursuit.extras) return;
  PlanReview& review = pursuit.extras->review;
  review.outside_changes.clear();
  review.surcharges.clear();
  review.due = false;
}

// Searches for a goal that is yet to be adopted. A plan whose first step would fail at once is no
// reason to give up the current goal, so that failure is recorded here and the search repeated.
SearchResult FindPlanToStart(AgentData& agent, const Pursuit& pursuit, const GoalInfo& goal) {
  for (;;) {
    const SearchResult result = FindPlan(agent, pursuit, goal, nullptr);
    if (goal.share) return result;
    std::span<const Step> steps = agent.runtime->search.plan.steps;
    while (!steps.empty() && steps.front().is_loop()) steps = steps.front().repeat;
    if (result.reason != Reason::kSucceeded || pursuit.goal == nullptr || steps.empty() ||
        steps.front().is_wait()) {
      return result;
    }
    const ActionId action = steps.front().action;
    // Its duration may depend on an object, which is not in view yet.
    const bool is_known = !agent.type().action(action).has_object();
    const Reason reason = is_known ? WhyItCannotStart(agent, action) : Reason::kNone;
    if (reason == Reason::kNone || IsSetAside(agent, action)) return result;
    Emit(agent,
         {.kind = EventKind::kStepFailed, .reason = reason, .goal = goal.id, .action = action});
    BackOffFrom(agent, action, {}, reason, Attempt::kForeseen);
  }
}

// Remembers the goal that is about to be interrupted. After several interruptions at one instant,
// it is the first goal that is resumed.
void Displace(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.step.phase == Phase::kPerforming) LengthenPatience(agent, Worked(agent, pursuit));
  StopWaiting(agent, pursuit);
  Displaced& displaced = pursuit.MakeExtras().displaced;
  if (displaced.goal != GoalId::kNone) return;
  displaced.goal = pursuit.goal->id;
  if (!pursuit.goal->old_reads.empty()) displaced.old = *pursuit.old;
  displaced.plan = pursuit.plan;
  displaced.running = pursuit.running();
  displaced.duration = pursuit.step.duration;
  displaced.spent = Worked(agent, pursuit);
}

void SetOld(AgentData& agent, Pursuit& pursuit, const State& old) {
  NoteGoalForDrive(agent, *pursuit.goal);
  if (pursuit.goal->old_reads.empty()) return;
  if (!pursuit.old) pursuit.old = std::make_unique<State>();
  *pursuit.old = old;
}

}  // namespace

uint32_t AcquirePursuit(AgentData& agent, const PursuitOwner& owner) {
  uint32_t place = 0;
  Pursuit* pursuit = &agent.pursuit;
  for (; pursuit->owner != nullptr; pursuit = pursuit->next.get(), ++place) {
    if (!pursuit->next) pursuit->next = std::make_unique<Pursuit>();
  }
  pursuit->owner = &owner;
  pursuit->changed.since_goal_choice = kAllFacts;
  return place;
}

Pursuit& PursuitAt(AgentData& agent, uint32_t place) {
  Pursuit* pursuit = &agent.pursuit;
  for (; place > 0; --place) pursuit = pursuit->next.get();
  return *pursuit;
}

void ReleasePursuit(AgentData& agent, Pursuit& pursuit, Reason reason) {
  StopStep(agent, pursuit, reason);
  DropGoal(agent, pursuit, reason);
  pursuit.owner = nullptr;
  pursuit.step.decides_again = false;
  if (!pursuit.extras) return;
  pursuit.extras->displaced.goal = GoalId::kNone;
  pursuit.extras->wait.action = ActionId::kNone;
}

bool AdoptGoal(AgentData& agent, Pursuit& pursuit, const GoalInfo& goal, double priority,
               Reason reason) {
  if (FindPlanless(agent, goal) != nullptr) return false;
  const SearchResult result = FindPlanToStart(agent, pursuit, goal);
  if (result.reason == Reason::kNone) return true;
  if (result.reason != Reason::kSucceeded) {
    MarkPlanless(agent, goal, result);
    return false;
  }
  UnmarkPlanless(agent, goal);

  const uint32_t change_count = agent.change_count;
  if (pursuit.goal != nullptr) Displace(agent, pursuit);
  StopStep(agent, pursuit, Reason::kInterrupted);
  DropGoal(agent, pursuit, Reason::kInterrupted);
  pursuit.goal = &goal;
  SetOld(agent, pursuit, agent.facts);
  Emit(agent,
       {.kind = EventKind::kGoalChosen, .reason = reason, .goal = goal.id, .value = priority});
  AdoptPlan(agent, pursuit, Reason::kNewGoal, result.outdated);
  // A faculty, or the behavior that was stopped, may have changed the facts that the plan started
  // from.
  if (agent.change_count != change_count) pursuit.changed.since_plan_check = kAllFacts;
  return true;
}

Reason EndIfOver(AgentData& agent, Pursuit& pursuit) {
  const GoalInfo& info = *pursuit.goal;
  const bool over = IsOver(agent, info);
  // A goal that maximizes is taken up afresh after each stretch.
  if (!over && !pursuit.running() &&
      (info.share           ? pursuit.plan.empty() && !pursuit.step.failed
       : info.goal.maximize ? pursuit.plan.empty()
                            : AllHold(info.goal.wants, agent.facts, pursuit.old.get()))) {
    JudgeWait(agent, pursuit, /*enough=*/true);
    if (!info.goal.maximize) ReportReached(agent, info);
    ClearGoal(agent, pursuit);
    if (pursuit.extras) pursuit.extras->displaced.goal = GoalId::kNone;
    return Reason::kSucceeded;
  }
  if (!over && AllHold(info.goal.keep_while, agent.facts, pursuit.old.get())) {
    return Reason::kNone;
  }
  const Reason reason = over ? Reason::kCanceled : Reason::kKeepWhile;
  DropGoal(agent, pursuit, reason);
  return reason;
}

bool MaintainPlan(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.running()) return true;
  const bool holds = PlanHolds(agent, pursuit);
  JudgeWait(agent, pursuit, /*enough=*/holds);
  if (holds && !NeedsReview(agent, pursuit)) return true;
  const GoalInfo& goal = *pursuit.goal;
  const bool reads_old = !goal.old_reads.empty() && !goal.goal.maximize;
  const SearchResult result =
      FindPlan(agent, pursuit, goal, reads_old ? pursuit.old.get() : nullptr);
  if (result.reason == Reason::kNone) return true;
  if (holds) {
    if (result.reason == Reason::kSucceeded && !result.outdated &&
        FoundCheaperPlan(agent, pursuit)) {
      AdoptPlan(agent, pursuit, Reason::kCheaperPlan, /*outdated=*/false);
    } else {
      EndReview(agent, pursuit, /*afresh=*/false);
    }
    return true;
  }
  const BrokenCondition broken =
      agent.runtime->outbox() != nullptr ? FindBrokenCondition(agent, pursuit) : BrokenCondition();
  if (result.reason == Reason::kSucceeded) {
    AdoptPlan(agent, pursuit, pursuit.step.failed ? Reason::kStepFailed : Reason::kPlanBroken,
              result.outdated, broken);
    return true;
  }
  // A goal that reads old values is not marked. When it is adopted again it has new ones, and may
  // well have a plan.
  if (!reads_old && !goal.share) MarkPlanless(agent, goal, result);
  DropGoal(agent, pursuit, result.reason, broken);
  return false;
}

void ResumeDisplaced(AgentData& agent, Pursuit& pursuit) {
  if (!pursuit.extras || pursuit.extras->displaced.goal == GoalId::kNone) return;
  Displaced& displaced = pursuit.extras->displaced;
  pursuit.goal = FindGoal(agent, std::exchange(displaced.goal, GoalId::kNone));
  if (pursuit.goal == nullptr) return;
  SetOld(agent, pursuit, displaced.old);
  pursuit.plan = displaced.plan;
  pursuit.step.is_unpromised = true;
  pursuit.changed.since_plan_check = pursuit.plan_computes = kAllFacts;
  RequestReview(pursuit);
  Emit(agent, {.kind = EventKind::kGoalChosen,
               .reason = Reason::kResumed,
               .goal = pursuit.goal->id,
               .value = PriorityOf(agent, *pursuit.goal).value_or(0)});
  MarkChanged(agent);
  if (!displaced.running || pursuit.plan.empty()) return;
  pursuit.step.duration = displaced.duration;
  pursuit.step.spent = displaced.spent;
  ResumeStep(agent, pursuit);
}

void DropGoal(AgentData& agent, Pursuit& pursuit, Reason reason, BrokenCondition broken) {
  if (pursuit.goal == nullptr) return;
  StopStep(agent, pursuit, reason);
  JudgeWait(agent, pursuit, /*enough=*/false);
  Emit(agent, {.kind = EventKind::kGoalDropped,
               .reason = reason,
               .goal = pursuit.goal->id,
               .broken = broken});
  ClearGoal(agent, pursuit);
}

}  // namespace goap::internal::inline agents
