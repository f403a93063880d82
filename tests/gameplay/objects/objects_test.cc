#include "goap/objects.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/gameplay/camp.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kWoods = R"(
facts: {armed: false, wood: 0}
kinds: {axe: {}, tree: {height: 3}, log: {}}
actions:
  pick_up: {at: axe, effects: [armed], removes: true}
  fell: {at: tree, needs: [armed, tree.height >= 3], becomes: log, duration: 2}
  lift: {at: log, effects: [wood += 1], removes: true}
goals: {firewood: {wants: [wood >= 1]}}
)";

constexpr std::string_view kQuarry = R"(
facts: {carried: {start: 0, max: 1}, stored: 0}
kinds: {pile: {amount: 1}, store: {}}
actions:
  take: {at: pile, needs: [pile.amount >= 1], effects: [pile.amount -= 1, carried += 1], duration: 1}
  drop: {at: store, needs: [carried >= 1], effects: [carried -= 1, stored += 1], duration: 0.5}
goals: {haul: {wants: [stored >= old(stored) + 2]}, last: {wants: [stored >= old(stored) + 1], priority: -1}}
)";

TEST(AgentAmongObjects, FetchesTheAxeThatLiesOnTheWayAndLiftsTheLogThatItHasMade) {
  Camp camp(kWoods);
  const Entity west = camp.Place("axe", -19);
  const Entity east = camp.Place("axe", 20);
  const Entity sapling = camp.Place("tree", 21);
  const Entity oak = camp.Place("tree", 30);
  camp.Set(sapling, "tree.height", 1);
  const AgentId agent = camp.Spawn(0);
  camp.Run(1s);
  EXPECT_THAT(camp.Targets(agent), ElementsAre(east, oak, oak));
  camp.Run(30s);
  EXPECT_EQ(camp.KindOf(oak), "tree");
  EXPECT_EQ(camp.world.Position(east), std::nullopt);
  camp.Run(1500ms);
  EXPECT_EQ(WholeOf(camp[agent], "wood"), 1);
  EXPECT_EQ(camp.world.Position(oak), std::nullopt);
  EXPECT_EQ(camp.KindOf(west), "axe");
  EXPECT_EQ(camp.Failures(), 0);
}

TEST(AgentAmongObjects, CountsTheWholeWalkBetweenTaggedTargetsToo) {
  const Domain domain = Parse(R"(
facts: {armed: false, wood: 0}
actions: {pick_up: {effects: [armed]}, fell: {needs: [armed], effects: [wood += 1]}}
goals: {firewood: {wants: [wood >= 1]}})");
  Yard yard;
  AgentTypeOptions options;
  ASSERT_TRUE(AddTargets(options, domain,
                         {.space = &yard.world.space(),
                          .rules = {{.action = "pick_up", .tags = "cover", .range = 0},
                                    {.action = "fell", .tags = "tree", .range = 0}}})
                  .ok());
  yard.Add(TypeOf(domain, options), {});
  yard.world.Add({{-19, 0, 0}, kCover});
  yard.world.Add({{20, 0, 0}, kCover});
  yard.world.Add({{30, 0, 0}, kTree});
  yard.Frames(305);
  EXPECT_EQ(WholeOf(yard.agents[0], "wood"), 1);
}

TEST(AgentAmongObjects, MeasuresItsWaysOnTheTerrain) {
  const Wall wall;
  Camp camp(kWoods, {.terrain = &wall});
  const Entity axe = camp.Place("axe", 4);
  camp.Place("tree", 6);
  const Entity open = camp.Place("tree", -6);
  const AgentId agent = camp.Spawn(0);
  camp.Run(100ms);
  EXPECT_THAT(camp.Targets(agent), ElementsAre(axe, open, open));
}

