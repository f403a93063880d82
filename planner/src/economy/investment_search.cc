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
// Appraising a state takes time in the square of the number of actions.
constexpr size_t kMaxActionsSuited = 512;

constexpr size_t kMaxWidth = 4096;
// The share by which a bulk purchase may change a level, at a width of 1.
constexpr double kBulk = 1.0 / 16;
// So many ever longer outings are tried after the last one that paid.
constexpr int kOutingTrials = 4;

// Work is counted in the ticks of errands.
constexpr int kTicksPerExpansion = 48;
constexpr int64_t kQuickFinishTicks = 1 << 10;
constexpr int64_t kInvestmentTicks = 1 << 17;
constexpr int64_t kFinishTicks = 1 << 23;
// Once there is a plan, a sweep is given this much, or twice what the sweep that found it took.
constexpr int64_t kSweepTicks = 1 << 20;
// Where investments may pay only in combination, fast mode widens sweeps that take less than this.
constexpr int64_t kFastTicks = 1 << 12;
// The search ends after so much work has not lowered the cost by a notable factor.
constexpr int64_t kPatienceTicks = 1 << 16;
constexpr int64_t kPatienceTicksWithoutPlan = 1 << 22;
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

bool RunSearch::Suits(const Domain& domain, std::span<const ActionId> actions,
                      std::span<const Expr> wants) {
  if (wants.empty() || actions.size() > kMaxActionsSuited) return false;
  return std::ranges::any_of(actions, [&](ActionId id) {
    return std::ranges::any_of(PlannedEffects(domain, id), [&](const Effect& effect) {
      return CanRunLong(effect, domain.schema()[effect.fact]);
    });
  });
}

void RunSearch::Start(const Query& query, Mode mode, size_t max_bytes) {
  query_ = query;
  mode_ = mode;
  max_bytes_ = max_bytes;
  economy_.Build(query_);
  gauge_.Reset(query_, economy_);
  appraisal_.Reset(query_, economy_);
  errand_.Reset(query_, economy_);
  state_ = *query.start;
  level_mask_.assign(Packing::Words(state_).size(), ~uint64_t{0});
  const std::span<const Field> fields = Packing::Fields(query.domain->schema());
  for (uint32_t fact = 0; fact < fields.size(); ++fact) {
    if (economy_.stock_bit(FactId{fact}) != 0) fields[fact].Write(level_mask_.data(), 0);
  }
  width_ = 1;
  outing_ = best_outing_ = 0;
  outing_trials_ = kOutingTrials;
  max_sweep_ticks_ = kForever;
  met_plateau_ = false;
  fruitless_ticks_ = 0;
  best_cost_ = plan_cost_ = kInfinity;
  best_node_ = kNoIndex;
  plan_.clear();
  retraced_.clear();
  StartSweep();
}

PlanStatus RunSearch::Resume(int64_t& expansions) {
  for (; phase_ != Phase::kEnded && expansions > 0; --expansions) Expand();
  if (phase_ != Phase::kEnded) return PlanStatus::kSearching;
  return has_plan() ? PlanStatus::kFound : PlanStatus::kLimitReached;
}

void RunSearch::GetPlan(Plan& plan) const {
  plan.steps.assign(plan_.begin(), plan_.end());
  plan.cost = plan_cost_;
}

void RunSearch::Expand() {
  for (int tick = 0; tick < kTicksPerExpansion && phase_ != Phase::kEnded; ++tick) {
    ++(phase_ == Phase::kFinish ? finish_ticks_ : search_ticks_);
    if (phase_ == Phase::kSelect) {
      Select();
      continue;
    }
    const Errand::Status status = errand_.Tick();
    if (phase_ == Phase::kRetrace && BytesInUse() > max_bytes_) {
      phase_ = Phase::kEnded;
    } else if (status == Errand::Status::kRunning && --ticks_left_ > 0) {
      continue;
    } else if (phase_ == Phase::kFinish) {
      EndFinish(status);
    } else if (phase_ == Phase::kInvest) {
      EndInvestment(status);
    } else {
      EndLeg(status);
    }
  }
}

void RunSearch::StartSweep() {
  children_.clear();
  queue_.clear();
  words_.clear();
  free_slots_.clear();
  trails_.clear();
  seen_.Clear();
  nearest_.Reset(width_);
  most_productive_.Reset(width_);
  finish_.node = kNoIndex;
  dropped_any_ = false;
  search_ticks_ = finish_ticks_ = 0;
  cost_before_sweep_ = best_cost_;
  gauge_.Load(*query_.start);
  appraisal_.Update(*query_.start, gauge_);
  Push({.distance = appraisal_.CostOfOffer(Economy::kGoal),
        .scarcity = appraisal_.Scarcity().rank(),
        .slot = Store(*query_.start)});
  phase_ = Phase::kSelect;
}

