// economies.md and autoplay.md.

#include "goap/big_number.h"
#include "goap/domain_builder.h"
#include "goap/game_time.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

TEST_F(Page, EconomiesShowWhatAScreenAsks) {
  const goap::Domain domain = goap::Parse(Block("economies.top.yaml"));
  goap::Runtime runtime;
  goap::Agent agent(goap::AgentType(domain), runtime);
#include "economies.what-a-screen-asks.cpp"
  EXPECT_EQ(Printed(), Block("economies.what-a-screen-asks.text"));
}

TEST_F(Page, AutoplayIsAnOrder) {
  const goap::Domain domain = goap::Parse(R"yaml(
facts: {gold: {rate: income}, mills: 0}
derived: {income: 1 + mills}
actions: {build: {effects: ["gold -= 10 * pow(2, mills)", mills += 1]}})yaml");
  goap::Runtime runtime;
  goap::Agent agent(goap::AgentType(domain), runtime);
#include "autoplay.switching-it-on-and-off.cpp"
  EXPECT_TRUE(was_on);
  const double built = *agent.Get(income);
  EXPECT_GT(built, 3);
  agent.Advance(24h);
  EXPECT_EQ(agent.Get(income), built);
}

TEST_F(Page, AchievementIsNotWorkedToward) {
  const goap::Domain domain = goap::Parse(R"(
facts: {boats: 0}
actions: {buy: {duration: 1, effects: [boats += 1]}}
goals: {fleet: {when: [boats >= 2], wants: [boats >= 2], once: true}})");
  goap::Runtime runtime;
  goap::Agent agent(goap::AgentType(domain), runtime);
  const goap::ActionId buy = *domain.FindAction("buy");
  agent.Advance(1h);
  EXPECT_EQ(agent.completed(buy), 0);
  ASSERT_TRUE(agent.SetCheck(buy, {.available = false}));
  EXPECT_EQ(agent.Tap(buy, 2), 2);
  agent.Advance(1s);
  EXPECT_TRUE(agent.reached(*domain.FindGoal("fleet")));
}

TEST_F(Page, EconomiesAreDeclaredInCpp) {
#include "economies.in-c.cpp"
  const goap::Domain domain = builder.Build().value();
  goap::Runtime runtime;
  goap::Agent agent(goap::AgentType(domain), runtime);
  ASSERT_TRUE(agent.Tap(*domain.FindAction("build")));
  agent.Advance(24h);
  EXPECT_EQ(agent.Get(cash), 100 * *agent.Get(price));
  ASSERT_TRUE(agent.Tap(*domain.FindAction("prestige")));
  EXPECT_EQ(agent.Get(cash), 10);
  EXPECT_EQ(agent.Get(mills), 1);
}

}  // namespace
}  // namespace manual
