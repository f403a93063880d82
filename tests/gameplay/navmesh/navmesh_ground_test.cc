// The mesh against the level that it was built from.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "goap/navmesh.h"
#include "goap/tactics.h"
#include "tests/gameplay/yard.h"

namespace goap {
namespace {

float Between(Random& random, double low, double high) {
  return static_cast<float>(low + (high - low) * random.Fraction());
}

// Open ground that rolls in both directions.
struct Hills {
  glm::vec3 At(float x, float z) const {
    const auto wave = [&](double along) { return std::sin(2 * std::numbers::pi * along / length); };
    return {x, height * wave(x) * wave(z), z};
  }
  glm::vec3 Anywhere(Random& random) const {
    const float x = Between(random, 0.7, side - 0.7);
    return At(x, Between(random, 0.7, side - 0.7));
  }
  NavMesh Bake() const {
    LevelGeometry level;
    for (float x = 0; x < side; ++x) {
      for (float z = 0; z < side; ++z) {
        level.triangles.push_back({At(x, z), At(x, z + 1), At(x + 1, z + 1)});
        level.triangles.push_back({At(x, z), At(x + 1, z + 1), At(x + 1, z)});
      }
    }
    return OrDie(NavMesh::Build(level));
  }

  float side = 0;
  double height = 0;
  double length = 0;
};

// The way from one to the other at a unit a second, which must arrive.
std::vector<glm::vec3> Hike(const NavMesh& mesh, glm::vec3 from, glm::vec3 to, float range = 0) {
  BasicWorld world;
  NavMeshMover mover(mesh);
  const Move move = {world.Add({from}), to, range, 1, 50ms};
  std::vector<glm::vec3> trail;
  MoveStatus status = MoveStatus::kMoving;
  while (status == MoveStatus::kMoving && trail.size() < 10'000) {
    status = mover.Step(world, move);
    trail.push_back(*world.Position(move.entity));
  }
  EXPECT_EQ(status, MoveStatus::kArrived);
  return trail;
}

TEST(NavMeshGround, RollingGroundIsAllOnTheMeshAndInReach) {
  for (const Hills& hills : {Hills{200, 3, 40}, {13, 3, 40}, {50, 1, 9}, {70, 12, 90}}) {
    SCOPED_TRACE(hills.side);
    const NavMesh mesh = hills.Bake();
    Random random(1);
    for (int i = 0; i < 300; ++i) {
      const glm::vec3 from = hills.Anywhere(random);
      const glm::vec3 to = hills.Anywhere(random);
      ASSERT_THAT(mesh.Snap(to), testing::Optional(IsNear(to, 0.5)));
      ASSERT_TRUE(mesh.PathLength(from, to, 0, Axes::kXYZ));
      ASSERT_NEAR(mesh.PathLength(from, to, 0, Axes::kXZ).value(),
                  glm::length(Offset(from, to, Axes::kXZ)), 0.01);
      if (i >= 3) continue;
      for (const glm::vec3 point : Hike(mesh, from, to)) {
        ASSERT_THAT(point, IsNear(hills.At(point.x, point.z), 0.5));
      }
    }
  }
}

TEST(NavMeshGround, HillsHideAndPointsAreFoundUpAndDownThem) {
  const Hills hills = {40, 4, 40};
  const NavMesh mesh = hills.Bake();
  const glm::vec3 top = hills.At(10, 10);
  EXPECT_FALSE(mesh.Sees(hills.At(1, 10), hills.At(20, 10)));
  EXPECT_TRUE(mesh.Sees(top, hills.At(30, 10)));

  Random random(2);
  BasicWorld world;
  NavMeshMover mover(mesh);
  float lowest = top.y;
  for (int i = 0; i < 50; ++i) lowest = std::min(lowest, mesh.RandomPoint(random, top, 25)->y);
  EXPECT_LT(lowest, -2);
  EXPECT_THAT(mover.Reachable(world, world.Add({top}), {30, top.y, 10}),
              testing::Optional(IsNear(hills.At(30, 10), 0.3)));
  const FlankOptions flank = {
      .from = hills.At(10, 20), .threat = top, .distance = 8, .side = Side::kRight};
  EXPECT_THAT(FindFlank(mesh, flank), testing::Optional(IsNear(hills.At(18, 10), 0.3)));
  // Where the height does not count, the game need not know it.
  EXPECT_NEAR(mesh.PathLength({10, 0, 10}, {30, 0, 10}, 0, Axes::kXZ).value(), 20, 0.01);
}

TEST(NavMeshGround, KeepsEveryPlatformBridgeAndDoorThatTheAgentFits) {
  Random random(3);
  for (int i = 0; i < 60; ++i) {
    SCOPED_TRACE(i);
    const float width = Between(random, 1.2, i % 2 == 0 ? 1.3 : 3);
    const float z = Between(random, 1, 15);
    const float x = Between(random, 9, 13);
    LevelGeometry level = {
        .obstacles = {{{20, 0, 0}, {20.3F, 2, z}}, {{20, 0, z + width}, {20.3F, 2, 20}}}};
    level.AddFloor({{0, 0, 0}, {5, 0, 20}});
    level.AddFloor({{5, 0, 20 - z - width}, {15, 0, 20 - z}});
    level.AddFloor({{15, 0, 0}, {25, 0, 20}});
    level.AddFloor({{x, 4, z}, {x + width, 4, z + width}});
    const NavMesh mesh = OrDie(NavMesh::Build(level));
    const glm::vec3 middle = {x + width / 2, 4, z + width / 2};
    EXPECT_THAT(mesh.Snap(middle), testing::Optional(IsNear(middle, 0.25)));
    EXPECT_TRUE(mesh.PathLength({2, 0, 2}, {23, 0, 2}, 0, Axes::kXYZ));
  }
}

TEST(NavMeshGround, TakesSlopesAndStairsUpToTheLimits) {
  const auto ramp = [](float rise) {
    return LevelGeometry{.triangles = {{{{0, 0, 0}, {0, 0, 4}, {10, rise, 4}}},
                                       {{{0, 0, 0}, {10, rise, 4}, {10, rise, 0}}}}};
  };
  EXPECT_THAT(Hike(OrDie(NavMesh::Build(ramp(10))), {1, 1, 2}, {9, 9, 2}).back(),
              IsNear(glm::vec3(9, 9, 2), 0.3));
  EXPECT_THAT(MessageOf(NavMesh::Build(ramp(25), {.slope = 70}).status()),
              testing::HasSubstr("triangle 0 is within the slope, but rises by 0.5"));

  LevelGeometry stairs;
  for (int step = 0; step < 60; ++step) {
    stairs.AddFloor({{0.3 * step, 0, 0}, {0.3 * (step + 1), 0.28 * step, 3}});
  }
  const glm::vec3 landing = {16.65F, 15.4F, 1.5F};
  EXPECT_THAT(Hike(OrDie(NavMesh::Build(stairs)), {1.05F, 0.84F, 1.5F}, landing).back(),
              IsNear(landing, 0.6));
}

TEST(NavMeshGround, ASpiralHasAStoreyForEachTurn) {
  const auto at = [](int step, double radius) {
    const double angle = step * std::numbers::pi / 16;
    return glm::vec3(radius * std::cos(angle), step * 0.1, radius * std::sin(angle));
  };
  LevelGeometry level;
  for (int step = 0; step < 96; ++step) {
    level.triangles.push_back({at(step, 2), at(step + 1, 5), at(step, 5)});
    level.triangles.push_back({at(step, 2), at(step + 1, 2), at(step + 1, 5)});
  }
  const NavMesh mesh = OrDie(NavMesh::Build(level));
  EXPECT_FALSE(mesh.Sees(at(4, 3.5), at(36, 3.5)));
  EXPECT_GT(mesh.PathLength(at(4, 3.5), at(68, 3.5), 0, Axes::kXYZ), 4 * std::numbers::pi * 2);
  EXPECT_THAT(Hike(mesh, at(4, 3.5), at(68, 3.5)).back(), IsNear(at(68, 3.5), 0.3));
}

TEST(NavMeshGround, ABoxAboveTheGroundBlocksUnlessTheAgentFitsUnderIt) {
  for (const float clearance : {0.5F, 1.6F, 2.0F}) {
    LevelGeometry level = {.obstacles = {{{4, clearance, 0}, {5, 3, 10}}}};
    level.AddFloor({{10, 0, 0}, {0, 0, 10}});
    EXPECT_EQ(OrDie(NavMesh::Build(level)).Sees({1, 0, 5}, {9, 0, 5}), clearance > 1.8F);
  }
}

TEST(NavMeshGround, SightPassesThroughTheCornersOfPolygons) {
  LevelGeometry level;
  level.AddFloor({{0, 0, 0}, {64, 0, 64}});
  const NavMesh mesh = OrDie(NavMesh::Build(level));
  const auto point = [](int i) { return glm::vec3(6.4 * (1 + i % 9), 0, 6.4 * (1 + i / 9 % 9)); };
  for (int i = 0; i < 81 * 81; ++i) ASSERT_TRUE(mesh.Sees(point(i), point(i / 81))) << i;
}

TEST(NavMeshGround, PathsRoundOneObstacleAreNearlyTheShortest) {
  Random random(4);
  for (int i = 0; i < 10; ++i) {
    const float tip = Between(random, 20, 40);
    LevelGeometry level = {.obstacles = {{{30, 0, 0}, {30.2F, 2, tip}}}};
    level.AddFloor({{0, 0, 0}, {60, 0, 60}});
    const NavMesh mesh = OrDie(NavMesh::Build(level));
    for (int j = 0; j < 20; ++j) {
      const glm::vec3 from = {Between(random, 1, 29), 0, Between(random, 1, tip)};
      const glm::vec3 to = {Between(random, 31, 59), 0, Between(random, 1, tip)};
      const glm::vec3 turn = {30.1F, 0, tip + 0.8F};
      EXPECT_LT(mesh.PathLength(from, to, 0, Axes::kXZ).value(),
                1.03 * (glm::distance(from, turn) + glm::distance(turn, to)) + 0.5);
    }
  }
}

TEST(NavMeshGround, ATargetHasAPathIfReachableGroundIsInRange) {
  Random random(5);
  for (int layout = 0; layout < 40; ++layout) {
    LevelGeometry level;
    level.AddFloor({{0, 0, 0}, {20, 0, 20}});
    const float rise = Between(random, -2, 2);
    level.AddFloor({{22, rise, 0}, {26, rise, 20}});
    for (int i = 0; i < 8; ++i) {
      const glm::vec3 corner = {Between(random, 2, 19), 0, Between(random, 0, 19)};
      level.obstacles.push_back({corner, corner + glm::vec3(1, 2, Between(random, 1, 6))});
    }
    const NavMesh mesh = OrDie(NavMesh::Build(level));
    const glm::vec3 from = {0.8F, 0, Between(random, 1, 19)};
    std::vector<glm::vec3> reachable;
    for (int i = 0; i < 25 * 80; ++i) {
      const std::optional<glm::vec3> point =
          mesh.Snap(glm::vec3(20 - i % 25 * 0.25, 0, i / 25 % 80 * 0.25));
      if (point && mesh.PathLength(from, *point, 0, Axes::kXYZ)) reachable.push_back(*point);
    }
    // On the far side, in the gap, and in the air.
    for (const glm::vec3 across : {glm::vec3(23.5F, rise, 0), {21.3F, -2, 0}, {18, 4, 0}}) {
      const glm::vec3 target = across + glm::vec3(0, 0, Between(random, 1, 19));
      const auto away = [&](glm::vec3 point) { return glm::distance(point, target); };
      const float nearest = away(std::ranges::min(reachable, {}, away));
      SCOPED_TRACE(testing::Message() << layout << " " << across.x);
      ASSERT_TRUE(mesh.PathLength(from, target, nearest + 0.01F, Axes::kXYZ));
      EXPECT_FALSE(mesh.PathLength(from, target, nearest - 0.3F, Axes::kXYZ));
      EXPECT_LT(away(Hike(mesh, from, target, nearest + 0.01F).back()), nearest + 0.02F);
    }
  }
}

// Narrow ridged walks are the quickest way to more samples of height than Detour's builder counts.
TEST(NavMeshGround, ALargeLevelKeepsAllItsHeights) {
  constexpr int kWalks = 200;
  constexpr int kRidges = 250;
  const auto at = [](int walk, int ridge, double across) {
    return glm::vec3(1.6 * walk + across, walk % 7 + 0.8 * (ridge % 2), 1.16 * ridge);
  };
  LevelGeometry level;
  for (int walk = 0; walk < kWalks; ++walk) {
    for (int i = 0; i < kRidges; ++i) {
      level.triangles.push_back({at(walk, i, 0), at(walk, i + 1, 0), at(walk, i + 1, 1.2)});
      level.triangles.push_back({at(walk, i, 0), at(walk, i + 1, 1.2), at(walk, i, 1.2)});
    }
  }
  const NavMesh mesh = OrDie(NavMesh::Build(level));
  for (int walk = 0; walk < kWalks; ++walk) {
    for (int i = 1; i < kRidges; i += 9) {
      ASSERT_THAT(mesh.Snap(at(walk, i, 0.6)), testing::Optional(IsNear(at(walk, i, 0.6), 0.6)));
    }
  }
}

}  // namespace
}  // namespace goap
