// What holds for every stock behavior.

#include "goap/stock_behaviors.h"

#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "goap/registry.h"
#include "goap/svg_draw.h"
#include "gtest/gtest.h"
#include "tests/gameplay/trial.h"

namespace goap {
namespace {

using nodes::Do;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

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

TEST(StockBehaviors, TakeAFacingOrASpawnPointThatIsNotFiniteForNone) {
  const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
  Trial lost(Do("return_to_spawn"));
  lost.game.spawn = nowhere;
  lost.Frames(1);
  EXPECT_EQ(lost.result(), kFailed);

  Trial dizzy(Do("attack", {{"target", kOther}, {"turn_rate", 1}}));
  dizzy.game.facing = nowhere;
  dizzy.Frames(1);
  EXPECT_EQ(dizzy.game.facing, glm::vec3(1, 0, 0));
  EXPECT_THAT(dizzy.game.blows, ElementsAre(0));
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
