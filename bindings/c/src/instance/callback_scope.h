#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_CALLBACK_SCOPE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_CALLBACK_SCOPE_H_

#include <functional>
#include <optional>

#include "bindings/c/src/instance/agent_entry.h"
#include "bindings/c/src/instance/instance.h"
#include "goap/agent_type.h"
#include "goap/stock_behaviors.h"

namespace goap::c {

// Lasts for one call of a host's callback. It holds the `goap_context`, and lets the functions that
// the callback calls find the agent's `Context`.
class CallbackScope {
 public:
  // `changeable` is `context`, or null if the host may only read.
  CallbackScope(AgentEntry& entry, const Context& context, Context* changeable);
  CallbackScope(const CallbackScope&) = delete;
  CallbackScope& operator=(const CallbackScope&) = delete;
  ~CallbackScope();

  goap_context& given() { return given_; }
  const Context& context() const { return context_; }
  Context* changeable() const { return changeable_; }

 private:
  AgentEntry& entry_;
  const Context& context_;
  Context* changeable_;
  goap_context given_;
};

std::function<void(Context&)> SenseOf(Instance& instance, decltype(goap_sensor::sense) sense,
                                      void* user);

// Empty if `strike` is null.
std::function<bool(const Blow&)> StrikeOf(Instance& instance, goap_strike strike, void* user);

// Nothing if its target is neither an entity, a point nor none.
std::optional<Check> CheckOf(const goap_check& check);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_CALLBACK_SCOPE_H_
