#ifndef GOAP_AGENTS_SRC_CONTEXT_FACULTIES_H_
#define GOAP_AGENTS_SRC_CONTEXT_FACULTIES_H_

#include <cstddef>

#include "agents/src/data/agent_data.h"

// The calls that an agent makes to its type's faculties.

namespace goap::internal::inline agents {

// Gives each its start state, and makes it due.
void CreateFaculties(AgentData& agent);

// Updates those that are due.
void UpdateFaculties(AgentData& agent);
// Puts those that do not work offline to rest, or wakes them, as the agent's mode now asks.
void SwitchFaculties(AgentData& agent);

void ShowEvent(AgentData& agent, const Event& event);
void ShowTarget(AgentData& agent, ActionId action, const Target& target);
// Finite and at least 0.
double FacultyCost(AgentData& agent, ActionId action);

// Null if the agent's type does not have the faculty. Editing makes it due.
std::byte* FindFacultyState(AgentData& agent, const Faculty& faculty, bool edit);

// The first moment that a jump over changes of facts, and perhaps over steps, must stop short of.
Time FacultyHorizon(const AgentData& agent, bool steps);
// Whether no faculty will have a say offline unless the game steps in.
bool FacultiesAreStill(const AgentData& agent);

void SaveFaculties(AgentData& agent, Archive& archive);
void ReadFaculties(AgentData& agent, Archive& archive, Restoration& restoration);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CONTEXT_FACULTIES_H_
