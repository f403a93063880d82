// behaviors.md, tree-code.md, machines.md and scores.md.

#include <memory>

#include "goap/behavior.h"
#include "goap/blackboard.h"
#include "goap/domain_builder.h"
#include "goap/library.h"
#include "goap/registry.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

// A leaf that adds its name to a log, and succeeds.
goap::BehaviorPtr Logs(std::string& log, const std::string& name) {
  return goap::MakeBehavior([&log, name](goap::Context&) {
    log += name + " ";
    return goap::Progress::Success();
  });
}

goap::AgentType WithRoot(const goap::Domain& domain,
                         const absl::StatusOr<goap::BehaviorPtr>& root) {
  return goap::AgentType::Create(domain, {.root = root.value()}).value();
}

TEST_F(Page, BehaviorsWaitForAFact) {
  const goap::Domain domain = goap::Parse(R"(
facts: {door_open: false, inside: false}
actions: {enter: {effects: inside}}
goals: {home: {wants: inside}})");
  const goap::Flag door_open = *domain.Find<goap::Flag>("door_open");
  const goap::ActionId enter = *domain.FindAction("enter");
#include "behaviors.writing-one.cpp"
  goap::Runtime runtime;
  goap::Agent agent(
      goap::AgentType::Create(domain, {.actions = {{"enter", {.behavior = wait_for_door}}}})
          .value(),
      runtime);
  agent.Advance(1h);
  EXPECT_EQ(agent.completed(enter), 0);
  agent.Set(door_open, true);
  agent.Advance(0s);
  EXPECT_EQ(agent.completed(enter), 1);
}

#include "behaviors.writing-one.2.cpp"

TEST_F(Page, BehaviorsAreFoundByName) {
  const goap::Domain domain = goap::Parse("facts: {food: 0}\ngoals: {eat: {wants: food >= 1}}\n" +
                                          Block("behaviors.the-registry.yaml"));
  const goap::Whole food = *domain.Find<goap::Whole>("food");
#include "behaviors.the-registry.cpp"
  EXPECT_TRUE(IsOk(added));
  goap::Runtime runtime;
  goap::Agent agent(type.value(), runtime);
  agent.Advance(1999ms);
  EXPECT_EQ(agent.Get(food), 0);
  agent.Advance(7001ms);
  EXPECT_EQ(agent.Get(food), 1);
}

TEST_F(Page, BlackboardHoldsVariablesAndPayloads) {
#include "tree-code.variables-and-messages.cpp"
  const goap::Domain domain = builder.Build().value();
  goap::Runtime runtime;
  goap::Agent agent(goap::AgentType(domain), runtime);

#include "tree-code.variables-and-messages.2.cpp"
  EXPECT_TRUE(fit);
  EXPECT_TRUE(points.empty());
  agent.Advance(0s);
  EXPECT_EQ(agent.Get(suspicion), 0.8);
  EXPECT_TRUE(agent.Get(alarm));
  EXPECT_EQ(agent.Get(noise), glm::vec3(4, 0, 2));
}

TEST_F(Page, BlackboardCommandsReachTheGame) {
  goap::DomainBuilder builder;
  const auto shoot = goap::AddChannel<goap::Entity>(builder, "shoot");
  const goap::Domain domain = builder.Build().value();
  std::vector<goap::Event> outbox;
  goap::Runtime runtime({.outbox = &outbox});
  goap::Agent agent(
      WithRoot(domain, goap::Compile(goap::nodes::Command(shoot, goap::Entity{2}), domain)),
      runtime, {.entity = goap::Entity{1}});
  agent.Advance(0s);
  std::vector<goap::Entity> shot;
  const auto Shoot = [&](goap::Entity from, goap::Entity at) { shot = {from, at}; };

#include "tree-code.variables-and-messages.3.cpp"
  EXPECT_EQ(shot, (std::vector{goap::Entity{1}, goap::Entity{2}}));
}

class Monster : public Page {
 protected:
  const goap::Domain domain = goap::Parse(R"(
facts: {health: 100, sees_player: false, angry: true, food: 0}
blackboard: {state: text, difficulty: {start: easy}, skill: 3.0, fear: 60.0}
channels: {noise: }
actions:
  heal: {duration: 1, effects: health = 100}
  eat: {duration: 1, effects: food += 1}
goals: {healed: {wants: health == 100}, fed: {wants: food >= 1}})");
  const goap::Whole health = *domain.Find<goap::Whole>("health");
  goap::Runtime runtime;
  std::string log;
};

