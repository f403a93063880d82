#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "goap/crowd.h"
#include "goap/squad_member.h"
#include "goap/squads.h"
#include "goap/targets.h"
#include "tests/gameplay/yard.h"

namespace goap {
namespace {

using ::testing::HasSubstr;

constexpr SquadId kFireteam{1};

// The leader has the second in rank suppress the foe, and the third flank it meanwhile.
constexpr std::string_view kRifleman = R"(
facts:
  order: {one_of: [none, suppress, flank]}
  ammo: true
  briefed: true
blackboard: {foe: entity, pending: 0, done: 0, failed: 0}
channels: {orders: text}
actions:
  brief: {effects: [briefed], behavior: briefing}
  fire: {needs: [order == suppress, ammo], keep_while: [ammo], effects: [order = none], duration: 3}
  go_round: {needs: [order == flank], effects: [order = none]}
goals:
  lead: {wants: [briefed]}
  follow_$kind:
    for: [{kind: suppress}, {kind: flank}]
    when: [order == $kind]
    keep_while: [order == $kind]
    wants: [order == none]
trees:
  briefing:
    root:
      sequence:
        - give_order: {order: suppress, target: foe, count: 1}
        - give_order: {order: flank, target: foe, first: 2, during: 1}
  refusal: {root: {answer_order: {done: false}}}
)";

struct Fireteam : Yard {
  explicit Fireteam(float distance) : foe(world.Add({{distance, 0, 0}})) {
    EXPECT_TRUE(AddStockBehaviors(registry, {.squads = &squads}).ok());
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(squads.Join(kFireteam, Add(MakeType(), {})));
  }

  AgentType MakeType(std::string_view root = {}) {
    const Content content = OrDie(ParseContent(kRifleman, registry));
    AgentTypeOptions options = {.registry = &registry,
                                .library = &content.library,
                                .faculties = {OrDie(MakeSquadMember(content.domain, squads,
                                                                    {.orders = "orders",
                                                                     .order = "order",
                                                                     .order_target = "foe",
                                                                     .pending = "pending",
                                                                     .done = "done",
                                                                     .failed = "failed"}))}};
    if (!root.empty())
      options.root = OrDie(content.library.Compile(root, content.domain, registry));
    EXPECT_TRUE(
        AddTargets(options, content.domain, {.rules = {{.action = "go_round", .variable = "foe"}}})
            .ok());
    return TypeOf(content.domain, std::move(options));
  }
  void Brief() {
    EXPECT_TRUE(agents[0].Set("foe", foe));
    Set(0, "briefed", false);
    Frames(5);
  }
  void Set(size_t rank, std::string_view flag, bool value) {
    EXPECT_TRUE(agents[rank].Set(*agents[rank].domain().FindFact(flag), value));
  }
  SquadAnswer answer(size_t rank) const { return squads.answer(agents[rank].entity()); }

