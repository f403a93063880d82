#include "planner/src/heuristics/delete_relaxation.h"

#include <algorithm>
#include <map>
#include <utility>

#include "worldstate/internal/packing.h"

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
  return (change.delta.rise > 0 && set.ranges().back().low > 0) ||
         (change.delta.fall > 0 && set.ranges().front().high < Top(field));
}

bool MightSatisfy(const Change& change, const Formula& formula) {
  return std::ranges::any_of(formula.dependences, [&](const Dependence& read) {
    return read.fact == change.fact && (read.fact_directions() & change.delta.directions()) != 0;
  });
}

}  // namespace

DeleteRelaxation::Lists::Lists(const Nested& lists) : starts_({0}) {
  for (const std::vector<uint32_t>& list : lists) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(static_cast<uint32_t>(items_.size()));
  }
}

DeleteRelaxation::DeleteRelaxation(const Task& task) {
  const uint32_t count = task.operator_count();
  const auto rule = [&](uint32_t op) -> const Rule& {
    return op < count ? task.rules()[op] : task.goal();
  };
  Nested preconditions_of(count + 1);
  // By fact. Tests of a single value are apart, since a choice can have thousands of them.
  Nested atoms_of(task.schema().fact_count());
  Nested points_of(task.schema().fact_count());
  std::map<std::pair<FactId, ValueSet>, uint32_t> known;
  for (uint32_t op = 0; op <= count; ++op) {
    for (const Test& test : rule(op).tests) {
      const auto [entry, added] = known.try_emplace({test.fact, test.allowed}, tests.size());
      preconditions_of[op].push_back(entry->second);
      if (!added) continue;
      tests.push_back(test);
      (test.allowed.count() == 1 ? points_of : atoms_of)[Index(test.fact)].push_back(entry->second);
    }
  }
  for (uint32_t op = 0; op <= count; ++op) {
    for (const Formula& formula : rule(op).formulas) {
      const uint32_t atom = always();
      formulas.push_back(formula);
      preconditions_of[op].push_back(atom);
      for (const Dependence& read : formula.dependences) atoms_of[Index(read.fact)].push_back(atom);
    }
  }

  Nested effects_of(count + 1);
  effects_of[count] = {goal()};
  for (uint32_t op = 0; op <= count; ++op) {
    if (preconditions_of[op].empty()) preconditions_of[op].push_back(always());
    for (const Change& change : rule(op).changes) {
      const auto consider = [&](uint32_t atom) {
        if (atom < tests.size() ? MightEnter(change, tests[atom].allowed, task.field(change.fact))
                                : MightSatisfy(change, formulas[atom - tests.size()])) {
          effects_of[op].push_back(atom);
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
    std::ranges::sort(effects_of[op]);
    effects_of[op].erase(std::unique(effects_of[op].begin(), effects_of[op].end()),
                         effects_of[op].end());
  }
  preconditions = Lists(preconditions_of);
  add_effects = Lists(effects_of);
  precondition_of = Lists(Transposed(preconditions_of, goal() + 1));
  achievers = Lists(Transposed(effects_of, goal() + 1));
}

}  // namespace goap::internal::inline planner
