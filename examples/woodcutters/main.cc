// Ten thousand workers chop wood within a frame budget, each at a tree of its own, while a viewer
// walks through the forest with a flock of birds at its heels.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "examples/woodcutters/land.h"
#include "examples/woodcutters/picture.h"
#include "glm/geometric.hpp"
#include "goap/crowd.h"
#include "goap/domain_file.h"
#include "goap/stock_behaviors.h"
#include "goap/svg.h"
#include "goap/targets.h"

namespace woodcutters {
namespace {

using std::chrono_literals::operator""ms;  // NOLINT(misc-unused-using-decls)

constexpr int kWorkers = 10'000;
constexpr int kBirds = 60;
constexpr int kFrames = 150;
constexpr goap::Time kFrame = 100ms;
constexpr goap::FrameBudget kBudget = {.agents = 2'000, .expansions = 20'000};
constexpr std::array<goap::Level, 3> kLevels = {
    {{.distance = 45}, {.distance = 90, .every = 500ms}, {.every = 3000ms, .offline = true}}};

void Require(bool holds, const std::string& complaint) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", complaint.c_str());
  std::exit(1);  // NOLINT(concurrency-mt-unsafe): no job is running.
}

void Require(const absl::Status& status) { Require(status.ok(), std::string(status.message())); }

template <typename T>
T Require(absl::StatusOr<T> result) {
  Require(result.status());
  return *std::move(result);
}

goap::AgentType WorkerType(Land& land) {
  const goap::Domain domain = Require(goap::LoadDomainFile(WORKER_DOMAIN));
  goap::AgentTypeOptions options = {
      .actions = {{"chop", {.behavior = Chop(land.forest)}}},
      .speed = 4,
      // Proving each route the shortest would take most of the budget.
      .mode = goap::Mode::kFast};
  Require(goap::AddTargets(options, domain,
                           {.space = &land.world.space(),
                            .reservations = &land.reservations,
                            .rules = {{.action = "chop", .tags = "tree", .reserve = true},
                                      {.action = "deliver", .tags = "depot", .range = 2}}}));
  return Require(goap::AgentType::Create(domain, std::move(options)));
}

goap::AgentType BirdType(const Land& land, goap::Entity viewer) {
  goap::Registry registry;
  Require(goap::AddStockBehaviors(registry, {.space = &land.world.space()}));
  goap::BehaviorPtr flock = Require(registry.Create(
      "flock",
      {{"tags", std::string("bird")}, {"target", viewer}, {"spacing", 2.5}, {"top_speed", 5.0}}));
  return Require(
      goap::AgentType::Create(Require(goap::DomainBuilder().Build()), {.root = std::move(flock)}));
}

// Says how it went, and fails unless every part did its job.
void Judge(const View& view, int64_t refusals) {
  const goap::Domain& domain = view.crowd.Find(view.workers[0])->domain();
  const goap::Whole delivered = *domain.Find<goap::Whole>("delivered");
  for (int level = 0; level < std::ssize(kLevels); ++level) {
    int workers = 0;
    int logs = 0;
    for (const goap::AgentId worker : view.workers) {
      if (view.crowd.level(worker) != level) continue;
      ++workers;
      logs += static_cast<int>(view.crowd.Find(worker)->facts().Get(delivered));
    }
    std::printf("Level %d has %5d workers, who have delivered %5d logs.\n", level, workers, logs);
    Require(workers > 0 && logs >= workers / 2, "A level is idle.");
  }

  const Forest& forest = view.land.forest;
  std::printf("Trees were chopped %d times, %d of them by two at once; %d claims came second.\n",
              static_cast<int>(forest.visits), static_cast<int>(forest.clashes),
              static_cast<int>(refusals));
  Require(forest.visits > 0 && refusals > 0 && forest.clashes == 0, "Reservations failed.");

  float furthest = 0;
  for (const goap::Entity bird : view.birds) {
    furthest = std::max(furthest, glm::distance(*view.land.world.Position(bird), view.viewer));
  }
  std::printf("No bird is more than %.1f from the viewer.\n", furthest);
  Require(furthest < kLevels[0].distance / 2, "The flock was left behind.");
}

void Play(const std::string& picture_path) {
  Land land;
  goap::ThreadPool pool;
  std::vector<goap::Event> events;
  goap::Crowd crowd =
      Require(goap::Crowd::Create({.runtime = {.world = &land.world, .outbox = &events},
                                   .threads = &pool,
                                   .budget = kBudget,
                                   .levels = {kLevels.begin(), kLevels.end()}}));
  glm::vec3 position = {kSide / 2 - 25, kSide / 2, 0};
  const goap::Entity viewer = land.world.Add({.position = position});
  crowd.SetViewers({&position, 1});

  const goap::TypeId worker = Require(crowd.AddType("worker", WorkerType(land)));
  std::vector<goap::AgentId> workers(kWorkers);
  for (goap::AgentId& id : workers) {
    id = crowd.Add(worker, {.entity = land.world.Add({.position = land.Scatter()})});
  }
  const goap::TypeId bird = Require(crowd.AddType("bird", BirdType(land, viewer)));
  std::vector<goap::Entity> birds(kBirds);
  for (goap::Entity& entity : birds) {
    entity = land.world.Add({.position = land.Scatter(position, 30), .tags = kBird});
    crowd.Add(bird, {.entity = entity});
  }

  int64_t turns = 0;
  int64_t refusals = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    position.x += 0.3F;
    land.world.SetPosition(viewer, position);
    crowd.SetViewers({&position, 1});
    turns += crowd.Advance(kFrame).turns;
    refusals += std::ranges::count(events, goap::Reason::kRefused, &goap::Event::reason);
    events.clear();
  }

  std::printf("%zu agents took %d turns a frame.\n", crowd.size(),
              static_cast<int>(turns / kFrames));
  const View view = {land, crowd, kLevels, workers, birds, position};
  Require(goap::WriteSvgFile(picture_path, Draw(view)));
  Judge(view, refusals);
  std::printf("The forest is drawn in %s.\n", picture_path.c_str());
}

}  // namespace
}  // namespace woodcutters

int main(int argc, char** argv) {
  const std::string picture_path = argc > 1 ? argv[1] : "woodcutters.svg";
  if (argc > 2 || !picture_path.ends_with(".svg")) {
    std::fprintf(stderr, "usage: woodcutters [PICTURE.svg]\n");
    return 2;
  }
  woodcutters::Play(picture_path);
  return 0;
}
