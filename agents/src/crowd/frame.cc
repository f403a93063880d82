#include "agents/src/crowd/frame.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "agents/src/crowd/backlogs.h"
#include "agents/src/crowd/levels.h"
#include "agents/src/crowd/turn.h"
#include "agents/src/crowd/wave.h"

namespace goap::internal::inline agents {
namespace {

// A lane in which units wait gets at least 1 / `kShares` of each budget.
constexpr int64_t kShares = 8;
// A wave is kept small enough for each unit to get this much work, which is more than most need.
constexpr int64_t kFairSlice = 64;
// While the pool has no place, a search still gets one try of this much work, so that ordinary ones
// do not wait behind hard ones.
constexpr int64_t kTrialSlice = 1024;
// How often a frame goes through the lanes. After the first, it serves those that got an answer, a
// message or the need for a search meanwhile. Further passes serve only searches.
constexpr int kPasses = 4;

bool CountsTurns(Lane lane) { return lane != kPlanningLane && lane != kSearchingLane; }
bool CountsWork(Lane lane) { return lane != kRoutineLane; }

FrameBudget BudgetFor(const CrowdData& crowd, Time elapsed) {
  constexpr size_t kAgentsPerShare = 1000;
  FrameBudget budget = crowd.options.budget;
  if (budget.expansions != kPacedBudget) return budget;
  const auto shares = static_cast<int64_t>(
      (std::max<size_t>(crowd.roster->agent_count, 1) - 1) / kAgentsPerShare + 1);
  budget.expansions = std::min(PacedWork(elapsed), kNoBudget / 2 / shares) * shares;
  return budget;
}

class Frame {
 public:
  Frame(CrowdData& crowd, Time elapsed)
      : crowd_(crowd),
        roster_(*crowd.roster),
        budget_(BudgetFor(crowd, elapsed)),
        paced_(crowd.options.budget.expansions == kPacedBudget) {}

  FrameReport Play() {
    int64_t waiting = CountWaiting();
    for (int pass = 0; pass < kPasses && waiting > 0; ++pass) {
      const int64_t turns = report_.turns;
      for (int lane = 0; lane < kLaneCount; ++lane) Serve(static_cast<Lane>(lane), pass);
      waiting = CountWaiting();
      if (report_.turns == turns && pass > 0) break;
    }
    for (int64_t spent = -1; waiting > 0 && spent < report_.expansions;) {
      spent = report_.expansions;
      for (const Lane lane : {kPlanningLane, kSearchingLane}) Serve(lane, kPasses);
      waiting = CountWaiting();
    }
    if (crowd_.has_restored_sleepers) {
      ServeRestoredSleepers();
      waiting = CountWaiting();
    }
    report_.waiting = waiting;
    if (waiting > 0 && report_.status == AdvanceStatus::kDone) {
      report_.status = AdvanceStatus::kUnfinished;
    }
    return report_;
  }

 private:
  // Leaves each unit in the most urgent of its lanes, and counts them.
  int64_t CountWaiting() {
    counts_ = {};
    for (size_t block = 0; block < roster_.blocks.size(); ++block) {
      uint64_t any = 0;
      for (const SlotSet& lane : roster_.lanes) any |= lane[block];
      if (any == 0) continue;
      // One that waits for a search keeps its place, however often it is changed meanwhile.
      roster_.lanes[kChangedLane][block] &=
          ~(roster_.lanes[kPlanningLane][block] | roster_.lanes[kSearchingLane][block]);
      uint64_t seen = 0;
      for (int lane = 0; lane < kLaneCount; ++lane) {
        uint64_t& slots = roster_.lanes[lane][block] &= ~seen;
        if (slots != 0) counts_[lane] += std::popcount(slots);
        seen |= slots;
      }
    }
    return std::accumulate(counts_.begin(), counts_.end(), int64_t{0});
  }

  // What a lane must leave of a budget to those after it. What does not divide is shared out over
  // the frames, so that even a budget of 1 reaches every lane.
  int64_t Reserved(int64_t budget, Lane lane, bool (*counts)(Lane)) const {
    int64_t reserved = 0;
    for (int later = lane + 1; later < kLaneCount && budget != kNoBudget; ++later) {
      if (counts_[later] == 0 || !counts(static_cast<Lane>(later))) continue;
      const auto place = static_cast<int64_t>((crowd_.frames + later) % kShares);
      reserved += budget / kShares + (place < budget % kShares ? 1 : 0);
    }
    return reserved;
  }

