// How time and memory grow with ten times the facts, the actions and the length of the plan.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/domain_builder.h"
#include "goap/planner.h"

namespace goap::bench {
namespace {

// A workshop makes a product in `stages` steps, each by one of `recipes` recipes. Every recipe
// takes the last stage's product and a tool, which may have to be fetched. The cheaper recipes
// need the dearer tools, and every stage shares the same `tools`.
Domain Workshop(int64_t stages, int64_t recipes, int64_t tools) {
  DomainBuilder builder;
  std::vector<Flag> owned;
  for (int64_t i = 0; i < tools; ++i) {
    const std::string name = "tool" + std::to_string(i);
    owned.push_back(builder.AddFlag(name));
    builder.AddAction("fetch_" + name, {.cost = 2 + i % 7, .effects = {owned.back().Set()}});
  }
  Flag input = builder.AddFlag("raw", {.start = true});
  for (int64_t stage = 0; stage < stages; ++stage) {
    const std::string name = "stage" + std::to_string(stage);
    const Flag output = builder.AddFlag(name);
    for (int64_t recipe = 0; recipe < recipes; ++recipe) {
      const int64_t tool = (stage * 3 + recipe * 5) % tools;
      builder.AddAction(name + "_recipe" + std::to_string(recipe),
                        {.cost = 8 - tool % 7 + recipe % 3,
                         .needs = {input, owned[tool]},
                         .effects = {input.Clear(), output.Set()}});
    }
    input = output;
  }
  builder.AddGoal("product", {.wants = {input}});
  return builder.Build().value();
}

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
