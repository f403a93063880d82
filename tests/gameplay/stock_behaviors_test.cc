#include "goap/stock_behaviors.h"

#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "goap/library.h"
#include "goap/svg_draw.h"
#include "gtest/gtest.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using nodes::Do;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Path = std::vector<glm::vec3>;

constexpr glm::vec3 kOrigin = {0, 0, 0};
constexpr int64_t kRunning = 0;
constexpr int64_t kSucceeded = 1;
constexpr int64_t kFailed = 2;

MATCHER_P(IsAt, point, "") { return glm::distance(arg, point) < 1e-4F; }

// A game that writes down what is asked of it.
struct Game : World, Mover {
  std::optional<glm::vec3> Position(Entity entity) const override {
    return entity == kSelf ? self : entity == kOther ? other : std::nullopt;
  }
  void SetPosition(Entity /*entity*/, glm::vec3 position) override { self = position; }
  Axes axes() const override { return plane; }
  std::optional<glm::vec3> SpawnPoint(Entity /*entity*/) const override { return spawn; }
  std::optional<glm::vec3> Facing(Entity /*entity*/) const override { return facing; }
  void SetFacing(Entity /*entity*/, glm::vec3 direction) override { facing = direction; }
  void Play(Entity /*entity*/, std::string_view name) override {
    activity = name;
    if (!name.empty()) stops.push_back(*self);
  }

  MoveStatus Step(World& world, const Move& move) override {
    running = move.running;
    return blocked ? MoveStatus::kBlocked : MoveStraight(world, move);
  }
  void Halt(World& /*world*/, Entity /*entity*/) override { ++halts; }
  std::optional<glm::vec3> Reachable(World& /*world*/, Entity /*entity*/,
                                     glm::vec3 point) override {
    return point.x >= wall ? std::optional(point) : std::nullopt;
  }

  std::optional<glm::vec3> self = kOrigin;
  std::optional<glm::vec3> other = glm::vec3(1, 0, 0);
  std::optional<glm::vec3> spawn;
  glm::vec3 facing = {1, 0, 0};
  Axes plane = Axes::kXYZ;
  float wall = -1e9F;
  bool blocked = false;
  bool running = false;
  int halts = 0;
  std::string activity;
  // Where each activity started.
  Path stops;
  // In seconds.
  std::vector<double> blows;
  size_t health = 1000;
};

// One agent that runs a tree once, and then keeps its result.
class Trial {
 public:
  explicit Trial(TreeNode node, DebugDraw* draw = nullptr, uint64_t seed = 1)
      : runtime_({.world = &game, .mover = &game, .debug_draw = draw}),
        agent(MakeType(std::move(node)), runtime_, {.entity = kSelf, .seed = seed}) {}

  void Frames(int count, Time each = 100ms) {
    for (int i = 0; i < count; ++i) ASSERT_EQ(agent.Advance(each), AdvanceStatus::kDone);
  }
  template <typename T>
  T Get(std::string_view name) const {
    return std::get<T>(agent.blackboard().Get(name).value());
  }
  int64_t result() const { return Get<int64_t>("result"); }
  glm::vec3 here() const { return game.self.value(); }

  Game game;

 private:
  AgentType MakeType(TreeNode node) {
    DomainBuilder builder;
    const auto outcome = AddVariable<int64_t>(builder, "result");
    AddVariable<double>(builder, "amount", 1);
    AddVariable<Entity>(builder, "enemy");
    AddVariable<glm::vec3>(builder, "spot", kOrigin);
    AddVariable<Path>(builder, "route");
    const Domain domain = OrDie(builder.Build());
    const auto strike = [this](const Blow& /*blow*/) {
      game.blows.push_back(ToSeconds(agent.time()));
      return game.blows.size() == game.health;
    };
    Registry registry;
    EXPECT_TRUE(AddStockBehaviors(registry, {.strike = strike}).ok());
    const TreeNode judged =
        nodes::Selector({nodes::Sequence({std::move(node), nodes::Set(outcome, kSucceeded)}),
                         nodes::Set(outcome, kFailed)});
    return TypeOf(
        domain,
        {.root = OrDie(Compile(nodes::Sequence({judged, nodes::Wait(1e9)}), domain, registry))});
  }

