#include "goap/navmesh.h"

#include "goap/basic_world.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

TEST_F(Page, NavmeshLeadsAroundTheWall) {
  goap::BasicWorld world({.axes = goap::Axes::kXZ});
#include "world.the-navmesh.cpp"
  const goap::Domain domain = goap::Parse(R"(
facts: {there: false}
actions: {go: {effects: there}}
goals: {arrive: {wants: there}})");
  const goap::ActionId go = *domain.FindAction("go");
  goap::Agent agent(goap::AgentType::Create(domain, {.actions = {{"go", {.range = 1}}}}).value(),
                    runtime, {.entity = world.Add({.position = {2, 0, 2}})});
  agent.SetCheck(go, {.target = glm::vec3(18, 0, 2)});
  while (agent.completed(go) == 0 && agent.time() < 60s) agent.Advance(500ms);
  EXPECT_GT(agent.time(), 25s);  // The straight way takes 15.
  EXPECT_EQ(agent.completed(go), 1);
}

}  // namespace
}  // namespace manual
