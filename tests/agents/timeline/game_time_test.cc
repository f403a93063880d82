#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(GameTime, WoodcutterEarnsWhatItsFileSays) {
  Scene scene(LoadData("idle/woodcutter.yaml"));
  const Summary summary = scene.Away(8h);
  EXPECT_EQ(summary.ToString(scene.domain), "chop x6400\nsell x640\ngold: 0 -> 16000\n");
  EXPECT_EQ(summary.elapsed, 8h);
  EXPECT_EQ(scene.Done("chop"), 6400);
  EXPECT_THAT(scene.events, IsEmpty());
}

TEST(GameTime, HomesteadEarnsWhatItsFileSaysOfflineAndFrameByFrame) {
  Scene away(LoadData("idle/homestead.yaml"));
  away.Away(8h);
  Scene playing(away.domain);
  playing.Frames(8 * 3600 * 10);
  for (const Scene* scene : {&away, &playing}) {
    EXPECT_EQ(scene->Get("gold"), 2355);
    EXPECT_EQ(scene->Done("sell"), 409);
    EXPECT_EQ(scene->Done("sleep"), 19);
  }
  EXPECT_EQ(away.agent.facts(), playing.agent.facts());
  EXPECT_EQ(away.agent.step_elapsed(), playing.agent.step_elapsed());
}

TEST(GameTime, StepEndsThenTimersFireInOrderThenTheAgentDecides) {
  Scene scene(R"(
facts: {n: 1, seen: 0}
actions:
  add: {duration: 2, effects: [n += 1]}
  look: {effects: [seen = n]}
goals:
  first: {wants: [n >= 2], priority: 1}
  second: {wants: [seen > 0]}
timers:
  double: {every: 2, effects: [n *= 2]}
  more: {every: 2, effects: [n += 1]})");
  scene.agent.Advance(2s - Time(1));
  EXPECT_EQ(scene.Get("n"), 1);
  scene.agent.Advance(Time(1));
  EXPECT_EQ(scene.Get("seen"), 5);
}

TEST(GameTime, DurationIsReadAtTheStartAndEffectsAtTheEnd) {
  Scene scene(R"(
facts: {rate: 1, gold: 0}
actions: {work: {duration: 10 / rate, effects: [gold += rate]}}
goals: {earn: {wants: [gold >= 1]}}
timers: {learn: {every: 4, effects: [rate += 1]}})");
  scene.agent.Advance(9s);
  EXPECT_EQ(scene.agent.step_elapsed(), 9s);
  EXPECT_EQ(scene.agent.step_duration(), 10s);
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("gold"), 3);
}

TEST(GameTime, FiringThatCannotApplyIsSkippedWhole) {
  Scene scene(R"(
facts: {fuel: 2, heat: 0}
timers: {burn: {every: 1, effects: [heat += 1, fuel -= 1]}})");
  scene.Away(kTenYears);
  EXPECT_EQ(scene.Get("heat"), 2);
}

TEST(GameTime, ExpectedEffectsArePlannedOnButNeverApplied) {
  Scene scene(R"(
facts: {gold: 0, axe: false}
actions:
  save_up: {duration: 10, expects: [gold += 10]}
  buy: {needs: [gold >= 30], effects: [gold -= 30, axe]}
goals: {equip: {wants: [axe]}}
timers: {wages: {every: 1, effects: [gold += 1]}})");
  scene.agent.Advance(35s);
  EXPECT_EQ(scene.Get("gold"), 5);
  EXPECT_EQ(scene.Done("save_up"), 3);
  EXPECT_EQ(scene.Log(EventKind::kPlanMade).size(), 1);
}

TEST(GameTime, OldSurvivesANewPlanAndIsReadAfreshWithTheGoal) {
  Scene scene(R"(
facts: {gold: 10}
actions: {work: {duration: 1, effects: [gold += 1]}}
goals: {earn: {wants: [gold >= old(gold) + 3]}})");
  scene.agent.Advance(500ms);
  scene.agent.Set(scene.whole("gold"), 5);
  scene.agent.Advance(1s);
  EXPECT_THAT(scene.agent.plan(), ElementsAre(Step{scene.action("work"), 7}));
  scene.agent.Advance(7s);
  EXPECT_THAT(scene.agent.plan(), ElementsAre(Step{scene.action("work"), 3}));
}

