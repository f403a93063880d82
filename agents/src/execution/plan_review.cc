#include "agents/src/execution/plan_review.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/numeric/int128.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/plan_check.h"
#include "agents/src/execution/waits.h"
#include "planner/internal/goal_interest.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline agents {
namespace {

// A change is unusual if it is so many times the largest before it.
constexpr double kUnusual = 2;
constexpr int64_t kLongestPeriod = int64_t{1} << 61;
// Costs that differ by less than this share may differ only by their rounding.
constexpr double kLeastSaving = 1e-9;

bool Heeds(const AgentData& agent, const Pursuit& pursuit, FactId fact, bool higher) {
  return pursuit.goal != nullptr && pursuit.goal->has_choice && !agent.paused &&
         MightHelp(pursuit.goal->prepared, fact, higher);
}

bool Heeds(const AgentData& agent, const Motion& motion) {
  return !motion.own && Heeds(agent, agent.pursuit, motion.fact, IsLess(kZero, motion.amount));
}

Windfall* FindWindfall(const Pursuit& pursuit, FactId fact) {
  return pursuit.extras ? FindEntry(pursuit.extras->review.windfalls, fact, &Windfall::fact)
                        : nullptr;
}

// The facts that have changed from outside since the last search.
Digest Disturbed(const PlanReview& review) {
  Digest facts = 0;
  for (const Windfall& windfall : review.windfalls) {
    if (windfall.left < windfall.period) facts |= DigestOf(windfall.fact);
  }
  return facts;
}

// Calls `condition` for each of the goal's conditions that reads one of the facts, and `costs` for
// each pair of another action's cost and the next step's that does.
template <typename Condition, typename Costs>
void ForEachReader(const AgentData& agent, const Pursuit& pursuit, Digest facts,
                   Condition condition, Costs costs) {
  if (facts == 0) return;
  if ((pursuit.goal->wants_reads & facts) != 0) {
    for (const Expr& want : pursuit.goal->goal.wants) condition(want);
  }
  const ActionInfo& next = agent.type().action(pursuit.action());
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

// Whether one of those has turned for the better since the last step.
bool HasOpened(const AgentData& agent, const Pursuit& pursuit, Digest facts) {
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

// That one of the plan's own actions has become cheaper is no reason to look for another plan.
bool Matters(const Pursuit& pursuit, const ExtraCost& surcharge) {
  return surcharge.cost == kLeftOut ||
         std::ranges::find(pursuit.plan, surcharge.action, &Step::action) == pursuit.plan.end();
}

bool HasFallen(AgentData& agent, const Pursuit& pursuit, const ExtraCost& surcharge) {
  return Matters(pursuit, surcharge) && SurchargeOf(agent, surcharge.action) < surcharge.cost;
}

bool IsCountedOut(const PlanReview& review) {
  return review.due || FindEntry(review.windfalls, 0, &Windfall::left) != nullptr;
}

// How often the fact changes by `time`, in ways that count toward a search.
int64_t ChangesBy(const AgentData& agent, std::span<const Motion> motions, const Windfall& windfall,
                  int64_t time) {
  if (ExpectedChange(agent, agent.pursuit, windfall.fact)) return 0;
  absl::int128 changes = 0;
  for (const Motion& motion : motions) {
    if (motion.fact != windfall.fact || !Heeds(agent, motion)) continue;
    changes += absl::int128(motion.pulse.CountBy(time)) * motion.parts;
  }
  return static_cast<int64_t>(std::min<absl::int128>(changes, windfall.left));
}

}  // namespace

void NoteOutsideChange(AgentData& agent, Pursuit& pursuit, FactId fact, uint64_t bits) {
  const Field& field = Packing::Fields(agent.facts.schema())[Index(fact)];
  const uint64_t before = field.Read(Packing::Words(agent.facts).data());
  const bool number = IsNumber(field.type);
  if (!Heeds(agent, pursuit, fact,
             number ? IsLess(Decode(field, before), Decode(field, bits)) : before < bits)) {
    return;
  }
  PlanReview& review = pursuit.MakeExtras().review;
  if (review.windfalls.empty()) review.basis = agent.facts;
  Windfall* windfall = FindWindfall(pursuit, fact);
  if (windfall == nullptr) windfall = &review.windfalls.emplace_back(Windfall{.fact = fact});

  const Scalar change = Compute(Op::kSubtract, Decode(field, bits), Decode(field, before));
  const double size = number && change.has_value() ? std::abs(change.real()) : 1;
  const std::optional<double> expected = ExpectedChange(agent, pursuit, fact);
  if (size > kUnusual * std::max(windfall->largest, expected.value_or(0))) {
    windfall->left = 0;
  } else if (!expected && windfall->left > 0) {
    --windfall->left;
  }
  windfall->largest = std::max(windfall->largest, size);
}

void CallForReview(Pursuit& pursuit) {
  if (pursuit.goal != nullptr && pursuit.goal->has_choice) pursuit.MakeExtras().review.due = true;
}

bool MayBeOutdone(AgentData& agent, Pursuit& pursuit) {
  if (!pursuit.extras) return false;
  PlanReview& review = pursuit.extras->review;
  review.due = IsCountedOut(review) || HasOpened(agent, pursuit, Disturbed(review)) ||
               std::ranges::any_of(review.surcharges, [&](const ExtraCost& surcharge) {
                 return HasFallen(agent, pursuit, surcharge);
               });
  if (!review.windfalls.empty()) review.basis = agent.facts;
  return review.due;
}

bool IsOutdone(AgentData& agent, const Pursuit& pursuit) {
  const Plan& found = agent.runtime->plan;
  // A last step that has repeats to spare ends with the goal all the same.
  const auto same = [&](const Step& rest, const Step& step) {
    return rest.action == step.action && (rest.times == step.times || &step == &found.steps.back());
  };
  if (found.steps.empty() || std::ranges::equal(pursuit.plan, found.steps, same)) return false;
  const std::optional<double> rest = CostOfRest(agent, pursuit, agent.runtime->costs);
  return rest ? found.cost < *rest * (1 - kLeastSaving) : found.optimal;
}

void EndReview(AgentData& agent, Pursuit& pursuit, bool afresh) {
  const std::vector<ExtraCost>& surcharges = agent.runtime->costs.surcharges;
  const bool has_surcharges = pursuit.goal->has_choice && !surcharges.empty();
  if (!pursuit.extras && !has_surcharges) return;
  PlanReview& review = pursuit.MakeExtras().review;
  review.due = false;
  review.surcharges.assign(surcharges.begin(),
                           has_surcharges ? surcharges.end() : surcharges.begin());
  if (afresh) review.windfalls.clear();
  for (Windfall& windfall : review.windfalls) {
    if (windfall.left == 0) windfall.period = 2 * std::min(windfall.period, kLongestPeriod / 2);
    windfall.left = windfall.period;
  }
  if (!review.windfalls.empty()) review.basis = agent.facts;
}

bool WatchForReview(AgentData& agent, std::span<const Motion> motions, Drift& drift) {
  const Pursuit& pursuit = agent.pursuit;
  if (!pursuit.extras) return true;
  const PlanReview& review = pursuit.extras->review;
  Digest facts = Disturbed(review);
  for (const Windfall& windfall : review.windfalls) {
    if (ChangesBy(agent, motions, windfall, drift.horizon()) > 0) facts |= DigestOf(windfall.fact);
  }
  if (IsCountedOut(review) || HasOpened(agent, pursuit, facts)) return false;
  for (const ExtraCost& surcharge : review.surcharges) {
    if (!Matters(pursuit, surcharge)) continue;
    if (AsksCallback(agent, surcharge.action) || HasFallen(agent, pursuit, surcharge)) return false;
  }
  ForEachReader(
      agent, pursuit, facts, [&](const Expr& expr) { drift.Watch(expr, pursuit.old.get()); },
      [&](const Expr& other, const Expr& next) { drift.Watch(other * 1.0 < next * 1.0); });
  return true;
}

int64_t NoReviewUntil(const Outlook& outlook, bool repeats) {
  const AgentData& agent = outlook.agent;
  int64_t limit = outlook.limit;
  for (const Motion& motion : outlook.motions) {
    if (!Heeds(agent, motion)) continue;
    const Windfall* windfall = FindWindfall(agent.pursuit, motion.fact);
    if (windfall == nullptr || motion.largest_part > windfall->largest) {
      limit = std::min(limit, motion.pulse.first - 1);
    }
  }
  if (!repeats || !agent.pursuit.extras) return limit;
  for (const Windfall& windfall : agent.pursuit.extras->review.windfalls) {
    if (limit <= 0) break;
    limit = Longest(limit, [&](int64_t time) {
      return ChangesBy(agent, outlook.motions, windfall, time) < windfall.left;
    });
  }
  return limit;
}

void CountOutsideChanges(AgentData& agent, std::span<const Motion> motions, int64_t time) {
  if (!agent.pursuit.extras) return;
  for (Windfall& windfall : agent.pursuit.extras->review.windfalls) {
    windfall.left -= ChangesBy(agent, motions, windfall, time);
  }
}

}  // namespace goap::internal::inline agents
