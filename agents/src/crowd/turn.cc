#include "agents/src/crowd/turn.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <variant>

#include "agents/src/context/agent_context.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/execution/step.h"
#include "agents/src/timeline/catch_up.h"
#include "agents/src/timeline/timeline.h"

namespace goap::internal::inline agents {
namespace {

// How many slots ahead a cell is prefetched, so that it is in the cache by its turn.
constexpr uint32_t kLookAhead = 16;

// Prefetches the cache lines that a frame reads, as `AgentData` lists them.
void Prefetch([[maybe_unused]] const Block::Room& room, [[maybe_unused]] bool moves) {
#if defined(__GNUC__)
  constexpr size_t kLine = 64;
  const auto* bytes = reinterpret_cast<const char*>(&room);
  if (moves) __builtin_prefetch(bytes);
  __builtin_prefetch(bytes + kLine);
  __builtin_prefetch(bytes + 2 * kLine);
#endif
}

// Whether a frame of the pursuit is one call of its behavior, and nothing else.
bool IsPlain(const Pursuit& pursuit) {
  return pursuit.step.runner.lifecycle.running() &&
         !std::holds_alternative<Entity>(pursuit.step.target);
}

// How many of a team's parts need the end of every frame.
int FrameNeeds(Team team) {
  int needs = 0;
  for (size_t i = 0; i < team.size(); ++i) {
    const AgentData& agent = team[i];
    // Facts that flow are kept up to date for the game to read, which the fast path does not do.
    const Drive* drive = agent.paused ? nullptr : DriveOf(agent);
    const auto moves = [](const Flow& flow) { return flow.course.moves(); };
    if (drive != nullptr && std::ranges::any_of(drive->flows.all(), moves)) needs += 2;
    if (agent.paused || agent.offline || agent.stalled) continue;
    if (agent.awaiting_senses || agent.type().options.sense) ++needs;
    ForEachAlarm(agent, [&](const Alarm& alarm) { needs += alarm.each_frame ? 1 : 0; });
  }
  return needs;
}

class Turns {
 public:
  Turns(CrowdData& crowd, Worker& worker)
      : crowd_(crowd), roster_(*crowd.roster), worker_(worker), runtime_(worker.runtime) {}

  void Play(uint32_t unit, const TurnRules& rules) {
    const Team team = Begin(unit, rules.limits);
    AgentData& clock_owner = team.clock_owner();
    if (!team.is_group() && clock_owner.paused) {
      roster_.reached(unit) = crowd_.now;
      return EndTurn(unit, team, AdvanceStatus::kDone);
    }
    Time left = std::min(crowd_.now - roster_.reached(unit), TimeToEnd(clock_owner));
    const Time banked = TakeOwed(clock_owner);
    left += banked;
    const AdvanceStatus status =
        TakeTurn(team, left,
                 {.offline = crowd_.options.levels[roster_[unit].data.level].offline,
                  .sense = !rules.again || left > Time::zero()});
    // What was banked may be from a save, and longer than the crowd has run.
    if (banked > Time::zero()) clock_owner.extras->owed = std::exchange(left, {});
    roster_.reached(unit) = crowd_.now - left;
    EndTurn(unit, team, status);
  }

