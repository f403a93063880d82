#include "planner/src/pattern_db/counterexamples.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <tuple>

namespace goap::internal::inline planner {
namespace {

using Relation = Projection::Relation;

// A plan that fails on the way should be mended before the PDB takes on more of the goal.
constexpr double kLaterGoalWeight = 0.3;
constexpr int kLongestTrace = 200;

uint64_t Width(Range window) { return window.high - window.low + 1; }

// The window that has both, where a window of one value has nothing.
Range Joined(Range window, Range more) { return Width(window) == 1 ? more : window.Hull(more); }

// The logarithm to base 2, made of straight lines so that it is the same everywhere.
double RoughLog(double x) {
  return static_cast<double>(std::bit_cast<int64_t>(x) - std::bit_cast<int64_t>(1.0)) * 0x1p-52;
}

class PlanTracer {
 public:
  PlanTracer(const FiniteDomainTask& fdr, const Pattern& pattern, const Projection& projection,
             const GoalDistances& distances, const FiniteDomainTask::Valuation& start)
      : fdr_(fdr),
        pattern_(pattern),
        projection_(projection),
        distances_(distances),
        values_(start),
        cell_(projection.Cell(start)),
        coordinates_(projection.dimensions().size()) {
    visited_.reserve(start.size());
    for (const uint64_t value : start) visited_.push_back({value, value});
  }

  int distance() const { return distances_[cell_]; }

  // Of the operators that the PDB suggests, takes the one with least against it.
  void Step(std::span<const uint32_t> costs) {
    for (size_t i = 0, rest = cell_; i < coordinates_.size(); ++i) {
      coordinates_[i] = static_cast<uint32_t>(rest % projection_.dimensions()[i].size);
      rest /= projection_.dimensions()[i].size;
    }
    const int here = distance();
    suggestions_.clear();
    for (const auto& [op, relations] : projection_.operators()) {
      const std::optional<uint32_t> cell =
          FindCell(relations, cell_, here - static_cast<int>(costs[op]));
      if (!cell) continue;
      const ptrdiff_t failures = std::ranges::count_if(
          fdr_.operators[op], [&](const auto& m) { return !m.allowed.Contains(values_[m.var]); });
      suggestions_.push_back({op, *cell, failures});
      if (failures == 0) break;
    }
    const Suggestion best = std::ranges::min(suggestions_, {}, &Suggestion::failures);
    // Mending one of several substitutes would only make the PDB suggest the next.
    for (const Suggestion& other : suggestions_) {
      if (best.failures == 0 || other.cell != best.cell || other.op == best.op) continue;
      for (const FiniteDomainTask::PrePost& pre_post : fdr_.operators[other.op]) Satisfy(pre_post);
    }
    cell_ = best.cell;
    Force(fdr_.operators[best.op]);
  }

  // Applies the pre-post pairs as if their conditions held, and notes those that do not.
  void Force(std::span<const FiniteDomainTask::PrePost> pre_posts) {
    for (const FiniteDomainTask::PrePost& pre_post : pre_posts) {
      const uint64_t value = values_[pre_post.var] = pre_post.change.Apply(Satisfy(pre_post));
      visited_[pre_post.var] = visited_[pre_post.var].Hull({value, value});
    }
  }

  std::vector<Flaw>& flaws() { return flaws_; }

 private:
  struct Suggestion {
    uint32_t op;
    uint32_t cell;
    ptrdiff_t failures;
  };

  // The nearest value that the pre-post pair allows. If that is not the present one, notes a flaw.
  uint64_t Satisfy(const FiniteDomainTask::PrePost& pre_post) {
    const uint64_t value = values_[pre_post.var];
    if (pre_post.allowed.empty() || pre_post.allowed.Contains(value)) return value;
    const uint64_t nearest = pre_post.allowed.Nearest(value);
    visited_[pre_post.var] = visited_[pre_post.var].Hull({nearest, nearest});
    RecordFlaw(pre_post.var);
    return nearest;
  }

  // A cell at that distance, among those that the relations lead to.
  std::optional<uint32_t> FindCell(std::span<const Relation> relations, uint32_t cell,
                                   int wanted) const {
    if (relations.empty()) return distances_[cell] == wanted ? std::optional(cell) : std::nullopt;
    const Relation relation = relations.back();
    const uint32_t from = coordinates_[relation.dimension];
    const uint32_t stride = projection_.dimensions()[relation.dimension].stride;
    const Projection::Targets targets = projection_.targets(relation, from);
    for (uint32_t to = targets.first; to < targets.end; ++to) {
      const uint32_t next = cell + (to - from) * stride;
      if (auto found = FindCell(relations.first(relations.size() - 1), next, wanted)) return found;
    }
    return std::nullopt;
  }

