// objects.md, teams.md and tutorial-world.md. .ci/check-consumers runs
// "tutorial-world.4-compile-it.shell".

#include "absl/strings/str_replace.h"
#include "tests/docs/manual.h"
#include "tutorial-world.2-the-program.cpp"

namespace manual {
namespace {

TEST(Manual, ShowsASceneThatLoads) {
  const goap::Domain domain = goap::Parse(Block("objects.top.yaml"));
  EXPECT_TRUE(IsOk(goap::ParseScene(Block("objects.in-a-scene.yaml"), domain)));
}

TEST_F(Page, ObjectsAreChosenInCpp) {
  const goap::Domain domain = goap::Parse(Block("objects.top.yaml"));
#include "objects.without-an-agent.cpp"
  EXPECT_EQ(Printed(), Block("objects.without-an-agent.text"));
}

TEST_F(Page, ObjectsComeFromAWorld) {
  const goap::Domain domain = goap::Parse(Block("objects.top.yaml"));
  goap::BasicWorld world({.tags = {"axe", "tree", "log"}});
  world.Add({{1, 0, 0}, 1});
  const goap::Entity sapling = world.Add({{2, 0, 0}, 2});
  const goap::Entity oak = world.Add({{9, 0, 0}, 2});
#include "objects.for-agents.cpp"
  ASSERT_TRUE(set && added.ok());
  goap::Runtime runtime({.world = &world});
  goap::Agent agent(goap::AgentType::Create(domain, options).value(), runtime,
                    {.entity = world.Add({})});
  for (int frame = 0; frame < 50; ++frame) agent.Advance(100ms);
  EXPECT_TRUE(world.Position(sapling) && !world.Position(oak));
}

TEST_F(Page, TeamsBuildAHouse) {
  const goap::Domain domain = goap::Parse(Block("teams.jobs.yaml"));
  goap::BasicWorld world({.tags = {"pile", "site", "house"}});
  for (const int x : {5, 9}) world.Add({{x, 0, 0}, 1});
  const goap::Entity site = world.Add({.tags = 2});
#include "teams.the-board.cpp"
  ASSERT_TRUE(posted && added.ok());
  goap::Runtime runtime({.world = &world});
  goap::Group team(builder, runtime);
  for (int i = 0; i < 3; ++i) team.Add({.entity = world.Add({})});
  goap::Summary summary;
  team.CatchUp(1min, summary);
  EXPECT_EQ(domain.name(objects.kind(site)), "house");
  EXPECT_EQ(summary.completed[*domain.FindAction("take")], 5);
}

TEST_F(Page, WorldIsSavedWithItsTeam) {
  const goap::Domain domain = goap::Parse(Block("teams.jobs.yaml"));
  goap::Record kept;
  for (const bool is_loading : {false, true}) {
    goap::BasicWorld world({.tags = {"pile", "site", "house"}});
    goap::Objects objects = goap::Objects::Create(domain, world).value();
    goap::JobBoard board(domain);
    goap::AgentTypeOptions options = {.speed = 2, .jobs = &board};
    ASSERT_TRUE(IsOk(goap::AddTargets(options, domain, {.objects = &objects})));
    goap::Crowd crowd = goap::Crowd::Create({.runtime = {.world = &world}}).value();
    const goap::TypeId type = *crowd.AddType("builder", *goap::AgentType::Create(domain, options));
    if (is_loading) {
      goap::Record& save = kept;
#include "world.threads-and-saves.2.cpp"
      ASSERT_TRUE(loaded.ok() && notes.ok() && notes->empty());
      std::vector<goap::Summary> summaries;
      crowd.CatchUp(2min, summaries);
      EXPECT_EQ(summaries.at(0).completed[*domain.FindAction("raise")], 1);
    } else {
      for (const int x : {5, 9}) world.Add({{x, 0, 0}, 1});
      ASSERT_TRUE(board.Post(*domain.FindJob("build"), world.Add({.tags = 2})));
      crowd.Add(type, {.entity = world.Add({})});
      for (int frame = 0; frame < 80; ++frame) crowd.Advance(100ms);
#include "world.threads-and-saves.cpp"
      kept = save;
    }
  }
}

TEST_F(Page, SquadsFlankDuringTheFire) {
  goap::Squads squads = goap::Squads::Create({.orders = {"suppress"}}).value();
  goap::Registry registry;
  ASSERT_TRUE(IsOk(goap::AddStockBehaviors(registry, {.squads = &squads})));
  const std::string node = absl::StrReplaceAll(Block("squads.answers.yaml"), {{"\n", "\n      "}});
  EXPECT_TRUE(IsOk(goap::ParseContent(
      "blackboard: {foe: entity}\ntrees:\n  main:\n    root:\n      " + node, registry)));
}

TEST_F(Page, TutorialWalks) {
  Write("woodcutter.yaml", Block("tutorial-world.1-the-domain.yaml"));
#include "tutorial-world.2-the-program.2.cpp"
#include "tutorial-world.3-the-walk.cpp"
  EXPECT_EQ(Printed(), Block("tutorial-world.3-the-walk.text"));
  EXPECT_EQ(woodcutter.Get(*domain.Find<goap::Whole>("stored")), 1);
}

}  // namespace
}  // namespace manual
