#ifndef GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_
#define GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_

#include <cstdint>
#include <span>

#include "agents/src/data/agent_data.h"

// Every change to an agent's facts goes through here, so that its group and whatever depends on the
// fact hear of it.

namespace goap::internal::inline agents {

// What has changed a fact. Each pursuit counts the change as one from outside, unless this says
// otherwise.
struct ChangeSource {
  // The pursuit whose step has these declared effects.
  const Pursuit* plan = nullptr;
  // Whether it is a skip over time, which does its own counting.
  bool skip = false;
};

// Says that something about the agent has changed: the behaviors that watch it become due.
void MarkChanged(AgentData& agent);
// The same, and goals without a plan are tried again.
void Wake(AgentData& agent);

// Stores a value that is encoded for the fact's field.
void SetBits(AgentData& agent, FactId fact, uint64_t bits, ChangeSource source = {});

// As `Agent::Set`, `Agent::Add` and `ApplyEffects`.
bool SetFact(AgentData& agent, FactId fact, const Value& value);
bool AddToFact(AgentData& agent, FactId fact, const Value& amount);
bool ApplyToAgent(AgentData& agent, std::span<const Effect> effects, ChangeSource source = {});

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_CHANGES_H_
