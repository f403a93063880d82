#ifndef GOAP_AGENTS_INTERNAL_WAKE_H_
#define GOAP_AGENTS_INTERNAL_WAKE_H_

#include "goap/agent.h"

namespace goap::internal::inline agents {

// As `Agent::Wake`, but goals go on backing off. For news that is routine, such as a step's end.
void WakeBehaviors(Agent& agent);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_WAKE_H_
