#include "goap/squads.h"

#include <cmath>

#include "tests/gameplay/platoon.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr SquadId kRed{1};
constexpr SquadId kBlue{2};

// Four of one squad, ten units apart along z, and then one of another.
struct Platoon : Yard {
  explicit Platoon(Mover* mover = nullptr) : Yard(nullptr, mover) {
    for (int i = 0; i < 5; ++i) {
      EXPECT_TRUE(squads.Join(i < 4 ? kRed : kBlue, Add(type, {{0, 0, 10 * i}})));
    }
  }

  bool alert(size_t agent) const {
    return agents[agent].facts().Get(*type.domain().Find<Flag>("alert"));
  }
  bool Order(const SquadOrder& order) { return squads.Order(kRed, order, runtime.courier()); }

  Squads squads = OrDie(Squads::Create({.retention = {.half_life = 1s}, .figures = {"health"}}));
  AgentType type = SoldierType(world.space(), squads);
};

TEST(Squad, AllKnowWhereAndWhenOneSawAFoe) {
  Platoon platoon;
  platoon.Frames(10);
  const Entity late = platoon.Add(platoon.type, {{0, 0, -20}});
  EXPECT_TRUE(platoon.squads.Join(kRed, late, /*born=*/1s));
  const Entity foe = platoon.world.Add({{0, 0, -22}, kFoe});
  platoon.Frames(1, 0s);
  platoon.world.SetPosition(foe, {50, 0, 0});
  platoon.Frames(1, 0s);
  EXPECT_EQ(platoon.squads.Recall(kRed, foe, 1s), (Sighting{foe, {0, 0, -22}, {1, 1s}}));
  for (const size_t i : {0, 1, 2, 3, 5}) {
    EXPECT_TRUE(platoon.alert(i));
    EXPECT_EQ(platoon.Get<glm::vec3>("last_seen", i), glm::vec3(0, 0, -22));
  }
  EXPECT_FALSE(platoon.alert(4));

  // It takes 3.32 half-lives to fall below a tenth.
  platoon.Frames(33);
  for (const size_t i : {0, 5}) EXPECT_NEAR(platoon.Get<double>("age", i), 3.175, 0.126);
  EXPECT_TRUE(platoon.alert(0) && platoon.alert(5));
  platoon.Frames(1, 30ms);
  EXPECT_FALSE(platoon.alert(0) || platoon.alert(5));
}

TEST(Squad, DatesTheSightingsOfALateMemberWithoutBeingTold) {
  Platoon platoon;
  platoon.Frames(600);
  const Entity late = platoon.Add(platoon.type, {{0, 0, -20}});
  ASSERT_TRUE(platoon.squads.Join(kBlue, late));
  ASSERT_TRUE(platoon.squads.Restore(platoon.squads.Save()).ok());
  platoon.Frames(10);
  ASSERT_TRUE(platoon.squads.Join(kRed, late));
  const Entity foe = platoon.world.Add({{0, 0, -22}, kFoe});
  platoon.Frames(4);
  platoon.world.SetPosition(foe, {50, 0, 0});
  EXPECT_TRUE(platoon.alert(0) && platoon.alert(5));
  EXPECT_NEAR(ToSeconds(platoon.squads.Recall(kRed, foe, 61s)->confidence.since), 61.2, 0.5);
  platoon.Frames(40);
  EXPECT_FALSE(platoon.alert(0) || platoon.alert(5));
}

TEST(Squad, NoticesALossNextToAMemberThatIsNoAgent) {
  Platoon platoon;
  const Entity player = platoon.world.Add({});
  ASSERT_TRUE(platoon.squads.Join(kRed, player) && platoon.squads.Promote(player));
  ASSERT_TRUE(platoon.world.Remove(kSelf));
  platoon.agents.pop_front();
  platoon.Frames(3);
  EXPECT_THAT(platoon.squads.members(kRed), ElementsAre(player, Entity{2}, Entity{3}, Entity{4}));
}

TEST(Squad, FormsAFileWhereAWedgeHasNoRoom) {
  struct Passage : Mover {
    std::optional<glm::vec3> Reachable(World& /*world*/, Entity /*entity*/,
                                       glm::vec3 point) override {
      return std::abs(point.z) < 1 && point.x > -5 ? std::optional(point) : std::nullopt;
    }
  } passage;
  Platoon platoon(&passage);
  ASSERT_TRUE(platoon.Order({.kind = SquadOrderKind::kFormUp, .first = 0}));
  platoon.Frames(100);
  EXPECT_THAT((std::vector{platoon.at(Entity{1}).x, platoon.at(Entity{2}).x,
                           platoon.at(Entity{3}).x, platoon.at(Entity{4}).x}),
              ElementsAre(0, -2, -4, 6));
}

TEST(Squad, HasFiguresOverItsMembers) {
  Platoon platoon;
  platoon.agents[2].Set(*platoon.type.domain().FindFact("health"), int64_t{2});
  platoon.Frames(6);
  const Figure health = platoon.squads.figure(kRed, "health");
  EXPECT_EQ(health.count, 4);
  EXPECT_EQ(health.max, 10);
  EXPECT_EQ(platoon.Get<double>("total"), 32);
  EXPECT_EQ(platoon.Get<double>("mean"), 8);
  EXPECT_EQ(platoon.Get<double>("lowest"), 2);
  EXPECT_EQ(platoon.Get<double>("total", 4), 10);
  EXPECT_EQ(platoon.squads.figure(kRed, "ammo").count, 0);

  EXPECT_TRUE(platoon.squads.Leave(Entity{3}));
  platoon.Frames(3);
  EXPECT_EQ(platoon.Get<double>("mean"), 10);
  EXPECT_EQ(platoon.Get<double>("mean", 2), 0);
}

