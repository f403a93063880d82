#include "goap/shared.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "tests/agents/claims.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

constexpr std::string_view kOneTree = R"(
format: 1
facts: {wood: 0}
actions:
  chop: {duration: 2, effects: [wood += 1]}
goals:
  stock: {wants: [wood >= 1]}
)";

AgentTypeOptions Claiming(Prize& prize) {
  const auto tree = [](const Context&) { return Check{.target = glm::vec3(1, 0, 0)}; };
  return {.actions = {{"chop", {.check = tree}}}, .faculties = {std::make_shared<Claimer>(prize)}};
}

TEST(SharedWrites, SecondClaimFailsItsStep) {
  Prize prize;
  Scene scene(kOneTree, Claiming(prize));
  Agent rival(TypeOf(scene.domain, Claiming(prize)), scene.runtime, {.entity = kOther});
  rival.Advance(0s);
  scene.agent.Advance(0s);
  EXPECT_EQ(prize.holder, kOther);
  EXPECT_THAT(scene.Log(EventKind::kStepFailed),
              testing::Contains("chop failed: it was refused what it claimed"));
  rival.Advance(2s);
  scene.agent.Advance(5s);
  EXPECT_EQ(scene.Get("wood"), 1);
}

TEST(SharedWrites, LostRacesDoNotLengthenTheWait) {
  Prize prize = {.holder = kOther};
  Scene scene(kOneTree, Claiming(prize));
  scene.agent.Advance(100s);
  EXPECT_THAT(scene.Log(EventKind::kBackedOff), testing::SizeIs(101));
  prize.holder = Entity::kNone;
  scene.agent.Advance(1s);
  EXPECT_EQ(prize.holder, kSelf);
}

TEST(SharedWrites, TargetIsLetGoHoweverTheStepEnds) {
  const std::function<void(Scene&)> endings[] = {
      [](Scene& scene) { scene.agent.Advance(2s); },
      [](Scene& scene) { scene.agent.Stop(); },
      [](Scene& scene) { scene.agent.Reset(); },
      [](Scene& scene) { scene.Away(2s); },
  };
  for (const auto& end : endings) {
    Prize prize;
    Scene scene(kOneTree, Claiming(prize));
    scene.agent.Advance(1s);
    ASSERT_EQ(prize.holder, kSelf);
    end(scene);
    EXPECT_EQ(prize.holder, Entity::kNone);
  }
}

TEST(SharedWrites, RefusalOutlastsASave) {
  Scene scene(kOneTree);
  scene.agent.Advance(1s);
  ASSERT_TRUE(scene.runtime.courier().Refuse(kSelf, ActionId::kNone));
  Scene loaded(kOneTree);
  ASSERT_TRUE(loaded.agent.Restore(scene.agent.Save()).ok());
  loaded.agent.Advance(0s);
  EXPECT_THAT(loaded.Log(EventKind::kStepFailed), testing::SizeIs(1));
}

TEST(Courier, ReachesLivingAgentsByEntity) {
  DomainBuilder builder;
  const Channel<int64_t> alarm = AddChannel<int64_t>(builder, "alarm");
  const Variable<double> fear = AddVariable<double>(builder, "fear");
  Scene scene(OrDie(builder.Build()));
  Courier& courier = scene.runtime.courier();
  EXPECT_TRUE(courier.Send(kSelf, "alarm", int64_t{3}));
  EXPECT_TRUE(courier.Set(kSelf, "fear", 0.5));
  EXPECT_FALSE(courier.Send(kSelf, "unknown", true));
  EXPECT_FALSE(courier.Refuse(kSelf, ActionId::kNone));
  scene.agent.Advance(0s);
  EXPECT_EQ(scene.agent.Get(alarm), 3);
  EXPECT_EQ(scene.agent.Get(fear), 0.5);
  {
    const Agent other(TypeOf(scene.domain), scene.runtime, {.entity = kOther});
    EXPECT_TRUE(courier.Wake(kOther));
  }
  EXPECT_FALSE(courier.Wake(kOther));
}

TEST(SharedFacts, CallbackSeesOneValueInEveryMemberOfALargeGroup) {
  const Domain domain = Parse(R"(
facts: {wood: {shared: true}, bonus: {shared: true}}
actions: {chop: {duration: 1, effects: [wood += 1]}}
goals: {stock: {wants: [wood >= 100]}})");
  const Whole wood = *domain.Find<Whole>("wood");
  const Whole bonus = *domain.Find<Whole>("bonus");
  Runtime runtime;
  std::optional<Group> group;
  std::vector<int64_t> seen;
  const auto chop = [&](Context& context) {
    seen.push_back((*group)[0].Get(wood) + (*group)[11].Get(wood) + group->Get(wood));
    return (*group)[5].Add(bonus, 1) && context.Add(wood, 1);
  };
  group.emplace(TypeOf(domain, {.actions = {{"chop", {.outcome = chop}}}}), runtime);
  for (int i = 0; i < 12; ++i) group->Add();
  group->Advance(1s);
  EXPECT_THAT(seen, testing::ElementsAre(0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33));
  for (const Agent& member : *group) EXPECT_EQ(member.Get(wood) + member.Get(bonus), 24);
}

}  // namespace
}  // namespace goap
