#ifndef GOAP_PLANNER_SRC_ECONOMY_HABIT_H_
#define GOAP_PLANNER_SRC_ECONOMY_HABIT_H_

#include <algorithm>
#include <vector>

#include "planner/src/economy/judge.h"

namespace goap::internal::inline planner {

// A rule for what to buy next.
class Habit {
 public:
  Habit(Moves& moves, Means& means) : moves_(moves), means_(means) {}
  Habit(const Habit&) = delete;
  Habit& operator=(const Habit&) = delete;
  virtual ~Habit() = default;

  Means& means() const { return means_; }

  // Appends one purchase or more, and returns the branch that has the first of them. It is null if
  // there is none to be had within the bound.
  virtual Coroutine<const Position*> Choose(const Position& from, double bound,
                                            std::vector<Purchase>& order) = 0;

 protected:
  // The investments, and the work that has yet to be unlocked. To do that once is to unlock it.
  // What can be taken back is no offer for a rule that would go to and fro.
  std::vector<ActionId> Offered(const Position& start, bool with_reversible) const {
    std::vector<ActionId> actions;
    for (const ActionId action : moves_.query().actions) {
      if (!with_reversible && std::ranges::count(moves_.task().roles.reversible, action) > 0)
        continue;
      if (moves_.task().roles[action] == Role::kInvestment || moves_.IsLocked(action, start))
        actions.push_back(action);
    }
    return actions;
  }
  bool IsOffered(ActionId action, const Position& position) const {
    return moves_.task().roles[action] != Role::kWork || moves_.IsLocked(action, position);
  }

  // An offer that takes far more work to try than the last purchase did is too far off to matter.
  Limits LimitsFor(double bound) const { return means_.Within(bound, allowance_); }
  void NoteWorkOfChoice(Ticks work) {
    allowance_ = std::clamp(kWorkOverChoice * work, kLeastAllowance, kMostAllowance);
  }
  // For when none was to be had with that much. Returns false if there is no more to give.
  bool RaiseAllowance() {
    return std::exchange(allowance_, std::min(kWorkOverChoice * allowance_, kMostAllowance)) <
           kMostAllowance;
  }

  Moves& moves_;
  Means& means_;

 private:
  static constexpr Ticks kLeastAllowance = 300'000;
  static constexpr Ticks kMostAllowance = 10'000'000;
  static constexpr Ticks kWorkOverChoice = 8;

  Ticks allowance_ = kLeastAllowance;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_HABIT_H_