TEST(Squad, ALeadersOrdersBecomeGoals) {
  Platoon platoon;
  platoon.world.SetFacing(kSelf, {1, 0, 0});
  platoon.world.Add({{2, 0, 30}, kFoe});
  platoon.Frames(3);
  EXPECT_EQ(platoon.Doing(0), "");
  EXPECT_EQ(platoon.Doing(1), "obey_attack");
  EXPECT_EQ(platoon.Doing(2), "obey_form_up");
  EXPECT_EQ(platoon.Doing(4), "");
  EXPECT_EQ(std::ranges::count(platoon.events, EventKind::kMessage, &Event::kind), 3);
  platoon.Frames(100);
  const float row = std::sqrt(2.0F);
  EXPECT_THAT(platoon.at(Entity{2}), IsNear(glm::vec3(2, 0, 30), 1e-4));
  EXPECT_THAT(platoon.at(Entity{3}), IsNear(glm::vec3(-row, 0, row), 1e-4));
  EXPECT_THAT(platoon.at(Entity{4}), IsNear(glm::vec3(-2 * row, 0, -2 * row), 1e-4));
}

TEST(Squad, ANewOrderReplacesTheOld) {
  Platoon platoon;
  ASSERT_TRUE(platoon.Order({SquadOrderKind::kHold, {100, 0, 10}}));
  platoon.Frames(5);
  ASSERT_TRUE(platoon.Order({SquadOrderKind::kHold, {-100, 0, 10}}));
  platoon.Frames(10);
  EXPECT_THAT(platoon.at(kOther), IsNear(glm::vec3(-2, 0, 10), 1e-3));
  // The domain has no option for this one.
  ASSERT_TRUE(platoon.Order({SquadOrderKind::kRetreat}));
  platoon.Frames(1);
  EXPECT_EQ(platoon.Doing(1), "");
  EXPECT_EQ(platoon.Get<std::string>("orders", 1), "retreat");
  EXPECT_FALSE(platoon.Order({SquadOrderKind::kHold, {kNan, 0, 0}}));
  EXPECT_FALSE(platoon.Order({static_cast<SquadOrderKind>(99)}));
  platoon.squads.Apply(SquadOrder{SquadOrderKind::kHold}, {.entity = kOther},
                       platoon.runtime.courier());
  EXPECT_EQ(platoon.squads.order(Entity{3}).kind, SquadOrderKind::kRetreat);
}

TEST(Squad, TheNextInRankTakesOverFromThoseWhoAreGone) {
  Platoon platoon;
  ASSERT_TRUE(platoon.squads.Promote(Entity{3}));
  platoon.Frames(1);
  for (const uint64_t fallen : {3, 1}) EXPECT_TRUE(platoon.world.Remove(Entity{fallen}));
  platoon.agents.pop_front();
  platoon.Frames(8);
  EXPECT_THAT(platoon.squads.members(kRed), ElementsAre(Entity{2}, Entity{4}));
  EXPECT_EQ(platoon.Get<int64_t>("size", 2), 2);
  EXPECT_EQ(platoon.Get<int64_t>("rank", 2), 1);
  EXPECT_TRUE(platoon.agents[0].facts().Get(*platoon.type.domain().Find<Flag>("leads")));
}

TEST(Squad, ASaveAtAnyFrameChangesNothing) {
  Platoon straight;
  straight.world.Add({{2, 0, 30}, kFoe});
  for (int frame = 0; frame < 12; ++frame) {
    Platoon restored;
    restored.RestoreFrom(straight);
    ASSERT_TRUE(restored.squads.Restore(straight.squads.Save()).ok());
    straight.Frames(1 + frame);
    restored.Frames(1 + frame);
    ASSERT_EQ(restored.squads.Save(), straight.squads.Save()) << frame;
    ASSERT_EQ(restored.world.Save(), straight.world.Save()) << frame;
    for (size_t i = 0; i < 5; ++i)
      ASSERT_EQ(StateOf(restored.agents[i]), StateOf(straight.agents[i]));
  }
}

TEST(Squad, RefusesWhatIsUnfit) {
  Platoon platoon;
  const Record good = platoon.squads.Save();
  Record twice = good;
  twice["squads"].Append(good.Find("squads")->AsList()->front());
  EXPECT_THAT(MessageOf(platoon.squads.Restore(twice)),
              HasSubstr("\"squads[2].members[0].entity\" is there twice"));
  EXPECT_FALSE(platoon.squads.Join(SquadId::kNone, kSelf));
  EXPECT_FALSE(platoon.squads.Report(kRed, {kOther, {0, kNan, 0}}, platoon.runtime.courier()));
  EXPECT_EQ(platoon.squads.Save(), good);

  const auto why = [&](const SquadMemberOptions& options) {
    return MessageOf(MakeSquadMember(platoon.type.domain(), platoon.squads, options).status());
  };
  EXPECT_THAT(why({.figures = {{"ammo"}}}), HasSubstr("\"ammo\", which is not one"));
  EXPECT_THAT(why({.order = "order"}), HasSubstr("needs a channel"));
  EXPECT_THAT(why({.orders = "orders", .order = "alert"}), HasSubstr("not a choice"));
  EXPECT_FALSE(Squads::Create({.retention = {.threshold = 0}}).ok());
}

}  // namespace
}  // namespace goap
