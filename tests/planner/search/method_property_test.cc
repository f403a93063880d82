// Holds each method by itself to a plain uniform-cost search. In a portfolio, another method would
// settle most small problems first.

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "planner/src/preparation/prepared_goal_data.h"
#include "planner/src/search/best_first_search.h"
#include "planner/src/search/bounds_proof.h"
#include "planner/src/search/greedy_search.h"
#include "planner/src/search/neighborhood_search.h"
#include "planner/src/search/state_registry.h"
#include "tests/planner/random_problem.h"

namespace goap::internal {
namespace {

constexpr size_t kRoom = size_t{64} << 20;

using MethodCheck = std::function<void(const RandomProblem&, Instance&, double cheapest)>;

void ForEachSolvedProblem(const MethodCheck& check) {
  const PdbCollection no_pdbs;
  for (int seed = 0; seed < 5 * SeedCount() && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Domain domain = RandomDomain(static_cast<DomainKind>(seed % 5), 1000 + seed);
    RandomProblem random(domain, seed);
    random.callbacks.clear();
    const std::optional<double> cheapest = random.CheapestCost();
    const Rules rules(domain);
    const Problem problem(rules, domain.goal(kGoal), {}, Counters::kMayOverflow);
    if (!cheapest || problem.task.goal().impossible) continue;
    Instance instance;
    instance.Reset(problem, no_pdbs, random.start, random.request(Mode::kBest));
    check(random, instance, *cheapest);
  }
}

double ReplayedCost(const RandomProblem& problem, const Plan& plan) {
  const std::optional<double> cost = problem.Replay(plan);
  EXPECT_NEAR(plan.cost, cost.value_or(-1), Tolerance(plan.cost)) << plan.ToString(problem.domain);
  return plan.cost;
}

TEST(MethodProperty, LandmarkCutsAndStubbornSetsKeepTheCheapestPlan) {
  int plans = 0;
  BestFirstSearch search;
  ForEachSolvedProblem([&](const RandomProblem& problem, Instance& instance, double cheapest) {
    Work work = {.limit = 1'000'000'000};
    search.Start(instance, 1, BestFirstSearch::Guidance::kLandmarks, work);
    const PlanStatus status = search.Resume(work, kInfinity, kRoom);
    ASSERT_EQ(status, std::isinf(cheapest) ? PlanStatus::kUnreachable : PlanStatus::kFound);
    if (status != PlanStatus::kFound) return;
    Plan plan;
    search.GetPlan(plan);
    EXPECT_NEAR(ReplayedCost(problem, plan), cheapest, Tolerance(cheapest));
    plans += plan.steps.size() > 1;
  });
  EXPECT_GT(plans, 50);
}

TEST(MethodProperty, GreedySearchFindsEverCheaperPlansAndDeniesNone) {
  int improved = 0;
  GreedySearch search;
  ForEachSolvedProblem([&](const RandomProblem& problem, Instance& instance, double cheapest) {
    if (cheapest == 0) return;
    Work work = {.limit = 5'000'000};
    search.Start(instance, work);
    double best = kInfinity;
    PlanStatus status = PlanStatus::kSearching;
    for (Plan plan; (status = search.Resume(work, best, kRoom)) == PlanStatus::kFound;) {
      search.GetPlan(plan);
      ASSERT_LT(ReplayedCost(problem, plan), best);
      improved += best < kInfinity;
      best = plan.cost;
    }
    EXPECT_TRUE(status != PlanStatus::kUnreachable || std::isinf(cheapest));
    EXPECT_TRUE(status == PlanStatus::kSearching || std::isinf(best) == std::isinf(cheapest));
  });
  EXPECT_GT(improved, 5);
}

TEST(MethodProperty, NeighborhoodSearchShortensAPlanUntilItIsTheCheapest) {
  int improved = 0;
  GreedySearch greedy;
  NeighborhoodSearch search;
  ForEachSolvedProblem([&](const RandomProblem& problem, Instance& instance, double cheapest) {
    Work work = {.limit = 5'000'000};
    greedy.Start(instance, work);
    if (cheapest == 0 || greedy.Resume(work, kInfinity, kRoom) != PlanStatus::kFound) return;
    Plan plan;
    greedy.GetPlan(plan);
    PlanStatus status = PlanStatus::kFound;
    while (status == PlanStatus::kFound) {
      const double before = plan.cost;
      search.Start(instance, plan, work);
      status = search.Resume(work, kRoom);
      if (status != PlanStatus::kFound) break;
      search.GetPlan(plan);
      ASSERT_LT(ReplayedCost(problem, plan), before);
      ++improved;
    }
    if (status == PlanStatus::kSearching) return;
    EXPECT_NEAR(plan.cost, cheapest, Tolerance(cheapest));
  });
  EXPECT_GT(improved, 5);
}

TEST(MethodProperty, ABoundsProofIsTrueWhateverTheFactsThatItDoesNotRestOn) {
  int proofs = 0;
  int free_numbers = 0;
  BoundsProof proof;
  ForEachSolvedProblem([&](const RandomProblem& problem, Instance& instance, double cheapest) {
    const Task& task = instance.task();
    std::vector<ActionId> actions;
    for (uint32_t op = 0; op < task.operator_count(); ++op) {
      if (instance.enabled(op)) actions.push_back(task.action(op));
    }
    const Query query = {.domain = &problem.domain,
                         .start = &problem.start,
                         .old = &problem.old,
                         .wants = problem.domain.goal(kGoal).wants,
                         .actions = actions};
    Work work;
    proof.Start(query, work);
    if (proof.Resume(work) != PlanStatus::kUnreachable) return;
    ++proofs;
    EXPECT_EQ(cheapest, INFINITY);
    RandomProblem other = problem;
    for (uint32_t i = 0; i < problem.domain.schema().fact_count(); ++i) {
      const FactId fact{i};
      if (proof.RestsOn(fact, task.relevance())) continue;
      free_numbers += task.relevance().interests[i] != 0;
      other.start.Set(fact, RandomProblem(problem.domain, proofs + i).start.Get(fact));
    }
    EXPECT_EQ(other.CheapestCost().value_or(INFINITY), INFINITY);
  });
  EXPECT_GT(proofs, 20);
  EXPECT_GT(free_numbers, 0);
}

TEST(StateRegistry, FindsEveryStateAgainWhileItsPagesSplit) {
  std::mt19937_64 random(16);
  StateRegistry registry;
  for (const size_t word_count : {3, 1, 40}) {
    registry.Clear(word_count);
    std::map<std::vector<uint64_t>, uint32_t> nodes;
    for (int i = 0; i < 30'000; ++i) {
      std::vector<uint64_t> state(word_count);
      state.back() = random() % 20'000 << 40;
      StateRegistry::Slot& slot = registry.Find<false>(state.data());
      uint32_t& node = nodes.try_emplace(state, StateRegistry::kNone).first->second;
      ASSERT_EQ(slot.node, node);
      if (node == StateRegistry::kNone) node = registry.Add<false>(slot, state.data(), {});
      ASSERT_EQ(registry.words<false>(node)[word_count - 1], state.back());
    }
  }
}

}  // namespace
}  // namespace goap::internal