  Entity foe;
  Squads squads = OrDie(Squads::Create({.orders = {"suppress"}}));
  Registry registry;
};

TEST(SquadOrders, OfTheGamesOwnHaveATargetAndAreAnswered) {
  Fireteam team(2);
  team.Brief();
  EXPECT_EQ(team.Doing(1), "fire");
  EXPECT_EQ(team.Doing(2), "go_round");
  EXPECT_EQ(team.Get<Entity>("foe", 2), team.foe);
  EXPECT_EQ(team.squads.name(team.squads.order(team.agents[1].entity()).kind), "suppress");
  EXPECT_EQ(team.Get<int64_t>("pending"), 2);
  team.Frames(15);
  EXPECT_EQ(team.answer(1), SquadAnswer::kPending);
  EXPECT_EQ(team.answer(2), SquadAnswer::kDone);
  team.Frames(20);
  EXPECT_EQ(team.Get<int64_t>("done"), 2);
}

TEST(SquadOrders, TheFlankEndsWhenTheFireDoes) {
  enum Ending : uint8_t { kIsDone, kRunsDry, kFalls, kFoeFalls };
  for (const Ending ending : {kIsDone, kRunsDry, kFalls, kFoeFalls}) {
    Fireteam team(50);
    team.Brief();
    ASSERT_EQ(team.Doing(2), "go_round");
    if (ending == kIsDone) team.Frames(27);
    if (ending == kRunsDry) team.Set(1, "ammo", false);
    if (ending == kFalls) {
      EXPECT_TRUE(team.world.Remove(team.agents[1].entity()));
    }
    if (ending == kFoeFalls) {
      EXPECT_TRUE(team.world.Remove(team.foe));
    }
    team.Frames(4);
    EXPECT_EQ(team.Doing(2), "") << int{ending};
    EXPECT_EQ(team.Get<int64_t>("pending"), 0) << int{ending};
    EXPECT_EQ(team.Get<int64_t>("done"), ending == kIsDone ? 1 : 0) << int{ending};
    if (ending == kRunsDry) {
      EXPECT_EQ(team.answer(1), SquadAnswer::kFailed);
    }
  }
}

TEST(SquadOrders, AreNotFailedByTheOrderThatReplacesThem) {
  Fireteam team(50);
  team.Brief();
  team.Brief();
  EXPECT_EQ(team.Get<int64_t>("pending"), 2);
  EXPECT_EQ(team.Doing(2), "go_round");
}

TEST(SquadOrders, AreHeardAnsweredAndEndedOnTimeOffline) {
  Fireteam team(50);
  Crowd crowd = OrDie(Crowd::Create({.runtime = {.world = &team.world}}));
  const TypeId type = OrDie(crowd.AddType("rifleman", team.MakeType()));
  for (const Agent& agent : std::exchange(team.agents, {}))
    crowd.Add(type, {.entity = agent.entity()});
  const std::span<const Entity> ranks = team.squads.members(kFireteam);
  ASSERT_TRUE(team.squads.Order(kFireteam, {.kind = *team.squads.FindOrder("suppress"), .last = 1},
                                crowd.courier()));
  ASSERT_TRUE(team.squads.Order(
      kFireteam, {.kind = SquadOrderKind::kFlank, .first = 2, .target = team.foe, .during = 1},
      crowd.courier()));
  std::vector<Summary> summaries;
  crowd.CatchUp(1h, summaries);
  EXPECT_EQ(team.squads.answer(ranks[1]), SquadAnswer::kDone);
  EXPECT_EQ(team.squads.answer(ranks[2]), SquadAnswer::kNone);
  EXPECT_EQ(Completed(*crowd.Find(crowd.agents()[2]), "go_round"), 0);
  crowd.Advance(100ms);
  EXPECT_EQ(crowd.Find(crowd.agents()[0])->blackboard().Get("done"), Datum(int64_t{1}));
}

TEST(SquadOrders, GoOnFromASave) {
  Fireteam first(50);
  Fireteam second(50);
  first.Brief();
  ASSERT_TRUE(second.squads.Restore(first.squads.Save()).ok());
  second.RestoreFrom(first);
  for (Fireteam* team : {&first, &second}) team->Frames(40);
  EXPECT_EQ(second.answer(1), SquadAnswer::kDone);
  EXPECT_EQ(second.world.Save(), first.world.Save());
  EXPECT_EQ(second.squads.Save(), first.squads.Save());
}

TEST(SquadOrders, CanBeAnsweredByTheGameOrATree) {
  Fireteam team(50);
  Courier& courier = team.runtime.courier();
  const Entity gunner = team.agents[1].entity();
  EXPECT_FALSE(team.squads.Answer(gunner, SquadAnswer::kDone, courier));
  EXPECT_FALSE(team.squads.Order(
      kFireteam, {.kind = SquadOrderKind::kFlank, .first = 2, .during = 1}, courier));
  ASSERT_TRUE(team.squads.Join(kFireteam, team.Add(team.MakeType("refusal"), {})));
  team.Brief();
  EXPECT_EQ(team.answer(3), SquadAnswer::kFailed);
  EXPECT_TRUE(team.squads.Answer(gunner, SquadAnswer::kDone, courier));
  EXPECT_EQ(team.answer(2), SquadAnswer::kNone);
}

TEST(SquadOrders, NeedNamesOfTheirOwn) {
  EXPECT_EQ(MessageOf(Squads::Create({.orders = {"flank"}}).status()), "duplicate order \"flank\"");
  EXPECT_THAT(MessageOf(Squads::Create({.orders = {"two words"}}).status()), HasSubstr("name"));
}

}  // namespace

}  // namespace goap
