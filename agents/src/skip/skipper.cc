#include "agents/src/skip/skipper.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "agents/src/skip/fast_forward.h"
#include "agents/src/skip/jump.h"

namespace goap::internal::inline agents {

Time Skipper::TrySkip(Time limit) {
  constexpr int64_t kLongestInterval = 1024;
  // A replay takes time for each event, so it is for where jumps have failed a few times.
  constexpr int64_t kReplayInterval = 32;
  // The events of a skipped cycle could not be reported.
  const bool reported = team_.clock_owner().runtime->outbox() != nullptr;
  std::optional<Skip> skip =
      reported ? std::nullopt
               : cycles_.Find(limit, /*may_replay=*/jump_interval_ >= kReplayInterval);
  if (!skip && --until_jump_ == 0) {
    skip = FindLongest(limit);
    const bool paid = skip && skip->repetitions >= kWorthwhileJump;
    if (skip) team_.clock_owner().runtime->report.log.complete = false;
    jump_interval_ = paid ? 1 : std::min(2 * jump_interval_, kLongestInterval);
    until_jump_ = jump_interval_ + 1;
  }
  if (!skip) return Time::zero();
  ApplySkip(team_, *skip);
  return skip->span;
}

std::optional<Skip> Skipper::FindLongest(Time limit) const {
  const bool is_alone = !team_.is_group() && !team_[0].paused;
  std::optional<Skip> skip = is_alone ? SkipPasses(team_[0], limit) : std::nullopt;
  if (!skip) skip = FindJump(team_, limit.count(), JumpUnit::kMicrosecond);
  // A closed form may only have come to a power of two, and go on from there.
  const bool has_failed_again = jump_interval_ > 1;
  if (!is_alone || !has_failed_again ||
      (skip && (skip->repetitions >= kWorthwhileJump || skip->span == limit)))
    return skip;
  std::optional<Skip> firings = SkipFirings(team_[0], limit);
  return firings && (!skip || firings->span > skip->span) ? std::move(firings) : std::move(skip);
}

int64_t Skipper::SkipRounds(Team team) {
  if (!team.clock_owner().type().options.jumps) return 0;
  const std::optional<Skip> skip = FindJump(team, kEndOfTime.count(), JumpUnit::kRound);
  if (!skip) return 0;
  team.clock_owner().runtime->report.log.complete = false;
  ApplySkip(team, *skip);
  return skip->repetitions;
}

}  // namespace goap::internal::inline agents