  // Plays the frame for those units on the fast path that are not due, and returns them.
  uint64_t PlayFastPath(BlockPart part, const TurnRules& rules) {
    if (part.slots == 0) return 0;
    Block& block = *roster_.blocks[part.block];
    const size_t next = std::min<size_t>(part.block + 1, roster_.blocks.size() - 1);
    const Block::Room* ahead = &block.rooms[kLookAhead];
    const bool moves = worker_.deferred.has_poses();
    const Time now = crowd_.now;
    RuntimeData& runtime = runtime_;
    uint64_t quiet = part.slots;
    uint64_t played = part.slots;
    runtime.instant.eventful = false;
    runtime.instant.timers_pending = true;
    for (uint64_t i = 0, rest = part.slots; rest != 0; ++i, ++ahead, rest >>= 1) {
      if (i == kBlockSlots - kLookAhead) ahead = roster_.blocks[next]->rooms.data();
      if ((rest & 1) == 0) continue;
      Prefetch(*ahead, moves);
      const Time elapsed = now - block.reached[i];
      if (block.due[i] <= now || elapsed == Time::zero()) [[unlikely]] {
        played ^= uint64_t{1} << i;
        continue;
      }
      block.reached[i] = now;
      AgentData& agent = block.rooms[i].cell.data;
      const auto unit = static_cast<uint32_t>(part.block * uint64_t{kBlockSlots} + i);
      agent.now += elapsed;
      agent.runtime = &runtime;
      worker_.deferred.BeginTurn(unit, now - agent.now);
      if (UpdateQuietly(agent)) [[likely]] {
        continue;
      }
      quiet ^= uint64_t{1} << i;
      Finish(unit, rules);
    }
    runtime.instant.timers_pending = false;
    Requeue({part.block, played & quiet});
    return played;
  }

  void CatchUp(uint32_t unit, const WorkLimits& limits, Time until) {
    const Team team = Begin(unit, limits);
    Summary& summary = worker_.summaries[crowd_.TypeIndex(team.clock_owner())];
    runtime_.report.summary = &summary;
    if (const std::unique_ptr<Summary> earlier = TakeUnreported(team.clock_owner())) {
      AddCounts(*earlier, summary);
    }
    const Time later = roster_.reached(unit) - std::min(until, roster_.reached(unit));
    if (later > Time::zero()) PassSomeBacklog(team, team.clock_owner().backlog - later);
    const bool finished = later == Time::zero() && PassBacklog(team);
    runtime_.report.summary = nullptr;
    summary.work += runtime_.turn.work;
    if (finished) roster_.has_backlog.Remove(unit);
    End(finished ? StatusAtEnd(team) : AdvanceStatus::kUnfinished);
  }

 private:
  void SetLimits(uint32_t unit, const WorkLimits& limits) {
    TurnState& turn = runtime_.turn;
    turn.work = turn.search_work = 0;
    turn.limits = limits;
    // Hurried searches lead first, and then the oldest. Slots break ties, as threads must not.
    const uint64_t age = roster_.lanes[kHurriedLane].Has(unit) ? 0 : crowd_.frames + 1;
    turn.limits.rank = age << 32 | unit;
  }

  Team Begin(uint32_t unit, const WorkLimits& limits) {
    const Team team = roster_.TeamOf(unit);
    SetRuntime(team, runtime_);
    SetLimits(unit, limits);
    const AgentData& clock_owner = team.clock_owner();
    const Time behind = clock_owner.backlog + Owed(clock_owner);
    worker_.deferred.BeginTurn(unit, roster_.reached(unit) - behind - clock_owner.now);
    return team;
  }

  // Updates the step. Returns whether all is as it was, so that the instant has no more to it.
  bool UpdateQuietly(AgentData& agent) {
    Pursuit& pursuit = agent.pursuit;
    Runner& runner = pursuit.step.runner;
    if (!IsPlain(pursuit)) {
      const Time wake = runner.wake;
      UpdateStep(agent, pursuit);
      return !runtime_.instant.eventful && runner.each_frame && runner.wake == wake;
    }
    AgentContext context = ContextOf(agent, pursuit);
    runner.updated = agent.now;
    Progress progress = Progress::Failure();
    runtime_.Guard([&] { progress = pursuit.step.behavior->Update(context, runner.memory()); });
    if (progress.running() && progress.each_frame && progress.watch == runner.watch &&
        progress.wake == runner.wake && !runtime_.instant.eventful) [[likely]] {
      return true;
    }
    if (!progress.running()) {
      const bool succeeded = progress.status == Progress::Status::kSuccess;
      runner.lifecycle.Stop(*pursuit.step.behavior, context, runner.memory(),
                            succeeded ? Reason::kSucceeded : Reason::kFailed);
    }
    ActOn(agent, pursuit, progress);
    return false;
  }

