#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "goap/all.h"
#include "tests/golden/hash.h"

namespace goap {
namespace {

void AddAgent(const Agent& agent, GoldenHash& hash) {
  const Schema& schema = agent.domain().schema();
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    hash.Add(schema.ToString(agent.facts().Get(FactId{i})));
  }
  hash.Add(agent.time().count(), agent.goal(), agent.action(), agent.step_elapsed().count());
}

void AddEvents(const std::vector<Event>& events, GoldenHash& hash) {
  for (const Event& event : events) {
    hash.Add(event.kind, event.reason, event.goal, event.action, event.entity, event.time.count(),
             event.times, event.value);
  }
}

TEST(GoldenSimulations, OfADayPlayedAndANightAway) {
  const Domain domain = LoadDomainFile(GOAP_SOURCE_DIR "/tests/data/idle/homestead.yaml").value();
  std::vector<Event> events;
  Runtime runtime({.outbox = &events});
  Agent farmer(AgentType::Create(PreparedDomain(domain, {.effort = 1000})).value(), runtime);
  Random frames(1);
  for (int frame = 0; frame < 2000; ++frame) farmer.Advance(Time(frames.Between(0, 2'000'000)));
  Summary away;
  farmer.CatchUp(std::chrono::hours(8), away);

  GoldenHash hash;
  AddEvents(events, hash);
  AddAgent(farmer, hash);
  hash.Add(away.ToString(domain));
  EXPECT_EQ(hash.value(), 0x46975c9a99b275b6U);
}

// All that computes with reals: curves, moods, decay, learning, steering and travel.
constexpr std::string_view kMeadow = R"(
facts:
  energy: {start: 0.7, max: 1, clamp: true}
  berries: 0
  pastime: {one_of: [graze, roam]}
moods:
  glee: {half_life: 1.3, speed: 1.4, raised_by: [{reached: fill_up, by: 0.45}]}
actions:
  pick: {duration: 0.2 + sqrt(energy) / 3, effects: [berries += 1, energy -= 0.013]}
  doze: {duration: 0.7, effects: [energy += 0.31]}
  mingle: {behavior: mingle, effects: [energy += 0.07]}
goals:
  fill_up:
    wants: [berries >= old(berries) + 2]
    priority: logistic(energy, 0.5, 6)
    when: [pastime == graze]
  rest:
    wants: [energy > old(energy) or energy == 1]
    priority: falling(energy, 0.3, 0.9)
timers:
  tire: {every: 0.37, effects: [energy *= 0.93]}
trees:
  mingle:
    root:
      random_selector:
        - wander: {radius: 3, stops: 1}
        - force_success: {timeout: 0.9, do: {flock: {tags: deer, radius: 9}}}
)";

uint64_t HashOfAMeadow(size_t threads) {
  BasicWorld world({.axes = Axes::kXZ, .tags = {"bush", "deer"}});
  Registry registry;
  EXPECT_TRUE(AddStockBehaviors(registry, {.space = &world.space()}).ok());
  const auto [domain, library] = ParseContent(kMeadow, registry).value();
  const Real energy = domain.Find<Real>("energy").value();
  const QLearner learner =
      QLearner::Create(domain, {.state = {{energy, {0.3, 0.6}}},
                                .alternatives = {{"graze"}, {"roam"}},
                                .pick_into = "pastime",
                                .gain = domain.Find<Whole>("berries").value() + energy,
                                .after_goals = true})
          .value();
  Reservations reservations;
  AgentTypeOptions options = {
      .registry = &registry,
      .library = &library,
      .speed = 5,
      .faculties = {learner.faculty(), LearnedCosts::Create(domain)->faculty()}};
  EXPECT_TRUE(AddTargets(options, domain,
                         {.space = &world.space(),
                          .reservations = &reservations,
                          .rules = {{.action = "pick", .tags = "bush", .reserve = true}}})
                  .ok());

  std::vector<Event> events;
  ThreadPool pool(threads);
  Crowd crowd =
      Crowd::Create({.runtime = {.world = &world, .outbox = &events}, .threads = &pool}).value();
  const TypeId deer =
      crowd
          .AddType("deer",
                   AgentType::Create(PreparedDomain(domain, {.effort = 200}), options).value())
          .value();
  Random random(2);
  const auto place = [&](std::string_view tag) {
    return world.Add(
        {{50 * random.Fraction(), 0, 50 * random.Fraction()}, world.space().FindTags(tag).value()});
  };
  for (int i = 0; i < 60; ++i) place("bush");
  for (uint64_t i = 0; i < 200; ++i) crowd.Add(deer, {.entity = place("deer"), .seed = i});
  for (int frame = 0; frame < 80; ++frame) crowd.Advance(Time(random.Between(50'000, 150'000)));

  for (const char* action : {"pick", "doze", "mingle"}) {
    EXPECT_TRUE(std::ranges::any_of(events, [id = domain.FindAction(action)](const Event& event) {
      return event.kind == EventKind::kStepCompleted && event.action == id;
    })) << action;
  }
  GoldenHash hash;
  AddEvents(events, hash);
  for (const AgentId id : crowd.agents()) {
    const Agent& agent = *crowd.Find(id);
    const glm::vec3 position = world.Position(agent.entity()).value();
    AddAgent(agent, hash);
    hash.Add(position.x, position.z, agent.mood_level(MoodId{0}), *learner.ValueOf(agent, "roam"));
  }
  return hash.value();
}

TEST(GoldenSimulations, OfACrowdInAWorld) {
  for (const size_t threads : {1, 3}) {
    EXPECT_EQ(HashOfAMeadow(threads), 0xfaf942c67729d711U) << threads << " threads";
  }
}

TEST(GoldenSimulations, OfTreesThatEvolve) {
  Registry registry;
  BasicWorld world({.axes = Axes::kXZ, .tags = {"bush", "deer"}});
  ASSERT_TRUE(AddStockBehaviors(registry, {.space = &world.space()}).ok());
  auto [domain, library] = ParseContent(kMeadow, registry).value();
  const TreeNode ancestor = std::get<Tree>(library.definitions().at("mingle")).root;
  Evolution evolution =
      Evolution::Create(ancestor, domain, registry, library,
                        {.population = 6, .parts = {nodes::Wait(1.5)}, .mutations = 4})
          .value();
  Random random(3);
  for (int generation = 0; generation < 10; ++generation) {
    std::vector<double> fitness(evolution.size());
    for (double& each : fitness) each = random.Fraction();
    ASSERT_TRUE(evolution.Select(fitness).ok());
  }

  for (size_t i = 0; i < evolution.size(); ++i) {
    ASSERT_TRUE(library.Add("deer" + std::to_string(i), Tree{.root = evolution.tree(i)}).ok());
  }
  GoldenHash hash;
  hash.Add(LibraryToYaml(library, domain, registry).value());
  EXPECT_EQ(hash.value(), 0xba95a5bb5e4e0da7U);
}

}  // namespace
}  // namespace goap