  void Serve(Lane lane, int pass) {
    int64_t units = counts_[lane];
    if (CountsTurns(lane)) {
      const int64_t reserved = pass == 0 ? Reserved(budget_.agents, lane, CountsTurns) : 0;
      units = std::min(units, budget_.agents - turns_charged_ - reserved);
    }
    const int64_t limit =
        budget_.expansions - (pass == 0 ? Reserved(budget_.expansions, lane, CountsWork) : 0);
    if (budget_.expansions == kNoBudget || !CountsWork(lane) || (paced_ && CountsTurns(lane))) {
      if (units > 0) PlayWave(lane, units, {LimitsOfOneWave(lane, units, limit), pass > 0});
      return;
    }
    if (lane == kSearchingLane) ServeLeader(limit, pass);
    // After the first wave, a small remainder of the budget is left unused. It would only pause
    // searches that a fair slice would finish.
    int64_t least = pass == 0 ? 1 : kFairSlice;
    for (int64_t left; units > 0 && (left = limit - report_.expansions) >= least;) {
      const int64_t places = PlacesFor(lane);
      if (places == 0 && lane == kPlanningLane) return ServeTrials(units, left, pass);
      int64_t size = std::min(units, std::max<int64_t>(left / kFairSlice, 1));
      if (places > 0) size = std::min(size, places);
      PlayWave(lane, size, {{.searches = left / size, .has_place = places > 0}, pass > 0});
      units -= size;
      least = kFairSlice;
    }
  }

  // For units that all have their turn at once. A search that has no place and does not end within
  // its slice begins again in the planning lane.
  WorkLimits LimitsOfOneWave(Lane lane, int64_t units, int64_t limit) const {
    if (!paced_) return {.searches = budget_.expansions == kNoBudget ? kNoBudget : 0};
    return {.searches = std::max<int64_t>((limit - report_.expansions) / units, 1),
            .least_slice = kTrivialSearch,
            .has_place = units <= PlacesFor(lane)};
  }

  // Works on the search that holds others up: at first with half of what is left.
  void ServeLeader(int64_t limit, int pass) {
    SearchPool& pool = crowd_.home.search_pool;
    const int64_t left = limit - report_.expansions;
    const bool full = crowd_.FreePlaces() == 0 && counts_[kPlanningLane] > 0;
    if (left <= 0 || (!full && !pool.has_large())) return;
    report_.expansions += pool.RunLeader(pass == 0 ? left - left / 2 : left);
  }

  // Spends up to half of `left` on units for whose searches there is no place, once in a frame.
  void ServeTrials(int64_t units, int64_t left, int pass) {
    // What it costs to find that a unit has had its try.
    constexpr int64_t kTurnCost = 8;
    if (std::exchange(had_trials_, true)) return;
    const int64_t slice = std::min(left / 2, kTrialSlice);
    for (int64_t share = left / 2; units > 0 && slice > 0 && share >= slice;) {
      const int64_t size = std::min(units, share / slice);
      const int64_t before = report_.expansions;
      PlayWave(kPlanningLane, size, {{.searches = slice}, pass > 0});
      share -= std::max(report_.expansions - before, size * kTurnCost);
      units -= size;
    }
  }

  // Restored sleepers get only the turns that are left over, so all others get theirs as if there
  // had been no restore.
  void ServeRestoredSleepers() {
    const int64_t spare = budget_.agents - turns_charged_;
    const int64_t units = roster_.just_restored.NextBatch(spare, crowd_.wave);
    crowd_.has_restored_sleepers = units == spare;
    if (units == 0) return;
    // What new content has for them begins now, and not when they fell asleep.
    for (const BlockPart part : crowd_.wave) {
      ForEachSlot(part, [&](uint32_t unit) { SyncClock(crowd_, unit); });
    }
    PlayBatch(kRoutineLane, units, {LimitsOfOneWave(kRoutineLane, units, budget_.expansions)});
  }

  int64_t PlacesFor(Lane lane) const {
    return lane == kSearchingLane ? kNoBudget : crowd_.FreePlaces(lane == kHurriedLane);
  }

  void PlayWave(Lane lane, int64_t most, const TurnRules& rules) {
    const int64_t units = roster_.lanes[lane].NextBatch(most, crowd_.wave);
    if (units == 0) return;
    PlayBatch(lane, units, rules);
    if (CountsTurns(lane)) turns_charged_ += units;
  }

  void PlayBatch(Lane lane, int64_t units, const TurnRules& rules) {
    const WaveResult result = RunWave(crowd_, units, [&](Worker& worker, BlockPart part) {
      PlayTurns(crowd_, worker, part, rules);
    });
    report_.turns += units;
    NoteTrouble(report_.status, result.trouble);
    if (paced_ && CountsTurns(lane)) {
      report_.expansions += result.search_work;
    } else if (CountsWork(lane) && budget_.expansions != kNoBudget) {
      report_.expansions += result.work;
    }
  }

  CrowdData& crowd_;
  Roster& roster_;
  FrameBudget budget_;
  bool paced_;
  std::array<int64_t, kLaneCount> counts_ = {};
  int64_t turns_charged_ = 0;
  bool had_trials_ = false;
  FrameReport report_;
};

}  // namespace

FrameReport PlayFrame(CrowdData& crowd, Time elapsed) {
  const WavesScope scope(crowd);
  std::vector<Summary> unreported;
  const AdvanceStatus away =
      crowd.catching_up ? PassBacklogs(crowd, unreported, kNoBudget) : AdvanceStatus::kDone;
  crowd.now += elapsed;
  BeginFrame(crowd);
  FrameReport report = Frame(crowd, elapsed).Play();
  NoteTrouble(report.status, away);
  crowd.frame_start = crowd.now;
  ++crowd.frames;
  return report;
}

}  // namespace goap::internal::inline agents
