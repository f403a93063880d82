#include "examples/idle_fighter/arena.h"

#include <algorithm>
#include <chrono>

#include "glm/geometric.hpp"

namespace idle_fighter {
namespace {

constexpr goap::Time kLull = std::chrono::seconds(3);
constexpr float kEnemySight = 7;
constexpr float kEnemyReach = 1;
// These three are per second.
constexpr float kEnemySpeed = 1.5F;
constexpr float kEnemyDamage = 5;
constexpr float kHealing = 10;

}  // namespace

bool Arena::fighter_is_safe() const { return glm::distance(fighter(), kSafeZone) <= kSafeRadius; }

void Arena::Update(goap::Time elapsed) {
  const auto seconds = static_cast<float>(goap::ToSeconds(elapsed));
  if (fighter_is_safe()) health_ = std::min(100.0F, health_ + kHealing * seconds);

  for (const auto& [enemy, blows] : blows_left_) {
    const float distance = glm::distance(*world_.Position(enemy), fighter());
    const bool hunts = distance < kEnemySight && !fighter_is_safe();
    if (hunts && distance <= kEnemyReach) {
      health_ -= kEnemyDamage * seconds;
    } else {
      goap::MoveStraight(world_, {.entity = enemy,
                                  .destination = hunts ? fighter() : *world_.SpawnPoint(enemy),
                                  .speed = kEnemySpeed,
                                  .elapsed = elapsed});
    }
  }

  lull_ -= blows_left_.empty() ? elapsed : goap::Time::zero();
  if (blows_left_.empty() && lull_ <= goap::Time::zero()) StartWave();
}

bool Arena::Strike(goap::Entity enemy) {
  if (--blows_left_.at(enemy) > 0) return false;
  blows_left_.erase(enemy);
  return world_.Remove(enemy);
}

void Arena::Draw(goap::DebugDraw& draw) const {
  draw.Circle(kSafeZone, kSafeRadius, goap::Axes::kXY, goap::Color{0x2e9d5f});
  for (const auto& [enemy, blows] : blows_left_) {
    draw.Point(*world_.Position(enemy), "", goap::Color{0xd04040});
  }
}

void Arena::StartWave() {
  ++wave_;
  lull_ = kLull;
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random_.Fraction());
  };
  for (int i = 0; i < 3 + wave_ / 15; ++i) {
    const glm::vec3 lair = {between(12, kWidth - 1), between(1, kHeight - 1), 0};
    blows_left_[world_.Add({.position = lair, .tags = kEnemy})] = 4;
  }
}

}  // namespace idle_fighter
