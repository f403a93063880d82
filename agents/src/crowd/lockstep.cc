#include "agents/src/crowd/lockstep.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "agents/src/timeline/timeline.h"

namespace goap::internal::inline agents {
namespace {

// By the crowd's clock.
Time Reached(const Roster& roster, uint32_t unit) {
  return roster.reached(unit) - roster.TeamOf(unit).clock_owner().backlog;
}

Time NextInstant(const Roster& roster, uint32_t unit) {
  if (!roster.has_backlog.Has(unit)) return kNever;
  const Team team = roster.TeamOf(unit);
  Time until = std::min(UntilDue(team), team.clock_owner().backlog);
  for (size_t i = 0; i < team.size(); ++i) {
    const bool is_ready =
        team[i].offline && !team[i].restored && team[i].resumes_at == Stage::kNone;
    if (!team[i].paused && !is_ready) until = {};
  }
  return Reached(roster, unit) + std::max(until, Time::zero());
}

}  // namespace

void Lockstep::Start(const Roster& roster) {
  units_.clear();
  due_.clear();
  stale_.clear();
  roster.has_backlog.ForEach([&](uint32_t unit) {
    if (!roster[unit].data.type().needs_lockstep()) return;
    units_.push_back(unit);
    due_.push_back(NextInstant(roster, unit));
  });
}

int64_t Lockstep::NextWave(const Roster& roster, std::vector<BlockPart>& wave) {
  if (units_.empty()) return 0;
  for (const uint32_t index : stale_) due_[index] = NextInstant(roster, units_[index]);
  stale_.clear();
  now_ = std::ranges::min(due_);
  wave.clear();
  for (uint32_t i = 0; i < units_.size() && now_ != kNever; ++i) {
    if (due_[i] != now_) continue;
    stale_.push_back(i);
    // It may have been removed meanwhile.
    if (!roster.has_backlog.Has(units_[i])) continue;
    const uint32_t block = units_[i] / kBlockSlots;
    if (wave.empty() || wave.back().block != block) wave.push_back({block, 0});
    wave.back().slots |= uint64_t{1} << (units_[i] % kBlockSlots);
  }
  return std::ssize(stale_);
}

void Lockstep::Include(const Roster& roster, uint32_t unit) {
  const auto found = std::ranges::lower_bound(units_, unit);
  if (found == units_.end() || *found != unit || !roster.has_backlog.Has(unit)) return;
  const Team team = roster.TeamOf(unit);
  const Time span = now_ - Reached(roster, unit);
  if (span > Time::zero()) {
    MoveClocks(team, span);
    team.clock_owner().backlog -= span;
  }
  stale_.push_back(static_cast<uint32_t>(found - units_.begin()));
}

}  // namespace goap::internal::inline agents
