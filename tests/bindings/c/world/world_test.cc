#include <cmath>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

using CWorld = Host;

TEST_F(CWorld, KeepsEntitiesAndFindsTheNearest) {
  MakeWorld({.axes = GOAP_XZ});
  const goap_body bodies[] = {{1, 1, {3, 9, 0}}, {2, 1, {1, 0, 0}}, {2, 1, {}}, {3, 2, {}}};
  EXPECT_TRUE(Fails(goap_world_add(goap, world, bodies, 4), GOAP_REFUSED,
                    "entry 2: entity 2 is in the world already"));
  goap_neighbor found[4];
  uint32_t count = 0;
  Ok(goap_world_nearest(goap, world, Ptr(goap_area{.tags = 1, .radius = INFINITY}), found, 4,
                        &count));
  ASSERT_EQ(count, 2U);
  EXPECT_EQ(found[1].entity, 1U);
  EXPECT_EQ(found[1].distance, 3);

  const goap_entity entities[] = {1, 2};
  const goap_vec3 positions[] = {{NAN, 0, 0}, {7, 0, 0}};
  EXPECT_TRUE(Fails(goap_world_set(goap, world, entities, 2, GOAP_POSITION, positions),
                    GOAP_REFUSED, "not finite"));
  const std::string save = Save(world);
  Ok(goap_world_remove(goap, world, entities, 2));
  EXPECT_TRUE(
      Fails(goap_world_remove(goap, world, entities, 1), GOAP_NOT_FOUND, "entity 1 is not"));
  Ok(goap_restore(goap, world, save.c_str(), nullptr));
  EXPECT_EQ(PositionOf(1).x, 3);
  EXPECT_EQ(PositionOf(2).x, 7);
}

TEST_F(CWorld, StaysAsItWasAfterASaveThatIsDamagedInPart) {
  MakeWorld();
  std::string save = Save(world);
  save.replace(save.find("\"squads\""), 8, "\"squids\"");
  Place(1, {4, 0, 0});
  EXPECT_EQ(goap_restore(goap, world, save.c_str(), nullptr), GOAP_BAD_CONTENT);
  EXPECT_EQ(PositionOf(1).x, 4);
}

TEST_F(CWorld, RunsStockBehaviorsThatStrikeAndDraw) {
  MakeWorld();
  MakeRegistry(
      {.flags = GOAP_STOCK,
       .user = static_cast<Host*>(this),
       .strike = [](void* user, const goap_context* context, goap_entity target, double damage) {
         Host& host = *static_cast<Host*>(user);
         EXPECT_EQ(context->entity, 1U);
         EXPECT_EQ(damage, 3);
         host.Ok(goap_world_remove(host.goap, host.world, &target, 1));
         return 1U;
       }});
  Load(R"(
trees:
  hunt:
    root:
      sequence: [{chase: {target: 2}}, {attack: {target: 2, damage: 3}}, {stay: {activity: cheer}}]
)");
  Place(1, {0, 0, 0});
  Place(2, {4, 0, 0});
  MakeCrowd({.flags = GOAP_DRAWS});
  Spawn(MakeType({.root = "hunt"}), 1);
  Advance(1);
  goap_shape shapes[32];
  uint32_t count = 0;
  Ok(goap_crowd_shapes(goap, crowd, shapes, 32, &count));
  EXPECT_THAT(std::vector(shapes, shapes + count),
              Contains(::testing::Field(&goap_shape::kind, GOAP_SHAPE_CIRCLE)));
  Advance(1, 4);
  const char* activity = nullptr;
  Ok(goap_world_get(goap, world, Ptr(goap_entity{1}), 1, GOAP_ACTIVITY,
                    static_cast<void*>(&activity)));
  EXPECT_STREQ(activity, "cheer");
}

TEST_F(CWorld, TravelsByTheHostsMoverAndDrawsTheHostsShapes) {
  int halts = 0;
  MakeWorld({.user = &halts,
             .move = [](void*, const goap_move* move, goap_vec3* position) -> uint32_t {
               position->y += move->elapsed > 0 ? move->speed : 0;
               return position->y < 4 ? GOAP_MOVING : 99;
             },
             .halt = [](void* user, goap_entity) { ++*static_cast<int*>(user); }});
  uint32_t status = GOAP_MOVING;
  Register({.name = "climb"}, {.update = [&](const goap_context& context, goap_time&) {
             Ok(goap_agent_move_toward(goap, context.agent, Ptr(PointOf({9, 0, 0})), 1, &status));
             if (status == GOAP_BLOCKED) Ok(goap_agent_halt(goap, context.agent));
             Ok(goap_agent_draw(goap, context.agent,
                                Ptr(goap_shape{.kind = GOAP_SHAPE_POINT, .label = "here"})));
             return GOAP_RUNNING;
           }});
  Load("facts: {}");
  Place(1, {0, 0, 0});
  MakeCrowd({.flags = GOAP_DRAWS});
  Spawn(MakeType({.speed = 2, .root = "climb"}), 1);
  Advance(1, 2);
  EXPECT_EQ(PositionOf(1).y, 2);
  EXPECT_EQ(status, GOAP_BLOCKED);
  EXPECT_EQ(halts, 1);
  goap_shape shape = {};
  uint32_t count = 0;
  Ok(goap_crowd_shapes(goap, crowd, &shape, 1, &count));
  EXPECT_STREQ(shape.label, "here");
}

