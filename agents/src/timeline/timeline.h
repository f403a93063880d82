#ifndef GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_
#define GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_

#include <cstdint>

#include "agents/src/data/team.h"

namespace goap::internal::inline agents {

// `kDone` if a call of the game's may let that much more time pass.
AdvanceStatus CheckAdvance(Team team, Time time);

// As `Agent::Advance`.
AdvanceStatus Advance(Team team, Time elapsed);

// For a crowd, whose runtime is busy already. They stop with `kUnfinished` where the team has to
// wait, and can be called again to go on.
struct TurnOptions {
  bool offline = false;
  bool sense = true;
};
// Counts `left` down, after any backlog.
AdvanceStatus TakeTurn(Team team, Time& left, const TurnOptions& options);
// Counts the backlog down, and returns whether it is over. `StatusAtEnd` is then yet to be asked.
bool PassBacklog(Team team, int64_t budget);
// What has gone wrong since it was last asked, or `kDone`.
AdvanceStatus StatusAtEnd(Team team);
// Plays out an online instant in which the steps have been updated and no timer is due.
AdvanceStatus FinishInstant(Team team);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_TIMELINE_H_
