#include "tests/bindings/c/host.h"

namespace goap {
namespace {

class CPlanner : public Host {
 public:
  CPlanner() {
    Create({.effort = GOAP_ZERO, .text = R"(
facts: {gold: {start: 0, max: 100}, axe: false, wood: 0}
actions:
  beg: {cost: 1, effects: [gold += 1]}
  buy: {cost: 1, needs: [gold >= 2], effects: [gold -= 2, axe]}
  chop: {cost: 1, needs: [axe], effects: [wood += 1]}
  gather: {cost: 5, effects: [wood += 1]}
goals:
  stock: {wants: [wood >= 3]}
)"});
    Ok(goap_planner_create(goap, domain, &planner));
    stock = Id(GOAP_GOAL, "stock");
  }

  goap_status Find(goap_request request, const std::vector<goap_setting>& settings = {},
                   int64_t slice = 0) {
    request.settings = settings.data();
    request.setting_count = static_cast<uint32_t>(settings.size());
    return goap_planner_find(goap, planner, Ptr(WithSize(request)), slice, &plan);
  }
  std::string Explain(const goap_request& request, goap_id action = 0) {
    const char* text = nullptr;
    Ok(goap_domain_explain(goap, domain, Ptr(WithSize(request)), action, &text));
    return text != nullptr ? text : "";
  }

  goap_planner planner = 0;
  goap_id stock = 0;
  goap_plan plan = {.size = sizeof(goap_plan)};
};

TEST_F(CPlanner, FindsTheCheapestPlanAndRefusesAShortBuffer) {
  Ok(Find({.goal = stock}));
  EXPECT_EQ(plan.status, GOAP_PLAN_FOUND);
  EXPECT_EQ(plan.cost, 6);
  EXPECT_EQ(plan.optimal, 1U);
  ASSERT_EQ(plan.step_count, 3U);

  goap_step steps[3] = {};
  uint32_t count = 0;
  EXPECT_TRUE(Fails(goap_planner_steps(goap, planner, steps, 2, &count), GOAP_SHORT_BUFFER,
                    "room for 2 entries, and needs 3"));
  EXPECT_EQ(count, 3U);
  EXPECT_EQ(steps[0].action, 0U);
  Ok(goap_planner_steps(goap, planner, steps, 3, &count));
  EXPECT_EQ(steps[2].action, Action("chop"));
  EXPECT_EQ(steps[2].times, 3);
}

TEST_F(CPlanner, ObeysSettings) {
  Ok(Find({.goal = stock}, {{FlagOf(true), Fact("axe")}}));
  EXPECT_EQ(plan.cost, 3);
  Ok(Find({.goal = stock}, {{FlagOf(false), Action("buy")}}));
  EXPECT_EQ(plan.cost, 15);
  Ok(Find({.goal = stock}, {{RealOf(0.5), Action("chop")}}));
  EXPECT_EQ(plan.cost, 7.5);
  EXPECT_TRUE(
      Fails(Find({.goal = stock}, {{WholeOf(101), Fact("gold")}}), GOAP_REFUSED,
            R"("gold" is a whole number from 0 to 100, and cannot take a whole number (101))"));
  EXPECT_TRUE(Fails(Find({.goal = Fact("axe")}), GOAP_BAD_ARGUMENT, "is no goal"));
  EXPECT_TRUE(Fails(Find({.mode = 3, .goal = stock}), GOAP_BAD_ARGUMENT, "mode is 3"));
}

TEST_F(CPlanner, PlansForWantsAndFromAnAgent) {
  const goap_agent agent = Spawn(MakeType());
  Set(agent, Fact("gold"), WholeOf(2));
  Ok(Find({.agent = agent, .wants = "axe, gold >= 1"}));
  EXPECT_EQ(plan.cost, 2);
  Ok(Find({.wants = "gold > 100"}));
  EXPECT_EQ(plan.status, GOAP_PLAN_UNREACHABLE);
  EXPECT_TRUE(Fails(Find({.wants = "ax"}), GOAP_BAD_CONTENT, R"(wants "ax": column 1: unknown)"));
}

TEST_F(CPlanner, GivesTheSamePlanInSlices) {
  Ok(Find({.goal = stock}, {}, 1));
  int slices = 1;
  for (; plan.status == GOAP_PLAN_SEARCHING; ++slices) {
    Ok(goap_planner_find(goap, planner, nullptr, 1, &plan));
  }
  EXPECT_GT(slices, 1);
  EXPECT_EQ(plan.cost, 6);
  EXPECT_TRUE(Fails(goap_planner_find(goap, planner, nullptr, 1, &plan), GOAP_BAD_ARGUMENT,
                    "no search is paused"));
}

TEST_F(CPlanner, StopsWithTheBestPlanSoFarAndALowerBound) {
  Load(R"(
facts: {gold: 0, picks: 1}
actions:
  dig: {effects: [gold += picks]}
  buy: {needs: [gold >= 10 * picks], effects: [gold -= 10 * picks, picks += 1]})");
  Ok(goap_planner_create(goap, domain, &planner));
  Ok(Find({.wants = "gold >= 100000"}, {}, 1));
  while (plan.step_count == 0) Ok(goap_planner_find(goap, planner, nullptr, 1, &plan));
  ASSERT_EQ(plan.status, GOAP_PLAN_SEARCHING);
  const double cost = plan.cost;
  Ok(goap_planner_stop(goap, planner, &plan));
  EXPECT_EQ(plan.status, GOAP_PLAN_FOUND);
  EXPECT_EQ(plan.cost, cost);
  EXPECT_GT(plan.lower_bound, 0);
  EXPECT_LT(plan.lower_bound, cost);
  EXPECT_TRUE(
      Fails(goap_planner_stop(goap, planner, &plan), GOAP_BAD_ARGUMENT, "no search is paused"));
}

TEST_F(CPlanner, ExplainsGoalsPlansAndActions) {
  EXPECT_THAT(Explain({}), HasSubstr("stock"));
  EXPECT_THAT(Explain({.wants = "gold > 100"}), HasSubstr("gold > 100"));
  EXPECT_THAT(Explain({.goal = stock}, Action("gather")), HasSubstr("4 more"));
}

}  // namespace
}  // namespace goap
