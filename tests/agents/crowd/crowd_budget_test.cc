#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "goap/crowd.h"
#include "tests/agents/crowd_fixture.h"
#include "tests/agents/puzzles.h"

namespace goap {
namespace {

AgentType PuzzleType() { return TypeWithoutTables(kPuzzle); }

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
  Town free(kLumber, 70, {}, {.budget = {.expansions = kNoBudget}});
  free.Frames(150);
  for (const FrameBudget budget :
       {FrameBudget(), FrameBudget{.agents = 5}, FrameBudget{.expansions = 1},
        FrameBudget{.agents = 20, .expansions = 150}}) {
    Town town(kLumber, 70, {}, {.budget = budget, .paused_searches = 2});
    town.Frames(150);
    town.Drain();
    for (const size_t place : {0, 33, 69}) EXPECT_EQ(town.EventsOf(place), free.EventsOf(place));
  }
}

TEST(CrowdBudget, HardSearchIsSpreadOverFramesWhileItsClockWaits) {
  const AgentType type = PuzzleType();
  Town free(type, 1, {.budget = {.expansions = kNoBudget}});
  Town town(type, 1, {.budget = {.expansions = 20}});
  int frames = 0;
  for (; town.events.empty(); ++frames) {
    EXPECT_EQ(town.crowd.Find(town.ids[0])->time(), 0s);
    EXPECT_GT(town.crowd.Advance(1s).expansions, 0);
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

// Searches that take many frames of the default budget.
AgentType FermatType() { return TypeWithoutTables(kFermat, {.budget = {.expansions = 30'000}}); }

TEST(CrowdBudget, DefaultBoundsAFrameAndChangesNoResult) {
  const AgentType type = FermatType();
  Town free(type, 5, {.budget = {.expansions = kNoBudget}});
  Town town(type, 5, {.paused_searches = 2});
  for (int frame = 0; frame < 4; ++frame) {
    const FrameReport report = town.crowd.Advance(16ms);
    EXPECT_EQ(report.status, AdvanceStatus::kUnfinished);
    EXPECT_GT(report.expansions, 2'000);
    EXPECT_LT(report.expansions, 8'000);
  }
  town.Drain();
  free.Frames(4, 16ms);
  for (size_t i = 0; i < 5; ++i) EXPECT_EQ(town.EventsOf(i), free.EventsOf(i));
  EXPECT_EQ(town.Count(EventKind::kNoPlan), 5);
}

TEST(CrowdBudget, LongFrameHasWorkToMatch) {
  Town town(FermatType(), 5, {.paused_searches = 2});
  EXPECT_EQ(town.crowd.Advance(3s).status, AdvanceStatus::kDone);
  EXPECT_EQ(town.Count(EventKind::kNoPlan), 5);
}

TEST(CrowdBudget, DefaultSettlesEasySearchesAtOnceHoweverMany) {
  Town town(kLumber, 3000);
  const FrameReport report = town.crowd.Advance(0s);
  EXPECT_EQ(report.status, AdvanceStatus::kDone);
  EXPECT_EQ(town.Count(EventKind::kPlanMade), 3000);
}

TEST(CrowdBudget, OrdinarySearchDoesNotWaitForAPlaceBehindHardOnes) {
  Town town(TypeWithoutTables(kFermat), 12, {.paused_searches = 2});
  town.Frames(20, 16ms);
  ASSERT_TRUE(town.crowd.Edit(town.ids[7])
                  ->Order({.wants = {*town.domain.Find<Whole>("a") >= 4}, .priority = 9})
                  .ok());
  town.Frames(20, 16ms);
  EXPECT_EQ(town.Doing(7), "raise_a");
  EXPECT_EQ(town.Count(EventKind::kNoPlan), 0);
}

TEST(CrowdBudget, PauseDuringASearchCostsNoTime) {
  Town town(PuzzleType(), 1, {.budget = {.expansions = 1}});
  town.Frames(3, 1s);
  ASSERT_TRUE(town.crowd.Find(town.ids[0])->deciding());
  town.crowd.Edit(town.ids[0])->Pause();
  town.Frames(10, 1s);
  ASSERT_TRUE(town.crowd.Restore(town.crowd.Save()).ok());
  town.crowd.Edit(town.ids[0])->Resume();
  town.Frames(2, 1s);
  town.Drain();
  EXPECT_EQ(town.crowd.Find(town.ids[0])->time(), 5s);
}

TEST(CrowdBudget, ReloadDuringASearchCostsNoTime) {
  Town town(PuzzleType(), 1, {.budget = {.expansions = 1}});
  town.Frames(3, 1s);
  ASSERT_TRUE(town.crowd.Reload(town.type, PuzzleType()).ok());
  town.Drain();
  EXPECT_EQ(town.crowd.Find(town.ids[0])->time(), 3s);
  EXPECT_EQ(town.Count(EventKind::kStepCompleted), 3);
}

TEST(CrowdBudget, CatchUpPausesInsideSearches) {
  const AgentType type = FermatType();
  Town free(type, 5, {});
  std::vector<Summary> expected;
  ASSERT_EQ(free.crowd.CatchUp(10s, expected), AdvanceStatus::kDone);
  for (const int64_t budget : {2'000, 30'000}) {
    Town town(type, 5, {.paused_searches = 2});
    std::vector<Summary> summaries;
    int64_t work = 0;
    AdvanceStatus status = AdvanceStatus::kUnfinished;
    for (Time away = 10s; status == AdvanceStatus::kUnfinished; away = 0s) {
      status = town.crowd.CatchUp(away, summaries, budget);
      EXPECT_LE(summaries[0].work - work, 2 * budget);
      work = summaries[0].work;
    }
    EXPECT_EQ(summaries[0].elapsed, 10s);
    EXPECT_EQ(summaries[0].gave_up, expected[0].gave_up);
    for (size_t i = 0; i < 5; ++i) {
      EXPECT_EQ(town.crowd.Find(town.ids[i])->Save(), free.crowd.Find(free.ids[i])->Save());
    }
  }
}

}  // namespace
}  // namespace goap
