// goap bench: times the planner on a batch of requests.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "formats/internal/json.h"
#include "goap/domain_file.h"
#include "goap/planner.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/problems.h"
#include "tools/solver.h"

namespace goap::tool {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;
using Nanoseconds = std::chrono::duration<double, std::nano>;

struct Case {
  const State* start;
  const PreparedGoal* goal;
  Request request;
};

struct Timings {
  int64_t limit_reached = 0;
  Nanoseconds mean = {};
  Nanoseconds p99 = {};
};

// A plan can take less time than reading the clock does. So the mean comes from whole passes, and
// the percentile from passes of its own.
Timings Measure(Planner& planner, const std::vector<Case>& cases) {
  Plan plan;
  const auto run = [&](const Case& each) {
    return planner.Find(*each.start, *each.goal, plan, each.request);
  };
  Timings timings;
  std::vector<Clock::duration> singles;
  const auto time_singly = [&] {
    timings.limit_reached = 0;
    for (const Case& each : cases) {
      const Clock::time_point begin = Clock::now();
      const PlanStatus status = run(each);
      singles.push_back(Clock::now() - begin);
      timings.limit_reached += status == PlanStatus::kLimitReached;
    }
  };

  // The first pass only warms the planner, unless it takes so long that it has to be the only one.
  Clock::time_point begin = Clock::now();
  time_singly();
  Clock::duration elapsed = Clock::now() - begin;
  size_t passes = 1;
  if (elapsed < milliseconds(500)) {
    begin = Clock::now();
    passes = 0;
    for (size_t burst = 1; passes == 0 || elapsed < milliseconds(700); burst += burst / 8 + 1) {
      for (size_t i = 0; i < burst; ++i) std::ranges::for_each(cases, run);
      passes += burst;
      elapsed = Clock::now() - begin;
    }
    singles.clear();
    begin = Clock::now();
    while (singles.empty() || Clock::now() - begin < milliseconds(200)) time_singly();
  }
  timings.mean = Nanoseconds(elapsed) / static_cast<double>(passes * cases.size());
  const auto p99 = singles.end() - 1 - std::ssize(singles) / 100;
  std::ranges::nth_element(singles, p99);
  timings.p99 = *p99;
  return timings;
}

}  // namespace

ExitStatus RunBench(const Options& options) {
  const Domain domain = Require(ParseDomain(ReadDomainText(options), options.file));
  const auto [problems, reached] = ReadProblems(options, domain);
  const Request request = ReadRequest(options);
  const PrepareOptions tables = ReadTables(options).value_or(PrepareOptions());

  const Clock::time_point begin = Clock::now();
  const PreparedDomain prepared(domain, tables);
  const Nanoseconds preparation = Clock::now() - begin;

  // Choosing a goal is not timed.
  Solver solver(prepared, request);
  solver.set_reached(reached);
  std::vector<Case> cases;
  for (const RequestLine& problem : problems) {
    const std::optional<GoalId> goal = problem.goal ? problem.goal : solver.Solve(problem).goal;
    if (goal) cases.push_back({&problem.start, &prepared.goal(*goal), solver.RequestFor(problem)});
  }
  if (cases.empty())
    Require(internal::InFile(*options.batch,
                             internal::Invalid("there is no request with a goal to time")));
  if (cases.size() < problems.size()) {
    Warn(*options.batch, internal::Cat("requests left out, with no goal to take up: ",
                                       problems.size() - cases.size()));
  }

  Planner planner(prepared);
  const Timings timings = Measure(planner, cases);
  if (options.json) {
    std::cout << internal::JsonLine(
                     {{"requests", cases.size()},
                      {"limit_reached", timings.limit_reached},
                      {"ns_per_plan",
                       internal::JsonNumber(std::round(timings.mean.count() * 10) / 10)},
                      {"p99_ns", internal::JsonNumber(timings.p99.count())},
                      {"prepare_ns", internal::JsonNumber(preparation.count())},
                      {"table_bytes", prepared.table_bytes()}})
              << '\n';
  } else {
    std::cout << absl::StrFormat(
        "requests         %d\nlimit reached    %d\nmean             %.1f ns\n"
        "99th percentile  %.0f ns\npreparation      %.3f ms\ntables           %d bytes\n",
        cases.size(), timings.limit_reached, timings.mean.count(), timings.p99.count(),
        preparation.count() / 1e6, prepared.table_bytes());
  }
  return ExitStatus::kDone;
}

}  // namespace goap::tool
