#include "planner/src/heuristics/lm_cut.h"

#include <algorithm>
#include <functional>
#include <map>

#include "planner/src/economy/query.h"

namespace goap::internal::inline planner {
namespace {

using Nested = std::vector<std::vector<uint32_t>>;

Nested Transposed(const Nested& lists, size_t size) {
  Nested transposed(size);
  for (uint32_t i = 0; i < lists.size(); ++i) {
    for (const uint32_t item : lists[i]) transposed[item].push_back(i);
  }
  return transposed;
}

// Whether the change might take its fact from outside the set to inside.
bool MightEnter(const Change& change, const ValueSet& set, const Field& field) {
  if (set.empty()) return false;
  if (change.kind == Change::Kind::kSet) return set.Contains(change.bits);
  return (change.gain.high > 0 && set.ranges().back().low > 0) ||
         (change.gain.low < 0 && set.ranges().front().high < Top(field));
}

// Whether a change to a fact that the check reads might make it true.
bool MightSatisfy(const Change& change, Code check) {
  const std::optional<Comparison> comparison = AsComparison(check);
  if (!comparison || std::ranges::any_of(comparison->other, [&](const Node& node) {
        return IsFact({&node, 1}, change.fact);
      })) {
    return true;
  }
  const Op op = comparison->op;
  return (change.gain.high > 0 && op != Op::kLess && op != Op::kLessEqual) ||
         (change.gain.low < 0 && op != Op::kGreater && op != Op::kGreaterEqual);
}

}  // namespace

Relaxation::Lists::Lists(const Nested& lists) : starts_({0}) {
  for (const std::vector<uint32_t>& list : lists) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(static_cast<uint32_t>(items_.size()));
  }
}

Relaxation::Relaxation(const Task& task) {
  const uint32_t count = task.operator_count();
  const auto rule = [&](uint32_t op) -> const Rule& {
    return op < count ? task.rules()[op] : task.goal();
  };
  Nested needs_of(count + 1);
  // By fact. Tests of a single value are apart, since a choice can have thousands of them.
  Nested atoms_of(task.schema().fact_count());
  Nested points_of(task.schema().fact_count());
  std::map<std::pair<FactId, ValueSet>, uint32_t> known;
  for (uint32_t op = 0; op <= count; ++op) {
    for (const Test& test : rule(op).tests) {
      const auto [entry, added] = known.try_emplace({test.fact, test.allowed}, tests.size());
      needs_of[op].push_back(entry->second);
      if (!added) continue;
      tests.push_back(test);
      (test.allowed.count() == 1 ? points_of : atoms_of)[Index(test.fact)].push_back(entry->second);
    }
  }
  for (uint32_t op = 0; op <= count; ++op) {
    for (const Code check : rule(op).checks) {
      const uint32_t atom = always();
      checks.push_back(check);
      needs_of[op].push_back(atom);
      for (const Node& node : check) {
        if (node.op == Op::kFact) atoms_of[node.bits].push_back(atom);
      }
    }
  }

  Nested gives_of(count + 1);
  gives_of[count] = {goal()};
  for (uint32_t op = 0; op <= count; ++op) {
    if (needs_of[op].empty()) needs_of[op].push_back(always());
    for (const Change& change : rule(op).changes) {
      const auto consider = [&](uint32_t atom) {
        if (atom < tests.size() ? MightEnter(change, tests[atom].allowed, task.field(change.fact))
                                : MightSatisfy(change, checks[atom - tests.size()])) {
          gives_of[op].push_back(atom);
        }
      };
      std::ranges::for_each(atoms_of[Index(change.fact)], consider);
      if (change.kind != Change::Kind::kSet) {
        std::ranges::for_each(points_of[Index(change.fact)], consider);
      } else if (const auto point = known.find({change.fact, ValueSet({change.bits, change.bits})});
                 point != known.end()) {
        consider(point->second);
      }
    }
    std::ranges::sort(gives_of[op]);
    gives_of[op].erase(std::unique(gives_of[op].begin(), gives_of[op].end()), gives_of[op].end());
  }
  needs = Lists(needs_of);
  gives = Lists(gives_of);
  needed_by = Lists(Transposed(needs_of, goal() + 1));
  given_by = Lists(Transposed(gives_of, goal() + 1));
}

void LandmarkCut::Reset(const Task& task, const Relaxation& relaxation,
                        std::span<const double> costs, const uint64_t* old) {
  task_ = &task;
  graph_ = &relaxation;
  costs_ = costs;
  old_ = old;
  operators_.resize(costs.size() + 1);
}

