#ifndef GOAP_TOOLS_SIMULATION_REPORT_H_
#define GOAP_TOOLS_SIMULATION_REPORT_H_

#include <optional>
#include <string>
#include <vector>

#include "goap/diagnostic.h"
#include "tools/idleness.h"
#include "tools/subject.h"

namespace goap::tool {

// What `goap simulate` says at the end.
struct SimulationReport {
  std::string ToText() const;
  std::string ToJson() const;
  // For a subject that has looped.
  std::string LoopText() const;

  const Subject& subject;
  Idleness idleness = {};
  std::optional<Expr> until = {};
  std::vector<Diagnostic> warnings = {};
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SIMULATION_REPORT_H_
