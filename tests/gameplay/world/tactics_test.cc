#include "goap/tactics.h"

#include <functional>
#include <utility>

#include "tests/gameplay/yard.h"

namespace goap {
namespace {

// Gives whatever length it is told to, and counts.
struct Oracle : Terrain {
  std::optional<double> PathLength(glm::vec3 /*from*/, glm::vec3 to, float /*range*/,
                                   Axes /*axes*/) const override {
    ++asked;
    return length(to);
  }

  std::function<std::optional<double>(glm::vec3)> length;
  mutable int asked = 0;
};

TEST(NearestByPath, PrefersAShortPathToAShortDistance) {
  const Wall wall;
  BasicWorld world;
  world.Add({{6, 0, 0}});
  const Entity open = world.Add({{-9, 0, 0}});
  EXPECT_EQ(NearestByPath(world.space(), wall, {}, {.range = 1}), (Neighbor{open, {-9, 0, 0}, 8}));
}

TEST(NearestByPath, AsksForNoMorePathsThanItMustOrMay) {
  BasicWorld world;
  for (int i = 1; i <= 100; ++i) world.Add({{i, 0, 0}});
  Oracle oracle;
  oracle.length = [](glm::vec3 /*to*/) { return -5; };
  EXPECT_EQ(NearestByPath(world.space(), oracle, {})->distance, 1);
  EXPECT_EQ(std::exchange(oracle.asked, 0), 1);

  oracle.length = [](glm::vec3 to) { return to.x < 20 ? kNan : to.x < 40 ? kAnyDistance : 0.0F; };
  EXPECT_FALSE(NearestByPath(world.space(), oracle, {}, {.tries = 39}));
  EXPECT_EQ(std::exchange(oracle.asked, 0), 39);
  EXPECT_EQ(NearestByPath(world.space(), oracle, {})->entity, Entity{40});
  EXPECT_EQ(oracle.asked, 40);
}

TEST(FindCover, TakesTheNearestSpotThatIsHiddenAndFarEnough) {
  const Wall wall;
  BasicWorld world;
  world.Add({{0, 0, 29}, kCover});
  world.Add({{0, 0, 5}, kTree});
  const Entity near = world.Add({{4, 0, 2}, kCover});
  const Entity far = world.Add({{-9, 0, 0}, kCover});
  const Area spots = {.center = {0, 0, 20}, .tags = kCover};
  const Space& space = world.space();
  EXPECT_EQ(FindCover(space, wall, spots, {.threat = {10, 0, 0}})->entity, near);
  EXPECT_EQ(FindCover(space, wall, spots, {.threat = {10, 0, 0}, .keep_away = 8})->entity, far);
  EXPECT_FALSE(FindCover(space, wall, spots, {.threat = {0, 0, 0}}));
  EXPECT_FALSE(FindCover(space, wall, spots, {.threat = {kNan, 0, 0}}));
}

TEST(FindFlank, IsAtARightAngleToTheFront) {
  const Terrain open;
  const glm::vec3 from = {0, 0, 10};
  EXPECT_EQ(FindFlank(open, {.from = from, .side = Side::kRight}), glm::vec3(5, 0, 0));
  EXPECT_EQ(FindFlank(open, {.from = from}), glm::vec3(-5, 0, 0));
  EXPECT_EQ(FindFlank(open, {.from = from, .front = {9, 3, 0}}), glm::vec3(0, 0, 5));
  EXPECT_EQ(FindFlank(open, {.from = {0, -9, 0}, .side = Side::kRight, .axes = Axes::kXY}),
            glm::vec3(5, 0, 0));
}

TEST(FindFlank, NeedsALineOfSight) {
  const Wall wall;
  const FlankOptions options = {.from = {1, 0, 9}, .threat = {1, 0, 0}, .side = Side::kRight};
  EXPECT_THAT(*FindFlank(wall, options), IsNear(glm::vec3(4.5355F, 0, -3.5355F), 1e-3));
  EXPECT_FALSE(FindFlank(wall, {.from = {4, 0, 9}, .threat = {4, 0, 0}, .side = Side::kRight}));
}

TEST(FindFlank, IsDefinedForDegenerateInput) {
  const Terrain open;
  EXPECT_EQ(FindFlank(open, {}), glm::vec3(0, 0, 5));
  EXPECT_EQ(FindFlank(open, {.front = {kNan, 0, 0}}), glm::vec3(0, 0, 5));
  EXPECT_EQ(FindFlank(open, {.distance = 0}), glm::vec3(0));
  EXPECT_EQ(
      FindFlank(
          open,
          {.threat = {0, 0, kHuge}, .front = {1, 0, 0}, .distance = kHuge, .side = Side::kLeft}),
      glm::vec3(0, 0, kHuge));
  EXPECT_FALSE(FindFlank(open, {.from = {kAnyDistance, 0, 0}}));
  EXPECT_FALSE(FindFlank(open, {.distance = kNan}));
}

TEST(TakeCover, GoesToAHiddenSpotOrFails) {
  const Wall wall;
  const Terrain open;
  // Without a terrain, every spot hides.
  for (const Terrain* terrain : {static_cast<const Terrain*>(&wall), &open, {}}) {
    const bool hides = terrain != &open;
    Yard yard(terrain);
    yard.Add(OrDie(yard.Running("{take_cover: {tags: cover, threat: '(9, 0, 0)'}}")), {});
    yard.world.Add({{4, 0, 3}, kCover});
    yard.Frames(20);
    EXPECT_EQ(yard.result(), hides ? "success" : "failure");
    EXPECT_THAT(yard.at(kSelf), IsNear(hides ? glm::vec3(4, 0, 3) : glm::vec3(0), 0.11));
  }
}

TEST(Flank, GoesBesideWhatTheThreatFaces) {
  Yard yard;
  yard.Add(OrDie(yard.Running("{flank: {threat: other, distance: 3}}")), {{1, 0, 9}});
  yard.agents[0].Set("other", yard.world.Add({.facing = {0, 0, -1}}));
  yard.Frames(30);
  EXPECT_EQ(yard.result(), "success");
  EXPECT_THAT(yard.at(kSelf), IsNear(glm::vec3(3, 0, 0), 0.11));
  EXPECT_THAT(MessageOf(yard.Running("{flank: {side: up}}").status()),
              testing::HasSubstr("use left, right or either"));
}

}  // namespace
}  // namespace goap
