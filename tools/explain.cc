// goap explain: says why this goal and this plan, or why there is none.

#include "goap/explain.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/planner_json.h"
#include "goap/domain_file.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/problems.h"
#include "tools/search_watch.h"
#include "tools/solver.h"

namespace goap::tool {
namespace {

using internal::Cat;

// Each takes a search of its own, with this share of the budget.
constexpr size_t kMostTargetsExplained = 12;

struct Report {
  Answer answer;
  // For each goal that was tried and has no plan.
  std::map<GoalId, PlanExplanation> no_plan = {};
  std::vector<ActionExplanation> why_not = {};
  // When each step begins, if the plan is about time.
  std::vector<Time> starts = {};
  std::vector<TargetExplanation> targets = {};
};

Report Explain(const Domain& domain, const RequestLine& problem,
               const std::vector<ActionId>& why_not, Solver& solver) {
  Report report = {solver.Solve(problem)};
  const Answer& answer = report.answer;
  const Request request = solver.RequestFor(problem);
  report.no_plan = solver.ExplainFailures(problem, answer);
  if (!answer.goal) return report;
  const Goal& goal = domain.goal(*answer.goal);
  const std::vector<Step>& steps = answer.plan.steps;
  if (goal.minimize == Minimize::kTime || std::ranges::any_of(steps, &Step::is_wait)) {
    report.starts = StartTimes(domain, problem.start, goal, steps, request.surroundings);
    report.starts.resize(std::min(report.starts.size(), steps.size()));
  }
  Request shorter = request;
  shorter.budget.expansions /= int64_t{kMostTargetsExplained};
  for (const Step& step : steps) {
    const bool is_known = std::ranges::any_of(report.targets, [&](const TargetExplanation& known) {
      return known.action == step.action && known.target == step.target;
    });
    if (step.target == Entity::kNone || is_known) continue;
    report.targets.push_back(
        ExplainTarget(domain, problem.start, goal, answer.plan, step, shorter));
    if (report.targets.size() == kMostTargetsExplained) break;
  }
  for (const ActionId action : why_not) {
    report.why_not.push_back(ExplainAction(domain, problem.start, goal, action, request));
  }
  return report;
}

std::string ToText(const Report& report, const Domain& domain) {
  const Answer& answer = report.answer;
  std::string text = answer.choice.goals.empty() ? "" : answer.choice.ToString(domain);
  if (answer.goal || text.empty())
    text += Cat(text.empty() ? "" : "\n", answer.ToString(domain), "\n");
  for (size_t i = 0; i < report.starts.size(); ++i) {
    text += Cat("  at ", SecondsText(report.starts[i]),
                " s: ", ToString({&answer.plan.steps[i], 1}, domain, answer.name_of_object), "\n");
  }
  if (!report.targets.empty()) text += "\nWhy these objects:\n";
  for (const TargetExplanation& target : report.targets) {
    text += target.ToString(domain, answer.name_of_object);
  }
  for (const auto& [goal, explanation] : report.no_plan) {
    text += explanation.plan.status == PlanStatus::kUnreachable
                ? Cat("\nWhy ", domain.name(goal), " has no plan:\n")
                : Cat("\nThe direct way to ", domain.name(goal), " ends at a wall:\n");
    for (const Cause& cause : explanation.causes) text += cause.ToString(domain);
    if (explanation.truncated) text += "There are more causes than these.\n";
  }
  for (const ActionExplanation& action : report.why_not) {
    text += Cat("\n", action.ToString(domain, answer.name_of_object));
  }
  return text;
}

std::string ToJson(const Report& report, const Domain& domain) {
  const Answer& answer = report.answer;
  const auto add_causes = [&](GoalId goal, internal::Json& object) {
    const auto found = report.no_plan.find(goal);
    if (found != report.no_plan.end()) internal::AddCauses(found->second, domain, object);
  };
  internal::Json json = internal::PlanJson(answer.plan, answer.goal, domain, answer.name_of_object);
  for (const TargetExplanation& target : report.targets) {
    json["targets"].push_back(internal::TargetJson(target, domain, answer.name_of_object));
  }
  for (const Time start : report.starts)
    json["starts"].push_back(internal::JsonNumber(ToSeconds(start)));
  if (answer.goal) add_causes(*answer.goal, json);
  json["goals"] = internal::Json::array();
  for (const GoalVerdict& verdict : answer.choice.goals) {
    add_causes(verdict.goal, json["goals"].emplace_back(internal::VerdictJson(verdict, domain)));
  }
  json["why_not"] = internal::Json::array();
  for (const ActionExplanation& action : report.why_not) {
    json["why_not"].push_back(
        internal::WhyNotJson(action, *answer.goal, domain, answer.name_of_object));
  }
  return internal::JsonLine(json) + "\n";
}

}  // namespace

ExitStatus RunExplain(const Options& options) {
  const Domain domain = Require(ParseDomain(ReadDomainText(options), options.file));
  const auto [problems, reached] = ReadProblems(options, domain);
  std::vector<ActionId> why_not;
  why_not.reserve(options.why_not.size());
  for (const std::string& name : options.why_not) {
    why_not.push_back(ReadAction("--why-not", name, domain));
  }
  Request request = ReadRequest(options);
  SearchWatch watch(request);
  Solver solver(domain, request, options, problems.size());
  solver.set_reached(reached);
  for (const RequestLine& problem : problems) {
    if (options.batch && SearchWatch::interrupted()) return ExitStatus::kGaveUp;
    const Report report = Explain(domain, problem, why_not, solver);
    watch.Hide();
    std::cout << (options.json ? ToJson(report, domain) : ToText(report, domain));
    if (!options.batch) return report.answer.status();
    if (!options.json) std::cout << "---\n";
  }
  return ExitStatus::kDone;
}

}  // namespace goap::tool
