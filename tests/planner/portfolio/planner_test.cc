#include "goap/planner.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/request_file.h"
#include "planner/src/preparation/prepared_goal_data.h"
#include "tests/planner/random_problem.h"
#include "tests/support/allocation_counter.h"
#include "tests/support/parse.h"

namespace goap {
namespace {

constexpr PrepareOptions kNoTables = {.table_bytes = 0};
constexpr PrepareOptions kSmallTables = {.effort = 4000};

std::string GamePath(const std::string& name) { return GOAP_SOURCE_DIR "/tests/data/game/" + name; }
Domain LoadGame(const std::string& name) {
  return LoadDomainFile(GamePath(name + ".yaml")).value();
}

std::string PlanText(const Domain& domain, const Request& request = {}) {
  Plan plan;
  Planner(domain).Find(domain.start(), kGoal, plan, request);
  return plan.status == PlanStatus::kFound ? plan.ToString(domain) : "no plan";
}

std::string ActionsThatHelp(const Domain& domain) {
  const PreparedDomain prepared(domain, kNoTables);
  std::string names;
  for (const ActionId action : prepared.goal(kGoal).actions()) names += domain.name(action) + " ";
  return names;
}

class TwoWays : public testing::Test {
 protected:
  const Domain domain = Parse(R"(
facts: {across: false, dry: true, tide: {start: 2, max: 2}}
actions:
  wade: {cost: 1, effects: [across, not dry]}
  ferry: {cost: 5, effects: [across]}
  wait: {cost: 1, effects: [tide -= 1]}
goals: {cross: {wants: [across]}})");
  const ActionId wade = *domain.FindAction("wade");
  const ActionId ferry = *domain.FindAction("ferry");
  const Whole tide = *domain.Find<Whole>("tide");
};

TEST(Planner, ReturnsRepeatsAsOneStep) {
  DomainBuilder builder;
  const Flag hurt = builder.AddFlag("hurt");
  const Whole enemies = builder.AddWhole("enemies", {.start = 3, .max = 100});
  const ActionId attack =
      builder.AddAction("attack", {.cost = 2, .needs = {!hurt}, .effects = {enemies.Add(-1)}});
  const GoalId clear = builder.AddGoal("clear", {.wants = {enemies == 0}});
  const Domain domain = builder.Build().value();

  Plan plan;
  Planner(domain).Find(domain.start(), clear, plan);
  EXPECT_EQ(plan, (Plan{PlanStatus::kFound, {{attack, 3}}, 6, true, 3, 6}));
  EXPECT_EQ(plan.ToString(domain), "attack x3");
}

TEST_F(TwoWays, AGoalThatHoldsNeedsNoStepsAndNoBudget) {
  State start = domain.start();
  start.Set(*domain.Find<Flag>("across"), true);
  for (const PrepareOptions& options : {PrepareOptions{}, kNoTables}) {
    Plan plan;
    Planner(domain, options).Find(start, kGoal, plan, {.budget = {0, 0}});
    EXPECT_EQ(plan, (Plan{PlanStatus::kFound, {}, 0, true, 0}));
  }
}

TEST_F(TwoWays, AvoidsDisabledActions) {
  EXPECT_EQ(PlanText(domain, {.disabled = std::vector{wade, ActionId{99}}}), "ferry");
  EXPECT_EQ(PlanText(domain, {.disabled = std::vector{wade, ferry}}), "no plan");
}

TEST_F(TwoWays, NegativeExtraCostsCountAsNothingAndNonFiniteOnesDisable) {
  const auto with_extra = [&](ActionId action, double cost) {
    const std::string fixed =
        PlanText(domain, {.extra_costs = std::vector{ExtraCost{action, cost}}});
    const CostCallback callback = {action, {}, [cost](const State&) { return cost; }};
    EXPECT_EQ(PlanText(domain, {.cost_callbacks = {&callback, 1}}), fixed);
    return fixed;
  };
  EXPECT_EQ(with_extra(wade, 3.5), "wade");
  EXPECT_EQ(with_extra(wade, 4.5), "ferry");
  EXPECT_EQ(with_extra(ferry, -100), "wade");
  EXPECT_EQ(with_extra(wade, NAN), "ferry");
  EXPECT_EQ(with_extra(wade, INFINITY), "ferry");
}

TEST_F(TwoWays, UsesAnActionThatOnlyLowersACallbacksCost) {
  const CostCallback depth = {wade, {tide.id()}, [&](const State& state) {
                                return 3.0 * static_cast<double>(state.Get(tide));
                              }};
  for (const PrepareOptions& options : {PrepareOptions{}, {.cost_reads = {tide.id()}}}) {
    Plan plan;
    Planner(domain, options).Find(domain.start(), kGoal, plan, {.cost_callbacks = {&depth, 1}});
    EXPECT_EQ(plan.ToString(domain), "wait x2, wade");
    EXPECT_EQ(plan.cost, 3);
  }
}

TEST_F(TwoWays, PlansForAGoalMadeAtRunTime) {
  const Flag dry = *domain.Find<Flag>("dry");
  const PreparedGoal goal =
      PreparedGoal::Create(domain, {*domain.Find<Flag>("across") && dry}).value();
  Plan plan;
  Planner(domain).Find(domain.start(), goal, plan);
  EXPECT_EQ(plan.ToString(domain), "ferry");
  EXPECT_EQ(PreparedGoal::Create(domain, {tide + 1}).status().message(),
            "expected a condition, not a whole number in the wants of the goal");
}

TEST_F(TwoWays, APausedSearchOutlivesItsGoalAndItsRequest) {
  Planner planner(domain);
  planner.Start(State(domain.start()), PreparedGoal::Create(domain, {tide < Old(tide) - 1}).value(),
                {.extra_costs = std::vector{ExtraCost{*domain.FindAction("wait"), 0.5}}});
  Plan plan;
  EXPECT_EQ(planner.Resume(0, plan), PlanStatus::kSearching);
  EXPECT_EQ(planner.Resume(100, plan), PlanStatus::kFound);
  EXPECT_EQ(plan.cost, 3);
  EXPECT_EQ(planner.Resume(1, plan), PlanStatus::kLimitReached);
}

TEST(Planner, TellsGivingUpFromHavingNoPlan) {
  // No square ends in a 7, but only arithmetic could show it.
  const Domain domain = Parse(R"(
facts: {n: 0}
actions: {add: {effects: [n += 2]}}
goals: {seven: {wants: [n * n % 10 == 7]}})");
  Planner planner(domain);
  Plan plan;
  for (const Mode mode : {Mode::kBest, Mode::kOptimal, Mode::kFast}) {
    planner.Find(domain.start(), kGoal, plan, {.mode = mode, .budget = {.expansions = 1000}});
    EXPECT_EQ(plan.status, PlanStatus::kLimitReached);
    EXPECT_LE(plan.expanded, 1000);
    planner.Find(domain.start(), kGoal, plan, {.mode = mode, .budget = {.bytes = 20'000}});
    EXPECT_EQ(plan.status, PlanStatus::kLimitReached);
    EXPECT_LT(plan.expanded, Budget().expansions / 10);
  }
}

TEST(Planner, BestModeSettlesForAnUnprovenPlanWhereOptimalGivesUp) {
  const Domain domain = LoadGame("village");
  Planner planner(domain, {.effort = 2000});
  const GoalId arm = *domain.FindGoal("arm");
  Plan plan;
  planner.Find(domain.start(), arm, plan, {.mode = Mode::kOptimal, .budget = {.expansions = 6000}});
  EXPECT_EQ(plan.status, PlanStatus::kLimitReached);
  planner.Find(domain.start(), arm, plan, {.mode = Mode::kBest, .budget = {.expansions = 6000}});
  EXPECT_EQ(plan.status, PlanStatus::kFound);
  EXPECT_FALSE(plan.optimal);
}

TEST(Planner, ProvesARunOfATrillionCheapest) {
  const Domain domain = Parse(R"(
facts: {gold: 0}
actions: {work: {cost: 2, effects: [gold += 3]}}
goals: {rich: {wants: [gold >= 3000000000001]}})");
  EXPECT_EQ(PlanText(domain, {.mode = Mode::kOptimal}), "work x1000000000001");
}

TEST(Planner, KnowsThatAThresholdOncePassedIsLost) {
  const Domain domain = Parse(R"(
facts: {gold: 0}
actions: {work: {effects: [gold += 2]}}
goals: {exact: {wants: [gold == old(gold) + 7]}})");
  Plan plan;
  EXPECT_EQ(Planner(domain, kNoTables).Find(domain.start(), kGoal, plan), PlanStatus::kUnreachable);
}

TEST(Planner, MeasuresASmallNumberFromAThresholdThatIsAFact) {
  EXPECT_EQ(PlanText(Parse(R"(
facts: {logs: {max: 200}, target: 5}
actions: {chop: {effects: [logs += 1]}}
goals: {stock: {wants: [logs >= target]}})")),
            "chop x5");
}

TEST(Planner, IgnoresATallyUntilItIsAboutToOverflow) {
  const Domain domain = Parse(R"(
facts: {logs: {start: 0, max: 2}, swings: 0}
actions:
  chop: {effects: [logs += 1, swings += 1]}
  forget: {effects: [swings = 0]}
goals: {stock: {wants: [logs == 2]}})");
  Planner planner(domain);
  EXPECT_EQ(internal::PreparedGoalData::Of(planner.prepared().goal(kGoal))
                ->problem.task.relevance()
                .facts.size(),
            1);
  State start = domain.start();
  start.Set(*domain.Find<Whole>("swings"), std::numeric_limits<int64_t>::max());
  Plan plan;
  planner.Find(start, kGoal, plan);
  EXPECT_EQ(plan.ToString(domain), "forget, chop x2");
}

TEST(Planner, FindsNoPlanWhoseCostOverflows) {
  const Domain domain = Parse(R"(
facts: {logs: {start: 0, max: 9}, beams: {start: 0, max: 9}}
actions:
  fell: {cost: 1e308, effects: [logs += 1]}
  saw: {cost: 1e308, effects: [beams += 1]}
goals: {one: {wants: [logs >= 1]}, two: {wants: [logs >= 2]}, both: {wants: [logs > 0, beams > 0]}})");
  for (const PrepareOptions& options : {kNoTables, kSmallTables}) {
    Planner planner(domain, options);
    for (const Mode mode : {Mode::kBest, Mode::kOptimal, Mode::kFast}) {
      Plan plan;
      ASSERT_EQ(planner.Find(domain.start(), kGoal, plan, {.mode = mode}), PlanStatus::kFound);
      EXPECT_EQ(plan.cost, 1e308);
      for (const GoalId goal : {GoalId{1}, GoalId{2}}) {
        planner.Find(domain.start(), goal, plan, {.mode = mode});
        EXPECT_NE(plan.status, PlanStatus::kFound);
        EXPECT_TRUE(plan.status == PlanStatus::kUnreachable || mode == Mode::kFast);
      }
      const ExtraCost dear[] = {{*domain.FindAction("fell"), std::numeric_limits<double>::max()}};
      EXPECT_NE(planner.Find(domain.start(), kGoal, plan, {.mode = mode, .extra_costs = dear}),
                PlanStatus::kFound);
    }
  }
}

TEST(Planner, PlansOverHundredsOfFacts) {
  DomainBuilder builder;
  Flag last = builder.AddFlag("lit0", {.start = true});
  for (int i = 1; i <= 600; ++i) {
    const Flag next = builder.AddFlag("lit" + std::to_string(i));
    builder.AddAction("light" + std::to_string(i), {.needs = {last}, .effects = {next.Set()}});
    last = next;
  }
  builder.AddGoal("signal", {.wants = {last}});
  const Domain domain = builder.Build().value();
  Plan plan;
  Planner(domain, kSmallTables).Find(domain.start(), kGoal, plan, {.mode = Mode::kOptimal});
  EXPECT_EQ(plan.cost, 600);
}

TEST(Planner, PlansOverAChoiceOfThousandsOfOptions) {
  std::vector<std::string> places;
  for (int i = 0; i <= 2000; ++i) places.push_back("p" + std::to_string(i));
  DomainBuilder builder;
  const Choice at = builder.AddChoice("at", {.one_of = places});
  for (size_t i = 0; i + 100 < places.size(); ++i) {
    builder.AddAction("leave_" + places[i], {.needs = {at == Option(places[i])},
                                             .effects = {at.Set(Option(places[i + 100]))}});
  }
  builder.AddGoal("arrive", {.wants = {"p2000" == at, at != "p0"}});
  const Domain domain = builder.Build().value();
  Plan plan;
  Planner(domain).Find(domain.start(), kGoal, plan);
  EXPECT_EQ(plan, (Plan{PlanStatus::kFound, plan.steps, 20, true, plan.expanded, 20}));
}

TEST(Planner, HoldsDistancesTooLongForATable) {
  const Domain domain = Parse(R"(
facts: {n: {start: 0, max: 400}, tick: false}
actions:
  count: {cost: 500, effects: [n += 1]}
  wind: {effects: [tick]}
  unwind: {effects: [not tick]}
  rewind: {effects: [n = 0, tick]}
goals: {done: {wants: [n == 400, tick]}})");
  Plan plan;
  Planner(domain).Find(domain.start(), kGoal, plan, {.mode = Mode::kOptimal});
  EXPECT_EQ(plan.cost, 200'001);
}

TEST(Relevance, KeepsActionsThatLowerACostOrMakeRoom) {
  EXPECT_EQ(ActionsThatHelp(Parse(R"(
facts: {done: false, load: {start: 3, max: 3}, slope: {start: 4, max: 9}, hum: false}
actions:
  haul: {cost: slope, effects: [done, load += 1]}
  unload: {effects: [load -= 1]}
  level: {effects: [slope = 0]}
  undo: {effects: [not done]}
  whistle: {effects: [hum]}
goals: {goal: {wants: [done]}})")),
            "haul unload level ");
}

TEST(Relevance, DoesNotSeekATroubleForTheSakeOfItsCure) {
  EXPECT_EQ(ActionsThatHelp(Parse(R"(
facts: {done: false, tired: true}
actions:
  work: {needs: [not tired], effects: [done]}
  rest: {needs: [tired], effects: [not tired]}
  dance: {effects: [tired]}
goals: {goal: {wants: [done]}})")),
            "work rest ");
}

class GameSet : public testing::TestWithParam<const char*> {
 protected:
  GameSet() { problems.resize(set == "colony" ? 3 : 12); }

  const std::string set = GetParam();
  const Domain domain = LoadGame(set.substr(0, set.find('-')));
  std::vector<RequestLine> problems =
      LoadRequestFile(GamePath(set + ".requests.jsonl"), domain).value();
};

TEST_P(GameSet, AllocatesNothingOnceWarm) {
  const std::vector<ExtraCost> extra_costs = {{ActionId{1}, 0.5}};
  const std::vector<CostCallback> callbacks = {
      {ActionId{0}, {FactId{0}}, [](const State&) { return 1.0; }}};
  for (const PrepareOptions& options : {kSmallTables, kNoTables}) {
    Planner planner(domain, options);
    Plan plan;
    const auto plan_all = [&] {
      int round = 0;
      for (const auto& [goal, start, disabled, scene] : problems) {
        Request request = {.mode = static_cast<Mode>(++round % 3),
                           .budget = {.expansions = 600},
                           .disabled = disabled};
        planner.Find(start, *goal, plan, request);
        request.extra_costs = extra_costs;
        request.cost_callbacks = callbacks;
        planner.Start(start, *goal, request);
        while (planner.Resume(50, plan) == PlanStatus::kSearching) {
        }
      }
    };
    plan_all();
    const int64_t before = AllocationsSoFar();
    plan_all();
    EXPECT_EQ(AllocationsSoFar(), before);
  }
}

TEST_P(GameSet, GivesTheSamePlanHoweverItIsSlicedAndWhateverCameBefore) {
  constexpr int64_t kLargestPiece = 500;
  const PreparedDomain prepared(domain, kSmallTables);
  Planner reused(prepared);
  for (const auto& [goal, start, disabled, scene] : problems) {
    const Request request = {.budget = {.expansions = 3000}, .disabled = disabled};
    Plan whole;
    Planner(prepared).Find(start, *goal, whole, request);
    for (const int slice : {1, 37}) {
      Plan sliced;
      reused.Start(start, *goal, request);
      for (int64_t before = 0; reused.Resume(slice, sliced) == PlanStatus::kSearching;) {
        ASSERT_LE(sliced.expanded - std::exchange(before, sliced.expanded), slice + kLargestPiece);
      }
      EXPECT_EQ(sliced, whole);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Planner, GameSet,
                         testing::Values("scout", "guard-disabled", "smith", "colony"));

}  // namespace
}  // namespace goap
