#include "bindings/c/src/instance/callback_scope.h"

#include <utility>

#include "bindings/c/src/crowd/crowd.h"

namespace goap::c {

Callback::Callback(Member& member, const Context& context, Context* changeable)
    : member_(member),
      context_(context),
      changeable_(changeable),
      given_{.size = sizeof(goap_context),
             .arriving = ToC(context.arriving()),
             .offline = context.offline() ? 1U : 0U,
             .agent = member.handle,
             .entity = ToC(context.entity()),
             .time = context.time().count(),
             .elapsed = context.elapsed().count(),
             .step_duration = context.step_duration().count(),
             .target = ToC(context.target())} {
  member.callback = this;
  if (changeable != nullptr) member.crowd->set_open_to_changes(true);
  member.thread.store(std::this_thread::get_id(), std::memory_order_relaxed);
}

Callback::~Callback() {
  member_.thread.store({}, std::memory_order_relaxed);
  member_.crowd->set_open_to_changes(false);
}

Access::Access(Instance& instance, goap_agent handle)
    : instance_(instance), place_(instance.PlaceOf(handle, Kind::kAgent)) {
  if (instance.busy()) {
    if (member().thread.load(std::memory_order_relaxed) == std::this_thread::get_id()) {
      callback_ = member().callback;
    } else if (instance.threaded()) {
      Fail(GOAP_BUSY, "in a crowd with threads, a callback can reach only its own agent");
    }
  }
  agent_ = crowd().crowd().Find(id());
  if (agent_ == nullptr) Fail(GOAP_BUSY, "a callback has just created or destroyed the agent");
}

const Agent& Access::ReadNow() const {
  // Any write moves the clock, and one that is refused wakes nobody. In the middle of a catch-up no
  // agent is asleep, and a write would complete it.
  const FactWrite nothing = {.agent = id(), .fact = Flag().id()};
  if (!instance_.busy() && !crowd().owes_time()) crowd().crowd().Set(std::span(&nothing, 1));
  return Read();
}

const State& Access::facts() const {
  return callback_ != nullptr ? callback_->context().facts() : Read().facts();
}

void Access::PassOwedTime() const {
  if (instance_.busy() || !crowd().owes_time()) return;
  crowd().PassOwedTime();
  if (crowd().crowd().Contains(id())) return;
  Fail(GOAP_BAD_HANDLE, "a callback destroyed the agent while the catch-up was completed");
}

bool Access::Set(FactId fact, const Value& value) const {
  PassOwedTime();
  if (instance_.busy()) return ContextToChange().Set(fact, value);
  const FactWrite write = {id(), fact, value};
  return crowd().crowd().Set(std::span(&write, 1)) == 0;
}

bool Access::Set(InputId input, Datum value) const {
  PassOwedTime();
  if (instance_.busy()) {
    return ContextToChange().Set(input, value) || context().Send(input, value);
  }
  const InputWrite write = {id(), input, std::move(value)};
  return crowd().crowd().Set(std::span(&write, 1)) == 0;
}

Agent& Access::Edit() const {
  PassOwedTime();
  return instance_.busy() ? *crowd().crowd().Edit(ContextToChange()) : *crowd().crowd().Edit(id());
}

Context& Access::ContextToChange() const {
  if (callback_ == nullptr) Fail(GOAP_BUSY, "a callback can change only the agent of its context");
  return context();
}

const Context& Access::context_to_read() const {
  if (callback_ == nullptr) Fail(GOAP_BUSY, "only a callback of that agent can do this");
  return callback_->context();
}

Context& Access::context() const {
  context_to_read();
  if (callback_->changeable() == nullptr) Fail(GOAP_BUSY, "a check or a condition can only read");
  return *callback_->changeable();
}

std::function<void(Context&)> SenseOf(Instance& instance, decltype(goap_sensor::sense) sense,
                                      void* user) {
  return [&instance, sense, user](Context& context) {
    sense(user, &Callback(instance.MemberOf(context), context, &context).given());
  };
}

std::function<bool(const Blow&)> StrikeOf(Instance& instance, goap_strike strike, void* user) {
  if (strike == nullptr) return {};
  return [&instance, strike, user](const Blow& blow) {
    Callback callback(instance.MemberOf(*blow.context), *blow.context, blow.context);
    return strike(user, &callback.given(), ToC(blow.target), blow.damage) != 0;
  };
}

std::optional<Check> CheckOf(const goap_check& check) {
  const std::optional<Target> target = TargetOf(check.target);
  if (!target || check.reserved != 0) return std::nullopt;
  return Check{
      .available = check.available != 0, .target = *target, .extra_cost = check.extra_cost};
}

}  // namespace goap::c
