#include "planner/src/portfolio/schedule.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "planner/src/search/neighborhood_search.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// No search of single steps improves on a plan of so many, let alone proves it.
constexpr double kLongPlan = 2000;
// In an economy, A* seldom gets to the end of a plan of more than so many.
constexpr double kShortPlan = 200;
// A plan whose runs are so long on average is that of an economy, where greedy search rarely does
// better.
constexpr double kLongRuns = 6;
// Good PDBs settle most searches within the first, and the better A* nearly all within the second.
constexpr Ticks kHeadStart = 300'000;
constexpr Ticks kOpening = 8'000'000;
// Jumps could otherwise use up the headroom of counters.
constexpr Ticks kMostGreedyTicks = Ticks{1} << 40;
// What the proof of a plan with runs gets before it is judged.
constexpr Ticks kLeastProofTicks = 2'000'000;

}  // namespace

void Schedule::Start(Mode mode, Ticks budget, const Outlook& outlook) {
  *this = {};
  mode_ = mode;
  has_prices_ = outlook.has_prices;
  budget_ = budget;
  if (outlook.pdbs_reach_goal) head_start_ = std::min(kHeadStart, budget / 4);
  if (outlook.pdbs_reach_goal || !outlook.has_numbers) opening_ = std::min(kOpening, budget / 4);
  at(Method::kBounds).ended = !outlook.has_numbers;
  at(Method::kEconomy).ended = !outlook.has_runs;
  at(Method::kNeighbors).ended = true;
  at(Method::kGreedy).ended = mode == Mode::kOptimal;
  at(Method::kLandmarks).ended = mode == Mode::kFast;
}

void Schedule::NoteWork(Method method, Ticks ticks) {
  at(method).pass += static_cast<double>(ticks) / std::max(Share(method), 1.0);
  at(method).spent += ticks;
  total_ += ticks;
  // One that has to wait saves up no turns.
  for (size_t i = 0; i < kMethodCount; ++i) {
    if (Share(static_cast<Method>(i)) == 0)
      records_[i].pass = std::max(records_[i].pass, at(method).pass);
  }
}

void Schedule::NotePlan(Method method, const Plan& plan) {
  if (method != Method::kNeighbors) finder_ = method;
  cost_ = plan.cost;
  const Length length = LengthOf(plan.steps);
  runs_ = length.steps;
  steps_ = length.singles;
  at(method).spent_at_gain = at(method).spent;
  at(Method::kNeighbors).ended = steps_ > NeighborhoodSearch::kLongestPlan;
}

void Schedule::NoteBound(Method method, double lower_bound) {
  if (first_bound_ == kInfinity) first_bound_ = lower_bound;
  if (lower_bound <= at(method).bound) return;
  at(method).bound = lower_bound;
  at(method).spent_at_gain = at(method).spent;
}

std::optional<Method> Schedule::Next() const {
  std::optional<Method> next;
  for (size_t i = 0; i < kMethodCount; ++i) {
    const auto method = static_cast<Method>(i);
    if (Share(method) > 0 && (!next || at(method).pass < at(*next).pass)) next = method;
  }
  return next;
}

bool Schedule::landmarks_lead() const {
  const Record& landmarks = at(Method::kLandmarks);
  const Record& tables = at(Method::kTables);
  return !landmarks.ended && std::pair(landmarks.bound, tables.spent_at_gain) >
                                 std::pair(tables.bound, landmarks.spent_at_gain);
}

double Schedule::Share(Method method) const {
  const Record& record = at(method);
  if (record.ended) return 0;
  if (spent(Method::kTables) < head_start_ && !has_ended(Method::kTables))
    return method == Method::kTables ? 4 : method == Method::kBounds ? 1 : 0;
  if (method == Method::kEconomy) return ShareOfEconomy();
  if (has_plan() &&
      (mode_ == Mode::kFast || method == Method::kBounds || (IsInvesting() && steps_ > kLongPlan)))
    return 0;
  if (method == Method::kBounds) return 8;
  const bool in_opening = total_ < opening_;
  if (method == Method::kGreedy) {
    if (in_opening && has_plan()) return 1;
    if (GreedyIsOutclassed() || record.spent > kMostGreedyTicks) return 0;
    return !has_plan() || record.spent < 16 * record.spent_at_gain ? 12 : 4;
  }
  if (method == Method::kNeighbors) {
    if (ProofIsOutOfReach() && record.spent > std::max(budget_ / 256, 8 * record.spent_at_gain))
      return 0;
    return in_opening || HasLongRuns() ? 1 : 4;
  }
  if (ProofIsOutOfReach()) return 0;
  return (method == Method::kLandmarks) == landmarks_lead() ? (in_opening ? 24 : 4) : 1;
}

// Its first plan buys nothing, so even a fast search waits until it is settled.
double Schedule::ShareOfEconomy() const {
  const Ticks spent = at(Method::kEconomy).spent;
  const bool is_promising = std::max(longest_way_, steps_) > kProvablePlan && spent < kOpening;
  if (mode_ != Mode::kOptimal && !economy_is_settled_ &&
      (has_prices_ || is_promising || (longest_way_ > kLongPlan && !has_plan()))) {
    return 256;
  }
  if (mode_ != Mode::kOptimal && has_prices_ && steps_ > kShortPlan) return 128;
  if (IsInvesting()) return HasLongRuns() ? 16 : has_prices_ ? 4 : 1;
  return has_plan() && mode_ == Mode::kFast ? 0 : spent < kOpening ? 4 : 1;
}

bool Schedule::IsInvesting() const {
  return finder_ == Method::kEconomy && !has_ended(Method::kEconomy);
}

bool Schedule::HasLongRuns() const { return steps_ > kLongRuns * runs_; }

bool Schedule::GreedyIsOutclassed() const {
  if (finder_ != Method::kEconomy || !(has_prices_ || HasLongRuns() || steps_ > kLongPlan))
    return false;
  return steps_ > kLongPlan || spent(Method::kGreedy) > budget_ / (HasLongRuns() ? 256 : 8);
}

// In an economy, the work of A* grows at least with the square of the cost that it has ruled out,
// since both the length of a run and the place of each purchase in it vary.
bool Schedule::ProofIsOutOfReach() const {
  const Ticks proving = spent_on_proof();
  if (mode_ == Mode::kOptimal || finder_ != Method::kEconomy || proving < kLeastProofTicks)
    return false;
  const double bound = std::max(at(Method::kTables).bound, at(Method::kLandmarks).bound);
  const double progress = (bound - first_bound_) / (cost_ - first_bound_);
  return static_cast<double>(proving) >
         progress * progress * static_cast<double>(proving + budget_ - total_);
}

}  // namespace goap::internal::inline planner
