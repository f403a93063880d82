#ifndef GOAP_AGENTS_SRC_SKIP_CYCLE_H_
#define GOAP_AGENTS_SRC_SKIP_CYCLE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/data/agent_data.h"
#include "agents/src/skip/tallies.h"
#include "agents/src/timeline/timeline.h"

namespace goap::internal::inline agents {

// Notices that a team has come back to where it was, but for its clock and its tallies. It must
// then do the same again, so whole cycles can be skipped. One finder serves one catch-up.
class CycleFinder {
 public:
  explicit CycleFinder(Team team) : team_(team) {}

  // Call it after each instant that has been played out. Returns the time that it skipped, up to
  // `limit`. The team is left exactly as playing each event would leave it.
  Time Skip(Time limit) {
    if (--until_mark_ == 0) {
      Mark();
    } else if (!marks_.empty()) {
      return SkipIfBack(limit);
    }
    return {};
  }

 private:
  // What an agent's future depends on, and its counts.
  struct Situation {
    State facts;
    const GoalInfo* goal;
    std::optional<State> old;
    PackedPlan plan;
    Time until_step_ends;
    Time step_duration;
    std::vector<FailingAction> failing;
    PlanReview review;
    Wait wait;
    size_t orders;
    std::vector<int64_t> completed;
  };

  static constexpr int64_t kFirstWindow = 32;

  void Mark();
  Time SkipIfBack(Time limit);
  static bool IsAtSameStep(const AgentData& agent, const Situation& then);
  int64_t CyclesAllowed(const AgentData& agent, const Situation& then, Time period) const;
  void Repeat(Time period, int64_t cycles);

  Team team_;
  // Each mark is kept for twice as many instants as the last, so a cycle of any length is found.
  int64_t window_ = kFirstWindow;
  int64_t until_mark_ = kFirstWindow;
  Time marked_at_ = {};
  Time marked_loop_ = {};
  std::vector<Situation> marks_;  // By member.
  Summary marked_summary_;
  std::optional<Tallies> tallies_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_CYCLE_H_
