#include "goap/navmesh.h"

#include <algorithm>
#include <vector>

#include "gameplay/src/navmesh/bake.h"
#include "goap/crowd.h"
#include "goap/targets.h"
#include "tests/gameplay/yard.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using ::testing::HasSubstr;

constexpr Box kDivider = {{9.5F, 0, 0}, {10.5F, 2, 15}};
constexpr glm::vec3 kWest = {3, 0, 3};
constexpr glm::vec3 kEast = {17, 0, 3};
constexpr glm::vec3 kIsland = {27, 0, 5};
constexpr glm::vec3 kLoft = {-8, 3, 17};

// A room with a wall most of the way across, an island to its east, and a ramp to a loft.
LevelGeometry Room() {
  LevelGeometry level = {.obstacles = {kDivider}};
  level.AddFloor({{0, 0, 0}, {20, 0, 20}});
  level.AddFloor({{22, 0, 0}, {30, 0, 10}});
  level.AddFloor({{-10, 3, 14}, {-6, 3, 20}});
  level.triangles.push_back({{{-6, 3, 14}, {-6, 3, 20}, {0, 0, 20}}});
  level.triangles.push_back({{{-6, 3, 14}, {0, 0, 20}, {0, 0, 14}}});
  return level;
}

const NavMesh& Mesh() {
  static const NavMesh mesh = OrDie(NavMesh::Build(Room()));
  return mesh;
}

bool TouchesDivider(glm::vec3 point) {
  return glm::distance(point, glm::clamp(point, kDivider.min, kDivider.max)) < 0.15F;
}

// One entity that a mover takes about.
struct Walker {
  explicit Walker(glm::vec3 start, const NavMesh& mesh = Mesh()) : mover(mesh) {
    world.Add({start});
  }

  MoveStatus Step(glm::vec3 to, float range = 0, Time frame = 50ms) {
    const glm::vec3 before = here();
    const MoveStatus status = mover.Step(world, {kSelf, to, range, 4, frame});
    walked += glm::distance(before, here());
    return status;
  }
  MoveStatus Walk(glm::vec3 to, float range = 0) {
    for (int i = 0; i < 2000; ++i) {
      if (const MoveStatus status = Step(to, range); status != MoveStatus::kMoving) return status;
      EXPECT_THAT(here(), IsNear(Mesh().Snap(here()).value(), 0.3));
    }
    return MoveStatus::kMoving;
  }
  glm::vec3 here() const { return *world.Position(kSelf); }

  BasicWorld world;
  NavMeshMover mover;
  double walked = 0;
};

TEST(NavMesh, PathsGoRoundTheWall) {
  std::vector<glm::vec3> path;
  ASSERT_TRUE(Mesh().FindPath(kWest, kEast, path));
  EXPECT_THAT(path.front(), IsNear(kWest, 1e-3));
  EXPECT_THAT(path.back(), IsNear(kEast, 1e-3));
  for (size_t i = 1; i < path.size(); ++i) {
    for (int part = 0; part < 50; ++part) {
      EXPECT_FALSE(TouchesDivider(glm::mix(path[i - 1], path[i], part / 50.0)));
    }
  }
  // Round the wall's corners it is 28.3, and the agent keeps its radius from them.
  const double length = *Mesh().PathLength(kWest, kEast, 0, Axes::kXZ);
  EXPECT_NEAR(length, 29.7, 0.8);
  EXPECT_NEAR(*Mesh().PathLength(kWest, kEast, 2, Axes::kXZ), length - 2, 1e-3);
  EXPECT_NEAR(*Mesh().PathLength(kWest, {3, 0, 18}, 0, Axes::kXZ), 15, 1e-3);
  EXPECT_FALSE(Mesh().Sees(kWest, kEast));
  EXPECT_TRUE(Mesh().Sees({2, 0, 18}, {18, 0, 17}));
  EXPECT_TRUE(Mesh().Sees(kWest, kWest));
}

TEST(NavMesh, HasNoPathToWhatIsCutOffOrNowhere) {
  std::vector<glm::vec3> path = {kWest};
  for (const glm::vec3 point :
       {kIsland, {3, 9, 3}, {-50, 0, 3}, {kHuge, 0, -kHuge}, {kNan, 0, 0}, {0, kAnyDistance, 0}}) {
    EXPECT_FALSE(Mesh().PathLength(kWest, point, 1, Axes::kXYZ));
    EXPECT_FALSE(Mesh().PathLength(point, kWest, 1, Axes::kXYZ));
    EXPECT_FALSE(Mesh().Sees(kWest, point));
    EXPECT_FALSE(Mesh().FindPath(kWest, point, path));
    EXPECT_TRUE(path.empty());
    Walker walker(kWest);
    EXPECT_EQ(walker.Step(point), MoveStatus::kBlocked);
    EXPECT_EQ(walker.here(), kWest);
    EXPECT_FALSE(walker.mover.Reachable(walker.world, kSelf, point));
  }
}

