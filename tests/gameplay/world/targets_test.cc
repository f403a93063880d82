#include "goap/targets.h"

#include <functional>
#include <utility>

#include "tests/gameplay/yard.h"

namespace goap {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kWoodcutter = R"(
facts: {wood: 0, scared: false}
blackboard: {post: point}
actions:
  chop: {duration: 2, effects: [wood += 1]}
  buy: {cost: 20, duration: 100, effects: [wood += 1]}
  hide: {duration: 100, effects: [not scared]}
goals:
  stock: {wants: [wood >= 1]}
  calm: {wants: [not scared], priority: 1}
)";

struct Forest : Yard {
  using Yard::Yard;

  absl::StatusOr<AgentType> Workers(TargetRule rule, AgentTypeOptions options = {}) {
    absl::Status added =
        AddTargets(options, domain, {&world.space(), terrain, &reservations, {std::move(rule)}});
    if (!added.ok()) return added;
    return TypeOf(domain, std::move(options));
  }
  AgentType Choppers() {
    return OrDie(Workers({.action = "chop", .tags = "tree", .reserve = true}));
  }

  Domain domain = Parse(kWoodcutter);
  Reservations reservations;
};

TEST(Targets, TheWayThereCountsInThePlan) {
  const Wall wall;
  const auto choice = [&](float x, const Terrain* terrain) {
    Forest forest(terrain);
    forest.Add(forest.Choppers(), {});
    forest.world.Add({{x, 0, 0}, kTree});
    forest.Frames(1);
    return forest.Doing();
  };
  EXPECT_EQ(choice(19.9F, nullptr), "chop");
  EXPECT_EQ(choice(20.1F, nullptr), "buy");
  EXPECT_EQ(choice(-6, &wall), "chop");
  EXPECT_EQ(choice(6, &wall), "buy");
}

TEST(Targets, OneThatCannotBeReachedFailsTheCheck) {
  Wall wall;
  wall.reach = kAnyDistance;
  Forest forest(&wall);
  const AgentType type = OrDie(forest.Workers({.action = "chop", .variable = "post", .radius = 8}));
  for (const float x : {4.0F, 6.0F, -9.0F}) {
    forest.Add(type, {});
    forest.agents.back().Set("post", glm::vec3(x, 0, 0));
  }
  forest.Frames(1);
  EXPECT_EQ(forest.Doing(0), "chop");
  EXPECT_EQ(forest.Doing(1), "buy");
  EXPECT_EQ(forest.Doing(2), "buy");
}

TEST(Reservations, KeepTwoWorkersFromOneTree) {
  Forest forest;
  const AgentType type = forest.Choppers();
  const Entity workers[] = {forest.Add(type, {}), forest.Add(type, {}), forest.Add(type, {})};
  const Entity near = forest.world.Add({{2, 0, 0}, kTree});
  const Entity far = forest.world.Add({{0, 0, 3}, kTree});
  forest.Frames(1);
  EXPECT_EQ(forest.reservations.holder(near), workers[0]);
  EXPECT_EQ(forest.reservations.holder(far), workers[1]);
  EXPECT_EQ(forest.Doing(2), "buy");
}

TEST(Reservations, AreReleasedHoweverTheStepStops) {
  constexpr Entity kElm{2};
  const std::function<void(Forest&)> endings[] = {[](Forest& forest) { forest.Frames(50); },
                                                  [](Forest& forest) { forest.agents[0].Stop(); },
                                                  [](Forest& forest) { forest.agents[0].Reset(); },
                                                  [](Forest& forest) {
                                                    forest.agents[0].Set(
                                                        *forest.domain.FindFact("scared"), true);
                                                    forest.Frames(1);
                                                  },
                                                  [](Forest& forest) {
                                                    EXPECT_TRUE(forest.world.Remove(kElm));
                                                    forest.Frames(1);
                                                  },
                                                  [](Forest& forest) {
                                                    EXPECT_TRUE(forest.world.Remove(kSelf));
                                                    forest.Frames(30);
                                                  },
                                                  [](Forest& forest) {
                                                    Summary summary;
                                                    forest.agents[0].CatchUp(5s, summary);
                                                  }};
  // On the way, and at work.
  for (const int frames : {3, 15}) {
    for (size_t i = 0; i < std::size(endings); ++i) {
      Forest forest;
      forest.Add(forest.Choppers(), {});
      forest.world.Add({{2, 0, 0}, kTree});
      forest.Frames(frames);
      ASSERT_EQ(forest.reservations.holder(kElm), kSelf);
      endings[i](forest);
      EXPECT_EQ(forest.reservations.size(), 0) << frames << " frames, ending " << i;
    }
  }
}

