#ifndef GOAP_PLANNER_SRC_EXPLAIN_INFLUENCE_H_
#define GOAP_PLANNER_SRC_EXPLAIN_INFLUENCE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "goap/domain.h"
#include "worldstate/internal/interval.h"
#include "worldstate/internal/monotonicity.h"
#include "worldstate/internal/normal_form.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {

// The operands of the outermost `and`s of all the conditions, in order.
std::vector<Expr> SplitConditions(std::span<const Expr> conditions);

// Which way effects push facts and which way conditions want them, judged from the declared ranges
// alone. It errs toward "may": where it says that something cannot happen, it cannot.
//
// It speaks of quantities, of which each fact is one. So that an effect on a choice need not push
// every option down, a choice has three more kinds:
// - each option, which rises when the choice is set to it;
// - each binary digit of an option's position, since to leave an option is to change one of them;
// - one that only effects push whose option is not a constant.
class Influence {
 public:
  struct Push {
    size_t quantity;
    Directions directions;
  };

  // The condition that an effect's value is within one end of its fact's range.
  struct Bound {
    Expr condition;
    bool is_max;
  };

  explicit Influence(const Schema& schema);

  size_t quantity_count() const { return quantity_count_; }
  Interval RangeOf(const Expr& expr) const { return Enclose(Postfix::Nodes(expr), schema_); }

  // The changes that the effect may make.
  std::vector<Push> Pushes(const Effect& effect) const;
  // The changes that may move `expr` in one of the directions. Up is toward true.
  std::vector<Push> Drivers(const Expr& expr, Directions directions) const;

  // The ends of its range that may refuse the effect. Mere overflow is left out.
  std::vector<Bound> BoundsAtRisk(const Effect& effect) const;

  // Whether the effects may bring the condition nearer to holding.
  bool MayHelp(std::span<const Effect> effects, const Expr& condition) const;

  // The position of the first condition that cannot hold along with those before it.
  std::optional<size_t> FindContradiction(std::span<const Expr> conditions) const;

 private:
  // A choice, and the position of one of its options.
  using Place = std::pair<size_t, size_t>;

  // What is taken as given.
  struct Premises {
    std::map<size_t, Interval> ranges = {};  // By fact, where it is not the declared one.
    std::set<Place> ruled_out = {};
  };

  Place PlaceOf(FactId choice, Scalar option) const;
  size_t AnyOption(size_t fact) const { return first_quantity_[fact]; }
  Push Entering(Place place) const;
  void AddDigits(Place place, bool flipped, std::vector<Push>& pushes) const;
  bool MayHold(Code condition, const Premises& premises) const;
  Interval RangeUnder(const Premises& premises, const Node& leaf) const;
  void Narrow(Code condition, Premises& premises) const;

  const Schema& schema_;
  std::vector<size_t> first_quantity_;  // By fact.
  size_t quantity_count_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_EXPLAIN_INFLUENCE_H_
