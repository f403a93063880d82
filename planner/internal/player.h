#ifndef GOAP_PLANNER_INTERNAL_PLAYER_H_
#define GOAP_PLANNER_INTERNAL_PLAYER_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "actions/internal/simulation.h"
#include "goap/plan.h"
#include "goap/request.h"

namespace goap::internal::inline planner {

// How far a plan has been played, and what that has cost.
struct Playhead {
  Simulation simulation;
  double cost = 0;
};

// Plays steps on a simulation and adds up their costs, jumping over runs and loops where it can.
// Unless it says otherwise, a call that returns false leaves the playhead of no further use.
class Player {
 public:
  // The callbacks must outlive it.
  explicit Player(const Domain& domain, std::span<const CostCallback> callbacks = {});

  void AddExtraCost(ExtraCost extra);

  // Without the time that it takes. Infinite if the action is ruled out.
  double CostOf(ActionId action, const Playhead& head);
  // For an action whose needs hold.
  bool PerformReady(ActionId action, Playhead& head);
  // Adds the time since `start` to the cost.
  void CountTime(Time start, Playhead& head);

  // A wait that is not deliberate has to end just as the next action can start.
  bool Play(std::span<const Step> steps, Playhead& head);
  // Whether that has failed only because it came to so many operations.
  void set_most_operations(int64_t most) { most_operations_ = most; }
  bool gave_up() const { return operations_ > most_operations_; }

  // How many operations of expressions it has taken. The second begins the count anew.
  int64_t operations() const { return operations_; }
  int64_t TakeOperations() { return std::exchange(operations_, 0); }

 private:
  friend class Repeater;

  bool PlayWait(const Step& wait, const Step* next, Playhead& head);
  void Spend(double cost, Playhead& head);

  std::span<const CostCallback> callbacks_;
  // The facts that each callback reads.
  std::vector<std::vector<Expr>> callback_reads_;
  // By action, or empty.
  std::vector<double> extra_costs_;
  size_t action_count_;
  int64_t operations_ = 0;
  int64_t most_operations_ = kForever;
};

// Plays one run or loop, a piece at a time.
class Repeater {
 public:
  // A pass is left unplayed if something that is `watched` has another value after it. With
  // `throughout`, so it is if that has one at any time within it.
  struct Options {
    Watches watched = {};
    bool throughout = false;
    // Facts that each application of a run's action has to change.
    std::span<const FactId> moving = {};
  };

  // What the arguments refer to must outlive it.
  Repeater(Player& player, std::span<const Step> body, const Options& options);
  Repeater(Player& player, ActionId action, const Options& options);
  Repeater(const Repeater&) = delete;
  Repeater& operator=(const Repeater&) = delete;

  // Plays up to `limit` passes, and returns how many. After 0 the playhead is as it was. For a run,
  // that may only mean that the next application is best made singly.
  int64_t Next(int64_t limit, Playhead& head);

 private:
  int64_t JumpOverRun(int64_t limit, Playhead& head);
  bool PlayPasses(int64_t passes, Playhead& head);
  int64_t PlayAndJump(int64_t passes, int64_t limit, Playhead& head);
  void WatchCosts(std::span<const Step> steps, const Domain& domain);

  Player& player_;
  Step run_;
  std::span<const Step> body_;
  Options options_;
  // Those of the options, and then what costs depend on.
  absl::InlinedVector<Watched, 8> watched_;
  absl::InlinedVector<Scalar, 8> values_;
  absl::InlinedVector<ActionId, 8> actions_;
  int64_t done_ = 0;
  // Jumps that fail are tried ever more rarely. These count pieces.
  int64_t until_jump_ = 1;
  int64_t jump_interval_ = 1;
  Time pass_length_ = {};
  int64_t tight_run_ = 8;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_INTERNAL_PLAYER_H_
