#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "goap/crowd.h"
#include "tests/agents/crowd_fixture.h"

namespace goap {
namespace {

// Without tables, its search takes hundreds of states to find three counts that fit.
// An agent that is `lucky` has a plan at once.
AgentType PuzzleType() {
  const Domain domain = Parse(R"(
format: 1
facts:
  a: {start: 0, max: 9}
  b: {start: 0, max: 9}
  c: {start: 0, max: 9}
  lucky: false
  solved: false
actions:
  raise_a: {duration: 1, effects: [a += 1]}
  raise_b: {duration: 1, effects: [b += 1]}
  raise_c: {duration: 1, effects: [c += 1]}
  solve: {duration: 1, needs: [a * b * c == 504], effects: [solved]}
  guess: {duration: 1, needs: [lucky], effects: [solved]}
goals:
  win: {wants: [solved]}
)");
  return OrDie(AgentType::Create(PreparedDomain(domain, {.effort = 0})));
}

TEST(CrowdBudget, SkippedAgentsTakeTurnsAndLoseNoTime) {
  std::vector<Time> worked(100);
  Town town(kOneJob, 100, {.actions = {{"work", {.behavior = Toil(worked)}}}},
            {.budget = {.agents = 7}});
  town.Frames(40);
  for (int frame = 0; frame < 50; ++frame) {
    const FrameReport report = town.crowd.Advance(100ms);
    EXPECT_EQ(report.turns, 7);
    EXPECT_EQ(report.waiting, 93);
    EXPECT_GE(std::ranges::min(worked), town.crowd.time() - 15 * 100ms);
  }
  town.Drain();
  EXPECT_THAT(worked, testing::Each(9s));
}

TEST(CrowdBudget, ChangedAgentGoesFirstButStarvesNobody) {
  for (const int64_t budget : {1, 3}) {
    std::vector<Time> worked(20);
    Town town(kOneJob, 20, {.actions = {{"work", {.behavior = Toil(worked)}}}});
    town.Frames(2);
    town.crowd.SetBudget({.agents = budget});
    town.crowd.Edit(town.ids[13])->Wake();
    town.Frames(1);
    EXPECT_EQ(worked[13], 300ms);
    for (int frame = 0; frame < 8 * 20; ++frame) {
      for (int i = 0; i < 4; ++i) town.crowd.Hurry(town.ids[i]);
      for (int i = 4; i < 8; ++i) town.crowd.Edit(town.ids[i]);
      EXPECT_LE(town.Frames(1), budget);
    }
    EXPECT_GT(std::ranges::min(worked), 300ms);
  }
}

TEST(CrowdBudget, BudgetsChangeWhenAndNeverWhat) {
  Town free(kLumber, 70);
  free.Frames(150);
  for (const FrameBudget budget : {FrameBudget{.agents = 5}, FrameBudget{.expansions = 1},
                                   FrameBudget{.agents = 20, .expansions = 150}}) {
    Town town(kLumber, 70, {}, {.budget = budget, .paused_searches = 2});
    town.Frames(150);
    town.Drain();
    for (const size_t place : {0, 33, 69}) EXPECT_EQ(town.EventsOf(place), free.EventsOf(place));
  }
}

TEST(CrowdBudget, HardSearchIsSpreadOverFramesWhileItsClockWaits) {
  const AgentType type = PuzzleType();
  Town free(type, 1, {});
  Town town(type, 1, {.budget = {.expansions = 20}});
  int frames = 0;
  for (; town.events.empty(); ++frames) {
    EXPECT_EQ(town.crowd.Find(town.ids[0])->time(), 0s);
    const FrameReport report = town.crowd.Advance(1s);
    if (town.events.empty()) {
      EXPECT_LE(report.expansions, 21);
    }
    if (frames == 3) {
      // A save holds the request, and never the search.
      Town loaded(type, 0, {});
      ASSERT_TRUE(loaded.crowd.Restore(town.crowd.Save()).ok());
      loaded.Drain();
      free.Frames(4, 1s);
      EXPECT_EQ(loaded.events, free.events);
    }
  }
  ASSERT_GT(frames, 4);
  town.Drain();
  free.Frames(frames - 4, 1s);
  EXPECT_EQ(town.events, free.events);
}

TEST(CrowdBudget, HurriedReplanPassesEveryHardSearch) {
  Town town(PuzzleType(), 100, {.budget = {.expansions = 200}, .paused_searches = 4});
  town.Frames(3);
  town.crowd.Edit(town.ids[90])->Set(town.fact("lucky"), true);
  town.crowd.Hurry(town.ids[90]);
  town.Frames(1);
  EXPECT_EQ(town.Doing(90), "guess");
  EXPECT_EQ(town.Doing(89), "");
}

TEST(CrowdBudget, PlanFromOutdatedFactsIsCheckedBeforeItStarts) {
  Town town(PuzzleType(), 1, {.budget = {.expansions = 20}});
  town.Frames(2);
  ASSERT_TRUE(town.events.empty());
  town.crowd.Edit(town.ids[0])->Set(town.fact("a"), int64_t{9});
  town.Drain();
  town.Frames(30, 1s);
  town.Drain();
  EXPECT_EQ(town.Count(EventKind::kGoalReached), 1);
  EXPECT_EQ(town.Count(EventKind::kStepFailed), 0);
  EXPECT_EQ(std::ranges::count(town.events, Reason::kPlanBroken, &Event::reason), 1);
}

TEST(CrowdBudget, SearchEndsThoughItsFactsChangeInEveryFrame) {
  Town town(PuzzleType(), 1, {.budget = {.expansions = 20}});
  for (int frame = 0; frame < 500 && town.events.empty(); ++frame) {
    town.crowd.Edit(town.ids[0])->Set(town.fact("a"), int64_t{frame % 2});
    town.Frames(1);
  }
  EXPECT_GT(town.Count(EventKind::kPlanMade), 0);
}

}  // namespace
}  // namespace goap