TEST(AgentAmongObjects, WeighsAWalkByItsSpeedWhenItMinimizesTime) {
  const auto choice = [](float speed) {
    Camp camp(R"(
facts: {water: false}
kinds: {well: {}}
actions: {draw: {at: well, effects: [water], duration: 1}, dig: {effects: [water], duration: 11}}
goals: {drink: {wants: [water], minimize: time}})",
              {.type = {.speed = speed}});
    camp.Place("well", 20);
    const AgentId agent = camp.Spawn(0);
    camp.Run(100ms);
    return camp.domain.name(camp[agent].action());
  };
  EXPECT_EQ(choice(1.9F), "dig");
  EXPECT_EQ(choice(2.1F), "draw");
}

TEST(AgentAmongObjects, MendsItsPlanWhateverBecomesOfAnObject) {
  const std::function<void(Camp&, Entity)> mishaps[] = {
      [](Camp& camp, Entity tree) { EXPECT_TRUE(camp.world.Remove(tree)); },
      [](Camp& camp, Entity tree) { EXPECT_TRUE(camp.world.SetTags(tree, 0)); },
      [](Camp& camp, Entity tree) { camp.Set(tree, "tree.height", 0); },
      [](Camp& camp, Entity tree) {
        EXPECT_TRUE(camp.world.SetTags(tree, camp.objects.tags(KindId{0})));
      }};
  // On the way to the axe, and on the way to the tree.
  for (const Time moment : {1s, 4s}) {
    for (size_t i = 0; i < std::size(mishaps); ++i) {
      Camp camp(kWoods);
      camp.Place("axe", 3);
      const Entity near = camp.Place("tree", 10);
      const Entity far = camp.Place("tree", -8);
      const AgentId agent = camp.Spawn(0);
      camp.Run(moment);
      mishaps[i](camp, near);
      camp.Run(22s);
      EXPECT_EQ(WholeOf(camp[agent], "wood"), 1) << "mishap " << i << " at " << moment.count();
      EXPECT_EQ(camp.world.Position(far), std::nullopt);
    }
  }
}

TEST(AgentAmongObjects, MissesOneAtTheSameMomentAfterARestore) {
  Camp first(kWoods);
  const Entity log = first.Place("log", 5);
  first.Place("log", -9);
  first.Spawn(0);
  first.Run(1s);
  Camp second(kWoods);
  second.RestoreFrom(first);
  for (Camp* camp : {&first, &second}) {
    EXPECT_TRUE(camp->world.Remove(log));
    camp->Run(3s);
  }
  EXPECT_EQ(second.Outcome(), first.Outcome());
}

TEST(AgentAmongObjects, StopsWhenItsObjectBreaksWhatTheStepKeeps) {
  Camp camp(R"(
facts: {warm: false}
kinds: {fire: {fuel: 1}}
actions: {bask: {at: fire, needs: [fire.fuel >= 1], keep_while: [fire.fuel >= 1], effects: [warm], duration: 5}}
goals: {thaw: {wants: [warm]}})");
  const Entity fire = camp.Place("fire", 0);
  const AgentId agent = camp.Spawn(0);
  camp.Run(1s);
  camp.Set(fire, "fire.fuel", 0);
  camp.Run(1500ms);
  EXPECT_EQ(camp[agent].action(), ActionId::kNone);
}

TEST(AgentAmongObjects, TurnsToAnotherWhenOneIsOutOfReach) {
  struct Fence : Mover {
    MoveStatus Step(World& world, const Move& move) override {
      return move.destination.x > 5 ? MoveStatus::kBlocked : MoveStraight(world, move);
    }
  } fence;
  Camp camp(kWoods, {.mover = &fence});
  camp.Place("axe", 1);
  camp.Place("tree", 6);
  camp.Place("tree", -9);
  const AgentId agent = camp.Spawn(0);
  camp.Run(15s);
  EXPECT_EQ(WholeOf(camp[agent], "wood"), 1);
}

TEST(AgentAmongObjects, TakesUpOnesThatComeLater) {
  Camp camp(kWoods);
  const AgentId agent = camp.Spawn(0);
  camp.Run(5s);
  EXPECT_THAT(ExplainAgent(camp[agent]),
              HasSubstr("\"lift\" works toward \"wood >= 1\", but needs some log\n"));
  camp.Place("log", 2);
  camp.Run(3500ms);
  EXPECT_EQ(WholeOf(camp[agent], "wood"), 1);
}

