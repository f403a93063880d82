#ifndef GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_
#define GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "agents/src/data/agent_data.h"

// Every change to an agent's facts goes through here, so that its group and whatever depends on the
// fact hear of it.

namespace goap::internal::inline agents {

// What has changed a fact. Each pursuit counts the change as one from outside, unless this says
// otherwise.
struct ChangeSource {
  // The pursuit whose step has these declared effects.
  const Pursuit* plan = nullptr;
  // Whether it is counted elsewhere, as the changes of a skip over time are.
  bool counted = false;
  // How many equal changes in a row it stands for.
  int64_t times = 1;
  bool is_timer = false;
};

// For an agent that has a drive: whether a change of the fact may move the turn of a condition.
bool IsBesideFlow(const AgentData& agent, FactId fact);

// Says that something about the agent has changed: the behaviors that watch it become due.
void MarkChanged(AgentData& agent);
// The same, and every goal is looked at.
void ChooseAgain(AgentData& agent);
// The same, and goals without a plan are tried again, once they no longer back off.
void Wake(AgentData& agent);
// The same, and so is a behavior that was set aside as a loop. Returns true.
inline bool WakeFromOutside(AgentData& agent) {
  agent.stalled = false;
  Wake(agent);
  return true;
}

// Tells a member of what it has missed in its group's log. Call it before anything reads or changes
// the member, unless that is its own turn.
void HearLoggedChanges(AgentData& member);
inline void HearAnyLoggedChanges(AgentData& agent) {
  if (agent.group != nullptr && agent.group->log.is_open()) HearLoggedChanges(agent);
}

// Stores a value that the fact can have as it is.
void SetValue(AgentData& agent, FactId fact, Scalar value, ChangeSource source = {});

// Gives the value that each effect would store, or returns false if they do not apply.
bool ResultsOf(std::span<const Effect> effects, const State& state, std::vector<Scalar>& results);

// As `Agent::Set`, `Agent::Add` and `ApplyEffects`.
bool SetFact(AgentData& agent, FactId fact, const Value& value);
bool AddToFact(AgentData& agent, FactId fact, const Value& amount);
bool ApplyToAgent(AgentData& agent, std::span<const Effect> effects, ChangeSource source = {});

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_
