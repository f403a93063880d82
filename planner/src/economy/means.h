#ifndef GOAP_PLANNER_SRC_ECONOMY_MEANS_H_
#define GOAP_PLANNER_SRC_ECONOMY_MEANS_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "planner/src/economy/gaps.h"
#include "planner/src/economy/moves.h"
#include "planner/src/economy/routine.h"
#include "planner/src/task/coroutine.h"
#include "planner/src/task/costs.h"

namespace goap::internal::inline planner {

// Gains that take no time may have no end. A goal that maximizes plans so many at once.
inline constexpr int64_t kMostAtOnce = 30'000;

// Means-ends analysis (Newell and Simon, 1961). It closes a gap in *rounds*. A round is a wait, or
// a run of the action that gains most for its cost, after a load of what that needs has been
// gathered in the same way: to sell n it smelts n bars, for which it digs 2n ore or what the bag
// holds. Rounds that repeat become a loop. It invests only where plain work gets nowhere. It never
// looks back, so it is quick, and may fail where there is a plan.
class Means {
 public:
  // If it `rebalances`, it makes each adjustment that closes a gap sooner, as by sending all
  // workers to one store and then all to the next. That is best where they move for free, and may
  // be poor elsewhere.
  Means(Moves& moves, bool rebalances) : moves_(moves), rebalances_(rebalances) {}

  bool rebalances() const { return rebalances_; }
  Limits Within(double bound, Ticks allowance) const {
    return {bound, moves_.work().used + allowance};
  }

  // Takes the position to where the subgoals hold, or else as near as it has got.
  Coroutine<bool> Reach(Subgoals subgoals, Limits limits, Position& position);
  // Makes `to` a branch of `from` in which the purchase has been made.
  Coroutine<bool> Perform(Purchase purchase, const Spot& from, Limits limits, Position& to);
  // Gains as much on the subgoal as plain work and waiting can, short of the bound.
  Coroutine<bool> Earn(const Subgoal& subgoal, Limits limits, Position& position);
  // What they would gain for each unit of cost, while gaining about that amount.
  Coroutine<BigNumber> Pace(const Subgoal& subgoal, BigNumber amount, Ticks deadline,
                            const Position& position);

  // Whether the last call may have failed only for its bound.
  bool has_met_bound() const { return hindrances_.bound; }
  // The most single steps that it has seen a gap take, or be likely to.
  double longest_way() const { return longest_way_; }
  // The most that it has spent on getting to a place for the sake of some work.
  double longest_trip() const { return longest_trip_; }

 private:
  // That the subgoal holds, if it `must`, and that it gains `amount` on how it stood.
  struct Want {
    const Subgoal* subgoal;
    bool must = true;
    Sides from = {};
    BigNumber amount = 0;
    // Whether the amount is worth more than one round.
    bool insists = false;
  };

  struct Standing {
    Sides sides;
    // Whether all that must be is so, and whether the amount is there too.
    bool holds = false;
    bool is_met = false;
    BigNumber missing = 0;
  };

  // What holds for a want, and for all that is done for its sake.
  struct Approach {
    Limits limits;
    // Whether it may do more than plain work that is unlocked.
    bool invests = true;
    bool rebalances = false;
    // Whether it may invest in what only starts a flow or lets it go on.
    bool unstalls = true;
    // Whether it insists on every amount.
    bool thorough = false;
    // Whether to get as far as the bound allows is a success.
    bool is_open_ended = false;
    size_t deepest = 0;
  };

  // One way to play a round.
  struct Method {
    friend bool operator==(const Method&, const Method&) = default;

    ActionId action = ActionId::kNone;
    bool invests = false;
    bool thorough = false;
    int64_t largest_load = kForever;
  };

  struct Choice {
    Method method = {};
    // Whether it widens a gap for whose sake this one is closed.
    bool harms = true;
    // What all that is missing would cost at its pace.
    BigNumber estimate = BigNumber::Largest();
  };

  // Of the round that was last tried.
  struct LastRound {
    Standing standing = {};
    BigNumber estimate = 0;
    // The load that was gathered for, what one application was to gain, and how many were made.
    BigNumber load = 0;
    BigNumber gain_each = 0;
    int64_t times = 0;
  };

