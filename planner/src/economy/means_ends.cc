#include "planner/src/economy/means_ends.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "actions/internal/domain_data.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/steps.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kMaxTasks = 64;
constexpr int kMaxPasses = 4;

constexpr double kGrowthPerChoice = 1.0 / 16;

// So few applications are quicker made one by one than proven uniform.
constexpr int64_t kShortRun = 6;

}  // namespace

void Errand::Reset(const Query& query, const Economy& economy) {
  query_ = &query;
  economy_ = &economy;
  gauge_.Reset(query, economy);
  own_appraisal_.Reset(query, economy);
  // Tasks are referred to while others are added.
  tasks_.reserve(kMaxTasks);
}

void Errand::Start(const State& from, const Appraisal* appraisal, uint32_t offer,
                   const Options& options) {
  options_ = options;
  state_ = from;
  gauge_.Load(state_);
  appraisal_ = appraisal;
  cost_ = 0;
  applied_own_offer_ = false;
  const bool works = gauge_.Try(economy_->offers()[offer], Gauge::Trial::kActual);
  status_ = works ? Status::kRunning : Status::kFailed;
  const double bulk = std::floor(gauge_.TimesToDouble() * options.bulk);
  is_bulk_ = bulk > 1 && bulk < kInfinity;
  tasks_.assign(1, {.phase = Phase::kGather, .offer = offer, .times = is_bulk_ ? bulk : 1});
}

Errand::Status Errand::Tick() {
  if (status_ != Status::kRunning) return status_;
  Task& task = tasks_.back();
  if (task.phase == Phase::kChoose) {
    Choose(task);
  } else if (task.phase == Phase::kGather) {
    Gather(task);
  } else if (task.demand == nullptr) {
    RunOwnOffer(task);
  } else {
    RunSupplier(task);
  }
  if (!(cost_ < options_.max_cost)) status_ = Status::kFailed;
  return status_;
}

// Picks a supplier for what is still missing, or ends the task.
void Errand::Choose(Task& task) {
  task.gap_before = gauge_.Gap(*task.demand);
  task.amount_before = gauge_.Amount(*task.demand, task.demand->more);
  const double amount = task.gap_before + task.margin;
  const std::span<const uint32_t> links = economy_->suppliers(*task.demand);
  uint32_t best = kNoIndex;
  for (uint32_t i = 0; amount > 0 && i < links.size(); ++i) {
    if ((task.failed >> (i % 64) & 1) != 0) continue;
    if (!CanSupply(task, economy_->links()[links[i]].offer, amount)) continue;
    if (best == kNoIndex ||
        Appraise().CostByLink(links[i], amount) < Appraise().CostByLink(links[best], amount)) {
      best = i;
    }
  }
  if (best == kNoIndex) {
    tasks_.pop_back();
    return;
  }
  task.supplier = best;
  task.offer = economy_->links()[links[best]].offer;
  Provide(task, amount);
}

bool Errand::CanSupply(const Task& task, uint32_t index, double amount) {
  // Nothing may serve its own needs.
  for (size_t i = 0; i + 1 < tasks_.size(); ++i) {
    if (tasks_[i].offer == index) return false;
  }
  const Offer& offer = economy_->offers()[index];
  const bool drains = offer.drain_demand != kNoIndex;
  if (!gauge_.Try(offer, drains ? Gauge::Trial::kTypical : Gauge::Trial::kActual)) return false;
  const double gain = gauge_.Gain(*task.demand);
  if (!(gain > 0)) return false;
  if (task.demand->kind == Demand::Kind::kEqual && gain > amount && !drains) return false;
  return std::ranges::none_of(economy_->needs(offer), [&](const Need& need) {
    const Demand& demand = economy_->demands()[need.demand];
    return IsCap(demand, Use(need), task.demand) && gauge_.Gap(demand) > 0;
  });
}

