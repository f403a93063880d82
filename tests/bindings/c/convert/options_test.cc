// What zero and `GOAP_ZERO` mean in options.

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class COptions : public Host {
 public:
  static constexpr goap_entity kWalker = 1;
  static constexpr goap_entity kTree = 2;

  COptions() {
    MakeWorld({.tags = "tree"});
    Place(kWalker, {0, 0, 0});
    Place(kTree, {5, 0, 0}, 1);
  }

  // Gives a new crowd one woodcutter, who starts 5 from a tree.
  void Send(goap_binding chop, const goap_agent_type_options& type = {}) {
    Ok(goap_world_set(goap, world, &kWalker, 1, GOAP_POSITION, Ptr(goap_vec3{0, 0, 0})));
    chop.action = "chop";
    MakeCrowd();
    Spawn(MakeType(type, {chop}), kWalker);
  }
  float WayWalked(const goap_binding& chop, const goap_agent_type_options& type = {}) {
    Send(chop, type);
    Advance(0.5, 12);
    return PositionOf(kWalker).x;
  }
  double CostOfPlan(const goap_binding& chop) {
    Send(chop);
    Advance(0);
    for (const goap_event& event : Drain()) {
      if (event.kind == GOAP_EVENT_PLAN_MADE) return event.value;
    }
    return -1;
  }
  // The walker's level after the viewer has gone from it to that distance, a microsecond ago.
  uint32_t LevelAt(float distance, goap_crowd_options options) {
    const goap_level levels[] = {WithSize(goap_level{.distance = 10}), WithSize(goap_level{})};
    options.level_count = 2;
    options.levels = levels;
    MakeCrowd(options);
    const goap_agent agent = Spawn(MakeType(), kWalker);
    Ok(goap_crowd_set_viewers(goap, crowd, Ptr(goap_vec3{0, 0, 0}), 1));
    Advance(1.1);
    Ok(goap_crowd_set_viewers(goap, crowd, Ptr(goap_vec3{distance, 0, 0}), 1));
    Ok(goap_crowd_advance(goap, crowd, 1, nullptr));
    return Describe(agent).level;
  }
};

TEST_F(COptions, GiveABindingTheRangeThatItHasInCpp) {
  Load(kWoodcutter);
  const goap_strike strike = [](void*, const goap_context*, goap_entity, double) { return 0U; };
  const auto at_tree = [](void*, const goap_context*, goap_check* check) {
    check->target = EntityOf(kTree);
  };
  EXPECT_FLOAT_EQ(WayWalked({.tags = "tree"}), 4);
  EXPECT_FLOAT_EQ(WayWalked({.safe_zone = EntityOf(kTree)}), 4.5F);
  EXPECT_FLOAT_EQ(WayWalked({.enemies = "tree", .strike = strike}), 3.8F);
  EXPECT_FLOAT_EQ(WayWalked({.check = at_tree}), 0);
  EXPECT_FLOAT_EQ(WayWalked({.range = 2, .check = at_tree}), 3);
  EXPECT_FLOAT_EQ(WayWalked({.range = GOAP_ZERO, .check = at_tree}), 5);
  EXPECT_FLOAT_EQ(WayWalked({.range = GOAP_ZERO, .tags = "tree"}), 5);
}

TEST_F(COptions, ChargeForThePathUnlessItsCostIsZero) {
  Load(kWoodcutter);
  EXPECT_EQ(CostOfPlan({.tags = "tree"}), 4 + 3);
  EXPECT_EQ(CostOfPlan({.path_cost = GOAP_ZERO, .tags = "tree"}), 3);
}

