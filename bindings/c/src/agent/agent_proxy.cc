#include "bindings/c/src/agent/agent_proxy.h"

#include <span>
#include <thread>
#include <utility>

#include "behaviors/internal/data.h"

namespace goap::c {

AgentProxy::AgentProxy(Instance& instance, goap_agent handle)
    : instance_(instance), location_(instance.LocationOf(handle, HandleKind::kAgent)) {
  if (instance.busy()) {
    if (entry().thread.load(std::memory_order_relaxed) == std::this_thread::get_id()) {
      callback_ = entry().callback;
    } else if (instance.threaded()) {
      Fail(GOAP_BUSY, "in a crowd with threads, a callback can reach only its own agent");
    }
  }
  agent_ = crowd().crowd().Find(id());
  if (agent_ == nullptr) Fail(GOAP_BUSY, "a callback has just created or destroyed the agent");
}

const Agent& AgentProxy::ReadUpToDate() const {
  // The crowd brings an agent's clock up to date before any write, even one that it refuses, as it
  // does this one to no fact. During a catch-up no agent is asleep, and a write would complete it.
  const FactWrite nothing = {.agent = id(), .fact = Flag().id()};
  if (!instance_.busy() && !crowd().catching_up()) crowd().crowd().Set(std::span(&nothing, 1));
  return Read();
}

const State& AgentProxy::facts() const {
  return callback_ != nullptr ? callback_->context().facts() : Read().facts();
}

std::optional<Value> AgentProxy::Evaluate(const Expr& expr) const {
  return internal::Evaluate(expr, facts(), Read().blackboard()).As(expr.type());
}

void AgentProxy::CompleteCatchUp() const {
  if (instance_.busy() || !crowd().catching_up()) return;
  crowd().CompleteCatchUp();
  if (crowd().crowd().Contains(id())) return;
  Fail(GOAP_BAD_HANDLE, "a callback destroyed the agent while the catch-up was completed");
}

bool AgentProxy::Set(FactId fact, const Value& value) const {
  CompleteCatchUp();
  if (instance_.busy()) return ContextToChange().Set(fact, value);
  const FactWrite write = {id(), fact, value};
  return crowd().crowd().Set(std::span(&write, 1)) == 0;
}

bool AgentProxy::Set(InputId input, Datum value) const {
  CompleteCatchUp();
  if (instance_.busy()) {
    return ContextToChange().Set(input, value) || context().Send(input, value);
  }
  const InputWrite write = {id(), input, std::move(value)};
  return crowd().crowd().Set(std::span(&write, 1)) == 0;
}

Agent& AgentProxy::Edit() const {
  CompleteCatchUp();
  return instance_.busy() ? *crowd().crowd().Edit(ContextToChange()) : *crowd().crowd().Edit(id());
}

Context& AgentProxy::ContextToChange() const {
  if (callback_ == nullptr) Fail(GOAP_BUSY, "a callback can change only the agent of its context");
  return context();
}

const Context& AgentProxy::context_to_read() const {
  if (callback_ == nullptr) Fail(GOAP_BUSY, "only a callback of that agent can do this");
  return callback_->context();
}

Context& AgentProxy::context() const {
  context_to_read();
  if (callback_->changeable() == nullptr) Fail(GOAP_BUSY, "a check or a condition can only read");
  return *callback_->changeable();
}

}  // namespace goap::c
