#include "agents/src/skip/review_limit.h"

#include <algorithm>

#include "absl/numeric/int128.h"
#include "agents/src/context/outside_changes.h"
#include "agents/src/execution/checks.h"
#include "agents/src/execution/plan_review.h"

namespace goap::internal::inline agents {
namespace {

bool IsCounted(const AgentData& agent, const PeriodicChange& increment) {
  return !increment.own &&
         MightImprovePlan(agent, agent.pursuit, increment.fact, IsLess(kZero, increment.amount));
}

// How often the fact changes by `time`, in ways that count toward a search.
int64_t ChangesBy(const AgentData& agent, std::span<const PeriodicChange> increments,
                  const OutsideChanges& outside, int64_t time) {
  if (ExpectedChange(agent, agent.pursuit, outside.fact)) return 0;
  absl::int128 changes = 0;
  for (const PeriodicChange& increment : increments) {
    if (increment.fact != outside.fact || !IsCounted(agent, increment)) continue;
    changes += absl::int128(increment.pulse.CountBy(time)) * increment.parts;
  }
  return static_cast<int64_t>(std::min<absl::int128>(changes, outside.left));
}

}  // namespace

bool WatchForReview(AgentData& agent, std::span<const PeriodicChange> increments, Drift& drift) {
  const Pursuit& pursuit = agent.pursuit;
  if (!pursuit.extras) return true;
  const PlanReview& review = pursuit.extras->review;
  FactMask facts = ChangedFacts(review);
  for (const OutsideChanges& outside : review.outside_changes) {
    if (ChangesBy(agent, increments, outside, drift.horizon()) > 0) facts |= BitOf(outside.fact);
  }
  if (HasEnoughChanges(review) || HasNewOption(agent, pursuit, facts)) return false;
  for (const ExtraCost& surcharge : review.surcharges) {
    if (!SurchargeMatters(pursuit, surcharge)) continue;
    if (AsksCallback(agent, surcharge.action) || SurchargeFell(agent, pursuit, surcharge))
      return false;
  }
  ForEachReader(
      agent, pursuit, facts, [&](const Expr& expr) { drift.Watch(expr, pursuit.old.get()); },
      [&](const Expr& other, const Expr& next) { drift.Watch(other * 1.0 < next * 1.0); });
  return true;
}

int64_t NoReviewUntil(const Forecast& forecast, bool repeats) {
  const AgentData& agent = forecast.agent;
  int64_t limit = forecast.limit;
  for (const PeriodicChange& increment : forecast.increments) {
    if (!IsCounted(agent, increment)) continue;
    const OutsideChanges* outside = FindOutsideChanges(agent.pursuit, increment.fact);
    if (outside == nullptr || increment.largest_part > outside->largest) {
      limit = std::min(limit, increment.pulse.first - 1);
    }
  }
  if (!repeats || !agent.pursuit.extras) return limit;
  for (const OutsideChanges& outside : agent.pursuit.extras->review.outside_changes) {
    if (limit <= 0) break;
    limit = LargestPassing(limit, [&](int64_t time) {
      return ChangesBy(agent, forecast.increments, outside, time) < outside.left;
    });
  }
  return limit;
}

void CountOutsideChanges(const AgentData& agent, std::span<const PeriodicChange> increments,
                         int64_t time, PlanReview& review) {
  for (OutsideChanges& outside : review.outside_changes) {
    outside.left -= ChangesBy(agent, increments, outside, time);
  }
}

}  // namespace goap::internal::inline agents
