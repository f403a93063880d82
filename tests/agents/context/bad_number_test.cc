// Callbacks that answer with numbers that make no sense, and handles that name nothing.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/library.h"
#include "goap/save_file.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double kEndless = std::numeric_limits<double>::infinity();

constexpr std::string_view kRideOrWalk = R"(
facts: {there: false}
actions:
  ride: {cost: 2, duration: 9, effects: [there]}
  walk: {cost: 3, duration: 9, effects: [there]}
goals: {arrive: {wants: [there]}}
)";

void ExpectSavable(Agent& agent) {
  EXPECT_TRUE(OrDie(agent.Restore(OrDie(ParseSave(OrDie(SaveToJson(agent.Save())))))).empty());
}

// The first step and the plan's cost, which are the same whether a callback or the game gives the
// ride's check.
std::pair<std::string, double> PlanWith(const Check& check) {
  const auto callback = [&](const Context& /*context*/) { return check; };
  Scene called(kRideOrWalk, {.actions = {{"ride", {.check = callback}}}});
  Scene told(kRideOrWalk);
  told.agent.SetCheck(told.action("ride"), check);
  for (Scene* scene : {&called, &told}) {
    scene->Frames(1);
    ExpectSavable(scene->agent);
  }
  EXPECT_EQ(told.events, called.events);
  return {called.Doing(), called.events.at(1).value};
}

TEST(BadNumbers, NegativeCostOfACheckCountsAsNothing) {
  for (const double cost : {-5.0, -kEndless}) {
    EXPECT_THAT(PlanWith({.extra_cost = cost}), testing::Pair("ride", 2));
  }
}

TEST(BadNumbers, CheckWithACostOrAPointThatIsNotFiniteFails) {
  for (const double bad : {kNotANumber, kEndless}) {
    EXPECT_THAT(PlanWith({.extra_cost = bad}), testing::Pair("walk", 3));
    EXPECT_THAT(PlanWith({.target = glm::vec3(0, bad, 0)}), testing::Pair("walk", 3));
  }
}

TEST(BadNumbers, EntityAtNoFinitePlaceIsGoneAndNeverReachesTheMover) {
  struct Careless : Mover {
    MoveStatus Step(World& /*world*/, const Move& /*move*/) override {
      ++steps;
      return MoveStatus::kMoving;
    }
    int steps = 0;
  };
  const auto check = [](const Context& /*context*/) { return Check{.target = kOther}; };
  for (const Entity lost : {kSelf, kOther}) {
    Careless mover;
    Scene scene(kRideOrWalk, {.actions = {{"ride", {.check = check, .range = 1}}}}, &mover);
    scene.world.positions[kOther] = {5, 0, 0};
    scene.world.positions[lost] = {0, 0, kNotANumber};
    scene.Frames(1);
    EXPECT_THAT(scene.Log(EventKind::kStepFailed),
                testing::Each(testing::HasSubstr("its target is gone")));
    EXPECT_EQ(scene.Doing(), "walk");
    EXPECT_EQ(mover.steps, 0);
  }
}

TEST(BadNumbers, PointThatIsNotFiniteIsNotReachable) {
  struct Lost : Mover {
    std::optional<glm::vec3> Reachable(World& /*world*/, Entity /*entity*/,
                                       glm::vec3 /*point*/) override {
      return glm::vec3(kEndless, 0, 0);
    }
  } mover;
  bool reachable = true;
  const auto sense = [&](Context& context) {
    reachable = context.Reachable({1, 0, 0}).has_value();
  };
  Scene(kRideOrWalk, {.sense = sense}, &mover).Frames(1);
  EXPECT_FALSE(reachable);
}

TEST(BadNumbers, WakeInThePastIsNowAndOneBeyondTheEndOfTimeIsNever) {
  const Domain domain = Parse(kRideOrWalk);
  for (const Time past : {Time::min(), Seconds(kNotANumber), Time(-1s)}) {
    for (const bool in_a_tree : {false, true}) {
      std::vector<Time> updates;
      const BehaviorPtr sleeper = MakeBehavior([&](Context& context) {
        updates.push_back(context.time());
        context.StartCooldown(updates.size(), updates.size() == 1 ? Time::max() : past);
        return Progress::RunningUntil(updates.size() == 1 ? past : Time::max());
      });
      Registry registry;
      ASSERT_TRUE(registry.Add("sleep", sleeper).ok());
      Scene scene(domain, {.root = in_a_tree ? OrDie(Compile(nodes::Do("sleep"), domain, registry))
                                             : sleeper});
      EXPECT_EQ(scene.agent.Advance(kTenYears), AdvanceStatus::kDone);
      EXPECT_THAT(updates, testing::ElementsAre(0s, 0s));
      ExpectSavable(scene.agent);
    }
  }
}

TEST(BadHandles, ThatNameNothingAreRefusedByEveryWrite) {
  Scene scene(kRideOrWalk);
  Agent& agent = scene.agent;
  const Record before = agent.Save();
  EXPECT_FALSE(agent.Set(Flag(), true));
  EXPECT_FALSE(agent.Add(Whole(), 1));
  EXPECT_FALSE(agent.Set(Variable<double>(), 1));
  EXPECT_FALSE(agent.Send(Channel<>()));
  // Another domain's first fact, which is of another type.
  EXPECT_FALSE(agent.Add(Parse("facts: {gold: 0}").Find<Whole>("gold").value(), 1));
  EXPECT_FALSE(agent.Tap(ActionId::kNone));
  EXPECT_FALSE(agent.SetCheck(ActionId::kNone, {}));
  EXPECT_FALSE(agent.CancelOrder(GoalId::kNone));
  EXPECT_FALSE(agent.Order({.wants = {Flag()}}).ok());
  EXPECT_EQ(agent.Save(), before);
}

}  // namespace
}  // namespace goap
