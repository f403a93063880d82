#include "agents/src/execution/rehearsal.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "agents/src/context/agent_surroundings.h"
#include "agents/src/context/drive.h"
#include "agents/src/execution/checks.h"

namespace goap::internal::inline agents {

Simulation PresentOf(const AgentData& agent, bool simulated, Foresight foresight) {
  return simulated ? SimulationOf(agent, foresight)
                   : Simulation(agent.type().domain(), agent.facts);
}

bool HasObjects(const AgentData& agent, const PackedPlan& plan) {
  return agent.type().shares_objects() && std::ranges::any_of(plan, [&](const Step& step) {
           return step.is_action() && agent.type().action(step.action).has_object();
         });
}

const Surroundings* SurroundingsFor(AgentData& agent, const PackedPlan& plan) {
  if (!HasObjects(agent, plan)) return nullptr;
  AgentSurroundings& surroundings = ScratchSurroundings(agent);
  return surroundings.Reset(agent, AgentSurroundings::Ways::kStraight) ? &surroundings : nullptr;
}

Rehearsal::Rehearsal(AgentData& agent, Simulation start, const Surroundings* surroundings)
    : agent_(agent),
      surroundings_(surroundings),
      walk_(agent.runtime->scratch.walk),
      head_{std::move(start)},
      player_(agent.type().domain()) {
  if (surroundings != nullptr) walk_.Start(*surroundings);
}

Rehearsal::Rehearsal(AgentData& agent, const Pursuit& pursuit, const Surroundings* surroundings,
                     const SearchCosts* costs)
    : Rehearsal(agent, PresentOf(agent, pursuit.goal->simulated, ForesightOf(pursuit.goal->goal)),
                surroundings) {
  if (!pursuit.goal->goal.maximize && !pursuit.goal->share) goal_ = &pursuit.goal->goal;
  old_ = pursuit.old.get();
  costs_ = costs;
  if (pursuit.step.phase == Phase::kWaiting) waited_ = agent.now - pursuit.step.began;
}

Rehearsal::~Rehearsal() {
  const int64_t operations = player_.operations() + head_.simulation.TakeOperations();
  agent_.runtime->turn.work += 2 + operations / kOperationsPerUnit;
}

Rehearsal::Result Rehearsal::Failure() const {
  return head_.simulation.gave_up() ? Result::kUnfinished : Result::kFails;
}

template <typename Wait>
bool Rehearsal::Waits(Wait wait) {
  const Time start = head_.simulation.now();
  const bool waited = wait();
  head_.cost += ToSeconds(head_.simulation.now() - start);
  return waited;
}

Rehearsal::Result Rehearsal::Play(const PackedPlan& plan, int64_t most_steps) {
  Simulation& simulation = head_.simulation;
  const Time start = simulation.now();
  for (Step step : plan) {
    if (step.is_loop()) most_steps = 0;
    if (step.is_wait()) {
      const Time rest = step.wait - std::exchange(waited_, {});
      if (step.deliberate && !Waits([&] { return simulation.Wait(rest); })) return Failure();
    }
    while (step.is_action() && step.times > 0) {
      std::optional<Object> place;
      if (!FindPlace(step, place) || !GetReady(step.action)) return Failure();
      if (!first_wait_) first_wait_ = simulation.now() - start;
      if (most_steps-- == 0) return Result::kUnfinished;
      const int64_t times = place ? walk_.PlaySome(step, *place, player_, head_)
                                  : int64_t{player_.PerformReady(step.action, head_)};
      if (times == 0) return Failure();
      if (costs_ != nullptr)
        head_.cost += costs_->ExtraOf(step.action) * static_cast<double>(times);
      step.times -= times;
    }
  }
  if (goal_ != nullptr && !Waits([&] { return simulation.WaitUntil(goal_->wants, old_); })) {
    return Failure();
  }
  if (!first_wait_) first_wait_ = simulation.now() - start;
  return Result::kReachesGoal;
}

bool Rehearsal::FindPlace(const Step& step, std::optional<Object>& place) {
  const bool has_object = agent_.type().action(step.action).has_object();
  if (surroundings_ == nullptr) return !has_object;
  const Site site = surroundings_->SiteOf(agent_.type().domain(), step.action);
  if (site.kind == KindId::kNone) return true;
  const Object* target = step.target != Entity::kNone ? walk_.Find(step.target) : nullptr;
  const bool is_fit = target != nullptr && (!has_object || target->kind == site.kind) &&
                      agent_.type().objects->Allows({agent_.entity}, step.action, step.target);
  has_kept_targets_ = has_kept_targets_ && (is_fit || step.target == Entity::kNone);
  if (is_fit) place = *target;
  if (is_fit && has_object) head_.simulation.BringIntoView(*target);
  if (is_fit || has_object) return is_fit;
  std::vector<Object>& nearest = agent_.runtime->scratch.objects;
  surroundings_->Nearest(site.kind, walk_.position(), 1, nearest);
  if (!nearest.empty()) place = nearest.front();
  return true;
}

bool Rehearsal::GetReady(ActionId action) {
  return agent_.type().action(action).Usable(agent_.offline) &&
         Waits([&] { return head_.simulation.WaitFor(action); });
}

}  // namespace goap::internal::inline agents
