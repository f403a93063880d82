#ifndef GOAP_SUMMARY_H_
#define GOAP_SUMMARY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/domain.h"
#include "goap/game_time.h"

namespace goap {

struct FactChange {
  // The agent's place in its group. A shared fact is listed once, under 0.
  uint32_t member = 0;
  FactId fact = FactId::kNone;
  Value before = false;
  Value after = false;

  friend bool operator==(const FactChange&, const FactChange&) = default;
};

namespace internal::inline agents {
struct CountsData;
}  // namespace internal::inline agents

// A number for each action, or each timer.
template <typename Id>
class Counts {
 public:
  int64_t operator[](Id id) const { return Index(id) < data_.size() ? data_[Index(id)] : 0; }

  friend bool operator==(const Counts&, const Counts&) = default;

 private:
  friend struct internal::CountsData;

  std::vector<int64_t> data_;
};

using ActionCounts = Counts<ActionId>;
using TimerCounts = Counts<TimerId>;

// What happened while the player was away. Each catch-up that is given it adds to it.
struct Summary {
  Time elapsed = {};
  // What is still to be caught up on.
  Time remaining = {};
  // Steps, of all of a group's members together.
  ActionCounts completed = {};
  ActionCounts failed = {};
  // The facts that differ from what they were, by member and then by fact.
  std::vector<FactChange> changes = {};
  // The actions that were set aside, because they were in a loop that takes no time.
  std::vector<ActionId> loop = {};
  // The budget used. Unlike the rest, it depends on how the time was split.
  int64_t work = 0;
  // The firings that were skipped, because an effect had no value or would leave its fact's range.
  TimerCounts skipped = {};
  // The actions that were left out, because they have no duration to take in place of their
  // behavior or walk.
  std::vector<ActionId> untimed = {};
  // The goals for which a search ran out of budget.
  std::vector<GoalId> gave_up = {};
  // The time away that did not count, because it was past the domain's limit.
  Time forfeited = {};
  // The goals with `once` that were met.
  std::vector<GoalId> reached = {};

  // By how much the fact rose, or if negative fell, over all members. It stops at the type's
  // limits.
  int64_t Gain(Whole fact) const;
  double Gain(Real fact) const;
  BigNumber Gain(Big fact) const;
  // From 0 to 1, for a progress bar.
  double progress() const;

  // One line for each action done, fact changed and milestone reached, and then the problems.
  std::string ToString(const Domain& domain) const;
  // A line for each entry of `skipped`, `untimed`, `gave_up` and `loop`.
  std::vector<std::string> Problems(const Domain& domain) const;
};

}  // namespace goap

#endif  // GOAP_SUMMARY_H_
