#include "planner/src/search/best_first_search.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

constexpr int kFirstStubbornCredit = 64;
constexpr int kMostStubbornCredit = 1024;

}  // namespace

void BestFirstSearch::Start(Instance& instance, double weight, Guidance guidance, Work& work) {
  instance_ = &instance;
  weight_ = weight;
  uses_landmarks_ = guidance == Guidance::kLandmarks;
  const Task& task = instance.task();
  const DeleteRelaxation& relaxation = instance.problem().relaxation;
  const std::span<const PatternDatabase> databases = instance.pdbs().databases;
  is_plain_ = !uses_landmarks_ && task.is_plain() && !instance.has_extras() &&
              instance.numeric_goals().empty() && instance.has_pdbs() && databases.size() == 1 &&
              databases.front().wide_terms.empty();
  successor_.resize(task.word_count());
  is_exhaustive_ = true;
  open_.Clear();
  nodes_.Clear(task.word_count());

  const uint64_t* const start = instance.start();
  lower_bound_ = instance.QuickEstimate<false>(start);
  current_ = nodes_.Add<false>(nodes_.Find<false>(start), start,
                               {0, lower_bound_, StateRegistry::kNone, Task::kNoOperator});
  stubborn_credit_ = uses_landmarks_ && instance.callbacks().empty() ? kFirstStubbornCredit : 0;
  if (uses_landmarks_ || instance.has_disabled()) {
    lm_cut_.Reset(task, relaxation, instance.LeastCosts(), start, instance.old());
    if (!lm_cut_.MightReachGoal(start, work)) lower_bound_ = kInfinity;
  }
  if (uses_landmarks_) {
    landmarks_.Clear();
    stubborn_sets_.Reset(task, relaxation, instance.LeastCosts(), instance.old());
  }
  if (lower_bound_ == kInfinity) current_ = StateRegistry::kNone;
}

PlanStatus BestFirstSearch::Resume(Work& work, double upper_bound, size_t max_bytes) {
  cutoff_ = weight_ == 1 ? upper_bound * (1 - kRounding) : kInfinity;
  return instance_->task().word_count() == 1 ? Run<true>(work, max_bytes)
                                             : Run<false>(work, max_bytes);
}

template <bool kOneWord>
PlanStatus BestFirstSearch::Run(Work& work, size_t max_bytes) {
  const Task& task = instance_->task();
  const Ticks apply_ticks = instance_->apply_ticks();
  const Ticks successor_ticks = apply_ticks + instance_->estimate_ticks() + 10;
  const Ticks state_ticks = 30 + task.candidate_ticks() + task.goal_ticks();
  while (true) {
    while (current_ == StateRegistry::kNone) {
      if (open_.empty())
        return is_exhaustive_ ? PlanStatus::kUnreachable : PlanStatus::kLimitReached;
      if (weight_ == 1) lower_bound_ = std::max(lower_bound_, open_.least_key());
      if (lower_bound_ > cutoff_) return PlanStatus::kUnreachable;
      if (work.exhausted()) return PlanStatus::kSearching;
      work.used += open_.pop_ticks() + apply_ticks + nodes_.lookup_ticks();
      current_ = Generate<kOneWord>(open_.Pop());
    }
    if (IsGoal(nodes_.words<kOneWord>(current_))) return PlanStatus::kFound;
    if (work.exhausted()) return PlanStatus::kSearching;
    const uint32_t node = std::exchange(current_, StateRegistry::kNone);
    if (!uses_landmarks_ || EstimateByLandmarks(node, work)) {
      const int64_t successors = Expand<kOneWord>(node, FindStubbornSet(node, work));
      work.used += state_ticks + successors * successor_ticks;
    }
    if (bytes() > max_bytes) return PlanStatus::kLimitReached;
  }
}

// A numeric goal that falls short says sooner than the goal's expression that this is not the goal.
inline bool BestFirstSearch::IsGoal(const uint64_t* words) const {
  const auto falls_short = [words](const NumericGoal& numeric_goal) {
    return numeric_goal.Estimate(words) > 0;
  };
  return std::ranges::none_of(instance_->numeric_goals(), falls_short) &&
         instance_->GoalHolds(words);
}

// Returns the node that the edge leads to, or none if there is as good a way there already.
template <bool kOneWord>
uint32_t BestFirstSearch::Generate(OpenList::Edge edge) {
  uint64_t one_word = 0;
  uint64_t* const state = kOneWord ? &one_word : successor_.data();
  const double step = instance_->Apply<kOneWord>(edge.op, nodes_.words<kOneWord>(edge.node), state);
  if (step < 0) return StateRegistry::kNone;
  const StateRegistry::Node& parent = nodes_[edge.node];
  const double cost = parent.cost + step;
  if (cost == kInfinity) {
    is_exhaustive_ = weight_ == 1;
    return StateRegistry::kNone;
  }
  StateRegistry::Slot& slot = nodes_.Find<kOneWord>(state);
  if (slot.node != StateRegistry::kNone &&
      (weight_ != 1 || nodes_[slot.node].cost <= cost * (1 + kRounding))) {
    return StateRegistry::kNone;
  }
  return nodes_.Add<kOneWord>(slot, state, {cost, parent.estimate - step, edge.node, edge.op});
}

