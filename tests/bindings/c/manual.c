// Runs the code of docs/platforms/c-api.md, with what its prose assumes.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "goap/goap.h"

#define EXPECT(condition) Expect(condition, #condition)

static const char kWoodcutter[] =
    "facts: {wood: 0, hurt: false}\n"
    "actions: {chop: {duration: 4, needs: [not hurt], effects: [wood += 1]}}\n"
    "goals: {stock: {wants: [wood >= old(wood) + 1]}}\n";

static void Expect(int holds, const char* condition) {
  if (holds) return;
  fprintf(stderr, "expected %s\n", condition);
  exit(1);
}

// Adds one agent, whose entity is 1, to a new crowd.
static goap_agent Spawn(goap_instance* goap, goap_agent_type_options* type, goap_crowd* crowd) {
  const goap_crowd_options options = {.size = sizeof options, .world = type->world};
  goap_agent_options body = {.size = sizeof body, .entity = 1};
  goap_agent agent = 0;
  EXPECT(goap_agent_type_create(goap, type, &body.type) == GOAP_OK);
  EXPECT(goap_crowd_create(goap, &options, crowd) == GOAP_OK);
  EXPECT(goap_agent_create(goap, *crowd, &body, &agent) == GOAP_OK);
  return agent;
}

#include "c-api.top.c"

static void CatchesUp(void) {
  FILE* written = fopen("woodcutter.yaml", "w");
  EXPECT(written != NULL && fputs(kWoodcutter, written) >= 0 && fclose(written) == 0);
#include "c-api.top.2.c"
  EXPECT(value.type == GOAP_WHOLE && value.as.whole == 8 * 3600 / 4);
}

static void PlaysAFrameWithoutCallbacks(goap_instance* goap) {
  const goap_domain_options source = {.size = sizeof source, .text = kWoodcutter};
  const goap_world_options forest = {.size = sizeof forest};
  const goap_binding reported = {.size = sizeof reported, .flags = GOAP_REPORTED, .action = "chop"};
  goap_agent_type_options type = {.size = sizeof type, .actions = &reported, .action_count = 1};
  EXPECT(goap_domain_create(goap, &source, &type.domain) == GOAP_OK);
  EXPECT(goap_world_create(goap, &forest, &type.world) == GOAP_OK);
  const goap_world world = type.world;
  const goap_body bodies[] = {{.entity = 1, .position = {3, 0, 0}}, {.entity = 2}};
  EXPECT(goap_world_add(goap, world, bodies, 2) == GOAP_OK);

  goap_crowd crowd = 0;
  const goap_agent agents[] = {Spawn(goap, &type, &crowd)};
  const goap_entity entities[] = {1}, animals[] = {2};
  const uint32_t n = 1, m = 1, finished_count = 0, capacity = 16;
  const goap_id hurt = GOAP_ID(GOAP_FACT, 1), chop = GOAP_ID(GOAP_ACTION, 0);
  const uint8_t hurt_flags[] = {0};
  const goap_check checks[] = {{.available = 1}};
  const goap_vec3 animal_positions[] = {{1, 2, 3}};
  const goap_report* finished = NULL;
  const goap_time elapsed = GOAP_SECOND;
  goap_frame_report frame = {.size = sizeof frame};
  goap_event events[16];
  uint32_t count = 0;
  goap_vec3 positions[1];
#include "c-api.a-frame-without-callbacks.c"
  EXPECT(goap_message(goap)[0] == '\0');
  EXPECT(count == frame.event_count && events[count - 1].kind == GOAP_EVENT_PERFORM);
  EXPECT(positions[0].x == 3);
}

#include "c-api.callbacks.c"

static void Fishes(void) {
  goap_instance goap = {0};
  const goap_registry_options empty = {.size = sizeof empty};
  goap_registry registry = 0;
  EXPECT(goap_open(&goap) == GOAP_OK && goap_registry_create(&goap, &empty, &registry) == GOAP_OK);
#include "c-api.callbacks.2.c"
  const goap_domain_options source = {
      .size = sizeof source, .registry = registry, .text = kWoodcutter};
  const goap_binding binding = {.size = sizeof binding, .action = "chop", .behavior = "fish"};
  goap_agent_type_options type = {.size = sizeof type, .actions = &binding, .action_count = 1};
  EXPECT(goap_domain_create(&goap, &source, &type.domain) == GOAP_OK);
  goap_crowd crowd = 0;
  const goap_agent agent = Spawn(&goap, &type, &crowd);
  goap_value catches;
  EXPECT(goap_crowd_advance(&goap, crowd, 90 * GOAP_SECOND, NULL) == GOAP_OK);
  EXPECT(goap_agent_get(&goap, agent, GOAP_ID(GOAP_ACTION, 0), &catches) == GOAP_OK);
  EXPECT(catches.as.whole >= 90 / 9 && catches.as.whole <= 90 / 2);
  goap_close(&goap);
}

