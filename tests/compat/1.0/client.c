// A game written against the C interface of release 1.0. Never edit it: every later library must
// run it as it is. It passes each struct that has a size, and each array of them with two entries.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "goap/goap.h"

#define EXPECT(condition) Expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == GOAP_OK)

enum { kFirstHand = 1, kSecondHand = 2, kBuoy = 3 };

static const char kFerry[] =
    "facts:\n"
    "  coins: {start: 0, shared: true}\n"
    "  waiting: {start: 0, max: 20, clamp: true, shared: true}\n"
    "  aboard: false\n"
    "  at: {one_of: [quay, island]}\n"
    "actions:\n"
    "  board: {duration: 2, needs: [at == quay, not aboard], effects: [aboard]}\n"
    "  cross: {cost: 3, duration: 5, needs: [at == quay, aboard], effects: [at = island]}\n"
    "  land: {duration: 1, needs: [at == island, aboard], effects: [not aboard, coins += 4]}\n"
    "  return: {cost: 3, duration: 2, needs: [at == island], effects: [at = quay]}\n"
    "goals:\n"
    "  earn: {wants: [coins >= old(coins) + 4]}\n"
    "timers:\n"
    "  arrivals: {every: 30, effects: [waiting += 1], shared: true}\n";

static goap_instance instance;
static goap_instance* const goap = &instance;

static void Expect(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "client.c:%d: expected %s\n%s\n", line, condition, goap_message(goap));
  exit(1);
}

static goap_id Find(goap_domain domain, uint32_t kind, const char* name) {
  goap_id id = 0;
  OK(goap_domain_find(goap, domain, kind, name, &id));
  return id;
}

static goap_value Get(goap_agent agent, goap_id id) {
  goap_value value;
  OK(goap_agent_get(goap, agent, id, &value));
  return value;
}

static goap_value Whole(int64_t number) {
  const goap_value value = {.type = GOAP_WHOLE, .as.whole = number};
  return value;
}

static goap_agent Spawn(goap_crowd crowd, goap_agent_type type, goap_group group,
                        goap_entity body) {
  const goap_agent_options options = {
      .size = sizeof options, .type = type, .group = group, .entity = body};
  goap_agent agent = 0;
  OK(goap_agent_create(goap, crowd, &options, &agent));
  return agent;
}

static void Play(goap_crowd crowd, int seconds) {
  for (int i = 0; i < 4 * seconds; ++i) OK(goap_crowd_advance(goap, crowd, GOAP_SECOND / 4, NULL));
}

// Drains the crowd, and returns how many events were of that kind.
static int CountEvents(goap_crowd crowd, uint32_t kind, goap_event* last) {
  uint32_t count = 0;
  goap_crowd_drain(goap, crowd, NULL, 0, &count);
  goap_event* events = calloc(count + 1, sizeof *events);
  OK(goap_crowd_drain(goap, crowd, events, count, &count));
  int found = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (events[i].kind != kind) continue;
    *last = events[i];
    ++found;
  }
  free(events);
  return found;
}

static void Plans(goap_domain domain) {
  const goap_id cross = Find(domain, GOAP_ACTION, "cross");
  EXPECT(cross == GOAP_ID(GOAP_ACTION, 1));
  goap_info info = {.size = sizeof info};
  OK(goap_domain_describe(goap, domain, Find(domain, GOAP_FACT, "waiting"), &info));
  EXPECT(info.flags == (GOAP_SHARED | GOAP_CLAMP) && info.max.as.whole == 20);
  EXPECT(strcmp(info.name, "waiting") == 0 && info.size == sizeof info);

  goap_planner planner = 0;
  OK(goap_planner_create(goap, domain, &planner));
  goap_request request = {.size = sizeof request, .goal = Find(domain, GOAP_GOAL, "earn")};
  goap_plan plan = {.size = sizeof plan};
  OK(goap_planner_find(goap, planner, &request, 1, &plan));
  while (plan.status == GOAP_PLAN_SEARCHING) OK(goap_planner_find(goap, planner, NULL, 1, &plan));
  EXPECT(plan.status == GOAP_PLAN_FOUND && plan.optimal && plan.cost == 5);
  goap_step steps[3];
  uint32_t count = 0;
  EXPECT(goap_planner_steps(goap, planner, steps, 2, &count) == GOAP_SHORT_BUFFER && count == 3);
  OK(goap_planner_steps(goap, planner, steps, 3, &count));
  EXPECT(steps[1].action == cross && steps[1].times == 1);

  const goap_setting storm = {.id = cross, .value = {.type = GOAP_FLAG, .as.flag = 0}};
  request.settings = &storm;
  request.setting_count = 1;
  OK(goap_planner_find(goap, planner, &request, 0, &plan));
  EXPECT(plan.status == GOAP_PLAN_UNREACHABLE);
  const char* why = NULL;
  OK(goap_domain_explain(goap, domain, &request, 0, &why));
  EXPECT(why[0] != '\0');

  OK(goap_destroy(goap, planner));
  EXPECT(goap_planner_find(goap, planner, &request, 0, &plan) == GOAP_BAD_HANDLE);
}

