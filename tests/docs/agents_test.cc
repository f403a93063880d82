// agents.md, actions.md, behaviors.md, offline.md, saves.md and crowds.md.

#include <memory>

#include "goap/basic_world.h"
#include "goap/crowd.h"
#include "goap/faculty.h"
#include "goap/group.h"
#include "goap/parallel_for.h"
#include "goap/save_file.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

// The README's woodcutter.
class Woodcutter : public Page {
 protected:
  const goap::Domain domain =
      goap::LoadDomainFile(GOAP_SOURCE_DIR "/tests/data/idle/woodcutter.yaml").value();
  const goap::Whole wood = *domain.Find<goap::Whole>("wood");
  const goap::Whole gold = *domain.Find<goap::Whole>("gold");
  const goap::AgentType type{domain};
  goap::Runtime runtime;
  goap::Agent agent{type, runtime};
};

TEST_F(Page, AgentsLogWhatTheyDoAndShowTheirProgress) {
  const goap::Domain domain = goap::Parse(R"(
facts: {wood: 0}
actions: {chop: {duration: 4, effects: wood += 1}}
goals: {stock: {wants: wood >= 1}})");
  const double frame_seconds = 1;
  std::string log;
  const auto Log = [&](const std::string& line) { log += line + "\n"; };
#include "agents.the-three-objects.cpp"
  EXPECT_TRUE(log.ends_with("chop started\n")) << log;

  const auto DrawBar = [](std::string_view name, double part) { std::cout << name << " " << part; };
#include "agents.what-it-is-doing.cpp"
  EXPECT_EQ(Printed(), "chop 0.25");
}

TEST_F(Page, ActionsAreDoneAtTheirTarget) {
  const goap::Domain domain = goap::Parse(R"(
facts: {wood: 0, trees_in_sight: 0}
actions: {chop: {needs: trees_in_sight > 0, effects: wood += 1}}
goals: {stock: {wants: wood >= 1}})");
  const goap::Whole trees_in_sight = *domain.Find<goap::Whole>("trees_in_sight");
  goap::BasicWorld world;
  const goap::Entity woodcutter = world.Add({});
  const auto find_tree = [](const goap::Context&) {
    return goap::Check{.target = glm::vec3(5.5, 0, 0)};
  };
  const goap::BehaviorPtr swing_axe =
      goap::MakeBehavior([](goap::Context&) { return goap::Progress::Success(); });
  const auto CountTrees = [] { return 1; };
  const double frame_seconds = 1;

#include "actions.top.cpp"
  EXPECT_TRUE(fits);
  EXPECT_EQ(world.Position(woodcutter), glm::vec3(4, 0, 0));
  EXPECT_EQ(agent.completed(*domain.FindAction("chop")), 1);
}

TEST_F(Woodcutter, AgentsCarryOutAnOrder) {
#include "agents.what-the-game-can-do.cpp"
  ASSERT_TRUE(IsOk(order));
  agent.Advance(200s);
  EXPECT_EQ(agent.Get(wood), 50);
  EXPECT_TRUE(agent.orders().empty());
}

TEST_F(Page, AgentsReportAnInterruption) {
  const goap::Domain domain =
      goap::LoadDomainFile(GOAP_SOURCE_DIR "/tests/data/game/fighter.yaml").value();
  const goap::BehaviorPtr fight =
      goap::MakeBehavior([](goap::Context&) { return goap::Progress::Running(); });
  const goap::AgentType type =
      goap::AgentType::Create(domain, {.actions = {{"attack_nearest_enemy", {.behavior = fight}}}})
          .value();
  std::vector<goap::Event> events;
  goap::Runtime runtime({.outbox = &events});
  goap::Agent agent(type, runtime);
  agent.Advance(1s);
  agent.Set(*domain.Find<goap::Flag>("health_low"), true);
  agent.Advance(1s);
  EXPECT_TRUE(goap::Contains(Lines(events, domain), Block("agents.events.text")));
}

namespace hearing {

goap::Flag noise_heard;
bool noisy = false;
bool IsNoisyNear(goap::Entity /*entity*/) { return noisy; }

#include "behaviors.faculties.cpp"

TEST_F(Page, FacultiesWorkAtTheirOwnRate) {
  const goap::Domain domain = goap::Parse("facts: {noise_heard: false}");
  noise_heard = *domain.Find<goap::Flag>("noise_heard");
  noisy = false;
  goap::Runtime runtime;
  goap::Agent agent(
      goap::AgentType::Create(domain, {.faculties = {std::make_shared<Hearing>()}}).value(),
      runtime);
  agent.Advance(100ms);
  noisy = true;
  agent.Advance(149ms);
  EXPECT_FALSE(agent.Get(noise_heard));
  agent.Advance(1ms);
  EXPECT_TRUE(agent.Get(noise_heard));
}

}  // namespace hearing

TEST_F(Page, SharedObjectsRefuseTheSecondClaim) {
#include "behaviors.shared-objects.cpp"
  const goap::Domain domain = goap::Parse(R"(
facts: {wood: 0}
actions: {chop: {effects: wood += 1}}
goals: {stock: {wants: wood >= 1}})");
  const goap::ActionId chop = *domain.FindAction("chop");
  Trees trees = {.owners = {goap::Entity::kNone}};
  const goap::BehaviorPtr claim = goap::MakeBehavior([&](goap::Context& context) {
    context.Ask(trees, Trees::Claim{0, chop});
    return goap::Progress::RunningUntil(goap::kNever);
  });
  const goap::AgentType type =
      goap::AgentType::Create(domain, {.actions = {{"chop", {.behavior = claim}}}}).value();
  goap::Runtime runtime;
  goap::Agent first(type, runtime, {.entity = goap::Entity{1}});
  goap::Agent second(type, runtime, {.entity = goap::Entity{2}});
  first.Advance(0s);
  second.Advance(0s);
  EXPECT_EQ(trees.owners[0], first.entity());
  EXPECT_EQ(first.action(), chop);
  EXPECT_NE(second.action(), chop);
}