TEST(AgentAmongObjects, ReturnsToTheSameObjectEvenAfterANewPlan) {
  Camp camp(R"(
facts: {loaded: false, fuel: false, bread: false}
kinds: {oven: {}, shed: {}}
actions:
  load: {at: oven, needs: [not loaded], effects: [loaded]}
  fetch: {at: shed, needs: [loaded], effects: [fuel]}
  bake: {at: oven, same_as: load, needs: [fuel], effects: [bread]}
goals: {eat: {wants: [bread]}})");
  camp.Place("oven", 1);
  const Entity shed = camp.Place("shed", 3);
  camp.Place("shed", -10);
  camp.Place("oven", -11);
  const AgentId agent = camp.Spawn(0);
  camp.Run(1500ms);
  EXPECT_TRUE(camp.world.Remove(shed));
  camp.Run(30s);
  EXPECT_EQ(camp.Done("bake"), 1);
  EXPECT_THAT(camp.at(agent), IsNear(glm::vec3(1, 0, 0), 1e-4));
}

TEST(AgentAmongObjects, SaysWhyItHasChosenOne) {
  Camp camp(kWoods);
  camp.Place("axe", -19);
  camp.Place("axe", 20);
  camp.Place("tree", 30);
  const AgentId agent = camp.Spawn(0);
  camp.crowd.Advance(0s);
  EXPECT_THAT(
      ExplainAgent(camp[agent]),
      HasSubstr("pick_up at #2: the best plan with pick_up at #1 in its place costs 38 more"));
}

TEST(AgentAmongObjects, LetsAnOutcomeCallbackSeeItsObjectAndStillChangesThat) {
  int64_t seen = 0;
  const auto weigh = [&](Context& context) {
    const Schema& schema = context.facts().schema();
    seen = std::get<int64_t>(context.facts().Get(*schema.FindFact("pile.amount")));
    return context.Set(*schema.FindFact("carried"), 1);
  };
  Camp camp(kQuarry, {.type = {.actions = {{"take", {.outcome = weigh}}}}});
  const Entity pile = camp.Place("pile", 1);
  camp.Set(pile, "pile.amount", 7);
  camp.Place("store", 9);
  camp.Spawn(0);
  camp.Run(3s);
  EXPECT_EQ(seen, 7);
  EXPECT_EQ(camp.Get(pile, "pile.amount"), 6);
}

// Twelve haulers, and piles of 37 in all.
void Quarry(Camp& camp) {
  Random random(5);
  const auto anywhere = [&] { return static_cast<float>(30 * random.Fraction()); };
  for (int i = 0; i < 19; ++i) {
    const float x = anywhere();
    camp.Set(camp.Place("pile", x, anywhere()), "pile.amount", 1 + i % 3);
  }
  camp.Place("store", 5, 5);
  camp.Place("store", 25, 20);
  for (int i = 0; i < 12; ++i) {
    const float x = anywhere();
    camp.Spawn(x, anywhere());
  }
}

TEST(CrowdAmongObjects, TakesEachUnitOnceAndWalksToNoneInVain) {
  Camp camp(kQuarry, {.type = {.speed = 4}});
  Quarry(camp);
  camp.Run(90s);
  EXPECT_EQ(camp.Done("take"), 37);
  EXPECT_EQ(camp.Done("drop"), 37);
  for (const Event& event : camp.events) {
    if (event.kind == EventKind::kStepFailed) {
      EXPECT_EQ(event.reason, Reason::kRefused) << event.ToString(camp.domain);
    }
  }
}

TEST(CrowdAmongObjects, IsTheSameOnAnyNumberOfThreadsAndAcrossSaves) {
  Camp one(kQuarry, {.type = {.speed = 4}});
  Camp three(kQuarry, {.threads = 3, .type = {.speed = 4}});
  Quarry(one);
  Quarry(three);
  for (int stretch = 0; stretch < 12; ++stretch) {
    Camp restored(kQuarry, {.type = {.speed = 4}});
    restored.RestoreFrom(one);
    for (Camp* camp : {&one, &three, &restored}) camp->Run(1700ms);
    ASSERT_EQ(three.Outcome(), one.Outcome()) << stretch;
    ASSERT_EQ(restored.Outcome(), one.Outcome()) << stretch;
  }
  EXPECT_GT(one.Done("drop"), 20);
}