  Runtime runtime_;

 public:
  Agent agent;
};

// Each kind, with everything that it can do going on.
std::vector<TreeNode> EveryKind() {
  const Path path = {{1, 0, 0}, {1, 0, 2}, {-1, 0, 2}};
  return {
      Do("move_to", {{"target", glm::vec3(3, 1, 2)}}),
      Do("return_to_spawn", {{"home", glm::vec3(3, 1, 2)}}),
      Do("chase", {{"target", kOther}, {"range", 0.1}, {"leash", 0.7}}),
      Do("attack", {{"target", kOther}, {"swing", 0.25}, {"turn_rate", 90}, {"blows", 3}}),
      Do("stay", {{"activity", "sit"}, {"seconds", 2.05}}),
      Do("wander", {{"radius", 1}, {"wait", 0.25}, {"activity", "sit"}, {"stops", 4}}),
      Do("patrol", {{"path", path}, {"there_and_back", true}, {"wait", 0.25}, {"activity", "sit"}}),
      Do("seek", {{"last_seen", kOther}, {"radius", 1}, {"suspicion", Ref{"amount"}}}),
      nodes::Sequence({Do("run", {{"speed", 3}}), Do("wander", {{"wait", 0}})}),
  };
}

void ExpectSame(const Trial& a, const Trial& b) {
  EXPECT_EQ(a.here(), b.here());
  EXPECT_EQ(a.game.facing, b.game.facing);
  EXPECT_EQ(a.game.stops, b.game.stops);
  EXPECT_EQ(a.game.blows, b.game.blows);
  EXPECT_EQ(a.result(), b.result());
  EXPECT_EQ(a.Get<double>("amount"), b.Get<double>("amount"));
}

TEST(MoveTo, StopsAtTheArrivalDistanceAtItsSpeed) {
  Trial trial(Do("move_to", {{"target", glm::vec3(0, 0, 5)}, {"speed", 2}, {"arrival", 1.1}}));
  trial.Frames(19);
  EXPECT_EQ(trial.result(), kRunning);
  trial.Frames(1);
  EXPECT_EQ(trial.result(), kSucceeded);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0, 0, 3.9)));
  EXPECT_THAT(trial.game.facing, IsAt(glm::vec3(0, 0, 1)));
  EXPECT_EQ(trial.game.halts, 0);
}

TEST(MoveTo, MeasuresInTheWorldsPlaneUnlessItHasItsOwn) {
  const auto end = [](Axes world, const char* own) {
    Trial trial(Do("move_to", {{"target", glm::vec3(1, 2, 3)}, {"arrival", 0}, {"axes", own}}));
    trial.game.plane = world;
    trial.Frames(40);
    EXPECT_EQ(trial.result(), kSucceeded);
    return trial.here();
  };
  EXPECT_THAT(end(Axes::kXYZ, ""), IsAt(glm::vec3(1, 2, 3)));
  EXPECT_THAT(end(Axes::kXZ, ""), IsAt(glm::vec3(1, 0, 3)));
  EXPECT_THAT(end(Axes::kXY, ""), IsAt(glm::vec3(1, 2, 0)));
  EXPECT_THAT(end(Axes::kXZ, "xyz"), IsAt(glm::vec3(1, 2, 3)));
  EXPECT_THAT(end(Axes::kXYZ, "xy"), IsAt(glm::vec3(1, 2, 0)));
}

TEST(MoveTo, FailsAndHaltsOnceWhenTheJourneyCannotGoOn) {
  const std::function<void(Trial&)> mishaps[] = {
      [](Trial& trial) { trial.game.other.reset(); },
      [](Trial& trial) { trial.game.other->x = std::numeric_limits<float>::quiet_NaN(); },
      [](Trial& trial) { trial.game.self.reset(); },
      [](Trial& trial) { trial.game.blocked = true; },
      [](Trial& trial) { trial.agent.Set("enemy", Entity::kNone); }};
  for (const auto& mishap : mishaps) {
    Trial trial(Do("move_to", {{"target", Ref{"enemy"}}}));
    trial.agent.Set("enemy", kOther);
    trial.Frames(2);
    mishap(trial);
    trial.Frames(2);
    EXPECT_EQ(trial.result(), kFailed);
    EXPECT_EQ(trial.game.halts, 1);
  }
}

