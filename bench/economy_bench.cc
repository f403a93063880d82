// What idle economies cost: big numbers beside doubles, a year of rates beside an hour, and loot
// beside a bare loop over its draws.

#include <chrono>
#include <cmath>
#include <cstdint>
#include <vector>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/agent.h"
#include "goap/big_number.h"
#include "goap/domain_file.h"
#include "goap/random.h"

namespace goap::bench {
namespace {

constexpr Time kYear = 365 * std::chrono::hours(24);

// Numbers whose decimal exponents are spread evenly from 0 to `most_exponent`.
std::vector<BigNumber> Amounts(double most_exponent) {
  Random random(1);
  std::vector<BigNumber> amounts(1024);
  for (BigNumber& amount : amounts) amount = BigNumber(10).Pow(most_exponent * random.Fraction());
  return amounts;
}

template <typename Number, typename Operation>
double SecondsForPairs(const std::vector<Number>& numbers, Operation operation) {
  return SecondsFor([&] {
    for (size_t i = 1; i < numbers.size(); ++i) {
      auto result = operation(numbers[i - 1], numbers[i]);
      benchmark::DoNotOptimize(result);
    }
  });
}

template <typename Operation>
void Arithmetic(benchmark::State& state, Operation operation) {
  const std::vector<BigNumber> small = Amounts(30);
  const std::vector<BigNumber> huge = Amounts(1000);
  std::vector<double> doubles;
  doubles.reserve(small.size());
  for (const BigNumber amount : small) doubles.push_back(amount.ToDouble());

  double on_doubles = 0;
  double on_small = 0;
  double on_huge = 0;
  for ([[maybe_unused]] const auto pass : state) {
    on_doubles += SecondsForPairs(doubles, operation);
    on_small += SecondsForPairs(small, operation);
    on_huge += SecondsForPairs(huge, operation);
  }
  state.counters["double_s"] =
      on_doubles / static_cast<double>(state.iterations() * (doubles.size() - 1));
  state.counters["to_1e30_in_doubles"] = on_small / on_doubles;
  state.counters["to_1e1000_in_doubles"] = on_huge / on_doubles;
}

double Raised(double base) { return std::pow(base, 1.15); }
BigNumber Raised(BigNumber base) { return base.Pow(1.15); }

BENCHMARK_CAPTURE(Arithmetic, add, [](auto a, auto b) { return a + b; });
BENCHMARK_CAPTURE(Arithmetic, multiply, [](auto a, auto b) { return a * b; });
BENCHMARK_CAPTURE(Arithmetic, divide, [](auto a, auto b) { return a / b; });
BENCHMARK_CAPTURE(Arithmetic, compare, [](auto a, auto b) { return a < b; });
BENCHMARK_CAPTURE(Arithmetic, pow, [](auto a, auto) { return Raised(a); });

constexpr char kCascade[] = R"(
facts:
  factories: {start: 1.0, rate: 0.001}
  mines: {start: 0.0, rate: factories}
  ore: {start: 0.0, rate: 2 * mines, cap: 1000}
  gold: {type: big, start: 0, rate: mines * 1e400}
goals: {never: {when: [gold < 0], wants: [ore < 0]}})";

void Rates(benchmark::State& state) {
  const AgentType type(ParseDomain(kCascade).value());
  Runtime runtime;
  const auto catch_up = [&](Time away) {
    Agent agent(type, runtime);
    Summary summary;
    return SecondsFor([&] { agent.CatchUp(away, summary); });
  };
  double hour = 0;
  double year = 0;
  for ([[maybe_unused]] const auto pass : state) {
    hour += catch_up(std::chrono::hours(1));
    year += catch_up(kYear);
  }
  state.counters["hour_s"] = hour / static_cast<double>(state.iterations());
  state.counters["year_in_hours"] = year / hour;
}
BENCHMARK(Rates)->Name("Offline/rates");

constexpr char kLoot[] = R"yaml(
facts: {gold: 0, gems: 0, fights: 0}
actions:
  fight:
    duration: 3
    effects: [fights += 1]
    outcomes: [{effects: ["gold += random(1, 20)"]}, {chance: 0.01, effects: [gems += 1]}]
goals: {grind: {wants: [fights > old(fights)]}})yaml";

void Loot(benchmark::State& state) {
  const AgentType type(ParseDomain(kLoot).value());
  const int64_t fights = kYear / std::chrono::seconds(3);
  Runtime runtime;
  double played = 0;
  double bare = 0;
  for ([[maybe_unused]] const auto pass : state) {
    Agent agent(type, runtime);
    Summary summary;
    played += SecondsFor([&] { agent.CatchUp(kYear, summary); });
    if (agent.Get(*type.domain().Find<Whole>("fights")) != fights) {
      return state.SkipWithError("the result is wrong");
    }
    bare += SecondsFor([&] {
      Random random(1);
      int64_t gold = 0;
      int64_t gems = 0;
      for (int64_t fight = 0; fight < fights; ++fight) {
        gold += random.Between(1, 20);
        if (random.Chance(0.01)) ++gems;
      }
      benchmark::DoNotOptimize(gold);
      benchmark::DoNotOptimize(gems);
    });
  }
  state.counters["year_s"] = played / static_cast<double>(state.iterations());
  state.counters["in_bare_loops"] = played / bare;
}
BENCHMARK(Loot)->Name("Offline/loot")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goap::bench