TEST(GameTime, NegativeDurationFailsTheStep) {
  Scene scene(R"(
facts: {n: 0}
actions: {work: {duration: n - 1, effects: [n += 1]}}
goals: {g: {wants: [n == 1]}})");
  EXPECT_EQ(scene.agent.Advance(0s), AdvanceStatus::kDone);
  EXPECT_THAT(scene.Log(EventKind::kStepFailed),
              testing::Contains("work failed: its duration is negative or has no value"));
}

TEST(GameTime, InvalidTimeChangesNothing) {
  Scene scene(LoadData("idle/woodcutter.yaml"));
  scene.agent.Advance(6s);
  const Record before = scene.agent.Save();
  Summary summary;
  EXPECT_EQ(scene.agent.Advance(-1s), AdvanceStatus::kInvalidTime);
  EXPECT_EQ(scene.agent.CatchUp(-8h, summary), AdvanceStatus::kInvalidTime);
  EXPECT_EQ(scene.agent.CatchUp(Time::max(), summary), AdvanceStatus::kInvalidTime);
  EXPECT_EQ(scene.agent.Advance(Seconds(std::nan(""))), AdvanceStatus::kInvalidTime);
  EXPECT_EQ(scene.agent.Save(), before);
}

TEST(GameTime, LoopThatTakesNoTimeIsNamedAndTriedEverMoreRarely) {
  Scene scene(R"(
facts: {lit: false, awake: false}
actions:
  wake: {duration: 3, effects: [awake]}
  light: {needs: [awake], effects: [lit]}
  douse: {effects: [not lit]}
goals: {bright: {wants: [lit]}, dark: {wants: [not lit]}})");
  Summary summary;
  EXPECT_EQ(scene.agent.CatchUp(1h, summary), AdvanceStatus::kLoop);
  EXPECT_THAT(summary.loop, ElementsAre(scene.action("light"), scene.action("douse")));
  EXPECT_EQ(summary.elapsed, 1h);
  EXPECT_EQ(summary.remaining, 0s);
  EXPECT_EQ(scene.agent.Advance(1h), AdvanceStatus::kLoop);
  EXPECT_EQ(scene.Log(EventKind::kLoop).size(), 2);
}

TEST(CatchUp, ResumesWithinItsBudgetAndShowsProgress) {
  Scene scene(LoadData("idle/homestead.yaml"));
  Summary summary;
  std::vector<double> progress;
  for (Time away = 8h; scene.agent.CatchUp(away, summary, 1000) == AdvanceStatus::kUnfinished;) {
    away = 0s;
    progress.push_back(summary.progress());
  }
  EXPECT_GT(progress.size(), 5);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_LT(progress.back(), 1);
  EXPECT_EQ(summary.progress(), 1);
  EXPECT_EQ(summary.ToString(scene.domain), Scene(scene.domain).Away(8h).ToString(scene.domain));
}

TEST(CatchUp, AdvanceFirstFinishesWhatIsLeft) {
  Scene scene(LoadData("idle/woodcutter.yaml"));
  Summary summary;
  ASSERT_EQ(scene.agent.CatchUp(8h, summary, 0), AdvanceStatus::kUnfinished);
  EXPECT_EQ(scene.agent.Advance(1s), AdvanceStatus::kDone);
  EXPECT_EQ(scene.agent.time(), 8h + 1s);
  EXPECT_EQ(scene.Get("gold"), 16000);
}

struct LongRun {
  const char* name;
  const char* yaml;
  int64_t gold;
};

class Jumps : public testing::TestWithParam<LongRun> {};

