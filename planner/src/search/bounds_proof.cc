#include "planner/src/search/bounds_proof.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "actions/internal/domain_data.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

constexpr Ticks kTicksPerOperation = 25;

}  // namespace

void BoundsProof::Start(const Query& query, Work& work) {
  query_ = &query;
  const Domain& domain = *query.domain;
  start_.Assign(*query.start);
  old_.Assign(*query.old);
  reach_.Start(domain.schema(), start_, old_);
  for (const ActionId action : query.actions)
    AddTransitions(domain, action, query.foresight, reach_);
  AddTimeTransitions(domain, query.foresight, reach_);
  work.used +=
      30 * static_cast<Ticks>(domain.schema().fact_count()) + 10 * std::ssize(query.actions);
}

PlanStatus BoundsProof::Resume(Work& work) {
  while (!reach_.done()) {
    if (work.exhausted()) return PlanStatus::kSearching;
    work.used += kTicksPerOperation * reach_.Step();
  }
  return reach_.MayHold(query_->wants) ? PlanStatus::kLimitReached : PlanStatus::kUnreachable;
}

// Where the enclosure has the best value that a fact can have, no start is better than one within
// it.
bool BoundsProof::RestsOn(FactId fact, const Relevance& relevance) const {
  const uint8_t interest = relevance.interests[Index(fact)];
  if (interest == 0) return false;
  const auto reads_old = [fact](const Expr& want) {
    return std::ranges::any_of(Postfix::Nodes(want), [fact](const Node& node) {
      return node.op == Op::kOld && node.bits == Index(fact);
    });
  };
  const Field& field = Packing::Fields(query_->domain->schema())[Index(fact)];
  if (!IsNumber(field.type) || (interest & kEitherWay) == 0 || reach_.used_parity() ||
      std::ranges::any_of(query_->wants, reads_old))
    return true;
  const Interval range = RangeOf(field);
  return ((interest & kUp) != 0 && IsLess(reach_[fact].high, range.high)) ||
         ((interest & kDown) != 0 && IsLess(range.low, reach_[fact].low));
}

}  // namespace goap::internal::inline planner
