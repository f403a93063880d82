// Opens the files that goap 1.0 wrote into this folder, and plays on from them.
// usage: files_client FOLDER [--write]    --write is how they were made

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "expect.h"
#include "goap/all.h"

namespace {

using compat::Must;
using std::chrono::milliseconds;

class Knead : public goap::BehaviorWith<goap::Time> {
 public:
  explicit Knead(double seconds) : length_(goap::Seconds(seconds)) {}

 private:
  void OnStart(goap::Context& context, goap::Time& end) const override {
    end = context.time() + length_;
  }
  goap::Progress OnUpdate(goap::Context& context, goap::Time& end) const override {
    return context.time() >= end ? goap::Progress::Success() : goap::Progress::RunningUntil(end);
  }
  void OnPersist(goap::Archive& archive, goap::Time& end) const override {
    archive.Field("end", end);
  }

  goap::Time length_;
};

goap::Registry MakeRegistry() {
  goap::Registry registry;
  Must(goap::AddStockBehaviors(registry));
  const auto create = [](const goap::Settings& settings) -> absl::StatusOr<goap::BehaviorPtr> {
    return std::make_shared<Knead>(settings.Get<double>("for"));
  };
  Must(registry.Add(
      "knead",
      goap::BehaviorKind{.parameters = {{.name = "for", .default_value = 1.0}}, .create = create}));
  return registry;
}

// Has one of everything that can be saved.
struct Bakery {
  explicit Bakery(const std::string& folder)
      : content(Must(goap::LoadContentFile(folder + "/domain.yaml", registry))) {
    porters = Must(
        crowd.AddType("porter", Type(Must(content.library.Compile("porter", domain, registry)))));
  }

  goap::AgentType Type(goap::BehaviorPtr root = {}) const {
    return Must(goap::AgentType::Create(
        domain, {.registry = &registry,
                 .library = &content.library,
                 .root = std::move(root),
                 .faculties = {memory.faculty(), learner.faculty(), costs.faculty()}}));
  }

  void Frames(int count) {
    for (int i = 0; i < count; ++i) {
      baker.Advance(milliseconds(250));
      family.Advance(milliseconds(250));
      crowd.Advance(milliseconds(250));
    }
  }

