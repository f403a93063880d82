#ifndef GOAP_AGENTS_SRC_EXECUTION_REHEARSAL_H_
#define GOAP_AGENTS_SRC_EXECUTION_REHEARSAL_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/data/agent_data.h"
#include "planner/internal/player.h"
#include "planner/internal/walk.h"

namespace goap::internal::inline agents {

// Plays a plan as the agent would from now on. Each wait that is not deliberate takes as long as it
// needs to. With surroundings it follows the plan from object to object, in the runtime's `Walk`.
class Rehearsal {
 public:
  enum class Result : uint8_t { kFails, kReachesGoal, kUnfinished };

  // For the rest of the pursuit's plan. The costs are only for `cost`.
  Rehearsal(AgentData& agent, const Pursuit& pursuit, const Surroundings* surroundings,
            const SearchCosts* costs = nullptr);
  // For a plan that is to end where it ends, whatever holds there.
  Rehearsal(AgentData& agent, Simulation start, const Surroundings* surroundings);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal();

  // It does not look into a loop. A run at one object may count as one step.
  Result Play(const PackedPlan& plan, int64_t most_steps);

  // The time until the first step can start, if it has got that far.
  std::optional<Time> first_wait() const { return first_wait_; }
  double cost() const { return head_.cost; }
  const State& facts() const { return head_.simulation.facts(); }
  // Whether each step could have had the target that it names. One without `at` can do with
  // another.
  bool has_kept_targets() const { return has_kept_targets_; }

 private:
  Result Failure() const;
  template <typename Wait>
  bool Waits(Wait wait);
  // Where the step is done, with its object in view. Returns false if it has lost that.
  bool FindPlace(const Step& step, std::optional<Object>& place);
  bool GetReady(ActionId action);

  AgentData& agent_;
  const Surroundings* surroundings_;
  Walk& walk_;
  const Goal* goal_ = nullptr;
  const State* old_ = nullptr;
  const SearchCosts* costs_ = nullptr;
  // Of the wait that the plan begins with.
  Time waited_ = {};
  Playhead head_;
  Player player_;
  std::optional<Time> first_wait_;
  bool has_kept_targets_ = true;
};

// The agent's present, with a clock if the plan is simulated.
Simulation PresentOf(const AgentData& agent, bool simulated, Foresight foresight);

// Whether one of its steps is done `at` an object.
bool HasObjects(const AgentData& agent, const PackedPlan& plan);

// The runtime's scratch ones. Null unless the plan `HasObjects` and the agent is somewhere.
const Surroundings* SurroundingsFor(AgentData& agent, const PackedPlan& plan);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_EXECUTION_REHEARSAL_H_
