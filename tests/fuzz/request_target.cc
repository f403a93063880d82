// The input is read as a request file for the game, and as a value for each of its facts, which is
// what follows the "=" of `--set`.

#include <algorithm>
#include <string>
#include <vector>

#include "formats/internal/document.h"
#include "formats/src/syntax/json_reader.h"
#include "goap/parse.h"
#include "goap/plan_json.h"
#include "goap/planner.h"
#include "goap/request_file.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/game.h"
#include "tests/fuzz/targets.h"

namespace goap::fuzz {
namespace {

void ReadAsValues(std::string_view input, const Domain& domain) {
  const Schema& schema = domain.schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const FactId fact{i};
    const absl::StatusOr<Value> value = ParseValue(input, schema[fact]);
    if (!value.ok()) {
      RequireReadable(std::string(value.status().message()));
      continue;
    }
    const std::string text = schema.ToString(*value);
    State state = domain.start();
    Require(state.Set(fact, *value) && state.Get(fact) == *value, "a value fits its fact", text);
    Require(Must(ParseValue(text, schema[fact]), "a value reads back") == *value,
            "a value reads back the same", text);
  }
}

void Answer(const RequestLine& problem, const Domain& domain) {
  static Planner planner(domain, {.effort = 2000});
  const GoalId goal = problem.goal.value_or(GoalId{0});
  Plan plan;
  planner.Find(problem.start, goal, plan, {.budget = kSmallBudget, .disabled = problem.disabled});
  RequireValid(plan, domain, problem.start, goal);
  for (const Step& step : plan.steps) {
    Require(std::ranges::count(problem.disabled, step.action) == 0, "no step is disabled");
  }
  const std::string json = PlanToJson(plan, domain, goal);
  Require(internal::ReadJson(json).root().Find("status") != nullptr, "an answer is JSON", json);
}

void RunRequest(std::string_view input) {
  const Domain& domain = Game::domain();
  ReadAsValues(input, domain);
  const auto problems = ParseRequests(input, domain, nullptr, kInputName);
  if (!problems.ok()) return RequirePlaces(problems.status(), input);
  if (!problems->empty()) Answer(problems->back(), domain);
}

std::vector<std::string> RequestSeeds() {
  const Schema& schema = Game::domain().schema();
  std::vector<std::string> seeds = {
      R"({"goal": "earn", "set": {"wood": 1, "at": "forest"}, "disable": ["dig", "rest"]})",
      "# A comment\r\n{}\n\n{\"goal\": \"settle\", \"disable\": \"repay\"} // Another"};
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    const Fact& fact = schema[FactId{i}];
    const std::string value = schema.ToString(fact.start);
    seeds.push_back(value);
    seeds.push_back(Cat(R"({"set": {")", fact.name, R"(": ")", value, R"("}})"));
  }
  return seeds;
}

}  // namespace

FuzzTarget RequestTarget() {
  return {.name = "request",
          .run = RunRequest,
          .seeds = RequestSeeds,
          .words = "null True yes off [] {} /* */ \"<<\": 0,5 +1 0x10 dream chop sell",
          .max_bytes = 300};
}

}  // namespace goap::fuzz
