#include <atomic>
#include <cmath>
#include <new>
#include <utility>

#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CCallback : public Host {
 public:
  // A woodcutter that chops by these callbacks.
  goap_agent_type Chopper(Script script) {
    Register({.name = "swing"}, std::move(script));
    Load(kWoodcutter);
    return MakeType({}, {{.action = "chop", .behavior = "swing"}});
  }
};

TEST_F(CCallback, RunsAStartUpdatesAndOneStop) {
  std::vector<std::string> calls;
  const auto note = [&](const std::string& call, const goap_context& context) {
    calls.push_back(call + " at " + std::to_string(context.time / 1000));
  };
  const goap_agent agent =
      Spawn(Chopper({.start = [&](const goap_context& context) { note("start", context); },
                     .update = [&](const goap_context& context, goap_time& wake) -> uint32_t {
                       wake = context.time + context.step_duration;
                       return context.elapsed == 0 ? GOAP_RUNNING_UNTIL : GOAP_SUCCESS;
                     },
                     .stop =
                         [&](const goap_context& context) {
                           note("stop " + std::to_string(context.reason), context);
                         }}));
  Advance(1.5);
  Set(agent, Fact("tired"), FlagOf(true));
  Advance(0);
  EXPECT_THAT(calls,
              ElementsAre("start at 0", "stop 1 at 1000", "start at 1000", "stop 3 at 1500"));
}

TEST_F(CCallback, ReadsArgumentsAsTheyAreNow) {
  const goap_parameter parameters[] = {
      WithSize(goap_parameter{.default_value = RealOf(1), .name = "speed"}),
      WithSize(goap_parameter{
          .flags = GOAP_TARGET | GOAP_REQUIRED, .default_value = EntityOf(0), .name = "to"}),
      WithSize(goap_parameter{.default_value = TextOf("walk"), .name = "gait"})};
  std::string seen;
  Register({.parameter_count = 3, .parameters = parameters, .name = "go"},
           {.update = [&](const goap_context& context, goap_time&) {
             const goap_value* given = context.arguments;
             seen = std::to_string(std::lround(given[0].as.real)) + " to " +
                    std::to_string(given[1].as.entity) + " by " + given[2].as.text;
             return GOAP_RUNNING;
           }});
  bool allowed = true;
  Register({.flags = GOAP_CONDITION, .name = "may"},
           {.update = [&](const goap_context& context, goap_time&) {
             EXPECT_TRUE(Fails(goap_agent_wake(goap, context.agent), GOAP_BUSY, "can only read"));
             return allowed ? GOAP_SUCCESS : GOAP_FAILURE;
           }});
  Load(R"(
blackboard: {haste: 1, foe: entity}
trees: {main: {root: {reactive_sequence: [may, {go: {to: foe, speed: 2 * haste}}]}}}
)");
  const goap_agent agent = Spawn(MakeType({.root = "main"}));
  Advance(1);
  Set(agent, Variable("haste"), WholeOf(4));
  Set(agent, Variable("foe"), EntityOf(7));
  Advance(1);
  EXPECT_EQ(seen, "8 to 7 by walk");
  allowed = false;
  seen.clear();
  Advance(1);
  EXPECT_EQ(seen, "");
}

TEST_F(CCallback, SavesStateByNameAndRestoresItWithoutAStart) {
  int starts = 0;
  const goap_named state[] = {{WholeOf(10), "left"}, {RealOf(0.5), "spoiled"}};
  int64_t left = 0;
  double spoiled = 0;
  Register({.state_count = 2, .state = state, .name = "count"},
           {.start = [&](const goap_context&) { ++starts; },
            .update =
                [&](const goap_context& context, goap_time&) {
                  left = --context.state[0].as.whole;
                  spoiled = std::exchange(context.state[1], RealOf(NAN)).as.real;
                  context.state[1].type = 99;
                  return GOAP_RUNNING;
                }});
  const goap_agent agent = (Load("facts: {}"), Spawn(MakeType({.root = "count"})));
  Advance(1);
  const int64_t at_save = left;
  const std::string save = Save(agent);
  EXPECT_THAT(save, HasSubstr("\"left\""));
  Advance(1, 3);
  Ok(goap_restore(goap, agent, save.c_str(), nullptr));
  Advance(1);
  EXPECT_EQ(left, at_save - 1);
  EXPECT_EQ(spoiled, 0.5);
  EXPECT_EQ(starts, 1);
}

