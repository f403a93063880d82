#include "agents/src/execution/travel.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "actions/internal/domain_data.h"
#include "agents/src/context/agent_context.h"
#include "agents/src/context/faculties.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/object_step.h"
#include "glm/geometric.hpp"

namespace goap::internal::inline agents {
namespace {

// Offline, a mover that takes a detour is asked no more often than frames would ask it.
constexpr Time kShortestStride = std::chrono::milliseconds(20);
// A check that chooses at random must not keep a step from ever arriving.
constexpr uint8_t kMostRetargets = 3;

float ReachOf(const AgentData& agent, const Pursuit& pursuit) {
  return *agent.type().action(pursuit.action()).binding.range;
}

// How long the rest of the way takes in a straight line, which no mover beats.
Time TimeToArrive(AgentData& agent, const Pursuit& pursuit) {
  const AgentContext context(agent);
  const std::optional<glm::vec3> here = context.Locate(agent.entity);
  const std::optional<glm::vec3> there = context.Locate(pursuit.step.target);
  if (!here || !there) return {};
  const double gap =
      glm::length(Offset(*here, *there, context.world()->axes())) - ReachOf(agent, pursuit);
  if (gap <= 0) return {};
  const Time time = Seconds(gap / context.speed());
  return std::min(context.speed() * ToSeconds(time) < gap ? time + Time(1) : time, kNever);
}

// A mover that only tells the game's engine where to go gets nowhere while that is at rest. The
// agent then walks straight.
MoveStatus WalkOffline(AgentData& agent, const Pursuit& pursuit, Time elapsed) {
  AgentContext context(agent);
  const auto walk = [&] {
    return context.MoveToward(pursuit.step.target, ReachOf(agent, pursuit), {.elapsed = elapsed});
  };
  const std::optional<glm::vec3> start = context.Locate(agent.entity);
  const MoveStatus status = walk();
  if (status != MoveStatus::kMoving || elapsed == Time::zero() ||
      context.Locate(agent.entity) != start) {
    return status;
  }
  context.Halt();
  context.BypassMover();
  return walk();
}

// What the game has set is looked at every time. A callback is asked on arrival and periodically.
bool CheckIsDue(const AgentData& agent, const Pursuit& pursuit, Time since, bool arrived) {
  if (agent.now == pursuit.step.began) return false;
  const Time period = agent.type().options.check_retry;
  return arrived || !AsksCallback(agent, pursuit.action()) ||
         (agent.now - pursuit.step.began) / period > (since - pursuit.step.began) / period;
}

// A point that a callback gives may be relative to the agent, so that it could never be reached.
bool Replaces(const AgentData& agent, const Pursuit& pursuit, const Target& target) {
  return IsTarget(target) && target != pursuit.step.target &&
         pursuit.step.retargets < kMostRetargets &&
         (std::holds_alternative<Entity>(target) || !AsksCallback(agent, pursuit.action()));
}

Reason MoveOn(AgentData& agent, Pursuit& pursuit) {
  const Time since = std::exchange(pursuit.step.runner.updated, agent.now);
  AgentContext context(agent, agent.now - since);
  if (!context.Locate(agent.entity))
    return agent.lacks_body ? Reason::kNoBody : Reason::kTargetLost;
  if (!context.Locate(pursuit.step.target)) return Reason::kTargetLost;
  const MoveStatus status = agent.offline
                                ? WalkOffline(agent, pursuit, agent.now - since)
                                : context.MoveToward(pursuit.step.target, ReachOf(agent, pursuit));
  if (status == MoveStatus::kBlocked) return Reason::kBlocked;
  const bool arrived = status == MoveStatus::kArrived;
  if (arrived) pursuit.step.phase = Phase::kBetween;

  if (CheckIsDue(agent, pursuit, since, arrived)) {
    if (const Reason reason = CheckObject(agent, pursuit); reason != Reason::kNone) return reason;
    const Check check = RunCheck(agent, pursuit.action(), pursuit.step.target);
    if (!Passes(check)) return Reason::kCheckFailed;
    if (Replaces(agent, pursuit, check.target)) {
      if (!arrived) context.Halt();
      ++pursuit.step.retargets;
      pursuit.step.phase = Phase::kMoving;
      pursuit.step.runner.Await(Progress::RunningUntil(agent.now), agent.now);
      NotifyTarget(agent, pursuit.action(), {});
      NotifyTarget(agent, pursuit.action(), pursuit.step.target = check.target);
      agent.runtime->instant.eventful = true;
      return Reason::kNone;
    }
  }
  if (arrived) return Reason::kSucceeded;
  Progress next = Progress::Running();
  if (agent.offline) {
    const Time least = agent.now > since ? kShortestStride : Time(1);
    next = Progress::RunningUntil(agent.now + std::max(TimeToArrive(agent, pursuit), least));
  }
  pursuit.step.runner.Await(next, agent.now);
  return Reason::kNone;
}

}  // namespace

Reason Travel(AgentData& agent, Pursuit& pursuit) {
  Reason result = Reason::kFailed;
  agent.runtime->Guard([&] { result = MoveOn(agent, pursuit); });
  return result;
}

void EndJourney(AgentData& agent, Pursuit& pursuit) {
  const Time unwalked =
      pursuit.step.runner.each_frame ? Time() : agent.now - pursuit.step.runner.updated;
  agent.runtime->Guard([&] {
    if (unwalked > Time::zero()) WalkOffline(agent, pursuit, unwalked);
    AgentContext(agent).Halt();
  });
}

bool IsNeedless(AgentData& agent, const Pursuit& pursuit) {
  const ActionInfo& info = agent.type().action(pursuit.action());
  State& after = agent.runtime->scratch.draft = agent.facts;
  // A step that another is the same as counts even if it changes nothing.
  if (info.binding.outcome || info.draws() ||
      DomainData::Of(agent.type().domain()).done_flags.contains(pursuit.action()) ||
      !ApplyEffects(PlannedEffects(agent.type().domain(), pursuit.action()), after) ||
      after != agent.facts) {
    return false;
  }
  if (!info.effects.unsensed) return true;
  // A sensed effect such as being in the safe zone comes about toward the end of the walk because
  // of the walk. So it counts only in the first half of the way.
  bool early = false;
  agent.runtime->Guard(
      [&] { early = TimeToArrive(agent, pursuit) > agent.now - pursuit.step.began; });
  return early;
}

}  // namespace goap::internal::inline agents
