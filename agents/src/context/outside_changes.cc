#include "agents/src/context/outside_changes.h"

#include <algorithm>
#include <cmath>

#include "agents/src/data/lists.h"
#include "planner/internal/goal_interest.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline agents {
namespace {

// A change that is this many times the largest before it calls for a search at once.
constexpr double kUnusual = 2;

}  // namespace

bool MightImprovePlan(const AgentData& agent, const Pursuit& pursuit, FactId fact, bool higher) {
  return pursuit.goal != nullptr && pursuit.goal->has_choice && !agent.paused &&
         MightHelp(pursuit.goal->prepared, fact, higher);
}

OutsideChanges* FindOutsideChanges(const Pursuit& pursuit, FactId fact) {
  return pursuit.extras
             ? FindEntry(pursuit.extras->review.outside_changes, fact, &OutsideChanges::fact)
             : nullptr;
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

void NoteOutsideChange(AgentData& agent, Pursuit& pursuit, FactId fact, uint64_t bits) {
  const Field& field = Packing::Fields(agent.facts.schema())[Index(fact)];
  const uint64_t before = field.Read(Packing::Words(agent.facts).data());
  const bool number = IsNumber(field.type);
  if (!MightImprovePlan(
          agent, pursuit, fact,
          number ? IsLess(Decode(field, before), Decode(field, bits)) : before < bits)) {
    return;
  }
  PlanReview& review = pursuit.MakeExtras().review;
  if (review.outside_changes.empty()) review.basis = agent.facts;
  OutsideChanges* outside = FindOutsideChanges(pursuit, fact);
  if (outside == nullptr)
    outside = &review.outside_changes.emplace_back(OutsideChanges{.fact = fact});

  const Scalar change = Compute(Op::kSubtract, Decode(field, bits), Decode(field, before));
  const double size = number && change.has_value() ? std::abs(change.real()) : 1;
  const std::optional<double> expected = ExpectedChange(agent, pursuit, fact);
  if (size > kUnusual * std::max(outside->largest, expected.value_or(0))) {
    outside->left = 0;
  } else if (!expected && outside->left > 0) {
    --outside->left;
  }
  outside->largest = std::max(outside->largest, size);
}

}  // namespace goap::internal::inline agents
