#include "agents/src/execution/waits.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "agents/src/execution/back_off.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

// A back-off lasts this many times as long as the wait that was in vain, so such waits take at most
// about a fifth of the agent's time.
constexpr int64_t kWaitShare = 4;

// Whether each fact that matters to the goal has moved the way that the wait expected, if not as
// far.
bool HasProgressed(AgentData& agent, const Pursuit& pursuit, const Wait& wait) {
  const std::vector<Effect>& expects = agent.type().action(wait.action).action->expects;
  State& expected = agent.runtime->scratch.draft = wait.facts;
  if (!ApplyEffects(expects, expected)) return true;
  return std::ranges::all_of(expects, [&](const Effect& effect) {
    const Scalar before = ValueOf(wait.facts, effect.fact);
    const Scalar wanted = ValueOf(expected, effect.fact);
    const Scalar now = ValueOf(agent.facts, effect.fact);
    if (wanted.bits == before.bits ||
        !std::ranges::binary_search(pursuit.goal->prepared.facts(), effect.fact)) {
      return true;
    }
    if (!IsNumber(expected.schema()[effect.fact].type())) return now.bits == wanted.bits;
    return IsLess(before, wanted) ? IsLess(before, now) : IsLess(now, before);
  });
}

// It grows with the number of the goal's actions that wait. Otherwise several that are in vain
// could take turns and fill all the time.
Time BackOffFor(const AgentData& agent, const Pursuit& pursuit, Time in_vain) {
  const int64_t waits = std::ranges::count_if(pursuit.goal->prepared.actions(), [&](ActionId id) {
    return !agent.type().action(id).action->expects.empty();
  });
  const int64_t factor = kWaitShare * std::max<int64_t>(waits, 1);
  return std::min(in_vain, kEndOfTime / factor) * factor;
}

}  // namespace

void BeginWait(const AgentData& agent, Pursuit& pursuit) {
  if (agent.type().action(pursuit.action()).action->expects.empty()) return;
  Wait& wait = pursuit.MakeExtras().wait;
  if (std::exchange(wait.action, pursuit.action()) != pursuit.action()) wait.in_vain = {};
  wait.facts = agent.facts;
  wait.completed = false;
  wait.plan_held = pursuit.changed.since_plan_check == 0;
}

void EndWait(Pursuit& pursuit, Time worked) {
  Wait& wait = pursuit.extras->wait;
  wait.completed = true;
  wait.in_vain = std::min(wait.in_vain + worked, kNever);
}

bool WentAsExpected(const AgentData& agent, const Pursuit& pursuit) {
  if (!pursuit.extras || !pursuit.extras->wait.plan_held || !pursuit.extras->wait.completed)
    return false;
  const Wait& wait = pursuit.extras->wait;
  State& expected = agent.runtime->scratch.draft = wait.facts;
  return ApplyEffects(PlannedEffects(agent.type().domain(), wait.action), expected) &&
         expected == agent.facts;
}

void JudgeWait(AgentData& agent, Pursuit& pursuit, bool enough) {
  if (!pursuit.extras || !pursuit.extras->wait.completed) return;
  Wait& wait = pursuit.extras->wait;
  wait.completed = false;
  const Time longest = agent.type().action(wait.action).longest_wait;
  if (enough || HasProgressed(agent, pursuit, wait)) {
    ClearBackOff(agent, wait.action, {});
  } else if (wait.in_vain == Time::zero() || wait.in_vain >= longest) {
    SetAside(agent, wait.action, BackOffFor(agent, pursuit, wait.in_vain), Reason::kInVain);
  } else {
    return;
  }
  wait.action = ActionId::kNone;
  wait.in_vain = {};
}

}  // namespace goap::internal::inline agents
