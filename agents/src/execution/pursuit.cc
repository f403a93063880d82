#include "agents/src/execution/pursuit.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "agents/src/context/changes.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/plan_check.h"
#include "agents/src/execution/plan_review.h"
#include "agents/src/execution/searches.h"
#include "agents/src/execution/step.h"
#include "agents/src/execution/waits.h"

namespace goap::internal::inline agents {
namespace {

void MarkPlanless(AgentData& agent, const GoalInfo& goal, const SearchResult& result) {
  std::vector<PlanlessGoal>& planless = agent.MakeExtras().planless;
  PlanlessGoal* entry = FindEntry(planless, &goal, &PlanlessGoal::goal);
  const bool is_news = entry == nullptr;
  if (is_news) entry = &planless.emplace_back();
  *entry = {.goal = &goal, .retry = result.retry};
  ScheduleRetry(agent);
  Summary* summary = agent.runtime->summary;
  if (summary != nullptr && result.reason == Reason::kLimitReached) {
    AddSorted(summary->gave_up, goal.id);
  }
  if (is_news) Emit(agent, {.kind = EventKind::kNoPlan, .reason = result.reason, .goal = goal.id});
}

void UnmarkPlanless(AgentData& agent, const GoalInfo& goal) {
  const auto same = [&](const PlanlessGoal& entry) { return entry.goal == &goal; };
  if (agent.extras && std::erase_if(agent.extras->planless, same) > 0) ScheduleRetry(agent);
}

// Takes over the plan that the runtime has found.
void AdoptPlan(AgentData& agent, Pursuit& pursuit, Reason reason, bool outdated) {
  const Plan& plan = agent.runtime->plan;
  const bool other_way =
      reason == Reason::kCheaperPlan &&
      !std::ranges::equal(pursuit.plan, plan.steps, {}, &Step::action, &Step::action);
  EndReview(agent, pursuit, /*afresh=*/other_way);
  agent.runtime->loop_watch.planned = true;
  pursuit.plan.Assign(plan.steps);
  pursuit.step_failed = false;
  pursuit.disturbed = 0;
  pursuit.plan_computes = pursuit.goal->wants_reads;
  for (const Step& step : plan.steps) {
    pursuit.plan_computes |= agent.type().action(step.action).computes;
  }
  if (outdated) {
    // It is checked before it is started, and the goals passed over meanwhile get their chance.
    pursuit.disturbed = kAllFacts;
    pursuit.review_all = true;
    Stir(agent);
  }
  const Step first = plan.steps.empty() ? Step{.action = ActionId::kNone} : plan.steps.front();
  agent.runtime->longest_run = std::max(agent.runtime->longest_run, first.times);
  Emit(agent, {.kind = EventKind::kPlanMade,
               .reason = reason,
               .goal = pursuit.goal->id,
               .action = first.action,
               .times = first.times,
               .value = plan.cost});
}

void ClearGoal(Pursuit& pursuit) {
  pursuit.goal = nullptr;
  pursuit.plan.Clear();
  pursuit.step_failed = false;
  pursuit.review_all = true;
  if (!pursuit.extras) return;
  PlanReview& review = pursuit.extras->review;
  review.windfalls.clear();
  review.surcharges.clear();
  review.due = false;
}

// Searches for a goal that is yet to be taken up. A plan that is going to fail as it starts is no
// reason to give up another goal, so that failure is booked here.
SearchResult FindPlanToStart(AgentData& agent, const Pursuit& pursuit, const GoalInfo& goal) {
  for (;;) {
    const SearchResult result = FindPlan(agent, goal, nullptr);
    const std::vector<Step>& steps = agent.runtime->plan.steps;
    if (result.reason != Reason::kSucceeded || pursuit.goal == nullptr || steps.empty()) {
      return result;
    }
    const ActionId action = steps.front().action;
    const Reason reason = WhyItCannotStart(agent, action);
    if (reason == Reason::kNone || IsSetAside(agent, action)) return result;
    Emit(agent,
         {.kind = EventKind::kStepFailed, .reason = reason, .goal = goal.id, .action = action});
    BackOffFrom(agent, action, {}, reason, Attempt::kForeseen);
  }
}

// Of several challengers at one instant, the last to fail gives way to what the first displaced.
void Displace(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.phase == Phase::kPerforming) LengthenPatience(agent, Worked(agent, pursuit));
  Displaced& displaced = pursuit.MakeExtras().displaced;
  if (displaced.goal != GoalId::kNone) return;
  displaced.goal = pursuit.goal->id;
  if (!pursuit.goal->old_reads.empty()) displaced.old = *pursuit.old;
  displaced.plan = pursuit.plan;
  displaced.running = pursuit.running();
  displaced.duration = pursuit.duration;
  displaced.spent = Worked(agent, pursuit);
}

void SetOld(Pursuit& pursuit, const State& old) {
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
  pursuit->review_all = true;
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
  if (!pursuit.extras) return;
  pursuit.extras->displaced.goal = GoalId::kNone;
  pursuit.extras->wait.action = ActionId::kNone;
}

const PlanlessGoal* FindPlanless(const AgentData& agent, const GoalInfo& goal) {
  if (!agent.extras) return nullptr;
  const PlanlessGoal* entry = FindEntry(agent.extras->planless, &goal, &PlanlessGoal::goal);
  // Trying it again would push out a paused search for another goal, perhaps in every frame.
  const PausedSearch* paused = agent.runtime->paused.get();
  const bool in_the_way =
      paused != nullptr && (paused->agent != agent.id || paused->goal != goal.id);
  return entry != nullptr && (!entry->stale || in_the_way) ? entry : nullptr;
}

bool TakeUp(AgentData& agent, Pursuit& pursuit, const GoalInfo& goal, double priority,
            Reason reason) {
  if (FindPlanless(agent, goal) != nullptr) return false;
  const SearchResult result = FindPlanToStart(agent, pursuit, goal);
  if (result.reason == Reason::kNone) return true;
  if (result.reason != Reason::kSucceeded) {
    MarkPlanless(agent, goal, result);
    return false;
  }
  UnmarkPlanless(agent, goal);

  const uint32_t stirs = agent.stirs;
  if (pursuit.goal != nullptr) Displace(agent, pursuit);
  StopStep(agent, pursuit, Reason::kInterrupted);
  DropGoal(agent, pursuit, Reason::kInterrupted);
  pursuit.goal = &goal;
  SetOld(pursuit, agent.facts);
  Emit(agent,
       {.kind = EventKind::kGoalChosen, .reason = reason, .goal = goal.id, .value = priority});
  AdoptPlan(agent, pursuit, Reason::kNewGoal, result.outdated);
  // A faculty, or the behavior that was stopped, may have changed the facts that the plan started
  // from.
  if (agent.stirs != stirs) pursuit.disturbed = kAllFacts;
  return true;
}

Reason EndIfOver(AgentData& agent, Pursuit& pursuit) {
  const GoalInfo& info = *pursuit.goal;
  if (!info.over && !pursuit.running() &&
      AllHold(info.goal.wants, agent.facts, pursuit.old.get())) {
    JudgeWait(agent, pursuit, /*enough=*/true);
    ReportReached(agent, info);
    ClearGoal(pursuit);
    if (pursuit.extras) pursuit.extras->displaced.goal = GoalId::kNone;
    return Reason::kSucceeded;
  }
  if (!info.over && AllHold(info.goal.keep_while, agent.facts, pursuit.old.get())) {
    return Reason::kNone;
  }
  const Reason reason = info.over ? Reason::kCanceled : Reason::kKeepWhile;
  DropGoal(agent, pursuit, reason);
  return reason;
}

bool KeepPlanned(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.running()) return true;
  const bool holds = PlanHolds(agent, pursuit);
  JudgeWait(agent, pursuit, /*enough=*/holds);
  if (holds && !MayBeOutdone(agent, pursuit)) return true;
  const GoalInfo& goal = *pursuit.goal;
  const bool reads_old = !goal.old_reads.empty();
  const SearchResult result = FindPlan(agent, goal, reads_old ? pursuit.old.get() : nullptr);
  if (result.reason == Reason::kNone) return true;
  if (holds) {
    if (result.reason == Reason::kSucceeded && !result.outdated && IsOutdone(agent, pursuit)) {
      AdoptPlan(agent, pursuit, Reason::kCheaperPlan, /*outdated=*/false);
    } else {
      EndReview(agent, pursuit, /*afresh=*/false);
    }
    return true;
  }
  if (result.reason == Reason::kSucceeded) {
    AdoptPlan(agent, pursuit, pursuit.step_failed ? Reason::kStepFailed : Reason::kPlanBroken,
              result.outdated);
    return true;
  }
  // With its old values read afresh it is another goal, which may well have a plan.
  if (!reads_old) MarkPlanless(agent, goal, result);
  DropGoal(agent, pursuit, result.reason);
  return false;
}

