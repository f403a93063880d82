#include "planner/src/economy/tuner.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "planner/src/economy/investor.h"

namespace goap::internal::inline planner {
namespace {

// It ends after so many fruitless games for each taste.
constexpr size_t kFruitlessGames = 40;
// After so many for each taste, it gets less work if it is behind or finds nothing.
constexpr size_t kGamesToCatchUp = 4;
constexpr double kFruitfulGain = 1e-3;
// It gives up if so many games take too long before any is won.
constexpr size_t kMostUnfinished = 3;

// Exact at powers of two and straight between them, which is the same on every platform.
double RoughLog2(BigNumber number) {
  int exponent = 0;
  const double fraction = std::frexp(number.mantissa(), &exponent);
  return 512 * static_cast<double>(number.scale()) + exponent + 2 * fraction - 2;
}

bool IsPrice(const Subgoal& need) {
  return need.scales && !need.is_room && (need.waits || need.has_work) &&
         Bare(need.order()->more).size() == 1;
}

}  // namespace

RuleOfThumb::RuleOfThumb(Moves& moves, Means& means, std::span<const Taste> tastes,
                         const Position& start)
    : Habit(moves, means), tastes_(tastes), counts_(tastes.size()), branch_(start) {}

Coroutine<const Position*> RuleOfThumb::Choose(const Position& from, double bound,
                                               std::vector<Purchase>& order) {
  ranking_.clear();
  for (size_t i = 0; i < tastes_.size(); ++i) {
    if (const std::optional<double> price = PriceOf(i, from)) ranking_.emplace_back(*price, i);
  }
  std::ranges::sort(ranking_);
  for (const std::pair<double, size_t>& entry : ranking_) {
    const ActionId action = tastes_[entry.second].action;
    const Ticks before = moves_.work().used;
    const bool bought = co_await means_.Perform({action}, from, LimitsFor(bound), branch_);
    // To go on with something else would be another rule than the one that is tried.
    if (!bought && means_.has_met_bound()) break;
    if (!bought) continue;
    NoteWorkOfChoice(moves_.work().used - before);
    if (moves_.task().roles[action] == Role::kPrestige) {
      for (Count& count : counts_) count.in_run = 0;
    }
    ++counts_[entry.second].in_run;
    ++counts_[entry.second].in_all;
    order.push_back({action});
    co_return &branch_;
  }
  co_return nullptr;
}

std::optional<double> RuleOfThumb::PriceOf(size_t place, const Position& position) const {
  const Taste& taste = tastes_[place];
  if (counts_[place].in_all >= taste.most || !IsOffered(taste.action, position))
    return std::nullopt;
  const Role role = moves_.task().roles[taste.action];
  std::optional<BigNumber> price;
  for (const Subgoal& need : moves_.task().needs[Index(taste.action)]) {
    const bool comes = need.waits || (need.has_work && (!need.lasts || role == Role::kWork));
    if (IsPrice(need) && !price) {
      price = SidesOf(need, position, moves_).less;
    } else if ((!comes || need.is_room || role == Role::kPrestige) &&
               !moves_.Holds(need.condition, position)) {
      return std::nullopt;
    }
  }
  if (role == Role::kPrestige && GainOf(taste.action, position) < taste.least_gain)
    return std::nullopt;
  moves_.work().used += 20;
  return RoughLog2(price.value_or(0).Abs() + 1) + taste.bias +
         taste.satiety * static_cast<double>(counts_[place].in_run);
}

double RuleOfThumb::GainOf(ActionId prestige, const Position& position) const {
  const Preview preview(prestige, /*plenty=*/false, position, moves_);
  double gain = 0;
  for (const FactId fact : moves_.task().roles.bonuses) {
    const BigNumber before = ValueOf(position.simulation.facts(), fact).big();
    gain = std::max(gain, RoughLog2(preview.ValueOf(fact).Abs() + 8) - RoughLog2(before.Abs() + 8));
  }
  return gain;
}

Tuner::Tuner(Moves& moves, Means& means, Judge& judge, const Position& start, Ticks longest_game)
    : moves_(moves), means_(means), judge_(judge), start_(start), longest_game_(longest_game) {
  for (const ActionId action : moves.query().actions) {
    const Role role = moves.task().roles[action];
    const bool is_adjusted = std::ranges::count(moves.task().adjustments, action) > 0;
    const bool has_price = std::ranges::any_of(moves.task().needs[Index(action)], IsPrice);
    if (role == Role::kPrestige && !has_price) {
      tastes_.push_back({.action = action, .least_gain = 1});
    } else if (role == Role::kWork ? moves.IsLocked(action, start) : !is_adjusted) {
      tastes_.push_back({action});
    }
  }
  times_bought_.resize(tastes_.size());
  trial_ = tastes_;
}

bool Tuner::has_hope() const {
  return tastes_.size() > 1 && fruitless_ < kFruitlessGames * tastes_.size() &&
         unfinished_ < kMostUnfinished;
}

Ticks Tuner::handicap() const {
  const bool is_behind =
      score_ && judge_.best_score() < score_ && games_ > kGamesToCatchUp * tastes_.size();
  return (is_behind ? 4 : 1) *
         (1 + static_cast<Ticks>(fruitless_ / (kGamesToCatchUp * tastes_.size())));
}

Coroutine<> Tuner::TakeTurn() {
  ++games_;
  const std::optional<Score> before = score_;
  const bool is_kept = co_await Play();
  const bool has_paid = is_kept && before && *before - *score_ > before->Abs() * kFruitfulGain;
  fruitless_ = has_paid ? 0 : fruitless_ + 1;
  if (is_kept) std::swap(tastes_, trial_);
  // A change that has paid may well do so again.
  for (size_t i = 0; i < trial_.size(); ++i) {
    const Taste former = std::exchange(trial_[i], tastes_[i]);
    if (!has_paid) continue;
    trial_[i].bias += trial_[i].bias - former.bias;
    trial_[i].satiety += trial_[i].satiety - former.satiety;
    trial_[i].least_gain += trial_[i].least_gain - former.least_gain;
  }
  for (bool more = trial_ == tastes_; more; more = Below(3) == 0) Change();
  co_return {};
}

// Returns whether the trial has done no worse than the best.
Coroutine<bool> Tuner::Play() {
  const Work& work = moves_.work();
  const Ticks before = work.used;
  const Ticks deadline =
      before + (score_ ? std::min(4 * work_of_best_, longest_game_) : longest_game_);
  RuleOfThumb rule(moves_, means_, trial_, start_);
  Investor investor(moves_, judge_, rule, start_);
  const std::optional<Score> score =
      co_await investor.Play({.judging_share = 0.5, .deadline = deadline, .rival = score_});
  moves_.work().used += 2000;
  if (!score_ && !score && work.used >= deadline) ++unfinished_;
  if (!score || (score_ && *score > *score_)) co_return false;
  score_ = score;
  work_of_best_ = work.used - before;
  for (size_t i = 0; i < trial_.size(); ++i) times_bought_[i] = rule.times_bought(i);
  co_return true;
}

void Tuner::Change() {
  const size_t place = Below(trial_.size());
  Taste& taste = trial_[place];
  const double step =
      (Below(2) == 0 ? 1 : -1) * std::array{0.25, 0.5, 1.0, 1.0, 2.0, 4.0}[Below(6)];
  const size_t kind = Below(8);
  if (moves_.task().roles[taste.action] == Role::kPrestige && kind < 4) {
    taste.least_gain = std::max(taste.least_gain + step / 4, 0.0);
  } else if (kind < 5) {
    taste.bias += step;
  } else if (kind < 7) {
    // It turns about the middle of those that were bought.
    const double half = static_cast<double>(times_bought_[place]) / 2 + 1;
    taste.satiety += step / half;
    taste.bias -= Below(2) == 0 ? step : 0;
  } else {
    const int64_t bought = times_bought_[place];
    const auto fewer = static_cast<int64_t>(Below(static_cast<size_t>(bought) / 2 + 1));
    taste.most =
        taste.most != kForever && step > 0 ? kForever : std::max<int64_t>(bought - 1 - fewer, 0);
  }
}

}  // namespace goap::internal::inline planner
