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

void BestFirst::Start(Instance& instance, double weight, Landmarks landmarks, size_t max_bytes) {
  instance_ = &instance;
  weight_ = weight;
  // Nodes and queue entries are numbered in 32 bits.
  max_bytes_ = static_cast<size_t>(std::min<uint64_t>(max_bytes, uint64_t{32} << 30));
  const Problem& problem = instance.problem();
  start_is_covered_ = problem.tables.Cover(instance.start());
  is_plain_ = problem.task.is_plain() && !instance.has_extras() && instance.quotas().empty() &&
              start_is_covered_ && problem.tables.tables.size() == 1 &&
              problem.tables.tables.front().wide_terms.empty();
  successor_.resize(problem.task.word_count());
  expanded_ = 0;
  use_landmarks_ = false;
  landmark_floor_ = -1;
  trusts_tables_ =
      landmarks == Landmarks::kAsLastResort && start_is_covered_ && !problem.tables.empty();
  next_review_ = weight > 1 && !trusts_tables_ ? kFirstReviewIfGreedy : kFirstReview;
  // An estimate takes longer the more operators there are.
  next_review_ = std::max<int64_t>(next_review_, problem.task.operator_count());

  floor_ = first_floor_ = QuickEstimate<false>(instance.start());
  Restart();
  if (instance.has_disabled()) {
    SetUpLandmarks();
    if (!landmarks_.MightReachGoal(instance.start())) due_ = {};
  }
  if (floor_ == kInfinity) due_ = {};
}

void BestFirst::Restart() {
  const uint64_t* const start = instance_->start();
  frontier_.Clear();
  is_exhaustive_ = true;
  nodes_.Clear(instance_->task().word_count());
  const uint32_t root =
      nodes_.Add<false>(nodes_.Find<false>(start), start, {0, floor_, NodeStore::kNone, kStay});
  due_ = {.node = root, .key = weight_ * floor_, .estimated = true};
}

PlanStatus BestFirst::Resume(int64_t& expansions, double ceiling) {
  return instance_->task().word_count() == 1 ? Run<true>(expansions, ceiling)
                                             : Run<false>(expansions, ceiling);
}

template <bool kOneWord>
PlanStatus BestFirst::Run(int64_t& expansions, double ceiling) {
  while (true) {
    while (due_.node == NodeStore::kNone) {
      if (frontier_.empty()) {
        return is_exhaustive_ ? PlanStatus::kUnreachable : PlanStatus::kLimitReached;
      }
      due_.key = frontier_.least_key();
      if (weight_ == 1) floor_ = std::max(floor_, due_.key);
      if (ceiling < kInfinity && floor_ >= ceiling * (1 - kRounding)) {
        return PlanStatus::kUnreachable;
      }
      const Frontier::Edge edge = frontier_.Pop();
      due_.estimated = edge.op == kStay;
      due_.node = due_.estimated ? edge.node : Arrive<kOneWord>(edge);
    }
    // A quota that falls short says sooner than the goal's expression that this is not the goal.
    const uint64_t* const words = nodes_.words<kOneWord>(due_.node);
    const auto falls_short = [words](const Quota& quota) { return quota.Estimate(words) > 0; };
    if (std::ranges::none_of(instance_->quotas(), falls_short) && instance_->GoalHolds(words)) {
      return PlanStatus::kFound;
    }
    if (expansions == 0) return PlanStatus::kSearching;
    --expansions;
    if (++expanded_ == next_review_ && !ReviewLandmarks()) return PlanStatus::kUnreachable;
    if (!use_landmarks_ || due_.estimated || ConsultLandmarks(due_.node, due_.key)) {
      Expand<kOneWord>(due_.node);
    }
    due_.node = NodeStore::kNone;
    if (nodes_.bytes() + frontier_.bytes() > max_bytes_) return PlanStatus::kLimitReached;
  }
}

// Returns the node that the edge leads to, or none if there is as good a way there already.
template <bool kOneWord>
uint32_t BestFirst::Arrive(Frontier::Edge edge) {
  uint64_t one_word = 0;
  uint64_t* const state = kOneWord ? &one_word : successor_.data();
  const double step = instance_->Apply<kOneWord>(edge.op, nodes_.words<kOneWord>(edge.node), state);
  if (step < 0) return NodeStore::kNone;
  const NodeStore::Node& parent = nodes_[edge.node];
  const double cost = parent.cost + step;
  if (cost == kInfinity) {
    is_exhaustive_ = weight_ == 1;
    return NodeStore::kNone;
  }
  NodeStore::Slot& slot = nodes_.Find<kOneWord>(state);
  if (slot.node != NodeStore::kNone &&
      (weight_ != 1 || nodes_[slot.node].cost <= cost * (1 + kRounding))) {
    return NodeStore::kNone;
  }
  return nodes_.Add<kOneWord>(slot, state, {cost, parent.estimate - step, edge.node, edge.op});
}