  // The work on one want.
  struct Frame {
    Want want;
    Standing standing = {};
    Choice choice = {};
    // What one application of the steady action that is about to be tried gains, or 0.
    BigNumber steady_gain = 0;
    bool has_smaller_steps = false;
    LastRound last = {};
    // The branch with the choice's round, and one for trying others.
    Position best;
    Position trial;
    Position probe;
    Routine routine = {};
  };

  // Gives a frame for as long as it lives.
  class Level {
   public:
    Level(Means& means, const Want& want, const Position& position);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --means_.depth_; }

    Frame& frame() const { return *frame_; }

   private:
    Means& means_;
    Frame* frame_;
  };

  // What kept a round from gaining more.
  struct Hindrances {
    bool bound = false;
    bool depth = false;
    // A run ended at the bound, even if that was no failure.
    bool cut_run = false;
    // A load was smaller than it could have been, and one had several things to gather.
    bool short_load = false;
    bool mixed_load = false;
  };

  Approach Begin(Limits limits);
  bool IsLate(const Approach& approach) const {
    return moves_.work().used >= approach.limits.deadline;
  }
  Standing StandingOf(const Want& want, const Playhead& position) const;

  // In means.cc: what to do next.
  Coroutine<bool> Gather(Subgoals subgoals, ActionId action, BigNumber load, Approach approach,
                         Position& position);
  Coroutine<bool> Close(Want want, Approach approach, Position& position);
  BigNumber RoomFor(ActionId action, const Position& position) const;
  bool IsBeingGathered(const Subgoal& subgoal) const;
  bool IsBeingClosed(const Subgoal& subgoal) const;
  Coroutine<bool> CloseEither(Frame& frame, Approach approach, Position& position);
  Coroutine<bool> FindRound(Frame& frame, Approach approach, const Position& position);
  Coroutine<bool> Choose(Frame& frame, Approach approach, const Position& position,
                         bool only_estimates);
  bool IsOpen(ActionId action, const Approach& approach, const Position& position,
              bool& is_ready) const;
  Coroutine<> Explore(ActionId action, Frame& frame, Approach approach, const Position& position);
  Coroutine<> TrySmallerLoad(Method method, Frame& frame, Approach approach,
                             const Position& position);
  Coroutine<> TryAllLoads(Method method, Frame& frame, Approach approach, const Position& position);
  Coroutine<bool> Try(Method method, Frame& frame, Approach approach, const Position& position);
  bool Harms(const Position& position, const Position& trial) const;

  // In rounds.cc: doing it.
  bool WaitFor(Frame& frame, const Approach& approach);
  bool WaitForHands(Frame& frame, Limits limits);
  Coroutine<bool> Work(Method method, Frame& frame, Approach approach);
  Coroutine<int64_t> Use(ActionId action, BigNumber load, int64_t times, const Want* want,
                         Approach approach, Position& position);
  Coroutine<int64_t> Run(ActionId action, int64_t times, const Want* want, Approach approach,
                         Position& position);
  Coroutine<> RepeatRoutine(Frame& frame, Approach approach, Position& position);
  static BigNumber Stretch(const Frame& frame);
  bool GainsLate(ActionId action, const Subgoal& subgoal) const;

  // In remedies.cc: changing the terms.
  Coroutine<BigNumber> CostByWork(Frame& frame, Approach approach, const Position& position);
  Coroutine<> Rebalance(Frame& frame, Approach approach, Position& position);
  uint64_t HashOfHands(const Position& position) const;
  const Subgoal* SlowestOfSeveral(Subgoals subgoals, const Approach& approach,
                                  const Position& position);
  bool WouldUndoPending(ActionId action) const;
  Coroutine<> TryAdjustment(ActionId donor, ActionId action, std::optional<BigNumber>& least,
                            Frame& frame, Approach approach, Position& position);
  Coroutine<int64_t> Adjust(ActionId donor, ActionId action, int64_t times, Approach approach,
                            Position& position);
  Coroutine<bool> Unstall(Frame& frame, Approach approach, Position& position);
  Coroutine<Sides> SidesLater(Frame& frame, Approach approach, const Position& position);

  Moves& moves_;
  bool rebalances_;
  // Outermost first. Those from `depth_` on are only kept for their memory.
  std::deque<Frame> frames_;
  size_t depth_ = 0;
  // The actions whose needs are being met.
  std::vector<ActionId> pending_;
  // The first fact of each condition that has stalled.
  std::vector<FactId> stalled_;
  Hindrances hindrances_;
  double longest_way_ = 0;
  double longest_trip_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_MEANS_H_
