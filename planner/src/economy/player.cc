#include "planner/internal/player.h"

#include <algorithm>

#include "actions/internal/cycle.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// Beyond this, a double has no room for microseconds.
constexpr double kMostExactSeconds = 1e9;
// So few applications, or times round a cycle, are quicker played than jumped over.
constexpr int64_t kShortRun = 4;
// A closed form covers a real from one power of two to the next, which early in a run is not far.
// So many applications take about as long in a tight loop as the closed forms for them would.
constexpr int64_t kFirstTightRun = 192;
constexpr int64_t kLongestTightRun = 1024;
constexpr int64_t kLongestJumpInterval = 256;

bool CountsTime(const Playhead& head) { return head.simulation.foresight() == Foresight::kTimers; }

}  // namespace

Player::Player(const Domain& domain, std::span<const CostCallback> callbacks)
    : callbacks_(callbacks), action_count_(domain.action_count()) {
  for (const CostCallback& callback : callbacks) {
    std::vector<Expr>& reads = callback_reads_.emplace_back();
    for (const FactId fact : callback.reads) {
      if (Index(fact) >= domain.schema().fact_count()) continue;
      reads.push_back(Expr::Fact(fact, domain.schema()[fact].type()));
    }
  }
}

void Player::AddExtraCost(ExtraCost extra) {
  if (extra.cost == 0 || Index(extra.action) >= action_count_) return;
  extra_costs_.resize(action_count_);
  extra_costs_[Index(extra.action)] += Sanitized(extra.cost);
}

double Player::CostOf(ActionId action, const Playhead& head) {
  const State& facts = head.simulation.facts();
  double cost = 0;
  if (!CountsTime(head)) {
    const Code code = Postfix::Nodes(head.simulation.domain().action(action).cost);
    const Scalar own = Evaluate(code, facts);
    operations_ += std::ssize(code);
    if (!own.has_value() || own.real() < 0) return kInfinity;
    cost = own.real();
  }
  if (!extra_costs_.empty()) cost += extra_costs_[Index(action)];
  for (const CostCallback& callback : callbacks_) {
    if (callback.action == action && callback.cost) cost += Sanitized(callback.cost(facts));
  }
  return cost;
}

bool Player::PerformReady(ActionId action, Playhead& head) {
  const Time start = head.simulation.now();
  head.cost += CostOf(action, head);
  const bool done = head.cost < kInfinity && head.simulation.PerformReady(action);
  Spend(CountsTime(head) ? ToSeconds(head.simulation.now() - start) : 0, head);
  return done;
}

void Player::CountTime(Time start, Playhead& head) {
  Spend(ToSeconds(head.simulation.now() - start), head);
}

// Plans that take the same time cost the same, however their sums are rounded.
void Player::Spend(double cost, Playhead& head) {
  operations_ += 4 + head.simulation.TakeOperations();
  head.cost += cost;
  if (CountsTime(head) && head.cost < kMostExactSeconds) head.cost = ToSeconds(Seconds(head.cost));
}

bool Player::Play(std::span<const Step> steps, Playhead& head) {
  for (const Step& step : steps) {
    if (step.is_wait()) {
      if (!PlayWait(step, &step != &steps.back() ? &step + 1 : nullptr, head)) return false;
      continue;
    }
    const auto perform = [&] {
      return !step.is_loop() && head.simulation.CanStart(step.action) &&
             PerformReady(step.action, head);
    };
    int64_t left = step.times;
    if (step.is_loop() || left > kShortRun) {
      Repeater repeater =
          step.is_loop() ? Repeater(*this, step.repeat, {}) : Repeater(*this, step.action, {});
      while (left > 0) {
        const int64_t passes = repeater.Next(left, head);
        if ((passes == 0 && !perform()) || gave_up()) return false;
        left -= std::max<int64_t>(passes, 1);
      }
    }
    for (; left > 0; --left) {
      if (!perform() || gave_up()) return false;
    }
  }
  return true;
}

bool Player::PlayWait(const Step& wait, const Step* next, Playhead& head) {
  Simulation& simulation = head.simulation;
  const Time start = simulation.now();
  const bool is_for_next = !wait.deliberate && next != nullptr && next->is_action();
  const bool waited = is_for_next ? simulation.WaitFor(next->action, start + wait.wait)
                                  : simulation.Wait(wait.wait);
  CountTime(start, head);
  return waited && simulation.now() == start + wait.wait;
}

Repeater::Repeater(Player& player, std::span<const Step> body, const Options& options)
    : player_(player), body_(body), options_(options) {}

Repeater::Repeater(Player& player, ActionId action, const Options& options)
    : player_(player), run_{action}, body_(&run_, 1), options_(options) {}

