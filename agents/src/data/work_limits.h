#ifndef GOAP_AGENTS_SRC_DATA_WORK_LIMITS_H_
#define GOAP_AGENTS_SRC_DATA_WORK_LIMITS_H_

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "goap/agent.h"

// How much work a turn may do, in the planner's units.

namespace goap::internal::inline agents {

// As many operations of expressions as make a unit of work.
inline constexpr int64_t kOperationsPerUnit = 32;

// Under `kPacedBudget`, a unit of work comes with this much game time.
inline constexpr Time kTimePerUnit = std::chrono::microseconds(4);
// A shorter frame has as much as one of this length.
inline constexpr Time kShortestFrame = std::chrono::milliseconds(16);
// A search of no more work than this costs about what any other event does.
inline constexpr int64_t kTrivialSearch = 32;

// Steps that take no time are held to the limit of searches once an instant has had so many rounds.
inline constexpr int64_t kRoundsAtOnce = 256;

// A round and a decision each count as a unit. So does looking at this many members or goals, and
// firing this many timers.
inline constexpr int64_t kLooksPerUnit = 8;
inline constexpr int64_t kFiringsPerUnit = 4;

// The work that `kPacedBudget` gives one team for that much time.
inline int64_t PacedWork(Time elapsed) { return std::max(elapsed, kShortestFrame) / kTimePerUnit; }

// The first three are values of `TurnState::work`.
struct WorkLimits {
  // For a budget that the game has given. An instant that has begun may take half as much again, so
  // that a call ends between instants unless one is long.
  static WorkLimits Within(int64_t budget) {
    const int64_t work = std::max<int64_t>(budget, 1);
    const int64_t most = work + std::min(std::max(work / 2, kTrivialSearch), kNoBudget - work);
    return {.searches = most, .decisions = most, .instants = work};
  }

  // Where a search is paused. With 0, none is begun.
  int64_t searches = kNoBudget;
  // Where an instant is left unfinished.
  int64_t decisions = kNoBudget;
  // Where no further instant is begun, provided that no more than `may_owe` of the time is left.
  int64_t instants = kNoBudget;
  Time may_owe = kNever;
  // What each search gets even so.
  int64_t least_slice = 1;

  // For a crowd, which shares out its pool between waves: whether there is a place for this team's
  // search, and its `PausedSearch::rank`.
  bool has_place = false;
  uint64_t rank = 0;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_WORK_LIMITS_H_
