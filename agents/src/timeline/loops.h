#ifndef GOAP_AGENTS_SRC_TIMELINE_LOOPS_H_
#define GOAP_AGENTS_SRC_TIMELINE_LOOPS_H_

#include "agents/src/data/team.h"

// Detects livelock: tells an instant that would never end from one that is only long. At
// checkpoints far apart, it asks whether the rounds between have used something up. If they have
// not, it sets aside the actions that went round, or stalls the agents whose behaviors did, and
// time goes on.

namespace goap::internal::inline agents {

// Starts to count the rounds of an instant, or goes on with those before it had to wait.
void StartLoopWatch(Team team);
// For an instant that is left unfinished.
void SuspendLoopWatch(Team team);

// Call it after each whole round that is not the last. It may jump over further rounds.
void WatchForLoop(Team team, bool offline);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_LOOPS_H_
