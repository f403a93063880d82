#include "planner/src/economy/investment_search.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "actions/internal/domain_data.h"
#include "planner/src/task/costs.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/postfix.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline planner {
namespace {

// A range that holds fewer applications than this is left to the search of single steps.
constexpr double kLongRun = 200;
// Estimating from a state takes time in the square of the number of actions.
constexpr size_t kMaxActionsSuited = 512;

// No search of single steps gets so far.
constexpr double kFarSteps = 1e6;

constexpr size_t kMaxWidth = 4096;
// The share by which a bulk purchase may change a level, at a width of 1.
constexpr double kBulk = 1.0 / 16;
// So many ever longer batches are tried after the last one that paid.
constexpr int kBatchTrials = 4;

// These count pieces of subplans.
constexpr int64_t kQuickRolloutPieces = 1 << 10;
constexpr int64_t kInvestmentPieces = 1 << 17;
constexpr int64_t kRolloutPieces = 1 << 23;
constexpr int64_t kReplayPieces = 1 << 13;
// Once there is a plan, an iteration is given this much, or twice what the iteration that found it
// took.
constexpr int64_t kIterationPieces = 1 << 20;
// Where investments may pay only in combination, fast mode widens iterations that take less than
// this.
constexpr int64_t kFastPieces = 1 << 12;
// The search ends after so much work has not lowered the cost by a notable factor.
constexpr int64_t kPatiencePieces = 1 << 16;
constexpr int64_t kPatiencePiecesWithoutPlan = 1 << 22;
constexpr double kNotable = 0.9995;

// Whether a fact's range has room for a long run of the effect.
bool CanRunLong(const Effect& effect, const Fact& fact) {
  const Code code = Postfix::Nodes(effect.value);
  if (!IsNumber(fact.type()) || !Reads(code, effect.fact)) return false;
  const double range = Scalar::From(fact.max).real() - Scalar::From(fact.min).real();
  const std::optional<Increment> increment = AsIncrement(effect);
  if (increment && increment->amount.back().op == Op::kConstant) {
    return range > kLongRun * std::abs(ConstantOf(increment->amount.back()).real());
  }
  return fact.type() == Type::kReal || range > kLongRun;
}

// How much work it takes for a saving to make up for its price, if work costs `ratio` times as much
// afterward. Of two investments that are both to be made, the one with the lower figure goes first.
double Payback(double price, double ratio) { return ratio < 1 ? price / (1 - ratio) : kInfinity; }

}  // namespace

bool InvestmentSearch::Suits(const Domain& domain, std::span<const ActionId> actions,
                             std::span<const Expr> wants) {
  if (wants.empty() || actions.size() > kMaxActionsSuited) return false;
  return std::ranges::any_of(actions, [&](ActionId id) {
    return std::ranges::any_of(PlannedEffects(domain, id), [&](const Effect& effect) {
      return CanRunLong(effect, domain.schema()[effect.fact]);
    });
  });
}

void InvestmentSearch::Start(const Query& query, Mode mode, size_t max_bytes) {
  query_ = query;
  mode_ = mode;
  max_bytes_ = max_bytes;
  economy_.Build(query_);
  gaps_.Reset(query_, economy_);
  estimator_.Reset(query_, economy_);
  subplan_.Reset(query_, economy_);
  state_ = *query.start;
  level_mask_.assign(Packing::Words(state_).size(), ~uint64_t{0});
  const std::span<const Field> fields = Packing::Fields(query.domain->schema());
  for (uint32_t fact = 0; fact < fields.size(); ++fact) {
    if (economy_.stock_bit(FactId{fact}) != 0) fields[fact].Write(level_mask_.data(), 0);
  }
  width_ = 1;
  batch_cost_ = best_batch_cost_ = 0;
  batch_trials_ = kBatchTrials;
  max_iteration_pieces_ = kForever;
  met_plateau_ = false;
  fruitless_pieces_ = 0;
  best_cost_ = plan_cost_ = kInfinity;
  best_node_ = kNoIndex;
  plan_.clear();
  replayed_.clear();
  StartIteration();
  double dearest = 0;
  for (uint32_t action = 0; action < query.actions.size(); ++action) {
    const double cost = CostOf(query, action, *query.start);
    if (cost < kInfinity) dearest = std::max(dearest, cost);
  }
  const double distance = estimator_.CostOfAchiever(EconomyModel::kGoal);
  goal_is_far_ = distance < kInfinity && distance > kFarSteps * dearest;
}