static void GoesOnFromItsSave(goap_instance* goap, int64_t expected_wood) {
  const goap_domain_options source = {.size = sizeof source, .text = kWoodcutter};
  goap_agent_type_options type = {.size = sizeof type};
  Check(goap, goap_domain_create(goap, &source, &type.domain));
  goap_crowd crowd = 0;
  const goap_agent agent = Spawn(goap, &type, &crowd);
#include "c-api.saves.c"
  goap_value wood;
  Check(goap, goap_agent_get(goap, agent, GOAP_ID(GOAP_FACT, 0), &wood));
  EXPECT(wood.as.whole == expected_wood);
}

static void BuysOvens(goap_instance* goap) {
  const goap_domain_options source = {
      .size = sizeof source,
      .text =
          "facts: {cookies: {start: 2500.0, rate: ovens}, ovens: 0}\n"
          "actions: {buy: {effects: [cookies -= 600, ovens += 1]}}\n"};
  goap_agent_type_options type = {.size = sizeof type};
  Check(goap, goap_domain_create(goap, &source, &type.domain));
  goap_crowd crowd = 0;
  const goap_agent agent = Spawn(goap, &type, &crowd);
  const goap_id buy = GOAP_ID(GOAP_ACTION, 0);
#include "c-api.idle-economies.c"
  EXPECT(times == 4 && strcmp(total, "2.40 K") == 0 && next == 125 * GOAP_SECOND);
}

static goap_domain LoadQuarry(goap_instance* goap) {
  const goap_domain_options source = {
      .size = sizeof source,
      .text =
          "facts: {stone: 0}\n"
          "kinds: {rock: {}}\n"
          "actions: {haul: {at: rock, effects: [stone += 1], removes: true}}\n"
          "jobs: {clear: {at: rock, removes: true}}\n"};
  goap_domain domain = 0;
  Check(goap, goap_domain_create(goap, &source, &domain));
  return domain;
}

static void PlansAmongRocks(goap_instance* goap) {
  const goap_domain domain = LoadQuarry(goap);
  const goap_id rock = GOAP_ID(GOAP_KIND, 0);
  goap_planner planner = 0;
  Check(goap, goap_planner_create(goap, domain, &planner));
#include "c-api.objects-and-teams.c"
  EXPECT(count == 1 && steps[0].target == 8);
}

static void HasARockCleared(goap_instance* goap) {
  const goap_domain domain = LoadQuarry(goap);
  const goap_id clear = GOAP_ID(GOAP_JOB, 0);
  const goap_world_options quarry = {.size = sizeof quarry, .tags = "rock"};
  const goap_body bodies[] = {{.entity = 1}, {.entity = 8, .tags = 1, .position = {3, 0, 0}}};
  goap_world world = 0;
  Check(goap, goap_world_create(goap, &quarry, &world));
  Check(goap, goap_world_add(goap, world, bodies, 2));
#include "c-api.objects-and-teams.2.c"
  goap_crowd crowd = 0;
  const goap_agent agent = Spawn(goap, &type, &crowd);
  for (int i = 0; i < 10; ++i) Check(goap, goap_crowd_advance(goap, crowd, GOAP_SECOND, NULL));
  goap_value stone;
  Check(goap, goap_agent_get(goap, agent, GOAP_ID(GOAP_FACT, 0), &stone));
  EXPECT(stone.as.whole == 1);
}

int main(void) {
  CatchesUp();
  goap_instance goap = {0};
  EXPECT(goap_open(&goap) == GOAP_OK);
  PlaysAFrameWithoutCallbacks(&goap);
  BuysOvens(&goap);
  PlansAmongRocks(&goap);
  HasARockCleared(&goap);
  remove("crowd.json");
  GoesOnFromItsSave(&goap, 15);
  GoesOnFromItsSave(&goap, 30);
  goap_close(&goap);
  Fishes();
  return 0;
}