TEST(CrowdAmongObjects, SharesThemOfflineHoweverTheTimeIsCut) {
  Camp whole(kQuarry, {.type = {.speed = 4}});
  Camp cut(kQuarry, {.threads = 3, .type = {.speed = 4}});
  Camp budgeted(kQuarry, {.type = {.speed = 4}});
  for (Camp* camp : {&whole, &cut, &budgeted}) Quarry(*camp);
  whole.Away(14s);
  for (const Time part : {300ms, 6000ms, 7700ms}) cut.Away(part);
  std::vector<Summary> summaries;
  for (Time away = 14s; budgeted.crowd.CatchUp(away, summaries, 50) == AdvanceStatus::kUnfinished;)
    away = 0s;
  EXPECT_EQ(cut.Outcome(), whole.Outcome());
  EXPECT_EQ(budgeted.Outcome(), whole.Outcome());
  for (const AgentId agent : whole.crowd.agents()) EXPECT_GT(Completed(whole[agent], "take"), 0);
  whole.Away(2min);
  EXPECT_EQ(whole.Done("drop"), 37);
}

TEST(Objects, KeepFactsOnlyForEntitiesOfTheKind) {
  Camp camp(kWoods);
  const Entity tree = camp.Place("tree", 1);
  const Entity log = camp.Place("log", 2);
  const FactId height = *camp.domain.FindFact("tree.height");
  EXPECT_EQ(camp.Get(tree, "tree.height"), 3);
  EXPECT_EQ(camp.objects.Get(log, height), std::nullopt);
  EXPECT_FALSE(camp.objects.Set(log, height, 1));
  EXPECT_FALSE(camp.objects.Set(tree, height, -1));
  EXPECT_FALSE(camp.objects.Set(tree, *camp.domain.FindFact("wood"), 1));
  EXPECT_FALSE(camp.objects.Set(Entity{99}, height, 1));
}

TEST(Objects, AreRestoredByTheNamesOfTheirFacts) {
  Camp before("kinds: {pile: {amount: 1, size: 2, age: 0}}");
  const Entity pile = before.Place("pile", 1);
  for (const char* fact : {"pile.amount", "pile.size", "pile.age"}) before.Set(pile, fact, 9);
  Camp after(
      "kinds: {tree: {}, pile: {stock: 0, size: {start: 0, max: 5}}}\nrenames: {pile.amount: "
      "pile.stock}");
  after.RestoreFrom(before);
  EXPECT_EQ(after.Get(pile, "pile.stock"), 9);
  EXPECT_EQ(after.Get(pile, "pile.size"), 5);
  EXPECT_FALSE(after.objects.Restore(before.board.Save()).ok());
  EXPECT_EQ(after.Get(pile, "pile.stock"), 9);
}

TEST(Objects, SayWhatAGameHasLeftOut) {
  const Domain domain = Parse(kWoods);
  BasicWorld bare;
  EXPECT_THAT(MessageOf(Objects::Create(domain, bare).status()),
              HasSubstr("each kind needs a tag of its name: unknown tag \"axe\""));
  AgentTypeOptions options;
  EXPECT_EQ(MessageOf(AddTargets(options, domain, {})),
            "the domain has kinds, but the options have no objects");
  EXPECT_THAT(TypeOf(domain).warnings()[0], HasSubstr("the type has none; call AddTargets"));
  const BasicWorld world(SpaceOfKinds(domain));
  Objects fixed = OrDie(Objects::Create(domain, world, world.space(), {}));
  EXPECT_THAT(MessageOf(AddTargets(options, domain, {.objects = &fixed})),
              HasSubstr("no function for changes"));
}

}  // namespace

}  // namespace goap