  void RecordFlaw(uint32_t var) {
    if (const auto known = std::ranges::find(flaws_, var, &Flaw::var); known != flaws_.end()) {
      ++known->weight;
      return;
    }
    const uint64_t top = fdr_.variables[var].top;
    Range window =
        fdr_.variables[var].ordered ? Joined(pattern_[var], visited_[var]) : Range{0, top};
    if (window == pattern_[var]) {
      // The plan touched an end of the window, which stands for more than its own value.
      if (window.low > 0 && visited_[var].low == window.low) --window.low;
      if (window.high < top && visited_[var].high == window.high) ++window.high;
    }
    flaws_.push_back({var, window, 1});
  }

  const FiniteDomainTask& fdr_;
  const Pattern& pattern_;
  const Projection& projection_;
  const GoalDistances& distances_;
  FiniteDomainTask::Valuation values_;
  uint32_t cell_;
  std::vector<uint32_t> coordinates_;
  std::vector<Range> visited_;
  std::vector<Suggestion> suggestions_;
  std::vector<Flaw> flaws_;
};

}  // namespace

int FindFlaws(const FiniteDomainTask& fdr, GoalSplit split, const Pattern& pattern,
              const Projection& projection, const GoalDistances& distances,
              std::span<const uint32_t> costs, const FiniteDomainTask::Valuation& start,
              std::vector<Flaw>& flaws, Work& work) {
  PlanTracer tracer(fdr, pattern, projection, distances, start);
  work.used += 100 + 2 * std::ssize(start);
  if (tracer.distance() == GoalDistances::kFar) return 0;
  int steps = 0;
  for (; steps < kLongestTrace && tracer.distance() > 0; ++steps) {
    tracer.Step(costs);
    work.used += 60 + 3 * std::ssize(projection.operators());
  }
  const size_t on_the_way = tracer.flaws().size();
  for (const FiniteDomainTask::PrePost& want : fdr.goal) {
    const bool counts = split == GoalSplit::kJoint || Width(pattern[want.var]) > 1;
    if (counts && tracer.distance() == 0) tracer.Force({&want, 1});
  }
  const size_t count = tracer.flaws().size();
  for (size_t i = 0; i < count; ++i) {
    Flaw& flaw = flaws.emplace_back(tracer.flaws()[i]);
    flaw.weight *= i < on_the_way ? 1 / static_cast<double>(on_the_way)
                                  : (on_the_way > 0 ? kLaterGoalWeight : 1) /
                                        static_cast<double>(count - on_the_way);
  }
  return steps;
}

double SizeOf(const Pattern& pattern) {
  double size = 1;
  for (const Range window : pattern) size *= static_cast<double>(Width(window));
  return size;
}

bool Refine(std::vector<Flaw> flaws, double target, double limit, Pattern& pattern) {
  const auto has = [](Range outer, Range inner) { return outer.Hull(inner) == outer; };
  std::ranges::sort(flaws, {}, [](const Flaw& f) { return std::tie(f.var, f.window, f.weight); });
  double size = SizeOf(pattern);
  bool changed = false;
  while (size < target || !changed) {
    Flaw best = {0, {}, 0};
    for (const Flaw& flaw : flaws) {
      const Range now = pattern[flaw.var];
      const Range window = Joined(now, flaw.window);
      if (window == now || window.high - window.low >= Projection::kLargestDimension) continue;
      const double growth = static_cast<double>(Width(window)) / static_cast<double>(Width(now));
      if (growth <= 1 || size * growth > limit) continue;
      double mended = 0;
      for (const Flaw& other : std::ranges::equal_range(flaws, flaw.var, {}, &Flaw::var)) {
        if (has(window, other.window) && !has(now, other.window)) mended += other.weight;
      }
      const double worth = mended / RoughLog(growth);
      if (worth > best.weight) best = {flaw.var, window, worth};
    }
    if (best.weight == 0) break;
    pattern[best.var] = best.window;
    size = SizeOf(pattern);
    changed = true;
  }
  return changed;
}

}  // namespace goap::internal::inline planner