PlanStatus InvestmentSearch::Resume() {
  for (const double before = plan_cost_; plan_cost_ == before; DoPiece()) {
    if (phase_ == Phase::kEnded) return PlanStatus::kLimitReached;
    if (query_.work->exhausted()) return PlanStatus::kSearching;
  }
  return PlanStatus::kFound;
}

void InvestmentSearch::GetPlan(Plan& plan) const {
  plan.steps.assign(plan_.begin(), plan_.end());
  plan.cost = plan_cost_;
}

void InvestmentSearch::DoPiece() {
  ++(phase_ == Phase::kRollout ? rollout_pieces_ : search_pieces_);
  query_.work->used += 20;
  if (phase_ == Phase::kSelect) return Select();
  const MeansEndsPlanner::Status status = subplan_.DoPiece();
  if (phase_ == Phase::kReplay && bytes() > max_bytes_) {
    phase_ = Phase::kEnded;
  } else if (status == MeansEndsPlanner::Status::kRunning && --pieces_left_ > 0) {
    return;
  } else if (phase_ == Phase::kRollout) {
    EndRollout(status);
  } else if (phase_ == Phase::kInvest) {
    EndInvestment(status);
  } else {
    EndReplayed(status);
  }
}

void InvestmentSearch::StartIteration() {
  children_.clear();
  queue_.clear();
  words_.clear();
  free_slots_.clear();
  parents_.clear();
  seen_.Clear();
  nearest_.Reset(width_);
  most_productive_.Reset(width_);
  rollout_.node = kNoIndex;
  dropped_any_ = false;
  search_pieces_ = rollout_pieces_ = 0;
  next_replay_ = kReplayPieces;
  cost_before_iteration_ = best_cost_;
  gaps_.Load(*query_.start);
  estimator_.Update(*query_.start, gaps_);
  Push({.distance = estimator_.CostOfAchiever(EconomyModel::kGoal),
        .scarcity = estimator_.Scarcity().rank(),
        .slot = Store(*query_.start)});
  phase_ = Phase::kSelect;
}

// Decides whether to iterate again, and how.
void InvestmentSearch::EndIteration() {
  const bool paid = best_cost_ < cost_before_iteration_ * kNotable;
  fruitless_pieces_ = paid ? 0 : fruitless_pieces_ + search_pieces_ + rollout_pieces_;
  if (paid) best_batch_cost_ = batch_cost_;
  if (has_plan() && max_iteration_pieces_ == kForever) {
    max_iteration_pieces_ = std::max(kIterationPieces, 2 * search_pieces_);
  }
  phase_ = Phase::kEnded;
  const bool looks_further = met_plateau_ && search_pieces_ < kFastPieces;
  if (has_plan() && mode_ == Mode::kFast && !looks_further) return;

  double trip = 0;
  for (const Achiever& achiever : economy_.achievers())
    trip = std::max(trip, estimator_.RoundTrip(achiever));
  if (has_plan() && mode_ != Mode::kFast && trip > 0 && batch_trials_ > 0) {
    batch_trials_ = paid ? kBatchTrials : batch_trials_ - 1;
    batch_cost_ = std::max(2 * batch_cost_, trip);
    fruitless_pieces_ = 0;
  } else {
    const int64_t patience = has_plan() ? kPatiencePieces : kPatiencePiecesWithoutPlan;
    const bool was_trial = batch_cost_ != best_batch_cost_;
    if (!was_trial && (!dropped_any_ || width_ >= kMaxWidth || fruitless_pieces_ > patience))
      return;
    if (was_trial) fruitless_pieces_ = 0;
    batch_cost_ = best_batch_cost_;
    width_ *= 4;
  }
  StartIteration();
}

