#ifndef GOAP_PLAN_JSON_H_
#define GOAP_PLAN_JSON_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/plan.h"
#include "goap/state.h"

namespace goap {

// One line of a request file: {"goal": "clear", "set": {"enemies": 5}, "disable": ["flee"]}.
struct PlanProblem {
  // Empty if the line names none.
  std::optional<GoalId> goal = {};
  // The domain's start, changed by "set".
  State start = {};
  std::vector<ActionId> disabled = {};
};

// Reads one problem from each line that is not blank or a comment. A failure's message lists the
// errors one to a line, as "FILE:LINE:COLUMN: message". The problems refer to the domain, which
// must outlive them. Each line adds to `base`, if there is one.
absl::StatusOr<std::vector<PlanProblem>> LoadRequestFile(const std::string& path,
                                                         const Domain& domain,
                                                         const PlanProblem* base = nullptr);

// The same for a file's contents. Messages call the file `name`.
absl::StatusOr<std::vector<PlanProblem>> ParseRequests(std::string_view text, const Domain& domain,
                                                       const PlanProblem* base = nullptr,
                                                       std::string_view name = "requests");

// One line of JSON, as `goap plan --json` prints it. Without a goal, "goal" is null.
std::string PlanToJson(const Plan& plan, const Domain& domain, std::optional<GoalId> goal);

}  // namespace goap

#endif  // GOAP_PLAN_JSON_H_
