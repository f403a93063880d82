// How much faster a batch is on several threads than on one.

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/batch.h"

namespace goap::bench {
namespace {

constexpr size_t kBatchSize = 20'000;

// One thread and several take turns. `speedup` compares their total times, and `best_speedup` their
// fastest rounds, which other programs disturb less.
void Batch(benchmark::State& state, const std::string& set) {
  const Workload workload = LoadWorkload(set);
  std::vector<BatchItem> items;
  for (size_t i = 0; i < kBatchSize; ++i) {
    const RequestLine& problem = workload.problems[i % workload.problems.size()];
    items.push_back({.start = &problem.start,
                     .goal = *problem.goal,
                     .request = {.mode = Mode::kOptimal, .disabled = problem.disabled}});
  }
  const PreparedDomain prepared(workload.domain);
  ThreadPool pool(state.range(0));
  BatchPlanner alone(prepared);
  BatchPlanner together(prepared, &pool);
  std::vector<Plan> expected;
  std::vector<Plan> plans;
  alone.Find(items, expected);
  together.Find(items, plans);

  std::vector<double> one;
  std::vector<double> several;
  for ([[maybe_unused]] const auto iteration : state) {
    one.push_back(SecondsFor([&] { alone.Find(items, expected); }));
    several.push_back(SecondsFor([&] { together.Find(items, plans); }));
    state.SetIterationTime(several.back());
  }
  if (plans != expected) return state.SkipWithError("the plans depend on the threads");
  state.counters["speedup"] =
      std::reduce(one.begin(), one.end()) / std::reduce(several.begin(), several.end());
  state.counters["best_speedup"] = std::ranges::min(one) / std::ranges::min(several);
}

BENCHMARK_CAPTURE(Batch, guard, "guard")->ArgName("threads")->Arg(2)->UseManualTime();
BENCHMARK_CAPTURE(Batch, guard_disabled, "guard-disabled")
    ->ArgName("threads")
    ->Arg(2)
    ->UseManualTime();

}  // namespace
}  // namespace goap::bench
