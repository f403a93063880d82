#include "agents/src/context/outcomes.h"

#include <algorithm>
#include <utility>

#include "agents/src/context/changes.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline agents {
namespace {

// The ends may come in either order.
Scalar DrawBetween(Scalar low, Scalar high, bool whole, Random& random) {
  if (IsLess(high, low)) std::swap(low, high);
  if (low.kind() == Scalar::Kind::kWhole && high.kind() == Scalar::Kind::kWhole) {
    return Scalar::Whole(random.Between(low.bits, high.bits));
  }
  const BigNumber width = high.big() - low.big() + (whole ? 1 : 0);
  const BigNumber part = width * random.Fraction();
  const BigNumber drawn = std::min(low.big() + (whole ? part.Floor() : part), high.big());
  return low.kind() == Scalar::Kind::kBig ? Scalar::Big(drawn) : Scalar::Real(drawn.ToDouble());
}

}  // namespace

bool DrawOutcome(const OutcomeInfo& outcome, bool offline, const State& facts, Random& random,
                 std::vector<Scalar>& results) {
  const double chance =
      outcome.fixed_chance ? *outcome.fixed_chance : outcome.chance->Number(facts).value_or(0);
  if (!Happens(chance, random)) return false;
  const auto draw = [&](Scalar low, Scalar high, Type type) {
    return DrawBetween(low, high, type == Type::kWhole, random);
  };
  results.clear();
  for (const Effect& effect : outcome.effects.For(offline)) {
    const std::optional<Scalar> result = Fit(
        FieldOf(facts, effect.fact), EvaluateDrawing(Postfix::Nodes(effect.value), facts, draw));
    if (!result) return false;
    results.push_back(*result);
  }
  return true;
}

void ApplyOutcomes(AgentData& agent, std::span<const OutcomeInfo> outcomes, bool offline,
                   const Pursuit* plan) {
  std::vector<Scalar>& results = agent.runtime->scratch.results;
  for (const OutcomeInfo& outcome : outcomes) {
    if (!DrawOutcome(outcome, offline, agent.facts, agent.random, results)) continue;
    const std::span<const Effect> effects = outcome.effects.For(offline);
    for (size_t i = 0; i < effects.size(); ++i)
      SetValue(agent, effects[i].fact, results[i], {.plan = plan});
  }
}

}  // namespace goap::internal::inline agents
