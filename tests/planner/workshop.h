#ifndef GOAP_TESTS_PLANNER_WORKSHOP_H_
#define GOAP_TESTS_PLANNER_WORKSHOP_H_

#include <cstdint>
#include <string>
#include <vector>

#include "goap/domain_builder.h"

namespace goap {

// A workshop makes a product in `stages` steps, each by one of `recipes` recipes. Every recipe
// takes the last stage's product and a tool, which may have to be fetched. The cheaper recipes
// need the dearer tools, and every stage shares the same `tools`.
inline Domain Workshop(int64_t stages, int64_t recipes, int64_t tools) {
  DomainBuilder builder;
  std::vector<Flag> owned;
  for (int64_t i = 0; i < tools; ++i) {
    const std::string name = "tool" + std::to_string(i);
    owned.push_back(builder.AddFlag(name));
    builder.AddAction("fetch_" + name, {.cost = 2 + i % 7, .effects = {owned.back().Set()}});
  }
  Flag input = builder.AddFlag("raw", {.start = true});
  for (int64_t stage = 0; stage < stages; ++stage) {
    const std::string name = "stage" + std::to_string(stage);
    const Flag output = builder.AddFlag(name);
    for (int64_t recipe = 0; recipe < recipes; ++recipe) {
      const int64_t tool = (stage * 3 + recipe * 5) % tools;
      builder.AddAction(name + "_recipe" + std::to_string(recipe),
                        {.cost = 8 - tool % 7 + recipe % 3,
                         .needs = {input, owned[tool]},
                         .effects = {input.Clear(), output.Set()}});
    }
    input = output;
  }
  builder.AddGoal("product", {.wants = {input}});
  return builder.Build().value();
}

}  // namespace goap

#endif  // GOAP_TESTS_PLANNER_WORKSHOP_H_
