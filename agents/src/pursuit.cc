#include "agents/src/pursuit.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "agents/src/changes.h"
#include "agents/src/replay.h"
#include "agents/src/searches.h"
#include "agents/src/step.h"

namespace goap::internal {
namespace {

void MarkPlanless(AgentData& agent, const GoalInfo& goal, const SearchResult& result) {
  std::vector<PlanlessGoal>& planless = agent.MakeExtras().planless;
  PlanlessGoal* entry = FindEntry(planless, &goal, &PlanlessGoal::goal);
  const bool is_news = entry == nullptr;
  if (is_news) entry = &planless.emplace_back();
  *entry = {.goal = &goal, .retry = result.retry};
  ScheduleRetry(agent);
  if (is_news) Emit(agent, {.kind = EventKind::kNoPlan, .reason = result.reason, .goal = goal.id});
}

void UnmarkPlanless(AgentData& agent, const GoalInfo& goal) {
  const auto same = [&](const PlanlessGoal& entry) { return entry.goal == &goal; };
  if (agent.extras && std::erase_if(agent.extras->planless, same) > 0) ScheduleRetry(agent);
}

// Takes over the plan that the runtime has found.
void AdoptPlan(AgentData& agent, Pursuit& pursuit, Reason reason, bool outdated) {
  const Plan& plan = agent.runtime->plan;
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
  const SearchResult result = FindPlan(agent, goal, nullptr);
  if (result.reason == Reason::kNone) return true;
  if (result.reason != Reason::kSucceeded) {
    MarkPlanless(agent, goal, result);
    return false;
  }
  UnmarkPlanless(agent, goal);

  const uint32_t stirs = agent.stirs;
  StopStep(agent, pursuit, Reason::kInterrupted);
  DropGoal(agent, pursuit, Reason::kInterrupted);
  pursuit.goal = &goal;
  if (!goal.old_reads.empty()) {
    if (!pursuit.old) pursuit.old = std::make_unique<State>();
    *pursuit.old = agent.facts;
  }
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
    ReportReached(agent, info);
    ClearGoal(pursuit);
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
  if (pursuit.running() || PlanHolds(agent, pursuit)) return true;
  const GoalInfo& goal = *pursuit.goal;
  const bool reads_old = !goal.old_reads.empty();
  const SearchResult result = FindPlan(agent, goal, reads_old ? pursuit.old.get() : nullptr);
  if (result.reason == Reason::kNone) return true;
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

void DropGoal(AgentData& agent, Pursuit& pursuit, Reason reason) {
  if (pursuit.goal == nullptr) return;
  StopStep(agent, pursuit, reason);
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

}  // namespace goap::internal
