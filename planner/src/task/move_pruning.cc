#include "planner/src/task/move_pruning.h"

#include <algorithm>

#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

constexpr size_t kMostRules = 1024;

bool OnlyStores(const Rule& rule) {
  return rule.formulas.empty() && rule.variable_cost.empty() &&
         std::ranges::all_of(
             rule.changes, [](const Change& change) { return change.kind == Change::Kind::kSet; });
}

class RedundancyTest {
 public:
  RedundancyTest(const Relevance& relevance, std::span<const Field> fields)
      : relevance_(relevance), fields_(fields) {}

  // Whether `second` stores over all that `first` did, and either would have applied without it, or
  // ends up no better off than before both.
  bool IsRedundant(const Rule& first, const Rule& second) const {
    const auto overwritten = [&](const Change& c) { return second.FindChange(c.fact) != nullptr; };
    if (!std::ranges::all_of(first.changes, overwritten) || !OnlyStores(second)) return false;
    return std::ranges::all_of(second.tests, [&](const Test& test) {
      const Change* change = first.FindChange(test.fact);
      if (change == nullptr) return true;
      // It cannot come next anyway.
      if (!test.allowed.Contains(change->bits)) return false;
      const ValueSet before = Before(first, test.fact);
      const uint64_t passing = before.Intersection(test.allowed).count();
      if (passing == before.count()) return true;
      const uint64_t stored = second.FindChange(test.fact)->bits;
      return passing + 1 == before.count() && before.Contains(stored) &&
             !test.allowed.Contains(stored) && GainsNothingElse(first, second, test.fact);
    });
  }

 private:
  ValueSet Before(const Rule& first, FactId fact) const {
    const Test* test = first.FindTest(fact);
    return test != nullptr ? test->allowed : ValueSet({0, Top(fields_[Index(fact)])});
  }

  bool GainsNothingElse(const Rule& first, const Rule& second, FactId restored) const {
    return std::ranges::all_of(second.changes, [&](const Change& change) {
      return change.fact == restored || !relevance_.MightHelp(change) ||
             Before(first, change.fact) == ValueSet({change.bits, change.bits});
    });
  }

  const Relevance& relevance_;
  std::span<const Field> fields_;
};

}  // namespace

std::vector<uint64_t> FindAllowedSuccessors(std::span<const Rule> rules, const Relevance& relevance,
                                            std::span<const Field> fields) {
  if (rules.size() > kMostRules) return {};
  std::vector<std::vector<size_t>> writers(fields.size());
  for (size_t i = 0; i < rules.size(); ++i) {
    for (const Change& change : rules[i].changes) writers[Index(change.fact)].push_back(i);
  }
  const RedundancyTest redundancy(relevance, fields);
  const size_t set_size = (rules.size() + 63) / 64;
  std::vector<uint64_t> allowed(rules.size() * set_size, ~uint64_t{0});
  for (size_t i = 0; i < rules.size(); ++i) {
    const Rule& first = rules[i];
    if (first.cost == 0 || first.changes.empty() || !OnlyStores(first)) continue;
    for (const size_t second : writers[Index(first.changes.back().fact)]) {
      if (redundancy.IsRedundant(first, rules[second])) {
        allowed[i * set_size + second / 64] &= ~(uint64_t{1} << (second % 64));
      }
    }
  }
  return allowed;
}

}  // namespace goap::internal::inline planner
