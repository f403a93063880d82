// Moods, from the file that declares them to the agent that has them.

#include <chrono>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "goap/agent.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/save_file.h"
#include "gtest/gtest.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

constexpr std::string_view kMoody = R"(
facts: {gold: 0, hidden: 0}
channels: {hit: real, insult: , balm: }
moods:
  fear:
    half_life: 2
    threshold: 0.25
    speed: 3
    raised_by: [{on: hit, by: hit / 100}, {on: balm, by: -1}]
  anger:
    half_life: 8
    threshold: 0.2
    raised_by: [{on: insult, by: 0.5}, {failed: dig, by: 0.125}]
  joy:
    half_life: 100
    raised_by: [{reached: earn, by: 0.25}, {completed: dig, by: 0.125}]
blackboard: {working: false}
actions:
  dig: {duration: 1, cost: 1 + 9 * degree(mood == anger), effects: gold += 1}
  steal: {duration: 1, cost: 5, effects: gold += 1}
  hide: {duration: 0.7, effects: hidden += 1}
goals:
  earn: {when: working, wants: gold >= 2, priority: 1}
  lie_low: {when: working, wants: hidden >= old(hidden) + 1, priority: 2 * degree(mood == fear)}
)";

class MoodyAgent : public testing::Test {
 protected:
  std::string Feeling() const {
    return domain_.schema().ToString(agent_.facts().Get(*domain_.FindFact("mood")));
  }
  double Level(std::string_view mood) const { return agent_.mood_level(*domain_.FindMood(mood)); }
  std::string Doing() const { return domain_.name(agent_.action()); }

  const Domain domain_ = ParseDomain(kMoody).value();
  const AgentType type_{domain_};
  Runtime runtime_;
  Agent agent_{type_, runtime_};
};

TEST_F(MoodyAgent, IsNeutralUntilAMoodPassesItsThreshold) {
  agent_.Send("hit", 25.0);
  agent_.Advance({});
  EXPECT_EQ(Level("fear"), 0.25);
  EXPECT_EQ(Feeling(), "neutral");
  agent_.Send("hit", 500.0);
  agent_.Advance({});
  EXPECT_EQ(Level("fear"), 1);
  EXPECT_EQ(Feeling(), "fear");
  agent_.Send("balm");
  agent_.Advance({});
  EXPECT_EQ(Level("fear"), 0);
  EXPECT_EQ(Feeling(), "neutral");
}

TEST_F(MoodyAgent, ChangesAtTheExactMicrosecond) {
  agent_.Send("hit", 100.0);
  agent_.Send("insult");
  // 2^(-t/2) = 2^(-t/8) / 2 at 8/3 seconds, and 2^(-t/8) / 2 = 0.2 at 8 log2(2.5).
  agent_.Advance(2'666'666us);
  EXPECT_EQ(Feeling(), "fear");
  agent_.Advance(1us);
  EXPECT_EQ(Feeling(), "anger");
  agent_.Advance(Time(static_cast<int64_t>(8e6 * std::log2(2.5))) - agent_.time());
  EXPECT_EQ(Feeling(), "anger");
  agent_.Advance(1us);
  EXPECT_EQ(Feeling(), "neutral");
}

TEST_F(MoodyAgent, EntersPrioritiesAndCosts) {
  agent_.Set("working", true);
  agent_.Send("insult");
  agent_.Send("hit", 100.0);
  agent_.Advance(100ms);
  EXPECT_EQ(Doing(), "hide");
  agent_.Advance(2900ms);
  EXPECT_EQ(Doing(), "steal");
}

TEST_F(MoodyAgent, IsMovedByItsOwnStepsAndGoals) {
  agent_.Set("working", true);
  agent_.Advance(2s);
  EXPECT_NEAR(Level("joy"), 0.125 * std::exp2(-0.01) + 0.375, 1e-12);
  EXPECT_EQ(Feeling(), "joy");

  const auto fail = [](Context&) { return false; };
  agent_ = Agent(*AgentType::Create(domain_, {.actions = {{"dig", {.outcome = fail}}}}), runtime_);
  agent_.Set("working", true);
  agent_.Advance(1s);
  EXPECT_EQ(Level("anger"), 0.125);
}