  // Ends a turn on the fast path in which something has happened.
  void Finish(uint32_t unit, const TurnRules& rules) {
    const Team team = roster_.TeamOf(unit);
    runtime_.instant.timers_pending = false;
    SetLimits(unit, rules.limits);
    EndTurn(unit, team, FinishInstant(team));
    runtime_.instant.eventful = false;
    runtime_.instant.timers_pending = true;
  }

  // Lets units on the fast path wait for their next tick.
  void Requeue(BlockPart part) {
    for (SlotSet& lane : roster_.lanes) lane[part.block] &= ~part.slots;
    if (roster_.awaiting_tick.size() == 1) {
      roster_.awaiting_tick[0][part.block] |= part.slots;
      return;
    }
    ForEachSlot(part,
                [&](uint32_t unit) { roster_.awaiting_tick[roster_[unit].data.level].Add(unit); });
  }

  Waiting End(AdvanceStatus status) {
    // The clock of a member that was paused is behind its group's, and must not undo the order.
    Stamp last = {.time = -kNever};
    for (size_t i = worker_.stamps.size(); i < worker_.events.size(); ++i) {
      last = std::max(last, worker_.deferred.StampOf(worker_.events[i].time));
      worker_.stamps.push_back(last);
    }
    worker_.work += runtime_.turn.work;
    worker_.search_work += runtime_.turn.search_work;
    NoteTrouble(worker_.trouble, status);
    runtime_.turn.world_stale = false;
    return std::exchange(runtime_.turn.waiting, Waiting::kNo);
  }

  // Puts the unit in the lane, or the set, for what it waits for next.
  void EndTurn(uint32_t unit, Team team, AdvanceStatus status) {
    const bool hurried = roster_.lanes[kHurriedLane].Has(unit);
    roster_.Unschedule(unit);
    const Waiting waiting = End(status);
    if (waiting != Waiting::kNo || status == AdvanceStatus::kUnfinished) {
      const PausedSearch* search = PausedSearchOf(team.clock_owner());
      const bool has_begun = search != nullptr && (search->running() || search->ended());
      const Lane lane = hurried                          ? kHurriedLane
                        : waiting == Waiting::kForAnswer ? kChangedLane
                        : has_begun                      ? kSearchingLane
                                                         : kPlanningLane;
      return roster_.lanes[lane].Add(unit);
    }
    roster_.due(unit) = crowd_.now + UntilDue(team);
    const int needs = FrameNeeds(team);
    if (needs == 0) return roster_.PutToSleep(unit);
    roster_.awaiting_tick[roster_[unit].data.level].Add(unit);
    if (needs == 1 && !team.is_group() && team.clock_owner().pursuit.step.runner.each_frame) {
      roster_.fast_path.Add(unit);
    }
  }

  CrowdData& crowd_;
  Roster& roster_;
  Worker& worker_;
  RuntimeData& runtime_;
};

}  // namespace

void PlayTurns(CrowdData& crowd, Worker& worker, BlockPart part, const TurnRules& rules) {
  Turns turns(crowd, worker);
  part.slots &=
      ~turns.PlayFastPath({part.block, part.slots & crowd.roster->fast_path[part.block]}, rules);
  ForEachSlot(part, [&](uint32_t unit) { turns.Play(unit, rules); });
}

void PlayBacklogs(CrowdData& crowd, Worker& worker, BlockPart part, const WorkLimits& limits,
                  Time until) {
  Turns turns(crowd, worker);
  ForEachSlot(part, [&](uint32_t unit) { turns.CatchUp(unit, limits, until); });
}

}  // namespace goap::internal::inline agents
