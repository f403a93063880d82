// The longest that one call takes with the default settings, over every domain under tests, or
// under the folder that GOAP_BENCH_DOMAINS names.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/agent.h"
#include "goap/domain_file.h"

namespace goap::bench {
namespace {

constexpr size_t kCalls = 400;

struct NamedType {
  std::string name;
  AgentType type;
};

// Files that are no domain, or that need a game's behaviors, are left out.
const std::vector<NamedType>& AllTypes() {
  static const std::vector<NamedType> kTypes = [] {
    const char* folder = std::getenv("GOAP_BENCH_DOMAINS");
    std::vector<NamedType> types;
    for (const auto& file : std::filesystem::recursive_directory_iterator(
             folder != nullptr ? folder : GOAP_SOURCE_DIR "/tests")) {
      if (file.path().extension() != ".yaml") continue;
      const absl::StatusOr<Domain> domain = LoadDomainFile(file.path().string());
      if (!domain.ok()) continue;
      absl::StatusOr<AgentType> type = AgentType::Create(PreparedDomain(*domain), {});
      if (type.ok()) types.push_back({file.path().stem().string(), *std::move(type)});
    }
    return types;
  }();
  return kTypes;
}

// Agents are deterministic, so the least time of each call in a few runs leaves out only the
// system's pauses. Every run has a new runtime, whose memory is yet to grow.
template <typename Call>
void ReportLongestCall(benchmark::State& state, Call call) {
  double longest = 0;
  for ([[maybe_unused]] const auto pass : state) {
    for (const auto& [name, type] : AllTypes()) {
      std::vector<double> times(kCalls, 1e9);
      for (int run = 0; run < 3; ++run) {
        Runtime runtime;
        Agent agent(type, runtime);
        for (size_t i = 0; i < kCalls; ++i)
          times[i] = std::min(times[i], SecondsFor([&] { call(agent, i); }));
      }
      if (std::ranges::max(times) <= longest) continue;
      longest = std::ranges::max(times);
      state.SetLabel(name);
    }
  }
  state.counters["domains"] = static_cast<double>(AllTypes().size());
  state.counters["longest_s"] = longest;
  state.counters["in_guard_requests"] = longest / TextbookSeconds("guard");
}

void LongestAdvance(benchmark::State& state) {
  ReportLongestCall(
      state, [](Agent& agent, size_t /*call*/) { agent.Advance(std::chrono::milliseconds(16)); });
}
BENCHMARK(LongestAdvance)->Name("Pacing/advance_16ms")->Iterations(1);

void LongestSlice(benchmark::State& state) {
  constexpr double kSecondsPerUnit = 250e-9;
  const int64_t budget = state.range(0);
  int64_t most_work = 0;
  ReportLongestCall(state, [&](Agent& agent, size_t call) {
    Summary summary;
    agent.CatchUp(std::chrono::hours(call == 0 ? 8 : 0), summary, budget);
    most_work = std::max(most_work, summary.work);
  });
  state.counters["work_in_budgets"] = static_cast<double>(most_work) / static_cast<double>(budget);
  state.counters["time_in_budgets"] =
      state.counters["longest_s"] / (static_cast<double>(budget) * kSecondsPerUnit);
}
BENCHMARK(LongestSlice)
    ->Name("Pacing/catch_up_slice")
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(1);

}  // namespace
}  // namespace goap::bench
