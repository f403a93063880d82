#ifndef GOAP_TESTS_GAMEPLAY_TRIAL_H_
#define GOAP_TESTS_GAMEPLAY_TRIAL_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "goap/library.h"
#include "goap/registry.h"
#include "goap/stock_behaviors.h"
#include "tests/agents/fixture.h"

namespace goap {

using Path = std::vector<glm::vec3>;

inline constexpr glm::vec3 kOrigin = {0, 0, 0};
inline constexpr int64_t kRunning = 0;
inline constexpr int64_t kSucceeded = 1;
inline constexpr int64_t kFailed = 2;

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

}  // namespace goap

#endif  // GOAP_TESTS_GAMEPLAY_TRIAL_H_
