#ifndef GOAP_TOOLS_IDLENESS_H_
#define GOAP_TOOLS_IDLENESS_H_

#include <optional>
#include <string>

#include "goap/agent.h"
#include "goap/inspection.h"

namespace goap::tool {

// Follows since when an agent has had no goal.
struct Idleness {
  // Call it at the end of each instant.
  void See(const Agent& agent) {
    if (agent.goal() != GoalId::kNone) {
      since.reset();
    } else if (!since) {
      since = agent.time();
    }
  }

  // A line for each goal, and the causes for those that have no plan. It searches.
  static std::string Causes(const Agent& agent) {
    if (agent.domain().goal_count() == 0) return "  the file has no goals\n";
    const std::string text = ExplainAgent(agent);
    return text.substr(text.find('\n') + 1);
  }

  std::optional<Time> since;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_IDLENESS_H_
