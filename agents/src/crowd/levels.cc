#include "agents/src/crowd/levels.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "agents/src/context/changes.h"
#include "behaviors/internal/data.h"
#include "glm/geometric.hpp"

namespace goap::internal::inline agents {
namespace {

// Staggers work that each block does once in a period, and says which blocks do it between two
// times. Their phases are spread evenly by Fibonacci hashing, and depend only on the clock.
class Ticks {
 public:
  Ticks(Time period, Time from, Time to) : all_(to - from >= period) {
    if (all_) return;
    from_ = PhaseOf(from, period);
    span_ = static_cast<uint32_t>(PhaseOf(to, period) - from_);
  }

  bool Include(uint32_t block) const {
    constexpr uint32_t kGoldenRatio = 0x9E3779B9;
    return all_ || static_cast<uint32_t>(block * kGoldenRatio - from_) < span_;
  }

 private:
  // In parts of 2^32.
  static uint32_t PhaseOf(Time time, Time period) {
    const double share =
        static_cast<double>((time % period).count()) / static_cast<double>(period.count());
    return static_cast<uint32_t>(share * std::numeric_limits<uint32_t>::max());
  }

  bool all_;
  uint32_t from_ = 0;
  uint32_t span_ = 0;
};

double ViewDistance(const CrowdData& crowd, const AgentData& agent) {
  if (crowd.options.distance) return crowd.options.distance(agent.id, agent.entity);
  const World* world = crowd.options.runtime.world;
  if (world == nullptr || crowd.viewers.empty()) return 0;
  const std::optional<glm::vec3> position = world->Position(agent.entity);
  if (!position || !IsFinite(*position)) return 0;
  const Axes axes = world->axes();
  double nearest = std::numeric_limits<double>::infinity();
  for (const glm::vec3 viewer : crowd.viewers) {
    const glm::dvec3 offset = Offset(viewer, *position, axes);
    nearest = std::min(nearest, glm::dot(offset, offset));
  }
  return std::sqrt(nearest);
}

uint8_t LevelAt(const CrowdOptions& options, double distance, uint8_t level) {
  const std::vector<Level>& levels = options.levels;
  const double slack = 1.0 + options.hysteresis;
  while (level > 0 && distance <= levels[level - 1].distance) --level;
  while (level + 1U < levels.size() && distance > levels[level].distance * slack) ++level;
  return level;
}

void WakeSleepers(CrowdData& crowd, uint32_t block) {
  Roster& roster = *crowd.roster;
  const bool leveled = crowd.options.levels.size() > 1;
  Time earliest = kNever;
  ForEachSlot({block, roster.asleep[block]}, [&](uint32_t unit) {
    if (roster.due(unit) > crowd.now) {
      earliest = std::min(earliest, roster.due(unit));
      return;
    }
    roster.asleep.Remove(unit);
    roster.just_restored.Remove(unit);
    roster.awaiting_tick[leveled ? roster[unit].data.level : 0].Add(unit);
  });
  roster.earliest[block] = earliest;
}

// Those that have something to do even in a frame of no length.
uint64_t Overdue(const CrowdData& crowd, BlockPart part) {
  uint64_t overdue = 0;
  ForEachSlot(part, [&](uint32_t unit) {
    if (crowd.roster->reached(unit) < crowd.now || crowd.roster->due(unit) <= crowd.now) {
      overdue |= uint64_t{1} << (unit % kBlockSlots);
    }
  });
  return overdue;
}

}  // namespace

void ReviewLevel(CrowdData& crowd, uint32_t unit) {
  if (crowd.options.levels.size() == 1) return;
  Roster& roster = *crowd.roster;
  const Team team = roster.TeamOf(unit);
  double distance = std::numeric_limits<double>::quiet_NaN();
  for (size_t i = 0; i < team.size(); ++i) {
    double own = std::numeric_limits<double>::quiet_NaN();
    crowd.home.Guard([&] { own = ViewDistance(crowd, team[i]); });
    if (std::isnan(distance) || own < distance) distance = own;
  }
  AgentData& lead = roster[unit].data;
  const uint8_t level = LevelAt(crowd.options, distance, lead.level);
  if (level == lead.level) return;

  SyncClock(crowd, unit);
  roster.awaiting_tick[lead.level].Remove(unit);
  SetLevel(lead, level);
  for (size_t i = 0; i < team.size(); ++i) {
    SetLevel(team[i], level);
    MarkChanged(team[i]);
  }
  Schedule(crowd, unit);
}

void BeginFrame(CrowdData& crowd) {
  Roster& roster = *crowd.roster;
  const std::vector<Level>& levels = crowd.options.levels;
  const auto blocks = static_cast<uint32_t>(roster.blocks.size());
  if (levels.size() > 1) {
    const Ticks reviews(crowd.options.review_every, crowd.frame_start, crowd.now);
    for (uint32_t block = 0; block < blocks; ++block) {
      if (!reviews.Include(block)) continue;
      ForEachSlot({block, roster.units[block]}, [&](uint32_t unit) { ReviewLevel(crowd, unit); });
    }
  }
  for (uint32_t block = 0; block < blocks; ++block) {
    if (roster.earliest[block] <= crowd.now) WakeSleepers(crowd, block);
  }
  for (size_t level = 0; level < levels.size(); ++level) {
    const Ticks ticks(levels[level].every, crowd.frame_start, crowd.now);
    SlotSet& awaiting = roster.awaiting_tick[level];
    for (uint32_t block = 0; block < blocks; ++block) {
      if (awaiting[block] == 0 || !ticks.Include(block)) continue;
      const uint64_t due = crowd.now > crowd.frame_start ? awaiting[block]
                                                         : Overdue(crowd, {block, awaiting[block]});
      roster.lanes[kRoutineLane][block] |= due;
      awaiting[block] &= ~due;
    }
  }
}

}  // namespace goap::internal::inline agents
