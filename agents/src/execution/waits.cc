#include "agents/src/execution/waits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "agents/src/execution/back_off.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline agents {
namespace {

// Waiting in vain takes at most about one part in so many of the agent's time.
constexpr int64_t kWaitShare = 4;

// Whether each fact that matters to the goal has moved the way that the wait expected, if not as
// far.
bool HasProgressed(AgentData& agent, const Pursuit& pursuit, const Wait& wait) {
  const std::vector<Effect>& expects = agent.type().action(wait.action).action->expects;
  State& hoped = agent.runtime->draft = wait.facts;
  if (!ApplyEffects(expects, hoped)) return true;
  return std::ranges::all_of(expects, [&](const Effect& effect) {
    const Scalar before = ValueOf(wait.facts, effect.fact);
    const Scalar wanted = ValueOf(hoped, effect.fact);
    const Scalar now = ValueOf(agent.facts, effect.fact);
    if (wanted.bits == before.bits ||
        !std::ranges::binary_search(pursuit.goal->prepared.facts(), effect.fact)) {
      return true;
    }
    if (!IsNumber(hoped.schema()[effect.fact].type())) return now.bits == wanted.bits;
    return IsLess(before, wanted) ? IsLess(before, now) : IsLess(now, before);
  });
}

// The goal's other waits may be in vain too, and must not just take turns with this one.
Time BackOffFor(const AgentData& agent, const Pursuit& pursuit, Time in_vain) {
  const int64_t waits = std::ranges::count_if(pursuit.goal->prepared.actions(), [&](ActionId id) {
    return !agent.type().action(id).action->expects.empty();
  });
  const int64_t factor = kWaitShare * std::max<int64_t>(waits, 1);
  return std::min(in_vain, kEndOfTime / factor) * factor;
}

}  // namespace

void BeginWait(const AgentData& agent, Pursuit& pursuit, const State& facts) {
  if (agent.type().action(pursuit.action()).action->expects.empty()) return;
  Wait& wait = pursuit.MakeExtras().wait;
  if (std::exchange(wait.action, pursuit.action()) != pursuit.action()) wait.in_vain = {};
  wait.facts = facts;
  wait.landed = false;
}

void EndWait(Pursuit& pursuit, Time worked) {
  Wait& wait = pursuit.extras->wait;
  wait.landed = true;
  wait.in_vain = std::min(wait.in_vain + worked, kNever);
}

void JudgeWait(AgentData& agent, Pursuit& pursuit, bool enough) {
  if (!pursuit.extras || !pursuit.extras->wait.landed) return;
  Wait& wait = pursuit.extras->wait;
  wait.landed = false;
  const Time longest = agent.type().action(wait.action).longest_wait;
  if (enough || HasProgressed(agent, pursuit, wait)) {
    Forgive(agent, wait.action, {});
  } else if (wait.in_vain == Time::zero() || wait.in_vain >= longest) {
    SetAside(agent, wait.action, BackOffFor(agent, pursuit, wait.in_vain), Reason::kInVain);
  } else {
    return;
  }
  wait.action = ActionId::kNone;
  wait.in_vain = {};
}

const Wait* OpenWait(const Pursuit& pursuit) {
  if (!pursuit.extras) return nullptr;
  const Wait& wait = pursuit.extras->wait;
  return wait.landed || (pursuit.running() && pursuit.action() == wait.action) ? &wait : nullptr;
}

std::optional<double> ExpectedChange(const AgentData& agent, const Pursuit& pursuit, FactId fact) {
  const Wait* wait = OpenWait(pursuit);
  if (wait == nullptr) return std::nullopt;
  const Effect* effect =
      FindEntry(agent.type().action(wait->action).action->expects, fact, &Effect::fact);
  if (effect == nullptr) return std::nullopt;
  if (!IsNumber(effect->value.type())) return 1;
  const double before = ValueOf(wait->facts, fact).real();
  return std::abs(effect->value.Number(wait->facts).value_or(before) - before);
}

}  // namespace goap::internal::inline agents
