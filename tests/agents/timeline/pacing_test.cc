// A call's work is bounded, and what it leaves undone changes no result.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "goap/save_file.h"
#include "tests/agents/puzzles.h"

namespace goap {
namespace {

// One agent of a type, and what it has reported.
struct Puzzler {
  explicit Puzzler(const AgentType& type)
      : runtime({.outbox = &events, .offline_events = true}), agent(type, runtime) {}

  FactId fact(std::string_view name) const { return *agent.domain().FindFact(name); }

  std::vector<Event> events;
  Runtime runtime;
  Agent agent;
};

AgentType LongSearcher() { return TypeWithoutTables(kFermat, {.budget = {.expansions = 30'000}}); }

Record ThroughJson(const Record& save) { return OrDie(ParseSave(OrDie(SaveToJson(save)))); }

TEST(Pacing, ClockWaitsForALongSearchAndThenMakesUpTheTime) {
  const AgentType type = LongSearcher();
  Puzzler paced(type);
  Time given = 16ms;
  for (; paced.agent.Advance(16ms) == AdvanceStatus::kUnfinished; given += 16ms) {
    EXPECT_TRUE(paced.agent.deciding());
    EXPECT_EQ(paced.agent.time(), 0s);
    ASSERT_EQ(paced.agent.owed(), given);
  }
  EXPECT_GT(given, 3 * 16ms);
  EXPECT_FALSE(paced.agent.deciding());
  EXPECT_EQ(paced.agent.owed(), 0s);

  Puzzler free(type);
  EXPECT_EQ(free.agent.Advance(given, kNoBudget), AdvanceStatus::kDone);
  EXPECT_EQ(paced.agent.Save(), free.agent.Save());
  EXPECT_EQ(paced.events, free.events);
}

TEST(Pacing, LongAdvanceHasWorkToMatch) {
  EXPECT_EQ(Puzzler(LongSearcher()).agent.Advance(500ms), AdvanceStatus::kDone);
}

TEST(Pacing, OwedTimeSurvivesASaveAndAPause) {
  const AgentType type = TypeWithoutTables(kPuzzle);
  Puzzler first(type);
  ASSERT_EQ(first.agent.Advance(30s, 1), AdvanceStatus::kUnfinished);
  first.agent.Pause();
  EXPECT_EQ(first.agent.Advance(5s), AdvanceStatus::kPaused);
  Puzzler second(type);
  ASSERT_TRUE(second.agent.Restore(ThroughJson(first.agent.Save())).ok());
  second.agent.Resume();
  Drain(second.agent);

  Puzzler free(type);
  free.agent.Advance(30s, kNoBudget);
  EXPECT_EQ(second.agent.time(), 30s);
  EXPECT_EQ(second.events, free.events);
}

TEST(Pacing, OwedTimeCountsTowardTheEndOfTime) {
  Puzzler puzzler(TypeWithoutTables(kPuzzle));
  ASSERT_EQ(puzzler.agent.Advance(kEndOfTime, 1), AdvanceStatus::kUnfinished);
  EXPECT_EQ(puzzler.agent.Advance(1s), AdvanceStatus::kInvalidTime);
}

TEST(Pacing, CatchUpTakesOverOwedTime) {
  Puzzler puzzler(TypeWithoutTables(kPuzzle));
  ASSERT_EQ(puzzler.agent.Advance(2s, 1), AdvanceStatus::kUnfinished);
  Summary summary;
  EXPECT_EQ(puzzler.agent.CatchUp(1min, summary), AdvanceStatus::kDone);
  EXPECT_EQ(puzzler.agent.time(), 62s);
  EXPECT_EQ(summary.elapsed, 62s);
  EXPECT_EQ(Completed(puzzler.agent, "solve"), 1);
}

TEST(Pacing, ChangesDoNotFinishTheSearch) {
  Puzzler puzzler(TypeWithoutTables(kFermat));
  Agent& agent = puzzler.agent;
  ASSERT_EQ(agent.Advance(16ms), AdvanceStatus::kUnfinished);
  ASSERT_TRUE(agent.Set(puzzler.fact("gold"), int64_t{7}));
  ASSERT_TRUE(agent.Tap(*agent.domain().FindAction("raise_b")));
  agent.Wake();
  agent.Save();
  EXPECT_TRUE(agent.deciding());
  EXPECT_EQ(agent.owed(), 16ms);
  EXPECT_EQ(WholeOf(agent, "gold"), 7);
}

TEST(Pacing, UrgentOrderDoesNotWaitForTheSearch) {
  Puzzler puzzler(TypeWithoutTables(kFermat));
  Agent& agent = puzzler.agent;
  ASSERT_EQ(agent.Advance(16ms), AdvanceStatus::kUnfinished);
  const GoalId order =
      OrDie(agent.Order({.wants = {*agent.domain().Find<Whole>("a") >= 3}, .priority = 5}));
  EXPECT_EQ(agent.Advance(16ms), AdvanceStatus::kDone);
  EXPECT_EQ(agent.goal(), order);
  EXPECT_EQ(agent.step_elapsed(), 32ms);
}

TEST(Pacing, ChangeDuringAFailingSearchIsNotLost) {
  for (const bool by_check : {false, true}) {
    Puzzler puzzler(LongSearcher());
    Agent& agent = puzzler.agent;
    const ActionId guess = *agent.domain().FindAction("guess");
    const Flag lucky = *agent.domain().Find<Flag>("lucky");
    ASSERT_TRUE(agent.SetCheck(guess, {.available = !by_check}) && agent.Set(lucky, by_check));
    ASSERT_EQ(agent.Advance(0s), AdvanceStatus::kUnfinished);
    ASSERT_TRUE(agent.SetCheck(guess, {}) && agent.Set(lucky, true));
    Drain(agent);
    agent.Advance(1s);
    EXPECT_EQ(agent.action(), guess);
  }
}

TEST(Pacing, CallbackMayDestroyAnAgentWhoseSearchIsLong) {
  Runtime runtime;
  std::optional<Agent> agent;
  const auto destroy = [&](const Context& /*context*/) {
    agent.reset();
    return Check();
  };
  agent.emplace(TypeWithoutTables(kPuzzle, {.actions = {{"guess", {.check = destroy}}}}), runtime);
  EXPECT_EQ(agent->Advance(1s, 1), AdvanceStatus::kDone);
  Agent other(TypeWithoutTables(kPuzzle), runtime);
  EXPECT_EQ(other.Advance(1s), AdvanceStatus::kDone);
}

TEST(Pacing, WaitingIsNoLoop) {
  Puzzler puzzler(TypeWithoutTables(kFermat, {.budget = {.expansions = 200'000}}));
  // Once it has been in a loop, 128 rounds that use nothing up are taken for another.
  Record save = puzzler.agent.Save();
  for (const char* key : {"wait", "until"}) save["loop"][key] = Record(int64_t{1});
  ASSERT_TRUE(puzzler.agent.Restore(save).ok());
  EXPECT_GT(Drain(puzzler.agent, 1), 128);
  EXPECT_EQ(std::ranges::count(puzzler.events, EventKind::kLoop, &Event::kind), 0);
}

TEST(Pacing, LoopIsFoundAtTheSameRoundUnderABudget) {
  const AgentType type = TypeOf(Parse(R"(
facts: {n: 0}
actions: {count: {effects: [n += 1]}}
goals: {more: {wants: [n > old(n)]}})"));
  Runtime runtime;
  Agent whole(type, runtime);
  Agent sliced(type, runtime);
  Summary summary;
  ASSERT_EQ(whole.CatchUp(0s, summary), AdvanceStatus::kLoop);
  int calls = 1;
  while (sliced.CatchUp(0s, summary, 1000) == AdvanceStatus::kUnfinished) ++calls;
  EXPECT_GT(calls, 100);
  EXPECT_EQ(sliced.Save(), whole.Save());
}

TEST(Pacing, EndlessStepsThatTakeNoTimeAreSpreadOverFrames) {
  const AgentType type = TypeWithoutTables(R"(
facts: {n: 0}
actions: {count: {effects: [n = (n * 7 + 1) % 1000003]}, clear: {effects: [n = 0]}}
goals: {other: {wants: [n != old(n)]}})");
  Puzzler paced(type);
  Puzzler free(type);
  EXPECT_EQ(free.agent.Advance(0s, kNoBudget), AdvanceStatus::kLoop);
  EXPECT_GT(Drain(paced.agent), 10);
  EXPECT_EQ(paced.agent.Save(), free.agent.Save());
}

TEST(Pacing, SliceOfACatchUpKeepsToTwiceItsBudget) {
  constexpr int64_t kBudget = 2000;
  Runtime runtime;
  Group group(LongSearcher(), runtime);
  for (int i = 0; i < 3; ++i) group.Add();
  Summary summary;
  int calls = 0;
  AdvanceStatus status = AdvanceStatus::kUnfinished;
  for (Time away = 5s; status == AdvanceStatus::kUnfinished; away = 0s, ++calls) {
    const int64_t before = summary.work;
    status = group.CatchUp(away, summary, kBudget);
    EXPECT_LE(summary.work - before, 2 * kBudget);
  }
  EXPECT_GT(calls, 20);
  EXPECT_EQ(group.time(), 5s);
}

TEST(Pacing, ChangeComesAfterTheLastInstantOfACatchUp) {
  Puzzler puzzler(TypeWithoutTables(kPuzzle));
  Summary summary;
  ASSERT_EQ(puzzler.agent.CatchUp(0s, summary, 1), AdvanceStatus::kUnfinished);
  ASSERT_TRUE(puzzler.agent.Restore(ThroughJson(puzzler.agent.Save())).ok());
  ASSERT_TRUE(puzzler.agent.Set(puzzler.fact("lucky"), true));
  EXPECT_FALSE(puzzler.agent.deciding());
  EXPECT_GT(puzzler.agent.plan().size(), 1);
}

// Whoever solves the puzzle first in a round takes a prize at once, so any change in the order of
// the members' turns shows.
constexpr std::string_view kRace = R"(
facts:
  a: {start: 0, max: 6}
  b: {start: 0, max: 6}
  c: {start: 0, max: 6}
  won: 0
  prizes: {start: 2, shared: true}
actions:
  raise_a: {effects: [a += 1]}
  raise_b: {effects: [b += 1]}
  raise_c: {effects: [c += 1]}
  take: {needs: [a * b * c == 60, prizes >= 1], effects: [prizes -= 1, won += 1, a = 0, b = 0, c = 0]}
goals:
  win: {wants: [won > old(won)]}
timers:
  gift: {every: 1, effects: [prizes += 2], shared: true}
)";

TEST(Pacing, GroupGoesOnWithTheMemberThatWaited) {
  const AgentType type = TypeWithoutTables(kRace, {.budget = {.expansions = 20'000}});
  const auto play = [&](int64_t budget, bool saves) {
    std::vector<Event> events;
    Runtime runtime({.outbox = &events});
    Group group(type, runtime);
    for (int64_t i = 0; i < 3; ++i) {
      EXPECT_TRUE(group.Add().Set(*type.domain().Find<Whole>("a"), i));
    }
    // A save begins the search again, so one after every call would never end.
    int calls = 0;
    for (Time time = 3s; group.Advance(time, budget) == AdvanceStatus::kUnfinished; time = 0s) {
      ++calls;
      if (saves && calls % 7 == 0 && calls < 300) {
        EXPECT_TRUE(group.Restore(ThroughJson(group.Save())).ok());
      }
    }
    return events;
  };
  const std::vector<Event> expected = play(kNoBudget, /*saves=*/false);
  EXPECT_GT(std::ranges::count(expected, EventKind::kGoalReached, &Event::kind), 4);
  for (const int64_t budget : {1, 50, 700}) {
    EXPECT_TRUE(play(budget, /*saves=*/false) == expected) << budget;
    EXPECT_TRUE(play(budget, /*saves=*/true) == expected) << budget;
  }
}

TEST(Pacing, GroupGoesOnWithoutAWaitingMemberThatLeavesOrPauses) {
  for (const bool leaves : {false, true}) {
    Runtime runtime;
    Group group(TypeWithoutTables(kFermat), runtime);
    group.Add();
    ASSERT_TRUE(group.Add().Set(*group[0].domain().Find<Flag>("lucky"), true));
    ASSERT_EQ(group.Advance(2s, 100), AdvanceStatus::kUnfinished);
    ASSERT_TRUE(group[0].deciding());
    leaves ? void(group.Remove(0)) : group[0].Pause();
    EXPECT_EQ(group.Advance(0s), AdvanceStatus::kDone);
    EXPECT_EQ(group.time(), 2s);
    EXPECT_EQ(Completed(group[group.size() - 1], "guess"), 1);
  }
}

TEST(Pacing, MessageReachesEveryMemberOfAnUnfinishedRound) {
  const Domain domain = Parse("facts: {heard: 0}\nchannels: {horn: {shared: true}}");
  const Whole heard = *domain.Find<Whole>("heard");
  const InputId horn = *domain.schema().FindInput("horn");
  const BehaviorPtr listen = MakeBehavior([&](Context& context) {
    if (context.arriving() == horn) std::ignore = context.Add(heard, 1);
    return Progress::Watching();
  });
  Runtime runtime;
  Group group(TypeOf(domain, {.root = listen}), runtime);
  for (int i = 0; i < 50; ++i) group.Add();
  ASSERT_TRUE(group[0].Send(horn));
  int calls = 0;
  for (; group.Advance(0s, 1) == AdvanceStatus::kUnfinished; ++calls) {
    ASSERT_TRUE(group.Restore(ThroughJson(group.Save())).ok());
  }
  EXPECT_GT(calls, 1);
  for (const Agent& member : group) EXPECT_EQ(member.Get(heard), 1);
}

}  // namespace
}  // namespace goap
