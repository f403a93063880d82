#ifndef GOAP_EXAMPLES_IDLE_FIGHTER_ARENA_H_
#define GOAP_EXAMPLES_IDLE_FIGHTER_ARENA_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "glm/vec3.hpp"
#include "goap/game_time.h"
#include "goap/random.h"
#include "goap/world.h"

namespace idle_fighter {

// The game itself, which knows nothing of goals or plans. It is played in the XY plane.
class Arena : public goap::World {
 public:
  static constexpr goap::Entity kFighter{1};
  static constexpr float kWidth = 30;
  static constexpr float kHeight = 18;
  // The fighter heals within the radius, and enemies keep away.
  static constexpr glm::vec3 kSafeZone = {3, 9, 0};
  static constexpr float kSafeRadius = 1.5F;

  std::optional<glm::vec3> Position(goap::Entity entity) const override;
  void SetPosition(goap::Entity entity, glm::vec3 position) override;

  // Enemies chase and hit, the fighter heals, and a new wave follows a cleared one.
  void Update(goap::Time elapsed);
  // Returns whether the blow defeats the enemy.
  bool Strike(goap::Entity enemy);

  std::span<const goap::Entity> enemies() const { return enemy_list_; }
  glm::vec3 fighter() const { return fighter_; }
  float health() const { return health_; }
  bool fighter_is_safe() const;
  int wave() const { return wave_; }

 private:
  struct Enemy {
    glm::vec3 position;
    glm::vec3 lair;
    int blows_left;
  };

  void StartWave();

  glm::vec3 fighter_ = kSafeZone;
  float health_ = 100;
  std::map<goap::Entity, Enemy> enemies_;
  std::vector<goap::Entity> enemy_list_;
  uint64_t last_entity_ = 1;
  int wave_ = 0;
  goap::Time lull_ = {};
  goap::Random random_{2026};
};

}  // namespace idle_fighter

#endif  // GOAP_EXAMPLES_IDLE_FIGHTER_ARENA_H_
