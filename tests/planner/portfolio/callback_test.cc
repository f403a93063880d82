// Cost callbacks and jobs that misbehave.

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <iostream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

#include "goap/misuse.h"
#include "goap/parallel_for.h"
#include "goap/planner.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

class CostCallbacks : public testing::Test {
 protected:
  // Asks `cost` what to add for each `dig`.
  PlanStatus Find(std::function<double()> cost, Plan& plan, int64_t gold = 3) {
    const CostCallback callback = {.action = domain_.FindAction("dig").value(),
                                   .cost = [&](const State& /*state*/) { return cost(); }};
    const PreparedGoal goal = PreparedGoal::Create(domain_, {gold_ >= gold}).value();
    return planner_->Find(domain_.start(), goal, plan,
                          {.budget = {.expansions = 2000}, .cost_callbacks = {&callback, 1}});
  }

  const Domain domain_ = Parse(R"(
facts: {gold: 0}
actions:
  dig: {cost: 1, effects: [gold += 1]}
  beg: {cost: 5, effects: [gold += 1]}
goals: {rich: {wants: [gold >= 3]}}
)");
  const Whole gold_ = domain_.Find<Whole>("gold").value();
  std::optional<Planner> planner_{std::in_place, domain_, PrepareOptions{.effort = 200}};
  Plan plan_;
};

TEST_F(CostCallbacks, NegativeCountsAsNothingAndWhatIsNotFiniteDisables) {
  using Limits = std::numeric_limits<double>;
  // The larger amount is planned in runs.
  for (const int64_t gold : {3, 1'000'000}) {
    for (const double cost : {-2.0, -Limits::infinity()}) {
      ASSERT_EQ(Find([&] { return cost; }, plan_, gold), PlanStatus::kFound);
      EXPECT_EQ(plan_.cost, gold);
    }
    for (const double cost : {Limits::quiet_NaN(), Limits::infinity(), Limits::max()}) {
      ASSERT_EQ(Find([&] { return cost; }, plan_, gold), PlanStatus::kFound) << cost;
      EXPECT_EQ(plan_.cost, 5 * gold);
    }
  }
}

TEST_F(CostCallbacks, ThatAreNotPureStillGiveOnlyPlansThatReachTheGoal) {
  using Limits = std::numeric_limits<double>;
  constexpr std::array kCosts = {0.0, 9.0, -1.0, 0.5, Limits::quiet_NaN(), Limits::max(), 2.0};
  size_t calls = 0;
  int found = 0;
  for (int64_t gold = 1; gold < 100'000; gold *= 3) {
    const auto fickle = [&] { return kCosts[++calls % 11 % kCosts.size()]; };
    if (Find(fickle, plan_, gold) != PlanStatus::kFound) continue;
    ++found;
    int64_t earned = 0;
    for (const Step& step : plan_.steps) earned += step.times;
    EXPECT_GE(earned, gold);
  }
  EXPECT_GT(found, 3);
}

TEST_F(CostCallbacks, CannotUseTheirOwnPlanner) {
  const auto nested = [&] {
    Plan inner;
    EXPECT_EQ(planner_->Find(domain_.start(), GoalId{0}, inner), PlanStatus::kLimitReached);
    planner_->Start(domain_.start(), GoalId{0});
    EXPECT_EQ(planner_->Resume(100, inner), PlanStatus::kLimitReached);
    return 1.0;
  };
  ASSERT_EQ(Find(nested, plan_), PlanStatus::kFound);
  EXPECT_EQ(plan_.cost, 6);
  EXPECT_EQ(planner_->Find(domain_.start(), GoalId{0}, plan_), PlanStatus::kFound);
}

TEST_F(CostCallbacks, ThatThrowEndTheirSearchAndLeaveThePlannerUsable) {
  EXPECT_THROW(Find([]() -> double { throw std::runtime_error("the game's own"); }, plan_),
               std::runtime_error);
  EXPECT_EQ(planner_->Resume(1000, plan_), PlanStatus::kLimitReached);
  EXPECT_EQ(planner_->Find(domain_.start(), GoalId{0}, plan_), PlanStatus::kFound);
}

using PlannerDeathTest = CostCallbacks;

TEST_F(PlannerDeathTest, CostCallbackMayNotDestroyItsPlanner) {
  const auto destroy = [&] {
    planner_.reset();
    return 0.0;
  };
  EXPECT_DEATH_IF_SUPPORTED(Find(destroy, plan_), "a callback has destroyed the planner");
}

TEST_F(PlannerDeathTest, TellsTheGamesHandlerOfMisuseBeforeTheProgramEnds) {
  const Domain other = Parse("facts: {gold: 0}");
  int seven = 7;
  const auto misuse = [&] {
    SetMisuseHandler(
        [](void* user, const char* message) { std::cerr << *static_cast<int*>(user) << message; },
        &seven);
    planner_->Find(other.start(), GoalId{0}, plan_);
  };
  EXPECT_DEATH_IF_SUPPORTED(misuse(), "7a search was given a state of another domain");
}

TEST_F(PlannerDeathTest, StatesMustBeOfTheGoalsDomain) {
  const Domain other = Parse("facts: {gold: 0}");
  EXPECT_DEATH_IF_SUPPORTED(planner_->Find(other.start(), GoalId{0}, plan_),
                            "a state of another domain");
  EXPECT_DEATH_IF_SUPPORTED(planner_->Start(domain_.start(), GoalId{0}, {.old = &other.start()}),
                            "a state of another domain");
}

TEST(ThreadPoolDeathTest, JobThatThrowsEndsTheProgramEvenOnTheCallingThread) {
  const auto job = [](size_t /*index*/) { throw std::runtime_error("the job's own"); };
  EXPECT_DEATH_IF_SUPPORTED(ThreadPool(1).Run(2, job), "terminat");
}

}  // namespace
}  // namespace goap