TEST(ReturnToSpawn, GoesToTheSpawnPointAndFailsWithoutOne) {
  Trial trial(Do("return_to_spawn", {{"arrival", 0}}));
  trial.game.spawn = {0, 0, -2};
  trial.Frames(21);
  EXPECT_EQ(trial.result(), kSucceeded);
  EXPECT_THAT(trial.here(), IsAt(*trial.game.spawn));
  Trial homeless(Do("return_to_spawn"));
  homeless.Frames(1);
  EXPECT_EQ(homeless.result(), kFailed);
}

TEST(Gait, SetsTheSpeedOfLaterTravel) {
  const auto second = [](std::vector<TreeNode> steps, bool running, double speed = 0) {
    steps.push_back(Do("move_to", {{"target", glm::vec3(99, 0, 0)}, {"speed", speed}}));
    Trial trial(nodes::Sequence(std::move(steps)));
    trial.Frames(1, 1s);
    EXPECT_EQ(trial.game.running, running);
    return trial.here().x;
  };
  EXPECT_EQ(second({}, false), 1);
  EXPECT_EQ(second({Do("run")}, true), 2);
  EXPECT_EQ(second({Do("run", {{"speed", 5}})}, true), 5);
  EXPECT_EQ(second({Do("run", {{"speed", 5}}), Do("walk")}, false), 1);
  EXPECT_EQ(second({Do("run")}, true, 7), 7);
}

TEST(Stay, PlaysItsActivityUntilItStops) {
  Trial trial(Do("stay", {{"activity", "sweep"}}));
  trial.Frames(3, 1h);
  EXPECT_EQ(trial.game.activity, "sweep");
  EXPECT_THAT(trial.game.stops, ElementsAre(kOrigin));
  trial.agent.Stop();
  EXPECT_EQ(trial.game.activity, "");
}

// The numbers of the points at which it waits, on a path along the x axis.
std::vector<int> Visits(int points, Arguments arguments, float start = 0) {
  Path path;
  for (int i = 1; i <= points; ++i) path.emplace_back(i, 0, 0);
  arguments.insert({{"path", path}, {"activity", "look"}, {"stops", 7}});
  Trial trial(Do("patrol", arguments));
  trial.game.self->x = start;
  trial.Frames(200);
  EXPECT_EQ(trial.result(), kSucceeded);
  std::vector<int> visits;
  for (const glm::vec3 stop : trial.game.stops)
    visits.push_back(static_cast<int>(std::lround(stop.x)));
  return visits;
}

TEST(Patrol, LoopsOrGoesThereAndBack) {
  EXPECT_THAT(Visits(3, {}), ElementsAre(1, 2, 3, 1, 2, 3, 1));
  EXPECT_THAT(Visits(3, {{"there_and_back", true}}), ElementsAre(1, 2, 3, 2, 1, 2, 3));
  EXPECT_THAT(Visits(2, {{"there_and_back", true}}), ElementsAre(1, 2, 1, 2, 1, 2, 1));
  EXPECT_THAT(Visits(1, {{"there_and_back", true}}), ElementsAre(1, 1, 1, 1, 1, 1, 1));
  EXPECT_THAT(Visits(3, {{"from_nearest", true}}, 2.2F), ElementsAre(2, 3, 1, 2, 3, 1, 2));
}

TEST(Patrol, SpendsNoneOfItsWaitOnTravel) {
  Trial trial(Do("patrol", {{"path", Path{kOrigin, {9, 0, 0}}}, {"wait", 2.5}}));
  trial.Frames(3, 1s);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0.5, 0, 0)));
}

TEST(Patrol, FollowsAPathThatChangesAndFailsWhenItIsEmpty) {
  Trial trial(Do("patrol", {{"path", Ref{"route"}}, {"arrival", 0}}));
  trial.agent.Set("route", Path{kOrigin, kOrigin, kOrigin});
  trial.Frames(25);
  trial.agent.Set("route", Path{{0, 0, 1}});
  trial.Frames(20);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0, 0, 1)));
  trial.agent.Set("route", Path{});
  trial.Frames(10);
  EXPECT_EQ(trial.result(), kFailed);
}

