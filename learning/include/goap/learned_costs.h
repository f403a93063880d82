#ifndef GOAP_LEARNED_COSTS_H_
#define GOAP_LEARNED_COSTS_H_

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/faculty.h"
#include "goap/game_time.h"

namespace goap {

class Agent;

struct LearnedCostsOptions {
  // The names of the actions to learn about, or none for all. Each takes 24 bytes in every agent.
  std::vector<std::string> actions = {};
  // What each failed step adds.
  double failure_cost = 2;
  // What each second adds by which a step, with its travel, outlasts its action's duration and this
  // share of it. An action without a duration cannot overrun.
  double overrun_cost = 1;
  double tolerance = 0.25;
  // The share of the extra cost that a step takes away by succeeding in time.
  double forgiveness = 0.5;
  // The extra cost halves in this time, and never exceeds `max_cost`.
  Time half_life = std::chrono::seconds(60);
  double max_cost = 100;
};

// Makes an action that keeps failing or overrunning dearer in the agent's later plans. Each agent
// learns for itself, while it is online. A copy is a cheap reference to the same one.
class LearnedCosts {
 public:
  // Fails on an unknown action, or an option that is out of range.
  static absl::StatusOr<LearnedCosts> Create(const Domain& domain,
                                             const LearnedCostsOptions& options = {});

  // For `AgentTypeOptions::faculties`. It does nothing in an agent of another domain.
  FacultyPtr faculty() const;

  // What the action costs that agent now, beyond its own cost.
  double Of(const Agent& agent, ActionId action) const;

 private:
  class Learner;
  explicit LearnedCosts(std::shared_ptr<const Learner> learner);

  std::shared_ptr<const Learner> learner_;
};

}  // namespace goap

#endif  // GOAP_LEARNED_COSTS_H_
