#ifndef GOAP_AGENTS_SRC_TIMELINE_CATCH_UP_H_
#define GOAP_AGENTS_SRC_TIMELINE_CATCH_UP_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "agents/src/context/api_call.h"
#include "agents/src/timeline/timeline.h"

// Catching up. The time away lies before whatever the game does next, so a change from outside
// first completes what is left of it.

namespace goap::internal::inline agents {

// As `Agent::CatchUp`.
AdvanceStatus CatchUp(Team team, Time away, Summary& summary, int64_t budget);

// Readies a summary for agents of that type.
void BeginSummary(const AgentTypeData& type, Summary& summary);

// Completes the team's backlog, and keeps its summary for the next catch-up. A callback's changes
// belong to the instant that is being played, so for those it does nothing.
void PassOwedTime(AgentData& agent);

// That summary, or null.
inline std::unique_ptr<Summary> TakeUnreported(AgentData& keeper) {
  return keeper.extras ? std::move(keeper.extras->unreported) : nullptr;
}

// Makes a change that the game has asked for, of the agent or of a group's commons.
template <typename Change>
auto FromOutside(AgentData& agent, Change change) {
  if (KeeperOf(agent).backlog == Time::zero()) [[likely]] {
    return change(agent);
  }
  return Serve(agent, [&](AgentData& served) {
    PassOwedTime(served);
    return change(served);
  });
}

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_TIMELINE_CATCH_UP_H_
