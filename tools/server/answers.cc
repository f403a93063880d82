#include "tools/server/answers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "actions/internal/domain_data.h"
#include "actions/internal/simulation.h"
#include "formats/internal/planner_json.h"
#include "formats/internal/reports.h"
#include "goap/domain_file.h"
#include "planner/internal/player.h"
#include "planner/internal/walk.h"
#include "tools/input.h"
#include "tools/scene_world.h"
#include "tools/server/formulas.h"
#include "tools/solver.h"
#include "tools/tracer.h"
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

std::string AnswerRun(std::string_view text, const std::string& root, Time time,
                      const Options& options) {
  constexpr int64_t kMostWork = 100'000;
  const DomainReport report = CheckDomain(text);
  if (!report.domain) Require(internal::ToStatus(report.diagnostics));
  const BehaviorPtr behavior =
      root.empty() ? nullptr : Require(report.library.Compile(root, *report.domain));
  Tracer tracer(root.empty() ? "agent" : root, {.library = &report.library});
  RuntimeOptions runtime_options = tracer.runtime_options();
  AgentTypeOptions type = {
      .root = behavior, .jumps = false, .skip_behaviors = true, .skip_away_rules = true};
  std::optional<SceneWorld> scene;
  if (report.domain->kind_count() > 0) {
    scene.emplace(*report.domain, ReadObjects(options, *report.domain).get()).Equip(type);
    runtime_options.world = &scene->world();
  }
  Runtime runtime(runtime_options);
  Agent agent(Require(AgentType::Create(*report.domain, std::move(type))), runtime,
              {.entity = scene ? SceneWorld::kAgent : Entity::kNone});
  Summary summary;
  tracer.CatchUp(agent, time, summary, kMostWork);
  return tracer.text();
}

}  // namespace goap::tool
