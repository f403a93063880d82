#ifndef GOAP_AGENTS_SRC_TIMELINE_CATCH_UP_H_
#define GOAP_AGENTS_SRC_TIMELINE_CATCH_UP_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "agents/src/context/api_call.h"
#include "agents/src/context/changes.h"
#include "agents/src/data/team.h"

// Catching up. The time away lies before whatever the game does next, so a change from outside
// first completes what is left of it.

namespace goap::internal::inline agents {

// As `Agent::CatchUp`.
AdvanceStatus CatchUp(Team team, Time away, Summary& summary, int64_t budget);

// Readies a summary for agents of that type.
void BeginSummary(const AgentTypeData& type, Summary& summary);

// Completes the team's backlog, and keeps its summary for the next catch-up. A callback's changes
// belong to the instant that is being played, so for those it does nothing.
void CompleteCatchUp(AgentData& agent);

// Takes the summary that `CompleteCatchUp` has kept, or null.
inline std::unique_ptr<Summary> TakeUnreported(AgentData& clock_owner) {
  return clock_owner.extras ? std::move(clock_owner.extras->unreported) : nullptr;
}

// Makes a change that the game has asked for, after what is left of any time away.
template <typename Change>
auto FromOutside(AgentData& agent, Change change) {
  HearAnyLoggedChanges(agent);
  if (!ClockOwnerOf(agent).catching_up) [[likely]] {
    return change(agent);
  }
  return RunApiCall(agent, [&](AgentData& subject) {
    CompleteCatchUp(subject);
    return change(subject);
  });
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_CATCH_UP_H_
