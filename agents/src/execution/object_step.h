#ifndef GOAP_AGENTS_SRC_EXECUTION_OBJECT_STEP_H_
#define GOAP_AGENTS_SRC_EXECUTION_OBJECT_STEP_H_

#include "agents/src/data/agent_data.h"

// A step that is done `at` an object. While it runs, the agent's facts have that object in view.
namespace goap::internal::inline agents {

// Brings it into view as it is now. Returns false if it is gone, or is no longer of its kind.
bool FaceObject(AgentData& agent, const Pursuit& pursuit);
void LeaveObject(AgentData& agent);

// For a step that has yet to arrive: why it cannot go on, or `kNone`.
Reason CheckObject(AgentData& agent, const Pursuit& pursuit);

// Has the step's effects land on the agent and its object together, and sets its `landing`. In a
// crowd the agent has to wait for that, so that two cannot both take the last of a pile.
void LandEffects(AgentData& agent, Pursuit& pursuit);

// The same for a step with an outcome callback, which replaces only the effects on the agent. The
// first is for before that runs, and returns false if the object's cannot apply. The second has
// them land as differences, with any that the callback has made in their place.
bool PrepareObjectEffects(AgentData& agent, const Pursuit& pursuit);
void LandObjectEffects(AgentData& agent, Pursuit& pursuit);

// Remembers the step's object, if another action is the `same_as` its own.
void NoteObject(AgentData& agent, const Pursuit& pursuit);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_OBJECT_STEP_H_