void LandmarkCut::Begin(const uint64_t* words) {
  for (size_t op = 0; op < operators_.size(); ++op) {
    const double cost = op < costs_.size() ? costs_[op] : 0;
    // A disabled operator waits for one need more than it has.
    const auto waiting = static_cast<uint32_t>(graph_->needs[op].size()) + (cost == kInfinity);
    operators_[op] = {cost, waiting, Task::kNoOperator};
  }
  true_atoms_.assign(1, graph_->always());
  uint32_t atom = 0;
  for (const Test& test : graph_->tests) {
    if (test.allowed.Contains(task_->field(test.fact).Read(words))) true_atoms_.push_back(atom);
    ++atom;
  }
  for (const Code check : graph_->checks) {
    if (task_->Evaluate(check, words, old_).is_true()) true_atoms_.push_back(atom);
    ++atom;
  }
  atom_costs_.assign(graph_->goal() + 1, kInfinity);
  for (const uint32_t true_atom : true_atoms_) atom_costs_[true_atom] = 0;
}

bool LandmarkCut::MightReachGoal(const uint64_t* words) {
  Begin(words);
  for (size_t i = 0; i < true_atoms_.size(); ++i) {
    for (const uint32_t op : graph_->needed_by[true_atoms_[i]]) {
      if (--operators_[op].waiting > 0) continue;
      if (op == costs_.size()) return true;
      for (const uint32_t atom : graph_->gives[op]) {
        if (std::exchange(atom_costs_[atom], 0) != 0) true_atoms_.push_back(atom);
      }
    }
  }
  return false;
}

double LandmarkCut::Estimate(const uint64_t* words) {
  Begin(words);
  Spread(/*first_pass=*/true);
  if (operators_.back().waiting > 0) return kInfinity;
  double total = 0;
  while (atom_costs_[graph_->goal()] > 0) {
    // Every plan uses some operator of the cut, so it pays at least for the cheapest.
    FindCut();
    double least = kInfinity;
    for (const uint32_t op : cut_) least = std::min(least, operators_[op].cost);
    total += least;
    for (const uint32_t op : cut_) {
      operators_[op].cost -= least;
      Offer(op);
    }
    Spread(/*first_pass=*/false);
  }
  return total;
}

void LandmarkCut::Offer(uint32_t op) {
  Operator& offering = operators_[op];
  for (const uint32_t need : graph_->needs[op]) {
    if (atom_costs_[need] > atom_costs_[offering.dearest]) offering.dearest = need;
  }
  // A sum too large for a double must not read as unreachable.
  const double cost =
      std::min(atom_costs_[offering.dearest] + offering.cost, std::numeric_limits<double>::max());
  for (const uint32_t atom : graph_->gives[op]) {
    if (cost >= atom_costs_[atom]) continue;
    atom_costs_[atom] = cost;
    heap_.emplace_back(cost, atom);
    std::ranges::push_heap(heap_, std::greater());
  }
}

// Settles the cost of each atom: that of the cheapest operator that gives it, plus that of the
// operator's dearest need.
void LandmarkCut::Spread(bool first_pass) {
  const auto settle = [&](uint32_t atom) {
    for (const uint32_t op : graph_->needed_by[atom]) {
      if (first_pass && --operators_[op].waiting == 0) operators_[op].dearest = atom;
      if (operators_[op].dearest == atom) Offer(op);
    }
  };
  if (first_pass) std::ranges::for_each(true_atoms_, settle);
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const auto [cost, atom] = heap_.back();
    heap_.pop_back();
    if (cost == atom_costs_[atom]) settle(atom);
  }
}

// Finds the operators that lead, by their dearest needs, into the atoms from which the goal is
// free.
void LandmarkCut::FindCut() {
  zones_.assign(atom_costs_.size(), Zone::kUnseen);
  zones_[graph_->goal()] = Zone::kGoal;
  stack_.assign(1, graph_->goal());
  while (!stack_.empty()) {
    const uint32_t atom = stack_.back();
    stack_.pop_back();
    for (const uint32_t op : graph_->given_by[atom]) {
      const Operator& giver = operators_[op];
      if (giver.waiting > 0 || giver.cost > 0) continue;
      if (std::exchange(zones_[giver.dearest], Zone::kGoal) != Zone::kGoal) {
        stack_.push_back(giver.dearest);
      }
    }
  }
  cut_.clear();
  stack_ = true_atoms_;
  for (const uint32_t atom : stack_) zones_[atom] = Zone::kBeforeCut;
  while (!stack_.empty()) {
    const uint32_t atom = stack_.back();
    stack_.pop_back();
    for (const uint32_t op : graph_->needed_by[atom]) {
      if (operators_[op].dearest != atom) continue;
      const std::span<const uint32_t> given = graph_->gives[op];
      if (std::ranges::any_of(given, [&](uint32_t next) { return zones_[next] == Zone::kGoal; })) {
        cut_.push_back(op);
        continue;
      }
      for (const uint32_t next : given) {
        if (std::exchange(zones_[next], Zone::kBeforeCut) == Zone::kUnseen) stack_.push_back(next);
      }
    }
  }
}

}  // namespace goap::internal::inline planner
