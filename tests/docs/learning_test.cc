// learning.md.

#include "goap/evolution.h"
#include "goap/learned_costs.h"
#include "goap/player_style.h"
#include "goap/q_learning.h"
#include "goap/templates.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

TEST_F(Page, LearningMakesAFailingActionDearer) {
  const goap::Domain domain = goap::Parse(R"(
facts: {across: false}
actions: {ford_river: {duration: -1 * degree(not across), effects: across}}
goals: {cross: {wants: across}})");
  const goap::ActionId ford_river = *domain.FindAction("ford_river");
#include "learning.learned-costs.cpp"
  goap::Runtime runtime;
  goap::Agent agent(type.value(), runtime);
  agent.Advance(0s);

#include "learning.learned-costs.2.cpp"
  EXPECT_EQ(extra, 4);  // It has failed twice.
}

TEST_F(Page, LearningFindsWhatPaysBest) {
  const goap::Domain domain = goap::Parse(R"(
facts: {raining: false, health: 100, arrows: 1, food: 0, plan: {one_of: [fish, hunt]}}
actions:
  cast: {duration: 1, needs: plan == fish, effects: food += 1}
  stalk: {duration: 1, needs: plan == hunt, effects: food += 5}
goals: {eat: {wants: food > old(food)}})");
  const goap::Flag raining = *domain.Find<goap::Flag>("raining");
  const goap::Whole health = *domain.Find<goap::Whole>("health");
  const goap::Whole arrows = *domain.Find<goap::Whole>("arrows");
  const goap::Whole food = *domain.Find<goap::Whole>("food");
#include "learning.q-learning.cpp"
  goap::Runtime runtime;
  goap::Agent agent(type.value(), runtime);
  agent.Advance(300s);
  EXPECT_GT(learner->ValueOf(agent, "hunt"), learner->ValueOf(agent, "fish"));
}

class Archer : public Page {
 protected:
  goap::Registry Moves() {
    goap::Registry moves;
    for (const std::string name : {"shoot", "back_off"}) {
      EXPECT_TRUE(IsOk(moves.Add(name, goap::MakeBehavior([this, name](goap::Context& context) {
                                   ++(name == "shoot" ? shots : retreats);
                                   return name == "shoot"
                                              ? goap::Progress::Success()
                                              : goap::Progress::RunningUntil(context.time() + 1s);
                                 }))));
    }
    return moves;
  }

  goap::Agent Spawn(const goap::BehaviorPtr& root) {
    return {goap::AgentType::Create(content.domain, {.root = root}).value(), runtime};
  }

  goap::BehaviorPtr Compile(const goap::TreeNode& tree) const {
    return goap::Compile(tree, content.domain, registry, content.library).value();
  }

  // The shots in ten seconds.
  double Play(const goap::BehaviorPtr& root) {
    shots = 0;
    return Spawn(root).Advance(10s) == goap::AdvanceStatus::kDone ? shots : 0;
  }

  int shots = 0;
  int retreats = 0;
  const goap::Registry registry = Moves();
  const goap::Content content =
      goap::ParseContent(Block("learning.generated-trees.yaml"), registry).value();
  const goap::TreeNode volleys = goap::nodes::Repeat(goap::nodes::Subtree("volley"));
  goap::Runtime runtime;
};

TEST_F(Archer, EvolutionGeneratesAHarderArcher) {
#include "learning.generated-trees.cpp"
  EXPECT_GT(Play(Compile(tree.value())), Play(Compile(volleys)));
}

TEST_F(Archer, EvolutionCountersAnAggressivePlayer) {
  const goap::TreeNode& usual_tree = volleys;
#include "learning.an-opponent-that-adapts.cpp"
  goap::Agent opponent = Spawn(Compile(tree.value()));
  opponent.Set("distance", 4);
  opponent.Advance(1s);
  EXPECT_EQ(retreats, 0);

  const bool player_attacked = true;
  for (goap::Time now = 0s; now < 10s; now += 1s) {
#include "learning.an-opponent-that-adapts.2.cpp"
    ASSERT_TRUE(noted && told);
    opponent.Advance(1s);
  }
  EXPECT_GT(retreats, 0);
}

TEST_F(Archer, EvolutionImprovesOnTheAncestor) {
  const goap::TreeNode& ancestor = volleys;
#include "learning.evolution.cpp"
  EXPECT_GT(Play(Compile(best)), Play(Compile(ancestor)));
}

}  // namespace
}  // namespace manual