TEST_F(COptions, LetATypeOrAMoodStandStill) {
  Load(kWoodcutter);
  EXPECT_EQ(WayWalked({.tags = "tree"}, {.speed = GOAP_ZERO}), 0);

  goap_builder builder = 0;
  Ok(goap_builder_create(goap, &builder));
  Ok(goap_builder_add_fact(goap, builder, Ptr(WithSize(goap_fact_options{.name = "done"}))));
  Ok(goap_builder_add_variable(
      goap, builder, Ptr(WithSize(goap_variable_options{.flags = GOAP_CHANNEL, .name = "alarm"}))));
  Ok(goap_builder_add_action(
      goap, builder, Ptr(WithSize(goap_action_options{.name = "chop", .effects = "done"}))));
  Ok(goap_builder_add_goal(goap, builder,
                           Ptr(WithSize(goap_goal_options{.name = "finish", .wants = "done"}))));
  Ok(goap_builder_add_mood(goap, builder,
                           Ptr(WithSize(goap_mood_options{
                               .speed = GOAP_ZERO, .name = "fear", .raised_by = "on alarm"}))));
  Create({.builder = builder});
  Send({.tags = "tree"});
  Advance(1);
  Ok(goap_agent_send(goap, Agents()[0], Variable("alarm"), nullptr));
  Advance(1, 2);
  EXPECT_EQ(PositionOf(kWalker).x, 1);
}

TEST_F(COptions, LetLevelsChangeAtOnceAndAtTheirVeryEdge) {
  Load(kWoodcutter);
  EXPECT_EQ(LevelAt(50, {}), 0U);
  EXPECT_EQ(LevelAt(50, {.review_every = GOAP_ZERO}), 1U);
  EXPECT_EQ(LevelAt(10.5F, {.review_every = GOAP_ZERO}), 0U);
  EXPECT_EQ(LevelAt(10.5F, {.review_every = GOAP_ZERO, .hysteresis = GOAP_ZERO}), 1U);
}

TEST_F(COptions, SayHowLongAnActionWaitsForWhatItExpects) {
  Load(
      "{facts: {rain: false}, actions: {pray: {duration: 1, expects: [rain]}}, goals: {wet: "
      "{wants: [rain]}}}");
  const auto gives_up_at = [&](goap_time expects) -> goap_time {
    MakeCrowd();
    Spawn(MakeType({.back_off_expects = expects}));
    Advance(30);
    for (const goap_event& event : Drain()) {
      if (event.reason == GOAP_REASON_IN_VAIN) return event.time;
    }
    return GOAP_NEVER;
  };
  EXPECT_EQ(gives_up_at(0) - gives_up_at(3 * GOAP_SECOND), 7 * GOAP_SECOND);
}

TEST_F(COptions, LetACheckPassOverATargetThatIsOutOfReach) {
  const auto walled = [](void*, const goap_move* move, goap_vec3* position) -> uint32_t {
    if (move->destination.x > 0) return GOAP_BLOCKED;
    *position = move->destination;
    return GOAP_ARRIVED;
  };
  const auto nearest = [](void* user, const goap_context* context, goap_check* check) {
    const Host& host = *static_cast<Host*>(user);
    uint32_t avoids = 0;
    host.Ok(goap_agent_avoids(host.goap, context->agent, Ptr(PointOf({5, 0, 0})), &avoids));
    check->target = PointOf({avoids != 0 ? -9.0F : 5.0F, 0, 0});
  };
  MakeWorld({.move = walled});
  Place(kWalker, {0, 0, 0});
  Load(kWoodcutter);
  EXPECT_EQ(WayWalked({.range = 1, .user = this, .check = nearest}), -9);
  EXPECT_EQ(Whole(Agents()[0], "wood"), 3);
  uint32_t avoids = 0;
  EXPECT_TRUE(Fails(goap_agent_avoids(goap, Agents()[0], Ptr(EntityOf(kTree)), &avoids), GOAP_BUSY,
                    "only a callback"));
}

TEST_F(COptions, RefuseAnActionWhoseBehaviorIsInNoRegistry) {
  Load("{facts: {done: false}, actions: {work: {effects: [done], behavior: hammer}}}");
  goap_agent_type type = 0;
  EXPECT_TRUE(Fails(TryType({}, {}, &type), GOAP_BAD_CONTENT, "hammer"));
}

TEST_F(COptions, RefuseZeroWhereItMakesNoSense) {
  Load(kWoodcutter);
  goap_agent_type type = 0;
  EXPECT_TRUE(
      Fails(TryType({.check_retry = GOAP_ZERO}, {}, &type), GOAP_BAD_CONTENT, "check_retry"));
  EXPECT_TRUE(
      Fails(goap_crowd_set_budget(goap, MakeCrowd(), GOAP_ZERO, 0), GOAP_BAD_ARGUMENT, "agents"));
}

}  // namespace
}  // namespace goap
