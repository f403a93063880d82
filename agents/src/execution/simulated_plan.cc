#include "agents/src/execution/simulated_plan.h"

#include <utility>

#include "agents/src/context/drive.h"
#include "agents/src/execution/checks.h"

namespace goap::internal::inline agents {
namespace {

// How many single steps a review looks ahead.
constexpr int64_t kStepsReviewed = 20'000;

// Plays the rest of a plan. Each wait that is not deliberate takes as long as it needs to.
class Rehearsal {
 public:
  enum class Result : uint8_t { kFails, kReachesGoal, kUnfinished };

  Rehearsal(AgentData& agent, const Pursuit& pursuit, const SearchCosts* costs)
      : agent_(agent),
        pursuit_(pursuit),
        costs_(costs),
        simulation_(SimulationOf(agent, ForesightOf(pursuit.goal->goal))) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() {
    agent_.runtime->turn.work += 2 + simulation_.TakeOperations() / kOperationsPerUnit;
  }

  Result Play(int64_t most_steps) {
    Time waited =
        pursuit_.step.phase == Phase::kWaiting ? agent_.now - pursuit_.step.began : Time();
    for (const Step& step : pursuit_.plan) {
      if (step.is_loop()) most_steps = 0;
      if (step.is_loop()) continue;
      if (step.is_wait()) {
        const Time rest = step.wait - std::exchange(waited, {});
        if (step.deliberate && !Waits([&] { return simulation_.Wait(rest); })) return Failure();
        continue;
      }
      for (int64_t i = 0; i < step.times; ++i) {
        if (!GetReady(step.action)) return Failure();
        if (most_steps-- == 0) return Result::kUnfinished;
        if (!Act(step.action)) return Failure();
      }
    }
    const auto reach = [&] {
      return simulation_.WaitUntil(pursuit_.goal->goal.wants, pursuit_.old.get());
    };
    if (!pursuit_.goal->goal.maximize && !Waits(reach)) return Failure();
    if (!first_wait_) first_wait_ = simulation_.now() - agent_.now;
    return Result::kReachesGoal;
  }

  // The time until the first step can start, if it has got that far.
  std::optional<Time> first_wait() const { return first_wait_; }
  double cost() const { return cost_; }

 private:
  Result Failure() const { return simulation_.gave_up() ? Result::kUnfinished : Result::kFails; }

  template <typename Wait>
  bool Waits(Wait wait) {
    const Time start = simulation_.now();
    const bool waited = wait();
    cost_ += ToSeconds(simulation_.now() - start);
    return waited;
  }

  bool GetReady(ActionId action) {
    const ActionInfo& info = agent_.type().action(action);
    if (!info.Usable(agent_.offline) || !Waits([&] { return simulation_.WaitFor(action); }))
      return false;
    if (!first_wait_) first_wait_ = simulation_.now() - agent_.now;
    return true;
  }

  bool Act(ActionId action) {
    if (costs_ != nullptr) cost_ += costs_->ExtraOf(action);
    const auto perform = [&] { return simulation_.PerformReady(action); };
    if (pursuit_.goal->goal.minimize == Minimize::kTime) return Waits(perform);
    const Expr& price = agent_.type().action(action).action->cost;
    const double cost = price.Number(simulation_.facts()).value_or(-1);
    cost_ += cost;
    return cost >= 0 && perform();
  }

  AgentData& agent_;
  const Pursuit& pursuit_;
  const SearchCosts* costs_;
  Simulation simulation_;
  std::optional<Time> first_wait_;
  double cost_ = 0;
};

}  // namespace

void StartWaiting(AgentData& agent, Pursuit& pursuit) {
  StepState& step = pursuit.step;
  if (std::exchange(step.phase, Phase::kWaiting) != Phase::kWaiting) step.began = agent.now;
  step.spent = Time::zero();
  step.duration = pursuit.plan.front().wait;
  step.runner.Await(Progress::RunningUntil(step.began + step.duration), agent.now);
}

void StopWaiting(const AgentData& agent, Pursuit& pursuit) {
  if (pursuit.step.phase != Phase::kWaiting) return;
  const Step wait = pursuit.plan.front();
  pursuit.plan.SetWait(wait.wait - (agent.now - pursuit.step.began), wait.deliberate);
  pursuit.step.phase = Phase::kBetween;
  pursuit.step.runner.Sleep();
}

bool RetimePlan(AgentData& agent, Pursuit& pursuit) {
  const bool waiting = pursuit.step.phase == Phase::kWaiting;
  if (waiting && pursuit.changed.since_plan_check == 0) return true;
  Rehearsal rehearsal(agent, pursuit, nullptr);
  // What follows a member's wait is a guess at the others' rates, which differs by the moment.
  const int64_t steps = waiting && agent.group != nullptr ? 0 : kStepsRetimed;
  if (rehearsal.Play(steps) == Rehearsal::Result::kFails) return false;
  pursuit.changed.since_plan_check = 0;
  const bool has_wait = !pursuit.plan.empty() && pursuit.plan.front().is_wait();
  const std::optional<Time> wait = rehearsal.first_wait();
  if (!wait) return has_wait;
  const bool deliberate = has_wait && pursuit.plan.front().deliberate;
  if (*wait == Time::zero()) StopWaiting(agent, pursuit);
  const Time waited = waiting && *wait > Time::zero() ? agent.now - pursuit.step.began : Time();
  pursuit.plan.SetWait(waited + *wait, deliberate);
  if (pursuit.step.phase == Phase::kWaiting) StartWaiting(agent, pursuit);
  return !pursuit.plan.empty();
}

std::optional<double> SimulatedCostOfRest(AgentData& agent, const Pursuit& pursuit,
                                          const SearchCosts& costs) {
  Rehearsal rehearsal(agent, pursuit, &costs);
  const Rehearsal::Result result = rehearsal.Play(kStepsReviewed);
  if (result == Rehearsal::Result::kUnfinished) return std::nullopt;
  return result == Rehearsal::Result::kFails ? kLeftOut : rehearsal.cost();
}

}  // namespace goap::internal::inline agents
