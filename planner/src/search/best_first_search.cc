#include "planner/src/search/best_first_search.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"

namespace goap::internal::inline planner {
namespace {

// One estimate by landmarks costs as much as dozens of expansions, so easy searches never ask. A
// greedy search with nothing else to go by needs them soonest.
constexpr int64_t kFirstReview = 8192;
constexpr int64_t kFirstReviewIfGreedy = 256;
// Landmarks are not worth their time once the plan is known to cost this many times their estimate.
constexpr double kHopelessGap = 3;

}  // namespace

void BestFirstSearch::Start(Instance& instance, double weight, LmCutUse lm_cut, size_t max_bytes) {
  instance_ = &instance;
  weight_ = weight;
  // Nodes and queue entries are numbered in 32 bits.
  max_bytes_ = static_cast<size_t>(std::min<uint64_t>(max_bytes, uint64_t{32} << 30));
  const Problem& problem = instance.problem();
  start_respects_mutexes_ = problem.pdbs.RespectsMutexes(instance.start());
  is_plain_ = problem.task.is_plain() && !instance.has_extras() &&
              instance.numeric_goals().empty() && start_respects_mutexes_ &&
              problem.pdbs.databases.size() == 1 &&
              problem.pdbs.databases.front().wide_terms.empty();
  successor_.resize(problem.task.word_count());
  expanded_ = 0;
  use_lm_cut_ = false;
  lm_cut_bound_ = -1;
  trusts_pdbs_ =
      lm_cut == LmCutUse::kAsLastResort && start_respects_mutexes_ && !problem.pdbs.empty();
  next_review_ = weight > 1 && !trusts_pdbs_ ? kFirstReviewIfGreedy : kFirstReview;
  // An estimate takes longer the more operators there are.
  next_review_ = std::max<int64_t>(next_review_, problem.task.operator_count());

  lower_bound_ = initial_bound_ = QuickEstimate<false>(instance.start());
  Restart();
  if (instance.has_disabled()) {
    SetUpLmCut();
    if (!lm_cut_.MightReachGoal(instance.start())) current_ = {};
  }
  if (lower_bound_ == kInfinity) current_ = {};
}

void BestFirstSearch::Restart() {
  const uint64_t* const start = instance_->start();
  open_.Clear();
  is_exhaustive_ = true;
  nodes_.Clear(instance_->task().word_count());
  const uint32_t root = nodes_.Add<false>(nodes_.Find<false>(start), start,
                                          {0, lower_bound_, StateRegistry::kNone, kNoStep});
  current_ = {.node = root, .key = weight_ * lower_bound_, .estimated = true};
}

PlanStatus BestFirstSearch::Resume(int64_t& expansions, double upper_bound) {
  return instance_->task().word_count() == 1 ? Run<true>(expansions, upper_bound)
                                             : Run<false>(expansions, upper_bound);
}

template <bool kOneWord>
PlanStatus BestFirstSearch::Run(int64_t& expansions, double upper_bound) {
  while (true) {
    while (current_.node == StateRegistry::kNone) {
      if (open_.empty()) {
        return is_exhaustive_ ? PlanStatus::kUnreachable : PlanStatus::kLimitReached;
      }
      current_.key = open_.least_key();
      if (weight_ == 1) lower_bound_ = std::max(lower_bound_, current_.key);
      if (upper_bound < kInfinity && lower_bound_ >= upper_bound * (1 - kRounding)) {
        return PlanStatus::kUnreachable;
      }
      const OpenList::Edge edge = open_.Pop();
      current_.estimated = edge.op == kNoStep;
      current_.node = current_.estimated ? edge.node : Generate<kOneWord>(edge);
    }
    // A numeric goal that falls short says sooner than the goal's expression that this is not the
    // goal.
    const uint64_t* const words = nodes_.words<kOneWord>(current_.node);
    const auto falls_short = [words](const NumericGoal& numeric_goal) {
      return numeric_goal.Estimate(words) > 0;
    };
    if (std::ranges::none_of(instance_->numeric_goals(), falls_short) &&
        instance_->GoalHolds(words)) {
      return PlanStatus::kFound;
    }
    if (expansions == 0) return PlanStatus::kSearching;
    --expansions;
    if (++expanded_ == next_review_ && !ReviewLmCut()) return PlanStatus::kUnreachable;
    if (!use_lm_cut_ || current_.estimated || ReevaluateWithLmCut(current_.node, current_.key)) {
      Expand<kOneWord>(current_.node);
    }
    current_.node = StateRegistry::kNone;
    if (nodes_.bytes() + open_.bytes() > max_bytes_) return PlanStatus::kLimitReached;
  }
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

template <bool kOneWord>
void BestFirstSearch::Expand(uint32_t node) {
  const Task& task = instance_->task();
  const uint32_t last_op = nodes_[node].op;
  const bool prunes_moves = last_op != kNoStep && instance_->callbacks().empty();
  for (size_t index = 0; index < task.set_size(); ++index) {
    uint64_t set = instance_->Candidates<kOneWord>(nodes_.words<kOneWord>(node), index);
    if (prunes_moves) set &= task.AllowedAfter(last_op, index);
    // Queuing comes after all the lookups, so that their cache misses overlap.
    Successors found;
    const size_t count = is_plain_ ? EvaluatePlainSuccessors(node, index, set, found)
                                   : EvaluateSuccessors<kOneWord>(node, index, set, found);
    for (const auto& [key, op] : std::span(found).first(count)) open_.Push(key, {node, op});
  }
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
    const double estimate = std::max(QuickEstimate<kOneWord>(next), from.estimate - step);
    found[count] = {from.cost + step + weight_ * estimate, op};
    count += estimate != kInfinity;
  }
  return count;
}

// The same with no calls and no branches, which is where most game domains spend their time.
size_t BestFirstSearch::EvaluatePlainSuccessors(uint32_t node, size_t index, uint64_t set,
                                                Successors& found) const {
  const Task& task = instance_->task();
  const PatternDatabase& pdb = instance_->problem().pdbs.databases.front();
  const double unit = instance_->problem().pdbs.unit;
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

template <bool kOneWord>
inline double BestFirstSearch::QuickEstimate(const uint64_t* words) const {
  const PdbCollection& pdbs = instance_->problem().pdbs;
  const uint64_t first_word = words[0];
  double estimate = 0;
  if (start_respects_mutexes_ || pdbs.RespectsMutexes(kOneWord ? &first_word : words)) {
    const uint32_t distance = instance_->Distance<kOneWord>(words);
    estimate = distance < PatternDatabase::kDeadEnd ? distance * pdbs.unit : kInfinity;
  }
  for (const NumericGoal& numeric_goal : instance_->numeric_goals()) {
    estimate = std::max(estimate, numeric_goal.Estimate(kOneWord ? &first_word : words));
  }
  return estimate;
}

void BestFirstSearch::SetUpLmCut() {
  const Task& task = instance_->task();
  least_costs_.resize(task.operator_count());
  for (uint32_t op = 0; op < task.operator_count(); ++op) {
    least_costs_[op] =
        instance_->enabled(op) ? task.rules()[op].cost + instance_->extra_cost(op) : kInfinity;
  }
  lm_cut_.Reset(task, instance_->problem().relaxation, least_costs_, instance_->old());
}

bool BestFirstSearch::ReviewLmCut() {
  next_review_ *= 2;
  if (lm_cut_bound_ < 0) {
    SetUpLmCut();
    lm_cut_bound_ = lm_cut_.Estimate(instance_->start());
    if (lm_cut_bound_ == kInfinity) return false;
    // Beside PDBs they must know more than the whole search so far has found out.
    use_lm_cut_ = lm_cut_bound_ > (trusts_pdbs_ ? 1.25 * lower_bound_ : initial_bound_);
    use_lm_cut_ = use_lm_cut_ && lower_bound_ < kHopelessGap * lm_cut_bound_;
    // Otherwise they would be asked about all that the search has queued without them.
    if (use_lm_cut_) {
      const double lower_bound =
          std::exchange(lower_bound_, std::max(initial_bound_, lm_cut_bound_));
      Restart();
      lower_bound_ = std::max(lower_bound_, lower_bound);
    }
  }
  use_lm_cut_ = use_lm_cut_ && lower_bound_ < kHopelessGap * lm_cut_bound_;
  return true;
}

bool BestFirstSearch::ReevaluateWithLmCut(uint32_t node, double key) {
  const double estimate = lm_cut_.Estimate(nodes_.words<false>(node));
  if (estimate == kInfinity) return false;
  StateRegistry::Node& reached = nodes_[node];
  reached.estimate = std::max(reached.estimate, estimate);
  const double new_key = reached.cost + weight_ * reached.estimate;
  if (new_key <= key) return true;
  open_.Push(new_key, {node, kNoStep});
  return false;
}

void BestFirstSearch::GetPlan(Plan& plan) const {
  plan.steps.clear();
  for (uint32_t node = current_.node; node != 0; node = nodes_[node].parent) {
    Append({instance_->task().action(nodes_[node].op)}, plan.steps);
  }
  std::ranges::reverse(plan.steps);
  plan.cost = nodes_[current_.node].cost;
}

}  // namespace goap::internal::inline planner
