// The stock behaviors that chase, attack and seek.

#include <cmath>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/gameplay/trial.h"

namespace goap {
namespace {

using nodes::Do;
using ::testing::ElementsAre;

TEST(Chase, CatchesOrGivesUp) {
  const auto chase = [](Arguments arguments, int64_t result) {
    arguments.insert({"target", kOther});
    Trial trial(Do("chase", arguments));
    trial.game.other = {6, 0, 0};
    trial.game.spawn = {-1, 0, 0};
    trial.Frames(60);
    EXPECT_EQ(trial.result(), result);
    return trial.here().x;
  };
  EXPECT_NEAR(chase({{"leash", 6.05}}, kSucceeded), 5, 1e-4);
  EXPECT_NEAR(chase({{"leash", 3.05}}, kFailed), 2.1, 1e-4);
  EXPECT_NEAR(chase({{"leash", 3.05}, {"home", kOrigin}}, kFailed), 3.1, 1e-4);
  EXPECT_EQ(chase({{"sight", 5}}, kFailed), 0);
}

TEST(Chase, LeavesItsTargetWithinTheSameRangeOfAnAttack) {
  Random random(3);
  for (int i = 0; i < 50; ++i) {
    const Arguments arguments = {{"target", kOther}, {"range", 0.7}, {"speed", 1e6}};
    Trial trial(nodes::Sequence({Do("chase", arguments), Do("attack", arguments)}));
    trial.game.other = {random.Between(-999, 999), random.Fraction(), random.Between(-9, 9)};
    trial.Frames(2);
    EXPECT_THAT(trial.game.blows, ElementsAre(0.1));
  }
}

TEST(Attack, KeepsItsSwingAndCooldownAtAnyFrameRate) {
  for (const Time frame : {Time(7ms), Time(5s)}) {
    Trial trial(Do("attack", {{"target", kOther}, {"swing", 0.25}, {"cooldown", 0.5}}));
    trial.game.health = 3;
    trial.Frames(400, frame);
    EXPECT_THAT(trial.game.blows, ElementsAre(0.25, 1, 1.75));
    EXPECT_EQ(trial.result(), kSucceeded);
  }
}

TEST(Attack, CooldownOutlastsTheRunAndBelongsToTheWeapon) {
  const auto once = [](const char* weapon) {
    return Do("attack", {{"target", kOther}, {"blows", 1}, {"weapon", weapon}});
  };
  Trial trial(nodes::Sequence({once("claw"), once("tail"), once("claw")}));
  trial.Frames(20);
  EXPECT_THAT(trial.game.blows, ElementsAre(0, 0, 1));
}

TEST(Attack, TurnsToFaceItsTargetFirst) {
  for (const Axes plane : {Axes::kXYZ, Axes::kXZ, Axes::kXY}) {
    Trial trial(Do("attack", {{"target", kOther}, {"turn_rate", 90}, {"blows", 1}}));
    trial.game.plane = plane;
    trial.game.facing = {-3, 0, 0};
    trial.Frames(10);
    EXPECT_NEAR(std::abs(plane == Axes::kXY ? trial.game.facing.y : trial.game.facing.z), 1, 1e-5);
    EXPECT_NEAR(trial.game.facing.x, 0, 1e-5);
    trial.Frames(10);
    EXPECT_THAT(trial.game.blows, ElementsAre(2));
    EXPECT_EQ(trial.game.facing, glm::vec3(1, 0, 0));
  }
}

TEST(Attack, MissesATargetThatLeavesItsRange) {
  Trial trial(Do("attack", {{"target", kOther}, {"swing", 1}}));
  trial.game.plane = Axes::kXZ;
  trial.game.other->y = 50;
  trial.Frames(15);
  trial.game.other->x = 1.6F;
  trial.Frames(30);
  EXPECT_THAT(trial.game.blows, ElementsAre(1));
  EXPECT_EQ(trial.result(), kFailed);
}

TEST(Seek, LooksAroundTheLastSightingUntilSuspicionHasDecayed) {
  Trial trial(Do("seek", {{"last_seen", kOther},
                          {"radius", 1},
                          {"arrival", 0},
                          {"activity", "peer"},
                          {"suspicion", Ref{"amount"}}}));
  trial.Frames(1);
  trial.game.other = {50, 0, 0};
  trial.Frames(49);
  EXPECT_EQ(trial.Get<double>("amount"), 0.5);
  trial.Frames(50);
  EXPECT_EQ(trial.result(), kRunning);
  trial.Frames(1);
  EXPECT_EQ(trial.result(), kFailed);
  EXPECT_EQ(trial.Get<double>("amount"), 0);
  EXPECT_EQ(trial.game.activity, "");
  ASSERT_GE(trial.game.stops.size(), 4);
  EXPECT_THAT(trial.game.stops[0], IsAt(glm::vec3(1, 0, 0)));
  for (const glm::vec3 stop : trial.game.stops) EXPECT_LE(glm::distance(stop, {1, 0, 0}), 1.0001);
}

TEST(Seek, TakesUpANewSighting) {
  Trial trial(Do("seek", {{"last_seen", Ref{"spot"}}, {"suspicion", Ref{"amount"}}}));
  trial.Frames(5);
  trial.agent.Set("spot", glm::vec3(0, 0, 20));
  trial.agent.Set("amount", 8.0);
  trial.Frames(50);
  EXPECT_EQ(trial.Get<double>("amount"), 4);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0, 0, 5)));
}

}  // namespace
}  // namespace goap
