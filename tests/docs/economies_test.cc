// economies.md.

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