TEST(NavMesh, RandomPointsCanBeReached) {
  Random random(5);
  int beyond_the_wall = 0;
  for (int i = 0; i < 200; ++i) {
    const glm::vec3 point = Mesh().RandomPoint(random, kEast, 12).value();
    EXPECT_THAT(point, IsNear(kEast, 12.05));
    EXPECT_LT(point.x, 20);
    EXPECT_FALSE(TouchesDivider(point));
    beyond_the_wall += point.x < 10;
  }
  EXPECT_GT(beyond_the_wall, 20);
  EXPECT_FALSE(Mesh().RandomPoint(random, {kNan, 0, 0}, 12));
}

TEST(NavMeshMover, WalksAsFarAsThePathIsLong) {
  Random random(9);
  for (int i = 0; i < 60; ++i) {
    const glm::vec3 from = Mesh().RandomPoint(random, {10, 0, 17}, 20).value();
    const glm::vec3 to = i % 10 == 0 ? kLoft : Mesh().RandomPoint(random, from, 20).value();
    const auto range = static_cast<float>(i % 3);
    Walker walker(from);
    ASSERT_EQ(walker.Walk(to, range), MoveStatus::kArrived) << i;
    EXPECT_THAT(walker.here(), IsNear(to, range + 0.2));
    EXPECT_NEAR(walker.walked, *Mesh().PathLength(from, to, range, Axes::kXYZ), 0.3) << i;
    EXPECT_EQ(walker.Step(to, range, 0ms), MoveStatus::kArrived) << i;
  }
}

TEST(NavMeshMover, GetsWithinRangeOfWhatIsOffTheMesh) {
  for (const glm::vec3 point : {glm::vec3(9.8F, 0, 5), glm::vec3(22.9F, 0, 5), {-2, 0, 4}}) {
    EXPECT_EQ(Walker(kWest).Walk(point, 0.1F), MoveStatus::kBlocked);
    Walker walker(kWest);
    EXPECT_EQ(walker.Walk(point, 4), MoveStatus::kArrived);
    EXPECT_NEAR(glm::distance(walker.here(), point), 4, 1e-3);
  }
}

TEST(NavMeshMover, CrossesAMazeInOneLongFrameOrManyShortOnes) {
  LevelGeometry maze;
  maze.AddFloor({{0, 0, 0}, {60, 0, 8}});
  for (int i = 1; i < 20; ++i) {
    maze.obstacles.push_back({{3 * i, 0, i % 2 * 3}, {3 * i + 0.3, 2, 5 + i % 2 * 3}});
  }
  const NavMesh mesh = OrDie(NavMesh::Build(maze));
  const glm::vec3 exit = {59, 0, 4};
  EXPECT_EQ(Walker({1, 0, 4}, mesh).Step(exit, 0, 1h), MoveStatus::kArrived);
  Walker walker({1, 0, 4}, mesh);
  int frames = 1;
  while (walker.Step(exit) == MoveStatus::kMoving && frames < 2000) ++frames;
  EXPECT_NEAR(frames * 0.2, *mesh.PathLength({1, 0, 4}, exit, 0, Axes::kXYZ), 0.5);
}

TEST(NavMeshMover, FollowsAMovingTargetThroughASaveAndATeleport) {
  Walker first(kWest);
  Walker second(kWest);
  const auto quarry = [](int frame) {
    return kEast + glm::vec3(0, 0, std::min(frame * 0.05, 9.0));
  };
  for (int frame = 0; frame < 30; ++frame) first.Step(quarry(frame));
  ASSERT_TRUE(second.world.Restore(first.world.Save()).ok());
  ASSERT_TRUE(second.mover.Restore(first.mover.Save()).ok());
  EXPECT_FALSE(second.mover.Restore(Record()).ok());
  for (int frame = 30; frame < 100; ++frame) {
    ASSERT_EQ(first.Step(quarry(frame)), second.Step(quarry(frame)));
    ASSERT_EQ(first.here(), second.here());
    ASSERT_FALSE(TouchesDivider(first.here()));
  }
  first.world.SetPosition(kSelf, kWest);
  first.Step(quarry(100));
  EXPECT_NEAR(glm::distance(first.here(), kWest), 0.2, 1e-3);
  EXPECT_EQ(first.Walk(quarry(200)), MoveStatus::kArrived);
}

TEST(NavMeshMover, AllocatesNothingOnceWarm) {
  Walker walker(kWest);
  walker.Walk(kEast);
  const int64_t before = AllocationsSoFar();
  while (walker.Step(kWest) == MoveStatus::kMoving) {
  }
  EXPECT_EQ(AllocationsSoFar(), before);
  EXPECT_THAT(walker.here(), IsNear(kWest, 1e-3));
}

TEST(NavMesh, GivesEveryThreadTheSameAnswers) {
  const auto measure = [](size_t i) {
    Random random(i);
    return Mesh().PathLength(kWest, Mesh().RandomPoint(random, kEast, 20).value(), 0, Axes::kXZ);
  };
  std::vector<std::optional<double>> lengths(400);
  ThreadPool(4).Run(lengths.size(), [&](size_t i) { lengths[i] = measure(i); });
  for (size_t i = 0; i < lengths.size(); ++i) ASSERT_EQ(lengths[i].value(), measure(i));
}

