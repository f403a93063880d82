// world.md, senses.md, squads.md and stock-behaviors.md.

#include "goap/basic_world.h"
#include "goap/memory.h"
#include "goap/reservations.h"
#include "goap/senses.h"
#include "goap/squad_member.h"
#include "goap/squads.h"
#include "goap/stock_behaviors.h"
#include "goap/svg_draw.h"
#include "goap/targets.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

// The type whose root is that node of a tree file.
goap::AgentType Running(const std::string& declarations, const std::string& node,
                        const goap::Registry& registry) {
  std::string text = declarations + "\ntrees:\n main:\n  root:\n";
  std::istringstream lines(node);
  for (std::string line; std::getline(lines, line);) text += "   " + line + "\n";
  const goap::Content content = goap::ParseContent(text, registry).value();
  const goap::BehaviorPtr root = content.library.Compile("main", content.domain, registry).value();
  return goap::AgentType::Create(content.domain, {.root = root}).value();
}

TEST_F(Page, WorldGivesTargetsAndReservesThem) {
  const goap::Domain domain = goap::Parse(R"(
facts: {wood: 0, stored: 0}
blackboard: {depot: point}
actions:
  chop: {duration: 1, effects: wood += 1}
  deliver: {effects: [wood -= 1, stored += 1]}
goals: {stock: {wants: stored >= 1}})");
  const goap::AgentType type(domain);
#include "world.top.cpp"
  EXPECT_EQ(agent.entity(), worker);

#include "world.targets.cpp"
  ASSERT_TRUE(IsOk(added));
  agent =
      goap::Agent(goap::AgentType::Create(domain, options).value(), runtime, {.entity = worker});
  agent.Advance(100ms);
  EXPECT_EQ(reservations.holder(world.space().Nearest({.tags = tree})->entity), worker);
  for (int frame = 0; frame < 50; ++frame) agent.Advance(100ms);
  EXPECT_EQ(agent.Get(*domain.Find<goap::Whole>("stored")), 1);
}

TEST_F(Page, WorldDrawsAFlockToItsRoost) {
  goap::BasicWorld world({.tags = {"bird"}});
  goap::Registry registry;
  ASSERT_TRUE(IsOk(goap::AddStockBehaviors(registry, {.space = &world.space()})));
  goap::Runtime runtime({.world = &world});
  goap::Agent bird(Running("blackboard: {roost: {type: point, start: [50, 0, 0]}}",
                           Block("stock-behaviors.the-behaviors.yaml"), registry),
                   runtime, {.entity = world.Add({.tags = 1})});
  for (int frame = 0; frame < 20; ++frame) bird.Advance(100ms);
  EXPECT_GT(world.Position(bird.entity())->x, 2);
}

TEST_F(Page, SensesSeeAndThenRemember) {
  const goap::Domain domain = goap::Parse(Block("senses.top.yaml"));
  goap::BasicWorld world({.tags = {"player"}});
  const goap::Terrain walls;
#include "senses.top.cpp"
  const goap::Entity player = world.Add({.position = {5, 0, 0}, .tags = 1});
  goap::Runtime runtime({.world = &world});
  goap::Agent agent(type.value(), runtime, {.entity = world.Add({.facing = {1, 0, 0}})});
  const goap::Flag sees_enemy = *domain.Find<goap::Flag>("sees_enemy");
  agent.Advance(1s);
  EXPECT_TRUE(agent.Get(sees_enemy));

  world.SetPosition(player, {-5, 0, 0});
  agent.Advance(8s);
  EXPECT_FALSE(agent.Get(sees_enemy));
  EXPECT_EQ(agent.Get(*goap::FindVariable<glm::vec3>(domain, "last_seen")), glm::vec3(5, 0, 0));
  EXPECT_NEAR(agent.Get(*goap::FindVariable<double>(domain, "suspicion")), 0.5, 0.02);
}

TEST_F(Page, SquadsTurnAnOrderIntoAGoal) {
  std::string text = Block("squads.orders.yaml");
  text.insert(
      text.find('\n'),
      "\n  health: 80\n  team_health: 0.0\n  leads: false\n  alert: false\n  seen_ago: 0.0");
  text.insert(text.find("order_position"), "last_seen: point, ");
  const goap::Domain domain = goap::Parse(text);
  goap::BasicWorld world({.tags = {"player"}});
  const goap::Entity entity = world.Add({});
  goap::Registry registry;
  const auto arrive = [](goap::Context&) { return goap::Progress::Success(); };
  ASSERT_TRUE(registry.Add("flanking", goap::MakeBehavior(arrive)).ok());
#include "squads.top.cpp"
  ASSERT_TRUE(joined);
  std::vector<goap::Event> events;
  goap::Runtime runtime({.world = &world, .outbox = &events});
  goap::Agent agent(type.value(), runtime, {.entity = entity});
  agent.Advance(1s);
  EXPECT_TRUE(agent.Get(*domain.Find<goap::Flag>("leads")));
  EXPECT_EQ(agent.Get(*domain.Find<goap::Real>("team_health")), 80);

  ASSERT_TRUE(squads->Order(goap::SquadId{1}, {.kind = goap::SquadOrderKind::kFlank, .first = 0},
                            runtime.courier()));
  agent.Advance(1s);
  EXPECT_TRUE(goap::Contains(Lines(events, domain), "reached follow_flank"));
}

TEST_F(Page, StockBehaviorsChaseStrikeAndDraw) {
  struct {
    bool Hurt(goap::Entity /*target*/, double damage) { return (health -= damage) <= 0; }
    double health = 10;
  } game;
#include "stock-behaviors.top.cpp"
  ASSERT_TRUE(IsOk(added));
  const goap::AgentType type = Running("blackboard: {enemy: entity, strength: 3.0}",
                                       Block("stock-behaviors.top.yaml"), registry);
  goap::BasicWorld world;

#include "stock-behaviors.debug-drawing.cpp"
  goap::Agent agent(type, runtime, {.entity = world.Add({})});
  agent.Set("enemy", world.Add({.position = {5, 0, 0}}));
  const goap::Time frame = 100ms;

#include "stock-behaviors.debug-drawing.2.cpp"
  EXPECT_TRUE(IsOk(saved));
  EXPECT_TRUE(goap::Contains(Read("frame.svg"), "<circle"));
  for (int i = 0; i < 14; ++i) agent.Advance(frame);
  EXPECT_EQ(game.health, 4);
}

}  // namespace
}  // namespace manual
