#include <set>
#include <thread>
#include <tuple>

#include "tests/bindings/c/host.h"
#include "tests/support/platform.h"

namespace goap {
namespace {

using CCrowd = Host;

constexpr char kMiners[] = R"(
facts: {gold: 0, hoard: {start: 0, shared: true}}
actions: {dig: {duration: 2, effects: [gold += 1, hoard += 1]}}
goals: {more: {wants: [gold >= old(gold) + 1]}}
)";

TEST_F(CCrowd, GivesTheSameEventsOnTheHostsThreads) {
  GOAP_NEEDS_THREADS();
  const goap_agent_type type =
      (Load(kWoodcutter), MakeType({}, {{.flags = GOAP_REPORTED, .action = "rest"}}));
  const auto play = [&](const goap_crowd_options& options) {
    MakeCrowd(options);
    for (goap_entity entity = 1; entity <= 300; ++entity) {
      Set(Spawn(type, entity), Fact("tired"), FlagOf(entity % 3 == 0));
    }
    Advance(0.75, 5);
    std::vector<std::tuple<goap_time, goap_entity, uint32_t>> events;
    for (const goap_event& event : Drain())
      events.emplace_back(event.time, event.entity, event.kind);
    return events;
  };
  int batches = 0;
  const auto backwards = [](void* user, uint32_t count, void (*job)(void*, uint32_t), void* data) {
    ++*static_cast<int*>(user);
    std::thread other(job, data, 0);
    while (--count > 0) job(data, count);
    other.join();
  };
  const auto alone = play({});
  EXPECT_GT(alone.size(), 2000U);
  EXPECT_EQ(play({.threads = 2, .user = &batches, .parallel_for = backwards}), alone);
  EXPECT_GT(batches, 0);
}

TEST_F(CCrowd, KeepsToItsBudgetAndIgnoresEvents) {
  const goap_agent_type type = (Load(kWoodcutter), MakeType());
  MakeCrowd({.ignored_events = ~(1U << GOAP_EVENT_STEP_STARTED)});
  goap_agent last = 0;
  for (int i = 0; i < 10; ++i) last = Spawn(type);
  Ok(goap_crowd_set_budget(goap, crowd, 4, 0));
  Ok(goap_agent_hurry(goap, last));
  goap_frame_report frame = {.size = sizeof(goap_frame_report)};
  Ok(goap_crowd_advance(goap, crowd, 10, &frame));
  EXPECT_EQ(frame.turns, 4);
  EXPECT_EQ(frame.waiting, 6);
  EXPECT_EQ(frame.time, 10);
  EXPECT_EQ(frame.event_count, 4U);
  EXPECT_EQ(Describe(last).action, Action("chop"));
}

TEST_F(CCrowd, RunsASimplerRootFarFromTheViewers) {
  MakeWorld();
  Load(R"(
blackboard: {detail: text}
trees:
  near: {root: {sequence: [{set: detail = fine}, {wait: 99}]}}
  far: {root: {sequence: [{set: detail = coarse}, {wait: 99}]}}
)");
  const goap_level levels[] = {WithSize(goap_level{.distance = 10}),
                               WithSize(goap_level{.every = GOAP_SECOND})};
  MakeCrowd({.level_count = 2, .levels = levels});
  Place(1, {0, 0, 0});
  const goap_agent agent = Spawn(MakeType({.root = "near, far"}), 1);
  Advance(1);
  EXPECT_STREQ(Get(agent, Variable("detail")).as.text, "fine");
  Ok(goap_crowd_set_viewers(goap, crowd, Ptr(goap_vec3{50, 0, 0}), 1));
  Advance(1, 2);
  EXPECT_EQ(Describe(agent).level, 1U);
  EXPECT_STREQ(Get(agent, Variable("detail")).as.text, "coarse");
}

TEST_F(CCrowd, CatchesUpInSlices) {
  const goap_agent_type type = (Load(kMiners), MakeType());
  const goap_agent agent = Spawn(type);
  Spawn(type);
  goap_summary summary = {.size = sizeof(goap_summary)};
  constexpr goap_time kAway = GOAP_SECOND * 8 * 3600;
  Ok(goap_crowd_catch_up(goap, crowd, kAway, 1, &summary));
  EXPECT_EQ(summary.finished, 0U);
  EXPECT_EQ(summary.elapsed + summary.remaining, kAway);
  while (summary.finished == 0) Ok(goap_crowd_catch_up(goap, crowd, 0, 100'000, &summary));
  EXPECT_EQ(summary.elapsed, kAway);
  EXPECT_EQ(Whole(agent, "gold"), 14'400);
  goap_tally tally = {};
  uint32_t count = 0;
  Ok(goap_crowd_tallies(goap, crowd, type, &tally, 1, &count));
  EXPECT_EQ(tally.completed, 28'800);

  // Only the latest counts, also after one that a frame has completed.
  Ok(goap_crowd_catch_up(goap, crowd, kAway, 1, nullptr));
  Advance(0);
  Ok(goap_crowd_catch_up(goap, crowd, 4 * GOAP_SECOND, 0, nullptr));
  Ok(goap_crowd_tallies(goap, crowd, type, &tally, 1, &count));
  EXPECT_EQ(tally.completed, 4);
}

TEST_F(CCrowd, ReportsALoop) {
  Load("{facts: {n: 0}, actions: {spin: {effects: [n += 1]}}, goals: {g: {wants: [n > old(n)]}}}");
  MakeCrowd({.ignored_events = ~(1U << GOAP_EVENT_LOOP)});
  Spawn(MakeType());
  goap_status status = goap_crowd_advance(goap, crowd, 1, nullptr);
  for (int frame = 0; status == GOAP_OK && frame < 1000; ++frame)
    status = goap_crowd_advance(goap, crowd, 0, nullptr);
  EXPECT_TRUE(Fails(status, GOAP_LOOP, "time has passed"));
  EXPECT_EQ(Describe(Agents()[0]).time, 1);
  EXPECT_THAT(Log(), ElementsAre("spin is in a loop that takes no time"));
}

TEST_F(CCrowd, ReportsAMissingBody) {
  Load(kWoodcutter);
  MakeWorld();
  Spawn(MakeType({}, {{.safe_zone = PointOf({5, 0, 0}), .action = "chop"}}));
  EXPECT_TRUE(
      Fails(goap_crowd_advance(goap, crowd, 1, nullptr), GOAP_NO_BODY, "give it an entity"));
  EXPECT_THAT(Log(), Contains(HasSubstr("cannot tell where it is: the agent has no body")));
}

TEST_F(CCrowd, GivesEachAgentItsOwnLootByDefault) {
  const auto loot = [](void* user, const goap_context* context) {
    const Host& host = *static_cast<Host*>(user);
    int64_t gold = 0;
    host.Ok(goap_agent_random(host.goap, context->agent, 1, 1'000'000'000, &gold));
    host.Set(context->agent, host.Fact("gold"), WholeOf(gold));
    return 1U;
  };
  Load(kMiners);
  const goap_agent_type type = MakeType({}, {{.action = "dig", .user = this, .outcome = loot}});
  for (const goap_entity entity : {0, 0, 0, 1, 2}) Spawn(type, entity);
  Advance(2);
  std::set<int64_t> drawn;
  for (const goap_agent agent : Agents()) drawn.insert(Whole(agent, "gold"));
  EXPECT_EQ(drawn.size(), 5U);
}

TEST_F(CCrowd, RestoresAgentsAndGroupsIntoACrowdThatHasOnlyTheirType) {
  const goap_agent_type type = (Load(kMiners), MakeType());
  const goap_agent loner = Spawn(type, 1);
  goap_group group = 0;
  Ok(goap_group_create(goap, crowd, type, &group));
  for (const goap_entity entity : {2, 3}) {
    goap_agent member = 0;
    Ok(goap_agent_create(
        goap, crowd, Ptr(WithSize(goap_agent_options{.group = group, .entity = entity})), &member));
  }
  Advance(5);
  const std::string save = Save(crowd);
  EXPECT_TRUE(Fails(goap_restore(goap, crowd, save.substr(0, 50).c_str(), nullptr),
                    GOAP_BAD_CONTENT, "save"));
  EXPECT_EQ(Whole(loner, "hoard"), 2);

  MakeCrowd();
  EXPECT_TRUE(
      Fails(goap_restore(goap, crowd, save.c_str(), nullptr), GOAP_REFUSED, "no agent types"));
  Ok(goap_crowd_add_type(goap, crowd, type));
  Ok(goap_restore(goap, crowd, save.c_str(), nullptr));
  Advance(1);
  const std::vector<goap_agent> agents = Agents();
  ASSERT_EQ(agents.size(), 3U);
  EXPECT_EQ(Whole(agents[0], "hoard"), 3);
  EXPECT_EQ(Whole(agents[2], "hoard"), 6);
  EXPECT_EQ(Describe(agents[2]).entity, 3U);
  Ok(goap_destroy(goap, Describe(agents[2]).group));
  EXPECT_THAT(Agents(), ElementsAre(agents[0]));
  EXPECT_EQ(goap_agent_wake(goap, agents[1]), GOAP_BAD_HANDLE);

  MakeCrowd();
  Spawn(MakeType({.name = "other"}));
  const char* notes = nullptr;
  Ok(goap_restore(goap, crowd, save.c_str(), &notes));
  EXPECT_THAT(notes, HasSubstr("the type \"agent\" no longer exists"));
  EXPECT_THAT(Agents(), IsEmpty());
}

TEST_F(CCrowd, KeepsTheHandlesOfThoseThatTheSaveHas) {
  const goap_agent_type type = (Load(kMiners), MakeType());
  goap_group group = 0;
  const auto populate = [&](goap_entity second) {
    MakeCrowd();
    Spawn(type, 1);
    Spawn(type, second);
    Ok(goap_group_create(goap, crowd, type, &group));
    goap_agent member = 0;
    Ok(goap_agent_create(goap, crowd, Ptr(WithSize(goap_agent_options{.group = group})), &member));
    return Agents();
  };
  const std::vector<goap_agent> saved = populate(2);
  Advance(4);
  const std::string save = Save(crowd);
  const goap_agent latecomer = Spawn(type, 9);
  Advance(4);
  Ok(goap_restore(goap, crowd, save.c_str(), nullptr));
  EXPECT_EQ(Agents(), saved);
  EXPECT_EQ(Whole(saved[0], "gold"), 2);
  EXPECT_EQ(goap_agent_wake(goap, latecomer), GOAP_BAD_HANDLE);

  const std::vector<goap_agent> fresh = populate(7);
  Ok(goap_restore(goap, crowd, save.c_str(), nullptr));
  EXPECT_THAT(Agents(), ElementsAre(fresh[0], Not(fresh[1]), fresh[2]));
  EXPECT_EQ(goap_agent_wake(goap, fresh[1]), GOAP_BAD_HANDLE);
  EXPECT_EQ(Describe(Agents()[1]).entity, 2U);
  EXPECT_EQ(Describe(fresh[2]).group, group);
  EXPECT_EQ(Whole(fresh[2], "hoard"), 2);
}

TEST_F(CCrowd, ReplacesATypeWhileTheGameRuns) {
  const goap_agent agent = Spawn((Load(kMiners), MakeType()));
  Advance(5);
  const goap_agent_type changed = (Load("{facts: {coins: 0}, renames: {gold: coins}}"), MakeType());
  goap_agent second = 0;
  EXPECT_TRUE(Fails(
      goap_agent_create(goap, crowd, Ptr(WithSize(goap_agent_options{.type = changed})), &second),
      GOAP_REFUSED, "another type named \"agent\""));
  const char* notes = nullptr;
  EXPECT_TRUE(Fails(goap_crowd_reload(goap, crowd, MakeType({.name = "other"}), &notes),
                    GOAP_NOT_FOUND, "no type named \"other\""));
  Ok(goap_crowd_reload(goap, crowd, changed, &notes));
  EXPECT_THAT(notes, HasSubstr("hoard"));
  EXPECT_EQ(Whole(agent, "coins"), 2);
  EXPECT_EQ(Describe(agent).type, changed);
}

}  // namespace
}  // namespace goap
