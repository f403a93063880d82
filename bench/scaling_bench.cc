// How time and memory grow with ten times the facts, the actions and the length of the plan.

#include <cstddef>
#include <optional>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/planner.h"
#include "tests/planner/workshop.h"

namespace goap::bench {
namespace {

// The least budget in which the search succeeds, to within a tenth.
double SearchBytes(Planner& planner) {
  Plan plan;
  size_t bytes = 0;
  while (planner.Find(planner.prepared().domain().start(), GoalId{0}, plan,
                      {.mode = Mode::kOptimal, .budget = {.bytes = bytes}}) != PlanStatus::kFound) {
    bytes += bytes / 10 + 64;
  }
  return static_cast<double>(bytes);
}

void Scaling(benchmark::State& state) {
  const Domain domain = Workshop(state.range(0), state.range(1), state.range(2));
  std::optional<Planner> planner;
  state.counters["prepare_s"] = SecondsFor([&] { planner.emplace(domain); });
  Plan plan;
  for ([[maybe_unused]] const auto iteration : state) {
    planner->Find(domain.start(), GoalId{0}, plan);
  }
  if (plan.status != PlanStatus::kFound) return state.SkipWithError("no plan was found");
  state.counters["proven"] = plan.optimal ? 1 : 0;
  state.counters["facts"] = static_cast<double>(domain.schema().fact_count());
  state.counters["actions"] = static_cast<double>(domain.action_count());
  state.counters["steps"] = static_cast<double>(plan.steps.size());
  state.counters["expanded"] = static_cast<double>(plan.expanded);
  state.counters["table_bytes"] = static_cast<double>(planner->prepared().table_bytes());
  if (plan.optimal) state.counters["search_bytes"] = SearchBytes(*planner);
}

BENCHMARK(Scaling)
    ->ArgNames({"stages", "recipes", "tools"})
    ->Args({6, 4, 8})
    ->Args({6, 4, 140})   // Ten times the facts.
    ->Args({6, 50, 8})    // Ten times the actions.
    ->Args({6, 25, 140})  // Both.
    ->Args({80, 4, 8});   // Ten times the steps.

}  // namespace
}  // namespace goap::bench
