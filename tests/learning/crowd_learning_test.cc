// The learners together, in a crowd.

#include <memory>
#include <string>
#include <vector>

#include "goap/crowd.h"
#include "goap/learned_costs.h"
#include "goap/q_learning.h"
#include "goap/scorer.h"
#include "tests/learning/fixture.h"

namespace goap {
namespace {

// Hunting pays better, but spears often miss.
class Tribe : public WithContent {
 protected:
  Tribe()
      : WithContent(R"(
facts: {food: 0, berries: 0, game: 0, plan: {one_of: [gathering, hunting]}}
blackboard: {wealth: 0.0}
moods: {anger: {raised_by: {failed: spear, by: 0.4}, half_life: 2}}
actions:
  pick: {duration: 1, effects: [berries += 1, food += 1]}
  spear: {duration: 1, effects: [game += 1, food += 5]}
  snare: {duration: 1, cost: 2, effects: [game += 1, food += 5]}
goals:
  gathering: {wants: berries > old(berries), priority: degree(plan == gathering)}
  hunting: {wants: game > old(game), priority: degree(plan == hunting)})") {}

  QLearner Learner() const {
    return QLearner::Create(domain_, {.state = {{Formula("mood")}},
                                      .alternatives = {{"gathering"}, {"hunting"}},
                                      .pick_into = "plan",
                                      .gain = Formula("food"),
                                      .discount = 0.5,
                                      .after_goals = true})
        .value();
  }

  Crowd Play(const QLearner& learner, ParallelFor* threads) const {
    const BehaviorPtr aim = MakeBehavior([](Context& context) {
      return context.random().Chance(0.5) ? Progress::Success() : Progress::Failure();
    });
    const AgentType type =
        AgentType::Create(
            domain_, {.actions = {{"spear", {.behavior = aim}}},
                      .faculties = {learner.faculty(), LearnedCosts::Create(domain_)->faculty()}})
            .value();
    Crowd crowd = Crowd::Create({.threads = threads}).value();
    const TypeId id = crowd.AddType("forager", type).value();
    for (uint64_t seed = 0; seed < 300; ++seed) crowd.Add(id, {.seed = seed});
    for (int frame = 0; frame < 20; ++frame) crowd.Advance(milliseconds(500));
    return crowd;
  }
};

TEST_F(Tribe, LearnsTheSameOnAnyNumberOfThreads) {
  const QLearner alone = Learner();
  const Crowd first = Play(alone, nullptr);
  ThreadPool pool(3);
  const QLearner threaded = Learner();
  const Crowd second = Play(threaded, &pool);
  EXPECT_GT(alone.lessons(), 2500);
  EXPECT_EQ(threaded.Save(), alone.Save());
  EXPECT_TRUE(second.Save() == first.Save());
  const Agent& any = *first.Find(first.agents().front());
  EXPECT_GT(alone.ValueOf(any, "hunting"), alone.ValueOf(any, "gathering"));
}

TEST_F(Tribe, IsScoredInOneCall) {
  struct Doubler final : Model {
    size_t feature_count() const override { return 1; }
    size_t score_count() const override { return 1; }
    absl::Status Run(std::span<const float> features, std::span<float> scores) const override {
      for (size_t i = 0; i < scores.size(); ++i) scores[i] = 2 * features[i];
      return absl::OkStatus();
    }
  };
  Crowd crowd = Play(Learner(), nullptr);
  std::vector<Agent*> everyone;
  for (const AgentId id : crowd.agents()) everyone.push_back(crowd.Edit(id));
  Scorer scorer = Scorer::Create(domain_, std::make_shared<Doubler>(),
                                 {.features = {{.value = Formula("food"), .clamp = false}},
                                  .outputs = {{.into = "wealth"}}})
                      .value();
  ASSERT_EQ(MessageOf(scorer.Score(everyone)), "");
  for (const AgentId id : crowd.agents()) {
    EXPECT_TRUE(Holds(*crowd.Find(id), "food > 0 and wealth == 2 * food"));
  }
}

}  // namespace
}  // namespace goap
