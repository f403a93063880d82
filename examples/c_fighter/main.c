// The idle fighter in C99. It makes the same decisions as examples/idle_fighter, and prints them.

#include <stdio.h>
#include <stdlib.h>

#include "examples/c_fighter/arena.h"
#include "goap/goap.h"

enum { kWaves = 50, kEnemyTag = 1, kMaxEvents = 64 };
static const goap_time kFrame = GOAP_SECOND / 50;
static const goap_time kTimeLimit = 7200 * GOAP_SECOND;

typedef struct Game {
  goap_instance goap;
  Arena arena;
  goap_domain domain;
  goap_world world;
  goap_crowd crowd;
  goap_agent fighter;
  goap_id health_low;
  goap_id at_safe_zone;
  goap_id enemy_count;
  goap_id flee;
} Game;

static void Quit(const char* message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static void Check(Game* game, goap_status status) {
  if (status != GOAP_OK) Quit(goap_message(&game->goap));
}

static goap_id Find(Game* game, uint32_t kind, const char* name) {
  goap_id id = 0;
  Check(game, goap_domain_find(&game->goap, game->domain, kind, name, &id));
  return id;
}

static goap_value Get(Game* game, goap_id id) {
  goap_value value;
  Check(game, goap_agent_get(&game->goap, game->fighter, id, &value));
  return value;
}

static void Place(Game* game, goap_entity entity, goap_vec3 position, uint64_t tags) {
  const goap_body body = {.entity = entity, .tags = tags, .position = position};
  Check(game, goap_world_add(&game->goap, game->world, &body, 1));
}

static uint32_t Strike(void* user, const goap_context* context, goap_entity target, double damage) {
  Game* game = user;
  (void)context;
  (void)damage;
  if (!StrikeEnemy(&game->arena, target)) return 0;
  Check(game, goap_world_remove(&game->goap, game->world, &target, 1));
  return 1;
}

static void Sense(void* user, const goap_context* context) {
  Game* game = user;
  // With one threshold, the fighter would turn back after the first point of healing.
  const float enough = Get(game, game->health_low).as.flag ? 80 : 30;
  const goap_value low = {.type = GOAP_FLAG, .as.flag = game->arena.health < enough};
  const goap_value safe = {.type = GOAP_FLAG, .as.flag = IsFighterSafe(&game->arena)};
  const goap_value count = {.type = GOAP_WHOLE, .as.whole = game->arena.enemy_count};
  Check(game, goap_agent_set(&game->goap, context->agent, game->health_low, &low));
  Check(game, goap_agent_set(&game->goap, context->agent, game->at_safe_zone, &safe));
  Check(game, goap_agent_set(&game->goap, context->agent, game->enemy_count, &count));
}

// All that ties the domain to the game.
static void MakeFighter(Game* game) {
  goap_instance* goap = &game->goap;
  const goap_domain_options file = {.size = sizeof file, .path = FIGHTER_DOMAIN};
  Check(game, goap_domain_create(goap, &file, &game->domain));
  game->health_low = Find(game, GOAP_FACT, "health_low");
  game->at_safe_zone = Find(game, GOAP_FACT, "at_safe_zone");
  game->enemy_count = Find(game, GOAP_FACT, "enemy_count");
  game->flee = Find(game, GOAP_ACTION, "flee");

  const goap_world_options world = {.size = sizeof world, .axes = GOAP_XY, .tags = "enemy"};
  Check(game, goap_world_create(goap, &world, &game->world));
  Place(game, kFighter, game->arena.fighter, 0);

  const goap_binding bindings[] = {
      {.size = sizeof(goap_binding),
       .action = "attack_nearest_enemy",
       .range = 1.2F,
       .swing = GOAP_SECOND * 6 / 10,
       .enemies = "enemy",
       .user = game,
       .strike = Strike},
      {.size = sizeof(goap_binding),
       .action = "flee",
       .range = 0.5F,
       .safe_zone = {.type = GOAP_POINT, .as.point = game->arena.safe_zone}}};
  const goap_agent_type_options type = {.size = sizeof type,
                                        .domain = game->domain,
                                        .world = game->world,
                                        .actions = bindings,
                                        .action_count = 2,
                                        .sensed = "health_low, at_safe_zone, enemy_count",
                                        .speed = 4,
                                        .user = game,
                                        .sense = Sense};
  goap_agent_options fighter = {.size = sizeof fighter, .entity = kFighter};
  Check(game, goap_agent_type_create(goap, &type, &fighter.type));

  const goap_crowd_options crowd = {.size = sizeof crowd, .world = game->world};
  Check(game, goap_crowd_create(goap, &crowd, &game->crowd));
  Check(game, goap_agent_create(goap, game->crowd, &fighter, &game->fighter));
}

// Tells the library where the enemies are, lets the fighter act, and reads where that took it.
static goap_time PlayFrame(Game* game) {
  goap_instance* goap = &game->goap;
  Arena* arena = &game->arena;
  const bool new_wave = UpdateArena(arena, kFrame);
  for (uint32_t i = 0; new_wave && i < arena->enemy_count; ++i) {
    Place(game, arena->entities[i], arena->positions[i], kEnemyTag);
  }
  Check(game, goap_world_set(goap, game->world, arena->entities, arena->enemy_count, GOAP_POSITION,
                             arena->positions));
  goap_frame_report frame = {.size = sizeof frame};
  Check(game, goap_crowd_advance(goap, game->crowd, kFrame, &frame));
  const goap_entity fighter = kFighter;
  Check(game, goap_world_get(goap, game->world, &fighter, 1, GOAP_POSITION, &arena->fighter));
  return frame.time;
}

static void Print(const Game* game, goap_time time, const char* text) {
  printf("%7.1f s  health %3.0f  %s\n", (double)time / GOAP_SECOND, game->arena.health, text);
}

static void PrintEvents(Game* game) {
  goap_event events[kMaxEvents];
  uint32_t count = 0;
  Check(game, goap_crowd_drain(&game->goap, game->crowd, events, kMaxEvents, &count));
  for (uint32_t i = 0; i < count; ++i) {
    const char* text = NULL;
    Check(game, goap_domain_event_text(&game->goap, game->domain, &events[i], &text));
    Print(game, events[i].time, text);
  }
}

int main(void) {
  Game game = {.arena = NewArena()};
  Check(&game, goap_open(&game.goap));
  MakeFighter(&game);

  for (int cleared = 0; cleared < kWaves;) {
    const goap_time time = PlayFrame(&game);
    if (game.arena.health <= 0) Quit("The fighter fell.");
    if (time > kTimeLimit) Quit("The fighter is stuck.");
    PrintEvents(&game);

    if (game.arena.enemy_count == 0 && cleared < game.arena.wave) {
      char text[64];
      snprintf(text, sizeof text, "== wave %d is cleared; retreats so far: %d", ++cleared,
               (int)Get(&game, game.flee).as.whole);
      Print(&game, time, text);
    }
  }
  printf("The fighter lasted all %d waves.\n", kWaves);
  Check(&game, goap_close(&game.goap));
  return 0;
}
