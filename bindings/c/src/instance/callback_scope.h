#ifndef GOAP_BINDINGS_C_SRC_INSTANCE_CALLBACK_SCOPE_H_
#define GOAP_BINDINGS_C_SRC_INSTANCE_CALLBACK_SCOPE_H_

#include <atomic>
#include <functional>
#include <optional>
#include <thread>
#include <vector>

#include "bindings/c/src/instance/instance.h"
#include "goap/crowd.h"
#include "goap/stock_behaviors.h"

namespace goap::c {

class Callback;

// A step that the host is performing.
struct Performance {
  ActionId action = ActionId::kNone;
  // Nothing until the host has reported.
  std::optional<bool> succeeded = {};
  // The event that asks for it, until that has been made.
  std::optional<goap_event> request = {};
};

// What the interface keeps for an agent or a group, beside what its crowd does.
struct Member {
  goap_handle handle = 0;
  CrowdObject* crowd = nullptr;
  TypeId type = {};
  goap_group group = 0;
  // Only the thread that is running a callback for the agent may look at that callback.
  std::atomic<std::thread::id> thread = {};
  const Callback* callback = nullptr;
  std::vector<Performance> performances = {};
};

// Lasts for one call to the host, and lets that call reach its agent.
class Callback {
 public:
  // `changeable` is `context`, or null if the host may only read.
  Callback(Member& member, const Context& context, Context* changeable);
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback();

  goap_context& given() { return given_; }
  const Context& context() const { return context_; }
  Context* changeable() const { return changeable_; }

 private:
  Member& member_;
  const Context& context_;
  Context* changeable_;
  goap_context given_;
};

// One agent, as far as the present call may reach it: freely between frames, and otherwise by the
// rules for callbacks.
class Access {
 public:
  Access(Instance& instance, goap_agent handle);

  CrowdObject& crowd() const { return *place_.crowd; }
  AgentId id() const { return place_.id; }
  Member& member() const { return *place_.member; }
  const Domain& domain() const { return agent_->domain(); }

  const Agent& Read() const { return *agent_; }
  // The same, with the clock of an agent that is asleep brought up to date.
  const Agent& ReadNow() const;
  // In an outcome, these have its changes so far.
  const State& facts() const;

  // The changes below call this first. A caller that reads before it changes must do so too.
  void PassOwedTime() const;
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
  Place place_;
  const Agent* agent_ = nullptr;
  const Callback* callback_ = nullptr;
};

std::function<void(Context&)> SenseOf(Instance& instance, decltype(goap_sensor::sense) sense,
                                      void* user);

// Empty if `strike` is null.
std::function<bool(const Blow&)> StrikeOf(Instance& instance, goap_strike strike, void* user);

// Nothing if its target is neither an entity, a point nor none, or `reserved` is set.
std::optional<Check> CheckOf(const goap_check& check);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_INSTANCE_CALLBACK_SCOPE_H_
