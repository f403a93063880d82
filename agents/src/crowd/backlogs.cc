#include "agents/src/crowd/backlogs.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "agents/src/crowd/turn.h"
#include "agents/src/crowd/wave.h"
#include "agents/src/data/summary_changes.h"
#include "agents/src/timeline/catch_up.h"

namespace goap::internal::inline agents {
namespace {

// Adds the time away, and what a unit was still owed, to its backlog. Returns, by type, the most
// that a unit forfeits.
std::vector<Time> AddToBacklogs(CrowdData& crowd, Time away) {
  std::vector<Time> forfeited(crowd.types.size());
  Roster& roster = *crowd.roster;
  roster.units.ForEach([&](uint32_t unit) {
    SyncClock(crowd, unit);
    const Team team = roster.TeamOf(unit);
    AgentData& clock_owner = team.clock_owner();
    const Time owed = crowd.now - std::exchange(roster.reached(unit), crowd.now + away);
    if (clock_owner.paused && !team.is_group()) return;
    Time& most = forfeited[crowd.TypeIndex(clock_owner)];
    most = std::max(most, AddToBacklog(team, away, owed));
    roster.Unschedule(unit);
    roster.awaiting_tick[roster[unit].data.level].Add(unit);
    roster.due(unit) = crowd.now;
    roster.has_backlog.Add(unit);
  });
  crowd.frame_start = crowd.now += away;
  return forfeited;
}

void FitSummaries(const CrowdData& crowd, std::vector<Summary>& summaries) {
  summaries.resize(crowd.types.size());
  for (size_t i = 0; i < summaries.size(); ++i) {
    BeginSummary(AgentTypeData::Of(crowd.types[i].type), summaries[i]);
  }
}

void CollectSummaries(CrowdData& crowd, std::vector<Summary>& summaries) {
  for (const std::unique_ptr<Worker>& worker : crowd.workers) {
    for (size_t type = 0; type < worker->summaries.size(); ++type) {
      AddCounts(worker->summaries[type], summaries[type]);
    }
    worker->summaries.clear();
  }
}

// By type, the mean of what its units have left to catch up on, or to report.
std::vector<Time> MeanBacklogs(const CrowdData& crowd) {
  const Roster& roster = *crowd.roster;
  std::vector<int64_t> counts(crowd.types.size());
  roster.units.ForEach(
      [&](uint32_t unit) { ++counts[crowd.TypeIndex(roster.TeamOf(unit).clock_owner())]; });
  std::vector<Time> means(counts.size());
  roster.has_backlog.ForEach([&](uint32_t unit) {
    const AgentData& clock_owner = roster.TeamOf(unit).clock_owner();
    const Summary* unreported = clock_owner.extras ? clock_owner.extras->unreported.get() : nullptr;
    const Time left = clock_owner.backlog + (unreported != nullptr ? unreported->elapsed : Time());
    const size_t type = crowd.TypeIndex(clock_owner);
    means[type] += (left + Time(counts[type] - 1)) / counts[type];
  });
  return means;
}

// Returns the work that is left, which is none unless those units are done. A wave is played whole
// whatever it costs, so that no budget changes their order.
int64_t PassInLockstep(CrowdData& crowd, std::vector<Summary>& summaries, int64_t left) {
  Lockstep& lockstep = crowd.lockstep;
  const auto needs_lockstep = [](const CrowdData::NamedType& named) {
    return AgentTypeData::Of(named.type).needs_lockstep();
  };
  if (std::ranges::none_of(crowd.types, needs_lockstep)) return left;
  lockstep.Start(*crowd.roster);
  for (int64_t units = 0; left > 0 && (units = lockstep.NextWave(*crowd.roster, crowd.wave)) > 0;) {
    const WaveResult result = RunWave(crowd, units, [&](Worker& worker, BlockPart part) {
      FitSummaries(crowd, worker.summaries);
      PlayBacklogs(crowd, worker, part, {}, lockstep.now());
    });
    NoteTrouble(crowd.trouble, result.trouble);
    left = result.is_cut_short ? 0 : left - std::max(result.work, units);
  }
  CollectSummaries(crowd, summaries);
  lockstep.End();
  return left;
}

}  // namespace

AdvanceStatus PassTimeAway(CrowdData& crowd, Time away, std::vector<Summary>& summaries,
                           int64_t budget) {
  const WavesScope scope(crowd);
  const std::vector<Time> before = MeanBacklogs(crowd);
  const std::vector<Time> forfeited =
      away > Time::zero() ? AddToBacklogs(crowd, away) : std::vector<Time>(crowd.types.size());
  const AdvanceStatus status = PassBacklogs(crowd, summaries, budget);
  const std::vector<Time> remaining = MeanBacklogs(crowd);
  for (size_t type = 0; type < summaries.size(); ++type) {
    Summary& summary = summaries[type];
    summary.elapsed += before[type] + away - forfeited[type] - remaining[type];
    summary.remaining = remaining[type];
    summary.forfeited += forfeited[type];
  }
  return status;
}

AdvanceStatus PassBacklogs(CrowdData& crowd, std::vector<Summary>& summaries, int64_t budget) {
  // Enough for a unit to find its cycle, since each call starts looking afresh.
  constexpr int64_t kLongSlice = 4096;
  FitSummaries(crowd, summaries);
  Roster& roster = *crowd.roster;
  SearchPool& pool = crowd.home.search_pool;
  int64_t left = std::max<int64_t>(budget, 1);
  left = PassInLockstep(crowd, summaries, left);
  // The first wave is as large as the budget allows. Later ones make sure of a place for each unit.
  for (bool first = true; left > 0; first = false) {
    if (budget != kNoBudget && (pool.has_large() || crowd.FreePlaces() == 0)) {
      const int64_t work = pool.RunLeader(left - left / 2);
      if (!summaries.empty()) summaries.front().work += work;
      left = std::max<int64_t>(left - work, 1);
    }
    const int64_t places = crowd.FreePlaces();
    int64_t most = std::max<int64_t>(left / kLongSlice, 1);
    if (budget != kNoBudget && !first && places > 0) most = std::min(most, places);
    const int64_t units = roster.has_backlog.NextBatch(most, crowd.wave);
    if (units == 0) break;
    WorkLimits limits = WorkLimits::Within(budget == kNoBudget ? budget : left / units);
    limits.has_place = units <= places;
    const WaveResult result = RunWave(crowd, units, [&](Worker& worker, BlockPart part) {
      FitSummaries(crowd, worker.summaries);
      PlayBacklogs(crowd, worker, part, limits);
    });
    CollectSummaries(crowd, summaries);
    NoteTrouble(crowd.trouble, result.trouble);
    left = result.is_cut_short ? 0 : left - std::max(result.work, units);
  }
  crowd.catching_up = roster.has_backlog.Count() > 0;
  if (crowd.catching_up) return AdvanceStatus::kUnfinished;
  return std::exchange(crowd.trouble, {});
}

}  // namespace goap::internal::inline agents
