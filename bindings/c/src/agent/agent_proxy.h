#ifndef GOAP_BINDINGS_C_SRC_AGENT_AGENT_PROXY_H_
#define GOAP_BINDINGS_C_SRC_AGENT_AGENT_PROXY_H_

#include <optional>

#include "bindings/c/src/crowd/crowd.h"
#include "bindings/c/src/instance/callback_scope.h"
#include "bindings/c/src/instance/instance.h"

namespace goap::c {

// The way to an agent from its handle, for the length of one call. Between frames it goes through
// the crowd. From a callback it goes through that callback's context, and refuses what a callback
// may not do.
class AgentProxy {
 public:
  AgentProxy(Instance& instance, goap_agent handle);

  CrowdObject& crowd() const { return CrowdAt(location_); }
  AgentId id() const { return location_.id; }
  AgentEntry& entry() const { return *location_.entry; }
  const Domain& domain() const { return agent_->domain(); }

  const Agent& Read() const { return *agent_; }
  // The same, but first moves the clock of an agent that is asleep up to the crowd's.
  const Agent& ReadUpToDate() const;
  // In an outcome callback, these include the changes that it has made so far.
  const State& facts() const;
  // Over those facts and the agent's variables.
  std::optional<Value> Evaluate(const Expr& expr) const;

  // The changes below call this first. A caller that reads before it changes must do so too.
  void CompleteCatchUp() const;
  // Each returns whether the value fits. A write that changes nothing costs the agent no turn.
  bool Set(FactId fact, const Value& value) const;
  // Sets a variable, or sends on a channel.
  bool Set(InputId input, Datum value) const;
  Agent& Edit() const;
  // Fails unless the call comes from a callback of this agent.
  const Context& context_to_read() const;
  // The same, and the callback must be one that may change it.
  Context& context() const;

 private:
  Context& ContextToChange() const;

  Instance& instance_;
  AgentLocation location_;
  const Agent* agent_ = nullptr;
  const CallbackScope* callback_ = nullptr;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_AGENT_AGENT_PROXY_H_