  goap::Registry registry = MakeRegistry();
  goap::Content content;
  const goap::Domain& domain = content.domain;
  goap::Whole coins = domain.Find<goap::Whole>("coins").value();
  goap::Memory memory = Must(goap::Memory::Create(
      domain, {.retention = {.half_life = milliseconds(60'000)}, .feeds = {.entity = "customer"}}));
  goap::QLearner learner =
      Must(goap::QLearner::Create(domain, {.alternatives = {{"bake"}, {"rest"}},
                                           .pick_into = "tactic",
                                           .gain = coins,
                                           .every = milliseconds(1000)}));
  goap::LearnedCosts costs = Must(goap::LearnedCosts::Create(domain));
  goap::PlayerStyle style = Must(goap::PlayerStyle::Create());
  goap::Evolution evolution = Must(goap::Evolution::Create(
      goap::nodes::Subtree("baking"), domain, registry, content.library, {.population = 2}));
  goap::BasicWorld world{{.axes = goap::Axes::kXZ, .tags = {"stall"}}};
  goap::Reservations reservations;
  goap::Squads squads = Must(goap::Squads::Create());
  std::vector<goap::Event> events;
  goap::Runtime runtime{{.world = &world, .outbox = &events}};
  goap::Agent baker{Type(), runtime, {.entity = goap::Entity{1}}};
  goap::Group family{Type(), runtime};
  goap::Crowd crowd = Must(goap::Crowd::Create({.runtime = {.world = &world}}));
  goap::TypeId porters = {};
};

constexpr goap::Entity kBaker{1};
constexpr goap::Entity kPorter{2};
constexpr goap::Entity kStall{3};

void Write(const std::string& folder) {
  Bakery game(folder);
  game.world.Add(kBaker, {});
  game.world.Add(kPorter, {});
  game.world.Add(kStall, {.position = {2, 0, 3}, .tags = 1});
  game.reservations.Reserve(kStall, kPorter);
  game.squads.Join(goap::SquadId{5}, kBaker);
  game.squads.Join(goap::SquadId{5}, kPorter);
  game.style.Observe("aggression", 1, {}, 2);
  Must(game.evolution.Select(std::vector{0.0, 1.0}));
  game.memory.Note(game.baker, kStall, {2, 0, 3});
  Must(game.baker.Order(
      {.when = {game.coins > 50}, .wants = {game.coins >= 60}, .note = "Save up."}));
  game.family.Add();
  game.family.Add({.seed = 1});
  game.crowd.Add(game.porters);
  game.crowd.Add(game.crowd.AddGroup(game.porters));
  const goap::AgentId walker = game.crowd.Add(game.porters, {.entity = kPorter});

  goap::TraceRecorder recorder({.path = folder + "/run.trace",
                                .every = milliseconds(1000),
                                .world = &game.world,
                                .library = &game.content.library});
  for (int frame = 0; frame < 28; ++frame) {
    if (frame == 20) game.crowd.Edit(walker)->Send("bell");
    game.Frames(1);
    recorder.Record("baker", game.baker, game.events);
    game.events.clear();
  }
  Must(recorder.status());

  goap::Record save;
  save["baker"] = game.baker.Save();
  save["family"] = game.family.Save();
  save["crowd"] = game.crowd.Save();
  save["world"] = game.world.Save();
  save["reservations"] = game.reservations.Save();
  save["squads"] = game.squads.Save();
  save["learner"] = game.learner.Save();
  save["style"] = game.style.Save();
  save["evolution"] = game.evolution.Save();
  Must(goap::WriteSaveFile(folder + "/save.json", save));
  Must(goap::WriteLibraryFile(folder + "/library.yaml", game.content.library, game.domain,
                              game.registry));
}

void PlayOn(const std::string& folder) {
  Bakery game(folder);
  const goap::Record save = Must(goap::LoadSaveFile(folder + "/save.json"));
  Must(game.world.Restore(*save.Find("world")));
  Must(game.reservations.Restore(*save.Find("reservations")));
  Must(game.squads.Restore(*save.Find("squads")));
  Must(game.learner.Restore(*save.Find("learner")));
  Must(game.style.Restore(*save.Find("style")));
  Must(game.evolution.Restore(*save.Find("evolution")));
  EXPECT(Must(game.baker.Restore(*save.Find("baker"))).empty());
  EXPECT(Must(game.family.Restore(*save.Find("family"))).empty());
  EXPECT(Must(game.crowd.Restore(*save.Find("crowd"))).empty());

  EXPECT(game.world.tags(kStall) == 1 && game.reservations.holder(kStall) == kPorter);
  EXPECT(game.squads.leader(goap::SquadId{5}) == kBaker && game.learner.lessons() == 42);
  EXPECT(game.style.Get("aggression", {}) == 0.75);
  EXPECT(game.evolution.generation() == 1 && game.evolution.best() == 1);
  EXPECT(game.memory.Recall(game.baker, kStall).has_value());
  EXPECT(game.baker.FindOrder(game.baker.orders().at(0))->note == "Save up.");
  EXPECT(game.family.size() == 2 && game.crowd.size() == 3 && game.world.Position(kPorter)->x == 1);

  // The baker is half a second into kneading the first of two loaves, which take two seconds each.
  EXPECT(game.baker.time() == milliseconds(7000) && game.baker.step_elapsed() == milliseconds(500));
  EXPECT(game.domain.name(game.baker.action()) == "bake");
  game.Frames(13);
  EXPECT(game.baker.Get(game.coins) == 0 && game.baker.mood_level(goap::MoodId{0}) > 0.2);
  game.Frames(1);
  EXPECT(game.baker.Get(game.coins) == 7 && game.family.Get(game.coins) == 14);
  EXPECT(game.world.Position(kPorter)->x == 4.5F);
}

void ReadContent(const std::string& folder) {
  const Bakery game(folder);
  const goap::Library library =
      Must(goap::LoadLibraryFile(folder + "/library.yaml", game.domain, game.registry));
  EXPECT(library.definitions().size() == 3 &&
         library.Compile("porter", game.domain, game.registry).ok());

  const std::vector<goap::RequestLine> lines =
      Must(goap::LoadRequestFile(folder + "/requests.jsonl", game.domain));
  goap::Planner planner(game.domain);
  std::vector<double> costs;
  for (const goap::RequestLine& line : lines) {
    goap::Plan plan;
    planner.Find(line.start, line.goal.value_or(goap::GoalId{0}), plan,
                 {.disabled = line.disabled});
    costs.push_back(plan.status == goap::PlanStatus::kFound ? plan.cost : -1);
  }
  EXPECT(costs == std::vector<double>{10, 3, -1});
}

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc >= 2);
  if (argc > 2 && std::string(argv[2]) == "--write") Write(argv[1]);
  PlayOn(argv[1]);
  ReadContent(argv[1]);
}