TEST_F(CCallback, PutsUpWithResultsThatMeanNothing) {
  uint32_t result = GOAP_RUNNING_UNTIL;
  int updates = 0;
  Spawn(Chopper({.update = [&](const goap_context&, goap_time& wake) {
    ++updates;
    wake = INT64_MIN;
    return result;
  }}));
  Advance(1, 3);
  EXPECT_EQ(updates, 4);
  result = 77;
  Advance(0.1);
  EXPECT_THAT(Log(), Contains("chop failed: the game says that it failed"));
}

TEST_F(CCallback, ChecksChooseTargetsAndOutcomesChangeFacts) {
  Load(kWoodcutter);
  const auto check = [](void* user, const goap_context* context, goap_check* result) {
    Host& host = *static_cast<Host*>(user);
    result->available = host.Whole(context->agent, "wood") < 20 ? 1 : 0;
    result->target = EntityOf(40);
    result->extra_cost = 0.5;
  };
  const auto outcome = [](void* user, const goap_context* context) -> uint32_t {
    Host& host = *static_cast<Host*>(user);
    int64_t loot = 0;
    host.Ok(goap_agent_random(host.goap, context->agent, 2, 2, &loot));
    host.Ok(goap_agent_add(host.goap, context->agent, host.Fact("wood"), Ptr(WholeOf(loot))));
    EXPECT_GE(host.Whole(context->agent, "wood"), 2);
    return context->target.as.entity == 40 && context->time < 2 * GOAP_SECOND ? 1 : 0;
  };
  const goap_agent agent = Spawn(MakeType(
      {},
      {{.action = "chop", .user = static_cast<Host*>(this), .check = check, .outcome = outcome}}));
  Advance(2);
  EXPECT_THAT(Log(), ::testing::IsSupersetOf(
                         {"planned stock at cost 4.5, starting with chop x3: the goal is new",
                          "chop failed: the game says that it failed"}));
  EXPECT_EQ(Whole(agent, "wood"), 2);
  Set(agent, Fact("wood"), WholeOf(20));
  Ok(goap_agent_order(goap, agent, Ptr(WithSize(goap_goal_options{.wants = "wood > 30"})),
                      nullptr));
  Advance(2);
  EXPECT_THAT(Log(), Contains(HasSubstr("no plan for order 1")));
}

TEST_F(CCallback, CostsThatAreNegativeCountAsZeroAndThoseThatAreNoNumberRuleTheActionOut) {
  Load(kWoodcutter);
  const auto check = [](void* user, const goap_context*, goap_check* result) {
    result->extra_cost = *static_cast<double*>(user);
  };
  for (double cost : {-5.0, -HUGE_VAL, HUGE_VAL, std::nan("")}) {
    const char* const outcome = cost < 0 ? "planned stock at cost 3," : "no plan for stock";
    MakeCrowd();
    Spawn(MakeType({}, {{.action = "chop", .user = &cost, .check = check}}));
    Advance(0);
    EXPECT_THAT(Log(), Contains(HasSubstr(outcome))) << cost;

    MakeCrowd();
    const goap_agent agent = Spawn(MakeType());
    const goap_check given = {.extra_cost = cost, .available = 1};
    Ok(goap_agents_set_checks(goap, &agent, 1, Action("chop"), &given));
    Advance(0);
    EXPECT_THAT(Log(), Contains(HasSubstr(outcome))) << cost;
    EXPECT_THAT(Save(crowd), Not(IsEmpty()));
  }
}

