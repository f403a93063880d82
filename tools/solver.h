#ifndef GOAP_TOOLS_SOLVER_H_
#define GOAP_TOOLS_SOLVER_H_

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "goap/explain.h"
#include "goap/planner.h"
#include "goap/request_file.h"
#include "tools/commands.h"
#include "tools/options.h"

namespace goap::tool {

struct Answer {
  // If the problem named none: the chosen one, else the first whose search ran out of budget.
  std::optional<GoalId> goal = {};
  Plan plan = {};
  // How the goal was chosen, if the problem named none.
  GoalExplanation choice = {};
  int64_t budget = 0;
  // It refers to the problem.
  NameOfObject name_of_object = {};

  ExitStatus status() const;
  // One line, such as "clear: attack x3 (cost 6, proven cheapest)".
  std::string ToString(const Domain& domain) const;
};

// Answers problems of one domain, in one mode and within one budget.
class Solver {
 public:
  // Prepares the domain if the flags ask for it, or if there are enough problems to repay that.
  Solver(const Domain& domain, const Request& request, const Options& options,
         size_t problem_count);
  Solver(const Domain& domain, const Request& request) : domain_(domain), request_(request) {}
  Solver(const PreparedDomain& prepared, const Request& request);

  // These milestones are not chosen.
  void set_reached(std::vector<GoalId> reached) { reached_ = std::move(reached); }

  // It refers to the problem.
  Request RequestFor(const RequestLine& problem) const;

  Answer Solve(const RequestLine& problem);
  // Why, for each goal that was tried and has no plan.
  std::map<GoalId, PlanExplanation> ExplainFailures(const RequestLine& problem,
                                                    const Answer& answer) const;

 private:
  Domain domain_;
  Request request_;
  std::vector<GoalId> reached_;
  std::optional<Planner> planner_;  // Empty if each search prepares for itself.
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SOLVER_H_
