// What ends a step before it is done.

#include <string>
#include <variant>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/grove.h"

namespace goap {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view kDoor = R"(
facts: {open: false, key: true, danger: false}
actions:
  unlock: {duration: 1, needs: [key], effects: [open], committed: true}
  flee: {duration: 5, effects: [not danger]}
goals:
  enter: {wants: [open]}
  survive: {wants: [not danger], priority: 9})";

Check FarDoor(const Context& /*context*/) { return {.target = glm::vec3(50, 0, 0)}; }

struct DoorScene : Scene {
  DoorScene() : Scene(kDoor, {.actions = {{"unlock", {.check = FarDoor, .range = 0.0F}}}}) {}
  float x() const { return world.positions.at(kSelf).x; }
};

TEST(OnTheWay, StepWhoseWorkIsDoneStops) {
  DoorScene scene;
  scene.Frames(20);
  ASSERT_TRUE(scene.agent.Set(scene.flag("open"), true));
  scene.Frames(100);
  EXPECT_NEAR(scene.x(), 2, 0.01);
  EXPECT_THAT(scene.Log(EventKind::kStepStopped),
              ElementsAre("unlock stopped: what it would do has been done"));
}

TEST(OnTheWay, StepWhoseNeedsFailStops) {
  DoorScene scene;
  scene.Frames(20);
  ASSERT_TRUE(scene.agent.Set(scene.flag("key"), false));
  scene.Frames(100);
  EXPECT_NEAR(scene.x(), 2, 0.01);
}

TEST(OnTheWay, CheckThatFailsIsNoticedWithinItsPeriod) {
  Grove grove(kFelling, {50});
  grove.scene.Frames(15);
  grove.open = false;
  grove.scene.Frames(1000);
  EXPECT_LE(grove.x(), 2.51F);
  EXPECT_EQ(grove.scene.Get("wood"), 0);
}

TEST(OnTheWay, CheckIsAskedOnArrival) {
  Grove grove(kFelling, {0.5F});
  grove.scene.Frames(2);
  grove.open = false;
  grove.scene.Frames(100);
  EXPECT_EQ(grove.scene.Get("wood"), 0);
}

TEST(Committed, CoversTheWorkButNotTheWalk) {
  DoorScene walking;
  walking.Frames(10);
  ASSERT_TRUE(walking.agent.Set(walking.flag("danger"), true));
  walking.Frames(1);
  EXPECT_EQ(walking.Doing(), "flee");

  DoorScene working;
  working.Frames(505);
  ASSERT_TRUE(working.agent.Set(working.flag("danger"), true));
  working.Frames(1);
  EXPECT_EQ(working.Doing(), "unlock");
}

TEST(Committed, PickupMayConsumeItsOwnTarget) {
  // The behavior takes the coin itself, or tells the game to, and then plays out its animation.
  for (const bool by_command : {false, true}) {
    PlainWorld* world = nullptr;
    const BehaviorPtr pick = MakeBehavior([&](Context& context) {
      if (context.time() == 0s) {
        by_command ? void(context.Command("take")) : void(world->positions.erase(kOther));
      }
      return context.time() < 1s ? Progress::Running() : Progress::Success();
    });
    const auto coin = [](const Context&) { return Check{.target = kOther}; };
    Scene scene(R"(
facts: {coins: 0}
channels: {take: flag}
actions: {pick: {duration: 1, committed: true, effects: [coins += 1]}}
goals: {rich: {wants: [coins >= 1]}})",
                {.actions = {{"pick", {.check = coin, .behavior = pick}}}});
    world = &scene.world;
    world->positions[kOther] = {0, 0, 0};
    scene.Frames(1);
    world->positions.erase(kOther);
    scene.Frames(10);
    EXPECT_EQ(scene.Get("coins"), 1);
  }
}

TEST(KeepWhile, StopsEvenACommittedStepAtOnceAndKeepsItFromStarting) {
  for (const bool offline : {false, true}) {
    Scene scene(R"(
facts: {dry: true, rested: false}
timers: {rain: {every: 3, effects: [not dry]}}
actions:
  nap_outside: {duration: 100, keep_while: [dry], effects: [rested], committed: true}
  nap_inside: {cost: 2, duration: 100, effects: [rested]}
goals: {rest: {wants: [rested]}})");
    offline ? void(scene.Away(103s)) : void(scene.agent.Advance(103s));
    EXPECT_EQ(scene.Done("nap_outside"), 0);
    EXPECT_EQ(scene.Done("nap_inside"), 1);
  }
}

// Nothing at a negative x can be reached.
class WalledMover : public Mover {
  MoveStatus Step(World& world, const Move& move) override {
    return move.destination.x < 0 ? MoveStatus::kBlocked : Mover::Step(world, move);
  }
};

TEST(BlockedTarget, IsSetAsideInPlaceOfItsAction) {
  for (const bool offline : {false, true}) {
    WalledMover mover;
    Grove grove(kFelling, {-1, -2, 5, 10}, &mover);
    offline ? void(grove.scene.Away(19s)) : grove.scene.Frames(190);
    EXPECT_EQ(grove.scene.Get("wood"), 2);
  }
}

TEST(BlockedTarget, IsTriedAgainWhenThereIsNoOther) {
  WalledMover mover;
  Grove grove(kFelling, {-1}, &mover);
  grove.scene.Frames(100);
  grove.scene.world.positions[*grove.trees.begin()] = {1, 0, 0};
  grove.scene.Frames(300);
  EXPECT_EQ(grove.scene.Get("wood"), 1);
}

}  // namespace
}  // namespace goap