TEST_F(Monster, TreesAttackAndHeal) {
  const goap::Flag sees_player = *domain.Find<goap::Flag>("sees_player");
  const goap::BehaviorPtr attack = Logs(log, "attack");
#include "tree-code.top.cpp"
  EXPECT_TRUE(IsOk(added));
  goap::Agent agent(type.value(), runtime);
  agent.Set(health, 20);
  agent.Advance(1500ms);
  EXPECT_EQ(agent.Get(health), 100);
  agent.Set(sees_player, true);
  agent.Advance(600ms);
  EXPECT_EQ(log, "attack attack ");
}

// Succeeds if its target, which is 6 away, is in range.
class Shoot : public goap::Behavior {
 public:
  explicit Shoot(goap::Setting<double> range) : range_(std::move(range)) {}
  goap::Progress Update(goap::Context& context, goap::RunState /*run*/) const override {
    return range_.Get(context) >= 6 ? goap::Progress::Success() : goap::Progress::Failure();
  }

 private:
  goap::Setting<double> range_;
};

TEST_F(Monster, TreesUseTheGamesNodes) {
  const auto skill = *goap::FindVariable<double>(domain, "skill");
  const auto IsDark = [](goap::Entity) { return true; };
  goap::Registry registry;
  using namespace goap::nodes;  // NOLINT(google-build-using-namespace)
#include "tree-code.the-games-nodes.cpp"
  EXPECT_TRUE(IsOk(added));
  const goap::TreeNode tree = Sequence({ambush, Set(health, 1)});
  goap::Agent agent(WithRoot(domain, goap::Compile(tree, domain, registry)), runtime);
  agent.Advance(0s);
  EXPECT_EQ(agent.Get(health), 1);
}

TEST_F(Monster, TreesUseTheLibrary) {
  const auto fear = *goap::FindVariable<double>(domain, "fear");
  const auto difficulty = *goap::FindVariable<std::string>(domain, "difficulty");
  using namespace goap::nodes;  // NOLINT(google-build-using-namespace)
#include "tree-code.the-library.cpp"
  EXPECT_TRUE(IsOk(added));
  for (const auto& [name, left] : {std::pair("easy", 3), {"medium", 2}, {"hard", 1}}) {
    EXPECT_TRUE(IsOk(library.Add(name, goap::Tree{.root = Set(health, left)})));
  }
  goap::Agent agent(WithRoot(domain, goap::Compile(Sequence({rest, fight}), domain, {}, library)),
                    runtime);
  agent.Advance(2s);
  EXPECT_EQ(agent.Get(health), 100);
  agent.Set(difficulty, "hard");
  agent.Advance(1s);
  EXPECT_EQ(agent.Get(health), 1);
}

TEST_F(Monster, TreesNameThePlaceOfAnError) {
  const goap::TreeNode wait = {.kind = "wait", .arguments = {{"seconds", 1}, {"secs", 1}}};
  goap::Library library;
  ASSERT_TRUE(IsOk(library.Add(
      "patrol", goap::Tree{.root = goap::nodes::Sequence({goap::nodes::Wait(1), wait})})));
  EXPECT_EQ(library.Check(domain, {}).at(0).ToString() + "\n", Block("tree-code.top.text"));
}

TEST_F(Monster, MachinesGoFromStateToState) {
  const goap::Flag angry = *domain.Find<goap::Flag>("angry");
  const auto state = *goap::FindVariable<std::string>(domain, "state");
  const auto noise = *goap::FindChannel(domain, "noise");
  goap::Registry registry;
  for (const char* leaf : {"walk_route", "roar", "fall"}) {
    ASSERT_TRUE(IsOk(registry.Add(leaf, Logs(log, leaf))));
  }
#include "tree-code.top.2.cpp"
  goap::Agent agent(WithRoot(domain, root), runtime);
  agent.Send(noise);
  agent.Advance(2s);
  EXPECT_FALSE(agent.Get(angry));

#include "machines.from-code.cpp"
  agent.Advance(0s);
  agent.Set(health, 0);
  agent.Advance(0s);
  EXPECT_EQ(log, "walk_route roar walk_route roar walk_route fall ");
}

TEST_F(Page, ScoresFollowAMood) {
  const goap::Domain domain = goap::Parse(
      "channels: {taunt: }\nfacts: {won: false}\nactions: {attack: {needs: won}}\n"
      "goals: {revenge: {wants: won}}\n" +
      Block("scores.moods.yaml"));
  goap::Runtime runtime;
  goap::Agent agent(goap::AgentType(domain), runtime);
  agent.Send("taunt");
  agent.Advance(10s);
  EXPECT_NEAR(agent.mood_level(*domain.FindMood("anger")), 0.3, 1e-9);
}

}  // namespace
}  // namespace manual