TEST_F(Woodcutter, OfflineProgressIsSummedUp) {
  const goap::Time time_away = 8h;
#include "offline.catching-up.cpp"
  EXPECT_EQ(Printed(), Block("offline.catching-up.text"));
}

TEST_F(Woodcutter, OfflineProgressFillsABar) {
  // With jumps, the first slice would finish it.
  agent = goap::Agent(goap::AgentType::Create(domain, {.jumps = false}).value(), runtime);
  const goap::Time time_away = 8h;
  goap::Summary summary;
  std::vector<double> bar;
  const auto DrawBar = [&](double progress) { bar.push_back(progress); };
#include "offline.catching-up.2.cpp"
  ASSERT_FALSE(bar.empty());
  EXPECT_LT(bar.back(), 1);
  EXPECT_EQ(summary.ToString(domain), Block("offline.catching-up.text"));
}

TEST_F(Page, GroupsWorkFromOneStore) {
  const goap::Domain domain = goap::Parse(Block("agents.groups.yaml"));
  const goap::Whole loaves = *domain.Find<goap::Whole>("loaves");
  const goap::Choice job = *domain.Find<goap::Choice>("job");
  const goap::AgentType type(domain);
  goap::Runtime runtime;
#include "agents.groups.cpp"
  EXPECT_TRUE(hired);
  EXPECT_EQ(Printed(), Block("agents.groups.text"));
}

TEST_F(Page, LootIsTheSameOnlineAndOffline) {
  const goap::Domain domain = goap::Parse(R"(
facts: {gold: 0}
actions: {open: {duration: 1, effects: gold += 1}}
goals: {earn: {wants: gold > old(gold)}})");
  const goap::Whole gold = *domain.Find<goap::Whole>("gold");
#include "actions.bindings.cpp"
  goap::Runtime runtime;
  goap::Agent online(type.value(), runtime);
  goap::Agent offline(*type, runtime);
  goap::Summary summary;
  online.Advance(100s);
  offline.CatchUp(100s, summary);
  EXPECT_GT(online.Get(gold), 100);
  EXPECT_EQ(offline.Get(gold), online.Get(gold));
}

TEST_F(Woodcutter, PrestigeKeepsOnlyWhatIsListed) {
  const goap::Whole gems = gold;
  agent.Advance(49s);
  ASSERT_EQ(agent.Get(wood), 1);
#include "economies.loot-and-prestige.cpp"
  EXPECT_TRUE(reset);
  EXPECT_EQ(agent.Get(gems), 25);
  EXPECT_EQ(agent.Get(wood), 0);
}

TEST_F(Woodcutter, SavesComeBackFromDisk) {
  const auto Log = [](const std::string& note) { ADD_FAILURE() << note; };
  agent.Advance(47s);
  goap::Agent returned(type, runtime);
#include "saves.top.cpp"
  EXPECT_TRUE(IsOk(written));
  returned.Advance(2s);
  EXPECT_EQ(returned.Get(gold), 25);
  EXPECT_EQ(returned.Get(wood), 1);
}

TEST_F(Page, SavesFollowRenames) {
  goap::Runtime runtime;
  const goap::Agent before(goap::AgentType(goap::Parse("facts: {grain: 7}")), runtime);
  const goap::Domain domain =
      goap::Parse("facts: {wheat: 0, acre: 0}\nactions: {mow: }\n" + Block("saves.renames.yaml"));
  goap::Agent after(goap::AgentType(domain), runtime);
  EXPECT_TRUE(after.Restore(before.Save()).value().empty());
  EXPECT_EQ(after.Get(*domain.Find<goap::Whole>("wheat")), 7);
}

TEST_F(Woodcutter, SavesThatAreDamagedAreRefused) {
  agent.Advance(1s);
  goap::Record save = agent.Save();
  save["root"]["run"]["choose_goal"]["began"] = goap::Record(true);
  EXPECT_EQ(std::string(agent.Restore(save).status().message()) + "\n", Block("saves.top.text"));
}

TEST_F(Page, CrowdsReportEachAgentsEvents) {
  const goap::Domain domain = goap::Parse(R"(
facts: {hungry: false}
actions: {eat: {effects: not hungry}}
goals: {fed: {wants: not hungry}})");
  const goap::Flag hungry = *domain.Find<goap::Flag>("hungry");
  const goap::AgentType worker_type(domain);
  goap::BasicWorld world;
  const goap::Entity body = world.Add({});
  const glm::vec3 camera = {0, 0, 10};
  const double frame_seconds = 0.02;
  std::vector<goap::Event> events;
  std::vector<goap::AgentId> fed;
  const auto Handle = [&](goap::AgentId agent, const goap::Event& event) {
    if (event.kind == goap::EventKind::kGoalReached) fed.push_back(agent);
  };

#include "crowds.top.cpp"
  EXPECT_TRUE(fits);
  EXPECT_EQ(fed, std::vector{ada});
}

}  // namespace
}  // namespace manual
