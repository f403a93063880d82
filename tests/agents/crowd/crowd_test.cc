#include "goap/crowd.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>

#include "agents/src/crowd/crowd_data.h"
#include "tests/agents/claims.h"
#include "tests/agents/crowd_fixture.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

TEST(Crowd, AgentsDoWhatTheyWouldAlone) {
  std::vector<std::string> log;
  const AgentTypeOptions options = {
      .actions = {{"chop",
                   {.check = [](const Context&) { return Check{.target = glm::vec3(1, 0, 0)}; },
                    .range = 0.1F,
                    .behavior = std::make_shared<Chore>("chop", 4, log)}}}};
  Town town(kLumber, 3, options);
  Scene alone(kLumber, options);
  Random random(1);
  for (int frame = 0; frame < 400; ++frame) {
    if (random.Chance(0.01)) {
      town.crowd.Edit(town.ids[0])->Set(town.fact("alarm"), true);
      alone.agent.Set(alone.fact("alarm"), true);
    }
    const Time elapsed = random.Between(1, 300) * 1ms;
    town.crowd.Advance(elapsed);
    alone.agent.Advance(elapsed);
  }
  EXPECT_GT(alone.Done("hide"), 0);
  EXPECT_GT(alone.Done("sell"), 2);
  EXPECT_EQ(town.EventsOf(0), alone.events);
}

TEST(Crowd, EventsComeByTimeAndThenByAgent) {
  Town town(kLumber, 130);
  town.crowd.Hurry(town.ids[100]);
  town.crowd.Advance(10s);
  EXPECT_GT(town.events.size(), 1000);
  EXPECT_TRUE(std::ranges::is_sorted(
      town.events, {}, [](const Event& event) { return std::pair(event.time, event.agent); }));
}

TEST(Crowd, WaitingAgentsTakeNoTurns) {
  Town town(kOneJob, 200);
  EXPECT_EQ(town.Frames(1), 200);
  EXPECT_EQ(town.Frames(99, 10s), 0);
  EXPECT_EQ(town.Frames(1, 10s), 200);
  EXPECT_EQ(town.Count(EventKind::kGoalReached), 200);
  EXPECT_EQ(town.events.back().time, 1000s);
}

TEST(Crowd, ChangeReachesASleeperAtTheCrowdsTime) {
  Town town(kLumber, 2);
  town.Frames(7);
  town.events.clear();
  const FactWrite writes[] = {{town.ids[0], town.fact("alarm"), true},
                              {town.ids[1], town.fact("alarm"), false},
                              {town.ids[1], town.fact("alarm"), int64_t{7}},
                              {AgentId{12345}, town.fact("alarm"), true}};
  EXPECT_EQ(town.crowd.Set(writes), 2);
  EXPECT_EQ(town.Frames(1), 1);
  EXPECT_EQ(town.Doing(0), "hide");
  EXPECT_EQ(town.events.back().time, 700ms);
}

TEST(Crowd, TakesChecksAndMessagesInBulk) {
  Town town(R"(
format: 1
facts: {done: false}
channels: {ping: {}}
actions:
  work: {duration: 5, effects: [done]}
goals:
  finish: {wants: [done]}
)",
            1);
  CheckWrite check = {town.ids[0], ActionId{0}, {.available = false}};
  EXPECT_EQ(town.crowd.Set({&check, 1}), 0);
  town.Frames(3);
  EXPECT_EQ(town.Doing(0), "");
  check.check.available = true;
  town.crowd.Set({&check, 1});
  town.Frames(1);
  EXPECT_EQ(town.Doing(0), "work");
  const InputWrite ping = {town.ids[0], InputId{0}, true};
  EXPECT_EQ(town.crowd.Set({&ping, 1}), 0);
  EXPECT_TRUE(town.crowd.courier().Send(Entity{1}, "ping", true));
  town.Frames(1);
  EXPECT_EQ(town.Count(EventKind::kMessage), 2);
}

