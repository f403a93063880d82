// The world's shared things under a crowd.

#include "goap/crowd.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "tests/gameplay/platoon.h"

namespace goap {
namespace {

// A crowd, and all that it shares.
struct Settlement {
  explicit Settlement(size_t threads, FrameBudget budget = {})
      : pool(threads),
        crowd(OrDie(Crowd::Create({.runtime = {.world = &world, .outbox = &events},
                                   .threads = &pool,
                                   .budget = budget}))) {}

  glm::vec3 Anywhere() { return {40 * random.Fraction(), 0, 40 * random.Fraction()}; }
  Entity Add(TypeId type) {
    const Entity entity = world.Add({Anywhere()});
    crowd.Add(type, {.entity = entity});
    return entity;
  }

  // Quitters leave the crowd, from their own callback, on getting to a tree.
  void AddWorkers(int workers, int trees, bool quitters = false) {
    const Domain domain = Parse(R"(
facts: {wood: 0}
actions: {chop: {duration: 1, effects: [wood += 1]}}
goals: {stock: {wants: [wood >= old(wood) + 1]}})");
    const BehaviorPtr quit = MakeBehavior([this](Context& context) {
      crowd.Remove(context.agent());
      return Progress::Running();
    });
    AgentTypeOptions options = {.speed = 8};
    if (quitters) options.actions = {{"chop", {.behavior = quit}}};
    const TargetRule rule = {.action = "chop", .tags = "tree", .reserve = true};
    ASSERT_TRUE(AddTargets(options, domain, {&world.space(), nullptr, &reservations, {rule}}).ok());
    const TypeId type = OrDie(crowd.AddType("worker", TypeOf(domain, options)));
    for (int i = 0; i < trees; ++i) world.Add({Anywhere(), kTree});
    for (int i = 0; i < workers; ++i) Add(type);
  }

  void AddSoldiers(uint64_t count) {
    const TypeId type = OrDie(crowd.AddType("soldier", SoldierType(world.space(), squads)));
    for (uint64_t i = 0; i < count; ++i) {
      EXPECT_TRUE(squads.Join(SquadId{1 + i % (count / 5)}, Add(type)));
    }
    for (int i = 0; i < 20; ++i) world.Add({Anywhere(), kFoe});
  }

  void Frames(int count) {
    for (int i = 0; i < count; ++i) crowd.Advance(100ms);
  }

  // The entities whose agents are in a step, and those that hold a tree.
  std::multiset<Entity> Busy() const {
    std::multiset<Entity> busy;
    for (const AgentId id : crowd.agents()) {
      if (crowd.Find(id)->action() != ActionId::kNone) busy.insert(crowd.Find(id)->entity());
    }
    return busy;
  }
  std::multiset<Entity> Holders() const {
    std::vector<Neighbor> trees;
    world.space().Within({.tags = kTree}, trees);
    std::multiset<Entity> holders;
    for (const Neighbor& tree : trees) holders.insert(reservations.holder(tree.entity));
    holders.erase(Entity::kNone);
    return holders;
  }

  Record::List Shared() const { return {world.Save(), reservations.Save(), squads.Save()}; }

  Random random{3};
  BasicWorld world{{.axes = Axes::kXZ, .tags = {"tree", "bird", "cover", "foe"}}};
  Reservations reservations;
  Squads squads = OrDie(Squads::Create({.figures = {"health"}}));
  std::vector<Event> events;
  ThreadPool pool;
  Crowd crowd;
};

TEST(CrowdInAWorld, EachWorkerHasATreeOfItsOwnOnAnyNumberOfThreads) {
  Settlement one(1);
  Settlement four(4);
  for (Settlement* settlement : {&one, &four}) {
    settlement->AddWorkers(400, 150);
    for (int frame = 0; frame < 40; ++frame) {
      settlement->Frames(1);
      // The first that is at work goes, in the middle of its step.
      for (const AgentId id : settlement->crowd.agents()) {
        if (settlement->crowd.Find(id)->action() != ActionId::kNone && settlement->crowd.Remove(id))
          break;
      }
      ASSERT_EQ(settlement->Holders(), settlement->Busy()) << frame;
    }
  }
  EXPECT_EQ(one.crowd.size(), 360);
  EXPECT_GT(one.reservations.size(), 100);
  EXPECT_GT(std::ranges::count(one.events, Reason::kRefused, &Event::reason), 50);
  EXPECT_GT(std::ranges::count(one.events, EventKind::kStepCompleted, &Event::kind), 300);
  EXPECT_TRUE(four.events == one.events);
  EXPECT_EQ(four.Shared(), one.Shared());
}

TEST(CrowdInAWorld, AWorkerThatRemovesItselfReleasesItsTree) {
  for (const size_t threads : {1, 4}) {
    Settlement settlement(threads);
    settlement.AddWorkers(200, 100, /*quitters=*/true);
    settlement.Frames(300);
    EXPECT_EQ(settlement.crowd.size(), 0);
    EXPECT_EQ(settlement.reservations.size(), 0);
  }
}

TEST(CrowdInAWorld, SquadsActAlikeOnAnyNumberOfThreadsAndOutliveTheirLeaders) {
  Settlement one(1, {.agents = 200});
  Settlement four(4, {.agents = 200});
  for (Settlement* settlement : {&one, &four}) {
    settlement->AddSoldiers(300);
    settlement->Frames(5);
    // The first sixty are the leaders.
    for (const AgentId id : settlement->crowd.agents()) {
      const Entity entity = settlement->crowd.Find(id)->entity();
      if (entity > Entity{60}) continue;
      settlement->crowd.Remove(id);
      EXPECT_TRUE(settlement->world.Remove(entity));
    }
    settlement->Frames(40);
  }
  for (uint64_t i = 1; i <= 60; ++i) EXPECT_EQ(one.squads.leader(SquadId{i}), Entity{60 + i});
  EXPECT_GT(std::ranges::count(one.events, EventKind::kMessage, &Event::kind), 200);
  EXPECT_TRUE(four.events == one.events);
  EXPECT_EQ(four.Shared(), one.Shared());
}

TEST(CrowdInAWorld, ASaveInMidRunChangesNothing) {
  Settlement straight(1);
  Settlement restored(3);
  for (Settlement* settlement : {&straight, &restored}) {
    settlement->AddWorkers(80, 40);
    settlement->AddSoldiers(50);
  }
  straight.Frames(7);
  ASSERT_TRUE(restored.world.Restore(straight.world.Save()).ok());
  ASSERT_TRUE(restored.reservations.Restore(straight.reservations.Save()).ok());
  ASSERT_TRUE(restored.squads.Restore(straight.squads.Save()).ok());
  ASSERT_TRUE(OrDie(restored.crowd.Restore(straight.crowd.Save())).empty());
  straight.events.clear();
  for (Settlement* settlement : {&straight, &restored}) settlement->Frames(30);
  EXPECT_GT(straight.events.size(), 100);
  EXPECT_TRUE(restored.events == straight.events);
  EXPECT_EQ(restored.Shared(), straight.Shared());
}

}  // namespace
}  // namespace goap
