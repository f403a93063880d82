#include "tools/server/answers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "actions/internal/domain_data.h"
#include "actions/internal/simulation.h"
#include "formats/internal/planner_json.h"
#include "goap/domain_file.h"
#include "planner/internal/player.h"
#include "planner/internal/walk.h"
#include "tools/input.h"
#include "tools/server/formulas.h"
#include "tools/solver.h"
#include "worldstate/internal/run.h"

namespace goap::tool {
namespace {

using internal::Json;

// "changes" has the facts that each step changes. "formulas" has an entry for the start, and then
// one for each step.
void AddChanges(const Domain& domain, const Plan& plan, internal::Foresight foresight,
                const RequestLine& problem, Json& answer) {
  State state = problem.start;
  const Schema& schema = domain.schema();
  const bool has_clock =
      foresight == internal::Foresight::kTimers || !internal::RatesOf(domain).all.empty();
  internal::Playhead head = {
      has_clock ? internal::Simulation(domain, state, internal::Clockwork(domain), foresight)
                : internal::Simulation(domain, state)};
  internal::Player player(domain);
  const ObjectList nothing;
  internal::Walk walk;
  walk.Start(problem.scene ? problem.scene->surroundings : nothing);
  Formulas formulas(schema);
  Json values = Json::array({formulas.Changes(state)});
  Json steps = Json::array();
  for (const Step& step : plan.steps) {
    const State before = state;
    walk.Play(step, player, head);
    state = head.simulation.facts();
    values.push_back(formulas.Changes(state));
    Json& changes = steps.emplace_back(Json::object());
    for (uint32_t i = 0; i < schema.fact_count(); ++i) {
      const FactId fact{i};
      if (state.Get(fact) == before.Get(fact)) continue;
      changes[domain.name(fact)] = schema.ToString(state.Get(fact));
    }
  }
  answer["changes"] = std::move(steps);
  answer["formulas"] = std::move(values);
}

}  // namespace

Json AnswerPlan(std::string_view text, std::string_view question, const Request& request,
                const Options& options) {
  const Domain domain = Require(ParseDomain(text));
  const RequestLine base = {.start = domain.start(), .scene = ReadObjects(options, domain)};
  const std::vector<RequestLine> problems = Require(ParseRequests(question, domain, &base));
  if (problems.size() != 1) throw BadInput("expected one request");
  const RequestLine& problem = problems.front();
  Solver solver(domain, request);
  const Answer answer = solver.Solve(problem);

  Json json = internal::PlanJson(answer.plan, answer.goal, domain, answer.name_of_object);
  const Goal planned = answer.goal ? domain.goal(*answer.goal) : Goal();
  AddChanges(domain, answer.plan, internal::ForesightOf(planned), problem, json);
  json["starts"] = Json::array();
  if (answer.goal) {
    for (const Time start : StartTimes(domain, problem.start, planned, answer.plan.steps,
                                       solver.RequestFor(problem).surroundings)) {
      json["starts"].push_back(ToSeconds(start));
    }
  }
  json["goals"] = Json::array();
  for (const GoalVerdict& verdict : answer.choice.goals) {
    json["goals"].push_back(internal::VerdictJson(verdict, domain));
  }
  json["obstacles"] = Json::array();
  for (const auto& [goal, explanation] : solver.ExplainFailures(problem, answer)) {
    std::string causes;
    for (const Cause& cause : explanation.causes) causes += cause.ToString(domain);
    json["obstacles"].push_back({{"goal", domain.name(goal)}, {"text", causes}});
  }
  return json;
}

}  // namespace goap::tool
