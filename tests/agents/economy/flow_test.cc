// Rates and caps, and the moments at which they wake an agent.

#include <vector>

#include "goap/crowd.h"
#include "goap/inspection.h"
#include "goap/library.h"
#include "gtest/gtest.h"
#include "tests/agents/economy/game.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using Moments = std::vector<Time>;

TEST(Flow, CascadeIsAPolynomial) {
  Game game(R"(
facts:
  coins: {start: 0.0, rate: 2 * mints}
  mints: {start: 1.0, rate: guilds / 2}
  guilds: {start: 0.0, rate: 3})");
  game.Frames(100);
  EXPECT_EQ(game.Amount("guilds"), 30);
  EXPECT_EQ(game.Amount("mints"), 76);
  EXPECT_EQ(game.Amount("coins"), 520);
}

TEST(Flow, SourceThatStopsChangesWhatItFeeds) {
  Game game(R"(
facts:
  coins: {start: 0.0, rate: mints - fuel}
  mints: {start: 0.0, rate: 1, cap: 10}
  fuel: {start: 4.0, rate: -2})");
  game.Away(20s);
  EXPECT_EQ(game.Amount("mints"), 10);
  EXPECT_EQ(game.Amount("fuel"), 0);
  // It rests at its minimum until 4/3 s, when the rate turns positive.
  EXPECT_NEAR(game.Amount("coins"), 2.0 / 3 + 48 + 100, 1e-9);
}

TEST(Flow, CapStopsGainsAndLeavesWhatIsAboveIt) {
  Game game(R"(
facts: {wood: {start: 0.0, rate: pace, cap: 10 * barns}, barns: 1, pace: {start: 1, min: -1}, gems: {start: 0, cap: barns * 2.5}}
actions: {chop: {effects: [wood += 4, gems += 4]}})");
  game.Away(8s);
  ASSERT_TRUE(game.agent.Tap(game.action("chop")));
  EXPECT_EQ(game.Amount("wood"), 10);
  EXPECT_EQ(game.Get("gems"), 2);
  ASSERT_TRUE(game.agent.Set(game.real("wood"), 15.0));
  ASSERT_TRUE(game.agent.Tap(game.action("chop")));
  ASSERT_TRUE(game.agent.Add(game.real("wood"), 1));
  game.Away(5s);
  EXPECT_EQ(game.Amount("wood"), 15);
  ASSERT_TRUE(game.agent.Set(game.whole("barns"), 2));
  game.Away(2s);
  EXPECT_EQ(game.Amount("wood"), 17);
  ASSERT_TRUE(game.agent.Add(game.real("wood"), 100));
  EXPECT_EQ(game.Amount("wood"), 20);
  ASSERT_TRUE(game.agent.Set(game.whole("pace"), -1));
  game.Away(1h);
  EXPECT_EQ(game.Amount("wood"), 0);
}

TEST(Flow, IsComputedFromTheLastEventThatChangedItOrItsRate) {
  Game game(R"y(
facts: {a: {start: 0.0, rate: "if(ticks < 0, 1, 0.1)"}, b: {start: 0.0, rate: ticks}, ticks: 0}
timers: {tick: {every: 0.7, effects: [ticks += 1, b += 1]}})y");
  game.Frames(1000);
  EXPECT_EQ(game.Amount("a"), 0.1 * 100);
}

TEST(Flow, AYearTakesTheWorkOfAnHour) {
  const Domain domain = Parse(R"(
facts:
  coins: {start: 0.0, rate: 2 * mints}
  mints: {start: 1.0, rate: 1.5}
  water: {start: 0.0, rate: 0.25, cap: 300}
  stars: {type: big, start: 1e400, rate: coins * 1e399})");
  EXPECT_EQ(Game(domain).Away(kYear).work, Game(domain).Away(1h).work);
}

TEST(Flow, FramesAllocateNothing) {
  Game game("facts: {coins: {start: 0.0, rate: mints}, mints: {start: 1.0, rate: 1}}");
  game.Frames(2);
  const int64_t before = AllocationsSoFar();
  game.Frames(100);
  EXPECT_EQ(AllocationsSoFar(), before);
}