TEST_F(MoodyAgent, EndsTheSameInAnyFramesOfflineAndAcrossASave) {
  const auto provoked = [&] {
    Agent agent(type_, runtime_);
    agent.Set("working", true);
    agent.Send("insult");
    agent.Send("hit", 90.0);
    agent.Advance({});
    return agent;
  };
  agent_ = provoked();
  agent_.Advance(7s);

  Agent in_frames = provoked();
  for (int frame = 0; frame < 100; ++frame) {
    const Record save = *ParseSave(*SaveToJson(in_frames.Save()));
    in_frames = Agent(type_, runtime_);
    ASSERT_TRUE(in_frames.Restore(save).value().empty());
    in_frames.Advance(70ms);
  }
  EXPECT_EQ(in_frames.facts(), agent_.facts());
  EXPECT_EQ(in_frames.Save()["faculties"], agent_.Save()["faculties"]);

  Agent away = provoked();
  Summary summary;
  away.CatchUp(7s, summary);
  EXPECT_EQ(away.facts(), agent_.facts());
  EXPECT_EQ(away.mood_level(MoodId{1}), Level("anger"));
}

TEST_F(MoodyAgent, ScalesItsSpeed) {
  struct Track final : World {
    std::optional<glm::vec3> Position(Entity /*entity*/) const override { return at; }
    void SetPosition(Entity /*entity*/, glm::vec3 position) override { at = position; }
    glm::vec3 at = {0, 0, 0};
  } track;
  const BehaviorPtr walk = MakeBehavior([](Context& context) {
    context.MoveToward(glm::vec3(100, 0, 0), 0);
    return Progress::Running();
  });
  Runtime runtime({.world = &track});
  Agent walker(*AgentType::Create(domain_, {.root = walk}), runtime, {.entity = Entity{1}});
  walker.Advance(1s);
  EXPECT_FLOAT_EQ(track.at.x, 1);
  walker.Send("hit", 100.0);
  walker.Advance(1s);
  EXPECT_FLOAT_EQ(track.at.x, 4);
}

TEST(MoodOffline, IsNotJumpedOver) {
  const Domain domain = ParseDomain(R"(
facts: {gold: 0}
moods: {joy: {raised_by: {reached: earn, by: 0.5}, half_life: 20}}
actions: {dig: {duration: 2 - degree(mood == joy), effects: gold += 1}}
goals: {earn: {wants: gold >= old(gold) + 50}})")
                            .value();
  Runtime runtime;
  const AgentType type(domain);
  Agent online(type, runtime);
  Agent away(type, runtime);
  online.Advance(1h);
  Summary summary;
  away.CatchUp(1h, summary);
  EXPECT_GT(online.facts().Get(Whole(FactId{0})), 1800);
  EXPECT_EQ(away.facts(), online.facts());
  EXPECT_EQ(away.mood_level(MoodId{0}), online.mood_level(MoodId{0}));
}

TEST(MoodDeclaration, MayUseAFactOfItsOwn) {
  DomainBuilder builder;
  builder.AddChoice("mood", {.one_of = {"calm", "fear"}});
  AddChannel(builder, "roar");
  builder.AddMood("fear", {.raised_by = {{.name = "roar"}}});
  Runtime runtime;
  Agent agent(AgentType(builder.Build().value()), runtime);
  agent.Send("roar");
  agent.Advance(1s);
  EXPECT_EQ(agent.facts().Get(FactId{0}), Value(Option("fear")));
  EXPECT_TRUE(agent.Reset());
  EXPECT_EQ(agent.mood_level(MoodId{0}), 0);
  EXPECT_EQ(agent.mood_level(MoodId{7}), 0);
}

TEST(MoodDeclaration, PlacesItsErrors) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"moods: {fear: {half_life: 0}}", "f:2:27: a time out of range"},
      {"moods: {fear: {threshold: 1}}", "f:2:27: a level out of range"},
      {"moods: {fear: {speed: -1}}", "f:2:23: a factor out of range"},
      {"moods: {fear: {halflife: 1}}", "did you mean \"half_life\""},
      {"moods: {fear: {raised_by: {on: hat}}}", "f:2:32: unknown channel \"hat\""},
      {"moods: {fear: {raised_by: [{on: hit}, {completed: x}]}}", "f:2:51: unknown action \"x\""},
      {"moods: {fear: {raised_by: {on: hit, by: hit}}}", "f:2:41: expected a number"},
      {"moods: {fear: {raised_by: {by: 1}}}", "has no event"},
      {"moods: {fear: {raised_by: {on: hit, reached: x}}}", "has two events"},
      {"moods: {fear: , neutral: }", "stands for no mood"},
      {"moods: {fear: }\nfacts: {mood: 1}", "needs a choice fact \"mood\" with that option"},
      {"moods: [fear]", "f:2:8: "}};
  for (const auto& [text, error] : cases) {
    const absl::Status status =
        ParseDomain("channels: {hit: }\n" + std::string(text), "f").status();
    EXPECT_TRUE(Contains(std::string(status.message()), error)) << text;
  }
}

}  // namespace
}  // namespace goap
