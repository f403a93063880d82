// Opens the files that goap 1.0 wrote, and plays on from them. They are never edited.

#include <memory>
#include <string>
#include <vector>

#include "goap/all.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

const std::string kFolder = GOAP_SOURCE_DIR "/tests/compat/1.0";

class Knead : public BehaviorWith<Time> {
 public:
  explicit Knead(double seconds) : length_(Seconds(seconds)) {}

 private:
  void OnStart(Context& context, Time& end) const override { end = context.time() + length_; }
  Progress OnUpdate(Context& context, Time& end) const override {
    return context.time() >= end ? Progress::Success() : Progress::RunningUntil(end);
  }
  void OnPersist(Archive& archive, Time& end) const override { archive.Field("end", end); }

  Time length_;
};

Registry MakeRegistry() {
  Registry registry;
  EXPECT_EQ(AddStockBehaviors(registry), absl::OkStatus());
  const auto create = [](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
    return std::make_shared<Knead>(settings.Get<double>("for"));
  };
  EXPECT_EQ(
      registry.Add("knead", BehaviorKind{.parameters = {{.name = "for", .default_value = 1.0}},
                                         .create = create}),
      absl::OkStatus());
  return registry;
}

// Has one of everything that can be saved.
struct Bakery {
  Bakery() : content(OrDie(LoadContentFile(kFolder + "/domain.yaml", registry))) {
    porters = OrDie(
        crowd.AddType("porter", Type(OrDie(content.library.Compile("porter", domain, registry)))));
  }

  AgentType Type(BehaviorPtr root = {}) const {
    return OrDie(AgentType::Create(
        domain, {.registry = &registry,
                 .library = &content.library,
                 .root = std::move(root),
                 .faculties = {memory.faculty(), learner.faculty(), costs.faculty()}}));
  }

  void Frames(int count) {
    for (int i = 0; i < count; ++i) {
      baker.Advance(250ms);
      family.Advance(250ms);
      crowd.Advance(250ms);
    }
  }

