#include "goap/combat.h"

#include <algorithm>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "goap/spatial_index.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using ::testing::ElementsAre;

constexpr Entity kNear{2};
constexpr Entity kFar{3};

// The fighter, against two enemies that fall at the second blow.
class Combat : public testing::Test {
 protected:
  explicit Combat(const Domain& domain = LoadData("game/fighter.yaml"))
      : scene_(domain, Options()) {
    scene_.world.positions[kFar] = {-9, 0, 0};
    scene_.world.positions[kNear] = {0, 0, 3.15F};
    for (const auto& [entity, position] : scene_.world.positions) {
      EXPECT_TRUE(enemies_.Add(entity, position, 1));
    }
  }

  AgentTypeOptions Options() {
    const auto strike = [this](const Blow& blow) {
      const Entity enemy = blow.target;
      EXPECT_EQ(blow.context->entity(), kSelf);
      blows_.push_back(enemy);
      if (std::ranges::count(blows_, enemy) < 2) return false;
      Remove(enemy);
      return true;
    };
    const auto sense = [this](Context& context) {
      ++senses_;
      context.Set(scene_.whole("enemy_count"), static_cast<int64_t>(enemies_.size() - 1));
      context.Set(scene_.flag("at_safe_zone"), scene_.world.positions[kSelf].y >= 4);
    };
    return {.actions = {{"attack_nearest_enemy",
                         AttackNearestEnemy({.space = &enemies_, .enemies = 1, .strike = strike})},
                        {"flee", FleeToSafeZone({.safe_zone = glm::vec3(0, 5, 0)})}},
            .sensed = {"health_low", "at_safe_zone", "enemy_count"},
            .sense = sense,
            .speed = 2};
  }

  void Remove(Entity enemy) {
    EXPECT_TRUE(enemies_.Remove(enemy));
    scene_.world.positions.erase(enemy);
  }

  // The fighter has the enemies' tag too.
  SpatialIndex enemies_;
  std::vector<Entity> blows_;
  int senses_ = 0;
  Scene scene_;
};

TEST_F(Combat, AttacksTheNearestFirstOnOnePlan) {
  scene_.Frames(150);
  EXPECT_THAT(blows_, ElementsAre(kNear, kNear, kFar, kFar));
  EXPECT_EQ(scene_.Log(EventKind::kPlanMade).size(), 1);
  EXPECT_EQ(scene_.agent.goal(), GoalId::kNone);
}

TEST_F(Combat, FollowsAnEnemyThatGetsAwayAndSwingsAnew) {
  scene_.Frames(19);
  scene_.world.positions[kNear].z += 3.9F;
  scene_.Frames(29);
  EXPECT_THAT(blows_, testing::IsEmpty());
  scene_.Frames(1);
  EXPECT_THAT(blows_, ElementsAre(kNear));
}

TEST_F(Combat, TurnsToTheNextEnemyWhenItsOwnVanishes) {
  scene_.Frames(15);
  Remove(kNear);
  scene_.Frames(100);
  EXPECT_THAT(blows_, ElementsAre(kFar, kFar));
  EXPECT_THAT(scene_.Log(EventKind::kStepFailed),
              ElementsAre("attack_nearest_enemy failed: its target is gone"));
}

TEST_F(Combat, FleesToWithinRangeOfTheSafeZone) {
  scene_.agent.Set(scene_.flag("health_low"), true);
  scene_.Frames(50);
  EXPECT_NEAR(scene_.world.positions[kSelf].y, 4.5, 1e-4);
  EXPECT_EQ(scene_.Done("flee"), 1);
}

TEST_F(Combat, SwingSurvivesASave) {
  scene_.Frames(16);
  const Record save = scene_.agent.Save();
  scene_.agent.Stop();
  ASSERT_TRUE(OrDie(scene_.agent.Restore(save)).empty());
  scene_.Frames(5);
  EXPECT_THAT(blows_, ElementsAre(kNear));
}

TEST_F(Combat, OfflineTheSensesRestAndTheEnemiesThatAreThereFall) {
  scene_.Frames(15);
  const int senses = senses_;
  EXPECT_EQ(scene_.Away(8h).ToString(scene_.domain),
            "attack_nearest_enemy x2\nenemy_count: 2 -> 0\n");
  EXPECT_EQ(senses_, senses);
  EXPECT_THAT(blows_, ElementsAre(kNear, kNear, kFar, kFar));
}

class TimedCombat : public Combat {
 protected:
  TimedCombat()
      : Combat(Parse(R"(
facts: {health_low: false, at_safe_zone: false, enemy_count: {max: 100}, gold: 0}
actions:
  attack_nearest_enemy:
    {duration: 5, refills: true, needs: [not health_low], effects: [enemy_count -= 1, gold += 3]}
  flee: {needs: [health_low], effects: [at_safe_zone]}
goals: {clear_enemies: {wants: [enemy_count == 0]}}
timers: {wave: {every: 60, effects: [enemy_count += 3]}})")) {}
};

TEST_F(TimedCombat, FightsWavesOfflineAndReturnsToTheWorldAsItIs) {
  scene_.agent.Advance(0s);
  const Summary summary = scene_.Away(1h + 6s);
  EXPECT_EQ(summary.completed[scene_.action("attack_nearest_enemy")], 2 + 59 * 3 + 1);
  EXPECT_EQ(scene_.Get("gold"), 3 * 180);
  EXPECT_EQ(scene_.Get("enemy_count"), 2);
  scene_.Frames(150);
  EXPECT_THAT(blows_, ElementsAre(kNear, kNear, kFar, kFar));
  EXPECT_EQ(scene_.Get("gold"), 3 * 182);
}

}  // namespace
}  // namespace goap
