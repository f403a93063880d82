#include "planner/src/heuristics/lm_cut.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>

#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {
namespace {

constexpr Ticks kTicksPerVisit = 3;
// A sum too large for a double must not read as unreachable.
constexpr double kLargest = std::numeric_limits<double>::max();

}  // namespace

void LandmarkCut::Reset(const Task& task, const DeleteRelaxation& relaxation,
                        std::span<const double> costs, const uint64_t* start, const uint64_t* old) {
  graph_ = &relaxation;
  costs_ = costs;
  costs_are_whole_ =
      std::ranges::all_of(costs, [](double cost) { return cost == std::floor(cost); });
  values_.Reset(task, relaxation, old);
  operators_.resize(relaxation.operator_count);
  stored_.Clear();
  members_.Clear();
  lists_.Clear();
  lists_.Push(0);
  most_gains_.clear();
  for (const auto& [op, quantity, gain] : relaxation.links) {
    most_gains_.push_back(
        gain.varies ? std::min(gain.most, relaxation.GainOf(task, op, quantity, start).most)
                    : gain.most);
  }
}

void LandmarkCut::Initialize(const uint64_t* words) {
  for (size_t op = 0; op < operators_.size(); ++op) {
    const double cost = op < costs_.size() ? costs_[op] : 0;
    // A disabled operator waits for one precondition more than it has.
    const auto unsatisfied =
        static_cast<uint32_t>(graph_->preconditions[op].size()) + (cost == kInfinity);
    operators_[op] = {cost, unsatisfied, Task::kNoOperator};
  }
  values_.Load(words);
  atom_costs_.assign(graph_->atoms.size(), kInfinity);
  for (const uint32_t atom : values_.true_atoms()) atom_costs_[atom] = 0;
  visits_ = std::ssize(operators_) + graph_->atom_ticks / kTicksPerVisit;
}

bool LandmarkCut::MightReachGoal(const uint64_t* words, Work& work) {
  Initialize(words);
  work.used += kTicksPerVisit * visits_;
  stack_.assign(values_.true_atoms().begin(), values_.true_atoms().end());
  for (size_t i = 0; i < stack_.size(); ++i) {
    for (const uint32_t op : graph_->precondition_of[stack_[i]]) {
      if (--operators_[op].unsatisfied > 0) continue;
      if (op == graph_->goal_operator) return true;
      for (const auto& effect : graph_->add_effects[op]) {
        if (std::exchange(atom_costs_[effect.atom], 0) != 0) stack_.push_back(effect.atom);
      }
    }
  }
  return false;
}

double LandmarkCut::Estimate(const uint64_t* words, Work& work, Landmarks inherited,
                             uint32_t step) {
  Initialize(words);
  Inherit(inherited, step);
  ComputeHMax(/*first_pass=*/true);
  if (operators_[graph_->goal_operator].unsatisfied > 0) total_ = kInfinity;
  while (total_ < kInfinity && atom_costs_[DeleteRelaxation::kGoal] > 0) {
    FindCut();
    PayForCut();
    ComputeHMax(/*first_pass=*/false);
  }
  work.used += kTicksPerVisit * visits_;
  return Rounded(total_);
}

LandmarkCut::Landmarks LandmarkCut::Keep() {
  const uint32_t list = lists_.Push(static_cast<uint32_t>(landmarks_.size()));
  for (const uint32_t landmark : landmarks_) lists_.Push(landmark);
  return Landmarks{list};
}

void LandmarkCut::Inherit(Landmarks inherited, uint32_t step) {
  total_ = 0;
  has_fractions_ = false;
  landmarks_.clear();
  const auto list = static_cast<uint32_t>(inherited);
  for (uint32_t i = 1; i <= lists_[list]; ++i) {
    const auto [cost, first, end] = stored_[lists_[list + i]];
    visits_ += 3 + end - first;
    uint32_t member = first;
    while (member < end && members_[member] != step) ++member;
    if (member < end) continue;
    for (member = first; member < end; ++member) {
      double& left = operators_[members_[member]].cost;
      left = std::max(left - cost, 0.0);
    }
    total_ = std::min(total_ + cost, kLargest);
    landmarks_.push_back(lists_[list + i]);
  }
}

// Every plan has a first atom of the goal zone that it achieves, and all that it has done toward
// that is by operators of the cut. If it applies each n times, the sum of n / times is therefore at
// least 1. So if each gives up a share W / times of its cost, the plan pays at least W for those
// shares, and the greatest W that all can afford is the least cost * times.
void LandmarkCut::PayForCut() {
  double least = kLargest;
  for (const auto& [op, times] : cut_) least = std::min(least, operators_[op].cost * times);
  total_ = std::min(total_ + least, kLargest);
  bool repeats = false;
  for (const auto& [op, times] : cut_) {
    double& cost = operators_[op].cost;
    cost = cost * times <= least || total_ == kLargest ? 0 : std::max(cost - least / times, 0.0);
    repeats = repeats || times != 1;
    Relax(op);
  }
  has_fractions_ = has_fractions_ || repeats;
  // Counts are not handed on, since any step may make them too low to be of use.
  if (repeats) return;
  const uint32_t first = members_.size();
  for (const CutEntry& entry : cut_) members_.Push(entry.op);
  landmarks_.push_back(stored_.Push({least, first, members_.size()}));
}

