#ifndef GOAP_AGENTS_SRC_SKIP_SITUATION_H_
#define GOAP_AGENTS_SRC_SKIP_SITUATION_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "actions/internal/simulation.h"
#include "agents/src/data/team.h"

namespace goap::internal::inline agents {

// A copy of all of an agent that a skip can change, but for its clock and its counts. Its goal and
// the action of its running step stay as they are.
struct Situation {
  explicit Situation(const AgentData& agent);

  State facts;
  // Nothing unless the goal reads old values.
  std::optional<State> old;
  PackedPlan plan;
  // Of the running step, as in `StepState`.
  Time duration;
  Time spent;
  Time began;
  PlanReview review;
  Wait wait;
  std::vector<BackOffEntry> back_offs;
  Random random;
};

// Where a stretch of time leads, worked out without playing it.
struct Skip {
  struct Member {
    AgentData* agent;
    Situation end;
    // Runs that are to be reported as one event each, which also counts them.
    std::vector<Step> completed = {};
    // Whether it gives no cause to check the plan.
    bool is_as_planned = false;
    // Set if the flows and the timers do not just go on as they are.
    std::optional<Clockwork> clockwork = {};
  };
  // What is to be added to a count of an agent's or of the summary's.
  struct Count {
    int64_t* count;
    int64_t times;
  };

  // 0 for a skip over rounds of one instant.
  Time span = {};
  // The most times that any one step or timer, or the cycle, comes round in it.
  int64_t repetitions = 0;
  // Whether it is whole cycles, and so leaves every timer in the phase that it is in.
  bool cyclic = false;
  std::vector<Member> members = {};
  std::vector<Count> counts = {};
};

// Leaves the team exactly as playing each event would have.
void ApplySkip(Team team, const Skip& skip);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_SITUATION_H_
