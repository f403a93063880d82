#include "planner/src/heuristics/relaxed_plan.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

// Sums stay finite, so that only a dead end is infinite.
constexpr double kLargestEstimate = 1e300;
// Supplies have needs of their own. They are followed for so many links of a chain.
constexpr int kSupplyPasses = 8;

}  // namespace

void RelaxedPlan::Reset(const Task& task, const DeleteRelaxation& relaxation,
                        std::span<const double> costs, const uint64_t* old) {
  task_ = &task;
  graph_ = &relaxation;
  costs_ = costs;
  values_.Reset(task, relaxation, old);
  operators_.resize(relaxation.operator_count);
  gains_.resize(relaxation.links.size());
  successor_.resize(task.word_count());
  // Free steps would make plateaus.
  double cheapest = kInfinity;
  for (const double cost : costs) {
    if (cost > 0) cheapest = std::min(cheapest, cost);
  }
  least_step_cost_ = cheapest < kInfinity ? cheapest / 16 : 1;
}

RelaxedPlan::Estimates RelaxedPlan::Estimate(const uint64_t* words, Work& work) {
  words_ = words;
  ticks_ = 100 + graph_->atom_ticks + 5 * std::ssize(operators_) +
           3 * static_cast<Ticks>(graph_->preconditions.total_size());
  Explore();
  Estimates estimates = {atoms_[DeleteRelaxation::kGoal].cost, kInfinity};
  if (estimates.additive < kInfinity) {
    plan_.clear();
    supported_ = 0;
    AddToPlan(graph_->goal_operator, 1);
    for (int pass = 0; pass < kSupplyPasses && !gains_.empty() && SupplyShortfalls();) ++pass;
    estimates.plan = 0;
    for (const uint32_t op : plan_)
      estimates.plan += operators_[op].cost * operators_[op].repetitions.total;
    estimates.plan = std::min(estimates.plan, kLargestEstimate);
  }
  work.used += ticks_;
  return estimates;
}

void RelaxedPlan::Explore() {
  values_.Load(words_);
  for (size_t op = 0; op < operators_.size(); ++op) {
    const double cost = op < costs_.size() ? std::max(costs_[op], least_step_cost_) : 0;
    // A disabled operator waits for one precondition more than it has.
    const auto unsatisfied =
        static_cast<uint32_t>(graph_->preconditions[op].size()) + (cost == kInfinity);
    operators_[op] = {cost, 0, unsatisfied, {}};
  }
  atoms_.assign(graph_->atoms.size(), {kInfinity, Task::kNoOperator, 0, false});
  for (const uint32_t atom : values_.true_atoms()) atoms_[atom] = {0, Task::kNoOperator, 0, true};

  const auto settle = [&](uint32_t atom) {
    for (const uint32_t op : graph_->precondition_of[atom]) {
      operators_[op].precondition_cost += atoms_[atom].cost;
      if (--operators_[op].unsatisfied == 0) Apply(op);
    }
  };
  std::ranges::for_each(values_.true_atoms(), settle);
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const auto [cost, atom] = heap_.back();
    heap_.pop_back();
    if (cost == atoms_[atom].cost) settle(atom);
  }
}

void RelaxedPlan::Apply(uint32_t op) {
  Operator& reached = operators_[op];
  if (op < costs_.size()) {
    const Rule& rule = task_->rules()[op];
    if (!rule.variable_cost.empty()) {
      const Scalar cost = task_->Evaluate(rule.variable_cost, words_, words_);
      if (cost.has_value()) reached.cost += std::max(cost.real() - rule.cost, 0.0);
      ticks_ += kTicksPerNode * std::ssize(rule.variable_cost);
    }
    MeasureGains(op);
  }
  ticks_ += 4 * std::ssize(graph_->add_effects[op]);
  for (const auto& effect : graph_->add_effects[op]) {
    AtomState& atom = atoms_[effect.atom];
    if (reached.precondition_cost >= atom.cost) continue;
    const double times = Times(effect);
    const double cost =
        std::min(reached.precondition_cost + reached.cost * times, kLargestEstimate);
    if (cost >= atom.cost) continue;
    atom = {cost, op, times, false};
    heap_.emplace_back(cost, effect.atom);
    std::ranges::push_heap(heap_, std::greater());
    ticks_ += 30;
  }
}

// A gain that varies is measured by applying the operator here, whether or not its needs hold.
void RelaxedPlan::MeasureGains(uint32_t op) {
  bool applied = false;
  ticks_ += 3 * std::ssize(graph_->links_of[op]);
  for (const uint32_t index : graph_->links_of[op]) {
    const DeleteRelaxation::Link& link = graph_->links[index];
    gains_[index] = link.gain.usual;
    if (!link.gain.varies) continue;
    if (!std::exchange(applied, true)) {
      std::copy_n(words_, successor_.size(), successor_.data());
      for (const Change& change : task_->rules()[op].changes) {
        Field field = task_->field(change.fact);
        field.clamp = true;
        if (const auto value = Fit(field, task_->Evaluate(change.code, words_, words_)))
          Store(field, *value, successor_.data());
        ticks_ += kTicksPerNode * (2 + std::ssize(change.code));
      }
    }
    const double gain =
        values_.ValueIn(successor_.data(), link.quantity) - values_.value(link.quantity);
    gains_[index] = std::isfinite(gain) ? gain : 0;
    ticks_ += 20;
  }
}

