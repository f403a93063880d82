#ifndef GOAP_TOOLS_COMMANDS_H_
#define GOAP_TOOLS_COMMANDS_H_

#include <stdexcept>

#include "tools/options.h"

namespace goap::tool {

enum class ExitStatus { kDone = 0, kNoPlan = 1, kBadInput = 2, kGaveUp = 3 };

// Ends a command with `kBadInput`, and its message on standard error.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

ExitStatus RunCheck(const Options& options);
ExitStatus RunPlan(const Options& options);
ExitStatus RunBench(const Options& options);
ExitStatus RunExplain(const Options& options);
ExitStatus RunSimulate(const Options& options);
ExitStatus RunStudio(const Options& options);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_COMMANDS_H_