void ResumeDisplaced(AgentData& agent, Pursuit& pursuit) {
  if (!pursuit.extras || pursuit.extras->displaced.goal == GoalId::kNone) return;
  Displaced& displaced = pursuit.extras->displaced;
  pursuit.goal = FindGoal(agent, std::exchange(displaced.goal, GoalId::kNone));
  if (pursuit.goal == nullptr) return;
  SetOld(pursuit, displaced.old);
  pursuit.plan = displaced.plan;
  pursuit.disturbed = pursuit.plan_computes = kAllFacts;
  CallForReview(pursuit);
  Emit(agent, {.kind = EventKind::kGoalChosen,
               .reason = Reason::kResumed,
               .goal = pursuit.goal->id,
               .value = PriorityOf(agent, *pursuit.goal).value_or(0)});
  Stir(agent);
  if (!displaced.running || pursuit.plan.empty()) return;
  pursuit.duration = displaced.duration;
  pursuit.spent = displaced.spent;
  ResumeStep(agent, pursuit);
}

void DropGoal(AgentData& agent, Pursuit& pursuit, Reason reason) {
  if (pursuit.goal == nullptr) return;
  StopStep(agent, pursuit, reason);
  JudgeWait(agent, pursuit, /*enough=*/false);
  Emit(agent, {.kind = EventKind::kGoalDropped, .reason = reason, .goal = pursuit.goal->id});
  ClearGoal(pursuit);
}

