#ifndef GOAP_AGENTS_SRC_TIMELINE_ABSENCE_H_
#define GOAP_AGENTS_SRC_TIMELINE_ABSENCE_H_

#include "agents/src/data/team.h"

// The domain's `AwayRules`. An *absence* lasts from a catch-up until the next advance, so it makes
// no difference how the time away is split.
namespace goap::internal::inline agents {

// Begins an absence, or goes on with it. Returns how much of that time counts.
Time CountAbsence(Team team, Time away);

void EndAbsence(Team team);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_ABSENCE_H_
