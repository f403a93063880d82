#ifndef GOAP_ACTIONS_INTERNAL_CYCLE_H_
#define GOAP_ACTIONS_INTERNAL_CYCLE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "actions/internal/simulation.h"
#include "worldstate/internal/state_box.h"

namespace goap::internal::inline actions {

// Watches a simulation go through some steps, and then repeats them in closed form, to the bits
// that playing them again and again would give.
//
//   Cycle cycle(simulation);
//   ...  // Play the steps once.
//   cycle.Repeat(their_actions, watched, limit);
//
// A fact that ends as it began is *periodic*, and one that has gained or lost is a *mover*. A flow
// that has gone on undisturbed is *loose*, and so are the movers. Suppose that effects only add to
// movers, and that nothing else that reads a loose fact changes its value anywhere in a box around
// the passes to come. Then, by induction, periodic facts take the same values in every pass, and
// movers get the same amounts. A real does so only between two powers of two, where all sums are
// rounded alike, and only if it begins each pass with the same last bit, which decides ties.
class Cycle {
 public:
  // The simulation must stay where it is, and not be assigned to, while this lives.
  explicit Cycle(Simulation& simulation);
  Cycle(const Cycle&) = delete;
  Cycle& operator=(const Cycle&) = delete;
  ~Cycle();

  // How many passes of that length it takes until the timers are in the same phase. It is 1 if that
  // would be very many.
  static int64_t PassesPerPhase(const Simulation& simulation, Time pass);

  // Whether all that is watched has kept its value throughout, as far as can be proven.
  bool HasKept(Watches watched) const;

  // Does again what has been done since it began, up to `limit` times, and returns how often. What
  // is watched has the same values in each pass. Call it once.
  int64_t Repeat(std::span<const ActionId> actions, Watches watched, int64_t limit);

 private:
  struct Mover {
    FactId fact;
    // For a real, in its bits.
    int64_t gain;
  };

  // These return how many passes there is room for, which is 0 if they cannot be the same.
  int64_t CompareTimers(int64_t limit) const;
  int64_t CompareFlows(int64_t limit);
  int64_t FindMovers(int64_t limit);
  int64_t RoomFor(const Mover& mover) const;

  bool IsUniform(std::span<const ActionId> actions, Watches watched, int64_t passes);
  void Enclose(int64_t passes);
  bool IsSteady(Code code, const State* old = nullptr) const;
  bool AreSteady(std::span<const Expr> exprs) const;
  bool IsUniform(const Effect& effect) const;
  bool IsUniform(const Rate& rate, const Course& course) const;
  bool IsMover(FactId fact) const;
  bool GoesOn(const Course& course) const { return course.since < began_.now; }
  Interval Over(const StateBox& box, Code code, const State* old = nullptr) const;
  void Advance(int64_t passes);

  Simulation& simulation_;
  State start_;
  Clockwork began_;
  bool was_changed_;
  Time period_ = {};
  // Of the facts in the pass that was played, and that of a cycle around this one.
  StateBox extent_;
  StateBox* outer_extent_;
  // Of the facts in it and in the passes to come.
  StateBox box_;
  std::vector<Mover> movers_;
  std::vector<bool> loose_;
};

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_CYCLE_H_
