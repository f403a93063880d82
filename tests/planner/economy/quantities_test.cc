#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "actions/internal/domain_data.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/planner.h"
#include "planner/internal/find_once.h"
// Goals of large quantities, in domains where time has no part.
#include "planner/src/economy/economy_task.h"
#include "planner/src/task/costs.h"
#include "tests/planner/random_economy.h"
#include "worldstate/internal/packing.h"
#include "worldstate/internal/run.h"

namespace goap {
namespace {

using internal::kInfinity;

// A goal of a domain, and what a request adds to it.
struct Problem {
  explicit Problem(Domain built, GoalId goal = GoalId{0})
      : domain(std::move(built)), wants(domain.goal(goal).wants) {}

  Plan Solve(Mode mode, Budget budget = {.expansions = 100'000}) const {
    Plan plan;
    internal::FindOnce(
        domain, start, {.wants = wants}, plan,
        {.mode = mode, .budget = budget, .extra_costs = extras, .cost_callbacks = callbacks});
    return plan;
  }

  // Replays a plan: runs of up to `single_steps` one by one, and longer ones in closed form.
  void ExpectValid(const Plan& plan, int64_t single_steps = 1000) const {
    ASSERT_EQ(plan.status, PlanStatus::kFound);
    State state = start;
    double cost = 0;
    for (StepCursor cursor(plan.steps); const Step* each_step = cursor.Next();) {
      const Step& step = *each_step;
      ASSERT_GE(step.times, 1);
      for (int64_t left = step.times; left > 0;) {
        State next = state;
        const std::optional<double> each = domain.Apply(step.action, next);
        ASSERT_TRUE(each) << domain.name(step.action);
        int64_t times = 1;
        if (step.times > single_steps) {
          internal::Run run(state, internal::PlannedEffects(domain, step.action), left);
          run.Watch(domain.action(step.action).needs);
          run.Watch(domain.action(step.action).cost);
          times = run.times();
          next = state;
          run.Apply(times, next);
        }
        cost += *each * static_cast<double>(times);
        for (const ExtraCost& extra : extras) {
          if (extra.action == step.action) cost += extra.cost * static_cast<double>(times);
        }
        for (const CostCallback& callback : callbacks) {
          if (callback.action == step.action) cost += callback.cost(state);
        }
        left -= times;
        state = next;
      }
    }
    EXPECT_TRUE(AllHold(wants, state, &start));
    EXPECT_NEAR(plan.cost, cost, cost * 1e-9);
  }

  Domain domain;
  State start = domain.start();
  std::vector<Expr> wants;
  std::vector<ExtraCost> extras;
  std::vector<CostCallback> callbacks;
};

Problem Load(const std::string& path, double target, std::string_view goal = "rich") {
  const Domain domain = *LoadDomainFile(GOAP_SOURCE_DIR "/tests/" + path + ".yaml");
  Problem problem(domain, *domain.FindGoal(goal));
  const FactId fact = *domain.FindFact("target");
  const bool is_real = domain.schema()[fact].type() == Type::kReal;
  problem.start.Set(fact, is_real ? Value(target) : Value(static_cast<int64_t>(target)));
  return problem;
}

Problem Tycoon(double target) { return Load("data/idle/tycoon", target); }

// The cost of the cheapest plan that works (the first action, which adds to gold) only as much as
// its next purchase needs, by trying every order of purchases.
double CheapestByOrder(const Problem& problem) {
  const Domain& domain = problem.domain;
  const Whole gold = *domain.Find<Whole>("gold");
  const int64_t target = problem.start.Get(*domain.Find<Whole>("target"));
  // By cost, then most gold first. The state's gold is 0.
  std::multimap<std::pair<int64_t, int64_t>, State> open = {{{0, 0}, problem.start}};
  std::set<std::vector<uint64_t>> closed;
  int64_t best = internal::kForever;
  while (!open.empty() && open.begin()->first.first < best) {
    const auto node = open.extract(open.begin());
    const int64_t cost = node.key().first;
    const int64_t held = -node.key().second;
    const State& state = node.mapped();
    if (!closed
             .emplace(internal::Packing::Words(state).begin(),
                      internal::Packing::Words(state).end())
             .second)
      continue;
    State worked = state;
    domain.Apply(ActionId{0}, worked);
    const int64_t income = worked.Get(gold);
    const auto wait = [&](int64_t sum) {
      return std::max<int64_t>(sum - held + income - 1, 0) / income;
    };
    best = std::min(best, cost + wait(target));
    for (uint32_t action = 1; action < domain.action_count(); ++action) {
      State next = state;
      next.Set(gold, target);
      if (!domain.Apply(ActionId{action}, next)) continue;
      const int64_t price = target - next.Get(gold);
      next.Set(gold, 0);
      open.insert({{cost + wait(price) + 1, price - held - wait(price) * income}, next});
    }
  }
  return static_cast<double>(best);
}

TEST(Quantities, ComesWithinOnePercentOnTycoon) {
  for (const double target : {30.0, 2500.0, 1e4, 7e4, 7e6, 1e9, 1e12, 7e15}) {
    const Problem problem = Tycoon(target);
    const Plan plan = problem.Solve(Mode::kBest);
    problem.ExpectValid(plan);
    EXPECT_LE(plan.cost, 1.01 * CheapestByOrder(problem)) << target;
  }
}

TEST(Quantities, ComesWithinOnePercentOrOneStepOnRandomUpgrades) {
  std::mt19937 random(11);
  const auto pick = [&](int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
  };
  for (int trial = 0; trial < 25; ++trial) {
    DomainBuilder builder;
    const Whole gold = builder.AddWhole("gold");
    const auto size = static_cast<int64_t>(std::pow(10, pick(3, 11)));
    const Whole target = builder.AddWhole("target", {.start = size * pick(1, 9)});
    std::vector<Whole> levels;
    Expr income = 0;
    for (const char* name : {"a", "b", "c"}) {
      const Whole level = levels.emplace_back(builder.AddWhole(name, {.start = 1}));
      income = levels.size() > 1 && pick(0, 2) > 0 ? income * level : income + level * pick(1, 5);
    }
    builder.AddAction("work", {.effects = {gold.Add(income)}});
    for (const Whole level : levels) {
      const std::string name = builder.schema()[level.id()].name;
      const Whole price = builder.AddWhole(name + "_price", {.start = pick(5, 400)});
      builder.AddAction("buy_" + name,
                        {.needs = {gold >= price},
                         .effects = {gold.Subtract(price), price.Multiply(pick(2, 5)),
                                     pick(0, 4) == 0 ? level.Multiply(2) : level.Add(pick(1, 4))}});
    }
    builder.AddGoal("rich", {.wants = {gold >= target}});
    const Problem problem(*builder.Build());
    const double least = CheapestByOrder(problem);
    const double ceiling = std::max(1.01 * least, least + 1);
    const Plan plan = problem.Solve(Mode::kBest, {.expansions = 100'000});
    problem.ExpectValid(plan);
    EXPECT_LE(plan.cost, ceiling) << trial << ": " << plan.ToString(problem.domain);
  }
}

TEST(Quantities, WorksInProportionToThePurchasesInFastMode) {
  EXPECT_LE(Tycoon(1e12).Solve(Mode::kFast).expanded, 6 * Tycoon(1e4).Solve(Mode::kFast).expanded);
}

struct Economy {
  const char* file;
  const char* goal;
  double target;
  // Somewhat above the best cost known, and far below that of a plan that invests badly.
  double ceiling;
};

class Economies : public testing::TestWithParam<Economy> {};

TEST_P(Economies, ArePlannedWellWithinTheDefaultBudget) {
  const auto [file, goal, target, ceiling] = GetParam();
  const Problem problem = Load(std::string("planner/economies/") + file, target, goal);
  const Plan plan = problem.Solve(Mode::kFast, Budget());
  problem.ExpectValid(plan);
  EXPECT_LE(plan.cost, ceiling);
}

INSTANTIATE_TEST_SUITE_P(
    Quantities, Economies,
    testing::Values(
        Economy{"four_upgrades", "rich", 1e12, 2.7e5}, Economy{"chain", "rich", 1e12, 4.8e6},
        Economy{"currencies", "rich", 1e12, 1.3e7}, Economy{"flat_price", "rich", 1e12, 2.1e6},
        Economy{"linear_price", "rich", 1e10, 7e5}, Economy{"loads", "rich", 1e12, 7000},
        Economy{"storage", "rich", 1e12, 1.3e6}, Economy{"unlocks", "rich", 1e12, 6.4e6},
        Economy{"unlocks", "space", 1e12, 6.4e6}, Economy{"unlocks", "equipped", 0, 3e7},
        Economy{"unlocks", "either", 1e12, 3.1e5}, Economy{"unlocks", "exact", 1e12, 3.8e8},
        Economy{"interest", "rich", 1e300, 1.1e4}, Economy{"joint_income", "rich", 1e12, 3.2e5},
        Economy{"prestige", "rich", 1e12, 1e5}, Economy{"reinvest", "rich", 1e12, 1e12},
        Economy{"geometric", "rich", 1e300, 1.2e5},
        Economy{"geometric_chain", "rich", 1e300, 4.9e5},
        Economy{"generators", "rich", 1e300, 4.2e5}, Economy{"multipliers", "rich", 1e300, 2.9e5}),
    [](const auto& each) { return std::string(each.param.file) + "_" + each.param.goal; });

TEST(Quantities, BunchesPurchasesToSaveWalksInBestMode) {
  const Problem problem = Load("planner/economies/geometric_chain", 1e12);
  const Plan plan = problem.Solve(Mode::kBest, {.expansions = 1'000'000});
  problem.ExpectValid(plan);
  EXPECT_LT(plan.cost, problem.Solve(Mode::kFast).cost / 2);
}

TEST(Quantities, ReachesTheLastWholeNumberAndNeverWraps) {
  const auto solve = [](int64_t step) {
    DomainBuilder builder;
    const Whole gold = builder.AddWhole("gold");
    builder.AddAction("work", {.effects = {gold.Add(step)}});
    builder.AddGoal("rich", {.wants = {gold >= internal::kForever}});
    return Problem(*builder.Build()).Solve(Mode::kBest);
  };
  EXPECT_EQ(solve(1).steps, (std::vector<Step>{{ActionId{0}, internal::kForever}}));
  EXPECT_EQ(solve(7).steps, (std::vector<Step>{{ActionId{0}, internal::kForever / 7}}));
  EXPECT_EQ(solve(2).status, PlanStatus::kLimitReached);
}

TEST(Quantities, HonorsExtraCostsAndCallbacks) {
  Problem problem = Tycoon(2e4);
  const Whole tools = *problem.domain.Find<Whole>("tools");
  const Whole gold = *problem.domain.Find<Whole>("gold");
  const ActionId buy_tool = *problem.domain.FindAction("buy_tool");
  const ActionId hire = *problem.domain.FindAction("hire");
  problem.extras = {{hire, 1e6}};
  problem.callbacks = {
      {buy_tool, {tools.id()}, [&](const State& s) { return s.Get(tools) < 4 ? 2.5 : kInfinity; }},
      {ActionId{0}, {gold.id()}, [&](const State& s) { return s.Get(gold) > 999 ? 0.5 : 0.0; }}};
  const Plan plan = problem.Solve(Mode::kBest, {.expansions = 1'000'000});
  problem.ExpectValid(plan, internal::kForever);
  EXPECT_EQ(std::ranges::count(plan.steps, buy_tool, &Step::action), 3);
  EXPECT_EQ(std::ranges::count(plan.steps, hire, &Step::action), 0)
      << plan.ToString(problem.domain);
}

TEST(Quantities, DoesNotDependOnSlicing) {
  const Problem problem = Load("planner/economies/chain", 1e7);
  const auto solve = [&](int64_t slice) {
    Planner planner(problem.domain);
    Plan plan;
    planner.Start(problem.start, GoalId{0}, {.budget = {.expansions = 30'000}});
    while (planner.Resume(slice, plan) == PlanStatus::kSearching) continue;
    return plan;
  };
  const Plan whole = solve(1'000'000);
  problem.ExpectValid(whole);
  EXPECT_TRUE(solve(1) == whole);
  EXPECT_TRUE(solve(37) == whole);
}

TEST(Quantities, GivesUpOnAPlanThatDoesNotFitItsMemory) {
  const Problem problem = Load("planner/economies/geometric", 1e300);
  EXPECT_EQ(problem.Solve(Mode::kFast, {.expansions = 100'000, .bytes = 50'000}).status,
            PlanStatus::kLimitReached);
}

TEST(Quantities, AreOnlyLookedForInDomainsWithRoomForLongRuns) {
  const auto has_runs = [](const char* file) {
    const Problem problem(*LoadDomainFile(std::string(GOAP_SOURCE_DIR "/tests/data/") + file));
    std::vector<ActionId> actions(problem.domain.action_count());
    for (uint32_t i = 0; i < actions.size(); ++i) actions[i] = ActionId{i};
    return internal::EconomyTask::HasRuns(problem.domain, actions, problem.wants);
  };
  EXPECT_TRUE(has_runs("idle/tycoon.yaml"));
  EXPECT_TRUE(has_runs("traps/long-plan.yaml"));
  EXPECT_FALSE(has_runs("game/smith.yaml"));
  EXPECT_FALSE(has_runs("traps/real-gauge.yaml"));
}

TEST(Quantities, GivesPlansThatReplayStepByStepOnRandomDomains) {
  std::mt19937 random(5);
  int with_jumps = 0;
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Problem problem(RandomEconomy(random));
    const Plan plan =
        problem.Solve(trial % 2 == 0 ? Mode::kFast : Mode::kBest, {.expansions = 4000});
    if (plan.status != PlanStatus::kFound) continue;
    problem.ExpectValid(plan, internal::kForever);
    with_jumps += std::ranges::any_of(plan.steps, [](const Step& s) { return s.times > 20; });
  }
  EXPECT_GT(with_jumps, 80);
}

}  // namespace
}  // namespace goap