// Works out how many applications of the supplier to gather for.
void Errand::Provide(Task& task, double amount) {
  const Offer& offer = economy_->offers()[task.offer];
  const bool drains = offer.drain_demand != kNoIndex;
  gauge_.Try(offer, drains ? Gauge::Trial::kTypical : Gauge::Trial::kActual);
  task.times = amount < kInfinity ? amount / gauge_.Gain(*task.demand) : 1;
  if (!drains) task.times = std::max(std::ceil(task.times), 1.0);
  task.times =
      std::min({task.times, gauge_.TimesToFill(*task.demand), std::numeric_limits<double>::max()});
  for (const Need& need : economy_->needs(offer)) {
    const Demand& demand = economy_->demands()[need.demand];
    const double use = Use(need);
    if (use > 0 && !demand.is_threshold()) {
      task.times = std::min(task.times, 1.0);
    } else if (IsCap(demand, use, task.demand)) {
      task.times = std::min(task.times, 1 + std::floor(-gauge_.Gap(demand) / use));
    }
  }
  task.phase = Phase::kGather;
  task.need = 0;
  task.pass = 0;
  task.awaits_need = task.pass_did_work = false;
}

// Starts a task for the next need that is short, or moves on to running the offer.
void Errand::Gather(Task& task) {
  const Offer& offer = economy_->offers()[task.offer];
  const std::span<const Need> needs = economy_->needs(offer);
  if (!needs.empty()) gauge_.Try(offer, Gauge::Trial::kTypical);
  for (; task.need < needs.size(); ++task.need) {
    const Need& need = needs[task.need];
    const Demand& demand = economy_->demands()[need.demand];
    const double gap = gauge_.Gap(demand);
    double use = demand.is_threshold() ? Use(need) : 0;
    if (IsCap(demand, use, task.demand)) use = 0;
    // A need provides for the first application by holding, but a drained stock does not.
    const double covered = need.demand == offer.drain_demand ? 0 : 1;
    double margin = task.times > covered ? (task.times - covered) * use : 0;
    if (std::exchange(task.awaits_need, false)) {
      if (gap > 0) return EndTurn(task);
      if (gap + margin > 0) task.times = covered == 0 ? -gap / use : 1 + std::floor(-gap / use);
      continue;
    }
    // Going back is not worth it for a little that was used up on the way.
    if (gap + (task.pass == 0 ? margin : margin / 2) <= 0) continue;
    if (task.pass == kMaxPasses || tasks_.size() == kMaxTasks) {
      if (gap > 0) return EndTurn(task);
      continue;
    }
    if (task.demand == nullptr && options_.outing > 0 && use > 0 && demand.stocks != 0) {
      const double unit = Appraise().UnitCost(need.demand);
      if (unit > 0) margin = std::max(margin, options_.outing / unit - gap);
    }
    task.awaits_need = task.pass_did_work = true;
    tasks_.push_back({.demand = &demand, .margin = margin});
    return;
  }
  if (std::exchange(task.pass_did_work, false) && needs.size() > 1) {
    task.need = 0;
    ++task.pass;
  } else {
    task.phase = Phase::kRun;
  }
}

void Errand::RunOwnOffer(Task& task) {
  const Offer& offer = economy_->offers()[task.offer];
  if (offer.action == kNoIndex) {
    const State* old = query_->old != nullptr ? query_->old : query_->start;
    status_ = AllHold(query_->wants, state_, old) ? Status::kDone : Status::kFailed;
    return;
  }
  const int64_t done = Apply(offer, task.times, nullptr);
  applied_own_offer_ |= done > 0;
  task.times -= static_cast<double>(done);
  if (done == 0 || task.times <= 0) EndTurn(task);
}

