#ifndef GOAP_PLANNER_SRC_ECONOMY_MOVES_H_
#define GOAP_PLANNER_SRC_ECONOMY_MOVES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "goap/plan.h"
#include "planner/internal/player.h"
#include "planner/src/economy/economy_task.h"
#include "planner/src/task/costs.h"
#include "planner/src/task/query.h"

namespace goap::internal::inline planner {

// What a plan chooses to do, as against the work and the waits that make that possible.
struct Purchase {
  ActionId action = ActionId::kNone;
  int64_t times = 1;
  // How many times its price is gathered for it, so that those that follow need no trip.
  double surplus = 1;

  friend bool operator==(const Purchase&, const Purchase&) = default;
};

// Where some steps lead, but for the steps.
struct Spot : Playhead {
  // What the workers were last moved for, and how they then stood.
  struct Balance {
    friend bool operator==(const Balance&, const Balance&) = default;

    FactId wanted = FactId::kNone;
    uint64_t hands = 0;
  };

  Balance balance = {};
  double balanced_at = 0;
};

struct Position : Spot {
  // Starts from there, with no steps of its own.
  void BranchFrom(const Spot& other) {
    Spot::operator=(other);
    steps.clear();
    purchases.clear();
  }
  // Takes the other's steps too.
  void CopyFrom(const Position& other, Work& work) {
    *this = other;
    work.used += kTicksPerStep * std::ssize(steps);
  }
  // Goes on to where a branch has got.
  void Follow(const Position& branch);

  // For copying one. Its memory is the same on every platform.
  static constexpr Ticks kTicksPerStep = 10;
  static constexpr size_t kBytesPerStep = 64;

  std::vector<Step> steps = {};
  std::vector<Purchase> purchases = {};
  // What the last wait was for.
  const Subgoal* awaited = nullptr;
};

// The time that a position has left before its cost gets to `bound`.
Time TimeLeft(const Playhead& position, double bound);

// Something is given up at a cost of `bound`, or when the work has got to `deadline`.
struct Limits {
  double bound = kInfinity;
  Ticks deadline = kEndlessWork;
};

// The moves that one request allows. Each counts its work, and returns false if it cannot be made.
// The position is then of no further use.
class Moves {
 public:
  Moves(const Query& query, const EconomyTask& task, size_t most_bytes);

  const Query& query() const { return query_; }
  const EconomyTask& task() const { return task_; }
  Work& work() const { return *query_.work; }
  size_t most_bytes() const { return most_bytes_; }

  bool counts_time() const { return query_.foresight == Foresight::kTimers; }
  bool HasRoom(const Position& position) const {
    return position.steps.size() * Position::kBytesPerStep <= most_bytes_;
  }

  // The clockwork counts only if the task has a clock. Without one, that starts anew.
  Simulation Start(const std::optional<Clockwork>& clockwork) const;

  bool IsAllowed(ActionId action) const { return allowed_[Index(action)]; }
  bool Holds(const Expr& condition, const Playhead& position) const;
  bool CanStart(ActionId action, const Playhead& position) const;
  // Whether it is work with a lasting need that does not hold yet.
  bool IsLocked(ActionId action, const Playhead& position) const;
  bool GoalHolds(const Playhead& position) const;
  // With its duration, if time is what counts.
  double CostOf(ActionId action, const Playhead& position);

  // Waits until the action is ready, and performs it.
  bool Act(ActionId action, Limits limits, Position& position);
  // For one that can start.
  bool ActNow(ActionId action, Position& position);
  bool WaitUntil(std::span<const Expr> conditions, bool deliberate, Limits limits,
                 Position& position);
  bool Wait(Time span, Position& position, Ticks deadline = kEndlessWork);
  // For a piece of a run or a loop, whose steps the caller then adds.
  Player& player() { return player_; }
  int64_t Repeat(Repeater& repeater, int64_t limit, Playhead& position);

 private:
  // Accounts for the time since `start`.
  bool EndWait(bool waited, Time start, bool deliberate, Position& position);
  Time BeginWait(Ticks deadline, Position& position) const;
  void Charge();

  const Query& query_;
  const EconomyTask& task_;
  size_t most_bytes_;
  std::vector<bool> allowed_;
  Player player_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_MOVES_H_
