#ifndef GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_
#define GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_

#include <cstdint>

#include "agents/src/data/team.h"

namespace goap::internal::inline agents {

// `kDone` if a call of the game's may let that much more time pass.
AdvanceStatus CheckAdvance(Team team, Time time);

// As `Agent::Advance`.
AdvanceStatus Advance(Team team, Time elapsed, int64_t budget);

// For a runtime that is busy already, and has the turn's limits. They stop where the team has to
// wait or the work runs out, and can be called again to go on.
struct TurnOptions {
  bool offline = false;
  bool sense = true;
};
// Counts `left` down, after any backlog.
AdvanceStatus TakeTurn(Team team, Time& left, const TurnOptions& options);
// Begins a catch-up, or lengthens it. What the team is owed becomes part of it, and so does `owed`.
// Returns how much of the time away is past the domain's limit.
Time AddToBacklog(Team team, Time away, Time owed = {});
// Counts the backlog down, and returns whether it is over. `StatusAtEnd` is then yet to be asked.
bool PassBacklog(Team team);
// The same for so much of it, after which the catch-up is still unfinished.
void PassSomeBacklog(Team team, Time span);
// What has gone wrong since it was last asked, or `kDone`.
AdvanceStatus StatusAtEnd(Team team);
// Plays out an online instant in which the steps have been updated and no timer is due.
AdvanceStatus FinishInstant(Team team);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_