TEST_P(Jumps, TenYearsTakeAFewEvents) {
  Scene scene(GetParam().yaml);
  Summary summary;
  // Nearly all of this budget is for the searches.
  ASSERT_EQ(scene.agent.CatchUp(kTenYears, summary, 50'000), AdvanceStatus::kDone);
  EXPECT_EQ(scene.Get("gold"), GetParam().gold);
}

constexpr int64_t kSeconds = 315'360'000;

INSTANTIATE_TEST_SUITE_P(CatchUp, Jumps,
                         testing::Values(LongRun{"OneAction", R"(
facts: {gold: 0}
actions: {work: {duration: 1.5, effects: [gold += 3]}}
goals: {rich: {wants: [gold >= 1000000000000]}})",
                                                 2 * kSeconds},
                                         LongRun{"TimersThatFillUp", R"(
facts: {gold: 0, energy: {max: 1000, clamp: true}, barn: {max: 77777}, health: {type: real, max: 1, clamp: true}}
timers:
  wages: {every: 1, effects: [gold += 1]}
  rest: {every: 7, effects: [energy += 3, health += 0.125]}
  grow: {every: 0.3, effects: [barn += 2]})",
                                                 kSeconds},
                                         LongRun{
                                             "ActionBesideTimers", R"(
facts: {gold: 0, level: 2}
actions: {work: {duration: 1 + 12 / 7, effects: [gold += 5 * level]}}
goals: {rich: {wants: [gold >= old(gold) + 1000000000000]}}
timers:
  wages: {every: 1, effects: [gold += 1]}
  rent: {every: 60, when: [level > 5], effects: [gold *= 2]})",
                                             kSeconds + 10 * (kSeconds * 1'000'000 / 2'714'286)},
                                         LongRun{"SavingUpForAPurchase", R"(
facts: {gold: 0, castle: false}
actions:
  save_up: {duration: 10, expects: [gold += 10]}
  buy: {needs: [gold >= 300000000], effects: [gold -= 300000000, castle]}
goals: {settle: {wants: [castle]}}
timers: {wages: {every: 1, effects: [gold += 1]}})",
                                                 kSeconds - 300'000'000},
                                         LongRun{"GoalWithoutAPlanUntilItIsAffordable", R"(
facts: {gold: 0, castle: false}
actions: {buy: {needs: [gold >= 300000000], effects: [gold -= 300000000, castle]}}
goals: {settle: {wants: [castle]}, earn: {wants: [gold > old(gold)]}}
timers: {wages: {every: 1, effects: [gold += 1]}})",
                                                 kSeconds - 300'000'000},
                                         LongRun{"GoalThatComesUpLater", R"(
facts: {gold: 0, rate: 1}
actions:
  work: {duration: 1, effects: [gold += rate]}
  invest: {committed: true, needs: [gold >= 100000000, rate == 1], effects: [gold -= 100000000, rate = 2], cost: 1e15}
goals:
  rich: {wants: [gold >= 1000000000000]}
  grow: {when: [gold >= 100000000], wants: [rate == 2], priority: gold / 1000})",
                                                 2 * (kSeconds - 100'000'000)},
                                         LongRun{"RealIncome", R"(
facts: {gold: 0, dust: 0.0}
timers: {sift: {every: 1, effects: [dust += 0.1, gold += 1]}})",
                                                 kSeconds}),
                         [](const auto& test) { return test.param.name; });

TEST(CatchUp, JumpsOverDozensOfTimers) {
  std::string yaml = "facts: {gold: 0}\ntimers:\n";
  int64_t gold = 0;
  for (int every = 1; every <= 50; ++every) {
    yaml += absl::StrCat("  t", every, ": {every: ", every, ", effects: [gold += 1]}\n");
    gold += kSeconds / every;
  }
  Scene scene(yaml);
  Summary summary;
  ASSERT_EQ(scene.agent.CatchUp(kTenYears, summary, 100), AdvanceStatus::kDone);
  EXPECT_EQ(scene.Get("gold"), gold);
}

constexpr std::string_view kSawmill = R"(
facts: {logs: {start: 1, shared: true}, planks: 0, tired: 0}
actions: {saw: {duration: 2, needs: [logs > 0], effects: [logs -= 1, planks += 1]}}
goals: {work: {wants: [planks > old(planks)]}}
timers:
  delivery: {every: 10, shared: true, effects: [logs += 2]}
  tire: {every: 4, effects: [tired += 1]})";