TEST(Wander, StopsAllOverTheReachablePartOfItsCircle) {
  for (const Axes plane : {Axes::kXYZ, Axes::kXZ, Axes::kXY}) {
    Trial trial(Do("wander", {{"radius", 2}, {"speed", 99}, {"arrival", 0}, {"activity", "eat"}}));
    trial.game.plane = plane;
    trial.game.self = trial.game.spawn = glm::vec3(5, 5, 5);
    trial.game.wall = 5;
    trial.Frames(400, 1s);
    int inner = 0;
    for (const glm::vec3 stop : trial.game.stops) {
      const float distance = glm::distance(stop, *trial.game.spawn);
      EXPECT_LE(distance, 2.0001);
      EXPECT_GE(stop.x, 5);
      EXPECT_EQ(plane == Axes::kXY ? stop.z : stop.y, 5);
      inner += distance < 1 ? 1 : 0;
    }
    EXPECT_NEAR(inner / static_cast<double>(trial.game.stops.size()), 0.25, 0.1);
  }
}

TEST(Wander, DrawsFromTheAgentsStream) {
  const auto end = [](uint64_t seed) {
    Trial trial(Do("wander"), nullptr, seed);
    trial.Frames(100);
    return trial.here();
  };
  EXPECT_EQ(end(1), end(1));
  EXPECT_NE(end(1), end(2));
}

TEST(Chase, CatchesOrGivesUp) {
  const auto chase = [](Arguments arguments, int64_t result) {
    arguments.insert({"target", kOther});
    Trial trial(Do("chase", arguments));
    trial.game.other = {6, 0, 0};
    trial.game.spawn = {-1, 0, 0};
    trial.Frames(60);
    EXPECT_EQ(trial.result(), result);
    return trial.here().x;
  };
  EXPECT_NEAR(chase({{"leash", 6.05}}, kSucceeded), 5, 1e-4);
  EXPECT_NEAR(chase({{"leash", 3.05}}, kFailed), 2.1, 1e-4);
  EXPECT_NEAR(chase({{"leash", 3.05}, {"home", kOrigin}}, kFailed), 3.1, 1e-4);
  EXPECT_EQ(chase({{"sight", 5}}, kFailed), 0);
}

TEST(Chase, LeavesItsTargetWithinTheSameRangeOfAnAttack) {
  Random random(3);
  for (int i = 0; i < 50; ++i) {
    const Arguments arguments = {{"target", kOther}, {"range", 0.7}, {"speed", 1e6}};
    Trial trial(nodes::Sequence({Do("chase", arguments), Do("attack", arguments)}));
    trial.game.other = {random.Between(-999, 999), random.Fraction(), random.Between(-9, 9)};
    trial.Frames(2);
    EXPECT_THAT(trial.game.blows, ElementsAre(0.1));
  }
}

TEST(Attack, KeepsItsSwingAndCooldownAtAnyFrameRate) {
  for (const Time frame : {Time(7ms), Time(5s)}) {
    Trial trial(Do("attack", {{"target", kOther}, {"swing", 0.25}, {"cooldown", 0.5}}));
    trial.game.health = 3;
    trial.Frames(400, frame);
    EXPECT_THAT(trial.game.blows, ElementsAre(0.25, 1, 1.75));
    EXPECT_EQ(trial.result(), kSucceeded);
  }
}

TEST(Attack, CooldownOutlastsTheRunAndBelongsToTheWeapon) {
  const auto once = [](const char* weapon) {
    return Do("attack", {{"target", kOther}, {"blows", 1}, {"weapon", weapon}});
  };
  Trial trial(nodes::Sequence({once("claw"), once("tail"), once("claw")}));
  trial.Frames(20);
  EXPECT_THAT(trial.game.blows, ElementsAre(0, 0, 1));
}