// A round trip takes 10 seconds, and the first fare comes after 8.
static void Idles(goap_domain domain) {
  const goap_id coins = Find(domain, GOAP_FACT, "coins");
  const goap_id land = Find(domain, GOAP_ACTION, "land");
  const goap_agent_type_options kind = {.size = sizeof kind, .domain = domain, .name = "ferry"};
  const goap_crowd_options options = {.size = sizeof options};
  goap_agent_type type = 0;
  goap_crowd crowd = 0;
  goap_group line = 0;
  OK(goap_agent_type_create(goap, &kind, &type));
  OK(goap_crowd_create(goap, &options, &crowd));
  OK(goap_group_create(goap, crowd, type, &line));
  const goap_agent ferry = Spawn(crowd, 0, line, 7);

  goap_frame_report frame = {.size = sizeof frame};
  OK(goap_crowd_advance(goap, crowd, 3 * GOAP_SECOND, &frame));
  EXPECT(frame.time == 3 * GOAP_SECOND && frame.event_count > 0);
  const char* json = NULL;
  OK(goap_save(goap, crowd, &json));
  const size_t length = strlen(json) + 1;
  char* save = memcpy(malloc(length), json, length);
  Play(crowd, 60);
  goap_event event = {0};
  EXPECT(CountEvents(crowd, GOAP_EVENT_GOAL_REACHED, &event) == 6);
  EXPECT(event.agent == ferry && event.entity == 7 && event.time == 58 * GOAP_SECOND);

  const char* notes = NULL;
  OK(goap_restore(goap, crowd, save, &notes));
  EXPECT(notes[0] == '\0' && Get(ferry, coins).as.whole == 0);
  save[length / 2] = '\0';
  EXPECT(goap_restore(goap, crowd, save, NULL) == GOAP_BAD_CONTENT);
  free(save);

  goap_summary summary = {.size = sizeof summary};
  OK(goap_crowd_catch_up(goap, crowd, 3600 * GOAP_SECOND, 50, &summary));
  while (!summary.finished) OK(goap_crowd_catch_up(goap, crowd, 0, 1000, &summary));
  goap_tally tallies[4];
  uint32_t count = 0;
  OK(goap_crowd_tallies(goap, crowd, type, tallies, 4, &count));
  EXPECT(summary.elapsed == 3600 * GOAP_SECOND && tallies[GOAP_ID_INDEX(land)].completed == 360);
  EXPECT(Get(ferry, coins).as.whole == 1440 && Get(ferry, land).as.whole == 360);

  const goap_agent both[] = {ferry, Spawn(crowd, 0, line, 8)};
  int64_t waiting[2];
  OK(goap_agents_get(goap, both, 2, Find(domain, GOAP_FACT, "waiting"), GOAP_WHOLE, waiting));
  EXPECT(waiting[0] == 20 && waiting[1] == 20);
  const goap_value debt = Whole(-1);
  EXPECT(goap_agent_set(goap, ferry, coins, &debt) == GOAP_REFUSED);
  const goap_goal_options errand = {.size = sizeof errand, .wants = "aboard", .priority = "9"};
  goap_id order = 0;
  OK(goap_agent_order(goap, both[1], &errand, &order));
  Play(crowd, 1);
  goap_agent_info infos[2] = {{.size = sizeof(goap_agent_info)}};
  OK(goap_agents_describe(goap, both, 2, infos));
  EXPECT(infos[0].action == Find(domain, GOAP_ACTION, "cross") && infos[0].group == line);
  EXPECT(infos[0].step_elapsed == 2 * GOAP_SECOND && infos[0].step_duration == 5 * GOAP_SECOND);
  EXPECT(infos[1].goal == order && GOAP_ID_IS_ORDER(order) && infos[1].entity == 8);
  OK(goap_agent_cancel_order(goap, both[1], order));
  EXPECT(goap_agent_cancel_order(goap, both[1], order) == GOAP_NOT_FOUND);

  OK(goap_destroy(goap, line));
  EXPECT(goap_agent_wake(goap, ferry) == GOAP_BAD_HANDLE);
}

