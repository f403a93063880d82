// planning.md and explanations.md.

#include "goap/planner.h"

#include <functional>

#include "goap/batch.h"
#include "goap/domain_builder.h"
#include "goap/explain.h"
#include "goap/parallel_for.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

TEST_F(Page, PlanningFindsOnePlanInEveryWay) {
#include "planning.a-domain-in-c.cpp"
  ASSERT_TRUE(IsOk(domain));

#include "planning.finding-a-plan.cpp"
  EXPECT_EQ(plan.ToString(*domain), "enter, attack x5");
  EXPECT_EQ(plan.cost, 11);

#include "planning.requests.cpp"
  EXPECT_EQ(plan.cost, 11 + 5 * 1.5);
  EXPECT_TRUE(plan.optimal);

  const goap::Request request;
  std::string used;
  const auto Use = [&](const goap::Plan& found) { used = found.ToString(*domain); };
#include "planning.spreading-a-search-over-frames.cpp"
  EXPECT_EQ(used, "enter, attack x5");

#include "planning.preparation.cpp"
  for_this_thread.Find(start, clear, plan);
  EXPECT_EQ(plan.ToString(*domain), "enter, attack x5");

  const auto DrawBar = [](double progress) { EXPECT_LT(progress, 1); };
#include "planning.starting-without-a-wait.cpp"
  ASSERT_TRUE(IsOk(loaded));
  EXPECT_EQ(loaded->table_bytes(), ready->table_bytes());
}

// A job system that runs its jobs last first.
namespace engine {

size_t WorkerCount() { return 3; }

class JobGroup {
 public:
  void Add(std::function<void()> job) { jobs_.push_back(std::move(job)); }
  void Wait() {
    for (; !jobs_.empty(); jobs_.pop_back()) jobs_.back()();
  }

 private:
  std::vector<std::function<void()>> jobs_;
};

}  // namespace engine

#include "planning.threads.2.cpp"

TEST_F(Page, BatchesAnswerEachItemOnEitherKindOfThreads) {
  const goap::Domain domain = goap::Parse(R"(
facts: {foes: 0}
actions: {shoot: {effects: foes -= 1}}
goals: {clear: {wants: foes == 0}})");
  struct Guard {
    goap::State facts;
    goap::GoalId goal = goap::GoalId{0};
  };
  std::vector<Guard> guards(2, {.facts = domain.start()});
  guards[1].facts.Set(*domain.Find<goap::Whole>("foes"), 3);

#include "planning.threads.cpp"
  ASSERT_EQ(plans.size(), 2);
  EXPECT_TRUE(plans[0].steps.empty());
  EXPECT_EQ(plans[1].ToString(domain), "shoot x3");

  EngineJobs jobs;
  std::vector<goap::Plan> again;
  goap::BatchPlanner(prepared, &jobs).Find(items, again);
  EXPECT_EQ(again, plans);
}

TEST_F(Page, ExplanationsSayWhyThereIsNoPlan) {
  const goap::Domain domain = goap::Parse(R"(
facts: {won: false, open: false, key: false}
actions:
  enter: {needs: open, effects: won}
  unlock: {needs: key, effects: open}
goals: {win: {wants: won}})");
  const goap::State& state = domain.start();
  const goap::GoalId win = *domain.FindGoal("win");

#include "explanations.why-no-plan.cpp"
  EXPECT_EQ(Printed(), Block("explanations.why-no-plan.text"));
}

TEST_F(Page, ExplanationsSayWhyThisGoal) {
  const goap::Domain domain = goap::Parse(R"(
facts: {hunger: 0, rested: true, free: false, gold: 0}
actions: {work: {effects: gold += 1}}
goals:
  dine: {priority: 9, when: hunger > 5, wants: hunger == 0}
  flee: {priority: 8, keep_while: not rested, wants: free}
  sleep: {priority: 7, wants: rested}
  escape: {priority: 6.5, wants: free}
  earn: {priority: 2, wants: gold >= 1}
  stock: {priority: 2, wants: gold >= 2}
  idle: {priority: -1, wants: gold >= 3})");
  EXPECT_EQ(goap::ExplainGoals(domain, domain.start()).ToString(domain),
            Block("explanations.why-this-goal.text"));
}

}  // namespace
}  // namespace manual
