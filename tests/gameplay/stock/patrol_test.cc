// The stock behaviors that go from stop to stop.

#include <vector>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/gameplay/trial.h"

namespace goap {
namespace {

using nodes::Do;
using ::testing::ElementsAre;

TEST(Stay, PlaysItsActivityUntilItStops) {
  Trial trial(Do("stay", {{"activity", "sweep"}}));
  trial.Frames(3, 1h);
  EXPECT_EQ(trial.game.activity, "sweep");
  EXPECT_THAT(trial.game.stops, ElementsAre(kOrigin));
  trial.agent.Stop();
  EXPECT_EQ(trial.game.activity, "");
}

// The numbers of the points at which it waits, on a path along the x axis.
std::vector<int> Visits(int points, Arguments arguments, float start = 0) {
  Path path;
  for (int i = 1; i <= points; ++i) path.emplace_back(i, 0, 0);
  arguments.insert({{"path", path}, {"activity", "look"}, {"stops", 7}});
  Trial trial(Do("patrol", arguments));
  trial.game.self->x = start;
  trial.Frames(200);
  EXPECT_EQ(trial.result(), kSucceeded);
  std::vector<int> visits;
  for (const glm::vec3 stop : trial.game.stops)
    visits.push_back(static_cast<int>(std::lround(stop.x)));
  return visits;
}

TEST(Patrol, LoopsOrGoesThereAndBack) {
  EXPECT_THAT(Visits(3, {}), ElementsAre(1, 2, 3, 1, 2, 3, 1));
  EXPECT_THAT(Visits(3, {{"there_and_back", true}}), ElementsAre(1, 2, 3, 2, 1, 2, 3));
  EXPECT_THAT(Visits(2, {{"there_and_back", true}}), ElementsAre(1, 2, 1, 2, 1, 2, 1));
  EXPECT_THAT(Visits(1, {{"there_and_back", true}}), ElementsAre(1, 1, 1, 1, 1, 1, 1));
  EXPECT_THAT(Visits(3, {{"from_nearest", true}}, 2.2F), ElementsAre(2, 3, 1, 2, 3, 1, 2));
}

TEST(Patrol, SpendsNoneOfItsWaitOnTravel) {
  Trial trial(Do("patrol", {{"path", Path{kOrigin, {9, 0, 0}}}, {"wait", 2.5}}));
  trial.Frames(3, 1s);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0.5, 0, 0)));
}

TEST(Patrol, FollowsAPathThatChangesAndFailsWhenItIsEmpty) {
  Trial trial(Do("patrol", {{"path", Ref{"route"}}, {"arrival", 0}}));
  trial.agent.Set("route", Path{kOrigin, kOrigin, kOrigin});
  trial.Frames(25);
  trial.agent.Set("route", Path{{0, 0, 1}});
  trial.Frames(20);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0, 0, 1)));
  trial.agent.Set("route", Path{});
  trial.Frames(10);
  EXPECT_EQ(trial.result(), kFailed);
}

TEST(Wander, StopsAllOverTheReachablePartOfItsCircle) {
  for (const Axes plane : {Axes::kXYZ, Axes::kXZ, Axes::kXY}) {
    Trial trial(Do("wander", {{"radius", 2}, {"speed", 99}, {"arrival", 0}, {"activity", "eat"}}));
    trial.game.plane = plane;
    trial.game.self = trial.game.spawn = glm::vec3(5, 5, 5);
    trial.game.wall = 5;
    trial.Frames(400, 1s);
    int inner = 0;
    for (const glm::vec3 stop : trial.game.stops) {
      const float distance = glm::distance(stop, *trial.game.spawn);
      EXPECT_LE(distance, 2.0001);
      EXPECT_GE(stop.x, 5);
      EXPECT_EQ(plane == Axes::kXY ? stop.z : stop.y, 5);
      inner += distance < 1 ? 1 : 0;
    }
    EXPECT_NEAR(inner / static_cast<double>(trial.game.stops.size()), 0.25, 0.1);
  }
}

TEST(Wander, DrawsFromTheAgentsStream) {
  const auto end = [](uint64_t seed) {
    Trial trial(Do("wander"), nullptr, seed);
    trial.Frames(100);
    return trial.here();
  };
  EXPECT_EQ(end(1), end(1));
  EXPECT_NE(end(1), end(2));
}

}  // namespace
}  // namespace goap