TEST(Crowd, PausedAgentLosesTheTimeAndNoProgress) {
  Town town(kOneJob, 1);
  town.Frames(1, 400s);
  town.crowd.Edit(town.ids[0])->Pause();
  town.Frames(3, 1000s);
  town.crowd.Edit(town.ids[0])->Resume();
  town.Frames(1, 599s);
  EXPECT_EQ(town.Doing(0), "work");
  town.Frames(1, 1s);
  EXPECT_EQ(town.Doing(0), "");
}

TEST(Crowd, StaleHandleNeverReachesTheSlotsNextAgent) {
  Town town(kLumber, 1);
  const AgentId old = town.ids[0];
  EXPECT_TRUE(town.crowd.Remove(old));
  const AgentId next = town.crowd.Add(town.type);
  EXPECT_NE(next, old);
  EXPECT_EQ(town.crowd.Find(old), nullptr);
  EXPECT_EQ(town.crowd.Edit(old), nullptr);
  EXPECT_FALSE(town.crowd.Remove(old));
  EXPECT_FALSE(town.crowd.Hurry(old));
  EXPECT_FALSE(town.crowd.Remove(static_cast<GroupId>(next)));
  EXPECT_FALSE(town.crowd.courier().Wake(Entity{1}));
  EXPECT_EQ(town.crowd.level(old), -1);
  EXPECT_THAT(town.crowd.agents(), testing::ElementsAre(next));
  EXPECT_EQ(town.crowd.Add(TypeId{1}), AgentId::kNone);
  EXPECT_EQ(town.crowd.Edit(next)->Advance(1s), AdvanceStatus::kRefused);
}

TEST(Crowd, AgentCanReplaceItselfFromItsCallback) {
  ThreadPool pool(2);
  Town* home = nullptr;
  const BehaviorPtr breed = MakeBehavior([&](Context& context) {
    if (context.elapsed() == 0s) return Progress::Running();
    Crowd& crowd = home->crowd;
    EXPECT_TRUE(crowd.Remove(context.agent()));
    EXPECT_TRUE(crowd.Remove(crowd.Add(home->type)));
    EXPECT_NE(crowd.Add(home->type), AgentId::kNone);
    EXPECT_EQ(crowd.Advance(1s).status, AdvanceStatus::kRefused);
    EXPECT_EQ(crowd.Edit(context.agent()), nullptr);
    EXPECT_EQ(crowd.Edit(context)->action(), ActionId{0});
    return Progress::Running();
  });
  Town town(kOneJob, 200, {.actions = {{"work", {.behavior = breed}}}}, {.threads = &pool});
  home = &town;
  town.Frames(3);
  EXPECT_EQ(town.crowd.size(), 200);
  EXPECT_FALSE(town.crowd.Contains(town.ids[0]));
  EXPECT_EQ(town.Count(EventKind::kStepStopped), 600);
}

TEST(Crowd, OneOfManyClaimsWinsAndRemovalReleasesIt) {
  Prize prize;
  std::vector<Time> worked(100);
  const auto tree = [&](const Context&) {
    return Check{.available = prize.holder == Entity::kNone, .target = glm::vec3(1, 0, 0)};
  };
  Town town(kOneJob, 100,
            {.actions = {{"work", {.check = tree, .behavior = Toil(worked)}}},
             .faculties = {std::make_shared<Claimer>(prize)}});
  town.Frames(1);
  EXPECT_EQ(prize.holder, Entity{1});
  EXPECT_EQ(std::ranges::count(town.events, Reason::kRefused, &Event::reason), 99);
  EXPECT_EQ(worked[0], 100ms);
  EXPECT_EQ(std::ranges::count(worked, 0s), 99);
  town.crowd.Remove(town.ids[0]);
  EXPECT_EQ(prize.holder, Entity::kNone);
  town.Frames(10);
  EXPECT_EQ(prize.holder, Entity{2});
}

constexpr std::string_view kGranary = R"(
format: 1
facts: {grain: {start: 0, shared: true}}
actions:
  reap: {duration: 1, effects: [grain += 1]}
