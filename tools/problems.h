#ifndef GOAP_TOOLS_PROBLEMS_H_
#define GOAP_TOOLS_PROBLEMS_H_

#include <vector>

#include "goap/domain.h"
#include "goap/request_file.h"
#include "tools/options.h"

namespace goap::tool {

struct Problems {
  std::vector<RequestLine> lines = {};
  // The milestones that are over in the save.
  std::vector<GoalId> reached = {};
};

// The lines of --batch, or else one problem. Each starts from --load, --goal, --set, --disable and
// --objects. Throws `BadInput`.
Problems ReadProblems(const Options& options, const Domain& domain);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_PROBLEMS_H_