// When the goal `when` that condition is first taken up.
Time FirstTurn(const std::string& condition) {
  Game game(R"(
facts:
  x: {start: 0.0, rate: 2}
  y: {start: 30.0, rate: -1}
  twin: {start: 0.0, rate: 2}
  speed: {start: 10.0, min: -1000, rate: -1}
  height: {start: 0.0, rate: speed}
  stars: {type: big, start: 0, rate: 1e500}
  done: false
actions: {act: {effects: [done]}}
goals: {g: {wants: [done], when: [")" +
            condition + "\"]}}");
  game.agent.Advance(300h);
  const Moments chosen = game.Times(EventKind::kGoalChosen);
  return chosen.empty() ? kNever : chosen.front();
}

TEST(Flow, GoalWakesAtTheMicrosecondOfItsCondition) {
  EXPECT_EQ(FirstTurn("x >= 7"), 3500ms);
  EXPECT_EQ(FirstTurn("x > 7"), 3500ms + 1us);
  EXPECT_EQ(FirstTurn("7 >= y"), 23s);
  EXPECT_EQ(FirstTurn("x == 1e6"), 500'000s);
  EXPECT_EQ(FirstTurn("x > y"), 10s + 1us);
  EXPECT_EQ(FirstTurn("x >= 1e6 and x < 1e6 + 0.00001"), 500'000s);
  EXPECT_EQ(FirstTurn("abs(x - y) < 0.00001"), 10s - 3us);
  EXPECT_EQ(FirstTurn("height >= 50"), 10s);
  EXPECT_EQ(FirstTurn("x * x >= 4e12"), 1'000'000s);
  EXPECT_EQ(FirstTurn("sqrt(x - 1e6) >= 0"), 500'000s);
  EXPECT_EQ(FirstTurn("x > 1e6 and x % 1000 >= 999"), 500'499'500ms);
  EXPECT_EQ(FirstTurn("if(y > 0, 0, floor(x)) >= 61"), 30'500ms);
  EXPECT_EQ(FirstTurn("stars >= 1e500 * 64"), 64s);
  EXPECT_EQ(FirstTurn("x > twin"), kNever);
  EXPECT_EQ(FirstTurn("height > 50.001"), kNever);
}

TEST(Flow, StepStopsWhenItsKeepWhileTurnsFalse) {
  Game game(R"y(
facts: {air: {start: 5.0, rate: "if(deep, -2, 0)"}, deep: false, pearls: 0}
actions: {dive: {duration: 2, keep_while: [air > 1], effects: [pearls += 1]}}
goals: {g: {wants: [pearls >= 1]}})y");
  game.agent.Advance(0s);
  ASSERT_TRUE(game.agent.Set(game.real("air"), 2.0));
  ASSERT_TRUE(game.agent.Set(game.flag("deep"), true));
  game.agent.Advance(1min);
  EXPECT_EQ(game.Times(EventKind::kStepStopped), Moments{500ms});
}

TEST(Flow, RisingPriorityInterruptsAtTheMicrosecond) {
  Game game(R"(
facts: {hunger: {start: 0.0, rate: 0.5}, fed: false, built: false}
actions: {build: {duration: 100, effects: [built]}, eat: {duration: 1, effects: [fed]}}
goals: {work: {wants: [built], priority: 4}, food: {wants: [fed], priority: hunger}})");
  game.agent.Advance(20s);
  EXPECT_EQ(game.Times(EventKind::kStepStopped), Moments{8s + 1us});
}

TEST(Flow, TreesWakeForTheirConditionsAndScores) {
  const Content content = OrDie(ParseContent(R"(
facts: {heat: {start: 0.0, rate: 2}}
channels: {alarm: flag}
trees:
  guarded:
    root:
      sequence: [{force_success: {guard: heat < 7, do: {wait: 1000}}}, {command: alarm}, {wait: 1000}]
  scored:
    root:
      score_selector:
        - {scored: 5, do: {wait: 1000}}
        - {scored: heat, do: {sequence: [{command: alarm}, {wait: 1000}]}})"));
  for (const auto& [tree, moment] :
       {std::pair<const char*, Time>("guarded", 3500ms), {"scored", 2500ms + 1us}}) {
    Game game(content.domain, {.root = OrDie(content.library.Compile(tree, content.domain))});
    game.agent.Advance(1min);
    EXPECT_EQ(game.Times(EventKind::kCommand), Moments{moment}) << tree;
  }
}

TEST(Flow, AgentWaitsForWhatItNeedsAndTakesTheTimeOfItsPlan) {
  Game game(R"y(
facts: {cash: {start: 0.0, rate: 1 + mills}, mills: 0}
derived: {price: "10 * pow(2, mills)"}
actions: {build: {duration: 2, needs: [cash >= price], effects: [cash -= price, mills += 1]}}
goals: {g: {wants: [mills >= 3]}})y");
  game.agent.Advance(1s);
  EXPECT_EQ(ToString(game.agent.plan(), game.domain),
            "wait 10 s, build, wait 9 s, build, wait 12 s, build");
  EXPECT_EQ(game.agent.step_progress(), 0.1);
  game.agent.Advance(1h);
  EXPECT_EQ(game.Times(EventKind::kGoalReached), Moments{37s});
}

TEST(Flow, WindfallShortensAWait) {
  Game game(R"(
facts: {cash: {start: 0.0, rate: 1}, house: false}
actions: {buy: {needs: [cash >= 100], effects: [cash -= 100, house]}}
goals: {g: {wants: [house]}})");
  game.agent.Advance(10s);
  ASSERT_TRUE(game.agent.Add(game.real("cash"), 50));
  game.agent.Advance(1h);
  EXPECT_EQ(game.Times(EventKind::kGoalReached), Moments{50s});
}

TEST(Flow, ExplanationNamesTheCapAndTheRate) {
  Game game(R"(
facts: {wood: {start: 0.0, rate: 1, cap: 50 * barns}, barns: 2, ore: {start: 0.0, rate: miners}, miners: 0}
goals: {stock: {wants: [wood >= 500]}, dig: {wants: [ore >= 5]}})");
  game.agent.Advance(1s);
  EXPECT_EQ(ExplainAgent(game.agent), R"(There is no goal:
  "stock" (priority 0): has no plan
    "wood" stops at 100.0, and "wood >= 500" needs at least 500
      the rate of "wood" works toward "wood >= 500", but stops at its cap, "50 * barns"
  "dig" (priority 0): has no plan
    the rate of "ore" could give "ore >= 5", but needs "miners > 0"
      nothing gives "miners > 0"
)");
}

constexpr char kQuarry[] = R"(
facts:
  stone: {start: 0.0, shared: true, rate: skill}
  moss: {start: 0.0, shared: true, rate: 2}
  pride: {start: 0.0, rate: moss}
  skill: 1)";

TEST(Flow, MembersAddToOneRate) {
  const Domain domain = Parse(kQuarry);
  const Real stone = *domain.Find<Real>("stone");
  Runtime runtime;
  Group group(TypeOf(domain), runtime);
  group.Add();
  ASSERT_TRUE(group.Add().Set(*domain.Find<Whole>("skill"), 3));
  group.Advance(10s);
  EXPECT_EQ(group.Get(stone), 40);
  EXPECT_EQ(group.Get(*domain.Find<Real>("moss")), 20);
  EXPECT_EQ(group[0].TimeUntil(stone >= 60), 5s);
  group[1].Pause();
  group.Advance(10s);
  EXPECT_EQ(group[1].Get(stone), 50);
  EXPECT_EQ(group[0].Get(*domain.Find<Real>("pride")), 400);
  EXPECT_EQ(group[1].Get(*domain.Find<Real>("pride")), 100);
  group[1].Resume();
  ASSERT_TRUE(group.Remove(0));
  group.Advance(10s);
  EXPECT_EQ(group.Get(stone), 80);
  EXPECT_EQ(group[0].Get(*domain.Find<Real>("pride")), 600);
}

TEST(Flow, CrowdKeepsFlowingFactsUpToDate) {
  const Domain domain = Parse(kQuarry);
  Crowd crowd = OrDie(Crowd::Create({}));
  const AgentId id = crowd.Add(OrDie(crowd.AddType("mason", TypeOf(domain))));
  for (int frame = 0; frame < 10; ++frame) crowd.Advance(100ms);
  EXPECT_EQ(crowd.Find(id)->Get(*domain.Find<Real>("moss")), 2);
}

}  // namespace
}  // namespace goap