// Takes the next node from the queue, and starts on its subplans unless it is dropped.
void InvestmentSearch::Select() {
  if (bytes() > max_bytes_) {
    // What was found so far is still finished, but a wider iteration would not fit either.
    queue_.clear();
    words_.clear();
    free_slots_.clear();
    seen_.Clear();
    dropped_any_ = false;
  }
  const bool is_over =
      queue_.empty() || queue_.front().cost >= best_cost_ || search_pieces_ > max_iteration_pieces_;
  // Plans are handed over at the end of an iteration, and now and then in case work is cut short.
  if (is_over && rollout_.node != kNoIndex) return StartRollout(/*is_last_resort=*/true);
  if (best_node_ != kNoIndex && (is_over || !has_plan() || search_pieces_ >= next_replay_))
    return StartReplay();
  if (is_over) return EndIteration();

  const Entry entry = Pop();
  const uint64_t hash = HashLevels(state_);
  if (seen_.Contains(hash)) return;
  const double distance = entry.distance;
  const bool is_near = nearest_.Admit(distance);
  if (!most_productive_.Admit(entry.scarcity) && !is_near && distance > 0) {
    dropped_any_ = true;
    return;
  }
  gaps_.Load(state_);
  estimator_.Update(state_, gaps_);
  seen_.Insert(hash);
  parents_.push_back(entry.link);
  cost_ = entry.cost;
  achiever_ = EconomyModel::kGoal;

  const double estimate = cost_ + distance;
  if (rollout_.node == kNoIndex || estimate <= rollout_.estimate) {
    rollout_.node = static_cast<uint32_t>(parents_.size() - 1);
    rollout_.cost = cost_;
    rollout_.estimate = estimate;
    rollout_.ran_long = false;
    rollout_.state = state_;
  }
  // Finishing gets at most half the work. Where it takes long, it waits until it is due, that is
  // until no further investment seems able to beat it.
  const bool is_due = rollout_.estimate <= cost_;
  if (distance == 0 || (rollout_pieces_ <= search_pieces_ && (is_due || !rollout_.ran_long))) {
    StartRollout(is_due);
  } else {
    StartNextInvestment();
  }
}

void InvestmentSearch::StartRollout(bool is_last_resort) {
  phase_ = Phase::kRollout;
  StartSubplan(rollout_.state, nullptr, EconomyModel::kGoal, best_cost_ - rollout_.cost,
               is_last_resort ? kRolloutPieces : kQuickRolloutPieces);
  rollout_.ran_long = is_last_resort;
}

void InvestmentSearch::EndRollout(MeansEndsPlanner::Status status) {
  if (status == MeansEndsPlanner::Status::kDone && rollout_.cost + subplan_.cost() < best_cost_) {
    best_cost_ = rollout_.cost + subplan_.cost();
    best_node_ = rollout_.node;
  }
  if (status != MeansEndsPlanner::Status::kRunning || rollout_.ran_long) rollout_.node = kNoIndex;
  rollout_.ran_long = true;
  StartNextInvestment();
}

void InvestmentSearch::StartNextInvestment() {
  const std::span<const Achiever> achievers = economy_.achievers();
  while (achiever_ + 1 < achievers.size()) {
    if (!achievers[++achiever_].invests) continue;
    phase_ = Phase::kInvest;
    return StartSubplan(state_, &estimator_, achiever_, best_cost_ - cost_, kInvestmentPieces);
  }
  QueueChildren();
  phase_ = Phase::kSelect;
}

void InvestmentSearch::EndInvestment(MeansEndsPlanner::Status status) {
  dropped_any_ |= subplan_.is_bulk();
  if (status == MeansEndsPlanner::Status::kDone && !seen_.Contains(HashLevels(subplan_.state()))) {
    const CostEstimator& after = subplan_.Estimates();
    const double distance = after.CostOfAchiever(EconomyModel::kGoal);
    const Product scarcity = after.Scarcity();
    const double spent = estimator_.Worth(gaps_) - estimator_.Worth(subplan_.gaps());
    const double price = subplan_.cost() + std::max(spent, 0.0);
    children_.push_back(
        {.entry = {.cost = cost_ + subplan_.cost(),
                   .distance = distance,
                   .scarcity = scarcity.rank(),
                   .worth = after.Worth(subplan_.gaps()),
                   .link = {static_cast<uint32_t>(parents_.size() - 1), achiever_},
                   .slot = Store(subplan_.state())},
         .paybacks = {Payback(price, distance / estimator_.CostOfAchiever(EconomyModel::kGoal)),
                      Payback(price, scarcity.DividedBy(estimator_.Scarcity()))}});
  }
  StartNextInvestment();
}

