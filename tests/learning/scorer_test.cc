#include "goap/scorer.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "tests/learning/fixture.h"
#include "tests/support/allocation_counter.h"

namespace goap {
namespace {

// Its two scores are its two features.
struct Echo final : Model {
  size_t feature_count() const override { return 2; }
  size_t score_count() const override { return 2; }
  absl::Status Run(std::span<const float> features, std::span<float> scores) const override {
    ++calls;
    std::ranges::copy(features, scores.begin());
    return then ? then(scores) : absl::OkStatus();
  }

  mutable int calls = 0;
  std::function<absl::Status(std::span<float>)> then;
};

class Scoring : public WithContent {
 protected:
  Scoring()
      : WithContent(R"(
facts:
  health: 100
  fought: false
  fled: false
  risk: {start: 0.0, max: 1, clamp: true}
  tactic: {one_of: [none, fight, flee]}
blackboard: {threat: 0.0, fight_score: 0.0, style: text}
actions:
  fight: {duration: 1, effects: fought}
  flee: {duration: 1, effects: fled}
goals:
  win: {wants: fought, priority: fight_score}
  live: {wants: fled, priority: risk})") {}

  absl::Status Score() {
    absl::StatusOr<Scorer> scorer = Scorer::Create(domain_, model_, options_);
    return scorer.ok() ? scorer->Score(both_) : scorer.status();
  }

  const std::shared_ptr<Echo> model_ = std::make_shared<Echo>();
  ScorerOptions options_ = {.features = {{Formula("health"), 0, 200}, {Formula("threat")}},
                            .outputs = {{"fight", "fight_score"}, {"flee", "risk"}},
                            .best_into = "tactic"};
  const AgentType type_{domain_};
  Agent calm_{type_, runtime_};
  Agent wary_{type_, runtime_};
  const std::vector<Agent*> both_ = {&calm_, &wary_};
};

TEST_F(Scoring, OneCallGivesEveryAgentItsPrioritiesAndItsTactic) {
  wary_.Set("threat", 7.0);
  ASSERT_TRUE(Score().ok());
  EXPECT_EQ(model_->calls, 1);
  EXPECT_TRUE(Holds(calm_, "fight_score == 0.5 and risk == 0 and tactic == fight"));
  EXPECT_TRUE(Holds(wary_, "fight_score == 0.5 and risk == 1 and tactic == flee"));
  for (Agent* agent : both_) agent->Advance({});
  EXPECT_EQ(domain_.name(calm_.goal()), "win");
  EXPECT_EQ(domain_.name(wary_.goal()), "live");
}

TEST_F(Scoring, NormalizesFeatures) {
  const auto seen_as = [&](const Feature& feature) {
    options_.features[0] = feature;
    EXPECT_TRUE(Score().ok());
    return RealOf(calm_, "fight_score");
  };
  EXPECT_EQ(seen_as({Formula("health"), 400, 0}), 0.75);
  EXPECT_EQ(seen_as({Formula("health"), 140, 160, false}), -2);
  EXPECT_EQ(seen_as({Formula("not fled")}), 1);
  EXPECT_EQ(seen_as({Formula("1 / threat"), -1, 1}), 0);
}

TEST_F(Scoring, KeepsItsTacticWithinTheMargin) {
  options_.best_into = "style";
  options_.margin = 0.2;
  std::string picks;
  for (const double threat : {0.4, 0.65, 0.75, 0.35, 0.25}) {
    calm_.Set("threat", threat);
    ASSERT_TRUE(Score().ok());
    picks += std::get<std::string>(*calm_.blackboard().Get("style")) + " ";
  }
  EXPECT_EQ(picks, "fight fight flee flee fight ");
}

TEST_F(Scoring, TheEarlierRuleOverridesTheLaterAndTheModel) {
  options_.rules = {{.when = Formula("threat > 0"), .output = "fight"},
                    {.when = Formula("threat > 0"), .output = "flee"},
                    {.output = "fight", .score = Formula("threat - 2")},
                    {.output = "fight", .score = 9}};
  wary_.Set("threat", 1.0);
  ASSERT_TRUE(Score().ok());
  EXPECT_TRUE(Holds(calm_, "fight_score == -2 and tactic == flee"));
  EXPECT_TRUE(Holds(wary_, "fight_score == -1 and tactic == fight"));
}

TEST_F(Scoring, AModelThatMisbehavesChangesNoAgent) {
  Scorer scorer = Scorer::Create(domain_, model_, options_).value();
  model_->then = [](std::span<float> scores) {
    scores.back() = NAN;
    return absl::OkStatus();
  };
  EXPECT_EQ(MessageOf(scorer.Score(both_)), "the model's score 2 for agent 1 is not finite");
  model_->then = [&](std::span<float> /*scores*/) { return scorer.Score(both_); };
  EXPECT_EQ(MessageOf(scorer.Score(both_)), "a model may not use its own scorer");
  model_->then = {};
  Agent stranger(AgentType(ParseDomain("facts: {a: 1}").value()), runtime_);
  EXPECT_FALSE(scorer.Score(std::vector<Agent*>{&calm_, &stranger}).ok());
  EXPECT_FALSE(scorer.Score(std::vector<Agent*>{&calm_, nullptr}).ok());
  EXPECT_TRUE(Holds(calm_, "fight_score == 0 and tactic == none"));
}

TEST_F(Scoring, AllocatesNothingOnceWarm) {
  Scorer scorer = Scorer::Create(domain_, model_, options_).value();
  ASSERT_TRUE(scorer.Score(both_).ok());
  wary_.Set("threat", 1.0);
  const auto before = AllocationsSoFar();
  const bool scored = scorer.Score(both_).ok();
  EXPECT_EQ(AllocationsSoFar(), before);
  EXPECT_TRUE(scored);
}

TEST_F(Scoring, RefusesOptionsThatDoNotFit) {
  const ScorerOptions good = options_;
  const auto error = [&] {
    std::string message = MessageOf(Score());
    options_ = good;
    return message;
  };
  options_.features[1].high = 0;
  EXPECT_EQ(error(), "feature 2: low and high must be finite and differ");
  options_.features[0].value = Formula("tactic");
  EXPECT_EQ(error(), "feature 1: expected a number, not a choice");
  options_.outputs[0].into = "health";
  EXPECT_TRUE(Contains(error(), "\"health\" cannot take a score"));
  options_.outputs[0].name = "hide";
  EXPECT_EQ(error(), "\"hide\" is not an option of \"tactic\"");
  options_.rules = {{.output = "hide"}};
  EXPECT_EQ(error(), "rule 1: no output \"hide\"");
  options_.margin = NAN;
  EXPECT_EQ(error(), "the margin must be at least 0");
}

}  // namespace
}  // namespace goap
