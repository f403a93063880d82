// Plans with loops, and what is said about the plans of economies.

#include <string>
#include <vector>

#include "base/internal/text.h"
#include "goap/explain.h"
#include "goap/planner.h"
#include "goap/random.h"
#include "gtest/gtest.h"
#include "planner/internal/player.h"
#include "tests/support/parse.h"
#include "tests/support/trials.h"

namespace goap {
namespace {

using internal::Cat;

constexpr char kOreRun[] = R"(
facts: {at: {one_of: [town, mine]}, ore: {max: 20}, gold: 0}
actions:
  go_mine: {cost: 30, needs: [at == town], effects: [at = mine]}
  go_town: {cost: 30, needs: [at == mine], effects: [at = town]}
  mine: {needs: [at == mine], effects: [ore += 1]}
  sell: {needs: [at == town], effects: [ore -= 1, gold += 1]}
goals: {rich: {wants: gold >= )";

TEST(Loops, ABillionSalesAreOneStep) {
  const Domain domain = Parse(Cat(kOreRun, "1000000000}}"));
  Plan plan;
  Planner(domain).Find(domain.start(), GoalId{0}, plan, {.mode = Mode::kFast});
  EXPECT_EQ(plan.ToString(domain), "(go_mine, mine x20, go_town, sell x20) x50000000");
  EXPECT_EQ(plan.cost, 100 * 5e7);
  EXPECT_EQ(ExplainAction(domain, domain.start(), domain.goal(GoalId{0}), ActionId{3},
                          {.mode = Mode::kFast})
                .kind,
            ActionExplanation::Kind::kUsed);
  State state = domain.start();
  EXPECT_DEATH_IF_SUPPORTED(domain.Apply(plan.steps[0].action, state), "loop");
}

TEST(Loops, AreWrittenOutUpToTheLongestList) {
  const Domain domain = Parse(Cat(kOreRun, "100000}}"));
  Planner planner(domain);
  Plan plain;
  Plan looped;
  planner.Find(domain.start(), GoalId{0}, plain, {.mode = Mode::kFast, .longest_list = 20'000});
  planner.Find(domain.start(), GoalId{0}, looped, {.mode = Mode::kFast, .longest_list = 19'999});
  EXPECT_EQ(plain.steps.size(), 20'000);
  EXPECT_EQ(looped.steps.size(), 1);
  std::vector<Step> walked;
  for (StepCursor cursor(looped.steps); const Step* step = cursor.Next();) walked.push_back(*step);
  EXPECT_TRUE(walked == plain.steps);
}

TEST(Loops, AreJumpedOverToTheBitsOfSingleSteps) {
  constexpr const char* kEffects[] = {"r += 0.1",
                                      "r += n * 0.37",
                                      "r *= 1.001",
                                      "s += r * 0.01",
                                      "s = min(s + 7.7, r)",
                                      "n += 1",
                                      "c += 3",
                                      "c -= 1",
                                      "r += if(c > 90, 2.5, 0.3)",
                                      "s += r / (n + 1)"};
  int completed = 0;
  for (uint64_t seed = 1; seed <= Trials(60); ++seed) {
    Random random(seed);
    const auto effect = [&] { return Cat("['", kEffects[random.Between(0, 9)], "']"); };
    std::string text = Cat("facts: {r: 1.5, s: 0.0, n: 0, c: {start: 50, max: 400, clamp: true}",
                           seed % 3 == 0 ? ", f: {rate: 0.3}" : "", "}\nactions:\n");
    for (const char* name : {"a", "b"}) {
      text += Cat("  ", name, ": {duration: ", random.Between(1, 3), ", needs: [r < 2000]");
      text += Cat(", effects: ", effect(), "}\n");
    }
    if (seed % 2 == 0) text += Cat("timers: {t: {every: 2, effects: ", effect(), "}}");
    SCOPED_TRACE(text);
    const Domain domain = Parse(text);
    const std::vector<Step> steps = {
        {ActionId{0}, random.Between(1, 600)},
        Step::Loop(
            {{ActionId{1}, random.Between(1, 6)}, Step::Wait(Seconds(1), true), {ActionId{0}}},
            random.Between(10, 200))};
    internal::Player player(domain);
    internal::Playhead jumped = {
        {domain, domain.start(), internal::Clockwork(domain), internal::Foresight::kTimers}};
    internal::Playhead single = jumped;
    bool holds = true;
    for (StepCursor cursor(steps); const Step* step = cursor.Next();) {
      Step once = *step;
      once.times = 1;
      for (int64_t i = 0; holds && i < step->times; ++i) holds = player.Play({&once, 1}, single);
    }
    ASSERT_EQ(player.Play(steps, jumped), holds);
    if (!holds) continue;
    ++completed;
    EXPECT_TRUE(jumped.simulation.facts() == single.simulation.facts());
    EXPECT_EQ(jumped.cost, single.cost);
  }
  EXPECT_GT(completed, 30);
}

constexpr char kMill[] = R"yaml(
facts: {gold: {rate: 1 + 4 * mills}, mills: {max: 1}}
actions: {build: {duration: 2, needs: [gold >= 10], effects: [gold -= 10, mills += 1]}}
goals: {rich: {wants: [gold >= 102], minimize: time}})yaml";

TEST(EconomyExplanations, SayWhenEachStepBegins) {
  const Domain domain = Parse(kMill);
  const Goal& goal = domain.goal(GoalId{0});
  const Plan plan = ExplainPlan(domain, domain.start(), goal, {.mode = Mode::kFast}).plan;
  EXPECT_EQ(StartTimes(domain, domain.start(), goal, plan.steps),
            (std::vector{Seconds(0), Seconds(10), Seconds(12), Seconds(32)}));
}

TEST(EconomyExplanations, SayHowManySecondsAPurchaseSaves) {
  const Domain domain = Parse(kMill);
  const ActionExplanation why = ExplainAction(domain, domain.start(), domain.goal(GoalId{0}),
                                              ActionId{0}, {.mode = Mode::kFast});
  EXPECT_EQ(why.saving, 70);
  EXPECT_TRUE(
      why.ToString(domain).ends_with("It saves 70: without it, the best plan found costs 102.\n"));
}

TEST(EconomyExplanations, NameTheWallWhereNoProofIsFound) {
  const Domain domain = Parse(R"yaml(
facts: {gold: {rate: 1, cap: 100 * (1 + vaults)}, vaults: 0}
actions: {enlarge: {needs: ["gold >= 40 * pow(2, vaults)"], effects: [gold = 0, vaults += 1]}}
goals: {rich: {wants: [gold >= 5000], minimize: time}})yaml");
  EXPECT_EQ(ExplainPlan(domain, domain.start(), domain.goal(GoalId{0}),
                        {.budget = {.expansions = 20'000}})
                .ToString(domain),
            R"text(The budget ran out before a plan was found or ruled out.
The direct way ends at a wall:
  "gold" stops at 500.0, and "gold >= 5000" needs at least 5000
    "enlarge" needs "gold >= 40 * pow(2, vaults)"
      "gold" stops at 500.0, and "gold >= 40 * pow(2, vaults)" needs at least 640.0
)text");
}

}  // namespace
}  // namespace goap