// Queues the children that pay back nearly as soon as the best. One that shows no gain cannot be
// judged so, and is left to the beam filters.
void InvestmentSearch::QueueChildren() {
  std::array<double, 2> soonest = {kInfinity, kInfinity};
  for (const Child& child : children_) {
    for (size_t i = 0; i < 2; ++i) soonest[i] = std::min(soonest[i], child.paybacks[i]);
  }
  const double slack = 1 + static_cast<double>(width_ - 1) / 8;
  for (const Child& child : children_) {
    const auto is_soon = [&](size_t i) {
      return child.paybacks[i] < kInfinity && child.paybacks[i] <= soonest[i] * slack;
    };
    const bool is_plateau = child.paybacks[0] == kInfinity && child.paybacks[1] == kInfinity;
    met_plateau_ |= is_plateau;
    if (is_soon(0) || is_soon(1) || is_plateau) {
      Push(child.entry);
    } else {
      free_slots_.push_back(child.entry.slot);
      dropped_any_ = true;
    }
  }
  children_.clear();
}

void InvestmentSearch::StartReplay() {
  to_replay_.assign(1, EconomyModel::kGoal);
  for (ParentLink link = parents_[best_node_]; link.parent != kNoIndex;
       link = parents_[link.parent]) {
    to_replay_.push_back(link.achiever);
  }
  best_node_ = kNoIndex;
  replayed_cost_ = 0;
  phase_ = Phase::kReplay;
  ReplayNext(*query_.start);
}

void InvestmentSearch::ReplayNext(const State& from) {
  StartSubplan(from, nullptr, to_replay_.back(), kInfinity, kRolloutPieces);
  to_replay_.pop_back();
}

void InvestmentSearch::EndReplayed(MeansEndsPlanner::Status status) {
  replayed_cost_ += subplan_.cost();
  // A subplan can only go differently this time if a cost callback is not pure.
  if (status == MeansEndsPlanner::Status::kDone && !to_replay_.empty())
    return ReplayNext(subplan_.state());
  if (status == MeansEndsPlanner::Status::kDone) {
    plan_.assign(replayed_.begin(), replayed_.end());
    plan_cost_ = replayed_cost_;
  }
  replayed_.clear();
  next_replay_ = search_pieces_ + std::max(search_pieces_ / 4, kReplayPieces);
  phase_ = Phase::kSelect;
}

void InvestmentSearch::StartSubplan(const State& from, const CostEstimator* estimator,
                                    uint32_t achiever, double max_cost, int64_t pieces) {
  pieces_left_ = pieces;
  subplan_.Start(from, estimator, achiever,
                 {.bulk = kBulk / static_cast<double>(width_),
                  .batch_cost = batch_cost_,
                  .max_cost = max_cost,
                  .steps = phase_ == Phase::kReplay ? &replayed_ : nullptr});
}

// A total order, so that the search does not depend on how the heap is implemented.
bool InvestmentSearch::Later(const Entry& a, const Entry& b) {
  return std::tie(a.cost, a.distance, b.worth, a.link.parent, a.link.achiever) >
         std::tie(b.cost, b.distance, a.worth, b.link.parent, b.link.achiever);
}

uint32_t InvestmentSearch::Store(const State& state) {
  const size_t size = Packing::Words(state).size();
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<uint32_t>(words_.size() / size));
    words_.resize(words_.size() + size);
  }
  const uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  std::ranges::copy(Packing::Words(state), &words_[slot * size]);
  return slot;
}

void InvestmentSearch::Push(const Entry& entry) {
  queue_.push_back(entry);
  std::ranges::push_heap(queue_, Later);
}

// Also loads the node's state.
InvestmentSearch::Entry InvestmentSearch::Pop() {
  std::ranges::pop_heap(queue_, Later);
  const Entry entry = queue_.back();
  queue_.pop_back();
  const std::span<uint64_t> words = Packing::Words(state_);
  std::copy_n(&words_[entry.slot * words.size()], words.size(), words.begin());
  free_slots_.push_back(entry.slot);
  return entry;
}

// Two nodes with the same hash are merged, which at worst loses a plan.
uint64_t InvestmentSearch::HashLevels(const State& state) const {
  uint64_t hash = 0;
  for (size_t i = 0; i < level_mask_.size(); ++i) {
    hash ^= Packing::Words(state)[i] & level_mask_[i];
    for (int round = 0; round < 2; ++round) {
      hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
    }
  }
  return hash ^ (hash >> 32);
}

size_t InvestmentSearch::bytes() const {
  return queue_.size() * sizeof(Entry) + words_.size() * sizeof(uint64_t) +
         parents_.size() * sizeof(ParentLink) + seen_.bytes() +
         (replayed_.size() + plan_.size()) * sizeof(Step);
}

}  // namespace goap::internal::inline planner
