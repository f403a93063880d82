#include "agents/src/execution/plan_review.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/data/lists.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/plan_check.h"

namespace goap::internal::inline agents {
namespace {

constexpr int64_t kLongestPeriod = int64_t{1} << 61;
// Costs that differ by less than this share may differ only by their rounding.
constexpr double kLeastSaving = 1e-9;

}  // namespace

void RequestReview(Pursuit& pursuit) {
  if (pursuit.goal != nullptr && pursuit.goal->has_choice) pursuit.MakeExtras().review.due = true;
}

bool NeedsReview(AgentData& agent, Pursuit& pursuit) {
  if (!pursuit.extras) return false;
  PlanReview& review = pursuit.extras->review;
  review.due = HasEnoughChanges(review) || HasNewOption(agent, pursuit, ChangedFacts(review)) ||
               std::ranges::any_of(review.surcharges, [&](const ExtraCost& surcharge) {
                 return SurchargeFell(agent, pursuit, surcharge);
               });
  if (!review.outside_changes.empty()) review.basis = agent.facts;
  return review.due;
}

bool FoundCheaperPlan(AgentData& agent, const Pursuit& pursuit) {
  const Plan& found = agent.runtime->search.plan;
  // A last step that has repeats to spare ends with the goal all the same.
  const auto same = [&](const Step& rest, const Step& step) {
    return rest.action == step.action && rest.target == step.target && rest.repeat == step.repeat &&
           rest.deliberate == step.deliberate && (!step.deliberate || rest.wait == step.wait) &&
           (rest.times == step.times || &step == &found.steps.back());
  };
  std::vector<Step>& rest_of_plan = agent.runtime->scratch.steps;
  pursuit.plan.Unpack(rest_of_plan);
  if (found.steps.empty() || std::ranges::equal(rest_of_plan, found.steps, same)) return false;
  // It has been made for the facts as they are now.
  if (pursuit.goal->goal.maximize) return true;
  const std::optional<double> rest = CostOfRest(agent, pursuit, agent.runtime->search.costs);
  return rest ? found.cost < *rest * (1 - kLeastSaving) : found.optimal;
}

void EndReview(AgentData& agent, Pursuit& pursuit, bool afresh) {
  const std::vector<ExtraCost>& surcharges = agent.runtime->search.costs.surcharges;
  const bool has_surcharges = pursuit.goal->has_choice && !surcharges.empty();
  if (!pursuit.extras && !has_surcharges) return;
  PlanReview& review = pursuit.MakeExtras().review;
  review.due = false;
  review.surcharges.assign(surcharges.begin(),
                           has_surcharges ? surcharges.end() : surcharges.begin());
  if (afresh) review.outside_changes.clear();
  for (OutsideChanges& outside : review.outside_changes) {
    if (outside.left == 0) outside.period = 2 * std::min(outside.period, kLongestPeriod / 2);
    outside.left = outside.period;
  }
  if (!review.outside_changes.empty()) review.basis = agent.facts;
}

void ForEachReader(const AgentData& agent, const Pursuit& pursuit, FactMask facts,
                   absl::FunctionRef<void(const Expr&)> condition,
                   absl::FunctionRef<void(const Expr&, const Expr&)> costs) {
  if (facts == 0) return;
  if ((pursuit.goal->wants_reads & facts) != 0) {
    for (const Expr& want : pursuit.goal->goal.wants) condition(want);
  }
  if (pursuit.plan.FirstAction() == ActionId::kNone) return;
  const ActionInfo& next = agent.type().action(pursuit.plan.FirstAction());
  for (const ActionId action : pursuit.goal->prepared.actions()) {
    const ActionInfo& info = agent.type().action(action);
    if (&info == &next) continue;
    for (size_t i = 0; i < info.conditions.size(); ++i) {
      if ((info.condition_reads[i] & facts) != 0) condition(info.conditions[i]);
    }
    if (((info.cost_reads | next.cost_reads) & facts) != 0) {
      costs(info.action->cost, next.action->cost);
    }
  }
}

FactMask ChangedFacts(const PlanReview& review) {
  FactMask facts = 0;
  for (const OutsideChanges& outside : review.outside_changes) {
    if (outside.left < outside.period) facts |= BitOf(outside.fact);
  }
  return facts;
}

bool HasNewOption(const AgentData& agent, const Pursuit& pursuit, FactMask facts) {
  const State& basis = pursuit.extras->review.basis;
  const State* old = pursuit.old.get();
  bool opened = false;
  const auto condition = [&](const Expr& expr) {
    opened = opened || (expr.Holds(agent.facts, old) && !expr.Holds(basis, old));
  };
  const auto costs = [&](const Expr& other, const Expr& next) {
    const auto cheaper = [&](const State& state) {
      return other.Number(state).value_or(kLeftOut) < next.Number(state).value_or(0);
    };
    opened = opened || (cheaper(agent.facts) && !cheaper(basis));
  };
  ForEachReader(agent, pursuit, facts, condition, costs);
  return opened;
}

bool SurchargeMatters(const Pursuit& pursuit, const ExtraCost& surcharge) {
  return surcharge.cost == kLeftOut ||
         std::ranges::find(pursuit.plan, surcharge.action, &Step::action) == pursuit.plan.end();
}

bool SurchargeFell(AgentData& agent, const Pursuit& pursuit, const ExtraCost& surcharge) {
  return SurchargeMatters(pursuit, surcharge) &&
         SurchargeOf(agent, surcharge.action) < surcharge.cost;
}

bool HasEnoughChanges(const PlanReview& review) {
  return review.due || FindEntry(review.outside_changes, 0, &OutsideChanges::left) != nullptr;
}

}  // namespace goap::internal::inline agents