TEST(Attack, TurnsToFaceItsTargetFirst) {
  for (const Axes plane : {Axes::kXYZ, Axes::kXZ, Axes::kXY}) {
    Trial trial(Do("attack", {{"target", kOther}, {"turn_rate", 90}, {"blows", 1}}));
    trial.game.plane = plane;
    trial.game.facing = {-3, 0, 0};
    trial.Frames(10);
    EXPECT_NEAR(std::abs(plane == Axes::kXY ? trial.game.facing.y : trial.game.facing.z), 1, 1e-5);
    EXPECT_NEAR(trial.game.facing.x, 0, 1e-5);
    trial.Frames(10);
    EXPECT_THAT(trial.game.blows, ElementsAre(2));
    EXPECT_EQ(trial.game.facing, glm::vec3(1, 0, 0));
  }
}

TEST(Attack, MissesATargetThatLeavesItsRange) {
  Trial trial(Do("attack", {{"target", kOther}, {"swing", 1}}));
  trial.game.plane = Axes::kXZ;
  trial.game.other->y = 50;
  trial.Frames(15);
  trial.game.other->x = 1.6F;
  trial.Frames(30);
  EXPECT_THAT(trial.game.blows, ElementsAre(1));
  EXPECT_EQ(trial.result(), kFailed);
}

TEST(Seek, LooksAroundTheLastSightingUntilSuspicionHasDecayed) {
  Trial trial(Do("seek", {{"last_seen", kOther},
                          {"radius", 1},
                          {"arrival", 0},
                          {"activity", "peer"},
                          {"suspicion", Ref{"amount"}}}));
  trial.Frames(1);
  trial.game.other = {50, 0, 0};
  trial.Frames(49);
  EXPECT_EQ(trial.Get<double>("amount"), 0.5);
  trial.Frames(50);
  EXPECT_EQ(trial.result(), kRunning);
  trial.Frames(1);
  EXPECT_EQ(trial.result(), kFailed);
  EXPECT_EQ(trial.Get<double>("amount"), 0);
  EXPECT_EQ(trial.game.activity, "");
  ASSERT_GE(trial.game.stops.size(), 4);
  EXPECT_THAT(trial.game.stops[0], IsAt(glm::vec3(1, 0, 0)));
  for (const glm::vec3 stop : trial.game.stops) EXPECT_LE(glm::distance(stop, {1, 0, 0}), 1.0001);
}

TEST(Seek, TakesUpANewSighting) {
  Trial trial(Do("seek", {{"last_seen", Ref{"spot"}}, {"suspicion", Ref{"amount"}}}));
  trial.Frames(5);
  trial.agent.Set("spot", glm::vec3(0, 0, 20));
  trial.agent.Set("amount", 8.0);
  trial.Frames(50);
  EXPECT_EQ(trial.Get<double>("amount"), 4);
  EXPECT_THAT(trial.here(), IsAt(glm::vec3(0, 0, 5)));
}

TEST(StockBehaviors, CoincidentPointsAndZerosNeitherLoopNorGiveNaN) {
  const TreeNode degenerate[] = {
      Do("patrol", {{"path", Path{kOrigin, kOrigin}}, {"wait", 0}, {"arrival", 0}}),
      Do("wander", {{"radius", 0}, {"wait", 0}}),
      Do("wander", {{"radius", Ref{"amount"}}, {"wait", Ref{"amount"}}}),
      Do("seek", {{"last_seen", kOrigin}, {"radius", 0}, {"wait", 0}}),
      Do("attack", {{"target", kOther}, {"range", 0}, {"cooldown", 0}})};
  for (const TreeNode& node : degenerate) {
    for (const bool blocked : {false, true}) {
      if (blocked && node.kind == "patrol") continue;
      SCOPED_TRACE(node.kind);
      Trial trial(node);
      trial.game.other = trial.game.facing = kOrigin;
      trial.game.blocked = blocked;
      trial.agent.Set("amount", -1.0);
      trial.Frames(10);
      EXPECT_EQ(trial.result(), kRunning);
      EXPECT_EQ(trial.here(), kOrigin);
      EXPECT_EQ(trial.game.facing, kOrigin);
      EXPECT_EQ(trial.game.blows.size(), node.kind == "attack" ? 11 : 0);
    }
  }
}

