// Plans the problems in tests/data, whose cheapest costs are known, and replays every plan.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/internal/document.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/json_reader.h"
#include "goap/domain_file.h"
#include "goap/planner.h"
#include "goap/request_file.h"
#include "gtest/gtest.h"
#include "planner/internal/find_once.h"

namespace goap {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSuffix = ".expected.json";

// Each is a path without its suffix.
std::vector<std::string> Sets() {
  std::vector<std::string> sets;
  for (const auto& entry : fs::recursive_directory_iterator(GOAP_SOURCE_DIR "/tests/data")) {
    const std::string path = entry.path().string();
    if (path.ends_with(kSuffix)) sets.push_back(path.substr(0, path.size() - kSuffix.size()));
  }
  std::ranges::sort(sets);
  return sets;
}

// The state after `times` changes like the one from `before` to `after`.
std::optional<State> Extrapolate(const State& before, const State& after, int64_t times) {
  State state = before;
  for (uint32_t i = 0; i < state.schema().fact_count(); ++i) {
    const Value from = before.Get(FactId{i});
    const Value to = after.Get(FactId{i});
    if (from == to) continue;
    if (TypeOf(from) != Type::kWhole) return std::nullopt;
    const int64_t change = std::get<int64_t>(to) - std::get<int64_t>(from);
    if (!state.Set(FactId{i}, std::get<int64_t>(from) + change * times)) return std::nullopt;
  }
  return state;
}

// Returns the step's cost, or nothing if it does not apply. A very long run is judged by its first
// and last applications, which must cost and change the same. That suffices for linear conditions.
std::optional<double> Replay(const Domain& domain, const Step& step, State& state) {
  if (step.times > 10'000) {
    const State first = state;
    const std::optional<double> cost = domain.Apply(step.action, state);
    const std::optional<State> last = Extrapolate(first, state, step.times - 1);
    const std::optional<State> end = Extrapolate(first, state, step.times);
    if (!cost || !last || !end) return std::nullopt;
    state = *last;
    if (domain.Apply(step.action, state) != cost || state != *end) return std::nullopt;
    return *cost * static_cast<double>(step.times);
  }
  double total = 0;
  for (int64_t i = 0; i < step.times; ++i) {
    const std::optional<double> cost = domain.Apply(step.action, state);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

// `within` is by what share a plan that is not proven cheapest may be dearer.
void Check(const Domain& domain, const RequestLine& problem, const Plan& plan,
           const internal::Item& cheapest, double within) {
  ASSERT_EQ(plan.status, cheapest.empty() ? PlanStatus::kUnreachable : PlanStatus::kFound);
  if (cheapest.empty()) return;
  State state = problem.start;
  double cost = 0;
  for (const Step& step : plan.steps) {
    EXPECT_EQ(std::ranges::count(problem.disabled, step.action), 0);
    const std::optional<double> step_cost = Replay(domain, step, state);
    ASSERT_TRUE(step_cost.has_value()) << plan.ToString(domain);
    cost += *step_cost;
  }
  EXPECT_TRUE(AllHold(domain.goal(*problem.goal).wants, state, &problem.start));
  EXPECT_DOUBLE_EQ(plan.cost, cost);
  EXPECT_TRUE(plan.optimal || within > 0);
  const double least = internal::ReadReal(cheapest.text);
  EXPECT_GE(cost, least - 1e-6);
  EXPECT_LE(cost, least * (plan.optimal ? 1 : 1 + within) + 1e-6);
}

class Corpus : public testing::TestWithParam<std::string> {};

TEST_P(Corpus, GetsCheapestPlansThatReplay) {
  const std::string json = *internal::ReadFile(GetParam() + std::string(kSuffix), 1 << 20);
  const internal::Document document = internal::ReadJson(json);
  const internal::Item& expected = document.root();
  const absl::StatusOr<Domain> domain =
      LoadDomainFile(fs::path(GetParam()).replace_filename(expected.Find("domain")->text).string());
  ASSERT_TRUE(domain.ok()) << domain.status();
  const auto problems = LoadRequestFile(GetParam() + ".requests.jsonl", *domain);
  ASSERT_TRUE(problems.ok()) << problems.status();
  const auto costs = expected.Find("costs")->children;
  ASSERT_EQ(problems->size(), costs.size());
  const internal::Item* const slack = expected.Find("within");
  const double within = slack != nullptr ? internal::ReadReal(slack->text) : 0;

  // A hard set is sampled: its first requests stand for it, up to a fixed amount of search.
  Planner planner(*domain);
  Plan plan;
  int64_t expanded = 0;
  for (size_t i = 0; i < costs.size() && expanded < 200'000; ++i) {
    SCOPED_TRACE("line " + std::to_string(i + 1));
    const RequestLine& problem = (*problems)[i];
    const Request request = {.mode = within > 0 ? Mode::kBest : Mode::kOptimal,
                             .budget = {.expansions = 50'000'000, .bytes = size_t{2} << 30},
                             .disabled = problem.disabled};
    planner.Find(problem.start, *problem.goal, plan, request);
    Check(*domain, problem, plan, *costs[i], within);
    expanded += plan.expanded;
    if (i > 0) continue;
    internal::FindOnce(*domain, problem.start, domain->goal(*problem.goal), plan, request);
    Check(*domain, problem, plan, *costs[i], within);
  }
}

std::string SetName(const testing::TestParamInfo<std::string>& set) {
  const fs::path path = set.param;
  std::string name = path.parent_path().filename().string() + "_" + path.filename().string();
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::ValuesIn(Sets()), SetName);

}  // namespace
}  // namespace goap