TEST(Groups, OneGetsTheLastLogAndTheOthersStepFails) {
  std::vector<Event> events;
  Runtime runtime({.outbox = &events});
  Group group(TypeOf(Parse(kSawmill)), runtime);
  const Agent& first = group.Add();
  const Agent& second = group.Add();
  group.Advance(2s);
  EXPECT_EQ(WholeOf(first, "planks"), 1);
  EXPECT_EQ(WholeOf(second, "planks"), 0);
  EXPECT_EQ(WholeOf(second, "logs"), 0);
  const auto failure = std::ranges::find(events, EventKind::kStepFailed, &Event::kind);
  ASSERT_NE(failure, events.end());
  EXPECT_EQ(failure->member, 1);
  EXPECT_EQ(failure->reason, Reason::kEffectsFailed);

  // The delivery comes once, and wakes both.
  group.Advance(10s);
  EXPECT_EQ(WholeOf(first, "planks"), 2);
  EXPECT_EQ(WholeOf(second, "planks"), 1);
  EXPECT_EQ(WholeOf(second, "tired"), 3);
}

TEST(Groups, MembersJoinPauseAndLeaveWhileSharedTimersGoOn) {
  Runtime runtime;
  Group group(TypeOf(Parse(kSawmill)), runtime);
  group.Advance(21s);
  Agent& first = group.Add();
  Agent& second = group.Add();
  EXPECT_EQ(WholeOf(second, "logs"), 5);
  EXPECT_EQ(second.Advance(1s), AdvanceStatus::kRefused);
  first.Pause();
  Summary summary;
  group.CatchUp(9s, summary);
  EXPECT_EQ(summary.ToString(first.domain()),
            "saw x4\nlogs: 5 -> 3\nplanks of member 1: 0 -> 4\ntired of member 1: 0 -> 2\n");
  EXPECT_EQ(first.time(), 21s);
  EXPECT_TRUE(group.Remove(0));
  EXPECT_FALSE(group.Remove(1));
  EXPECT_EQ(&group[0], &second);
}

TEST(Groups, TenYearsOfSharedWorkTakeAFewEvents) {
  Runtime runtime;
  Group group(TypeOf(Parse(R"(
facts: {ore: {start: 0, shared: true}, pace: 1}
actions: {dig: {duration: pace, effects: [ore += 1]}}
goals: {hoard: {wants: [ore >= 1000000000000]}}
timers: {vein: {every: 5, shared: true, effects: [ore += 1]}})")),
              runtime);
  for (int i = 0; i < 75; ++i) {
    Agent& miner = group.Add();
    miner.Set(*miner.domain().FindFact("pace"), 1 + i % 3);
  }
  Summary summary;
  ASSERT_EQ(group.CatchUp(kTenYears, summary, 1'000'000), AdvanceStatus::kDone);
  EXPECT_EQ(WholeOf(group[2], "ore"), 25 * (kSeconds + kSeconds / 2 + kSeconds / 3) + kSeconds / 5);
  EXPECT_EQ(Completed(group[2], "dig"), kSeconds / 3);
}

TEST(Prestige, RestoresStartValuesButForThoseKeptAndRestartsTimers) {
  Scene scene(R"(
facts: {gold: 0, gems: 0}
actions: {work: {duration: 4, effects: [gold += 1]}}
goals: {earn: {wants: [gold >= 100]}}
timers: {gift: {every: 10, effects: [gems += 1]}})");
  scene.agent.Advance(19s);
  const FactId keep[] = {scene.fact("gems")};
  EXPECT_TRUE(scene.agent.Reset(keep));
  EXPECT_EQ(scene.agent.goal(), GoalId::kNone);
  EXPECT_THAT(scene.agent.plan(), IsEmpty());
  scene.agent.Advance(9s);
  EXPECT_EQ(scene.Get("gold"), 2);
  EXPECT_EQ(scene.Get("gems"), 1);
  scene.agent.Advance(1s);
  EXPECT_EQ(scene.Get("gems"), 2);
}

TEST(Prestige, ForgetsBackOffs) {
  bool works = false;
  Scene scene("{facts: {n: 0}, actions: {try: {effects: [n += 1]}}, goals: {g: {wants: [n == 1]}}}",
              {.actions = {{"try", {.outcome = [&](Context& context) {
                              return works && context.Set(FactId{0}, 1);
                            }}}}});
  scene.agent.Advance(100ms);
  works = true;
  scene.agent.Reset();
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.Get("n"), 1);
}

