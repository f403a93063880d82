#ifndef GOAP_AGENTS_SRC_SKIP_CYCLE_H_
#define GOAP_AGENTS_SRC_SKIP_CYCLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "agents/src/skip/situation.h"
#include "agents/src/skip/tallies.h"

namespace goap::internal::inline agents {

// Notices that a team has come back to where it was, but for its clock, its tallies, its flows and
// the facts that nothing reads. It must then do the same again, so whole cycles can be skipped.
// This is Brent's cycle detection: each instant is compared with one checkpoint, which is renewed
// after twice as many instants each time.
class CycleFinder {
 public:
  explicit CycleFinder(Team team) : team_(team), log_(team.clock_owner().runtime->report.log) {}
  CycleFinder(const CycleFinder&) = delete;
  CycleFinder& operator=(const CycleFinder&) = delete;
  ~CycleFinder() { log_.watched = false; }

  // Call it after each instant that has been played out. Gives a skip of at most `limit`, which
  // must be applied.
  std::optional<Skip> Find(Time limit, bool may_replay) {
    if (--until_checkpoint_ == 0) {
      TakeCheckpoint();
    } else if (window_ > kLongWindow && until_checkpoint_ % kFirstWindow == 0 && HasPassedFloor()) {
      // From here on there may be a cycle, and it would be long until the next checkpoint.
      window_ = kFirstWindow;
      TakeCheckpoint();
    } else if (!checkpoints_.empty()) {
      return FindIfBack(limit, may_replay);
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
    size_t milestones;
    std::vector<PlanlessGoal> given_up;
    std::vector<int64_t> completed;
  };

  // The same of a drive.
  struct DriveCheckpoint {
    friend bool operator==(const DriveCheckpoint&, const DriveCheckpoint&) = default;

    uint32_t searches = 0;
    // The time since each timer whose period changes has fired.
    std::vector<Time> phases = {};
  };

  static constexpr int64_t kFirstWindow = 32;
  static constexpr int64_t kLongWindow = 256;

  void TakeCheckpoint();
  std::optional<Skip> FindIfBack(Time limit, bool may_replay);
  static bool IsAtSameStep(const AgentData& agent, const Checkpoint& checkpoint);
  int64_t CyclesAllowed(const AgentData& agent, const Situation& then, Time period,
                        bool replays) const;
  std::vector<DriveCheckpoint> CheckpointsOfDrives() const;
  // Whether a tally has got past the last value that it is compared with.
  bool HasPassedFloor();
  // Whether the facts that nothing reads have to be replayed, because they are no tallies.
  bool NeedsReplay() const;
  bool CanReplay() const;
  std::optional<Skip> Repeat(Time period, int64_t cycles, bool replays);

  Team team_;
  LandingLog& log_;
  int64_t window_ = kFirstWindow;
  // In landings. It doubles with each replay, so that a jump gets another try now and then.
  int64_t longest_replay_ = 4096;
  int64_t until_checkpoint_ = kFirstWindow;
  // By member. Empty if the team's future could not be foreseen then.
  std::vector<Checkpoint> checkpoints_;
  std::vector<DriveCheckpoint> drives_then_;
  Time time_then_ = {};
  Time last_loop_then_ = {};
  Summary summary_then_;
  std::optional<Tallies> tallies_;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_CYCLE_H_
