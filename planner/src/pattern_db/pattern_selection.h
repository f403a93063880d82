#ifndef GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_SELECTION_H_
#define GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_SELECTION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "planner/src/pattern_db/counterexamples.h"
#include "planner/src/pattern_db/goal_distances.h"
#include "planner/src/pattern_db/pattern_database.h"

namespace goap::internal::inline planner {

// No operator costs more units than this.
inline constexpr uint32_t kMostUnits = 2000;
// A goal with no more wants than this is best served by one large table.
inline constexpr size_t kFewWants = 3;

// One table, with what it was made from.
struct Grown {
  Grown(const Space& space, const Pattern& pattern, Ticks& ticks)
      : projection(space, pattern), distances(projection, ticks) {}

  Projection projection;
  Distances distances;
  Table table;
  // See `Tables::shortfall`.
  double shortfall = 1;
  // Whether it has all of a goal of few wants, so that it leaves too little cost for another table.
  bool stands_alone = false;
};

// Grows tables within a budget. A pattern starts from one want of the goal, and grows by the facts
// on which the plans that it suggests go wrong (counterexample-guided refinement: Rovner, Sievers
// and Helmert, 2019).
class Grower {
 public:
  Grower(const Task& task, const Space& space, Starts starts, Division division, Ticks ticks,
         size_t bytes);

  std::span<const Space::Point> samples() const { return samples_; }
  Ticks& ticks() { return ticks_; }

  // The best table for these costs that a share of what is left buys, or null. The first table may
  // take more, if it comes to stand alone.
  std::unique_ptr<Grown> Grow(const Space::Motion& want, std::span<const uint32_t> costs,
                              double share);

  // Takes the table's bytes out of the budget.
  void Keep(const Table& table);

 private:
  Pattern FirstPattern(const Space::Motion& want, double most_cells) const;
  bool StandsAlone(const Pattern& pattern) const;
  // Null if the budget runs out.
  std::unique_ptr<Grown> Solve(const Pattern& pattern, std::span<const uint32_t> costs);
  // Returns whether it fits.
  bool LayOut(Grown& grown);
  // Also sets the shortfall.
  std::vector<Flaw> CollectFlaws(const Pattern& pattern, std::span<const uint32_t> costs,
                                 Grown& grown);

  const Task& task_;
  const Space& space_;
  const Division division_;
  const std::vector<Space::Point> samples_;
  size_t next_sample_ = 0;

  Ticks ticks_;
  const Ticks overdraft_;
  size_t bytes_;
  bool has_kept_ = false;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PATTERN_DB_PATTERN_SELECTION_H_