// Takes `turns` times `pause` seconds.
static uint32_t Wind(void* user, const goap_context* context, goap_time* wake) {
  goap_value* until = &context->state[0];
  if (until->as.whole == 0) {
    const double seconds = (double)context->arguments[0].as.whole * context->arguments[1].as.real;
    until->as.whole = context->time + (goap_time)(seconds * GOAP_SECOND);
  }
  *wake = until->as.whole;
  if (context->time < *wake) return GOAP_RUNNING_UNTIL;
  ++*(int*)user;
  return GOAP_SUCCESS;
}

static uint32_t AddNode(goap_builder builder, const char* kind, const char* name,
                        goap_value value) {
  const goap_named argument = {.name = name, .value = value};
  uint32_t node = 0;
  OK(goap_builder_add_node(goap, builder, 0, kind, &argument, 1, &node));
  return node;
}

// A keeper winds the lamp whenever the horn sounds.
static void RunsAMachine(void) {
  int windings = 0;
  const goap_parameter parameters[] = {
      {.size = sizeof(goap_parameter), .name = "turns", .default_value = Whole(1)},
      {.size = sizeof(goap_parameter),
       .name = "pause",
       .default_value = {.type = GOAP_REAL, .as.real = 0.5}}};
  const goap_named until = {.name = "until", .value = Whole(0)};
  const goap_behavior_options wind = {.size = sizeof wind,
                                      .name = "wind",
                                      .parameters = parameters,
                                      .parameter_count = 2,
                                      .state = &until,
                                      .state_count = 1,
                                      .user = &windings,
                                      .update = Wind};
  const goap_registry_options stock = {.size = sizeof stock, .flags = GOAP_STOCK};
  goap_domain_options source = {.size = sizeof source, .effort = GOAP_ZERO};
  OK(goap_registry_create(goap, &stock, &source.registry));
  OK(goap_registry_add(goap, source.registry, &wind));

  OK(goap_builder_create(goap, &source.builder));
  const goap_builder builder = source.builder;
  const goap_fact_options oil = {.size = sizeof oil, .name = "oil", .start = Whole(10)};
  const goap_variable_options horn = {.size = sizeof horn, .flags = GOAP_CHANNEL, .name = "horn"};
  const goap_action_options fill = {.size = sizeof fill, .name = "fill", .effects = "oil += 5"};
  const goap_goal_options full = {.size = sizeof full, .name = "full", .wants = "oil >= 20"};
  const goap_timer_options burn = {
      .size = sizeof burn, .name = "burn", .every = 2 * GOAP_SECOND, .effects = "oil -= 1"};
  const goap_mood_options alarm = {
      .size = sizeof alarm, .name = "alarm", .half_life = 4 * GOAP_SECOND, .raised_by = "on horn"};
  OK(goap_builder_add_fact(goap, builder, &oil));
  OK(goap_builder_add_variable(goap, builder, &horn));
  OK(goap_builder_add_action(goap, builder, &fill));
  OK(goap_builder_add_goal(goap, builder, &full));
  OK(goap_builder_add_timer(goap, builder, &burn));
  OK(goap_builder_add_mood(goap, builder, &alarm));
  const goap_tree_options chore = {
      .size = sizeof chore, .name = "chore", .root = AddNode(builder, "wind", "turns", Whole(6))};
  OK(goap_builder_add_tree(goap, builder, &chore));
  const goap_value name = {.type = GOAP_TEXT, .as.text = "chore"};
  const goap_machine_state states[] = {{.size = sizeof(goap_machine_state), .name = "asleep"},
                                       {.size = sizeof(goap_machine_state),
                                        .name = "busy",
                                        .update = AddNode(builder, "subtree", "tree", name)}};
  const goap_transition transitions[] = {
      {.size = sizeof(goap_transition), .from = "asleep", .to = "busy", .on = "horn"},
      {.size = sizeof(goap_transition),
       .from = "busy",
       .to = "asleep",
       .after = GOAP_AFTER_SUCCESS}};
  const goap_machine_options night = {.size = sizeof night,
                                      .name = "night",
                                      .states = states,
                                      .state_count = 2,
                                      .transitions = transitions,
                                      .transition_count = 2};
  OK(goap_builder_add_machine(goap, builder, &night));

  goap_agent_type_options kind = {.size = sizeof kind, .root = "night"};
  const goap_crowd_options options = {.size = sizeof options};
  goap_agent_type type = 0;
  goap_crowd crowd = 0;
  OK(goap_domain_create(goap, &source, &kind.domain));
  OK(goap_agent_type_create(goap, &kind, &type));
  OK(goap_crowd_create(goap, &options, &crowd));
  const goap_agent keeper = Spawn(crowd, type, 0, 0);
  Play(crowd, 1);
  OK(goap_agent_send(goap, keeper, Find(kind.domain, GOAP_VARIABLE, "horn"), NULL));
  Play(crowd, 2);
  EXPECT(windings == 0);
  Play(crowd, 2);
  const double level = Get(keeper, Find(kind.domain, GOAP_MOOD, "alarm")).as.real;
  EXPECT(windings == 1 && level > 0.499 && level < 0.501);
  OK(goap_agent_tap(goap, keeper, Find(kind.domain, GOAP_ACTION, "fill")));
  goap_value twice;
  OK(goap_agent_evaluate(goap, keeper, "2 * oil", &twice));
  EXPECT(twice.type == GOAP_WHOLE && twice.as.whole == 2 * (10 - 2 + 5));
  OK(goap_destroy(goap, crowd));
}

