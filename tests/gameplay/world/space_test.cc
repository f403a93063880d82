#include "goap/space.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "goap/parallel_for.h"
#include "goap/spatial_index.h"
#include "tests/gameplay/yard.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

using ::testing::HasSubstr;

// The game's own queries, which look at everything.
struct ListedSpace : Space {
  using Space::Space;

  void Visit(const Area& area, Visitor visit) const override {
    for (const auto& [entity, body] : bodies) {
      if (area.tags == 0 || (area.tags & body.tags) != 0) visit(entity, body.position);
    }
  }

  std::map<Entity, Body> bodies;
};

std::vector<Neighbor> BruteForce(const ListedSpace& listed, const Area& area) {
  std::vector<Neighbor> found;
  for (const auto& [entity, body] : listed.bodies) {
    const double distance = glm::length(Offset(area.center, body.position, listed.options().axes));
    if (entity != area.except && distance <= area.radius && (!area.tags || area.tags & body.tags)) {
      found.push_back({entity, body.position, distance});
    }
  }
  std::ranges::sort(found, {}, [](const Neighbor& n) { return std::pair(n.distance, n.entity); });
  return found;
}

// On a lattice, so that many coincide, tie and lie on borders; or scattered, at any scale.
glm::vec3 AnyPoint(Random& random, int layout) {
  const auto coordinate = [&]() -> float {
    const double fraction = 2 * random.Fraction() - 1;
    if (layout == 0) return static_cast<float>(random.Between(-4, 4));
    if (layout == 1) return static_cast<float>(100 * fraction);
    if (layout == 2) return random.Chance(0.9) ? 7 : 7 + static_cast<float>(fraction / 1e4);
    if (layout == 3) return random.Chance(0.5) ? kHuge : -kHuge;
    return static_cast<float>(std::ldexp(fraction, static_cast<int>(random.Between(-40, 127))));
  };
  return {coordinate(), coordinate(), coordinate()};
}

void ExpectAgreement(const Space& space, const Area& area, const std::vector<Neighbor>& all,
                     size_t k) {
  std::vector<Neighbor> found = {{}};
  space.Within(area, found);
  ASSERT_EQ(found, all);
  ASSERT_EQ(space.Nearest(area), all.empty() ? std::nullopt : std::optional(all.front()));
  found.resize(k);
  ASSERT_TRUE(std::ranges::equal(space.Nearest(area, found),
                                 std::span(all).first(std::min(k, all.size()))));
  const auto odd = [](const Neighbor& n) { return static_cast<uint64_t>(n.entity) % 2 == 1; };
  const auto first = std::ranges::find_if(all, odd);
  ASSERT_EQ(space.Nearest(area, odd), first == all.end() ? std::nullopt : std::optional(*first));
}

TEST(SpatialIndex, AgreesWithBruteForce) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const SpaceOptions options = {.axes = static_cast<Axes>(seed % 3)};
    SpatialIndex index(options);
    ListedSpace listed(options);
    for (int step = 0; step < 2400; ++step) {
      const Entity entity{static_cast<uint64_t>(random.Between(1, 300))};
      const glm::vec3 point = AnyPoint(random, seed % 5);
      const Tags tags = random.Chance(0.02) ? Tags{1} << 63 : random.Between(0, 3);
      const bool known = listed.bodies.contains(entity);
      // It fills up and empties in turn, so that cells split and merge.
      if (random.Chance(step / 800 == 1 ? 0.9 : 0.1)) {
        ASSERT_EQ(index.Remove(entity), listed.bodies.erase(entity) == 1);
      } else if (!known) {
        ASSERT_TRUE(index.Add(entity, point, tags));
        listed.bodies[entity] = {point, tags};
      } else if (random.Chance(0.2)) {
        ASSERT_TRUE(index.SetTags(entity, listed.bodies[entity].tags = tags));
      } else {
        glm::vec3& position = listed.bodies[entity].position;
        position = random.Chance(0.5) ? point : position + AnyPoint(random, 0) / 4.0F;
        ASSERT_TRUE(index.SetPosition(entity, position));
      }
      ASSERT_EQ(index.size(), listed.bodies.size());
      if (step % 16 != 0) continue;
      const float radius = std::abs(AnyPoint(random, seed % 5).x);
      const Area area = {point, random.Chance(0.3) ? kAnyDistance : radius,
                         random.Chance(0.2) ? Tags{1} << 63 : tags, entity};
      const std::vector<Neighbor> all = BruteForce(listed, area);
      const auto k = static_cast<size_t>(random.Between(0, 20));
      ASSERT_NO_FATAL_FAILURE(ExpectAgreement(index, area, all, k));
      ASSERT_NO_FATAL_FAILURE(ExpectAgreement(listed, area, all, k));
    }
  }
}

TEST(SpatialIndex, RefusesWhatIsNotFiniteOrNotKnown) {
  SpatialIndex index;
  ASSERT_TRUE(index.Add(kSelf, {1, 2, 3}, kTree));
  EXPECT_FALSE(index.Add(kSelf, {0, 0, 0}));
  EXPECT_FALSE(index.Add(Entity::kNone, {0, 0, 0}));
  EXPECT_FALSE(index.SetPosition(kOther, {0, 0, 0}));
  EXPECT_FALSE(index.SetTags(kOther, kTree));
  for (const float bad : {kNan, kAnyDistance, -kAnyDistance}) {
    EXPECT_FALSE(index.Add(kOther, {0, bad, 0}));
    EXPECT_FALSE(index.SetPosition(kSelf, {bad, 0, 0}));
    EXPECT_FALSE(index.Nearest({.center = {0, 0, bad}}));
  }
  EXPECT_FALSE(index.Nearest({.center = {1, 2, 3}, .radius = kNan}));
  EXPECT_FALSE(index.Nearest({.center = {1, 2, 3}, .radius = -1}));
  EXPECT_EQ(index.Nearest({.center = {1, 2, 3}, .radius = 0}), (Neighbor{kSelf, {1, 2, 3}, 0}));
  EXPECT_EQ(index.size(), 1);
}

