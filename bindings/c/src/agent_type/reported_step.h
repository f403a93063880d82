#ifndef GOAP_BINDINGS_C_SRC_AGENT_TYPE_REPORTED_STEP_H_
#define GOAP_BINDINGS_C_SRC_AGENT_TYPE_REPORTED_STEP_H_

#include "bindings/c/src/instance/instance.h"
#include "goap/behavior.h"

namespace goap::c {

// Asks the host to perform the action, by an event, and ends when `goap_agents_report` says so. A
// run that is restored asks again.
BehaviorPtr MakeReportedStep(Instance& instance, ActionId action);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_TYPE_REPORTED_STEP_H_
