// goap plan: prints a plan, or one for each line of a batch.

#include <iostream>
#include <vector>

#include "goap/domain_file.h"
#include "goap/plan_json.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/problems.h"
#include "tools/search_watch.h"
#include "tools/solver.h"

namespace goap::tool {

ExitStatus RunPlan(const Options& options) {
  const Domain domain = Require(ParseDomain(ReadDomainText(options), options.file));
  const auto [problems, reached] = ReadProblems(options, domain);
  Request request = ReadRequest(options);
  SearchWatch watch(request);
  Solver solver(domain, request, options, problems.size());
  solver.set_reached(reached);
  for (const RequestLine& problem : problems) {
    if (options.batch && SearchWatch::interrupted()) return ExitStatus::kGaveUp;
    const Answer answer = solver.Solve(problem);
    watch.Hide();
    std::cout << (options.json ? PlanToJson(answer.plan, domain, answer.goal, answer.name_of_object)
                               : answer.ToString(domain))
              << '\n';
    if (!options.batch) return answer.status();
  }
  return ExitStatus::kDone;
}

}  // namespace goap::tool
