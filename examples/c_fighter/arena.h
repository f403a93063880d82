#ifndef GOAP_EXAMPLES_C_FIGHTER_ARENA_H_
#define GOAP_EXAMPLES_C_FIGHTER_ARENA_H_

#include <stdbool.h>
#include <stdint.h>

#include "goap/goap.h"

enum { kFighter = 1, kMaxEnemies = 16 };

// The game itself, which knows nothing of goals or plans. It is played in the XY plane.
typedef struct Arena {
  // The fighter heals near it, and enemies keep away.
  goap_vec3 safe_zone;
  goap_vec3 fighter;
  float health;
  // The enemies, as arrays that bulk calls take as they are.
  uint32_t enemy_count;
  goap_entity entities[kMaxEnemies];
  goap_vec3 positions[kMaxEnemies];
  goap_vec3 lairs[kMaxEnemies];
  int blows_left[kMaxEnemies];
  goap_entity last_entity;
  int wave;
  goap_time lull;
  uint64_t random;
} Arena;

Arena NewArena(void);
// Enemies chase and hit, and the fighter heals. Returns whether a new wave has started.
bool UpdateArena(Arena* arena, goap_time elapsed);
// Returns whether the blow defeats the enemy.
bool StrikeEnemy(Arena* arena, goap_entity enemy);
bool IsFighterSafe(const Arena* arena);

#endif  // GOAP_EXAMPLES_C_FIGHTER_ARENA_H_