TEST(Reservations, RefuseAStepWhoseTargetTheGameChoseTwice) {
  Forest forest;
  const AgentType type = OrDie(forest.Workers({.action = "chop", .reserve = true}));
  Group group(type, forest.runtime);
  const Entity tree = forest.world.Add({{9, 0, 0}});
  for (int i = 0; i < 2; ++i) {
    ASSERT_TRUE(group.Add({.entity = forest.world.Add({})})
                    .SetCheck(*forest.domain.FindAction("chop"), {.target = tree}));
  }
  group.Advance(100ms);
  EXPECT_EQ(forest.reservations.holder(tree), group[0].entity());
  EXPECT_EQ(forest.at(group[1].entity()), glm::vec3(0));
  EXPECT_GT(std::ranges::count(forest.events, Reason::kRefused, &Event::reason), 0);
  group.Remove(0);
  EXPECT_EQ(forest.reservations.size(), 0);
}

TEST(Reservations, GoOnFromASave) {
  Forest first;
  Forest second;
  for (Forest* forest : {&first, &second}) {
    forest->Add(forest->Choppers(), {});
    forest->world.Add({{2, 0, 0}, kTree});
  }
  first.Frames(5);
  second.RestoreFrom(first);
  ASSERT_TRUE(second.reservations.Restore(first.reservations.Save()).ok());
  EXPECT_FALSE(second.reservations.Restore(Record()).ok());
  EXPECT_EQ(second.reservations.holder(kOther), kSelf);
  for (Forest* forest : {&first, &second}) forest->Frames(40);
  EXPECT_EQ(StateOf(second.agents[0]), StateOf(first.agents[0]));
  EXPECT_EQ(second.reservations.size(), 0);
}

TEST(Reservations, AreReleasedIfTheStepDoesNotSurviveARestore) {
  for (const std::string_view action : {"chop", "fell"}) {
    Forest forest;
    forest.Add(forest.Choppers(), {});
    forest.world.Add({{2, 0, 0}, kTree});
    forest.Frames(5);
    const std::string name(action);
    forest.domain = Parse("{facts: {wood: 0}, actions: {" + name + ": {effects: [wood += 1]}}}");
    Agent later(OrDie(forest.Workers({.action = name, .tags = "tree", .reserve = true})),
                forest.runtime, {.entity = kSelf});
    ASSERT_TRUE(later.Restore(forest.agents[0].Save()).ok());
    forest.agents.clear();
    ASSERT_EQ(forest.reservations.size(), 1) << action;
    later.Advance(1ms);
    EXPECT_EQ(forest.reservations.size(), 0) << action;
  }
}

TEST(Reservations, TakeTheGamesOwnSay) {
  Reservations reservations;
  constexpr Entity kOak{3};
  EXPECT_FALSE(reservations.Reserve(kOak, Entity::kNone));
  EXPECT_TRUE(reservations.Reserve(kOak, kSelf));
  EXPECT_FALSE(reservations.Reserve(kOak, kOther));
  EXPECT_FALSE(reservations.Release(kOak, kOther));
  reservations.ReleaseAll(kOther);
  EXPECT_FALSE(reservations.IsOpenTo(kOak, kOther));
  reservations.ReleaseAll(kSelf);
  EXPECT_TRUE(reservations.IsOpenTo(kOak, kOther));
}

TEST(Targets, SayWhatIsWrongWithARule) {
  const auto why = [](TargetRule rule) {
    return MessageOf(Forest().Workers(std::move(rule)).status());
  };
  EXPECT_EQ(why({.action = "chip"}), "the target of \"chip\": there is no such action");
  EXPECT_THAT(why({.action = "chop", .tags = "elm"}), HasSubstr("unknown tag \"elm\""));
  EXPECT_THAT(why({.action = "chop", .variable = "wood"}), HasSubstr("not a variable"));
  EXPECT_THAT(why({.action = "chop", .tags = "tree", .variable = "post"}), HasSubstr("use one"));
  EXPECT_THAT(why({.action = "chop", .path_cost = kNan}), HasSubstr("0 or more"));
}

}  // namespace
}  // namespace goap