double RelaxedPlan::Times(const DeleteRelaxation::Achievement& effect) const {
  if (effect.link == DeleteRelaxation::kNone) return 1;
  const double gap = values_.gap(graph_->atoms[effect.atom]);
  if (!(gap > 0 && gap < kLargestEstimate)) return 1;
  const double gain = gains_[effect.link];
  if (gain > 0) return std::clamp(gap / gain, 1.0, kLargestEstimate);
  // It gains nothing here. If it varies, it may do so once something else has changed.
  return graph_->links[effect.link].gain.varies ? 2 * gap + 2 : 1e6 * (gap + 1);
}

// Also adds the achievers of its preconditions, and of theirs.
void RelaxedPlan::AddToPlan(uint32_t op, double times) {
  const auto add = [&](uint32_t added, double count) {
    Repetitions& repetitions = operators_[added].repetitions;
    if (repetitions.total == 0) plan_.push_back(added);
    repetitions.first = repetitions.total == 0 ? count : std::min(repetitions.first, count);
    repetitions.total = std::max(repetitions.total, count);
  };
  add(op, times);
  for (; supported_ < plan_.size(); ++supported_) {
    for (const uint32_t precondition : graph_->preconditions[plan_[supported_]]) {
      AtomState& atom = atoms_[precondition];
      if (!std::exchange(atom.supported, true)) add(atom.achiever, atom.times);
      ticks_ += 6;
    }
  }
}

// The relaxation lets ten swords be forged of one ingot. This counts what the plan's operators add
// and take together, which has to leave enough for the last that uses a quantity up, and for the
// goal.
bool RelaxedPlan::SupplyShortfalls() {
  balances_.assign(graph_->quantities.size(), {0, kInfinity, -kInfinity});
  for (const uint32_t op : plan_) {
    for (const uint32_t link : graph_->links_of[op]) {
      balances_[graph_->links[link].quantity].change +=
          gains_[link] * operators_[op].repetitions.total;
    }
    for (const uint32_t precondition : graph_->preconditions[op]) {
      const DeleteRelaxation::Atom& atom = graph_->atoms[precondition];
      if (atom.quantity == DeleteRelaxation::kNone) continue;
      Balance& balance = balances_[atom.quantity];
      const double gain = GainOf(op, atom.quantity);
      if (gain < 0) balance.least = std::min(balance.least, atom.threshold + gain);
      if (op == graph_->goal_operator) balance.wanted = std::max(balance.wanted, atom.threshold);
    }
    ticks_ += 4 * (std::ssize(graph_->links_of[op]) + 3 * std::ssize(graph_->preconditions[op]));
  }
  ticks_ += 4 * std::ssize(balances_);

  bool grew = false;
  for (uint32_t quantity = 0; quantity < balances_.size(); ++quantity) {
    const auto [change, least, wanted] = balances_[quantity];
    const double needed = std::max(least < kInfinity ? least : -kInfinity, wanted);
    const double shortfall = needed - values_.value(quantity) - change;
    if (shortfall > 1e-6 * std::abs(change) && shortfall < kLargestEstimate)
      grew = Supply(quantity, shortfall) || grew;
  }
  return grew;
}

bool RelaxedPlan::Supply(uint32_t quantity, double shortfall) {
  uint32_t best = DeleteRelaxation::kNone;
  double best_cost = kLargestEstimate;
  for (const uint32_t link : graph_->suppliers[quantity]) {
    const uint32_t op = graph_->links[link].op;
    const Operator& supplier = operators_[op];
    if (supplier.unsatisfied > 0 || !(gains_[link] > 0)) continue;
    const double times = shortfall / gains_[link];
    // A supplier that would run short itself only passes the trouble on.
    double steps = times;
    for (const uint32_t precondition : graph_->preconditions[op]) {
      const DeleteRelaxation::Atom& atom = graph_->atoms[precondition];
      if (atom.quantity == DeleteRelaxation::kNone) continue;
      const double gain = GainOf(op, atom.quantity);
      if (gain < 0 && balances_[atom.quantity].change + (times - 1) * gain < values_.gap(atom))
        steps += times;
    }
    const double cost =
        supplier.cost * steps + (supplier.repetitions.total > 0 ? 0 : supplier.precondition_cost);
    ticks_ += 12 * std::ssize(graph_->preconditions[op]);
    if (cost < best_cost) std::tie(best, best_cost) = std::pair(link, cost);
  }
  if (best == DeleteRelaxation::kNone) return false;
  const uint32_t op = graph_->links[best].op;
  const double more = shortfall / gains_[best];
  AddToPlan(op, operators_[op].repetitions.total + more);
  for (const uint32_t link : graph_->links_of[op])
    balances_[graph_->links[link].quantity].change += gains_[link] * more;
  return true;
}

double RelaxedPlan::GainOf(uint32_t op, uint32_t quantity) const {
  for (const uint32_t link : graph_->links_of[op]) {
    if (graph_->links[link].quantity == quantity) return gains_[link];
  }
  return 0;
}

}  // namespace goap::internal::inline planner
