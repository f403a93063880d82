#ifndef GOAP_EXAMPLES_IDLE_FIGHTER_ARENA_H_
#define GOAP_EXAMPLES_IDLE_FIGHTER_ARENA_H_

#include <cstdint>
#include <map>

#include "examples/stage/expect.h"
#include "glm/vec3.hpp"
#include "goap/basic_world.h"
#include "goap/debug_draw.h"
#include "goap/game_time.h"
#include "goap/random.h"

namespace idle_fighter {

// The game itself, which knows nothing of goals or plans. It is played in the XY plane.
class Arena {
 public:
  static constexpr goap::Entity kFighter{1};
  static constexpr goap::Tags kEnemy = 1;
  static constexpr float kWidth = 30;
  static constexpr float kHeight = 18;
  // The fighter heals within the radius, and enemies keep away.
  static constexpr glm::vec3 kSafeZone = {3, 9, 0};
  static constexpr float kSafeRadius = 1.5F;

  Arena() { stage::Expect(world_.Add(kFighter, {.position = kSafeZone}), "add the fighter"); }

  // Enemies chase and hit, the fighter heals, and a new wave follows a cleared one.
  void Update(goap::Time elapsed);
  // Returns whether the blow defeats the enemy.
  bool Strike(goap::Entity enemy);
  // The safe zone and the enemies.
  void Draw(goap::DebugDraw& draw) const;

  goap::BasicWorld& world() { return world_; }
  int64_t enemy_count() const { return std::ssize(blows_left_); }
  glm::vec3 fighter() const { return *world_.Position(kFighter); }
  float health() const { return health_; }
  bool fighter_is_safe() const;
  int wave() const { return wave_; }

 private:
  void StartWave();

  goap::BasicWorld world_{{.axes = goap::Axes::kXY}};
  float health_ = 100;
  // By enemy.
  std::map<goap::Entity, int> blows_left_;
  int wave_ = 0;
  goap::Time lull_ = {};
  goap::Random random_{2026};
};

}  // namespace idle_fighter

#endif  // GOAP_EXAMPLES_IDLE_FIGHTER_ARENA_H_