TEST(StockBehaviors, ASaveInEveryFrameChangesNothing) {
  for (const TreeNode& node : EveryKind()) {
    SCOPED_TRACE(node.kind);
    Trial steady(node);
    auto saved = std::make_unique<Trial>(node);
    steady.game.facing = saved->game.facing = {0, 0, 1};
    for (int frame = 0; frame < 110; ++frame) {
      steady.Frames(1);
      saved->Frames(1);
      auto next = std::make_unique<Trial>(node, nullptr, 99);
      next->game = saved->game;
      ASSERT_THAT(OrDie(next->agent.Restore(saved->agent.Save())), IsEmpty());
      saved = std::move(next);
    }
    ExpectSame(steady, *saved);
    EXPECT_EQ(steady.game.halts, saved->game.halts);
  }
}

TEST(StockBehaviors, EachDrawsAndDrawingChangesNothing) {
  for (const TreeNode& node : EveryKind()) {
    SCOPED_TRACE(node.kind);
    SvgDraw draw;
    Trial plain(node);
    Trial drawn(node, &draw);
    for (int frame = 0; frame < 110; ++frame) {
      draw.Clear();
      plain.Frames(1);
      drawn.Frames(1);
      EXPECT_TRUE(drawn.result() != kRunning || !draw.empty());
    }
    ExpectSame(plain, drawn);
  }
}

TEST(StockBehaviors, RestOfflineAndDoNotLeapAfterwards) {
  for (const TreeNode& node : EveryKind()) {
    SCOPED_TRACE(node.kind);
    Trial trial(node);
    trial.Frames(3);
    const Game before = trial.game;
    Summary summary;
    EXPECT_EQ(trial.agent.CatchUp(8h, summary), AdvanceStatus::kDone);
    EXPECT_EQ(trial.game.self, before.self);
    EXPECT_EQ(trial.game.blows, before.blows);
    trial.Frames(1);
    EXPECT_LE(glm::distance(trial.here(), *before.self), 0.31);
  }
}

TEST(StockBehaviors, RefuseBadArgumentsAndTakenNames) {
  Registry registry;
  ASSERT_TRUE(AddStockBehaviors(registry).ok());
  const auto error = [&](std::string_view name, const Arguments& arguments) {
    return std::string(registry.Create(name, arguments).status().message());
  };
  EXPECT_THAT(error("wander", {{"radius", -1}}), HasSubstr("\"radius\" is negative"));
  EXPECT_THAT(error("wander", {{"stops", -1}}), HasSubstr("\"stops\" is negative"));
  EXPECT_THAT(error("run", {{"speed", -1}}), HasSubstr("\"speed\" is negative"));
  EXPECT_THAT(error("chase", {{"axes", "yz"}}), HasSubstr("use xyz, xz or xy"));
  EXPECT_THAT(error("patrol", {}), HasSubstr("path"));
  EXPECT_THAT(error("attack", {}), HasSubstr("attack"));

  Registry own;
  ASSERT_TRUE(own.Add("seek", MakeBehavior({})).ok());
  EXPECT_FALSE(AddStockBehaviors(own).ok());
  EXPECT_EQ(own.kinds().size(), 1);
}

TEST(SvgDraw, FitsItsShapesAndKeepsEachOnce) {
  SvgDraw draw;
  draw.Circle({5, 7, 5}, 2, Axes::kXZ, Color{0x00ff00});
  const std::string svg = draw.ToSvg(Axes::kXZ, 480).ToString();
  EXPECT_THAT(svg, HasSubstr(R"(cx="240" cy="240" r="200" fill="none" stroke="#00ff00")"));
  EXPECT_THAT(draw.ToSvg(Axes::kXY, 480).ToString(), HasSubstr(R"(points="40,240 440,240")"));
  draw.Circle({5, 7, 5}, 2, Axes::kXZ, Color{0x00ff00});
  draw.Line(kOrigin, glm::vec3(std::numeric_limits<float>::infinity()), {});
  EXPECT_EQ(draw.ToSvg(Axes::kXZ, 480).ToString(), svg);
}

}  // namespace
}  // namespace goap
