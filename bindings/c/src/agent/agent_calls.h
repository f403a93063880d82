#ifndef GOAP_BINDINGS_C_SRC_AGENT_AGENT_CALLS_H_
#define GOAP_BINDINGS_C_SRC_AGENT_AGENT_CALLS_H_

#include "bindings/c/src/agent/agent_proxy.h"

namespace goap::c {

// As `goap_agent_get` and `goap_agent_set`.
goap_value GetValue(Instance& instance, const AgentProxy& agent, goap_id id);
void SetValue(const AgentProxy& agent, goap_id id, const goap_value& value);

// As `goap_agent_send`.
void SendValue(const AgentProxy& agent, goap_id channel, const goap_value* payload);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_AGENT_CALLS_H_
