#include "agents/src/execution/plan_check.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "actions/internal/domain_data.h"
#include "agents/src/context/agent_surroundings.h"
#include "agents/src/context/drive.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/rehearsal.h"
#include "agents/src/execution/searches.h"
#include "agents/src/execution/simulated_plan.h"
#include "agents/src/execution/waits.h"
#include "planner/internal/player.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {
namespace {

// Fewer repeats than this are quicker one by one.
constexpr int64_t kShortRun = 4;
// How many single steps a review looks ahead.
constexpr int64_t kStepsReviewed = 20'000;
// For playing all the rest of a plan, which is then a millisecond or two.
constexpr int64_t kMostOperations = 200'000;

// Whether the plan is seen to hold without a replay. If all that was disturbed is facts that it
// only tests, such as a hunger that a timer raises, those tests are as they are now all along.
bool IsUnaffected(const AgentData& agent, const Pursuit& pursuit) {
  if (pursuit.changed.since_plan_check == 0 || WentAsExpected(agent, pursuit)) return true;
  if (pursuit.changed.since_plan_check == kAllFacts ||
      (pursuit.changed.since_plan_check & pursuit.plan_computes) != 0) {
    return false;
  }
  for (int steps = 0; const Step& step : pursuit.plan) {
    if (++steps > kMaxStepsChecked || step.is_loop()) return false;
    const ActionInfo& info = agent.type().action(step.action);
    for (size_t i = 0; i < info.conditions.size(); ++i) {
      const FactMask reads = info.condition_reads[i];
      if ((reads & pursuit.changed.since_plan_check) == 0) continue;
      if ((reads & pursuit.plan_computes) != 0 || !info.conditions[i].Holds(agent.facts))
        return false;
    }
  }
  return true;
}

// Plays all the rest of the plan. Nothing if that fails, or takes too long.
std::optional<Playhead> PlayRest(AgentData& agent, const Pursuit& pursuit, Player& player) {
  std::vector<Step>& steps = agent.runtime->scratch.steps;
  pursuit.plan.Unpack(steps);
  const GoalInfo& goal = *pursuit.goal;
  if (pursuit.step.phase == Phase::kWaiting) steps.front().wait -= agent.now - pursuit.step.began;
  Playhead head = {goal.simulated ? SimulationOf(agent, ForesightOf(goal.goal))
                                  : Simulation(agent.type().domain(), agent.facts)};
  player.set_most_operations(kMostOperations);
  const bool played = player.Play(steps, head);
  agent.runtime->turn.work += 1 + player.operations() / kOperationsPerUnit;
  return played ? std::optional(std::move(head)) : std::nullopt;
}

// For a plan that holds as far as the check looks. If it holds to the end, there need be no more
// checks until something disturbs it. That is looked into once.
void LookFar(AgentData& agent, Pursuit& pursuit) {
  const auto is_usable = [&](const Step& step) {
    return !step.is_action() || agent.type().action(step.action).Usable(agent.offline);
  };
  if (pursuit.step.has_looked_far) return;
  pursuit.step.has_looked_far = true;
  if (!std::ranges::all_of(pursuit.plan, is_usable)) return;
  Player player(agent.type().domain());
  const std::optional<Playhead> end = PlayRest(agent, pursuit, player);
  if (end && AllHold(pursuit.goal->goal.wants, end->simulation.facts(), pursuit.old.get())) {
    pursuit.changed.since_plan_check = 0;
  }
}

// A plan may be waiting for a condition on a flowing fact.
BrokenCondition FirstFailing(const AgentData& agent, std::span<const Expr> conditions,
                             const State& state, const State* old, BrokenCondition broken) {
  for (; broken.index < conditions.size(); ++broken.index) {
    const Expr& condition = conditions[broken.index];
    if (!agent.type().rates().ReadsFlow(condition) && !AllHold({&condition, 1}, state, old))
      return broken;
  }
  return {};
}

BrokenCondition WalkToBreak(AgentData& agent, const Pursuit& pursuit) {
  using enum BrokenCondition::List;
  State& state = agent.runtime->scratch.draft = agent.facts;
  int64_t strides = kMaxStepsChecked + kMaxExtraStrides;
  for (const Step& step : pursuit.plan) {
    if (!step.is_action()) return {};
    const Action& action = agent.type().domain().action(step.action);
    for (int64_t left = step.times; left > 0;) {
      if (--strides == 0) return {};
      const int64_t times = Stride(agent, step.action, left, state);
      left -= times;
      if (times > 0) continue;
      const BrokenCondition need =
          FirstFailing(agent, action.needs, state, nullptr, {kNeeds, 0, step.action});
      if (need.list != kNone) return need;
      return FirstFailing(agent, action.keep_while, state, nullptr, {kKeepWhile, 0, step.action});
    }
  }
  if (IsOrder(pursuit.goal->id) || pursuit.goal->simulated) return {};
  return FirstFailing(agent, pursuit.goal->goal.wants, state, pursuit.old.get(), {kWants});
}

}  // namespace

