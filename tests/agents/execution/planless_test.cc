// When a goal without a plan is searched for again.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "goap/inspection.h"
#include "planner/internal/search_state.h"
#include "tests/agents/puzzles.h"

namespace goap {
namespace {

using testing::ElementsAre;

// Writes down when it searches for the goal that `guess` helps.
struct Searcher {
  explicit Searcher(std::string_view yaml, AgentTypeOptions options = {})
      : agent(TypeWithoutTables(yaml, Watched(std::move(options))), runtime) {}

  AgentTypeOptions Watched(AgentTypeOptions options) {
    options.budget.expansions = 5000;
    options.actions = {{"guess", {.check = [this](const Context& context) {
                          searches.push_back(context.time());
                          return Check();
                        }}}};
    return options;
  }

  std::vector<Time> searches;
  Runtime runtime;
  Agent agent;
};

TEST(GoalBackOff, DoublesThoughAFactChangesAllTheTime) {
  Searcher searcher(kFermat);
  searcher.agent.Advance(200s);
  EXPECT_THAT(searcher.searches, ElementsAre(0s, 1s, 3s, 7s, 15s, 31s, 63s, 127s));
}

TEST(GoalBackOff, EndsInNoSearchUntilSomethingHasChanged) {
  Searcher searcher(kFermat.substr(0, kFermat.find("timers")));
  searcher.agent.Advance(1h);
  ASSERT_TRUE(searcher.agent.Set(*searcher.agent.domain().Find<Whole>("gold"), 1));
  searcher.agent.Advance(1h);
  EXPECT_THAT(searcher.searches, ElementsAre(0s, 1h));
}

TEST(GoalBackOff, OutlastsTheGameTimeThatPaysForTheSearch) {
  Runtime runtime;
  Agent agent(
      TypeWithoutTables(kFermat, {.back_off = {.first = 1ms}, .budget = {.expansions = 30'000}}),
      runtime);
  const Whole gold = *agent.domain().Find<Whole>("gold");
  int waited = 0;
  for (int frame = 0; frame < 100; ++frame) {
    ASSERT_TRUE(agent.Add(gold, 1));
    if (agent.Advance(16ms) == AdvanceStatus::kUnfinished) ++waited;
  }
  EXPECT_GT(waited, 0);
  EXPECT_LT(waited, 40);
}

TEST(GoalBackOff, IsCutShortByWakeAndExplained) {
  Searcher searcher(kFermat);
  Agent& agent = searcher.agent;
  agent.Advance(20s);
  ASSERT_TRUE(agent.Set(*agent.domain().Find<Flag>("lucky"), true));
  agent.Advance(1s);
  EXPECT_EQ(agent.goal(), GoalId::kNone);
  EXPECT_THAT(ExplainAgent(agent), testing::HasSubstr("not tried again for 10 s more"));
  agent.Wake();
  agent.Advance(1s);
  EXPECT_EQ(Completed(agent, "guess"), 1);
}

TEST(GoalBackOff, IsTheSameOfflineAndAcrossSaves) {
  Searcher live(kFermat, {.jumps = false});
  live.agent.Advance(1000s);
  Searcher away(kFermat);
  Summary summary;
  for (int i = 0; i < 8; ++i) {
    away.agent.CatchUp(125s, summary);
    ASSERT_TRUE(away.agent.Restore(away.agent.Save()).ok());
  }
  EXPECT_EQ(away.searches, live.searches);
  EXPECT_THAT(summary.gave_up, ElementsAre(GoalId{0}));
}

TEST(GoalBackOff, LetsTenYearsBeJumpedOver) {
  Searcher searcher(kFermat);
  Summary summary;
  EXPECT_EQ(searcher.agent.CatchUp(kTenYears, summary, 1'000'000), AdvanceStatus::kDone);
  EXPECT_EQ(searcher.searches.size(), 29);
}

TEST(GoalBackOff, StopsCyclesFromBeingSkippedPastItsEnd) {
  const std::string yaml = std::string(kFermat.substr(0, kFermat.find("timers"))) +
                           "timers: {tide: {every: 1, effects: [gold = (gold + 1) % 3]}}";
  const auto play = [&](bool jumps) {
    Runtime runtime;
    Agent agent(TypeWithoutTables(yaml, {.budget = {.expansions = 5000}, .jumps = jumps}), runtime);
    Summary summary;
    agent.CatchUp(20h, summary);
    return std::pair(*agent.Save().Find("planless"), summary.work);
  };
  const auto [skipping, work] = play(true);
  const auto [plain, plain_work] = play(false);
  EXPECT_EQ(skipping, plain);
  EXPECT_LT(work, plain_work);
}

TEST(GoalBackOff, EndsWithNewContent) {
  Searcher before(kFermat);
  before.agent.Advance(20s);
  std::string easier(kFermat);
  easier.replace(easier.find("[lucky, "), 8, "[");
  Searcher after(easier);
  ASSERT_TRUE(after.agent.Restore(before.agent.Save()).ok());
  after.agent.Advance(1s);
  EXPECT_EQ(Completed(after.agent, "guess"), 1);
}

TEST(ProvenGoal, IsSearchedAgainOnlyWhenAFactOfItsProofChanges) {
  Searcher searcher(R"(
facts: {key: false, gold: {max: 9}, weather: 0, open: false}
actions:
  work: {duration: 1, effects: [gold += 1]}
  guess: {duration: 1, needs: [key, gold >= 5], effects: [open]}
goals: {enter: {wants: [open]}})");
  Agent& agent = searcher.agent;
  const Domain& domain = agent.domain();
  Planner planner(domain, {.effort = 0});
  Plan plan;
  ASSERT_EQ(planner.Find(domain.start(), GoalId{0}, plan), PlanStatus::kUnreachable);
  const bool gold_in_proof =
      ((internal::FactsInProof(planner) >> Index(*domain.FindFact("gold"))) & 1) != 0;

  agent.Advance(1s);
  ASSERT_TRUE(agent.Set(*domain.Find<Whole>("weather"), 1));
  agent.Advance(1s);
  EXPECT_EQ(searcher.searches.size(), 1);
  ASSERT_TRUE(agent.Set(*domain.Find<Whole>("gold"), 1));
  agent.Advance(1s);
  EXPECT_EQ(searcher.searches.size(), gold_in_proof ? 2 : 1);
  ASSERT_TRUE(agent.Set(*domain.Find<Flag>("key"), true));
  agent.Advance(5s);
  EXPECT_EQ(Completed(agent, "guess"), 1);
}

}  // namespace
}  // namespace goap