TEST(NavMeshMover, MovesACrowdAlikeOnAnyNumberOfThreads) {
  const auto play = [](size_t threads) {
    NavMeshMover mover(Mesh());
    Yard yard(&Mesh());
    ThreadPool pool(threads);
    Crowd crowd = OrDie(
        Crowd::Create({.runtime = {.world = &yard.world, .mover = &mover}, .threads = &pool}));
    const TypeId type =
        OrDie(crowd.AddType("wanderer", OrDie(yard.Running("{wander: {radius: 25, wait: 0}}"))));
    for (uint64_t i = 0; i < 300; ++i) crowd.Add(type, {yard.world.Add({kWest}), i});
    for (int frame = 0; frame < 40; ++frame) crowd.Advance(200ms);
    EXPECT_LT(yard.world.space().Nearest({kEast})->distance, 5);
    return Record::List{yard.world.Save(), mover.Save()};
  };
  EXPECT_EQ(play(4), play(1));
}

TEST(NavMesh, KeepsWanderersAndFlocksOutOfWalls) {
  NavMeshMover mover(Mesh());
  Yard yard(&Mesh(), &mover);
  yard.Add(OrDie(yard.Running("{wander: {radius: 25, wait: 0}}")), {kWest});
  const AgentType bird = OrDie(yard.Running("{flock: {target: '(17, 0, 19)', top_speed: 3}}"));
  yard.Add(bird, {{8, 0, 5}});
  yard.Add(bird, {{8, 0, 5}});
  std::vector<float> farthest(3);
  for (int frame = 0; frame < 600; ++frame) {
    yard.Frames(1);
    for (uint64_t i = 0; i < 3; ++i) {
      const glm::vec3 here = yard.at(Entity{i + 1});
      ASSERT_FALSE(TouchesDivider(here));
      farthest[i] = std::max(farthest[i], here.x);
    }
  }
  EXPECT_THAT(farthest, testing::Each(testing::AllOf(testing::Gt(12), testing::Lt(20))));
}

TEST(NavMesh, CanBeTheGamesOwn) {
  const std::shared_ptr<const dtNavMesh> own = OrDie(internal::Bake(Room(), {}));
  EXPECT_EQ(OrDie(NavMesh::Borrow(*own)).PathLength(kWest, kEast, 0, Axes::kXZ).value(),
            Mesh().PathLength(kWest, kEast, 0, Axes::kXZ));
}

TEST(NavMesh, GivesAPlanItsCostOrFailsTheCheck) {
  const Domain domain = Parse(R"(
facts: {wood: 0}
actions: {chop: {effects: [wood += 1]}}
goals: {stock: {wants: [wood >= 1]}})");
  NavMeshMover mover(Mesh());
  Yard yard(&Mesh(), &mover);
  AgentTypeOptions options = {.speed = 4};
  const TargetRule rule = {.action = "chop", .tags = "tree"};
  ASSERT_TRUE(AddTargets(options, domain,
                         {.space = &yard.world.space(), .terrain = &Mesh(), .rules = {rule}})
                  .ok());
  yard.Add(TypeOf(domain, options), {kEast});
  yard.world.Add({kIsland, kTree});
  yard.Frames(5);
  EXPECT_EQ(yard.events.front().kind, EventKind::kNoPlan);

  yard.world.Add({kWest, kTree});
  yard.Frames(100);
  const auto plan = std::ranges::find(yard.events, EventKind::kPlanMade, &Event::kind);
  ASSERT_NE(plan, yard.events.end());
  EXPECT_NEAR(plan->value, *Mesh().PathLength(kEast, kWest, 0, Axes::kXZ), 1e-3);
  EXPECT_EQ(Completed(yard.agents[0], "chop"), 1);
  EXPECT_THAT(yard.at(kSelf), IsNear(kWest, 1.01));
}

TEST(NavMesh, SaysWhyItCannotBeBuilt) {
  const auto why = [](const LevelGeometry& level, const NavMeshOptions& options = {}) {
    return MessageOf(NavMesh::Build(level, options).status());
  };
  EXPECT_THAT(why({}), HasSubstr("no triangles"));
  EXPECT_THAT(why(Room(), {.cell_size = kNan}), HasSubstr("cell_size is nan"));
  EXPECT_THAT(why(Room(), {.slope = 90}), HasSubstr("slope is 90"));
  EXPECT_THAT(why(Room(), {.cell_size = 0.004F}), HasSubstr("too many"));
  EXPECT_THAT(why(Room(), {.agent_radius = 20}), HasSubstr("no ground"));
  LevelGeometry level = Room();
  for (auto& triangle : level.triangles) std::swap(triangle[0], triangle[1]);
  EXPECT_THAT(why(level), HasSubstr("counterclockwise"));
  level.obstacles.push_back({{1, 0, 0}, {0, 0, 0}});
  EXPECT_THAT(why(level), HasSubstr("obstacle 1"));
  level.triangles[2][1].y = kNan;
  EXPECT_THAT(why(level), HasSubstr("triangle 2"));
}

}  // namespace
}  // namespace goap