void ReportReached(AgentData& agent, const GoalInfo& goal) {
  if (GoalInfo* order = FindOrder(agent, goal.id)) {
    order->over = true;
    UnmarkPlanless(agent, goal);
  }
  Emit(agent, {.kind = EventKind::kGoalReached, .goal = goal.id});
}

GoalInfo* FindOrder(const AgentData& agent, GoalId id) {
  if (!agent.extras) return nullptr;
  for (const std::unique_ptr<GoalInfo>& order : agent.extras->orders) {
    if (order->id == id && !order->over) return order.get();
  }
  return nullptr;
}

const GoalInfo* FindGoal(const AgentData& agent, GoalId id) {
  return IsOrder(id) ? FindOrder(agent, id) : &agent.type().goals[Index(id)];
}

void FreeOrders(AgentData& agent) {
  if (!agent.extras || agent.extras->orders.empty()) return;
  const auto over = [](const PlanlessGoal& entry) { return entry.goal->over; };
  // A retry that is due has yet to wake the agent.
  if (std::erase_if(agent.extras->planless, over) > 0 && agent.next_retry > agent.now) {
    ScheduleRetry(agent);
  }
  std::erase_if(agent.extras->orders, [&](const std::unique_ptr<GoalInfo>& order) {
    bool pursued = false;
    ForEachPursuit(agent, [&](const Pursuit& pursuit) { pursued |= pursuit.goal == order.get(); });
    return order->over && !pursued;
  });
}

absl::StatusOr<std::unique_ptr<GoalInfo>> MakeOrder(const Domain& domain, GoalId id, Goal goal) {
  if (absl::Status status = domain.Check(goal); !status.ok()) return status;
  absl::StatusOr<PreparedGoal> prepared = PreparedGoal::Create(domain, goal.wants);
  if (!prepared.ok()) return prepared.status();
  return std::make_unique<GoalInfo>(id, std::move(goal), *std::move(prepared));
}

}  // namespace goap::internal::inline agents