TEST_F(CWorld, SeesByTheHostsQueryAndLineOfSight) {
  static constexpr goap_neighbor kOthers[] = {{2, {1, 0, 0}}, {3, {0, 0, 2}}, {4, {50, 0, 0}}};
  MakeWorld(
      {.position = [](void*, goap_entity, goap_vec3*) { return 1U; },
       .query =
           [](void*, const goap_area*, const goap_neighbor** found) {
             *found = kOthers;
             return 3U;
           },
       .sees = [](void*, const goap_vec3*, const goap_vec3* to) { return to->x == 1 ? 0U : 1U; }});
  Load("{facts: {ticks: 0}, blackboard: {foe: entity, sure: 0.0}}");
  const goap_sight sight = WithSize(goap_sight{.feeds = "entity: foe"});
  const goap_memory memory = WithSize(goap_memory{.feeds = "confidence: sure"});
  const goap_sensor sensor = WithSize(goap_sensor{
      .every = GOAP_SECOND,
      .user = static_cast<Host*>(this),
      .sense = [](void* user, const goap_context* context) {
        Host& host = *static_cast<Host*>(user);
        host.Ok(goap_agent_add(host.goap, context->agent, host.Fact("ticks"), Ptr(WholeOf(1))));
      }});
  const goap_agent agent = Spawn(MakeType({.sensor_count = 1,
                                           .sight_count = 1,
                                           .sensors = &sensor,
                                           .sights = &sight,
                                           .memory = &memory}),
                                 1);
  Advance(3);
  EXPECT_EQ(Get(agent, Variable("foe")).as.entity, 3U);
  EXPECT_GT(Get(agent, Variable("sure")).as.real, 0.9);
  EXPECT_EQ(Whole(agent, "ticks"), 4);
  EXPECT_TRUE(Fails(goap_world_add(goap, world, nullptr, 0), GOAP_BAD_ARGUMENT, "the host keeps"));

  goap_agent_type type = 0;
  const goap_sight misspelled = WithSize(goap_sight{.feeds = "entty: foe"});
  EXPECT_TRUE(Fails(TryType({.sight_count = 1, .sights = &misspelled}, {}, &type),
                    GOAP_BAD_ARGUMENT, "count, distance, entity, position, sees"));
}

TEST_F(CWorld, ReservesTargets) {
  MakeWorld({.tags = "rock, tree"});
  Load(kWoodcutter);
  const goap_agent_type type =
      MakeType({}, {{.flags = GOAP_RESERVE, .range = 1, .tags = "tree", .action = "chop"}});
  Place(10, {5, 0, 0}, 2);
  Place(11, {8, 0, 0}, 2);
  Place(1, {0, 0, 0});
  Place(2, {0, 0, 0});
  const goap_agent first = Spawn(type, 1);
  Spawn(type, 2);
  Advance(0.5, 2);
  const goap_entity trees[] = {10, 11};
  goap_entity holders[2];
  Ok(goap_world_get(goap, world, trees, 2, GOAP_HOLDER, holders));
  EXPECT_THAT(holders, ElementsAre(1, 2));
  Ok(goap_destroy(goap, first));
  Ok(goap_world_get(goap, world, trees, 2, GOAP_HOLDER, holders));
  EXPECT_THAT(holders, ElementsAre(0, 2));
}

TEST_F(CWorld, GivesSquadsOrdersFiguresAndAMemory) {
  MakeWorld(
      {.figures = "health", .squad_memory = Ptr(WithSize(goap_memory{.half_life = GOAP_SECOND}))});
  Load(R"(
facts: {health: 10, order: {one_of: [none, flank]}}
blackboard: {team: 0.0, spot: point, foe: entity}
channels: {orders: text}
)");
  const goap_squad_member member = WithSize(goap_squad_member{
      .feeds =
          "orders: orders, order: order, order_position: spot, health.mean: team, entity: foe"});
  const goap_agent_type type = MakeType({.squad_member = &member});
  const goap_entity entities[] = {1, 2};
  const uint64_t squads[] = {7, 7};
  for (const goap_entity entity : {1, 2, 9}) Place(entity, {0, 0, 0});
  Ok(goap_world_set(goap, world, entities, 2, GOAP_SQUAD, squads));
  Ok(goap_world_set(goap, world, &entities[1], 1, GOAP_RANK, Ptr(0U)));
  uint32_t ranks[2];
  Ok(goap_world_get(goap, world, entities, 2, GOAP_RANK, ranks));
  EXPECT_THAT(ranks, ElementsAre(1, 0));
  const goap_agent follower = Spawn(type, 1);
  const goap_agent leader = Spawn(type, 2);
  Set(leader, Fact("health"), WholeOf(20));

  Ok(goap_squad_order(goap, crowd, 7,
                      Ptr(WithSize(goap_squad_order_options{
                          .kind = GOAP_SQUAD_ORDER_FLANK, .position = {3, 0, 0}, .first = 1}))));
  Ok(goap_squad_report(goap, crowd, 7, Ptr(goap_sighting{9, {5, 0, 0}, 1})));
  Advance(0.25, 4);
  EXPECT_EQ(Get(follower, Fact("order")).as.choice, 1U);
  EXPECT_EQ(Get(leader, Fact("order")).as.choice, 0U);
  EXPECT_EQ(Get(follower, Variable("spot")).as.point.x, 3);
  EXPECT_EQ(Get(follower, Variable("team")).as.real, 15);
  EXPECT_EQ(Get(leader, Variable("foe")).as.entity, 9U);
  goap_figure figure = {};
  Ok(goap_squad_figure(goap, crowd, 7, "health", &figure));
  EXPECT_EQ(figure.sum, 30);
  goap_sighting sighting = {};
  Ok(goap_squad_recall(goap, crowd, 7, 9, &sighting));
  EXPECT_NEAR(sighting.confidence, 0.5, 1e-6);
  EXPECT_TRUE(
      Fails(goap_squad_figure(goap, crowd, 8, "health", &figure), GOAP_NOT_FOUND, "squad 8"));
}

}  // namespace
}  // namespace goap