// Applies the supplier for as long as it can be applied and helps.
void Errand::RunSupplier(Task& task) {
  const Offer& offer = economy_->offers()[task.offer];
  const double amount = gauge_.Gap(*task.demand) + task.margin;
  if (amount <= 0) {
    tasks_.pop_back();
    return;
  }
  if (offer.action == kNoIndex || !gauge_.Try(offer, Gauge::Trial::kActual)) return EndTurn(task);
  const double gain = gauge_.Gain(*task.demand);
  if (!(gain > 0)) {
    // What a drained stock yields may be rounded down, so that it takes more than it seemed to.
    const bool may_need_more =
        offer.drain_demand != kNoIndex && task.pass < kMaxPasses && !HasHelped(task);
    if (!may_need_more) return EndTurn(task);
    task.times *= 4;
    task.phase = Phase::kGather;
    task.need = 0;
    ++task.pass;
    return;
  }
  const Demand& demand = *task.demand;
  const double times = amount < kInfinity ? amount / gain : 1;
  double limit =
      demand.kind == Demand::Kind::kEqual ? std::floor(times) : std::max(std::ceil(times), 1.0);
  if (demand.compounds) {
    // The best supplier depends on how much there is, so the choice is made again as that grows.
    const double growth = std::abs(gauge_.Amount(demand, demand.more)) * kGrowthPerChoice;
    limit = std::min(limit, std::floor(growth / gain) + 1);
  }
  const bool applied = limit >= 1 && Apply(offer, limit, task.margin == 0 ? &demand : nullptr) > 0;
  if (!applied || demand.compounds) EndTurn(task);
}

// The task's offer can do no more for now. If it helped at all, it may be chosen again.
void Errand::EndTurn(Task& task) {
  if (task.demand == nullptr) {
    status_ = applied_own_offer_ ? Status::kDone : Status::kFailed;
    return;
  }
  if (!HasHelped(task)) task.failed |= uint64_t{1} << (task.supplier % 64);
  task.phase = Phase::kChoose;
}

bool Errand::HasHelped(const Task& task) const {
  const Demand& demand = *task.demand;
  const double gap = gauge_.Gap(demand);
  // A vast gap does not show a small gain.
  return gap < task.gap_before || (gap == task.gap_before && demand.is_threshold() &&
                                   gauge_.Amount(demand, demand.more) > task.amount_before &&
                                   gap > gauge_.Amount(demand, demand.more));
}

// Applies an action up to `limit` times in one exact jump that does not pass the point where
// `until` comes true, and returns how often.
int64_t Errand::Apply(const Offer& offer, double limit, const Demand* until) {
  const ActionId id = query_->actions[offer.action];
  const Action& action = query_->domain->action(id);
  const std::vector<Expr>& needs = PlannedNeeds(*query_->domain, id);
  if (!AllHold(needs, state_)) return 0;
  const double cost = CostOf(*query_, offer.action, state_);
  if (cost == kInfinity) return 0;
  int64_t times = limit < kTwoTo63 ? static_cast<int64_t>(limit) : kForever;
  if (times <= kShortRun) {
    times = ApplyEffects(offer.effects, state_) ? 1 : 0;
  } else {
    Run run(state_, offer.effects, times);
    run.Watch(needs);
    run.Watch(action.cost);
    if (until != nullptr)
      run.Watch(until->code, query_->old != nullptr ? query_->old : query_->start);
    for (const CostCallback& callback : query_->cost_callbacks) {
      if (callback.action != id) continue;
      for (const FactId fact : callback.reads) run.Watch(fact);
    }
    times = run.times();
    run.Apply(times, state_);
  }
  if (times == 0) return 0;
  cost_ += cost * static_cast<double>(times);
  gauge_.Update(state_, offer.effects);
  appraisal_ = nullptr;
  if (options_.steps != nullptr) Append({id, times}, *options_.steps);
  return times;
}

// How much of one of its needs the offer that was last tried uses up.
double Errand::Use(const Need& need) const {
  if (need.link == kNoIndex) return 0;
  return std::max(-gauge_.Gain(economy_->demands()[need.demand]), 0.0);
}

const Appraisal& Errand::Appraise() {
  if (appraisal_ == nullptr) {
    own_appraisal_.Update(state_, gauge_);
    appraisal_ = &own_appraisal_;
  }
  return *appraisal_;
}

}  // namespace goap::internal::inline planner
