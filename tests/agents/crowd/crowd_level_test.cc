#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <memory>

#include "goap/crowd.h"
#include "tests/agents/crowd_fixture.h"

namespace goap {
namespace {

CrowdOptions ThreeLevels() {
  return {.levels = {{.distance = 10},
                     {.distance = 100, .every = 500ms},
                     {.every = 2s, .offline = true}},
          .review_every = 0s};
}

void LookFrom(Town& town, float x) {
  const glm::vec3 viewer = {x, 0, 0};
  town.crowd.SetViewers({&viewer, 1});
}

TEST(CrowdLevels, NearestViewerCounts) {
  Town town(kOneJob, 400, {}, ThreeLevels());
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const glm::vec3 viewers[] = {{nan, 0, 0}, {0, 0, 0}, {399, 0, 0}};
  town.crowd.SetViewers(viewers);
  town.Frames(1);
  std::vector<int> levels;
  for (const int x : {5, 50, 200, 350, 395}) levels.push_back(town.crowd.level(town.ids[x]));
  EXPECT_THAT(levels, testing::ElementsAre(0, 1, 2, 1, 0));
}

TEST(CrowdLevels, AgentOnABorderDoesNotFlicker) {
  float distance = 0;
  CrowdOptions options = ThreeLevels();
  options.distance = [&](AgentId, Entity) { return distance; };
  Town town(kOneJob, 1, {}, options);
  std::vector<int> levels;
  for (const float next : {9.9F, 10.5F, 9.9F, 10.9F, 11.1F, 10.1F, 11.1F,
                           std::numeric_limits<float>::quiet_NaN(), 9.9F, 1e9F}) {
    distance = next;
    town.Frames(1);
    levels.push_back(town.crowd.level(town.ids[0]));
  }
  EXPECT_THAT(levels, testing::ElementsAre(0, 0, 0, 0, 1, 1, 1, 1, 0, 2));
}

TEST(CrowdLevels, LevelKeepsItsRateAndSpreadsItsTurns) {
  std::vector<Time> worked(size_t{64} * 20);
  Town town(kOneJob, 64 * 20, {.actions = {{"work", {.behavior = Toil(worked)}}}},
            {.levels = {{.every = 500ms}}});
  int64_t turns = 0;
  for (int frame = 0; frame < 20; ++frame) {
    const int64_t now = town.Frames(1);
    EXPECT_LE(now, 64 * 6);
    turns += now;
  }
  EXPECT_EQ(turns, 4 * 64 * 20);
  EXPECT_GT(std::ranges::min(worked), 1500ms);
}

TEST(CrowdLevels, FarthestRunsAsOfflineAndComesBack) {
  std::vector<std::string> log;
  const AgentTypeOptions options = {
      .actions = {{"chop", {.behavior = std::make_shared<Chore>("chop", 99, log)}}}};
  Town town(kLumber, 1, options, ThreeLevels());
  LookFrom(town, 500);
  town.Frames(600);
  EXPECT_THAT(log, testing::IsEmpty());
  town.crowd.Hurry(town.ids[0]);
  town.Drain();
  Scene alone(kLumber, options);
  alone.Away(60s);
  EXPECT_GT(alone.Get("gold"), 0);
  EXPECT_EQ(town.Get(0, "gold"), alone.Get("gold"));
  EXPECT_EQ(town.Get(0, "logs"), alone.Get("logs"));

  LookFrom(town, 0);
  town.Frames(40);
  EXPECT_THAT(log, testing::Contains("start chop"));
}

TEST(CrowdLevels, LevelHasItsOwnBehavior) {
  std::vector<std::string> log;
  const BehaviorPtr by_level = ByLevel(
      {std::make_shared<Chore>("fine", 99, log), std::make_shared<Chore>("coarse", 99, log)});
  const AgentTypeOptions options = {.actions = {{"work", {.behavior = by_level}}}};
  Town town(kOneJob, 1, options, ThreeLevels());
  town.Frames(2);
  LookFrom(town, 50);
  town.Frames(10);
  EXPECT_THAT(OrDie(town.crowd.Restore(town.crowd.Save())), testing::IsEmpty());
  town.Frames(10);
  EXPECT_THAT(log, testing::ElementsAre("start fine", "stop fine: something more urgent came up",
                                        "start coarse"));
}

}  // namespace
}  // namespace goap
