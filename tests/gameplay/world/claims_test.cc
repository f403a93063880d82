// Agents that pick places for themselves pick different ones.

#include <memory>
#include <string>
#include <vector>

#include "goap/crowd.h"
#include "goap/group.h"
#include "tests/gameplay/yard.h"

namespace goap {
namespace {

constexpr char kTakeCover[] = "{take_cover: {tags: cover, threat: '(9, 0, 0)'}}";

// Spots in a row behind the wall, the first of them nearest to everyone.
struct Trench : Yard {
  explicit Trench(int count = 3) : Yard(&wall) {
    wall.reach = kAnyDistance;
    for (int i = 0; i < count; ++i) spots.push_back(world.Add({{4, 0, 2 * i}, kCover}));
  }

  Entity Enlist() { return world.Add({{0, 0, -2}}); }
  // With a type and a registry of its own.
  Entity AddSoldier(const std::string& node = kTakeCover) {
    return Add(OrDie(Running(node)), {{0, 0, -2}});
  }
  // How many stand at each spot.
  std::vector<size_t> Occupancy() const {
    std::vector<size_t> counts;
    std::vector<Neighbor> found;
    for (const Entity spot : spots) {
      world.space().Within({.center = at(spot), .radius = 0.11F, .except = spot}, found);
      counts.push_back(found.size());
    }
    return counts;
  }

  Wall wall;
  std::vector<Entity> spots;
};

using ::testing::Each;
using ::testing::ElementsAre;

TEST(Claims, SoldiersTakeDifferentSpotsAndOneTooManyFails) {
  for (const int frames_apart : {0, 3, 40}) {
    Trench trench;
    for (int i = 0; i < 4; ++i) {
      trench.AddSoldier();
      trench.Frames(frames_apart);
    }
    trench.Frames(30);
    EXPECT_THAT(trench.Occupancy(), Each(1));
    EXPECT_EQ(trench.Get<std::string>("result", 2), "success");
    EXPECT_EQ(trench.Get<std::string>("result", 3), "failure");
  }
}

TEST(Claims, AGroupsMembersTakeDifferentSpots) {
  Trench trench;
  Group group(OrDie(trench.Running(kTakeCover)), trench.runtime);
  for (int i = 0; i < 3; ++i) group.Add({.entity = trench.Enlist()});
  for (int frame = 0; frame < 30; ++frame) ASSERT_EQ(group.Advance(100ms), AdvanceStatus::kDone);
  EXPECT_THAT(trench.Occupancy(), Each(1));
}

TEST(Claims, ASpotIsFreeAgainWhenItsHolderStopsLeavesOrIsGone) {
  for (int way = 0; way < 4; ++way) {
    Trench trench(1);
    const Entity first = trench.AddSoldier();
    trench.Frames(way < 2 ? 3 : 30);
    if (way == 0) trench.agents[0].Stop();
    if (way == 2) trench.world.SetPosition(first, {0, 0, 0});
    if (way % 2 == 1) {
      ASSERT_TRUE(trench.world.Remove(first));
    }
    trench.agents.clear();
    trench.AddSoldier();
    trench.Frames(30);
    EXPECT_EQ(trench.result(), "success") << way;
  }
}

TEST(Claims, NeitherAPropNorItsOwnClaimKeepsASoldierFromASpot) {
  Trench trench;
  trench.world.Add({trench.at(trench.spots[0]), kTree});
  trench.AddSoldier(std::string(kTakeCover) + ", " + kTakeCover);
  trench.Frames(30);
  EXPECT_THAT(trench.Occupancy(), ElementsAre(2, 0, 0));
}

TEST(Claims, OneWhoIsThrownBackLosesItsSpotAndTakesAnother) {
  Trench trench;
  const Entity thrown = trench.AddSoldier();
  trench.Frames(5);
  trench.world.SetPosition(thrown, {0, 0, -9});
  trench.AddSoldier();
  trench.agents[1].Advance(100ms);
  trench.Frames(40);
  EXPECT_THAT(trench.Occupancy(), ElementsAre(1, 1, 0));
}

TEST(Claims, ASaveAtAnyFrameChangesNothing) {
  const auto muster = [](Trench& trench) {
    // The last to start is the first to be advanced.
    for (const char* delay : {"2.5", "0.45", "0"}) {
      trench.AddSoldier(std::string("{wait: ") + delay + "}, " + kTakeCover);
    }
  };
  for (int frame = 0; frame < 30; frame += 2) {
    Trench straight;
    Trench restored;
    muster(straight);
    muster(restored);
    straight.Frames(frame);
    restored.RestoreFrom(straight);
    for (Trench* trench : {&straight, &restored}) trench->Frames(10);
    ASSERT_EQ(restored.world.Save(), straight.world.Save()) << frame;
    restored.Frames(50);
    ASSERT_THAT(restored.Occupancy(), Each(1)) << frame;
  }
}

TEST(Claims, ACrowdSpreadsOutAlikeOnAnyNumberOfThreadsAndThroughASave) {
  constexpr int kSoldiers = 150;
  struct Army : Trench {
    Army(size_t threads, FrameBudget budget)
        : Trench(kSoldiers),
          pool(threads),
          crowd(OrDie(
              Crowd::Create({.runtime = {.world = &world}, .threads = &pool, .budget = budget}))),
          type(OrDie(crowd.AddType("soldier", OrDie(Running(kTakeCover))))) {}

    ThreadPool pool;
    Crowd crowd;
    TypeId type;
  };
  const auto play = [](size_t threads, bool saves, FrameBudget budget = {}) {
    auto army = std::make_unique<Army>(threads, budget);
    for (int frame = 0; frame < 40; ++frame) {
      for (int i = 0; i < kSoldiers / 2 && frame % 8 == 0 && frame < 16; ++i) {
        army->crowd.Add(army->type, {.entity = army->Enlist()});
      }
      const FrameReport report = army->crowd.Advance(5s);
      EXPECT_TRUE(report.waiting == 0 || budget.agents < kSoldiers);
      if (!saves || frame > 10) continue;
      auto restored = std::make_unique<Army>(threads, budget);
      EXPECT_TRUE(OrDie(restored->crowd.Restore(army->crowd.Save())).empty());
      EXPECT_TRUE(restored->world.Restore(army->world.Save()).ok());
      army = std::move(restored);
    }
    EXPECT_THAT(army->Occupancy(), Each(1));
    return army->world.Save();
  };
  const Record alone = play(1, false);
  EXPECT_EQ(play(4, false), alone);
  EXPECT_EQ(play(3, true), alone);
  play(2, true, {.agents = 50});
}

TEST(Claims, FlankersStandApart) {
  for (const char* side : {"left", "either"}) {
    Trench trench(0);
    std::vector<Entity> flankers(5);
    for (Entity& flanker : flankers) {
      flanker =
          trench.AddSoldier(std::string("{flank: {threat: '(-9, 0, -2)', side: ") + side + "}}");
    }
    trench.Frames(50);
    for (const Entity flanker : flankers) {
      EXPECT_NEAR(glm::distance(trench.at(flanker), {-9, 0, -2}), 5, 0.11);
      EXPECT_FALSE(trench.world.space().Nearest({trench.at(flanker), 1, 0, flanker}));
    }
  }
}

}  // namespace
}  // namespace goap
