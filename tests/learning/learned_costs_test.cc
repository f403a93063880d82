#include "goap/learned_costs.h"

#include <cmath>
#include <optional>

#include "goap/library.h"
#include "tests/learning/fixture.h"

namespace goap {
namespace {

class CostLearning : public WithContent {
 protected:
  CostLearning()
      : WithContent(R"(
facts: {crossings: 0}
actions:
  ford: {cost: 1, duration: 4, effects: crossings += 1}
  bridge: {cost: 4, duration: 4, effects: crossings += 1}
goals:
  cross: {wants: crossings >= old(crossings) + 1})") {}

  // Backing off is all but turned off, so that only the cost keeps it from the ford.
  Agent Traveler(const LearnedCostsOptions& options, BehaviorPtr root = {}) {
    costs_ = LearnedCosts::Create(domain_, options).value();
    const BehaviorPtr wade = MakeBehavior([this](Context& context) {
      if (context.elapsed() == Time()) return Progress::RunningUntil(context.time() + takes_);
      return flooded_ ? Progress::Failure() : Progress::Success();
    });
    return {AgentType::Create(domain_, {.actions = {{"ford", {.behavior = wade}}},
                                        .root = std::move(root),
                                        .back_off = {.half_life = Time(1)},
                                        .faculties = {costs_->faculty()}})
                .value(),
            runtime_};
  }

  const ActionId ford_{0};
  const ActionId bridge_{1};
  std::optional<LearnedCosts> costs_;
  Time takes_ = seconds(4);
  bool flooded_ = false;
};

TEST_F(CostLearning, AvoidsWhatKeepsFailingUntilThatHasFaded) {
  for (const BehaviorPtr& root :
       {BehaviorPtr(), *Compile(nodes::Repeat(nodes::Reach("cross")), domain_)}) {
    flooded_ = true;
    Agent agent = Traveler({.half_life = seconds(40)}, root);
    agent.Advance(seconds(4));
    EXPECT_EQ(costs_->Of(agent, ford_), 2);
    EXPECT_EQ(agent.action(), ford_);
    agent.Advance(seconds(4));
    EXPECT_NEAR(costs_->Of(agent, ford_), 2 + 2 * std::exp2(-0.1), 1e-3);
    EXPECT_EQ(agent.action(), bridge_);
    flooded_ = false;
    // The extra cost falls below 3 after 14.6 seconds.
    agent.Advance(seconds(15));
    EXPECT_EQ(agent.action(), bridge_);
    agent.Advance(seconds(1));
    EXPECT_EQ(agent.action(), ford_);
    EXPECT_EQ(costs_->Of(agent, bridge_), 0);
  }
}

TEST_F(CostLearning, ChargesForOverrunsAndForgivesSuccess) {
  takes_ = seconds(7);
  Agent agent = Traveler({.half_life = kNever});
  agent.Advance(seconds(6));
  takes_ = seconds(5);
  agent.Advance(seconds(1));
  EXPECT_EQ(costs_->Of(agent, ford_), 2);
  agent.Advance(seconds(5));
  EXPECT_NEAR(costs_->Of(agent, ford_), 1, 1e-3);
}

TEST_F(CostLearning, KeepsToItsLimitAndItsActions) {
  flooded_ = true;
  Agent capped = Traveler({.max_cost = 2.5});
  capped.Advance(seconds(40));
  EXPECT_EQ(costs_->Of(capped, ford_), 2.5);
  Agent narrow = Traveler({.actions = {"bridge"}});
  narrow.Advance(seconds(40));
  EXPECT_EQ(costs_->Of(narrow, ford_), 0);
  EXPECT_EQ(costs_->Of(capped, ford_), 0);
}

TEST_F(CostLearning, TakesNoTimeAwayForAnOverrun) {
  Agent agent = Traveler({});
  agent.Advance(seconds(1));
  Summary summary;
  agent.CatchUp(seconds(1000), summary);
  agent.Advance(seconds(4));
  EXPECT_EQ(costs_->Of(agent, ford_), 0);
}

TEST_F(CostLearning, EndsTheSameInAnyFramesAndAcrossSaves) {
  flooded_ = true;
  takes_ = seconds(6);
  Agent whole = Traveler({});
  whole.Advance(seconds(91));
  const double learned = costs_->Of(whole, ford_);
  EXPECT_GT(learned, 0);
  Agent split = Traveler({});
  for (int frame = 0; frame < 130; ++frame) {
    split.Advance(milliseconds(700));
    const Record save = ThroughJson(split.Save());
    split = Traveler({});
    ASSERT_TRUE(split.Restore(save).value().empty());
  }
  EXPECT_EQ(split.facts(), whole.facts());
  EXPECT_EQ(costs_->Of(split, ford_), learned);
}

TEST_F(CostLearning, RefusesOptionsThatDoNotFit) {
  EXPECT_TRUE(Contains(MessageOf(LearnedCosts::Create(domain_, {.actions = {"swim"}})), "swim"));
  EXPECT_FALSE(LearnedCosts::Create(domain_, {.failure_cost = -1}).ok());
  EXPECT_FALSE(LearnedCosts::Create(domain_, {.forgiveness = NAN}).ok());
  EXPECT_FALSE(LearnedCosts::Create(domain_, {.half_life = {}}).ok());
}

}  // namespace
}  // namespace goap