// Decides whether to sweep again, and how.
void RunSearch::EndSweep() {
  const bool paid = best_cost_ < cost_before_sweep_ * kNotable;
  fruitless_ticks_ = paid ? 0 : fruitless_ticks_ + search_ticks_ + finish_ticks_;
  if (paid) best_outing_ = outing_;
  if (has_plan() && max_sweep_ticks_ == kForever) {
    max_sweep_ticks_ = std::max(kSweepTicks, 2 * search_ticks_);
  }
  phase_ = Phase::kEnded;
  const bool looks_further = met_plateau_ && search_ticks_ < kFastTicks;
  if (has_plan() && mode_ == Mode::kFast && !looks_further) return;

  double trip = 0;
  for (const Offer& offer : economy_.offers()) trip = std::max(trip, appraisal_.RoundTrip(offer));
  if (has_plan() && mode_ != Mode::kFast && trip > 0 && outing_trials_ > 0) {
    outing_trials_ = paid ? kOutingTrials : outing_trials_ - 1;
    outing_ = std::max(2 * outing_, trip);
    fruitless_ticks_ = 0;
  } else {
    const int64_t patience = has_plan() ? kPatienceTicks : kPatienceTicksWithoutPlan;
    const bool was_trial = outing_ != best_outing_;
    if (!was_trial && (!dropped_any_ || width_ >= kMaxWidth || fruitless_ticks_ > patience)) return;
    if (was_trial) fruitless_ticks_ = 0;
    outing_ = best_outing_;
    width_ *= 4;
  }
  StartSweep();
}

// Takes the next node from the queue, and starts on its errands unless it is dropped.
void RunSearch::Select() {
  if (BytesInUse() > max_bytes_) {
    // What was found so far is still finished, but a wider sweep would not fit either.
    queue_.clear();
    words_.clear();
    free_slots_.clear();
    seen_.Clear();
    dropped_any_ = false;
  }
  const bool is_over =
      queue_.empty() || queue_.front().cost >= best_cost_ || search_ticks_ > max_sweep_ticks_;
  // Plans are handed over at the end of a sweep, and the first at once in case work is cut short.
  if (is_over && finish_.node != kNoIndex) return StartFinish(/*is_last_resort=*/true);
  if (best_node_ != kNoIndex && (is_over || !has_plan())) return StartRetrace();
  if (is_over) return EndSweep();

  const Entry entry = Pop();
  const uint64_t hash = HashLevels(state_);
  if (seen_.Contains(hash)) return;
  const double distance = entry.distance;
  const bool is_near = nearest_.Admit(distance);
  if (!most_productive_.Admit(entry.scarcity) && !is_near && distance > 0) {
    dropped_any_ = true;
    return;
  }
  gauge_.Load(state_);
  appraisal_.Update(state_, gauge_);
  seen_.Insert(hash);
  trails_.push_back(entry.trail);
  cost_ = entry.cost;
  offer_ = Economy::kGoal;

  const double estimate = cost_ + distance;
  if (finish_.node == kNoIndex || estimate <= finish_.estimate) {
    finish_.node = static_cast<uint32_t>(trails_.size() - 1);
    finish_.cost = cost_;
    finish_.estimate = estimate;
    finish_.ran_long = false;
    finish_.state = state_;
  }
  // Finishing gets at most half the work. Where it takes long, it waits until it is due, that is
  // until no further investment seems able to beat it.
  const bool is_due = finish_.estimate <= cost_;
  if (distance == 0 || (finish_ticks_ <= search_ticks_ && (is_due || !finish_.ran_long))) {
    StartFinish(is_due);
  } else {
    StartNextInvestment();
  }
}

void RunSearch::StartFinish(bool is_last_resort) {
  phase_ = Phase::kFinish;
  StartErrand(finish_.state, nullptr, Economy::kGoal, best_cost_ - finish_.cost,
              is_last_resort ? kFinishTicks : kQuickFinishTicks);
  finish_.ran_long = is_last_resort;
}

void RunSearch::EndFinish(Errand::Status status) {
  if (status == Errand::Status::kDone && finish_.cost + errand_.cost() < best_cost_) {
    best_cost_ = finish_.cost + errand_.cost();
    best_node_ = finish_.node;
  }
  if (status != Errand::Status::kRunning || finish_.ran_long) finish_.node = kNoIndex;
  finish_.ran_long = true;
  StartNextInvestment();
}

void RunSearch::StartNextInvestment() {
  const std::span<const Offer> offers = economy_.offers();
  while (offer_ + 1 < offers.size()) {
    if (!offers[++offer_].invests) continue;
    phase_ = Phase::kInvest;
    return StartErrand(state_, &appraisal_, offer_, best_cost_ - cost_, kInvestmentTicks);
  }
  QueueChildren();
  phase_ = Phase::kSelect;
}