int64_t Repeater::Next(int64_t limit, Playhead& head) {
  const Domain& domain = head.simulation.domain();
  if (actions_.empty()) {
    watched_.assign(options_.watched.begin(), options_.watched.end());
    for (const auto& [code, old] : watched_) {
      values_.push_back(Evaluate(code, head.simulation.facts(), old));
      player_.operations_ += std::ssize(code);
    }
    WatchCosts(body_, domain);
  }
  const bool is_run = run_.is_action();
  const bool is_due = --until_jump_ <= 0;
  int64_t passes = 0;
  bool has_paid = false;
  if (is_run && head.simulation.is_inert() && domain.action(run_.action).outcomes.empty()) {
    if (!is_due || limit <= kShortRun) return 0;
    passes = JumpOverRun(limit, head);
    has_paid = passes > 0;
  } else {
    // Two, so that a real has the same last bit before and after them.
    const int64_t cycle = 2 * Cycle::PassesPerPhase(head.simulation, pass_length_);
    const bool jumps = is_due && limit / kShortRun >= cycle;
    if (!jumps && is_run && !options_.throughout) return 0;
    const Playhead before = head;
    passes = jumps ? PlayAndJump(cycle, limit, head) : 0;
    has_paid = passes > cycle;
    if (jumps && passes == 0) head = before;
    if (passes == 0) passes = PlayAndJump(1, 1, head);
    if (passes == 0) head = before;
    if (passes > 0) pass_length_ = (head.simulation.now() - before.simulation.now()) / passes;
    player_.operations_ += 16;
  }
  if (is_due) {
    jump_interval_ = has_paid ? 1 : std::min(2 * jump_interval_, kLongestJumpInterval);
    until_jump_ = jump_interval_ / 2;
  }
  done_ += passes;
  return passes;
}

int64_t Repeater::JumpOverRun(int64_t limit, Playhead& head) {
  const double each = player_.CostOf(run_.action, head);
  if (each == kInfinity) return 0;
  const Time start = head.simulation.now();
  const auto jump = [&](int64_t most, Simulation::Form form) {
    return head.simulation.JumpOverRun(run_.action, most, form, {watched_.data(), watched_.size()},
                                       options_.moving);
  };
  const auto is_real = [](const Effect& effect) { return effect.value.type() >= Type::kReal; };
  const bool starts_tight =
      done_ == 0 && std::ranges::any_of(head.simulation.EffectsOf(run_.action), is_real);
  int64_t times =
      starts_tight ? jump(std::min(limit, kFirstTightRun), Simulation::Form::kTight) : 0;
  if (times == 0) {
    times = jump(limit, Simulation::Form::kClosed);
    // Where the closed form ends, a few applications as a rule lead to the next.
    tight_run_ = times > kShortRun ? kShortRun : std::min(8 * tight_run_, kLongestTightRun);
    if (limit - times > kShortRun)
      times += jump(std::min(limit - times, tight_run_), Simulation::Form::kTight);
  }
  const double seconds = CountsTime(head) ? ToSeconds(head.simulation.now() - start) : 0;
  player_.Spend(each * static_cast<double>(times) + seconds, head);
  return times;
}

bool Repeater::PlayPasses(int64_t passes, Playhead& head) {
  for (; passes > 0; --passes) {
    if (!player_.Play(body_, head)) return false;
    for (size_t i = 0; i < values_.size(); ++i) {
      player_.operations_ += std::ssize(watched_[i].code);
      if (Evaluate(watched_[i].code, head.simulation.facts(), watched_[i].old) != values_[i])
        return false;
    }
  }
  return true;
}

// Plays so many passes, and as many again as often as it can jump over them within the limit.
int64_t Repeater::PlayAndJump(int64_t passes, int64_t limit, Playhead& head) {
  if (passes == limit && !options_.throughout) return PlayPasses(passes, head) ? passes : 0;
  const double cost = head.cost;
  Cycle cycle(head.simulation);
  if (!PlayPasses(passes, head) || (options_.throughout && !cycle.HasKept(options_.watched)))
    return 0;
  const int64_t cycles = cycle.Repeat({actions_.data(), actions_.size()},
                                      {watched_.data(), watched_.size()}, limit / passes - 1);
  player_.Spend((head.cost - cost) * static_cast<double>(cycles), head);
  return passes * (1 + cycles);
}

void Repeater::WatchCosts(std::span<const Step> steps, const Domain& domain) {
  for (const Step& step : steps) {
    WatchCosts(step.repeat, domain);
    if (!step.is_action() || std::ranges::count(actions_, step.action) > 0) continue;
    actions_.push_back(step.action);
    watched_.push_back({Postfix::Nodes(domain.action(step.action).cost)});
    for (size_t i = 0; i < player_.callbacks_.size(); ++i) {
      if (player_.callbacks_[i].action != step.action) continue;
      for (const Expr& fact : player_.callback_reads_[i])
        watched_.push_back({Postfix::Nodes(fact)});
    }
  }
}

}  // namespace goap::internal::inline planner