template <bool kOneWord>
void BestFirst::Expand(uint32_t node) {
  const Task& task = instance_->task();
  const uint32_t last_op = nodes_[node].op;
  const bool has_past = last_op != kStay && instance_->callbacks().empty();
  for (size_t index = 0; index < task.set_size(); ++index) {
    uint64_t set = instance_->Candidates<kOneWord>(nodes_.words<kOneWord>(node), index);
    if (has_past) set &= task.Sequels(last_op, index);
    // Queuing comes after all the lookups, so that their cache misses overlap.
    Successors found;
    const size_t count =
        is_plain_ ? LookPlainly(node, index, set, found) : Look<kOneWord>(node, index, set, found);
    for (const auto& [key, op] : std::span(found).first(count)) frontier_.Push(key, {node, op});
  }
}

template <bool kOneWord>
size_t BestFirst::Look(uint32_t node, size_t index, uint64_t set, Successors& found) {
  const uint64_t first_word = *nodes_.words<kOneWord>(node);
  const uint64_t* const state = kOneWord ? &first_word : nodes_.words<kOneWord>(node);
  uint64_t one_word = 0;
  uint64_t* const next = kOneWord ? &one_word : successor_.data();
  const NodeStore::Node from = nodes_[node];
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
size_t BestFirst::LookPlainly(uint32_t node, size_t index, uint64_t set, Successors& found) const {
  const Task& task = instance_->task();
  const Table& table = instance_->problem().tables.tables.front();
  const double unit = instance_->problem().tables.unit;
  const double weight = weight_;
  const uint64_t state = *nodes_.words<true>(node);
  const NodeStore::Node from = nodes_[node];
  size_t count = 0;
  for (; set != 0; set &= set - 1) {
    const auto op = static_cast<uint32_t>(index * 64 + std::countr_zero(set));
    uint64_t next = 0;
    const double step = task.ApplyPlain(op, state, next);
    const uint32_t distance = table.Distance(table.ChunkPosition<true>(&next));
    found[count] = {from.cost + step + weight * std::max(distance * unit, from.estimate - step),
                    op};
    count += static_cast<size_t>(distance < Table::kDeadEnd) & task.Improves<true>(&state, &next);
  }
  return count;
}

template <bool kOneWord>
inline double BestFirst::QuickEstimate(const uint64_t* words) const {
  const Tables& tables = instance_->problem().tables;
  const uint64_t first_word = words[0];
  double estimate = 0;
  if (start_is_covered_ || tables.Cover(kOneWord ? &first_word : words)) {
    const uint32_t distance = instance_->Distance<kOneWord>(words);
    estimate = distance < Table::kDeadEnd ? distance * tables.unit : kInfinity;
  }
  for (const Quota& quota : instance_->quotas()) {
    estimate = std::max(estimate, quota.Estimate(kOneWord ? &first_word : words));
  }
  return estimate;
}

void BestFirst::SetUpLandmarks() {
  const Task& task = instance_->task();
  least_costs_.resize(task.operator_count());
  for (uint32_t op = 0; op < task.operator_count(); ++op) {
    least_costs_[op] =
        instance_->enabled(op) ? task.rules()[op].cost + instance_->extra_cost(op) : kInfinity;
  }
  landmarks_.Reset(task, instance_->problem().relaxation, least_costs_, instance_->old());
}

bool BestFirst::ReviewLandmarks() {
  next_review_ *= 2;
  if (landmark_floor_ < 0) {
    SetUpLandmarks();
    landmark_floor_ = landmarks_.Estimate(instance_->start());
    if (landmark_floor_ == kInfinity) return false;
    // Beside tables they must know more than the whole search so far has found out.
    use_landmarks_ = landmark_floor_ > (trusts_tables_ ? 1.25 * floor_ : first_floor_);
    use_landmarks_ = use_landmarks_ && floor_ < kHopelessGap * landmark_floor_;
    // Otherwise they would be asked about all that the search has queued without them.
    if (use_landmarks_) {
      const double floor = std::exchange(floor_, std::max(first_floor_, landmark_floor_));
      Restart();
      floor_ = std::max(floor_, floor);
    }
  }
  use_landmarks_ = use_landmarks_ && floor_ < kHopelessGap * landmark_floor_;
  return true;
}

bool BestFirst::ConsultLandmarks(uint32_t node, double key) {
  const double estimate = landmarks_.Estimate(nodes_.words<false>(node));
  if (estimate == kInfinity) return false;
  NodeStore::Node& reached = nodes_[node];
  reached.estimate = std::max(reached.estimate, estimate);
  const double new_key = reached.cost + weight_ * reached.estimate;
  if (new_key <= key) return true;
  frontier_.Push(new_key, {node, kStay});
  return false;
}

void BestFirst::GetPlan(Plan& plan) const {
  plan.steps.clear();
  for (uint32_t node = due_.node; node != 0; node = nodes_[node].parent) {
    Append({instance_->task().action(nodes_[node].op)}, plan.steps);
  }
  std::ranges::reverse(plan.steps);
  plan.cost = nodes_[due_.node].cost;
}

}  // namespace goap::internal::inline planner
