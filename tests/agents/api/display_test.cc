// What a game shows of its agents: names, progress, buttons and reasons.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <string_view>

#include "goap/inspection.h"
#include "goap/library.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

constexpr std::string_view kTeaHouse = R"(
facts:
  job: {one_of: [waiter, cook]}
  guests: {start: 0, shared: true}
  coins: {start: 0, shared: true}
  tips: 0.0
  cups: {start: 0, max: 1}
blackboard: {greeting: text}
actions:
  serve: {duration: 4, needs: [guests >= 1], effects: [guests -= 1, coins += 3, tips += 0.5]}
  buy_cup: {needs: [coins >= 2], effects: [coins -= 2, cups += 1], expects: [guests -= 1]}
goals:
  wait_tables: {wants: [coins > old(coins)]}
timers:
  arrival: {every: 60, shared: true, effects: [guests += 1]}
)";

TEST(Display, NamesWhatTheDomainLacksWithNothing) {
  Scene scene(kTeaHouse);
  const Domain& domain = scene.domain;
  EXPECT_EQ(domain.name(scene.agent.goal()), "");
  EXPECT_EQ(domain.name(scene.agent.action()), "");
  EXPECT_EQ(domain.name(kFirstOrder), "");
  EXPECT_EQ(domain.name(Flag().id()), "");
  EXPECT_EQ(domain.name(InputId::kNone), "");
  EXPECT_EQ(domain.name(TimerId{1}), "");
  EXPECT_EQ(domain.name(InputId{0}), "greeting");
}

TEST(Display, TakesAndGivesOptionsByName) {
  Scene scene(kTeaHouse);
  const Choice job = scene.domain.Find<Choice>("job").value();
  EXPECT_TRUE(scene.agent.Set(job, "cook"));
  EXPECT_FALSE(scene.agent.Set(job, "pilot"));
  EXPECT_TRUE(scene.agent.Get(job) == "cook");
  EXPECT_EQ(scene.domain.name(scene.agent.Get(job)), "cook");
}

TEST(Display, ShowsHowFarAStepHasGot) {
  Scene scene(kTeaHouse);
  EXPECT_EQ(scene.agent.step_progress(), 0);
  scene.agent.Set(scene.whole("guests"), 1);
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.agent.step_progress(), 0.25);
  EXPECT_EQ(ToString(scene.agent.plan(), scene.domain), "serve");
}

TEST(Display, SaysWhetherATapWouldWork) {
  Scene scene(kTeaHouse);
  const ActionId buy = scene.action("buy_cup");
  EXPECT_FALSE(scene.agent.CanTap(buy));
  scene.agent.Set(scene.whole("coins"), 9);
  EXPECT_TRUE(scene.agent.CanTap(buy));  // What it only expects does not count.
  EXPECT_TRUE(scene.agent.Tap(buy));
  EXPECT_FALSE(scene.agent.CanTap(buy));  // There is no room for a second.
  EXPECT_FALSE(scene.agent.CanTap(ActionId::kNone));
}

TEST(Display, GivesAnOrderBackWhileItStands) {
  Scene scene(kTeaHouse);
  const GoalId order =
      scene.agent.Order({.wants = {scene.whole("cups") == 1}, .note = "A cup"}).value();
  EXPECT_EQ(scene.agent.FindOrder(order)->note, "A cup");
  scene.agent.CancelOrder(order);
  EXPECT_EQ(scene.agent.FindOrder(order), nullptr);
}

