#ifndef GOAP_AGENTS_SRC_SKIP_SKIPPER_H_
#define GOAP_AGENTS_SRC_SKIP_SKIPPER_H_

#include <cstdint>
#include <optional>

#include "agents/src/skip/cycle.h"

// Passes time without playing each event, and with the very same result. Every skip has three
// stages:
//
//   1. `HorizonOf` says how far nothing of the game's has a say.
//   2. A proof finds how far, within that, things only repeat, and works out where they lead.
//   3. `ApplySkip` puts the team there.
//
// There are three kinds of proof. `FindJump` reasons from the effects of the running steps and the
// timers, so it needs no warm-up, but stops at the end of every run. Those of fast_forward.h play a
// lone agent's loops and timers on a simulation, but stop at every decision. `CycleFinder` sees
// that the team has come back to where it was, so it passes over decisions, but has to watch one
// cycle.

namespace goap::internal::inline agents {

// Serves one stretch of time, in which the game does not touch the team.
class Skipper {
 public:
  // A jump allocates, so a stretch that is `likely_short` does not begin with one.
  Skipper(Team team, bool offline, bool likely_short)
      : team_(team),
        enabled_(offline && team.clock_owner().type().options.jumps),
        until_jump_(likely_short ? kWorthwhileJump : 1),
        cycles_(team) {}

  // Call it after each instant that has been played out. Returns the time that it has skipped, from
  // 0 to `limit`. When a skip is tried changes no result.
  Time SkipAhead(Time limit) { return enabled_ ? TrySkip(limit) : Time::zero(); }

  // The same for steps that take no time, between two rounds of an instant, online too. Returns how
  // many rounds it has skipped.
  static int64_t SkipRounds(Team team);

  // A jump has to save this many events to pay for itself.
  static constexpr int64_t kWorthwhileJump = 16;

 private:
  Time TrySkip(Time limit);
  std::optional<Skip> FindLongest(Time limit) const;

  Team team_;
  bool enabled_;
  // In instants. Where jumps do not pay, they are tried ever more rarely.
  int64_t until_jump_;
  int64_t jump_interval_ = 1;
  CycleFinder cycles_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_SKIPPER_H_
