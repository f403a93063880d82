// The worst files that we know, just within the limits and far beyond them. Each must load or be
// refused by the limit's name, with the address space capped at 1 GiB.

#include <sys/resource.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "base/internal/text.h"
#include "bench/copies.h"
#include "benchmark/benchmark.h"
#include "goap/domain_file.h"

namespace goap::bench {
namespace {

using internal::Cat;

// A template of `rows` actions.
std::string Actions(int rows, std::string_view body) {
  return Cat("actions:\n  a$i:\n    for: [", Copies(rows, "{i: @},"), "]\n    ", body, "\n");
}

// Trees that each use the next twice.
std::string Doubling(std::string_view section, std::string_view first) {
  std::string text = "trees:\n";
  for (int i = 1; i < 30; ++i) {
    text += Cat("  t", i, ": {root: {sequence: [subtree: t", i - 1, ", subtree: t", i - 1, "]}}\n");
  }
  return Cat(text, section, "  t0: ", first, "\n");
}

struct Extreme {
  const char* name;
  bool loads;
  std::string (*make)();
};

// clang-format off
constexpr Extreme kExtremes[] = {
    {"full_file", true, [] {
       return Cat("facts:\n", Copies(4096, "  f@: 0\n"), "actions:\n", Copies(65535,
           "  a@:\n    cost: 2\n    needs: [f1 > @, f2 < 5, f3 > f4, f9 > 0]\n"
           "    effects: [f5 += 1, f6 -= f7, f8 = 0]\n")); }},
    {"one_bracket", true, [] { return Cat("{facts: {x: no}, goals: {g: {wants: [", Copies(1'990'000, "x,"), "]}}}"); }},
    {"effects", true, [] {
       return Cat("facts: {", Copies(30, "f@: 0,"), "}\n", Actions(65535, Cat("expects: [", Copies(30, "f@ += 1,"), "]"))); }},
    {"options", true, [] {
       return Cat("facts:\n  c$i: {for: [", Copies(999, "{i: @},"), "], one_of: [", Copies(1000, "o${i}_@,"), "]}"); }},
    {"nodes", true, [] {
       return Cat("blackboard: {v: 0}\ntrees:\n  t: &t {root: {sequence: [", Copies(49'000, "wait: v + @,"), "]}}\n", Copies(9, "  t@: *t\n")); }},
    {"transitions", true, [] {
       return Cat("machines:\n  m:\n    states: {s: }\n    transitions:\n    - {to: s, when: true, from: [", Copies(240'000, "s,"), "]}"); }},
    {"merge_keys", false, [] { return Cat("b: &b {", Copies(2000, "k@: 1,"), "}\n", Copies(100'000, "m@: {<<: *b}\n")); }},
    {"pairs_in_a_bracket", false, [] { return Cat("[", Copies(1'990'000, "a: ,"), "]"); }},
    {"dashes", false, [] { return Copies(4'190'000, "-\n"); }},
    {"tokens", false, [] { return Cat("[", Copies(4'000'000, ": "), "]"); }},
    {"expressions", false, [] { return Cat("facts: {x: no}\n", Actions(65535, Cat("needs: [", Copies(50, "x,"), "]"))); }},
    {"terms", false, [] { return Cat("facts: {x: 0}\n", Actions(65535, Cat("cost: x", Copies(200, "+x")))); }},
    {"more_options", false, [] {
       return Cat("facts:\n  c$i: {for: [", Copies(3000, "{i: @},"), "], one_of: [", Copies(1000, "o@,"), "]}"); }},
    {"more_nodes", false, [] { return Cat("trees:\n  t: &t {root: {sequence: [", Copies(60'000, "go,"), "]}}\n", Copies(60, "  t@: *t\n")); }},
    {"subtrees", false, [] { return Doubling("", "{root: {wait: 1}}"); }},
    {"subtrees_with_sums", false, [] { return "facts: {x: 0}\n" + Doubling("", Cat("{root: {wait: x", Copies(30'000, "+x"), "}}")); }},
    {"submachines", false, [] { return Doubling("machines:\n", Cat("{states: {s: }, transitions: [{to: s, from: [", Copies(100'000, "s,"), "]}]}")); }},
};
// clang-format on

void Limits(benchmark::State& state) {
  const Extreme& extreme = kExtremes[state.range(0)];
  const std::string text = extreme.make();
  rlimit before = {};
  getrlimit(RLIMIT_AS, &before);
  const rlimit capped = {std::min(rlim_t{1} << 30, before.rlim_cur), before.rlim_max};
  setrlimit(RLIMIT_AS, &capped);
  DomainReport report;
  for ([[maybe_unused]] const auto iteration : state) report = CheckDomain(text);
  setrlimit(RLIMIT_AS, &before);

  const auto names_limit = [](const Diagnostic& error) {
    return error.message.find("limit") != std::string::npos;
  };
  state.SetLabel(Cat(extreme.loads ? "loads " : "refuses ", extreme.name));
  if (extreme.loads ? report.domain.has_value()
                    : std::ranges::any_of(report.diagnostics, names_limit))
    return;
  state.SkipWithError(report.domain ? "it loaded" : report.diagnostics[0].message.c_str());
}

BENCHMARK(Limits)
    ->DenseRange(0, std::ssize(kExtremes) - 1)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goap::bench
