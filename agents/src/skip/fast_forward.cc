#include "agents/src/skip/fast_forward.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "agents/src/context/drive.h"
#include "agents/src/execution/back_off.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/simulated_plan.h"
#include "agents/src/skip/decision_inputs.h"
#include "agents/src/skip/horizon.h"
#include "planner/internal/player.h"

namespace goap::internal::inline agents {
namespace {

// A loop is looked for among so many steps.
constexpr int kLongestPass = 256;
// For a turn that has no limit, so that other skips get their chance too.
constexpr int64_t kMostUnits = int64_t{1} << 22;

int64_t UnitsLeft(const TurnState& turn) {
  constexpr int64_t kLeastUnits = 16;
  return std::clamp(turn.limits.instants - turn.work, kLeastUnits, kMostUnits);
}

// How far nothing of the game's has a say, and no goal is tried again.
Time SpanLeft(const AgentData& agent, Skipped skipped, Time limit) {
  const Time horizon = std::min(agent.next_retry, HorizonOf(agent, skipped));
  return std::min(limit, horizon - agent.now - Time(1));
}

// The steps that bring the agent back to where it is in its plan, and how often that can be
// skipped.
struct Pass {
  std::vector<Step> steps;
  int64_t times = 0;
  // The check of the plan has seen so many passes beyond those that are done.
  int64_t checked_ahead = 1;
  // The step of the plan whose count goes down.
  size_t counter = 0;
};

// The rest of this pass of a loop, and then the part of the next that lies before this point.
Pass PassOfLoop(std::span<const Step> plan) {
  for (size_t i = 1; i < std::min<size_t>(plan.size(), kLongestPass); ++i) {
    const std::span<const Step> body = plan[i].repeat;
    if (body.size() < i) continue;
    Step begun = body[body.size() - i];
    const int64_t done = std::exchange(begun.times, plan[0].times) - plan[0].times;
    if (done < 0 || begun != plan[0] ||
        !std::ranges::equal(plan.subspan(1, i - 1), body.last(i - 1)))
      continue;
    // The last pass stays, since the check of the plan looks past the loop during that.
    Pass pass = {{plan.begin(), plan.begin() + static_cast<ptrdiff_t>(i)}, plan[i].times - 1, 1, i};
    pass.steps.insert(pass.steps.end(), body.begin(), body.end() - static_cast<ptrdiff_t>(i));
    if (done > 0) pass.steps.push_back({begun.action, done});
    // How long such a wait is would only be known from the next pass.
    if (!pass.steps.back().is_wait() || pass.steps.back().deliberate) return pass;
  }
  return {};
}

void CountActions(std::span<const Step> steps, int64_t passes,
                  std::map<ActionId, int64_t>& counts) {
  for (const Step& step : steps) {
    const int64_t times = step.times > kForever / passes ? kForever : step.times * passes;
    if (step.is_loop()) CountActions(step.repeat, times, counts);
    if (step.is_action()) AddToCount(counts[step.action], times);
  }
}

// Whether a step of the action does just what a simulation takes it to.
bool IsForeseeable(AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  if (info.CallsGame(agent.offline) || !info.Usable(agent.offline) || info.lacks_behavior ||
      info.draws() || !info.action->expects.empty() ||
      (info.needs_duration && info.fixed_duration.value_or(Time()) == Time::zero())) {
    return false;
  }
  const Check check = RunCheck(agent, action);
  return Passes(check) && !IsTarget(check.target);
}

bool HasBackOffs(const AgentData& agent) {
  const auto lasts = [&](const BackOffEntry& entry) {
    return entry.until > agent.now || entry.penalty.value != 0 ||
           std::ranges::count(agent.pursuit.plan, entry.action, &Step::action) > 0;
  };
  return HoldsBackRetries(agent) ||
         (agent.extras && std::ranges::any_of(agent.extras->back_offs, lasts));
}

// Whether the check of the plan cannot be misled by timers: it foresees them, or they change
// nothing that it reads.
bool ForeseesTimers(const AgentData& agent) {
  const GoalInfo& info = *agent.pursuit.goal;
  const auto matters = [&](const Effect& effect) {
    return std::ranges::binary_search(info.prepared.facts(), effect.fact);
  };
  return info.goal.minimize == Minimize::kTime ||
         std::ranges::none_of(agent.type().timers, [&](const TimerInfo& timer) {
           return std::ranges::any_of(timer.effects.all, matters);
         });
}

// Plays passes for as long as they end within the span, and returns how many.
int64_t PlayPasses(AgentData& agent, const Pass& pass, Watches watched, Time span, Playhead& head) {
  TurnState& turn = agent.runtime->turn;
  const int64_t most_operations = kOperationsPerUnit * UnitsLeft(turn);
  Player player(agent.type().domain());
  player.set_most_operations(2 * most_operations);
  Repeater repeater(player, pass.steps, {.watched = watched, .throughout = true});
  const Step ahead = Step::Loop(pass.steps, pass.checked_ahead);
  const Time end = agent.now + span;
  Playhead trial = head;
  Playhead probe = head;
  int64_t done = 0;
  int64_t operations = 0;
  for (int64_t most = 1; most > 0 && operations < most_operations;) {
    trial = head;
    const int64_t passes = repeater.Next(most, trial);
    const Time length = trial.simulation.now() - head.simulation.now();
    probe = trial;
    const bool holds = length > Time::zero() && trial.simulation.now() <= end &&
                       !trial.simulation.has_skipped_firing() && player.Play({&ahead, 1}, probe);
    operations += player.TakeOperations();
    if (!holds) {
      most = passes / 2;
      continue;
    }
    std::swap(head, trial);
    done += passes;
    most = std::min(pass.times - done, (end - head.simulation.now()) / (length / passes + Time(1)));
  }
  turn.work += operations / kOperationsPerUnit;
  return done;
}

Skip SkipTo(AgentData& agent, const Simulation& simulation, int64_t repetitions) {
  Skip skip = {.span = simulation.now() - agent.now, .repetitions = repetitions};
  Skip::Member& member = skip.members.emplace_back(Skip::Member{&agent, Situation(agent)});
  member.end.facts = simulation.facts();
  member.clockwork = simulation.clockwork();
  return skip;
}

}  // namespace

std::optional<Skip> SkipPasses(AgentData& agent, Time limit) {
  const Pursuit& pursuit = agent.pursuit;
  const StepState& step = pursuit.step;
  if ((step.phase != Phase::kTimed && step.phase != Phase::kWaiting) || step.began != agent.now ||
      step.spent != Time::zero() || step.unchecked || IsTarget(step.target)) {
    return std::nullopt;
  }
  const Step first = pursuit.plan.front();
  const bool is_run = pursuit.goal->simulated && first.times > 2 * kStepsRetimed;
  bool is_loop = false;
  for (int seen = 0; const Step& each : pursuit.plan) {
    is_loop = each.is_loop();
    if (is_loop || ++seen == kLongestPass) break;
  }
  const Time span = SpanLeft(agent, Skipped::kSteps, limit);
  if (!(is_run || is_loop) || span <= Time::zero() || HasBackOffs(agent)) return std::nullopt;
  std::vector<Step> plan;
  pursuit.plan.Unpack(plan);
  agent.runtime->turn.work += 8 + std::ssize(plan) / 8;
  Pass pass = PassOfLoop(plan);
  if (pass.times < 2 && is_run) {
    pass = {{{first.action}}, first.times - kStepsRetimed - 1, kStepsRetimed + 1, 0};
  }
  std::map<ActionId, int64_t> counts;
  CountActions(pass.steps, 1, counts);
  const auto is_foreseeable = [&](const auto& entry) { return IsForeseeable(agent, entry.first); };
  if (pass.times < 2 || !std::ranges::all_of(counts, is_foreseeable)) return std::nullopt;
  const DecisionInputs inputs(agent);
  if (!inputs.suffice() || !ForeseesTimers(agent)) return std::nullopt;

  Playhead head = {SimulationOf(agent, Foresight::kTimers)};
  const int64_t passes = PlayPasses(agent, pass, inputs.watched(), span, head);
  if (passes == 0) return std::nullopt;
  counts.clear();
  CountActions(pass.steps, passes, counts);
  Skip skip = SkipTo(agent, head.simulation, 0);
  Skip::Member& member = skip.members.front();
  for (const auto& [action, times] : counts) {
    member.completed.push_back({action, times});
    AddToCount(skip.repetitions, times);
  }
  plan[pass.counter].times -= passes;
  member.end.plan.Assign(plan);
  member.end.began += skip.span;
  if (step.phase == Phase::kTimed) {
    member.end.duration = *agent.type().action(first.action).Duration(member.end.facts);
  }
  if (!member.end.review.outside_changes.empty()) member.end.review.basis = member.end.facts;
  return skip;
}

std::optional<Skip> SkipFirings(AgentData& agent, Time limit) {
  const Pursuit& pursuit = agent.pursuit;
  Time span = SpanLeft(agent, Skipped::kChanges, limit);
  if (pursuit.running()) span = std::min(span, pursuit.step.runner.wake - agent.now - Time(1));
  if (const Drive* drive = DriveOf(agent))
    span = std::min(span, drive->next_turn - agent.now - Time(1));
  if (span <= agent.next_timer - agent.now && DriveOf(agent) == nullptr) return std::nullopt;
  if (span <= Time::zero() || agent.type().timers.empty()) return std::nullopt;
  DecisionInputs inputs(agent);
  if (pursuit.running()) inputs.Watch(agent.type().action(pursuit.action()).action->keep_while);
  const bool waits = pursuit.step.phase == Phase::kWaiting;
  if (!inputs.suffice() || (waits && pursuit.goal->goal.minimize != Minimize::kTime))
    return std::nullopt;

  TurnState& turn = agent.runtime->turn;
  Simulation simulation = SimulationOf(agent, Foresight::kTimers);
  const Time passed = simulation.JumpOverTimers(agent.now + span, inputs.watched(),
                                                kOperationsPerUnit * UnitsLeft(turn));
  turn.work += 8 + simulation.TakeOperations() / kOperationsPerUnit;
  if (passed == Time::zero() || simulation.has_skipped_firing()) return std::nullopt;
  int64_t firings = 0;
  for (const TimerInfo& info : agent.type().timers) {
    firings = std::max(firings, passed / info.period->In(agent.facts));
  }
  Skip skip = SkipTo(agent, simulation, firings);
  skip.members.front().is_as_planned = waits;
  return skip;
}

}  // namespace goap::internal::inline agents