  Registry registry = MakeRegistry();
  Content content;
  const Domain& domain = content.domain;
  Whole coins = domain.Find<Whole>("coins").value();
  Memory memory = OrDie(Memory::Create(
      domain, {.retention = {.half_life = 60'000ms}, .feeds = {.entity = "customer"}}));
  QLearner learner = OrDie(QLearner::Create(domain, {.alternatives = {{"bake"}, {"rest"}},
                                                     .pick_into = "tactic",
                                                     .gain = coins,
                                                     .every = 1000ms}));
  LearnedCosts costs = OrDie(LearnedCosts::Create(domain));
  PlayerStyle style = OrDie(PlayerStyle::Create());
  Evolution evolution = OrDie(Evolution::Create(nodes::Subtree("baking"), domain, registry,
                                                content.library, {.population = 2}));
  BasicWorld world{{.axes = Axes::kXZ, .tags = {"stall"}}};
  Reservations reservations;
  Squads squads = OrDie(Squads::Create());
  std::vector<Event> events;
  Runtime runtime{{.world = &world, .outbox = &events}};
  Agent baker{Type(), runtime, {.entity = Entity{1}}};
  Group family{Type(), runtime};
  Crowd crowd = OrDie(Crowd::Create({.runtime = {.world = &world}}));
  TypeId porters = {};
};

constexpr Entity kBaker{1};
constexpr Entity kPorter{2};
constexpr Entity kStall{3};

TEST(Release1, SavesOfEveryKindOpenWholeAndGoOn) {
  Bakery game;
  const Record save = OrDie(LoadSaveFile(kFolder + "/save.json"));
  EXPECT_EQ(game.world.Restore(*save.Find("world")), absl::OkStatus());
  EXPECT_EQ(game.reservations.Restore(*save.Find("reservations")), absl::OkStatus());
  EXPECT_EQ(game.squads.Restore(*save.Find("squads")), absl::OkStatus());
  EXPECT_EQ(game.learner.Restore(*save.Find("learner")), absl::OkStatus());
  EXPECT_EQ(game.style.Restore(*save.Find("style")), absl::OkStatus());
  EXPECT_EQ(game.evolution.Restore(*save.Find("evolution")), absl::OkStatus());
  EXPECT_TRUE(OrDie(game.baker.Restore(*save.Find("baker"))).empty());
  EXPECT_TRUE(OrDie(game.family.Restore(*save.Find("family"))).empty());
  EXPECT_TRUE(OrDie(game.crowd.Restore(*save.Find("crowd"))).empty());

  EXPECT_EQ(game.world.tags(kStall), 1);
  EXPECT_EQ(game.reservations.holder(kStall), kPorter);
  EXPECT_EQ(game.squads.leader(SquadId{5}), kBaker);
  EXPECT_EQ(game.learner.lessons(), 42);
  EXPECT_EQ(game.style.Get("aggression", {}), 0.75);
  EXPECT_EQ(game.evolution.generation(), 1);
  EXPECT_EQ(game.evolution.best(), 1);
  EXPECT_TRUE(game.memory.Recall(game.baker, kStall).has_value());
  EXPECT_EQ(game.baker.FindOrder(game.baker.orders().at(0))->note, "Save up.");
  EXPECT_EQ(game.family.size(), 2);
  EXPECT_EQ(game.crowd.size(), 3);
  EXPECT_EQ(game.world.Position(kPorter)->x, 1);

  // The baker is half a second into kneading the first of two loaves, which take two seconds each.
  EXPECT_EQ(game.baker.time(), 7000ms);
  EXPECT_EQ(game.baker.step_elapsed(), 500ms);
  EXPECT_EQ(game.domain.name(game.baker.action()), "bake");
  game.Frames(13);
  EXPECT_EQ(game.baker.Get(game.coins), 0);
  EXPECT_TRUE(game.baker.mood_level(MoodId{0}) > 0.2);
  game.Frames(1);
  EXPECT_EQ(game.baker.Get(game.coins), 7);
  EXPECT_EQ(game.family.Get(game.coins), 14);
  EXPECT_EQ(game.world.Position(kPorter)->x, 4.5F);
}

TEST(Release1, LibraryNodeAndRequestFilesOpen) {
  const Bakery game;
  EXPECT_EQ(LoadNodeFile(kFolder + "/nodes.yaml").status(), absl::OkStatus());
  const Library library =
      OrDie(LoadLibraryFile(kFolder + "/library.yaml", game.domain, game.registry));
  EXPECT_EQ(library.definitions().size(), 3);
  EXPECT_TRUE(library.Compile("porter", game.domain, game.registry).ok());

  const std::vector<RequestLine> lines =
      OrDie(LoadRequestFile(kFolder + "/requests.jsonl", game.domain));
  Planner planner(game.domain);
  std::vector<double> costs;
  for (const RequestLine& line : lines) {
    Plan plan;
    planner.Find(line.start, line.goal.value_or(GoalId{0}), plan, {.disabled = line.disabled});
    costs.push_back(plan.status == PlanStatus::kFound ? plan.cost : -1);
  }
  EXPECT_EQ(costs, (std::vector<double>{10, 3, -1}));
}

TEST(Release1, SaveOfTheToolGoesOn) {
  Scene scene(OrDie(LoadDomainFile(kFolder + "/woodcutter.yaml")));
  EXPECT_TRUE(
      OrDie(scene.agent.Restore(OrDie(LoadSaveFile(kFolder + "/woodcutter.save.json")))).empty());
  scene.Away(45s);
  EXPECT_EQ(scene.agent.time(), 55s);
  EXPECT_EQ(scene.Get("gold"), 25);
  EXPECT_EQ(scene.Done("chop"), 12);
}

}  // namespace
}  // namespace goap
