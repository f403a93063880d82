#include "agents/src/execution/goals.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/src/context/events.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/back_off.h"
#include "behaviors/internal/data.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

// The wait doubles without limit, so a month away costs some twenty searches. It is at least twice
// the game time that pays for the search, or the time that the agent is owed could only grow.
void BackOffFromGoal(AgentData& agent, const GoalInfo& goal, const SearchResult& result,
                     PlanlessGoal& entry) {
  const Time paid = std::min(result.work, kEndOfTime / kTimePerUnit) * kTimePerUnit;
  const Time wait =
      std::clamp(std::max({agent.type().options.back_off.first, 2 * entry.wait, 2 * paid}), Time(1),
                 kEndOfTime);
  entry = {.goal = &goal,
           .stale = result.retry != kNever,
           .wait = wait,
           .until = std::min(agent.now + wait, kNever)};
}

}  // namespace

bool IsAllowed(const AgentData& agent, const Goal& goal) {
  return std::ranges::all_of(goal.when, [&](const Expr& condition) {
    return Evaluate(condition, agent.facts, agent.blackboard).is_true();
  });
}

std::optional<double> PriorityOf(const AgentData& agent, const GoalInfo& info) {
  if (info.priority_reads == 0) return info.fixed_priority;
  const Scalar priority = Evaluate(info.goal.priority, agent.facts, agent.blackboard);
  return priority.has_value() ? std::optional(priority.real()) : std::nullopt;
}

const PlanlessGoal* FindPlanless(const AgentData& agent, const GoalInfo& goal) {
  if (!agent.extras) return nullptr;
  const PlanlessGoal* entry = FindEntry(agent.extras->planless, &goal, &PlanlessGoal::goal);
  // A team has one paused search at a time. While that is for another goal, this one is not tried
  // again, or it would evict that search, perhaps in every frame.
  const PausedSearch* paused = PausedSearchOf(agent);
  const bool in_the_way =
      paused != nullptr && (paused->key.agent != &agent || paused->key.goal != goal.id);
  return entry != nullptr && (!entry->stale || entry->until > agent.now || in_the_way) ? entry
                                                                                       : nullptr;
}

void MarkPlanless(AgentData& agent, const GoalInfo& goal, const SearchResult& result) {
  std::vector<PlanlessGoal>& planless = agent.MakeExtras().planless;
  PlanlessGoal* entry = FindEntry(planless, &goal, &PlanlessGoal::goal);
  const bool is_news = entry == nullptr;
  if (is_news) entry = &planless.emplace_back();
  if (result.reason == Reason::kLimitReached) {
    BackOffFromGoal(agent, goal, result, *entry);
  } else {
    *entry = {.goal = &goal, .retry = result.retry, .proof = result.proof};
  }
  agent.runtime->instant.waits_on_goal |= entry->gave_up() || entry->retry != kNever;
  ScheduleRetry(agent);
  Summary* summary = agent.runtime->report.summary;
  if (summary != nullptr && result.reason == Reason::kLimitReached) {
    AddSorted(summary->gave_up, goal.id);
  }
  if (is_news) Emit(agent, {.kind = EventKind::kNoPlan, .reason = result.reason, .goal = goal.id});
}

void UnmarkPlanless(AgentData& agent, const GoalInfo& goal) {
  const auto same = [&](const PlanlessGoal& entry) { return entry.goal == &goal; };
  if (agent.extras && std::erase_if(agent.extras->planless, same) > 0) ScheduleRetry(agent);
}

void EndGoalBackOffs(AgentData& agent) {
  if (!agent.extras) return;
  for (PlanlessGoal& entry : agent.extras->planless) entry.until = std::min(entry.until, agent.now);
}

void ReportReached(AgentData& agent, const GoalInfo& goal) {
  if (GoalInfo* order = FindOrder(agent, goal.id)) {
    order->over = true;
  } else if (goal.goal.once) {
    AddSorted(agent.MakeExtras().reached, goal.id);
    if (Summary* summary = agent.runtime->report.summary) AddSorted(summary->reached, goal.id);
  }
  if (goal.ends_when_met()) UnmarkPlanless(agent, goal);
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

GoalInfo* StandingShare(const AgentData& agent) {
  for (size_t i = agent.extras ? agent.extras->orders.size() : 0; i > 0; --i) {
    GoalInfo& order = *agent.extras->orders[i - 1];
    if (order.share && !order.over) return &order;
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
  absl::StatusOr<PreparedGoal> prepared = PreparedGoal::ForGoal(domain, goal);
  if (!prepared.ok()) return prepared.status();
  return std::make_unique<GoalInfo>(id, Completed(std::move(goal)), *std::move(prepared));
}

}  // namespace goap::internal::inline agents