static void CountCall(void* user, const goap_context* context) {
  *(int*)user += context->entity == kFirstHand;
}

static uint32_t Salvage(void* user, const goap_context* context) {
  const goap_value found = Whole(3);
  return goap_agent_add(goap, context->agent, *(const goap_id*)user, &found) == GOAP_OK;
}

// Two hands see a buoy, and the nearer one goes to mend it.
static void ActsInAWorld(void) {
  const goap_domain_options source = {
      .size = sizeof source,
      .text =
          "facts: {mended: false, brass: 0, sees: false, crowded: false, knows: false, leads: "
          "false}\n"
          "actions: {mend: {effects: [mended]}, strip: {needs: [mended], effects: [brass += 1]}}\n"
          "goals: {profit: {wants: [brass >= 1]}}\n"};
  const goap_memory shared = {.size = sizeof shared, .capacity = 8};
  const goap_world_options sea = {
      .size = sizeof sea, .tags = "buoy, hand", .squad_memory = &shared};
  goap_domain domain = 0;
  goap_world world = 0;
  OK(goap_domain_create(goap, &source, &domain));
  OK(goap_world_create(goap, &sea, &world));
  const goap_body bodies[] = {{.entity = kFirstHand, .tags = 2},
                              {.entity = kSecondHand, .tags = 2, .position = {-40, 0, 0}},
                              {.entity = kBuoy, .tags = 1, .position = {5, 0, 0}}};
  OK(goap_world_add(goap, world, bodies, 3));
  const goap_entity hands[] = {kFirstHand, kSecondHand};
  const uint64_t squads[] = {1, 1};
  OK(goap_world_set(goap, world, hands, 2, GOAP_SQUAD, squads));

  goap_id brass = Find(domain, GOAP_FACT, "brass");
  int looks[2] = {0, 0};
  const goap_binding actions[] = {
      {.size = sizeof(goap_binding),
       .action = "mend",
       .flags = GOAP_REPORTED | GOAP_RESERVE,
       .tags = "buoy",
       .radius = 20},
      {.size = sizeof(goap_binding), .action = "strip", .user = &brass, .outcome = Salvage}};
  const goap_sensor sensors[] = {
      {.size = sizeof(goap_sensor), .name = "often", .user = &looks[0], .sense = CountCall},
      {.size = sizeof(goap_sensor),
       .name = "seldom",
       .every = 2 * GOAP_SECOND,
       .user = &looks[1],
       .sense = CountCall}};
  const goap_sight sights[] = {
      {.size = sizeof(goap_sight), .name = "buoys", .tags = "buoy", .feeds = "sees: sees"},
      {.size = sizeof(goap_sight), .name = "hands", .tags = "hand", .feeds = "sees: crowded"}};
  const goap_memory memory = {.size = sizeof memory, .feeds = "remembers: knows"};
  const goap_squad_member member = {.size = sizeof member, .feeds = "leads: leads"};
  const goap_agent_type_options kind = {.size = sizeof kind,
                                        .domain = domain,
                                        .world = world,
                                        .speed = 2,
                                        .actions = actions,
                                        .action_count = 2,
                                        .sensors = sensors,
                                        .sensor_count = 2,
                                        .sights = sights,
                                        .sight_count = 2,
                                        .memory = &memory,
                                        .squad_member = &member};
  const goap_level levels[] = {{.size = sizeof(goap_level), .distance = 30},
                               {.size = sizeof(goap_level), .every = GOAP_SECOND}};
  const goap_crowd_options options = {
      .size = sizeof options, .world = world, .levels = levels, .level_count = 2};
  goap_agent_type type = 0;
  goap_crowd crowd = 0;
  OK(goap_agent_type_create(goap, &kind, &type));
  OK(goap_crowd_create(goap, &options, &crowd));
  OK(goap_crowd_set_viewers(goap, crowd, &bodies[2].position, 1));
  const goap_agent agents[] = {Spawn(crowd, type, 0, kFirstHand),
                               Spawn(crowd, type, 0, kSecondHand)};
  Play(crowd, 4);

  goap_event event = {0};
  EXPECT(CountEvents(crowd, GOAP_EVENT_PERFORM, &event) == 1);
  EXPECT(event.agent == agents[0] && event.payload.as.entity == kBuoy);
  goap_vec3 position;
  goap_entity holder = 0;
  OK(goap_world_get(goap, world, hands, 1, GOAP_POSITION, &position));
  OK(goap_world_get(goap, world, &bodies[2].entity, 1, GOAP_HOLDER, &holder));
  EXPECT(position.x > 3.99F && position.x < 4.01F && holder == kFirstHand);
  goap_value senses;
  OK(goap_agent_evaluate(goap, agents[0], "sees and knows and leads and not crowded", &senses));
  EXPECT(senses.as.flag && looks[0] > looks[1] && looks[1] > 0);
  goap_agent_info far = {.size = sizeof far};
  OK(goap_agents_describe(goap, &agents[1], 1, &far));
  EXPECT(far.level == 1 && far.action == 0);

  goap_sighting sighting;
  OK(goap_squad_recall(goap, crowd, 1, kBuoy, &sighting));
  EXPECT(sighting.position.x == 5);
  const goap_squad_order_options hold = {.size = sizeof hold, .kind = GOAP_SQUAD_ORDER_HOLD};
  OK(goap_squad_order(goap, crowd, 1, &hold));

  const goap_report report = {.agent = event.agent, .action = event.action, .succeeded = 1};
  OK(goap_agents_report(goap, &report, 1));
  Play(crowd, 1);
  EXPECT(Get(agents[0], brass).as.whole == 3);
  EXPECT(goap_agents_report(goap, &report, 1) == GOAP_REFUSED);
  OK(goap_destroy(goap, crowd));
}

int main(void) {
  EXPECT(goap_version() / 10000 == 1 && goap_version() >= GOAP_VERSION);
  OK(goap_open(goap));
  goap_domain_options source = {.size = sizeof source, .text = "facts: ["};
  goap_domain domain = 0;
  EXPECT(goap_domain_create(goap, &source, &domain) == GOAP_BAD_CONTENT);
  source.text = kFerry;
  OK(goap_domain_create(goap, &source, &domain));
  Plans(domain);
  Idles(domain);
  RunsAMachine();
  ActsInAWorld();
  OK(goap_close(goap));
  return 0;
}
