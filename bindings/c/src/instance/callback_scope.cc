#include "bindings/c/src/instance/callback_scope.h"

#include <thread>

namespace goap::c {

CallbackScope::CallbackScope(AgentEntry& entry, const Context& context, Context* changeable)
    : entry_(entry),
      context_(context),
      changeable_(changeable),
      given_{.size = sizeof(goap_context),
             .arriving = ToC(context.arriving()),
             .offline = context.offline() ? 1U : 0U,
             .agent = entry.handle,
             .entity = ToC(context.entity()),
             .time = context.time().count(),
             .elapsed = context.elapsed().count(),
             .step_duration = context.step_duration().count(),
             .target = ToC(context.target())} {
  entry.callback = this;
  if (changeable != nullptr) entry.crowd->set_world_writable(true);
  entry.thread.store(std::this_thread::get_id(), std::memory_order_relaxed);
}

CallbackScope::~CallbackScope() {
  entry_.thread.store({}, std::memory_order_relaxed);
  entry_.crowd->set_world_writable(false);
}

std::function<void(Context&)> SenseOf(Instance& instance, decltype(goap_sensor::sense) sense,
                                      void* user) {
  return [&instance, sense, user](Context& context) {
    sense(user, &CallbackScope(instance.EntryOf(context), context, &context).given());
  };
}

std::function<bool(const Blow&)> StrikeOf(Instance& instance, goap_strike strike, void* user) {
  if (strike == nullptr) return {};
  return [&instance, strike, user](const Blow& blow) {
    CallbackScope callback(instance.EntryOf(*blow.context), *blow.context, blow.context);
    return strike(user, &callback.given(), ToC(blow.target), blow.damage) != 0;
  };
}

std::optional<Check> CheckOf(const goap_check& check) {
  const std::optional<Target> target = TargetOf(check.target);
  if (!target) return std::nullopt;
  return Check{
      .available = check.available != 0, .target = *target, .extra_cost = check.extra_cost};
}

}  // namespace goap::c
