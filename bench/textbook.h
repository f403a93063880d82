#ifndef GOAP_BENCH_TEXTBOOK_H_
#define GOAP_BENCH_TEXTBOOK_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "goap/domain.h"

namespace goap::bench {

// The yardstick: uniform-cost search over one packed word, with std::unordered_map and
// std::priority_queue, testing each action's conditions in turn.
class Textbook {
 public:
  // Nothing, unless a state is one word and conditions, effects and costs are all plain.
  static std::optional<Textbook> Create(const Domain& domain);

  // Returns the cheapest plan's cost and writes its actions, or returns nothing if there is none.
  std::optional<double> Find(const State& start, GoalId goal, std::span<const ActionId> disabled,
                             std::vector<ActionId>& plan) const;

 private:
  // Holds if the field's being within the range is `inside`.
  struct Comparison {
    int shift;
    uint64_t mask;
    uint64_t low;
    uint64_t high;
    bool inside;
  };
  struct Conditions {
    bool Hold(uint64_t state) const;

    uint64_t mask = 0;
    uint64_t bits = 0;
    std::vector<Comparison> comparisons;
  };
  struct Addition {
    int shift;
    uint64_t mask;
    int64_t amount;
    int64_t top;
  };
  struct Move {
    uint64_t Apply(uint64_t state) const;

    Conditions needs;
    uint64_t mask = 0;
    uint64_t bits = 0;
    std::vector<Addition> additions;
    double cost = 0;
  };

  friend class TextbookCompiler;

  std::vector<Move> moves_;
  std::vector<Conditions> goals_;
};

}  // namespace goap::bench

#endif  // GOAP_BENCH_TEXTBOOK_H_