TEST(Prestige, MemberLeavesSharedFactsToItsGroup) {
  Runtime runtime;
  Group group(TypeOf(Parse(kSawmill)), runtime);
  Agent& member = group.Add();
  group.Advance(5s);
  member.Reset();
  EXPECT_EQ(WholeOf(member, "planks"), 0);
  EXPECT_EQ(WholeOf(member, "logs"), 0);
  group.Reset();
  EXPECT_EQ(WholeOf(member, "logs"), 1);
  group.Advance(9s);
  EXPECT_EQ(WholeOf(member, "logs"), 0);
  group.Advance(1s);
  EXPECT_EQ(WholeOf(member, "logs"), 2);
}

constexpr std::string_view kChests = R"(
facts: {gold: 0}
actions: {open: {duration: 3, effects: [gold += 5]}}
goals: {loot: {wants: [gold >= old(gold) + 50]}})";

TEST(Loot, IsTheSameOnlineAndOfflineAndDiffersBetweenMembers) {
  const Domain domain = Parse(kChests);
  const Whole gold = *domain.Find<Whole>("gold");
  const auto open = [=](Context& context) {
    return context.Add(gold, context.random().Between(0, 1000));
  };
  const AgentType type = TypeOf(domain, {.actions = {{"open", {.outcome = open}}}});
  Runtime runtime;
  Agent online(type, runtime, {.seed = 7});
  for (int frame = 0; frame < 36'000; ++frame) online.Advance(100ms);
  Group offline(type, runtime);
  offline.Add({.seed = 7});
  offline.Add({.seed = 7});
  Summary summary;
  offline.CatchUp(1h, summary);
  EXPECT_NEAR(static_cast<double>(online.facts().Get(gold)), 1200 * 500, 40'000);
  EXPECT_EQ(offline[0].facts(), online.facts());
  EXPECT_NE(offline[1].facts(), online.facts());
}

TEST(Loot, OutcomeThatFailsIsUndone) {
  Scene scene(kChests, {.actions = {{"open", {.outcome = [](Context& context) {
                                       context.Set(FactId{0}, context.random().Between(1, 9));
                                       return false;
                                     }}}}});
  const Record random = scene.agent.Save()["random"];
  EXPECT_EQ(scene.Away(3s).failed[ActionId{0}], 1);
  EXPECT_EQ(scene.Get("gold"), 0);
  EXPECT_EQ(scene.agent.Save()["random"], random);
}

TEST(Offline, ActionMarkedUnavailableIsStoppedAndPlannedAround) {
  Scene scene(R"(
facts: {gold: 0}
actions:
  raid: {duration: 10, offline: false, effects: [gold += 100]}
  beg: {duration: 10, effects: [gold += 1]}
goals: {earn: {wants: [gold >= 100]}})");
  scene.agent.Advance(5s);
  EXPECT_EQ(scene.Doing(), "raid");
  EXPECT_EQ(scene.Away(30s).ToString(scene.domain), "beg x3\ngold: 0 -> 3\n");
}

TEST(Offline, BehaviorRestsAndComesBackWithWhatIsLeftOfTheDuration) {
  std::vector<Time> durations;
  const BehaviorPtr behavior = MakeBehavior([&](Context& context) {
    if (context.elapsed() == Time::zero()) durations.push_back(context.step_duration());
    return Progress::Running();
  });
  Scene scene(kChests, {.actions = {{"open", {.behavior = behavior}}}});
  scene.agent.Advance(1s);
  scene.Away(6s);
  EXPECT_EQ(scene.Done("open"), 2);
  scene.agent.Advance(1ms);
  EXPECT_THAT(durations, ElementsAre(3s, 2s));
}

}  // namespace
}  // namespace goap
