#ifndef GOAP_PLANNER_SRC_INFLUENCE_H_
#define GOAP_PLANNER_SRC_INFLUENCE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "goap/domain.h"
#include "worldstate/src/interval.h"

namespace goap::internal {

// The operands of the outermost `and`s of all the conditions, in order.
std::vector<Expr> SplitConditions(std::span<const Expr> conditions);

// Which way effects push facts and which way conditions want them, judged from the declared ranges
// alone. It errs toward "may": where it says that something cannot happen, it cannot.
//
// It speaks of quantities: each flag and number is one, and so is each option of each choice, which
// is 1 while the choice has that option.
class Influence {
 public:
  // Directions, as a set of bits.
  static constexpr uint8_t kUp = 1;
  static constexpr uint8_t kDown = 2;
  static constexpr uint8_t kEither = kUp | kDown;

  struct Push {
    size_t quantity;
    uint8_t directions;
  };

  // The condition that an effect's value is within one end of its fact's range.
  struct Bound {
    Expr condition;
    bool is_max;
  };

  explicit Influence(const Schema& schema);

  size_t quantity_count() const { return ranges_.size(); }
  Interval RangeOf(const Expr& expr) const { return Enclose(expr.nodes(), ranges_); }

  // The changes that the effect may make.
  std::vector<Push> Pushes(const Effect& effect) const;
  // The changes that may move `expr` in one of the directions. Up is toward true.
  std::vector<Push> Drivers(const Expr& expr, uint8_t directions) const;

  // The ends of its range that may refuse the effect. Mere overflow is left out.
  std::vector<Bound> BoundsAtRisk(const Effect& effect) const;

  // Whether the effects may bring the condition nearer to holding.
  bool MayHelp(std::span<const Effect> effects, const Expr& condition) const;

  // The position of the first condition that cannot hold along with those before it.
  std::optional<size_t> FindContradiction(std::span<const Expr> conditions) const;

 private:
  // The quantity of the option in a comparison such as `at == forest`.
  std::optional<size_t> OptionCompared(Code code) const;
  std::vector<Node> InQuantities(Code code) const;
  bool MayBeUndefined(const Expr& expr) const;
  uint8_t SignOf(Code code) const;
  void Narrow(Code condition, std::vector<Interval>& ranges) const;

  const Schema& schema_;
  std::vector<size_t> first_option_;  // By fact.
  std::vector<Interval> ranges_;      // By quantity.
};

}  // namespace goap::internal

#endif  // GOAP_PLANNER_SRC_INFLUENCE_H_
