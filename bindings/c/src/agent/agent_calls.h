#ifndef GOAP_BINDINGS_C_SRC_AGENT_AGENT_CALLS_H_
#define GOAP_BINDINGS_C_SRC_AGENT_AGENT_CALLS_H_

#include "bindings/c/src/agent/agent_proxy.h"

namespace goap::c {

inline goap_status WithAgent(goap_instance* goap, const char* function, goap_agent agent,
                             CallBody<Instance&, const AgentProxy&> body) {
  return Call(goap, function, [&](Instance& instance) {
    if (Result gone = instance.RefuseIfGone(agent); !gone.ok()) return gone;
    return body(instance, AgentProxy(instance, agent));
  });
}

// Makes a change that may stop a behavior or run an outcome.
template <typename Change>
void ChangeAgent(Instance& instance, const AgentProxy& agent, Change change) {
  Agent& edited = agent.Edit();
  instance.Run(agent.crowd(), [&] { change(edited); });
}

// As `goap_agent_get` and `goap_agent_set`.
goap_value GetValue(Instance& instance, const AgentProxy& agent, goap_id id);
Result SetValue(const AgentProxy& agent, goap_id id, const goap_value& value);

// As `goap_agent_send`.
Result SendValue(const AgentProxy& agent, goap_id channel, const goap_value* payload);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_AGENT_CALLS_H_
