#ifndef GOAP_AGENTS_SRC_SKIP_CYCLE_H_
#define GOAP_AGENTS_SRC_SKIP_CYCLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/skip/situation.h"
#include "agents/src/skip/tallies.h"

namespace goap::internal::inline agents {

// Notices that a team has come back to where it was, but for its clock and its tallies. It must
// then do the same again, so whole cycles can be skipped. This is Brent's cycle detection: each
// instant is compared with one checkpoint, which is renewed after twice as many instants each time.
class CycleFinder {
 public:
  explicit CycleFinder(Team team) : team_(team) {}

  // Call it after each instant that has been played out. Gives a skip of at most `limit`, which
  // must be applied.
  std::optional<Skip> Find(Time limit) {
    if (--until_checkpoint_ == 0) {
      TakeCheckpoint();
    } else if (!checkpoints_.empty()) {
      return FindIfBack(limit);
    }
    return std::nullopt;
  }

 private:
  // What one member's future depends on, and its counts.
  struct Checkpoint {
    Situation situation;
    const GoalInfo* goal;
    Time until_step_ends;
    size_t orders;
    std::vector<PlanlessGoal> given_up;
    std::vector<int64_t> completed;
  };

  static constexpr int64_t kFirstWindow = 32;

  void TakeCheckpoint();
  std::optional<Skip> FindIfBack(Time limit);
  static bool IsAtSameStep(const AgentData& agent, const Checkpoint& checkpoint);
  int64_t CyclesAllowed(const AgentData& agent, const Situation& then, Time period) const;
  Skip Repeat(Time period, int64_t cycles) const;

  Team team_;
  int64_t window_ = kFirstWindow;
  int64_t until_checkpoint_ = kFirstWindow;
  // By member. Empty if the team's future could not be foreseen then.
  std::vector<Checkpoint> checkpoints_;
  Time time_then_ = {};
  Time last_loop_then_ = {};
  Summary summary_then_;
  std::optional<Tallies> tallies_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_CYCLE_H_
