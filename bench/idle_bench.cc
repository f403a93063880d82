// Whole idle games: the first plan beside the textbook search, time away, and autobuyers beside a
// bare loop over their sums.

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>

#include "base/internal/text.h"
#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/planner.h"

namespace goap::bench {
namespace {

constexpr Time kYearAway = 365 * std::chrono::hours(24);

// Ten buildings whose prices grow by 1.15, each with an upgrade that doubles it once there are
// `least` of them. With 0, an upgrade may bring nothing by itself.
Domain Clicker(std::string_view goal, int64_t least = 1) {
  std::string rows;
  for (int64_t i = 0, price = 15, yield = 1; i < 10; ++i, price *= 12, yield *= 6) {
    rows += internal::Cat("{b: ", i, ", price: ", price, ", yield: ", yield, "}, ");
  }
  return ParseDomain(internal::Cat(
                         "facts:\n  cash: {start: 15.0, rate: income}\n  target: 1.0e12\n  least: ",
                         least, "\n", "  n$b: {for: &shop [", rows, R"yaml(], start: 0}
  doubled$b: {for: *shop, start: false}
derived: {income: {for: *shop, sum: "0.1 * $yield * n$b * if(doubled$b, 2, 1)"}}
actions:
  buy$b: {for: *shop, effects: ["cash -= $price * pow(1.15, n$b)", n$b += 1]}
  double$b: {for: *shop, needs: [not doubled$b, n$b >= least], effects: [cash -= 10 * $price, doubled$b]}
goals: {rich: {)yaml",
                         goal, "}}"))
      .value();
}

void FirstPlan(benchmark::State& state) {
  const Domain domain = Clicker("wants: [cash >= target], minimize: time", state.range(1));
  State start = domain.start();
  std::ignore =
      start.Set(*domain.Find<Real>("target"), std::pow(10.0, static_cast<double>(state.range(0))));
  Planner planner(domain);
  Plan plan;
  double seconds = 0;
  for ([[maybe_unused]] const auto pass : state) {
    seconds += SecondsFor([&] { planner.Find(start, GoalId{0}, plan, {.mode = Mode::kFast}); });
  }
  if (plan.status != PlanStatus::kFound) return state.SkipWithError("no plan was found");
  seconds /= static_cast<double>(state.iterations());
  double purchases = 0;
  for (const Step& step : plan.steps)
    purchases += step.is_action() ? static_cast<double>(step.times) : 0;
  state.counters["purchases"] = purchases;
  state.counters["s_per_purchase"] = seconds / purchases;
  state.counters["in_guard_requests"] = seconds / TextbookSeconds("guard");
}
BENCHMARK(FirstPlan)
    ->Name("Idle/first_plan")
    ->ArgsProduct({{9, 12, 15}, {1, 0}})
    ->Unit(benchmark::kMillisecond);

double SecondsToCatchUp(Agent& agent, Time away) {
  Summary summary;
  return SecondsFor([&] { agent.CatchUp(away, summary); });
}

void Away(benchmark::State& state, const Domain& domain) {
  const AgentType type(domain);
  double night = 0;
  double year = 0;
  for ([[maybe_unused]] const auto pass : state) {
    Runtime runtime;
    Agent agent(type, runtime);
    night += SecondsToCatchUp(agent, std::chrono::hours(8));
    year += SecondsToCatchUp(agent, kYearAway);
  }
  const auto passes = static_cast<double>(state.iterations());
  state.counters["night_s"] = night / passes;
  state.counters["year_s"] = year / passes;
  state.counters["night_in_guard_requests"] = night / passes / TextbookSeconds("guard");
}

void ClickerAway(benchmark::State& state) { Away(state, Clicker("maximize: income")); }
BENCHMARK(ClickerAway)->Name("Idle/clicker_away")->Unit(benchmark::kMillisecond);

void MinerAway(benchmark::State& state) {
  Away(state, ParseDomain(R"(
facts: {at: {one_of: [town, mine]}, ore: {max: 20}, gold: 0.0}
actions:
  go_$p: {for: [{p: town}, {p: mine}], duration: 30, needs: [at != $p], effects: [at = $p]}
  dig: {duration: 1, needs: [at == mine], effects: [ore += 1]}
  sell: {duration: 1, needs: [at == town], effects: [ore -= 1, gold += 1.3]}
goals: {rich: {wants: [gold >= 1.0e9]}})")
                  .value());
}
BENCHMARK(MinerAway)->Name("Idle/miner_away")->Unit(benchmark::kMillisecond);

constexpr int kTiers = 8;

// Each tier makes the one below it, once a second, and is bought whenever it can be afforded.
Domain Autobuyers() {
  std::string facts = "facts:\n  d0: 100.0\n";
  std::string rest = "actions:\n";
  std::string tick;
  std::string goals = "goals:\n";
  for (int k = 1; k <= kTiers; ++k) {
    using internal::Cat;
    facts += Cat("  d", k, ": 0.0\n  m", k, ": 1.0\n  p", k, ": 1.0e", k * k + 1, "\n");
    rest += Cat("  buy", k, ": {effects: [d0 -= p", k, ", p", k, " *= 1.0e", k + 2, ", d", k,
                " += 10, m", k, " *= 2]}\n");
    tick += Cat("d", k - 1, " += d", k, " * m", k, " / 10, ");
    goals += Cat("  auto", k, ": {when: [d0 >= p", k, "], wants: [m", k, " > old(m", k,
                 ")], priority: ", k, "}\n");
  }
  return ParseDomain(facts + rest + goals + "timers: {tick: {every: 1, effects: [" + tick + "]}}")
      .value();
}

double PlayAutobuyers(int64_t ticks) {
  std::array<double, kTiers + 1> held = {100};
  std::array<double, kTiers + 1> bonus = {};
  std::array<double, kTiers + 1> price = {};
  bonus.fill(1);
  for (int k = 1; k <= kTiers; ++k) price[k] = std::pow(10.0, k * k + 1);
  for (int64_t tick = 0; tick <= ticks; ++tick) {
    for (int k = 1; k <= kTiers && tick > 0; ++k) held[k - 1] += held[k] * bonus[k] / 10;
    for (int k = kTiers; k >= 1; --k) {
      for (; held[0] >= price[k]; price[k] *= std::pow(10.0, k + 2)) {
        held[0] -= price[k];
        held[k] += 10;
        bonus[k] *= 2;
      }
    }
  }
  return held[0];
}

void AutobuyersAway(benchmark::State& state) {
  const AgentType type(Autobuyers());
  double played = 0;
  double bare = 0;
  for ([[maybe_unused]] const auto pass : state) {
    Runtime runtime;
    Agent agent(type, runtime);
    double cash = 0;
    played += SecondsToCatchUp(agent, kYearAway);
    bare += SecondsFor([&] { cash = PlayAutobuyers(kYearAway / std::chrono::seconds(1)); });
    if (std::abs(agent.Get(*type.domain().Find<Real>("d0")) / cash - 1) > 1e-9) {
      return state.SkipWithError("the result is wrong");
    }
  }
  state.counters["year_s"] = played / static_cast<double>(state.iterations());
  state.counters["in_bare_loops"] = played / bare;
}
BENCHMARK(AutobuyersAway)->Name("Idle/autobuyers")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goap::bench
