#include "goap/flocking.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/gameplay/yard.h"

namespace goap {
namespace {

constexpr FlockOptions kNoUrges = {.cohesion = 0, .alignment = 0, .separation = 0, .top_speed = 2};

TEST(Steer, FollowsEachUrgeByItsWeight) {
  const Boid mate = {kOther, {0.5F, 0, 0}, {0, 0, 2}};
  const auto steer = [&](float FlockOptions::* weight, float amount) {
    FlockOptions options = kNoUrges;
    options.*weight = amount;
    return Steer({kSelf}, {&mate, 1}, options, 100ms);
  };
  EXPECT_THAT(steer(&FlockOptions::cohesion, 0), IsNear(glm::vec3(0), 0));
  EXPECT_THAT(steer(&FlockOptions::cohesion, 3), IsNear(glm::vec3(0.3F, 0, 0), 1e-6));
  EXPECT_THAT(steer(&FlockOptions::separation, 2), IsNear(glm::vec3(-0.2F, 0, 0), 1e-6));
  EXPECT_THAT(steer(&FlockOptions::alignment, 10), IsNear(glm::vec3(0, 0, 1), 1e-6));
  EXPECT_THAT(steer(&FlockOptions::cohesion, 1000), IsNear(glm::vec3(2, 0, 0), 1e-6));
}

TEST(Steer, PartsTwoAtOnePoint) {
  const Boid one = {kSelf};
  const Boid two = {kOther};
  const glm::vec3 velocity = Steer(one, {&two, 1}, {.axes = Axes::kXY}, 100ms);
  EXPECT_NEAR(glm::length(velocity), 0.3, 1e-6);
  EXPECT_EQ(velocity.z, 0);
  EXPECT_EQ(Steer(two, {&one, 1}, {.axes = Axes::kXY}, 100ms), -velocity);
}

TEST(Steer, IsFiniteAndWithinTopSpeedWhateverItIsGiven) {
  constexpr float kNumbers[] = {0, 0, 1, -1, 1e-40F, kHuge, -kHuge, kAnyDistance, kNan};
  Random random(1);
  const auto number = [&] { return kNumbers[random.Between(0, std::ssize(kNumbers) - 1)]; };
  const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
  for (int i = 0; i < 20'000; ++i) {
    const Boid boids[] = {{kSelf, vector(), vector()}, {kOther, vector(), vector()}, {}};
    const FlockOptions options = {number(), number(), number(), number(),
                                  number(), vector(), number(), static_cast<Axes>(i % 3)};
    const double speed = glm::length(
        glm::dvec3(Steer(boids[0], std::span(boids).subspan(1), options, Seconds(number()))));
    ASSERT_TRUE(std::isfinite(speed)) << i;
    ASSERT_LE(speed, std::max(0.0, options.top_speed * 1.0001)) << i;
  }
}

TEST(Flock, SpreadsFromAPileAndThenFliesAsOne) {
  Yard yard;
  const AgentType type = OrDie(yard.Running("{flock: {tags: bird, top_speed: 2}}"));
  std::vector<Entity> birds(12);
  for (Entity& bird : birds) bird = yard.Add(type, {.tags = kBird});
  yard.Frames(400, 50ms);
  const glm::vec3 before = yard.at(birds[0]);
  yard.Frames(20, 50ms);

  EXPECT_THAT(glm::distance(before, yard.at(birds[0])),
              testing::AllOf(testing::Gt(1.5), testing::Le(2.001)));
  for (const Entity bird : birds) {
    EXPECT_GT(yard.world.space().Nearest({.center = yard.at(bird), .except = bird})->distance, 0.4);
    EXPECT_THAT(yard.at(bird), IsNear(yard.at(birds[0]), 4));
    EXPECT_GT(glm::dot(*yard.world.Facing(bird), *yard.world.Facing(birds[0])), 0.95);
  }
}

TEST(Flock, GoesOnFromASaveTowardItsTarget) {
  Yard yards[2];
  for (Yard& yard : yards) {
    const AgentType type = OrDie(yard.Running("{flock: {target: '(0, 0, 30)', top_speed: 3}}"));
    for (int i = 0; i < 5; ++i) yard.Add(type, {{i, 0, 0}});
  }
  yards[0].Frames(20);
  yards[1].RestoreFrom(yards[0]);
  for (Yard& yard : yards) yard.Frames(90);
  EXPECT_EQ(yards[1].world.Save(), yards[0].world.Save());
  EXPECT_THAT(yards[1].at(kSelf), IsNear(glm::vec3(0, 0, 30), 4));
}

}  // namespace
}  // namespace goap
