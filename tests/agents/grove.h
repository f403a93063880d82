#ifndef GOAP_TESTS_AGENTS_GROVE_H_
#define GOAP_TESTS_AGENTS_GROVE_H_

#include <initializer_list>
#include <set>
#include <string_view>
#include <variant>

#include "tests/agents/fixture.h"

namespace goap {

inline constexpr std::string_view kFelling = R"(
facts: {wood: 0}
actions: {chop: {duration: 4, effects: [wood += 1]}}
goals: {stock: {wants: [wood > old(wood)]}})";

// A woodcutter at x = 0 who walks 1 unit a second, and trees on the x axis that fall when chopped.
struct Grove {
  Grove(std::string_view yaml, std::initializer_list<float> places, Mover* mover = nullptr)
      : scene(yaml, {.actions = {{"chop", Chop()}}}, mover) {
    for (const float x : places) {
      const Entity tree{10 + trees.size()};
      trees.insert(tree);
      scene.world.positions[tree] = {x, 0, 0};
    }
  }

  Binding Chop() {
    const auto first_tree = [this](const Context& context) {
      for (const Entity tree : trees) {
        if (open && !context.Avoids(tree)) return Check{.target = tree};
      }
      return Check{.available = false};
    };
    const auto fell = [this](Context& context) {
      if (const auto* tree = std::get_if<Entity>(&context.target())) {
        trees.erase(*tree);
        scene.world.positions.erase(*tree);
      }
      return context.Add(scene.whole("wood"), 1);
    };
    return {.check = first_tree, .range = 0.0F, .outcome = fell};
  }

  float x() const { return scene.world.positions.at(kSelf).x; }

  std::set<Entity> trees;
  bool open = true;
  Scene scene;
};

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_GROVE_H_