void RunSearch::EndInvestment(Errand::Status status) {
  dropped_any_ |= errand_.is_bulk();
  if (status == Errand::Status::kDone && !seen_.Contains(HashLevels(errand_.state()))) {
    const Appraisal& after = errand_.Appraise();
    const double distance = after.CostOfOffer(Economy::kGoal);
    const Product scarcity = after.Scarcity();
    const double spent = appraisal_.Worth(gauge_) - appraisal_.Worth(errand_.gauge());
    const double price = errand_.cost() + std::max(spent, 0.0);
    children_.push_back(
        {.entry = {.cost = cost_ + errand_.cost(),
                   .distance = distance,
                   .scarcity = scarcity.rank(),
                   .worth = after.Worth(errand_.gauge()),
                   .trail = {static_cast<uint32_t>(trails_.size() - 1), offer_},
                   .slot = Store(errand_.state())},
         .paybacks = {Payback(price, distance / appraisal_.CostOfOffer(Economy::kGoal)),
                      Payback(price, scarcity.DividedBy(appraisal_.Scarcity()))}});
  }
  StartNextInvestment();
}

// Queues the children that pay back nearly as soon as the best. One that shows no gain cannot be
// judged so, and is left to the fronts.
void RunSearch::QueueChildren() {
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

void RunSearch::StartRetrace() {
  legs_.assign(1, Economy::kGoal);
  for (Trail trail = trails_[best_node_]; trail.parent != kNoIndex; trail = trails_[trail.parent]) {
    legs_.push_back(trail.offer);
  }
  best_node_ = kNoIndex;
  retraced_cost_ = 0;
  phase_ = Phase::kRetrace;
  StartNextLeg(*query_.start);
}

void RunSearch::StartNextLeg(const State& from) {
  StartErrand(from, nullptr, legs_.back(), kInfinity, kFinishTicks);
  legs_.pop_back();
}

void RunSearch::EndLeg(Errand::Status status) {
  retraced_cost_ += errand_.cost();
  // A leg can only go differently this time if a cost callback is not pure.
  if (status == Errand::Status::kDone && !legs_.empty()) return StartNextLeg(errand_.state());
  if (status == Errand::Status::kDone) {
    plan_.assign(retraced_.begin(), retraced_.end());
    plan_cost_ = retraced_cost_;
  }
  retraced_.clear();
  phase_ = Phase::kSelect;
}

void RunSearch::StartErrand(const State& from, const Appraisal* appraisal, uint32_t offer,
                            double max_cost, int64_t ticks) {
  ticks_left_ = ticks;
  errand_.Start(from, appraisal, offer,
                {.bulk = kBulk / static_cast<double>(width_),
                 .outing = outing_,
                 .max_cost = max_cost,
                 .steps = phase_ == Phase::kRetrace ? &retraced_ : nullptr});
}

// A total order, so that the search does not depend on how the heap is implemented.
bool RunSearch::Later(const Entry& a, const Entry& b) {
  return std::tie(a.cost, a.distance, b.worth, a.trail.parent, a.trail.offer) >
         std::tie(b.cost, b.distance, a.worth, b.trail.parent, b.trail.offer);
}

uint32_t RunSearch::Store(const State& state) {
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

void RunSearch::Push(const Entry& entry) {
  queue_.push_back(entry);
  std::ranges::push_heap(queue_, Later);
}

// Also loads the node's state.
RunSearch::Entry RunSearch::Pop() {
  std::ranges::pop_heap(queue_, Later);
  const Entry entry = queue_.back();
  queue_.pop_back();
  const std::span<uint64_t> words = Packing::Words(state_);
  std::copy_n(&words_[entry.slot * words.size()], words.size(), words.begin());
  free_slots_.push_back(entry.slot);
  return entry;
}

// Two nodes with the same hash are merged, which at worst loses a plan.
uint64_t RunSearch::HashLevels(const State& state) const {
  uint64_t hash = 0;
  for (size_t i = 0; i < level_mask_.size(); ++i) {
    hash ^= Packing::Words(state)[i] & level_mask_[i];
    for (int round = 0; round < 2; ++round) {
      hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
    }
  }
  return hash ^ (hash >> 32);
}

size_t RunSearch::BytesInUse() const {
  return queue_.size() * sizeof(Entry) + words_.size() * sizeof(uint64_t) +
         trails_.size() * sizeof(Trail) + seen_.bytes() +
         (retraced_.size() + plan_.size()) * sizeof(Step);
}

}  // namespace goap::internal::inline planner
