#include "agents/src/execution/promises.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "actions/internal/object_view.h"
#include "agents/src/context/agent_context.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/plan_check.h"

namespace goap::internal::inline agents {
namespace {

void AddPromisedChanges(const Domain& domain, const Object& before, const Object& after,
                        std::vector<Promise>& promises) {
  const ObjectKind& kind = domain.kind(before.kind);
  if (after.kind != before.kind) return promises.push_back({before.entity, kind.count});
  for (const FactId fact : kind.facts) {
    const Scalar from = ValueOf(before.facts ? *before.facts : domain.start(), fact);
    const Scalar to = ValueOf(after.facts ? *after.facts : domain.start(), fact);
    const Scalar change =
        IsNumber(domain.schema()[fact].type()) ? Compute(Op::kSubtract, to, from) : to;
    if (to != from && change.has_value()) promises.push_back({before.entity, fact, change});
  }
}

bool AddPromisesOf(AgentData& agent, const GoalInfo& goal, const PackedPlan& plan,
                   const AgentSurroundings& surroundings) {
  Rehearsal rehearsal(agent, PresentOf(agent, goal.simulated, ForesightOf(goal.goal)),
                      &surroundings);
  return AddPromises(agent, rehearsal, surroundings, plan, agent.runtime->scratch.promises);
}

void AddPromisesOf(AgentData& agent, Pursuit& pursuit, const AgentSurroundings& surroundings) {
  PackedPlan rest = pursuit.plan;
  if (pursuit.step.landing == LandingState::kLanded) rest.CountDown(1);
  std::vector<Promise>& promises = agent.runtime->scratch.promises;
  const size_t known = promises.size();
  const bool holds = AddPromisesOf(agent, *pursuit.goal, rest, surroundings);
  if (!pursuit.step.is_unpromised || !pursuit.running()) return;
  pursuit.step.is_unpromised = false;
  // Outside a crowd, nothing has happened since the search.
  if (holds || agent.id == AgentId::kNone) return;
  promises.resize(known);
  pursuit.step.refused = true;
  pursuit.step.runner.wake = agent.now;
}

struct Registrar {
  struct Update {
    AgentData* agent = nullptr;
  };
  static void Apply(const Update& update, const Writer& /*writer*/, Courier& /*courier*/) {
    PublishPromises(*update.agent);
  }
};

}  // namespace

bool AddPromises(AgentData& agent, Rehearsal& rehearsal, const AgentSurroundings& surroundings,
                 const PackedPlan& plan, std::vector<Promise>& promises) {
  const ObjectWorld& world = *agent.type().objects;
  const bool holds = rehearsal.Play(plan, kMaxStepsChecked) != Rehearsal::Result::kFails;
  for (const Object& after : agent.runtime->scratch.walk.objects()) {
    const std::optional<Object> before = surroundings.Find(after.entity);
    if (before && before->kind != KindId::kNone) {
      AddPromisedChanges(agent.type().domain(), *before, after, promises);
    }
  }
  for (int steps = 0; const Step& step : plan) {
    if (++steps > kMaxStepsChecked) break;
    const Promise place = {step.target};
    if (step.target != Entity::kNone && world.Reserves(step.action) &&
        world.Allows({surroundings.asker().entity}, step.action, step.target) &&
        std::ranges::count(promises, place) == 0) {
      promises.push_back(place);
    }
  }
  return holds && rehearsal.has_kept_targets();
}

void PublishPromises(AgentData& agent) {
  Scratch& scratch = agent.runtime->scratch;
  scratch.promises.clear();
  AgentSurroundings& surroundings = ScratchSurroundings(agent);
  if (surroundings.Reset(agent, AgentSurroundings::Ways::kStraight)) {
    ForEachPursuit(agent, [&](Pursuit& pursuit) {
      if (!pursuit.plan.empty()) AddPromisesOf(agent, pursuit, surroundings);
    });
    for (size_t i = agent.type().goals.size(); i < GoalCount(agent); ++i) {
      const GoalInfo& order = GoalAt(agent, i);
      if (!order.share || order.over) continue;
      AddPromisesOf(agent, order, order.share->plan, surroundings);
    }
  }
  RouteOf(agent).commitment.Replace(agent.entity, scratch.promises);
}

bool ReturnUnusedShares(AgentData& agent) {
  bool had_any = false;
  for (size_t i = 0; agent.extras && i < agent.extras->orders.size(); ++i) {
    GoalInfo& order = *agent.extras->orders[i];
    if (order.share && !order.over && !order.share->plan.empty()) had_any = order.over = true;
  }
  if (had_any) UpdatePromises(agent);
  return had_any;
}

void DropIdlePromises(AgentData& agent) {
  if (!agent.extras || !agent.extras->route) return;
  bool has_plan = StandingShare(agent) != nullptr;
  ForEachPursuit(agent,
                 [&](const Pursuit& pursuit) { has_plan = has_plan || !pursuit.plan.empty(); });
  if (!has_plan) agent.extras->route->commitment.Replace(agent.entity, {});
}

void UpdatePromises(AgentData& agent) {
  const ObjectWorld* world = agent.type().objects.get();
  if (world == nullptr || !world->takes_promises() || agent.runtime->abandoned()) return;
  const auto promises = [&](const Step& step) {
    return step.target != Entity::kNone &&
           (world->Reserves(step.action) || agent.type().action(step.action).changes_object);
  };
  const bool is_due =
      agent.extras && agent.extras->route && !RouteOf(agent).commitment.promises().empty();
  bool is_new = false;
  ForEachPursuit(agent, [&](Pursuit& pursuit) {
    if (std::ranges::none_of(pursuit.plan, promises)) pursuit.step.is_unpromised = false;
    is_new = is_new || pursuit.step.is_unpromised;
  });
  static constinit Registrar registrar;
  AgentContext context(agent);
  agent.runtime->Guard([&] {
    if (is_new) return context.Ask(registrar, Registrar::Update{&agent});
    if (is_due) context.Write(registrar, Registrar::Update{&agent});
  });
}

}  // namespace goap::internal::inline agents