TEST_F(CCallback, OfAWorldMayAnswerWithNumbersThatMeanNothing) {
  Load(kWoodcutter);
  const auto first_log = [&](goap_world_options options) {
    options.tags = "tree";
    MakeWorld(options);
    Place(1, {0, 0, 0});
    Place(2, {5, 0, 0}, 1);
    MakeCrowd();
    Spawn(MakeType({}, {{.tags = "tree", .action = "chop"}}), 1);
    Advance(0.1);
    EXPECT_TRUE(std::isfinite(PositionOf(1).x));
    return Log();
  };
  const auto measure = [](void* user, const goap_vec3*, const goap_vec3*, float) {
    return *static_cast<double*>(user);
  };
  double length = NAN;
  EXPECT_THAT(first_log({.user = &length, .path_length = measure}), Contains(HasSubstr("no plan")));
  length = -7;
  EXPECT_THAT(first_log({.user = &length, .path_length = measure}),
              Contains(HasSubstr("at cost 7,")));
  const auto vanish = [](void*, const goap_move*, goap_vec3* position) -> uint32_t {
    position->x = NAN;
    return GOAP_ARRIVED;
  };
  EXPECT_THAT(first_log({.move = vanish}), Contains(HasSubstr("blocked")));
}

TEST_F(CCallback, ThatPutsAnEntityNowhereLosesItAsATarget) {
  MakeWorld({.position = [](void*, goap_entity entity, goap_vec3* position) {
    position->x = entity == 2 ? NAN : 0;
    return 1U;
  }});
  Load(kWoodcutter);
  Spawn(MakeType({}, {{.safe_zone = EntityOf(2), .action = "chop"}}), 1);
  Advance(0.5, 4);
  EXPECT_THAT(Log(), Contains(::testing::AnyOf(HasSubstr("no plan"), HasSubstr("chop failed"))));
  EXPECT_EQ(Whole(Agents()[0], "wood"), 0);
}

TEST_F(CCallback, RefusesWhatCannotBeDoneInTheMiddleOfAFrame) {
  goap_agent other = 0;
  int visits = 0;
  const goap_agent_type type = Chopper({.update = [&](const goap_context& context, goap_time&) {
    if (context.agent == other || visits++ > 0) return GOAP_RUNNING;
    const char* json = nullptr;
    int64_t number = 0;
    EXPECT_TRUE(Fails(goap_crowd_advance(goap, crowd, 1, nullptr), GOAP_BUSY, "from a callback"));
    EXPECT_TRUE(Fails(goap_close(goap), GOAP_BUSY, "from a callback"));
    EXPECT_TRUE(Fails(goap_save(goap, context.agent, &json), GOAP_BUSY, "from a callback"));
    EXPECT_TRUE(Fails(goap_agent_stop(goap, context.agent), GOAP_BUSY, "from a callback"));
    EXPECT_TRUE(Fails(goap_agent_pause(goap, other), GOAP_BUSY, "only the agent of its context"));
    EXPECT_TRUE(Fails(goap_agent_random(goap, other, 0, 1, &number), GOAP_BUSY, "of that agent"));
    EXPECT_EQ(Whole(other, "wood"), 0);
    return GOAP_RUNNING;
  }});
  const goap_agent agent = Spawn(type);
  other = Spawn(type);
  Advance(1);
  EXPECT_GT(visits, 0);
  EXPECT_TRUE(Fails(goap_agent_halt(goap, agent), GOAP_BUSY, "only a callback"));
}

TEST_F(CCallback, OfAWorldCannotChangeTheEntitiesThatAreBeingSearched) {
  MakeWorld({.user = static_cast<Host*>(this),
             .sees = [](void* user, const goap_vec3*, const goap_vec3*) {
               Host& host = *static_cast<Host*>(user);
               return host.Fails(goap_world_remove(host.goap, host.world, Ptr(goap_entity{2}), 1),
                                 GOAP_BUSY, "a world's callback")
                          ? 1U
                          : 0U;
             }});
  Load("facts: {sees: false}");
  Place(1, {0, 0, 0});
  Place(2, {1, 0, 0});
  const goap_sight sight = WithSize(goap_sight{.feeds = "sees: sees"});
  const goap_agent agent = Spawn(MakeType({.sight_count = 1, .sights = &sight}), 1);
  Advance(1);
  EXPECT_EQ(Get(agent, Fact("sees")).as.flag, 1);
}

