#include <gtest/gtest.h>

#include <bit>
#include <memory>

#include "agents/src/data/summary_changes.h"
#include "goap/crowd.h"
#include "goap/debug_draw.h"
#include "tests/agents/claims.h"
#include "tests/agents/crowd_fixture.h"
#include "tests/agents/puzzles.h"

namespace goap {
namespace {

// Sums up, in order, everything that the crowd does to the game.
class Witness final : public DebugDraw {
 public:
  void Add(uint64_t word) { hash = Random(hash ^ word).Next(); }
  void Add(glm::vec3 point) {
    for (int i = 0; i < 3; ++i) Add(std::bit_cast<uint32_t>(point[i]));
  }
  void Apply(int64_t roll, const Writer& writer, Courier& courier) {
    Add(roll + Index(writer.entity) + writer.time.count());
    if (roll % 16 == 0) courier.Refuse(Entity{static_cast<uint64_t>(roll % 300)}, ActionId::kNone);
  }

  void Line(glm::vec3 /*from*/, glm::vec3 to, Color /*color*/) override { Add(to); }
  void Circle(glm::vec3 at, float /*radius*/, Axes /*axes*/, Color /*color*/) override { Add(at); }
  void Point(glm::vec3 /*at*/, std::string_view label, Color /*color*/) override {
    Add(label.size());
  }

  uint64_t hash = 0;
};

// Runs the jobs last to first, as a job system may.
class Backward final : public ParallelFor {
 public:
  size_t concurrency() const override { return 3; }
  void Run(size_t count, absl::FunctionRef<void(size_t)> job) override {
    while (count > 0) job(--count);
  }
};

// Agents chase their moving neighbors, quarrel over one prize and refuse each other's steps, under
// budgets and levels.
uint64_t HashOfABusyTown(ParallelFor* threads) {
  constexpr uint64_t kAgents = 300;
  Witness witness;
  Prize prize;
  const BehaviorPtr chase = MakeBehavior([&](Context& context) {
    const Entity neighbor{Index(context.entity()) * 7 % kAgents + 1};
    context.MoveToward(neighbor, 0.5F);
    context.debug_draw()->Line({}, *context.Locate(context.entity()), {});
    context.debug_draw()->Point({}, context.level() == 0 ? "near" : "far", {});
    context.Write(witness, context.random().Between(0, 9999));
    return context.random().Chance(0.3) ? Progress::Success() : Progress::Running();
  });
  const auto market = [](const Context&) { return Check{.target = glm::vec3(0, 0, 0)}; };
  Town town(kLumber, kAgents,
            {.actions = {{"chop", {.behavior = chase}}, {"sell", {.check = market}}},
             .speed = 9,
             .faculties = {std::make_shared<Claimer>(prize)}},
            {.runtime = {.debug_draw = &witness},
             .threads = threads,
             .budget = {.agents = 250, .expansions = 9000},
             .levels = {{.distance = 150}, {.distance = 250, .every = 200ms}, {.offline = true}}});
  const glm::vec3 viewer = {0, 0, 0};
  town.crowd.SetViewers({&viewer, 1});
  town.Frames(40);
  std::vector<Summary> summaries;
  town.crowd.CatchUp(5s, summaries);
  town.Frames(10);
  EXPECT_GT(town.Count(EventKind::kStepFailed), 100);
  for (const Event& event : town.events) {
    witness.Add(Index(event.agent) + event.time.count() * 32 + Index(event.kind));
  }
  for (const auto& [entity, position] : town.world.positions) witness.Add(position);
  for (const int64_t count : internal::CountsData::Of(summaries[0].completed)) witness.Add(count);
  return witness.hash;
}

TEST(CrowdThreads, GoldenHashHoldsAtAnyThreadCount) {
  constexpr uint64_t kGolden = 14'200'256'089'599'996'123u;
  EXPECT_EQ(HashOfABusyTown(nullptr), kGolden);
  Backward backward;
  EXPECT_EQ(HashOfABusyTown(&backward), kGolden);
  for (const size_t threads : {2, 5}) {
    ThreadPool pool(threads);
    EXPECT_EQ(HashOfABusyTown(&pool), kGolden) << threads << " threads";
  }
}

// The work and the events of each frame, while many more searches are due than can be paused.
std::vector<std::pair<int64_t, std::vector<Event>>> FramesOfPuzzlers(ParallelFor* threads) {
  Town town(TypeWithoutTables(kPuzzle), 130, {.threads = threads, .paused_searches = 100});
  std::vector<std::pair<int64_t, std::vector<Event>>> frames;
  for (FrameReport report = {.waiting = 1}; report.waiting > 0;) {
    report = town.crowd.Advance(40ms);
    frames.emplace_back(report.expansions, std::exchange(town.events, {}));
  }
  return frames;
}

TEST(CrowdThreads, SearchesEndInTheSameFramesAtAnyThreadCount) {
  const auto expected = FramesOfPuzzlers(nullptr);
  EXPECT_GT(expected.size(), 2);
  Backward backward;
  EXPECT_EQ(FramesOfPuzzlers(&backward), expected);
  ThreadPool pool(3);
  EXPECT_EQ(FramesOfPuzzlers(&pool), expected);
}

TEST(CrowdThreads, MovesCanBeMergedOnAllThreads) {
  ThreadPool pool(3);
  const BehaviorPtr climb = MakeBehavior([](Context& context) {
    context.world()->SetPosition(context.entity(),
                                 *context.Locate(context.entity()) + glm::vec3(0, 1, 0));
    return Progress::Running();
  });
  Town town(kOneJob, 2500, {.actions = {{"work", {.behavior = climb}}}},
            {.threads = &pool, .parallel_moves = true});
  town.Frames(3);
  for (const auto& [entity, position] : town.world.positions) ASSERT_EQ(position.y, 4);
}

TEST(CrowdThreads, TurnSeesItsOwnMoveAndNobodyElses) {
  std::vector<float> seen;
  const BehaviorPtr hop = MakeBehavior([&](Context& context) {
    context.world()->SetPosition(context.entity(), {50, 0, 0});
    for (const Entity entity : {kSelf, kOther}) seen.push_back(context.Locate(entity)->x);
    return Progress::RunningUntil(kNever);
  });
  Town town(kOneJob, 2, {.actions = {{"work", {.behavior = hop}}}});
  town.Frames(1);
  EXPECT_EQ(seen, (std::vector<float>{50, 1, 0, 50}));
  EXPECT_EQ(town.world.positions[kOther].x, 50);
}

}  // namespace
}  // namespace goap
