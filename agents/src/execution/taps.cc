#include "agents/src/execution/taps.h"

#include <algorithm>
#include <utility>

#include "agents/src/context/changes.h"
#include "agents/src/context/events.h"
#include "agents/src/data/lists.h"
#include "agents/src/execution/apply_action.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/step.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/run.h"

namespace goap {

BigNumber Quote::Total(FactId fact) const {
  const Price* price = internal::FindEntry(prices, fact, &Price::fact);
  return price != nullptr ? price->total : 0;
}

namespace internal::inline agents {
namespace {

// Of single taps and runs together, for an action that is free and has no closed form.
constexpr int64_t kMostTapStrides = 1'000'000;

// Applies the effects as often as they do the same, up to `limit` times, and returns how often.
int64_t ApplyEqualTaps(const ActionInfo& info, int64_t limit, State& facts) {
  if (!AllHold(info.conditions, facts)) return 0;
  Run run(facts, info.effects.For(/*offline=*/false), limit);
  run.Watch(info.conditions);
  for (const Effect& effect : info.effects.all) {
    if (const std::optional<Increment> sum = AsIncrement(effect)) run.Watch(sum->amount);
  }
  const int64_t times = run.times();
  run.Apply(times, facts);
  return times;
}

bool TapOnce(AgentData& agent, ActionId action) {
  const ActionInfo& info = agent.type().action(action);
  if (!AllHold(info.conditions, agent.facts)) return false;
  Check check;
  if (info.binding.outcome && info.binding.range) {
    // The player is there, even if the agent has yet to come back from being offline.
    const bool offline = std::exchange(agent.offline, false);
    check = RunCheck(agent, action);
    agent.offline = offline;
  }
  return Passes(check) &&
         ApplyAction(agent, action, check.target, /*offline=*/false) == Reason::kSucceeded;
}

int64_t TapRun(AgentData& agent, const ActionInfo& info, int64_t limit) {
  State& after = agent.runtime->scratch.draft = agent.facts;
  const int64_t times = ApplyEqualTaps(info, limit, after);
  for (const Effect& effect : info.effects.all) {
    SetValue(agent, effect.fact, ValueOf(after, effect.fact), {.times = times});
  }
  return times;
}

// What one application takes from the fact. A stock that dwarfs a price shows no change, so the
// amount counts where there is one.
BigNumber PriceOf(const Effect& effect, const State& before) {
  const Code value = Uncapped(Postfix::Nodes(effect.value));
  const Scalar stock = ValueOf(before, effect.fact);
  const Scalar result = Evaluate(value, before);
  const std::optional<Scalar> stored = Fit(FieldOf(before, effect.fact), result);
  if (!stored || !IsNumber(FieldOf(before, effect.fact).type)) return 0;
  const std::optional<Increment> sum = AsIncrement(value, effect.fact);
  if (!sum || !result.has_value() || Compare(*stored, result) != 0)
    return stock.big() - stored->big();
  const BigNumber amount = Evaluate(sum->amount, before).big();
  return sum->op == Op::kSubtract ? amount : -amount;
}

}  // namespace

int64_t TapAction(AgentData& agent, ActionId action, int64_t times) {
  if (agent.runtime->call.busy || Index(action) >= agent.type().actions.size()) return 0;
  const BusyScope busy(*agent.runtime);
  const ActionInfo& info = agent.type().action(action);
  if (info.has_object()) return 0;
  const bool singly = info.binding.outcome || info.draws() ||
                      (agent.type().observed & MaskOf(EventKind::kTapped)) != 0;
  int64_t done = 0;
  for (int64_t stride = 0; done < times && stride < kMostTapStrides; ++stride) {
    const int64_t more =
        singly || stride == 0 ? int64_t{TapOnce(agent, action)} : TapRun(agent, info, times - done);
    if (more == 0) break;
    done += more;
    Emit(agent, {.kind = EventKind::kTapped, .action = action, .times = more});
    if (agent.runtime->abandoned()) break;
  }
  return done;
}

Quote QuoteTaps(const AgentData& agent, ActionId action, int64_t times) {
  Quote quote;
  if (Index(action) >= agent.type().actions.size() || agent.type().action(action).has_object()) {
    return quote;
  }
  const ActionInfo& info = agent.type().action(action);
  const std::span<const Effect> effects = info.effects.For(/*offline=*/false);
  for (const Effect& effect : effects) quote.prices.push_back({effect.fact});
  State facts = agent.facts;
  State before;
  for (int64_t stride = 0; quote.times < times && stride < kMostTapStrides; ++stride) {
    before = facts;
    const int64_t more = ApplyEqualTaps(info, stride == 0 ? 1 : times - quote.times, facts);
    if (more == 0) break;
    quote.times += more;
    for (size_t i = 0; i < effects.size(); ++i) {
      quote.prices[i].total += PriceOf(effects[i], before) * static_cast<double>(more);
    }
  }
  std::erase_if(quote.prices, [](const Quote::Price& price) { return !(price.total > 0); });
  return quote;
}

}  // namespace internal::inline agents
}  // namespace goap
