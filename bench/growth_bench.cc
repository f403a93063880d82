// How catching up grows with the members of a group, the recipes of a domain and the timers on a
// fact.

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/group.h"

namespace goap::bench {
namespace {

void CatchUpGroup(benchmark::State& state, const Domain& domain, int64_t members, Time away) {
  const AgentType type(domain);
  Runtime runtime;
  Summary summary;
  for ([[maybe_unused]] const auto pass : state) {
    Group group(type, runtime);
    for (int64_t i = 0; i < members; ++i) group.Add();
    summary = {};
    if (group.CatchUp(away, summary) != AdvanceStatus::kDone)
      return state.SkipWithError("it did not finish");
  }
  state.counters["work"] = static_cast<double>(summary.work);
}

void Members(benchmark::State& state) {
  const Domain farm = LoadDomainFile(GOAP_SOURCE_DIR "/examples/idle_tycoon/farm.yaml").value();
  CatchUpGroup(state, farm, state.range(0), std::chrono::hours(8));
}
BENCHMARK(Members)
    ->Name("Growth/members_8h")
    ->Arg(3)
    ->Arg(30)
    ->Arg(300)
    ->Unit(benchmark::kMillisecond);

// Each recipe makes a good of its own from ore, and each good sells for gold.
void Recipes(benchmark::State& state) {
  DomainBuilder builder;
  const Whole gold = builder.AddWhole("gold");
  const Whole ore = builder.AddWhole("ore");
  builder.AddAction("mine", {.duration = 2, .effects = {ore.Add(1)}});
  for (int64_t i = 0; i < state.range(0); ++i) {
    const std::string name = "good" + std::to_string(i);
    const Whole good = builder.AddWhole(name);
    const int64_t ores = 2 + i % 5;
    builder.AddAction(
        "make_" + name,
        {.duration = 3, .needs = {ore >= ores}, .effects = {ore.Subtract(ores), good.Add(1)}});
    builder.AddAction(
        "sell_" + name,
        {.duration = 1, .needs = {good >= 1}, .effects = {good.Subtract(1), gold.Add(3 + i % 7)}});
  }
  builder.AddGoal("earn", {.wants = {gold > Old(gold)}});
  CatchUpGroup(state, builder.Build().value(), 1, std::chrono::hours(8));
}
BENCHMARK(Recipes)
    ->Name("Growth/recipes_8h")
    ->Arg(10)
    ->Arg(100)
    ->Arg(1000)
    ->Unit(benchmark::kMillisecond);

void Timers(benchmark::State& state) {
  DomainBuilder builder;
  const Whole gold = builder.AddWhole("gold");
  for (int64_t i = 0; i < state.range(0); ++i) {
    builder.AddTimer("income" + std::to_string(i),
                     {.every = 1 + 0.37 * static_cast<double>(i), .effects = {gold.Add(1 + i)}});
  }
  CatchUpGroup(state, builder.Build().value(), 1, 30 * std::chrono::hours(24));
}
BENCHMARK(Timers)
    ->Name("Growth/timers_30d")
    ->Arg(64)
    ->Arg(65)
    ->Arg(640)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goap::bench
