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

std::optional<glm::vec3> Arena::Position(goap::Entity entity) const {
  if (entity == kFighter) return fighter_;
  const auto enemy = enemies_.find(entity);
  if (enemy == enemies_.end()) return std::nullopt;
  return enemy->second.position;
}

void Arena::SetPosition(goap::Entity entity, glm::vec3 position) {
  (entity == kFighter ? fighter_ : enemies_.at(entity).position) = position;
}

bool Arena::fighter_is_safe() const { return glm::distance(fighter_, kSafeZone) <= kSafeRadius; }

void Arena::Update(goap::Time elapsed) {
  const auto seconds = static_cast<float>(goap::ToSeconds(elapsed));
  if (fighter_is_safe()) health_ = std::min(100.0F, health_ + kHealing * seconds);

  for (auto& [entity, enemy] : enemies_) {
    const float distance = glm::distance(enemy.position, fighter_);
    const bool hunts = distance < kEnemySight && !fighter_is_safe();
    if (hunts && distance <= kEnemyReach) {
      health_ -= kEnemyDamage * seconds;
    } else {
      goap::MoveStraight(*this, {.entity = entity,
                                 .destination = hunts ? fighter_ : enemy.lair,
                                 .speed = kEnemySpeed,
                                 .elapsed = elapsed});
    }
  }

  lull_ -= enemies_.empty() ? elapsed : goap::Time::zero();
  if (enemies_.empty() && lull_ <= goap::Time::zero()) StartWave();
}

bool Arena::Strike(goap::Entity enemy) {
  if (--enemies_.at(enemy).blows_left > 0) return false;
  enemies_.erase(enemy);
  std::erase(enemy_list_, enemy);
  return true;
}

void Arena::StartWave() {
  ++wave_;
  lull_ = kLull;
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random_.Fraction());
  };
  for (int i = 0; i < 3 + wave_ / 15; ++i) {
    const glm::vec3 lair = {between(12, kWidth - 1), between(1, kHeight - 1), 0};
    enemy_list_.push_back(goap::Entity{++last_entity_});
    enemies_[enemy_list_.back()] = {.position = lair, .lair = lair, .blows_left = 4};
  }
}

}  // namespace idle_fighter
