// How much longer ten times as much takes to load and check, along each axis. The counter `ratio`
// is near 10 where the time is linear, and near 100 where it is quadratic.

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "base/internal/text.h"
#include "bench/copies.h"
#include "benchmark/benchmark.h"
#include "goap/domain_file.h"
#include "goap/request_file.h"

namespace goap::bench {
namespace {

using internal::Cat;

// Runs once, and says whether the input was taken as the axis means it to be.
using Load = std::function<bool()>;

Load Valid(std::string text) {
  return [text = std::move(text)] { return CheckDomain(text).domain.has_value(); };
}

Load Faulty(std::string text) {
  return [text = std::move(text)] {
    const DomainReport report = CheckDomain(text);
    return !report.domain && report.diagnostics.size() > 9 &&
           report.diagnostics[0].message.find("did you mean") != std::string::npos;
  };
}

Load Requests(std::string_view domain_text, std::string lines) {
  return [domain = ParseDomain(domain_text).value(), lines = std::move(lines)] {
    return ParseRequests(lines, domain).ok();
  };
}

std::string Choice(int options) {
  return Cat("facts: {at: {one_of: [", Copies(options, "place@, "), "]}}\n");
}

// A goal that wants `first` followed by the copies, of which the warnings have to make sense.
Load Expression(int count, std::string_view first, const char* next, std::string_view last) {
  return Valid(
      Cat("facts: {x: {max: 9}}\nactions: {a: {effects: x += 1}}\ngoals:\n  g:\n    wants: ", first,
          Copies(count, next), last));
}

struct Axis {
  const char* name;
  int most;
  Load (*make)(int count);
};

// clang-format off
constexpr Axis kAxes[] = {
    {"facts", 4090, [](int n) { return Valid("facts:\n" + Copies(n, "  f@: 0\n")); }},
    {"actions", 60'000, [](int n) {
       return Valid(Cat("facts: {x: 0}\ngoals: {g: {wants: x > 9}}\nactions:\n",
                        Copies(n, "  a@: {cost: 2, needs: [x > @], effects: [x += 1]}\n"))); }},
    {"actions_in_json", 60'000, [](int n) {
       return Valid(Cat(R"({"facts": {"x": 0}, "actions": {)",
                        Copies(n, R"("a@": {"cost": 2, "needs": ["x > @"]}, )"), R"("b": {}}})")); }},
    {"facts_and_actions", 4090, [](int n) {
       return Valid(Cat("facts:\n", Copies(n, "  f@: false\n"), "actions:\n",
                        Copies(n, "  a@_$i: {for: [i: 1, i: 2, i: 3, i: 4], needs: f@}\n"))); }},
    {"goals", 60'000, [](int n) {
       return Valid(Cat("facts: {x: 0}\nactions: {a: {effects: x += 1}}\ngoals:\n",
                        Copies(n, "  g@: {wants: x > @}\n"))); }},
    {"options", 60'000, [](int n) {
       return Valid(Cat(Choice(n), "actions:\n", Copies(n, "  a@: {effects: at = place@}\n"))); }},
    {"template_rows", 60'000, [](int n) {
       return Valid(Cat("facts: {x: 0}\nactions:\n  a$i:\n    needs: x > $i\n    for:\n",
                        Copies(n, "    - {i: @}\n"))); }},
    {"aliases", 60'000, [](int n) {
       return Valid(Cat("actions:\n", Copies(n / 2, "  a@: &a@ {cost: @}\n  b@: {<<: *a@}\n"))); }},
    {"long_sum", 30'000, [](int n) { return Expression(n, "x", " + x", " > 1"); }},
    {"long_product", 30'000, [](int n) { return Expression(n, "x", " * x", " > 1"); }},
    {"long_call", 30'000, [](int n) { return Expression(n, "min(x", ", x", ") > 99"); }},
    {"long_list", 300'000, [](int n) { return Expression(n, "[", "x > 1, ", "]"); }},
    {"long_tree_condition", 15'000, [](int n) {
       return Valid(Cat(Choice(n), "trees: {t: {root: {condition: false",
                        Copies(n, " or at == place@"), "}}}")); }},
    {"tree_nodes", 60'000, [](int n) {
       return Valid("trees:\n  t:\n    root:\n      sequence:\n" + Copies(n, "      - wait: @\n")); }},
    {"trees", 4090, [](int n) {
       return Valid(Cat("trees:\n  leaf: {parameters: {p: 1}, root: {wait: p}}\n",
                        Copies(n, "  t@: {root: {subtree: {tree: leaf, p: @}}}\n"))); }},
    {"states", 4090, [](int n) {
       return Valid(Cat("machines:\n  m:\n    states:\n", Copies(n, "      s@:\n"),
                        "    transitions:\n", Copies(n, "    - {from: s@, to: s@}\n"))); }},
    {"variables", 4090, [](int n) {
       return Valid(Cat("blackboard:\n", Copies(n, "  v@: 0\n"), "trees: {t: {root: {sequence: [",
                        Copies(n, "set: v@ += 1, "), "]}}}")); }},
    {"suggestions", 4090, [](int n) {
       return Faulty(Cat("facts:\n", Copies(n, "  stock_of_item_@: 0\n"), "actions:\n",
                         Copies(n, "  a@: {cost: stok_of_item_@}\n"))); }},
    {"warnings", 60'000, [](int n) {
       return Valid(Cat("facts: {x: 0, y: {max: 1}}\ngoals: {g: {wants: y == 1}}\nactions:\n",
                        Copies(n, "  a@: {needs: y > 5, effects: x += 1}\n"))); }},
    {"request_lines", 200'000, [](int n) {
       return Requests("facts: {x: 0}", Copies(n, "{\"set\": {\"x\": @}}\n")); }},
    {"request_options", 60'000, [](int n) {
       return Requests(Choice(n), Copies(n, "{\"set\": {\"at\": \"place@\"}}\n")); }},
};
// clang-format on

// The least processor time of a few runs.
double LeastSeconds(const Load& load, int runs) {
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < runs; ++i) {
    const std::clock_t start = std::clock();
    load();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

void Loading(benchmark::State& state) {
  const Axis& axis = kAxes[state.range(0)];
  const Load small = axis.make(axis.most / 10);
  const Load large = axis.make(axis.most);
  for ([[maybe_unused]] const auto iteration : state) {
    if (!large()) return state.SkipWithError("the input was not taken as meant");
  }
  state.SetLabel(Cat(axis.most, " ", axis.name));
  state.counters["ratio"] = LeastSeconds(large, 3) / LeastSeconds(small, 5);
}

BENCHMARK(Loading)
    ->DenseRange(0, std::ssize(kAxes) - 1)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goap::bench
