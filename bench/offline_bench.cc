// Catches up on time away: a busy routine beside the textbook search, and long steady runs beside
// short ones.

#include <chrono>
#include <string>
#include <utility>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/agent.h"
#include "goap/domain_file.h"

namespace goap::bench {
namespace {

using std::chrono::hours;

void Homestead(benchmark::State& state) {
  const AgentType type(LoadDomain("idle/homestead"));
  const Whole gold = *type.domain().Find<Whole>("gold");
  Runtime runtime;
  double seconds = 0;
  for ([[maybe_unused]] const auto pass : state) {
    Agent agent(type, runtime);
    Summary summary;
    seconds += SecondsFor([&] { agent.CatchUp(hours(8), summary); });
    if (agent.facts().Get(gold) != 2355) return state.SkipWithError("the result is wrong");
  }
  state.counters["in_guard_requests"] =
      seconds / static_cast<double>(state.iterations()) / TextbookSeconds("guard");
}
BENCHMARK(Homestead)->Name("Offline/homestead_8h")->Unit(benchmark::kMillisecond);

// Both spans start with the plan made, because the search would hide the difference.
void SteadyRun(benchmark::State& state, const std::string& text) {
  const absl::StatusOr<Domain> domain = ParseDomain(text);
  if (!domain.ok()) return state.SkipWithError("the domain does not load");
  Runtime runtime;
  Agent agent(AgentType(*domain), runtime);
  Summary summary;
  agent.CatchUp(hours(0), summary);
  const Record start = agent.Save();

  bool finished = true;
  const auto catch_up = [&](Time away) {
    finished = finished && agent.Restore(start).ok();
    return SecondsFor(
        [&] { finished = finished && agent.CatchUp(away, summary) == AdvanceStatus::kDone; });
  };
  double hour = 0;
  double ten_years = 0;
  for ([[maybe_unused]] const auto pass : state) {
    hour += catch_up(hours(1));
    ten_years += catch_up(3650 * hours(24));
    if (!finished) return state.SkipWithError("a catch-up did not finish");
  }
  state.counters["hour_s"] = hour / static_cast<double>(state.iterations());
  state.counters["ten_years_in_hours"] = ten_years / hour;
}

const bool kOfflineRegistered = [] {
  const std::string facts = "facts: {gold: 0, gems: 0}\n";
  const std::string goal = "goals: {rich: {wants: [gold >= 1000000000000]}}\n";
  const std::string work = "actions: {work: {duration: 1.5, effects: [gold += 3]}}\n" + goal;
  const std::string save_up = "actions: {save_up: {duration: 10, expects: [gold += 10]}}\n" + goal;
  const std::string timers =
      "timers: {wages: {every: 1, effects: [gold += 1]}, gift: {every: 7, effects: [gems += 1]}}";
  for (const auto& [name, text] : {std::pair("action", work),
                                   {"timers", timers},
                                   {"action_and_timers", work + timers},
                                   {"saving_up", save_up + timers}}) {
    benchmark::RegisterBenchmark((std::string("Offline/ten_years/") + name).c_str(), SteadyRun,
                                 facts + text);
  }
  return true;
}();

}  // namespace
}  // namespace goap::bench
