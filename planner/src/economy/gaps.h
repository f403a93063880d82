#ifndef GOAP_PLANNER_SRC_ECONOMY_GAPS_H_
#define GOAP_PLANNER_SRC_ECONOMY_GAPS_H_

#include "goap/big_number.h"
#include "planner/src/economy/moves.h"

// How far a subgoal is from holding, and how much nearer an action would take it.
namespace goap::internal::inline planner {

// Of a comparison. They are kept apart, since a small change is lost in a large difference. A
// subgoal that compares no numbers has 0 and 1, or 1 and 1 if it holds.
struct Sides {
  // What `more` has over `less`. Of an equation, it is minus the distance between them.
  BigNumber slack() const { return is_equation ? -(more - less).Abs() : more - less; }
  BigNumber GainOver(const Sides& before) const;

  BigNumber more = 0;
  BigNumber less = 1;
  bool is_equation = false;
};

Sides SidesOf(const Subgoal& subgoal, const Playhead& position, const Moves& moves);

// One application of an action as it would be if its needs were met, and no number had a range.
// Outcomes count as their means.
class Preview {
 public:
  // With `plenty`, there is a great deal of any stock that the action drains.
  Preview(ActionId action, bool plenty, const Playhead& position, const Moves& moves);

  // By how much it would bring a subgoal that compares numbers nearer.
  BigNumber GainOn(const Subgoal& subgoal) const;
  // What a number would be.
  BigNumber ValueOf(FactId fact) const;
  // Whether the subgoal would hold.
  bool Meets(const Subgoal& subgoal) const;

 private:
  Scalar Before(const Node& leaf) const;
  Scalar After(const Node& leaf) const;
  template <typename Leaf>
  Scalar ValueOf(Code code, Leaf leaf) const;

  const Moves& moves_;
  const State& facts_;
  std::span<const Effect> effects_;
  std::span<const Outcome> outcomes_;
  Subgoals needs_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_GAPS_H_