goals:
  fill: {wants: [grain >= 30]}
timers:
  mice: {every: 2.5, shared: true, when: [grain > 0], effects: [grain -= 1]}
)";

TEST(Crowd, GroupSharesFactsAsItWouldAlone) {
  Town town(kGranary, 1);
  Runtime runtime;
  Group alone(TypeOf(town.domain), runtime);
  const GroupId group = town.crowd.AddGroup(town.type);
  const auto add = [&] {
    alone.Add();
    town.ids.push_back(town.crowd.Add(group));
  };
  const auto play = [&] {
    town.Frames(23);
    alone.Advance(2300ms);
    EXPECT_EQ(town.Get(2, "grain"), WholeOf(alone[0], "grain"));
  };
  add();
  add();
  play();
  add();
  play();
  EXPECT_TRUE(town.crowd.Remove(town.ids[1]));
  alone.Remove(0);
  play();
  EXPECT_GT(town.Get(3, "grain"), town.Get(0, "grain"));

  Town loaded(kGranary, 0);
  ASSERT_TRUE(loaded.crowd.Restore(town.crowd.Save()).ok());
  ASSERT_TRUE(loaded.crowd.Reload(loaded.type, TypeOf(town.domain)).ok());
  loaded.Frames(23);
  play();
  EXPECT_EQ(WholeOf(*loaded.crowd.Find(town.ids[3]), "grain"), town.Get(2, "grain"));

  EXPECT_TRUE(town.crowd.Remove(group));
  EXPECT_EQ(town.crowd.size(), 1);
  EXPECT_EQ(town.crowd.Add(group), AgentId::kNone);
}

TEST(Crowd, RefusesBadOptionsAndTimes) {
  const auto error = [](CrowdOptions options) {
    return std::string(Crowd::Create(std::move(options)).status().message());
  };
  EXPECT_THAT(error({.budget = {.agents = 0}}), testing::HasSubstr("at least 1"));
  EXPECT_THAT(error({.paused_searches = 0}), testing::HasSubstr("paused_searches"));
  EXPECT_THAT(error({.hysteresis = -1}), testing::HasSubstr("hysteresis"));
  EXPECT_EQ(error({.levels = {{.distance = 9}, {.distance = 5}, {}}}),
            "the distance of level 1 must be finite and above 9");
  EXPECT_THAT(error({.levels = {{.every = -1s}}}), testing::HasSubstr("period of level 0"));

  Town town(kOneJob, 1);
  EXPECT_EQ(town.crowd.Advance(-1s).status, AdvanceStatus::kInvalidTime);
  EXPECT_EQ(town.crowd.Advance(kNever).status, AdvanceStatus::kInvalidTime);
  EXPECT_FALSE(town.crowd.SetBudget({.expansions = 0}));
  EXPECT_FALSE(town.crowd.AddType("worker", TypeOf(town.domain)).ok());
}

TEST(Crowd, SteadyFrameAllocatesNothing) {
  Town town(kLumber, 100, {},
            {.budget = {.agents = 60, .expansions = 900},
             .levels = {{.distance = 30}, {.distance = 60, .every = 300ms}, {.offline = true}}});
  const glm::vec3 viewer = {0, 0, 0};
  town.crowd.SetViewers({&viewer, 1});
  int64_t allocations = 0;
  for (int frame = 0; frame < 800; ++frame) {
    const int64_t before = AllocationsSoFar();
    town.crowd.Advance(100ms);
    if (frame >= 600) allocations += AllocationsSoFar() - before;
    town.events.clear();
  }
  EXPECT_EQ(town.crowd.level(town.ids[99]), 2);
  EXPECT_EQ(allocations, 0);
}

TEST(Crowd, SlotTakesLessThanHalfAKilobyte) {
  EXPECT_LE(sizeof(internal::Block) / internal::kBlockSlots, 504);
}

}  // namespace
}  // namespace goap
