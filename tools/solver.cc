#include "tools/solver.h"

#include <algorithm>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/literal.h"
#include "planner/internal/find_once.h"
#include "tools/input.h"
#include "tools/search_watch.h"

namespace goap::tool {

using internal::Cat;

ExitStatus Answer::status() const {
  if (plan.status == PlanStatus::kFound) return ExitStatus::kDone;
  return plan.status == PlanStatus::kUnreachable ? ExitStatus::kNoPlan : ExitStatus::kGaveUp;
}

std::string Answer::ToString(const Domain& domain) const {
  const std::string name = goal ? Cat(domain.name(*goal), ": ") : "";
  if (status() == ExitStatus::kGaveUp && SearchWatch::interrupted())
    return Cat(name, "the search was interrupted");
  if (status() == ExitStatus::kGaveUp && plan.expanded < budget) {
    return Cat(name, "the search ended after ", plan.expanded,
               " expansions with neither a plan nor a proof; if it filled its memory, raise "
               "--max-bytes");
  }
  if (status() == ExitStatus::kGaveUp) {
    return Cat(name, "the budget ran out after ", plan.expanded,
               " expansions; raise --max-expansions or --max-bytes");
  }
  if (!goal) return "there is no goal to take up";
  if (status() == ExitStatus::kNoPlan) return Cat(name, "there is no plan");
  if (plan.steps.empty()) return Cat(name, "it holds already");
  const std::string steps = goap::ToString(plan.steps, domain, name_of_object);
  const std::string cost = internal::NumberText(plan.cost);
  if (domain.goal(*goal).maximize) return Cat(name, steps, " (the next ", cost, " s)");
  std::string proof = plan.optimal ? "proven cheapest" : "not proven cheapest";
  if (!plan.optimal && plan.lower_bound > 0) {
    proof += Cat("; none costs less than ", internal::NumberText(plan.lower_bound));
  }
  return Cat(name, steps, " (cost ", cost, ", ", proof, ")");
}

Solver::Solver(const Domain& domain, const Request& request, const Options& options,
               size_t problem_count)
    : Solver(domain, request) {
  constexpr size_t kFewProblems = 10;
  const std::optional<PrepareOptions> tables = ReadTables(options);
  if (tables || problem_count > kFewProblems) {
    planner_.emplace(domain, tables.value_or(PrepareOptions()));
  }
}

Solver::Solver(const PreparedDomain& prepared, const Request& request)
    : domain_(prepared.domain()), request_(request), planner_(prepared) {}

Request Solver::RequestFor(const RequestLine& problem) const {
  Request request = request_;
  request.disabled = problem.disabled;
  if (problem.scene) request.surroundings = &problem.scene->surroundings;
  return request;
}

Answer Solver::Solve(const RequestLine& problem) {
  const Request request = RequestFor(problem);
  Answer answer = {.goal = problem.goal, .budget = request.budget.expansions};
  if (problem.scene) answer.name_of_object = problem.scene->namer();
  if (!problem.goal) {
    answer.choice = ExplainGoals(domain_, problem.start, request, {}, reached_);
    answer.goal = answer.choice.chosen;
    answer.plan = answer.choice.plan;
  }
  // A chosen goal is planned again with the tables, to get the plan that naming it would give.
  if (answer.goal && planner_ && (problem.goal || !SearchWatch::interrupted())) {
    planner_->Find(problem.start, *answer.goal, answer.plan, request);
  } else if (problem.goal) {
    internal::FindOnce(domain_, problem.start, domain_.goal(*problem.goal), answer.plan, request);
  }
  const std::vector<GoalVerdict>& tried = answer.choice.goals;
  const auto starved =
      std::ranges::find(tried, GoalVerdict::Kind::kLimitReached, &GoalVerdict::kind);
  if (!answer.goal && starved != tried.end()) answer.goal = starved->goal;
  return answer;
}

std::map<GoalId, PlanExplanation> Solver::ExplainFailures(const RequestLine& problem,
                                                          const Answer& answer) const {
  std::map<GoalId, PlanExplanation> failures;
  const auto explain = [&](GoalId goal) {
    failures[goal] = ExplainPlan(domain_, problem.start, domain_.goal(goal), RequestFor(problem));
  };
  for (const GoalVerdict& verdict : answer.choice.goals) {
    if (verdict.kind == GoalVerdict::Kind::kNoPlan) explain(verdict.goal);
  }
  if (answer.goal && answer.status() != ExitStatus::kDone && !SearchWatch::interrupted()) {
    explain(*answer.goal);
    if (answer.status() == ExitStatus::kGaveUp && failures[*answer.goal].causes.empty())
      failures.erase(*answer.goal);
  }
  return failures;
}

}  // namespace goap::tool
