#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "goap/archive.h"
#include "goap/behavior.h"
#include "goap/decaying.h"
#include "goap/goal_behaviors.h"
#include "goap/random.h"
#include "goap/registry.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Seconds, RoundsToTheNearestMicrosecondAndSaturates) {
  EXPECT_EQ(Seconds(1.0 / 60), Time(16'667));
  EXPECT_EQ(Seconds(4e-7), Time(0));
  EXPECT_EQ(Seconds(1e300), kNever);
  EXPECT_LT(Seconds(std::nan("")), Time(0));
}

TEST(Random, IsSplitMix64AndContinuesFromItsState) {
  Random random(0);
  EXPECT_EQ(random.Next(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(Random(random.state()).Next(), 0x6e789e6aa1b965f4);
  EXPECT_NE(Random(0, 1).Next(), Random(0, 2).Next());
}

TEST(Random, CoversARangeEvenlyWithBothEnds) {
  Random random(1);
  std::array<int, 3> counts = {};
  for (int i = 0; i < 30'000; ++i) ++counts.at(random.Between(-1, 1) + 1);
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
  EXPECT_EQ(random.Between(5, 4), 5);
  Random twin = random;
  EXPECT_EQ(
      random.Between(std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::max()),
      static_cast<int64_t>(twin.Next()));
}

TEST(Decaying, HalvesInEveryHalfLife) {
  const Decaying value = {.value = 8, .since = 1s};
  EXPECT_EQ(value.At(0s, 2s), 8);
  EXPECT_EQ(value.At(7s, 2s), 1);
  for (Time age = 0s; age < 9s; age += 170ms) {
    EXPECT_NEAR(value.At(1s + age, 2s), 8 * std::exp2(-ToSeconds(age) / 2), 1e-14);
  }
  EXPECT_EQ(value.At(kEndOfTime, Time(1)), 0);
  EXPECT_EQ(value.At(2s, 0s), 0);
}

TEST(Record, ReadsNumbersAcrossTypesOnlyWhereThatIsExact) {
  EXPECT_EQ(Record(std::string("9007199254740993")).AsWhole(), 9007199254740993);
  EXPECT_EQ(Record(3.0).AsWhole(), 3);
  EXPECT_EQ(Record(int64_t{3}).AsReal(), 3.0);
  for (const Record& unfit :
       {Record(3.5), Record(0x1p53), Record(std::string("3x")), Record(true)}) {
    EXPECT_EQ(unfit.AsWhole(), std::nullopt);
  }
}

TEST(Archive, OneFunctionSavesAndRestores) {
  struct Data {
    bool operator==(const Data&) const = default;
    uint8_t small = 0;
    uint64_t large = 0;
    Target target;
    Decaying fear;
  };
  const auto fields = [](Archive archive, Data& data) {
    archive.Field("small", data.small);
    archive.Field("large", data.large);
    archive.Field("target", data.target);
    archive.Field("fear", data.fear);
  };
  Data saved = {200, ~uint64_t{0}, glm::vec3(0.1F, 2, 3), {0.5, 3s}};
  Record record;
  fields(Archive::Saving(record), saved);
  Data restored;
  absl::Status status;
  fields(Archive::Restoring(record, status), restored);
  EXPECT_TRUE(status.ok());
  EXPECT_TRUE(restored == saved);

  record["small"] = Record(int64_t{256});
  fields(Archive::Restoring(record, status), restored);
  EXPECT_EQ(status.message(), "\"small\" is out of range");
  EXPECT_EQ(restored.small, 200);
}

TEST(Mover, StopsAtTheEdgeOfTheRangeAndIsBlockedByWhatIsNotFinite) {
  PlainWorld world;
  world.positions[kSelf] = {0, 0, 0};
  const auto step = [&](float x, Time elapsed) {
    return Mover().Step(world, {kSelf, {x, 0, 0}, 1, 2, elapsed});
  };
  EXPECT_EQ(step(0, 0s), MoveStatus::kArrived);
  EXPECT_EQ(step(4, 1s), MoveStatus::kMoving);
  EXPECT_EQ(step(4, 1h), MoveStatus::kArrived);
  EXPECT_EQ(step(std::nanf(""), 1s), MoveStatus::kBlocked);
  EXPECT_EQ(world.positions[kSelf].x, 3);
}

TEST(Registry, FillsInDefaultsAndChecksArguments) {
  Registry registry;
  std::pair<double, std::string> given;
  const BehaviorKind rest = {.parameters = {{"seconds", 1.0}, {"pose", std::string("sit")}},
                             .create = [&](const Settings& settings) {
                               given = {settings.Get<double>("seconds"),
                                        settings.Get<std::string>("pose")};
                               return MakeBehavior({});
                             }};
  ASSERT_TRUE(registry.Add("rest", rest).ok());
  EXPECT_FALSE(registry.Add("rest", rest).ok());
  EXPECT_FALSE(registry.Add("nothing", nullptr).ok());
  EXPECT_TRUE(registry.Create("rest", {{"seconds", 3}}).ok());
  EXPECT_EQ(given, std::pair(3.0, std::string("sit")));
  EXPECT_THAT(std::string(registry.Add("wait", rest).message()), HasSubstr("is a built-in node"));

  const auto error = [&](std::string_view name, const Arguments& arguments) {
    return std::string(registry.Create(name, arguments).status().message());
  };
  EXPECT_EQ(error("rset", {}), "unknown behavior \"rset\"; the registry has: rest");
  EXPECT_THAT(error("rest", {{"secs", 1}}), HasSubstr("it has: seconds, pose"));
  EXPECT_THAT(error("rest", {{"pose", true}}), HasSubstr("is text, not a flag"));
}

// A composite, as a game would write one: the first child and then the second.
class Then final : public Behavior {
 public:
  Then(BehaviorPtr first, BehaviorPtr second) : children_{std::move(first), std::move(second)} {}

  size_t run_size() const override {
    return RunState::kSizeOf<Run> + std::max(children_[0]->run_size(), children_[1]->run_size());
  }
  void Start(Context& /*context*/, RunState state) const override { state.Create<Run>(); }
  Progress Update(Context& context, RunState state) const override {
    Run& run = state.As<Run>();
    const Progress progress = run.child.Update(Child(run), context, state.After<Run>());
    if (run.second || progress.status != Progress::Status::kSuccess) return progress;
    run.second = true;
    return Update(context, state);
  }
  void Stop(Context& context, RunState state, Reason reason) const override {
    Run& run = state.As<Run>();
    run.child.Stop(Child(run), context, state.After<Run>(), reason);
  }
  void Persist(Context& context, RunState state, Archive& archive) const override {
    Run& run = archive.saving() ? state.As<Run>() : state.Create<Run>();
    archive.Field("second", run.second);
    run.child.Persist(Child(run), context, state.After<Run>(), archive);
  }

 private:
  struct Run {
    bool second = false;
    Lifecycle child;
  };

  const Behavior& Child(const Run& run) const { return *children_[run.second ? 1 : 0]; }

  std::array<BehaviorPtr, 2> children_;
};

TEST(Lifecycle, CompositeRunsAPlanAndThenALeafWithStateInEachAgent) {
  std::vector<std::string> log;
  const Domain domain = LoadData("idle/woodcutter.yaml");
  const AgentTypeOptions options = {
      .root = std::make_shared<Then>(ReachGoal("earn"), std::make_shared<Chore>("cheer", 3, log))};
  Scene ahead(domain, options);
  Scene behind(domain, options);
  ahead.Frames(20, 1s);
  EXPECT_TRUE(OrDie(behind.agent.Restore(ahead.agent.Save())).empty());
  ahead.Frames(27, 1s);
  behind.Frames(25, 1s);
  EXPECT_EQ(behind.Get("gold"), 25);
  EXPECT_THAT(log, ElementsAre("start cheer", "start cheer"));

  log.clear();
  ahead.Frames(1, 1s);
  behind.Frames(1, 1s);
  behind.agent.Stop();
  behind.agent.Stop();
  EXPECT_THAT(log, ElementsAre("stop cheer: it succeeded", "stop cheer: the game canceled it"));
}

}  // namespace
}  // namespace goap