BrokenCondition FindBrokenCondition(AgentData& agent, const Pursuit& pursuit) {
  if (pursuit.plan.empty() || HasObjects(agent, pursuit.plan)) return {};
  const int64_t work = agent.runtime->turn.work;
  const BrokenCondition broken = WalkToBreak(agent, pursuit);
  agent.runtime->turn.work = work;
  return broken;
}

int64_t Stride(const AgentData& agent, ActionId action, int64_t limit, State& state) {
  const AgentTypeData& type = agent.type();
  const std::vector<Expr>& conditions = type.action(action).conditions;
  const std::vector<Effect>& effects = PlannedEffects(type.domain(), action);
  agent.runtime->turn.work += (limit < kShortRun ? 1 : 2) * (1 + std::ssize(effects) / 4);
  if (!AllHold(conditions, state)) return 0;
  if (limit < kShortRun) return ApplyEffects(effects, state) ? 1 : 0;
  Run run(state, effects, limit);
  run.Watch(conditions);
  const int64_t times = run.times();
  run.Apply(times, state);
  return times;
}

bool PlanHolds(AgentData& agent, Pursuit& pursuit) {
  if (pursuit.goal->simulated) return RetimePlan(agent, pursuit);
  if (pursuit.plan.empty()) return false;
  // Objects change without the agent's being told.
  if (HasObjects(agent, pursuit.plan) || pursuit.goal->share) {
    return Rehearsal(agent, pursuit, SurroundingsFor(agent, pursuit.plan))
               .Play(pursuit.plan, kMaxStepsChecked) != Rehearsal::Result::kFails;
  }
  if (IsUnaffected(agent, pursuit)) {
    pursuit.changed.since_plan_check = 0;
    return true;
  }
  State& state = agent.runtime->scratch.draft = agent.facts;
  int64_t strides = kMaxExtraStrides;
  for (int steps = 0; const Step& step : pursuit.plan) {
    if (++steps > kMaxStepsChecked || step.is_loop()) strides = 0;
    if (strides > 0 && !agent.type().action(step.action).Usable(agent.offline)) return false;
    for (int64_t left = step.times; left > 0 && strides > 0;) {
      const int64_t times = Stride(agent, step.action, left, state);
      if (times == 0) return false;
      left -= times;
      if (left > 0) --strides;
    }
    if (strides > 0) continue;
    LookFar(agent, pursuit);
    return true;
  }
  if (!AllHold(pursuit.goal->goal.wants, state, pursuit.old.get())) return false;
  pursuit.changed.since_plan_check = 0;
  return true;
}

std::optional<double> CostOfRest(AgentData& agent, const Pursuit& pursuit,
                                 const SearchCosts& costs) {
  const bool is_route = PlansRoutes(agent, *pursuit.goal);
  if (is_route || (pursuit.goal->simulated && std::ranges::none_of(pursuit.plan, &Step::is_loop))) {
    Rehearsal rehearsal(agent, pursuit, is_route ? &OwnSurroundings(agent) : nullptr, &costs);
    const Rehearsal::Result result = rehearsal.Play(pursuit.plan, kStepsReviewed);
    if (result == Rehearsal::Result::kUnfinished) return std::nullopt;
    return result == Rehearsal::Result::kFails ? kLeftOut : rehearsal.cost();
  }
  Player player(agent.type().domain());
  for (const ExtraCost& extra : costs.extra) player.AddExtraCost(extra);
  const auto is_left_out = [&](const Step& step) {
    return step.is_action() && costs.ExtraOf(step.action) == kLeftOut;
  };
  if (std::ranges::any_of(pursuit.plan, is_left_out)) return kLeftOut;
  const std::optional<Playhead> end = PlayRest(agent, pursuit, player);
  if (end) return end->cost;
  return player.gave_up() ? std::nullopt : std::optional(kLeftOut);
}

}  // namespace goap::internal::inline agents
