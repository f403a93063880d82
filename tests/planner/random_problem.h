#ifndef GOAP_TESTS_PLANNER_RANDOM_PROBLEM_H_
#define GOAP_TESTS_PLANNER_RANDOM_PROBLEM_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "goap/domain.h"
#include "goap/plan.h"
#include "goap/request.h"

namespace goap {

// Each kind leans on different parts of the planner.
enum class DomainKind : uint8_t {
  kExpressions,  // The whole expression language, on few values.
  kPlain,        // Too many states to tabulate whole: patterns and windows.
  kChores,       // Many wants with little in common: tables that share costs.
  kPlaces,       // One flag for each place, with starts that have several or none.
  kCounters,     // Unbounded numbers, some about to overflow, and goals that take long runs.
};

// The first goal of a domain, and the only one of a random domain.
inline constexpr GoalId kGoal{0};

// How many domains a property test tries. Set GOAP_SEEDS for more than the usual number.
int SeedCount();

inline double Tolerance(double cost) { return 1e-9 * (1 + cost); }

Domain RandomDomain(DomainKind kind, uint64_t seed);

// A start and a request for the only goal of a random domain.
struct RandomProblem {
  RandomProblem(const Domain& problem_domain, uint64_t seed);

  Request request(Mode mode) const;

  // What the action costs with the extras, after applying it.
  std::optional<double> Apply(ActionId action, State& state) const;

  // By plain uniform-cost search: infinite if there is no plan, nothing if it is too hard.
  std::optional<double> CheapestCost() const;

  // Applies every single step. Nothing if the plan is not valid.
  std::optional<double> Replay(const Plan& plan) const;

  Domain domain;
  State start;
  State old;
  std::vector<ActionId> disabled;
  std::vector<ExtraCost> extra_costs;
  std::vector<CostCallback> callbacks;
};

}  // namespace goap

#endif  // GOAP_TESTS_PLANNER_RANDOM_PROBLEM_H_
