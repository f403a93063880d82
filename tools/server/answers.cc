#include "tools/server/answers.h"

#include <vector>

#include "actions/internal/domain_data.h"
#include "formats/internal/planner_json.h"
#include "formats/internal/reports.h"
#include "goap/domain_file.h"
#include "tools/input.h"
#include "tools/solver.h"
#include "tools/tracer.h"
#include "worldstate/internal/run.h"

namespace goap::tool {
namespace {

void ApplyStep(const Domain& domain, const Step& step, State& state) {
  for (int64_t left = step.times; left > 0;) {
    const internal::Run run(state, internal::PlannedEffects(domain, step.action), left);
    const int64_t times = run.times();
    if (times == 0) return;
    run.Apply(times, state);
    left -= times;
  }
}

void WriteChanges(const Domain& domain, const Plan& plan, State state, internal::JsonWriter& json) {
  const Schema& schema = domain.schema();
  json.BeginArray();
  for (const Step& step : plan.steps) {
    const State before = state;
    ApplyStep(domain, step, state);
    json.BeginObject();
    for (uint32_t i = 0; i < schema.fact_count(); ++i) {
      const FactId fact{i};
      if (state.Get(fact) == before.Get(fact)) continue;
      json.Key(domain.name(fact)).String(schema.ToString(state.Get(fact)));
    }
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace

std::string AnswerPlan(std::string_view text, std::string_view question, const Request& request) {
  const Domain domain = Require(ParseDomain(text));
  const std::vector<RequestLine> problems = Require(ParseRequests(question, domain));
  if (problems.size() != 1) throw BadInput("expected one request");
  const RequestLine& problem = problems.front();
  Solver solver(domain, request);
  const Answer answer = solver.Solve(problem);

  internal::JsonWriter json;
  internal::WritePlan(answer.plan, answer.goal, domain, json.BeginObject());
  WriteChanges(domain, answer.plan, problem.start, json.Key("changes"));
  json.Key("goals").BeginArray();
  for (const GoalVerdict& verdict : answer.choice.goals) {
    internal::WriteVerdict(verdict, domain, json.BeginObject());
    json.EndObject();
  }
  json.EndArray().Key("obstacles").BeginArray();
  for (const auto& [goal, explanation] : solver.ExplainFailures(problem, answer)) {
    std::string causes;
    for (const Cause& cause : explanation.causes) causes += cause.ToString(domain);
    json.BeginObject().Key("goal").String(domain.name(goal)).Key("text").String(causes).EndObject();
  }
  return json.EndArray().EndObject().text();
}

std::string AnswerRun(std::string_view text, const std::string& root, Time time) {
  constexpr int64_t kMostWork = 100'000;
  const DomainReport report = CheckDomain(text);
  if (!report.domain) Require(internal::ToStatus(report.diagnostics));
  const BehaviorPtr behavior =
      root.empty() ? nullptr : Require(report.library.Compile(root, *report.domain));
  Tracer tracer(root.empty() ? "agent" : root, {.library = &report.library});
  Runtime runtime(tracer.runtime_options());
  Agent agent(Require(AgentType::Create(
                  *report.domain, {.root = behavior, .jumps = false, .skip_behaviors = true})),
              runtime);
  Summary summary;
  tracer.CatchUp(agent, time, summary, kMostWork);
  return tracer.text();
}

}  // namespace goap::tool
