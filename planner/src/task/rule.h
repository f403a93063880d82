#ifndef GOAP_PLANNER_SRC_TASK_RULE_H_
#define GOAP_PLANNER_SRC_TASK_RULE_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "actions/internal/domain_data.h"
#include "goap/domain.h"
#include "planner/src/task/value_set.h"
#include "worldstate/internal/monotonicity.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline planner {

// A condition on one fact that is not real.
struct Test {
  FactId fact = FactId::kNone;
  ValueSet allowed = {};
};

// Any other condition, which has to be evaluated.
struct Formula {
  Code code;
  std::vector<Dependence> dependences;  // The changes that may make it true.
};

// An effect, in the simplest form that expresses it.
struct Change {
  enum class Kind : uint8_t {
    kSet,      // To `bits`.
    kAdd,      // `bits`, modulo 2^64. A test keeps the result in range.
    kClamped,  // `bits`, modulo 2^64, to the value clamped to `domain`.
    kMap,      // To `map[value]`.
    kGeneral,  // To the value of `code`, which may read anything and may fail.
  };

  // Not for kGeneral. The value must have passed the rule's test of the fact.
  uint64_t Apply(uint64_t value) const {
    if (kind == Kind::kSet) return bits;
    if (kind == Kind::kMap) return map[value];
    return std::clamp(value, domain.low, domain.high) + bits;
  }

  FactId fact = FactId::kNone;
  Kind kind = Kind::kGeneral;
  uint64_t bits = 0;
  Range domain = {0, ~uint64_t{0}};
  std::vector<uint64_t> map = {};
  Code code = {};
  Delta delta = {};
  // Whether a kGeneral change might keep the action from applying.
  bool may_fail = false;
  // If outcomes change the fact, their chances and values. It is then kGeneral, and only a
  // simulation knows what comes of it.
  std::vector<Code> draws = {};
};

// An action or a goal, taken apart into what can be analyzed and tabulated, and the rest.
// It refers to the expressions that it was compiled from.
struct Rule {
  // Null if the rule has none for that fact.
  const Test* FindTest(FactId fact) const;
  const Change* FindChange(FactId fact) const;

  void Require(FactId fact, const ValueSet& allowed);

  // One for each fact at most. They include what keeps a change within its fact's range.
  std::vector<Test> tests;
  std::vector<Formula> formulas;
  std::vector<Change> changes;
  // The tests that keep a counter from overflowing; see `Rules::is_counter`.
  std::vector<Test> overflow_tests;
  // The cost, or its lower bound if `variable_cost` is not empty.
  double cost = 0;
  Code variable_cost;
  // Whether some condition can never hold.
  bool impossible = false;
  // For a goal.
  Foresight foresight = Foresight::kRates;
};

// A counter that starts below this cannot overflow within `kMostExpansions` single steps.
inline constexpr uint64_t kCounterHeadroom = uint64_t{1} << 61;
inline constexpr int64_t kMostExpansions = int64_t{1} << 36;

// The rules of all the actions of a domain, which its goals share.
class Rules {
 public:
  explicit Rules(Domain domain);

  const Domain& domain() const { return domain_; }
  const Rule& operator[](ActionId id) const { return rules_[Index(id)]; }
  // The actions that change the fact and are not impossible.
  std::span<const ActionId> writers(FactId fact) const { return writers_[Index(fact)]; }

  // Whether the fact is a whole number with no bound to speak of, that grows only by modest
  // constants. Such a fact need not be tracked just to see that it does not overflow.
  bool is_counter(FactId fact) const { return counters_[Index(fact)]; }

  Rule CompileGoal(const Goal& goal) const;

 private:
  void AddCondition(Code condition, Rule& rule) const;
  void AddEffect(const Effect& effect, Rule& rule) const;
  void AddOutcome(const Outcome& outcome, Rule& rule) const;
  void FindCounters();

  Domain domain_;
  std::vector<Rule> rules_;
  std::vector<std::vector<ActionId>> writers_;
  std::vector<bool> counters_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_TASK_RULE_H_
