#ifndef GOAP_TESTS_GAMEPLAY_YARD_H_
#define GOAP_TESTS_GAMEPLAY_YARD_H_

#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glm/geometric.hpp"
#include "gmock/gmock.h"
#include "goap/basic_world.h"
#include "goap/save_file.h"
#include "goap/stock_behaviors.h"
#include "goap/terrain.h"
#include "tests/agents/fixture.h"

namespace goap {

inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kHuge = std::numeric_limits<float>::max();

MATCHER_P2(IsNear, point, tolerance, "") {
  *result_listener << "at (" << arg.x << ", " << arg.y << ", " << arg.z << ")";
  return glm::distance(arg, point) <= static_cast<double>(tolerance);
}

// An agent's save, but for when its root last decided, which it does once more after a restore.
inline std::string StateOf(const Agent& agent) {
  Record save = agent.Save();
  save["root"]["updated"] = Record();
  return OrDie(SaveToJson(save));
}

inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

// A wall along x = 5, from z = -`reach` to `reach`. Paths go round its end at `reach`.
struct Wall : Terrain {
  bool Sees(glm::vec3 from, glm::vec3 to) const override {
    if ((from.x < 5) == (to.x < 5)) return true;
    return std::abs(from.z + (to.z - from.z) * (5 - from.x) / (to.x - from.x)) > reach;
  }
  std::optional<double> PathLength(glm::vec3 from, glm::vec3 to, float range,
                                   Axes /*axes*/) const override {
    if (Sees(from, to)) return 0;
    if (reach == kAnyDistance) return std::nullopt;
    const glm::vec3 end = {5, 0, reach};
    return glm::distance(from, end) + glm::distance(end, to) - range;
  }

  float reach = 10;
};

inline constexpr Tags kTree = 1;
inline constexpr Tags kBird = 2;
inline constexpr Tags kCover = 4;
inline constexpr Tags kFoe = 8;

// Agents in a ready-made world.
struct Yard {
  explicit Yard(const Terrain* ground = nullptr, Mover* mover = nullptr)
      : terrain(ground), runtime({.world = &world, .mover = mover, .outbox = &events}) {}

  Registry Stock() const {
    Registry registry;
    EXPECT_TRUE(AddStockBehaviors(registry, {.space = &world.space(), .terrain = terrain}).ok());
    return registry;
  }

  // Its agents run that node once, and then say how it went in the variable `result`.
  absl::StatusOr<AgentType> Running(const std::string& node) const {
    const Registry registry = Stock();
    const absl::StatusOr<Content> content = ParseContent(
        "blackboard: {result: text, other: entity}\n"
        "trees:\n  main:\n    root:\n      sequence:\n        - selector:\n"
        "            - sequence: [" +
            node +
            ", {set: {variable: result, value: success}}]\n"
            "            - set: {variable: result, value: failure}\n"
            "        - stay\n",
        registry);
    if (!content.ok()) return content.status();
    const absl::StatusOr<BehaviorPtr> root =
        content->library.Compile("main", content->domain, registry);
    if (!root.ok()) return root.status();
    return TypeOf(content->domain, {.root = *root, .speed = 4});
  }

  Entity Add(const AgentType& type, const Body& body) {
    const Entity entity = world.Add(body);
    agents.emplace_back(type, runtime, AgentOptions{.entity = entity, .seed = agents.size()});
    return entity;
  }

  void Frames(int count, Time each = 100ms) {
    for (int i = 0; i < count; ++i) {
      for (Agent& agent : agents) agent.Advance(each);
    }
  }

  // The other must have as many agents.
  void RestoreFrom(const Yard& other) {
    ASSERT_TRUE(world.Restore(other.world.Save()).ok());
    for (size_t i = 0; i < agents.size(); ++i) {
      ASSERT_TRUE(OrDie(agents[i].Restore(other.agents[i].Save())).empty());
    }
  }

  std::string Doing(size_t agent = 0) const {
    const ActionId action = agents[agent].action();
    return action == ActionId::kNone ? "" : agents[agent].domain().name(action);
  }
  template <typename T>
  T Get(std::string_view variable, size_t agent = 0) const {
    return std::get<T>(agents[agent].blackboard().Get(variable).value());
  }
  std::string result() const { return Get<std::string>("result"); }
  glm::vec3 at(Entity entity) const { return world.Position(entity).value(); }

  BasicWorld world{{.axes = Axes::kXZ, .tags = {"tree", "bird", "cover", "foe"}}};
  const Terrain* terrain;
  std::vector<Event> events;
  Runtime runtime;
  std::deque<Agent> agents;
};

}  // namespace goap

#endif  // GOAP_TESTS_GAMEPLAY_YARD_H_