bool BestFirstSearch::EstimateByLandmarks(uint32_t node, Work& work) {
  StateRegistry::Node& reached = nodes_[node];
  const double estimate = lm_cut_.Estimate(
      nodes_.words<false>(node), work,
      node == 0 ? LandmarkCut::Landmarks::kNone : landmarks_[reached.parent], reached.op);
  reached.estimate = std::max(reached.estimate, estimate);
  const bool is_of_use = estimate < kInfinity && reached.cost + estimate <= cutoff_;
  landmarks_.Push(is_of_use ? lm_cut_.Keep() : LandmarkCut::Landmarks::kNone);
  return is_of_use;
}

inline const uint64_t* BestFirstSearch::FindStubbornSet(uint32_t node, Work& work) {
  if (stubborn_credit_ == 0) return nullptr;
  const uint64_t* const words = nodes_.words<false>(node);
  const std::span<const uint64_t> set = stubborn_sets_.Find(words, work);
  int all = 0;
  int kept = 0;
  for (size_t index = 0; index < instance_->task().set_size(); ++index) {
    const uint64_t candidates = instance_->Candidates<false>(words, index);
    all += std::popcount(candidates);
    kept += std::popcount(candidates & set[index]);
  }
  stubborn_credit_ =
      std::min(stubborn_credit_ + (4 * kept < 3 * all ? 3 : -1), kMostStubbornCredit);
  return set.data();
}

template <bool kOneWord>
int64_t BestFirstSearch::Expand(uint32_t node, const uint64_t* stubborn_set) {
  const Task& task = instance_->task();
  const uint32_t last_op = nodes_[node].op;
  // Stubborn sets may have pruned the very move that makes another redundant.
  const bool prunes_moves = node != 0 && !uses_landmarks_ && instance_->callbacks().empty();
  int64_t successors = 0;
  for (size_t index = 0; index < task.set_size(); ++index) {
    uint64_t set = instance_->Candidates<kOneWord>(nodes_.words<kOneWord>(node), index);
    if (prunes_moves) set &= task.AllowedAfter(last_op, index);
    if (stubborn_set != nullptr) set &= stubborn_set[index];
    if (set == 0) continue;
    // Queuing comes after all the lookups, so that their cache misses overlap.
    Successors found;
    const size_t count = is_plain_ ? EvaluatePlainSuccessors(node, index, set, found)
                                   : EvaluateSuccessors<kOneWord>(node, index, set, found);
    for (const auto& [key, op] : std::span(found).first(count)) {
      if (key <= cutoff_) open_.Push(key, {node, op});
    }
    successors += is_plain_ ? static_cast<int64_t>(count) : std::popcount(set);
  }
  return successors;
}

template <bool kOneWord>
size_t BestFirstSearch::EvaluateSuccessors(uint32_t node, size_t index, uint64_t set,
                                           Successors& found) {
  const uint64_t first_word = *nodes_.words<kOneWord>(node);
  const uint64_t* const state = kOneWord ? &first_word : nodes_.words<kOneWord>(node);
  uint64_t one_word = 0;
  uint64_t* const next = kOneWord ? &one_word : successor_.data();
  const StateRegistry::Node from = nodes_[node];
  size_t count = 0;
  for (; set != 0; set &= set - 1) {
    const auto op = static_cast<uint32_t>(index * 64 + std::countr_zero(set));
    const double step = instance_->Apply<kOneWord>(op, state, next);
    if (step < 0 || !instance_->task().Improves<kOneWord>(state, next)) continue;
    // A step cannot bring the goal closer than what it costs.
    double estimate = std::max(instance_->QuickEstimate<kOneWord>(next), from.estimate - step);
    if (uses_landmarks_) estimate = std::max(estimate, lm_cut_.EstimateAfter(op));
    found[count] = {from.cost + step + weight_ * estimate, op};
    count += estimate != kInfinity;
  }
  return count;
}

// The same with no calls and no branches, which is where most game domains spend their time.
size_t BestFirstSearch::EvaluatePlainSuccessors(uint32_t node, size_t index, uint64_t set,
                                                Successors& found) const {
  const Task& task = instance_->task();
  const PatternDatabase& pdb = instance_->pdbs().databases.front();
  const double unit = instance_->pdbs().unit;
  const double weight = weight_;
  const uint64_t state = *nodes_.words<true>(node);
  const StateRegistry::Node from = nodes_[node];
  size_t count = 0;
  for (; set != 0; set &= set - 1) {
    const auto op = static_cast<uint32_t>(index * 64 + std::countr_zero(set));
    uint64_t next = 0;
    const double step = task.ApplyPlain(op, state, next);
    const uint32_t distance = pdb.Distance(pdb.ChunkPosition<true>(&next));
    found[count] = {from.cost + step + weight * std::max(distance * unit, from.estimate - step),
                    op};
    count += static_cast<size_t>(distance < PatternDatabase::kDeadEnd) &
             task.Improves<true>(&state, &next);
  }
  return count;
}

void BestFirstSearch::GetPlan(Plan& plan) const {
  plan.steps.clear();
  for (uint32_t node = current_; node != 0; node = nodes_[node].parent) {
    Append({instance_->task().action(nodes_[node].op)}, plan.steps);
  }
  std::ranges::reverse(plan.steps);
  plan.cost = nodes_[current_].cost;
}

}  // namespace goap::internal::inline planner