TEST(Space, LeavesOutWhatTheGameReportsAtNoFinitePlace) {
  ListedSpace listed;
  listed.bodies = {{kSelf, {{kAnyDistance, 0, 0}}}, {kOther, {{kNan, 0, 0}}}};
  EXPECT_FALSE(listed.Nearest({}));
}

TEST(Space, FindsTagsByName) {
  const SpatialIndex index({.tags = {"tree", "bird"}});
  EXPECT_EQ(*index.FindTags("bird"), kBird);
  EXPECT_EQ(*index.FindTags(" tree, bird"), kTree | kBird);
  EXPECT_EQ(*index.FindTags(""), 0);
  EXPECT_EQ(MessageOf(index.FindTags("tre").status()),
            "unknown tag \"tre\"; the space has tree, bird");
}

TEST(SpatialIndex, AllocatesNothingOnceWarmAndServesManyThreads) {
  constexpr uint64_t kCount = 2000;
  SpatialIndex index;
  const auto scatter = [&](uint64_t seed) {
    Random random(seed);
    for (uint64_t i = 1; i <= kCount; ++i) {
      const glm::vec3 point = AnyPoint(random, 1);
      ASSERT_TRUE(index.SetPosition(Entity{i}, point) || index.Add(Entity{i}, point));
    }
  };
  const auto fifth = [&](size_t i) {
    std::array<Neighbor, 5> room;
    return index.Nearest({*index.Position(Entity{i + 1})}, room).back();
  };
  for (const uint64_t seed : {1, 2, 1, 2}) scatter(seed);
  std::vector<Neighbor> alone(kCount);
  const int64_t before = AllocationsSoFar();
  scatter(1);
  for (size_t i = 0; i < kCount; ++i) alone[i] = fifth(i);
  EXPECT_EQ(AllocationsSoFar(), before);

  std::vector<Neighbor> together(kCount);
  ThreadPool(4).Run(kCount, [&](size_t i) { together[i] = fifth(i); });
  EXPECT_EQ(together, alone);
}

TEST(BasicWorld, NeverGivesAnEntityTwice) {
  BasicWorld world;
  ASSERT_TRUE(world.Add(Entity{7}, {}));
  ASSERT_TRUE(world.Remove(Entity{7}));
  BasicWorld restored;
  ASSERT_TRUE(restored.Restore(world.Save()).ok());
  EXPECT_EQ(restored.Add({}), Entity{8});
  EXPECT_EQ(restored.Add({.facing = {kNan, 0, 0}}), Entity::kNone);
  EXPECT_EQ(restored.size(), 1);
}

TEST(BasicWorld, IsRestoredWithItsTagsByName) {
  BasicWorld world({.tags = {"tree", "bird", "cover"}});
  const Entity entity = world.Add({.position = {1, 2, 3}, .tags = kTree | kCover | 64});
  world.SetPosition(entity, {4, 5, 6});
  world.SetPosition(entity, {kNan, 5, 6});
  world.SetFacing(entity, {0, 0, 1});
  world.Play(entity, "sway");

  BasicWorld later({.tags = {"bird", "tree"}});
  const Space& space = later.space();
  ASSERT_TRUE(later.Restore(world.Save()).ok());
  EXPECT_EQ(later.tags(entity), 2 | 64);
  EXPECT_EQ(space.Nearest({.tags = 2})->position, glm::vec3(4, 5, 6));
  EXPECT_EQ(later.SpawnPoint(entity), glm::vec3(1, 2, 3));
  EXPECT_EQ(later.Facing(entity), glm::vec3(0, 0, 1));
  EXPECT_EQ(later.activity(entity), "sway");
}

TEST(BasicWorld, RefusesADamagedOrNewerSave) {
  BasicWorld world;
  world.Add({});
  const Record good = world.Save();
  Record twice = good;
  twice["bodies"].Append(good.Find("bodies")->AsList()->front());
  EXPECT_THAT(MessageOf(world.Restore(twice)), HasSubstr("has an entity twice"));
  Record hollow = good;
  hollow["bodies"].Append();
  EXPECT_THAT(MessageOf(world.Restore(hollow)), HasSubstr("\"bodies[1].entity\" is missing"));
  Record newer = good;
  newer["version"] = Record(int64_t{99});
  EXPECT_THAT(MessageOf(world.Restore(newer)), HasSubstr("version 99"));
  EXPECT_EQ(world.Save(), good);
}

TEST(FindNearest, WritesTheNearestWithTheTagOrFails) {
  for (const bool in_reach : {true, false}) {
    Yard yard;
    yard.world.Add({{1, 0, 0}, kBird});
    const Entity tree = yard.world.Add({{in_reach ? 3 : 6, 0, 0}, kTree});
    yard.Add(OrDie(yard.Running("{find_nearest: {tags: tree, radius: 5, into: other}}")),
             {.tags = kTree});
    yard.Frames(1);
    EXPECT_EQ(yard.result(), in_reach ? "success" : "failure");
    EXPECT_EQ(yard.Get<Entity>("other"), in_reach ? tree : Entity::kNone);
  }
  EXPECT_THAT(MessageOf(Yard().Running("{find_nearest: {tags: elm, into: other}}").status()),
              HasSubstr("unknown tag \"elm\""));
}

}  // namespace
}  // namespace goap