TEST_F(CCallback, ThatThrowsLeavesAnInstanceThatCanOnlyBeClosed) {
  const goap_agent agent = Spawn(Chopper(
      {.update = [](const goap_context&, goap_time&) -> uint32_t { throw std::bad_alloc(); }}));
  EXPECT_TRUE(Fails(goap_crowd_advance(goap, crowd, 1, nullptr), GOAP_BROKEN, "only be closed"));
  EXPECT_EQ(goap_agent_wake(goap, agent), GOAP_BROKEN);
  Ok(goap_close(goap));
}

TEST_F(CCallback, CanCreateAnAgentAndDestroyItsOwn) {
  goap_agent_type type = 0;
  goap_agent parent = 0;
  goap_agent child = 0;
  int stops = 0;
  type = Chopper(
      {.update =
           [&](const goap_context& context, goap_time&) {
             if (context.agent != parent || child != 0) return GOAP_RUNNING;
             child = Spawn(type);
             Ok(goap_destroy(goap, parent));
             Ok(goap_destroy(goap, parent));
             EXPECT_EQ(Whole(parent, "wood"), 0);
             return GOAP_RUNNING;
           },
       .stop = [&](const goap_context& context) { stops += context.agent == parent ? 1 : 100; }});
  parent = Spawn(type);
  Advance(1);
  EXPECT_EQ(stops, 1);
  EXPECT_THAT(Agents(), ElementsAre(child));
  EXPECT_EQ(goap_agent_wake(goap, parent), GOAP_BAD_HANDLE);
  EXPECT_THAT(Log(), Contains("chop stopped: the game canceled it"));
}

TEST_F(CCallback, CanDestroyEverythingThatIsInUse) {
  goap_agent_type type = 0;
  int stops = 0;
  type = Chopper({.update =
                      [&](const goap_context&, goap_time&) {
                        for (const goap_handle handle : {crowd, type, domain, registry})
                          Ok(goap_destroy(goap, handle));
                        return GOAP_RUNNING;
                      },
                  .stop =
                      [&](const goap_context& context) {
                        ++stops;
                        Ok(goap_destroy(goap, context.agent));
                      }});
  const goap_agent agent = Spawn(type);
  Spawn(type);
  Advance(1);
  EXPECT_EQ(stops, 2);
  for (const goap_handle handle : {agent, crowd, type, domain, registry}) {
    EXPECT_EQ(goap_destroy(goap, handle), GOAP_BAD_HANDLE);
  }
}

TEST_F(CCallback, OnThreadsReachesOnlyItsOwnAgentAndHasItsOwnMessage) {
  goap_agent bystander = 0;
  std::atomic<int> refusals = 0;
  const goap_agent_type type = Chopper({.update = [&](const goap_context& context, goap_time&) {
    goap_value value = {};
    if (Fails(goap_agent_get(goap, bystander, Fact("wood"), &value), GOAP_BUSY, "its own agent"))
      ++refusals;
    Set(context.agent, Fact("wood"), WholeOf(static_cast<int64_t>(context.entity)));
    if (context.entity % 2 == 0) Ok(goap_destroy(goap, context.agent));
    return GOAP_SUCCESS;
  }});
  MakeCrowd({.threads = 3});
  bystander = Spawn(MakeType({.name = "bystander"}));
  for (goap_entity entity = 10; entity < 410; ++entity) Spawn(type, entity);
  Advance(0);
  EXPECT_GE(refusals, 400);
  const std::vector<goap_agent> left = Agents();
  ASSERT_EQ(left.size(), 201U);
  EXPECT_GT(Whole(left.back(), "wood"), 409);
}

}  // namespace
}  // namespace goap
