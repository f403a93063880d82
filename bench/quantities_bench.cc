// How the time to plan grows with the size of an idle game's target.

#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/planner.h"

namespace goap::bench {
namespace {

State WithTarget(const Domain& domain, int64_t power_of_ten) {
  const FactId fact = *domain.FindFact("target");
  const double target = std::pow(10.0, static_cast<double>(power_of_ten));
  State state = domain.start();
  std::ignore = state.Set(fact, domain.schema()[fact].type() == Type::kReal
                                    ? Value(target)
                                    : Value(static_cast<int64_t>(target)));
  return state;
}

void Quantities(benchmark::State& state, const std::string& name, Mode mode) {
  const Domain domain = LoadDomain(name);
  const State start = WithTarget(domain, state.range(0));
  Planner planner(domain);
  Plan plan;
  for ([[maybe_unused]] const auto iteration : state) {
    planner.Find(start, GoalId{0}, plan, {.mode = mode});
  }
  if (plan.status != PlanStatus::kFound) return state.SkipWithError("no plan was found");
  state.counters["cost"] = plan.cost;
  state.counters["steps"] = static_cast<double>(plan.steps.size());
  state.counters["expanded"] = static_cast<double>(plan.expanded);
}

// The two targets take turns, so that a busy machine slows both alike.
void TrillionOverTenThousand(benchmark::State& state) {
  const Domain domain = LoadDomain("idle/tycoon");
  Planner planner(domain);
  Plan plan;
  const auto seconds_for = [&](int64_t power_of_ten) {
    const State start = WithTarget(domain, power_of_ten);
    return SecondsFor([&] { planner.Find(start, GoalId{0}, plan, {.mode = Mode::kFast}); });
  };
  double small = 0;
  double large = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    small += seconds_for(4);
    large += seconds_for(12);
  }
  state.counters["ratio"] = large / small;
}

constexpr const char* kChain = "../planner/economies/chain";
constexpr const char* kGenerators = "../planner/economies/generators";

BENCHMARK(TrillionOverTenThousand)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Quantities, tycoon_fast, "idle/tycoon", Mode::kFast)->DenseRange(4, 16, 4);
BENCHMARK_CAPTURE(Quantities, tycoon_best, "idle/tycoon", Mode::kBest)->DenseRange(4, 16, 4);
BENCHMARK_CAPTURE(Quantities, chain_fast, kChain, Mode::kFast)->Arg(4)->Arg(12);
BENCHMARK_CAPTURE(Quantities, chain_best, kChain, Mode::kBest)->Arg(4)->Arg(12);
BENCHMARK_CAPTURE(Quantities, generators_fast, kGenerators, Mode::kFast)->Arg(30)->Arg(300);
BENCHMARK_CAPTURE(Quantities, generators_best, kGenerators, Mode::kBest)->Arg(30)->Arg(300);

}  // namespace
}  // namespace goap::bench