double LandmarkCut::Rounded(double total) const {
  if (!has_fractions_) return total;
  total -= total_ * 1e-12;  // The shares were rounded.
  return costs_are_whole_ ? std::ceil(total) : total;
}

double LandmarkCut::NumericTimes(const DeleteRelaxation::Achievement& effect) const {
  constexpr double kMostTimes = 0x1p64;
  const DeleteRelaxation::Atom& atom = graph_->atoms[effect.atom];
  const double slack = values_.slack(atom);
  const double gap = values_.gap(atom) - slack;
  const double gain =
      most_gains_[effect.link] + (graph_->quantities[atom.quantity].exact ? 0 : slack);
  if (!(gap > gain && gap > 0)) return 1;
  return gain * kMostTimes > gap ? gap / gain : kMostTimes;
}

void LandmarkCut::Relax(uint32_t op) {
  Operator& relaxed = operators_[op];
  for (const uint32_t precondition : graph_->preconditions[op]) {
    if (atom_costs_[precondition] > atom_costs_[relaxed.supporter])
      relaxed.supporter = precondition;
  }
  const double before = atom_costs_[relaxed.supporter];
  visits_ += std::ssize(graph_->preconditions[op]) + std::ssize(graph_->add_effects[op]);
  for (const auto& effect : graph_->add_effects[op]) {
    if (before >= atom_costs_[effect.atom]) continue;
    const double cost = std::min(before + relaxed.cost * Times(effect), kLargest);
    if (cost >= atom_costs_[effect.atom]) continue;
    atom_costs_[effect.atom] = cost;
    heap_.emplace_back(cost, effect.atom);
    std::ranges::push_heap(heap_, std::greater());
    visits_ += 8;
  }
}

// Settles the cost of each atom: that of the cheapest operator that gives it, plus that of the
// operator's costliest precondition.
void LandmarkCut::ComputeHMax(bool first_pass) {
  const auto settle = [&](uint32_t atom) {
    visits_ += std::ssize(graph_->precondition_of[atom]);
    for (const uint32_t op : graph_->precondition_of[atom]) {
      if (first_pass && --operators_[op].unsatisfied == 0) operators_[op].supporter = atom;
      if (operators_[op].supporter == atom) Relax(op);
    }
  };
  if (first_pass) std::ranges::for_each(values_.true_atoms(), settle);
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const auto [cost, atom] = heap_.back();
    heap_.pop_back();
    if (cost == atom_costs_[atom]) settle(atom);
  }
}

// The goal zone has the atoms from which the goal is free, by way of supporters.
void LandmarkCut::MarkGoalZone() {
  zones_.assign(atom_costs_.size(), Zone::kUnseen);
  zones_[DeleteRelaxation::kGoal] = Zone::kGoal;
  stack_.assign(1, DeleteRelaxation::kGoal);
  while (!stack_.empty()) {
    const uint32_t atom = stack_.back();
    stack_.pop_back();
    visits_ += std::ssize(graph_->achievers[atom]);
    for (const auto& effect : graph_->achievers[atom]) {
      const Operator& achiever = operators_[effect.op];
      if (achiever.unsatisfied > 0 || achiever.cost > 0) continue;
      if (std::exchange(zones_[achiever.supporter], Zone::kGoal) != Zone::kGoal)
        stack_.push_back(achiever.supporter);
    }
  }
}

// Finds the operators that lead into the goal zone from what is reached without it.
void LandmarkCut::FindCut() {
  MarkGoalZone();
  cut_.clear();
  stack_.assign(values_.true_atoms().begin(), values_.true_atoms().end());
  for (const uint32_t atom : stack_) zones_[atom] = Zone::kBeforeCut;
  while (!stack_.empty()) {
    const uint32_t atom = stack_.back();
    stack_.pop_back();
    visits_ += 1 + std::ssize(graph_->precondition_of[atom]);
    for (const uint32_t op : graph_->precondition_of[atom]) {
      if (operators_[op].supporter != atom) continue;
      const auto effects = graph_->add_effects[op];
      visits_ += 2 * std::ssize(effects);
      double times = kInfinity;
      for (const auto& effect : effects) {
        if (zones_[effect.atom] == Zone::kGoal) times = std::min(times, Times(effect));
      }
      if (times < kInfinity) cut_.push_back({op, times});
      // One application may open another way, unless it pays for the cut by itself.
      if (times == 1) continue;
      for (const auto& effect : effects) {
        if (zones_[effect.atom] != Zone::kUnseen) continue;
        zones_[effect.atom] = Zone::kBeforeCut;
        stack_.push_back(effect.atom);
      }
    }
  }
}

}  // namespace goap::internal::inline planner
