// What the screen of an idle game asks of an agent.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "bindings/c/src/agent/agent_calls.h"
#include "bindings/c/src/domain/domain.h"

namespace goap::c {
namespace {

int64_t TapCount(int64_t times) {
  if (times < 0) Fail(GOAP_BAD_ARGUMENT, "times is ", times, ", and must be at least 0");
  return times;
}

Expr ConjunctionOf(const char* text, const Domain& domain) {
  RequirePointer(text != nullptr, "conditions");
  std::optional<Expr> all;
  for (const std::string& entry : List(text, "conditions")) {
    Expr one = ExprOf(entry, domain, "conditions");
    if (one.type() != Type::kFlag) {
      Fail(GOAP_BAD_CONTENT, Quoted(entry), " is ", Describe(one.type()),
           ", not a condition; compare it with something");
    }
    all = all ? *std::move(all) && std::move(one) : std::move(one);
  }
  if (!all) Fail(GOAP_BAD_ARGUMENT, "conditions is empty");
  return *std::move(all);
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_agent_tap_many(goap_instance* goap, goap_agent agent, goap_id action,
                                         int64_t times, int64_t* tapped) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    int64_t& result = Out(tapped, "tapped");
    instance.RequireIdle();
    const ActionId id{IndexOf(proxy.domain(), action, GOAP_ACTION)};
    const int64_t most = TapCount(times);
    ChangeAgent(instance, proxy, [&](Agent& edited) { result = edited.Tap(id, most); });
  });
}

GOAP_API goap_status goap_agent_quote_taps(goap_instance* goap, goap_agent agent, goap_id action,
                                           int64_t times, int64_t* affordable, goap_price* prices,
                                           uint32_t capacity, uint32_t* count) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    int64_t& result = Out(affordable, "affordable");
    Out(count, "count");
    instance.RequireIdle();
    const ActionId id{IndexOf(proxy.domain(), action, GOAP_ACTION)};
    const Quote quote = proxy.ReadUpToDate().QuoteTaps(id, TapCount(times));
    result = quote.times;
    return Fill(quote.prices, prices, capacity, count, [](const Quote::Price& price) {
      return goap_price{.total = PartsOf(price.total), .fact = GOAP_ID(GOAP_FACT, price.fact)};
    });
  });
}

GOAP_API goap_status goap_agent_time_until(goap_instance* goap, goap_agent agent,
                                           const char* conditions, goap_time* time) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    goap_time& result = Deref(time, "time") = GOAP_NEVER;
    instance.RequireIdle();
    const Expr condition = ConjunctionOf(conditions, proxy.domain());
    result = proxy.ReadUpToDate().TimeUntil(condition).value_or(kNever).count();
  });
}

GOAP_API goap_status goap_agent_time_until_ready(goap_instance* goap, goap_agent agent,
                                                 goap_id action, goap_time* time) {
  return WithAgent(goap, __func__, agent, [&](Instance& instance, const AgentProxy& proxy) {
    goap_time& result = Deref(time, "time") = GOAP_NEVER;
    instance.RequireIdle();
    const ActionId id{IndexOf(proxy.domain(), action, GOAP_ACTION)};
    result = proxy.ReadUpToDate().TimeUntil(id).value_or(kNever).count();
  });
}

GOAP_API goap_status goap_agent_reached(goap_instance* goap, goap_agent agent, goap_id goal,
                                        uint32_t* reached) {
  return WithAgent(goap, __func__, agent, [&](Instance&, const AgentProxy& proxy) {
    uint32_t& result = Out(reached, "reached");
    result = proxy.Read().reached(GoalId{IndexOf(proxy.domain(), goal, GOAP_GOAL)}) ? 1 : 0;
  });
}

}  // extern "C"
}  // namespace goap::c