TEST(Display, SumsWhatAGroupGainedWhileAway) {
  const Domain domain = Parse(kTeaHouse);
  const Whole guests = domain.Find<Whole>("guests").value();
  const Real tips = domain.Find<Real>("tips").value();
  const ActionId serve = domain.FindAction("serve").value();
  Runtime runtime;
  Group house(TypeOf(domain), runtime);
  EXPECT_TRUE(house.Set(guests, 5));
  EXPECT_FALSE(house.Set(tips, 1.0));
  house.Add();
  house.Add();
  EXPECT_TRUE(house.Add(guests, 1));
  for (const Agent& member : house) EXPECT_EQ(member.Get(guests), 6);

  Summary away;
  EXPECT_EQ(away.completed[serve], 0);
  house.CatchUp(30s, away);
  EXPECT_EQ(away.completed[serve], 6);
  EXPECT_EQ(away.Gain(guests), -6);
  EXPECT_EQ(away.Gain(tips), 3);
  EXPECT_TRUE(house.Reset({tips.id()}));
  EXPECT_EQ(house[1].Get(tips), 1.5);
  EXPECT_EQ(house.Get(domain.Find<Whole>("coins").value()), 0);
}

TEST(Display, StopsAGainAtTheLargestNumber) {
  using Limits = std::numeric_limits<int64_t>;
  const Summary away = {.changes = {{0, FactId{0}, Limits::min(), Limits::max()}}};
  EXPECT_EQ(away.Gain(Whole(FactId{0})), Limits::max());
}

TEST(ExplainAgent, NamesTheTimerThatAnIdleAgentWaitsFor) {
  Scene scene(kTeaHouse);
  scene.agent.Advance(1s);
  EXPECT_EQ(ExplainAgent(scene.agent), R"text(There is no goal:
  "wait_tables" (priority 0): has no plan
    "serve" works toward "coins > old(coins)", but needs "guests >= 1"
      no action gives "guests >= 1", but the timer "arrival" works toward it
)text");
}

TEST(ExplainAgent, RanksOrdersWithGoals) {
  Scene scene(kTeaHouse);
  scene.agent.Set(scene.whole("guests"), 2);
  const Real tips = scene.domain.Find<Real>("tips").value();
  ASSERT_TRUE(scene.agent.Order({.wants = {tips >= 1}, .priority = 5}).ok());
  EXPECT_THAT(ExplainAgent(scene.agent),
              testing::HasSubstr("order 1 (priority 5): is not taken up yet"));
  scene.agent.Advance(1s);
  EXPECT_EQ(ExplainAgent(scene.agent), R"(The goal is order 1, by serve x2:
  "wait_tables" (priority 0): is less urgent than order 1
  order 1 (priority 5): chosen
)");
}

TEST(ExplainAgent, CutsALongPlanShort) {
  Scene scene(R"(
facts: {up: false, laps: 0}
actions:
  climb: {duration: 1, needs: [not up], effects: [up]}
  slide: {duration: 1, needs: [up], effects: [not up, laps += 1]}
goals: {play: {wants: [laps >= 20]}})");
  scene.agent.Advance(0s, kNoBudget);
  EXPECT_THAT(ExplainAgent(scene.agent), testing::HasSubstr("climb, slide and 24 more steps:\n"));
}

TEST(ExplainAgent, NamesTheNodeThatATreeRuns) {
  const Domain domain = Parse(kTeaHouse);
  Library library;
  ASSERT_TRUE(library.Add("nap", Tree{.root = nodes::Sequence({nodes::Wait(5)})}).ok());
  Runtime runtime;
  Agent agent(*AgentType::Create(domain, {.root = *library.Compile("nap", domain)}), runtime);
  agent.Advance(1s);
  EXPECT_THAT(ExplainAgent(agent), testing::HasSubstr(R"(and it runs the node "nap/1")"));
}

TEST(ExplainAgent, KnowsOfBackOffsAndChecks) {
  const auto explain = [](const Binding& binding) {
    Scene scene(kTeaHouse, {.actions = {{"serve", binding}}});
    scene.agent.Set(scene.whole("guests"), 1);
    scene.agent.Advance(250ms);
    return ExplainAgent(scene.agent);
  };
  EXPECT_THAT(explain({.behavior = MakeBehavior([](Context&) { return Progress::Failure(); })}),
              testing::HasSubstr(R"("serve" has failed, and is left out for 0.75 s more)"));
  EXPECT_THAT(explain({.check = [](const Context&) { return Check{.available = false}; }}),
              testing::HasSubstr(R"(the check of "serve" fails)"));
}

}  // namespace
}  // namespace goap
