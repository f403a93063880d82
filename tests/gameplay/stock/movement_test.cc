// The stock behaviors that go to one place, and the gaits.

#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/gameplay/trial.h"

namespace goap {
namespace {

using nodes::Do;

TEST(MoveTo, StopsAtTheArrivalDistanceAtItsSpeed) {
  Trial trial(Do("move_to", {{"target", glm::vec3(0, 0, 5)}, {"speed", 2}, {"arrival", 1.1}}));
  trial.Frames(19);
  EXPECT_EQ(trial.result(), kRunning);
  trial.Frames(1);
  EXPECT_EQ(trial.result(), kSucceeded);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0, 0, 3.9)));
  EXPECT_THAT(trial.game.facing, IsAt(glm::vec3(0, 0, 1)));
  EXPECT_EQ(trial.game.halts, 0);
}

TEST(MoveTo, MeasuresInTheWorldsPlaneUnlessItHasItsOwn) {
  const auto end = [](Axes world, const char* own) {
    Trial trial(Do("move_to", {{"target", glm::vec3(1, 2, 3)}, {"arrival", 0}, {"axes", own}}));
    trial.game.plane = world;
    trial.Frames(40);
    EXPECT_EQ(trial.result(), kSucceeded);
    return trial.here();
  };
  EXPECT_THAT(end(Axes::kXYZ, ""), IsAt(glm::vec3(1, 2, 3)));
  EXPECT_THAT(end(Axes::kXZ, ""), IsAt(glm::vec3(1, 0, 3)));
  EXPECT_THAT(end(Axes::kXY, ""), IsAt(glm::vec3(1, 2, 0)));
  EXPECT_THAT(end(Axes::kXZ, "xyz"), IsAt(glm::vec3(1, 2, 3)));
  EXPECT_THAT(end(Axes::kXYZ, "xy"), IsAt(glm::vec3(1, 2, 0)));
}

TEST(MoveTo, FailsAndHaltsOnceWhenTheJourneyCannotGoOn) {
  const std::function<void(Trial&)> mishaps[] = {
      [](Trial& trial) { trial.game.other.reset(); },
      [](Trial& trial) { trial.game.other->x = std::numeric_limits<float>::quiet_NaN(); },
      [](Trial& trial) { trial.game.self.reset(); },
      [](Trial& trial) { trial.game.blocked = true; },
      [](Trial& trial) { trial.agent.Set("enemy", Entity::kNone); }};
  for (const auto& mishap : mishaps) {
    Trial trial(Do("move_to", {{"target", Ref{"enemy"}}}));
    trial.agent.Set("enemy", kOther);
    trial.Frames(2);
    mishap(trial);
    trial.Frames(2);
    EXPECT_EQ(trial.result(), kFailed);
    EXPECT_EQ(trial.game.halts, 1);
  }
}

TEST(ReturnToSpawn, GoesToTheSpawnPointAndFailsWithoutOne) {
  Trial trial(Do("return_to_spawn", {{"arrival", 0}}));
  trial.game.spawn = {0, 0, -2};
  trial.Frames(21);
  EXPECT_EQ(trial.result(), kSucceeded);
  EXPECT_THAT(trial.here(), IsAt(*trial.game.spawn));
  Trial homeless(Do("return_to_spawn"));
  homeless.Frames(1);
  EXPECT_EQ(homeless.result(), kFailed);
}

TEST(Gait, SetsTheSpeedOfLaterTravel) {
  const auto second = [](std::vector<TreeNode> steps, bool running, double speed = 0) {
    steps.push_back(Do("move_to", {{"target", glm::vec3(99, 0, 0)}, {"speed", speed}}));
    Trial trial(nodes::Sequence(std::move(steps)));
    trial.Frames(1, 1s);
    EXPECT_EQ(trial.game.running, running);
    return trial.here().x;
  };
  EXPECT_EQ(second({}, false), 1);
  EXPECT_EQ(second({Do("run")}, true), 2);
  EXPECT_EQ(second({Do("run", {{"speed", 5}})}, true), 5);
  EXPECT_EQ(second({Do("run", {{"speed", 5}}), Do("walk")}, false), 1);
  EXPECT_EQ(second({Do("run")}, true, 7), 7);
}

}  // namespace
}  // namespace goap
