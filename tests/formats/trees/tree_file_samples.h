#ifndef GOAP_TESTS_FORMATS_TREES_TREE_FILE_SAMPLES_H_
#define GOAP_TESTS_FORMATS_TREES_TREE_FILE_SAMPLES_H_

#include <string_view>

namespace goap {

// Five lines, before every file of the tests of trees.
inline constexpr std::string_view kHead = R"(facts: {gold: 0, at: {one_of: [camp, forest]}}
blackboard: {alert: false, fear: 0.0, mood: text, post: point, foe: entity}
channels: {alarm: , noise: point, tip: whole}
actions: {dig: {duration: 1, effects: [gold += 1]}}
goals: {earn: {wants: gold >= 3}}
)";

struct Case {
  std::string_view text;
  std::string_view error;
};

}  // namespace goap

#endif  // GOAP_TESTS_FORMATS_TREES_TREE_FILE_SAMPLES_H_
