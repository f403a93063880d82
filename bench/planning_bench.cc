// Plans the game domains, with tables and without, beside the textbook search.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "bench/textbook.h"
#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "goap/planner.h"

namespace goap::bench {
namespace {

void Find(Planner& planner, const RequestLine& problem, Mode mode, Plan& plan) {
  planner.Find(problem.start, *problem.goal, plan, {.mode = mode, .disabled = problem.disabled});
}

// A figure for wrong plans would mean nothing.
bool AnswersAreProven(Planner& planner, const Workload& workload, const Textbook& textbook) {
  constexpr size_t kCompared = 3;
  Plan plan;
  std::vector<ActionId> steps;
  for (size_t i = 0; i < workload.problems.size(); ++i) {
    const RequestLine& problem = workload.problems[i];
    Find(planner, problem, Mode::kOptimal, plan);
    if (!plan.optimal && plan.status != PlanStatus::kUnreachable) return false;
    if (i >= kCompared) continue;
    const std::optional<double> cost = plan.optimal ? std::optional(plan.cost) : std::nullopt;
    if (cost != textbook.Find(problem.start, *problem.goal, problem.disabled, steps)) return false;
  }
  return true;
}

// Each request's time is the least of a few passes, so that the system's pauses do not count. It
// includes reading the clock.
double SlowRequestSeconds(Planner& planner, const Workload& workload, Mode mode) {
  Plan plan;
  std::vector<double> times(workload.problems.size(), 1e9);
  for (int pass = 0; pass < 3; ++pass) {
    for (size_t i = 0; i < times.size(); ++i) {
      times[i] =
          std::min(times[i], SecondsFor([&] { Find(planner, workload.problems[i], mode, plan); }));
    }
  }
  std::ranges::sort(times);
  return times[times.size() * 99 / 100];
}

// An iteration is one pass over the set.
void PlanSet(benchmark::State& state, const std::string& set, Mode mode,
             const PrepareOptions& options) {
  Workload workload = LoadWorkload(set);
  if (options.effort == 0) Shorten(set, workload);
  std::optional<Planner> planner;
  const double preparation = SecondsFor([&] { planner.emplace(workload.domain, options); });
  const std::optional<Textbook> textbook = Textbook::Create(workload.domain);
  if (textbook && !AnswersAreProven(*planner, workload, *textbook)) {
    return state.SkipWithError("a plan is not proven cheapest");
  }

  Plan plan;
  double expanded = 0;
  const double seconds = SecondsFor([&] {
    for ([[maybe_unused]] const auto pass : state) {
      for (const RequestLine& problem : workload.problems) {
        Find(*planner, problem, mode, plan);
        expanded += static_cast<double>(plan.expanded);
      }
    }
  });
  const auto requests = static_cast<double>(state.iterations() * workload.problems.size());
  state.counters["mean_s"] = seconds / requests;
  state.counters["p99_s"] = SlowRequestSeconds(*planner, workload, mode);
  state.counters["expanded"] = expanded / requests;
  state.counters["prepare_s"] = preparation;
  state.counters["prepare_in_guard_requests"] = preparation / TextbookSeconds("guard");
  state.counters["table_bytes"] = static_cast<double>(planner->prepared().table_bytes());
  if (textbook) state.counters["times_textbook"] = TextbookSeconds(set) * requests / seconds;
}

const bool kPlanningRegistered = [] {
  for (const std::string set :
       {"scout", "guard", "guard-disabled", "forager", "village", "smith", "colony"}) {
    const Mode mode = set == "colony" ? Mode::kFast : Mode::kOptimal;
    benchmark::RegisterBenchmark(("Prepared/" + set).c_str(), PlanSet, set, mode, PrepareOptions{});
    benchmark::RegisterBenchmark(("Unprepared/" + set).c_str(), PlanSet, set, mode,
                                 PrepareOptions{.effort = 0});
  }
  return true;
}();

}  // namespace
}  // namespace goap::bench
