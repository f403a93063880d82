#include "examples/c_fighter/arena.h"

#include <float.h>
#include <math.h>

static const float kWidth = 30;
static const float kHeight = 18;
static const float kSafeRadius = 1.5F;
static const goap_time kLull = 3 * GOAP_SECOND;
static const float kEnemySight = 7;
static const float kEnemyReach = 1;
// These three are per second.
static const float kEnemySpeed = 1.5F;
static const float kEnemyDamage = 5;
static const float kHealing = 10;

static float Distance(goap_vec3 a, goap_vec3 b) {
  return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double Length(double x, double y) { return sqrt(x * x + y * y); }

static void Approach(goap_vec3* position, goap_vec3 destination, double most) {
  const double x = (double)destination.x - position->x;
  const double y = (double)destination.y - position->y;
  const double distance = Length(x, y);
  if (distance <= FLT_EPSILON * Length(position->x, position->y)) return;
  position->x = (float)(position->x + x * (fmin(distance, most) / distance));
  position->y = (float)(position->y + y * (fmin(distance, most) / distance));
}

// SplitMix64, so that the waves are those of the fighter in C++.
static float Between(Arena* arena, float low, float high) {
  uint64_t bits = arena->random += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  bits ^= bits >> 31;
  return low + (high - low) * (float)((double)(bits >> 11) * 0x1p-53);
}

static void StartWave(Arena* arena) {
  ++arena->wave;
  arena->lull = kLull;
  for (int i = 0; i < 3 + arena->wave / 15 && i < kMaxEnemies; ++i) {
    goap_vec3 lair = {0, 0, 0};
    lair.x = Between(arena, 12, kWidth - 1);
    lair.y = Between(arena, 1, kHeight - 1);
    arena->entities[i] = ++arena->last_entity;
    arena->positions[i] = arena->lairs[i] = lair;
    arena->blows_left[i] = 4;
    ++arena->enemy_count;
  }
}

Arena NewArena(void) {
  const goap_vec3 safe_zone = {3, 9, 0};
  return (Arena){.safe_zone = safe_zone,
                 .fighter = safe_zone,
                 .health = 100,
                 .last_entity = kFighter,
                 .random = 2026};
}

bool UpdateArena(Arena* arena, goap_time elapsed) {
  const double seconds = (double)elapsed / GOAP_SECOND;
  if (IsFighterSafe(arena)) arena->health = fminf(100, arena->health + kHealing * (float)seconds);

  for (uint32_t i = 0; i < arena->enemy_count; ++i) {
    const float distance = Distance(arena->positions[i], arena->fighter);
    const bool hunts = distance < kEnemySight && !IsFighterSafe(arena);
    if (hunts && distance <= kEnemyReach) {
      arena->health -= kEnemyDamage * (float)seconds;
    } else {
      Approach(&arena->positions[i], hunts ? arena->fighter : arena->lairs[i],
               kEnemySpeed * seconds);
    }
  }

  if (arena->enemy_count > 0) return false;
  arena->lull -= elapsed;
  if (arena->lull > 0) return false;
  StartWave(arena);
  return true;
}

bool StrikeEnemy(Arena* arena, goap_entity enemy) {
  uint32_t i = 0;
  while (arena->entities[i] != enemy) ++i;
  if (--arena->blows_left[i] > 0) return false;
  for (--arena->enemy_count; i < arena->enemy_count; ++i) {
    arena->entities[i] = arena->entities[i + 1];
    arena->positions[i] = arena->positions[i + 1];
    arena->lairs[i] = arena->lairs[i + 1];
    arena->blows_left[i] = arena->blows_left[i + 1];
  }
  return true;
}

bool IsFighterSafe(const Arena* arena) {
  return Distance(arena->fighter, arena->safe_zone) <= kSafeRadius;
}
