#ifndef GOAP_TESTS_LEARNING_BESTIARY_H_
#define GOAP_TESTS_LEARNING_BESTIARY_H_

#include <string>
#include <utility>

#include "goap/library_file.h"
#include "tests/learning/fixture.h"

namespace goap {

// A library of templates, each of which notes what it does.
class Bestiary : public WithContent {
 protected:
  Bestiary()
      : WithContent(R"(
facts: {health: 100, dealt: 0.0, at: {one_of: [camp, field]}}
blackboard: {doing: text, aggression: 0.5, patience: 0.5, pause: 0.0, post: point}
channels: {noise: point}
trees:
  act:
    parameters: {name: text, seconds: 1.0}
    root: {sequence: [{set: doing = name}, {set: pause = seconds}, {wait: seconds}]}
  slash:
    tags: attack
    parameters: {rest: {default: 2.0, range: [3, 1]}, blows: {default: 1, range: [1, 4]}}
    root:
      sequence: [{set: dealt += blows}, {subtree: {tree: act, name: slash, seconds: rest}}]
  stab: {tags: attack, root: {subtree: {tree: act, name: stab}}}
  shoot: {tags: attack, kinds: archer, root: {subtree: {tree: act, name: shoot}}}
  heal:
    tags: defense
    root: {guard: health < 30, do: {subtree: {tree: act, name: heal}}}
  rage:
    tags: special
    min_difficulty: 0.8
    root: {cooldown: 10, do: {subtree: {tree: act, name: rage}}}
  parry:
    counters: {aggression: 1, patience: 0}
    parameters: {hold: {default: 1.0, range: [0, 10], follows: aggression}}
    root: {guard: health > 0, do: {subtree: {tree: act, name: parry, seconds: hold}}}
  feint:
    counters: {patience: 1}
    root: {subtree: {tree: act, name: feint}})") {}

  Agent Running(const TreeNode& tree) {
    const BehaviorPtr root = Compile(tree, domain_, {}, content_.library).value();
    Agent agent(AgentType::Create(domain_, {.root = root}).value(), runtime_);
    agent.Advance({});
    return agent;
  }

  static std::string Doing(const Agent& agent) {
    return std::get<std::string>(*agent.blackboard().Get("doing"));
  }

  // The tree as a file has it, which is known to load again.
  std::string Yaml(TreeNode tree) const {
    Library library = content_.library;
    EXPECT_TRUE(library.Add("zz", Tree{.root = std::move(tree)}).ok());
    const absl::StatusOr<std::string> text = LibraryToYaml(library, domain_);
    EXPECT_EQ(MessageOf(text), "");
    return text.ok() ? text->substr(text->find("  zz:")) : "";
  }
};

}  // namespace goap

#endif  // GOAP_TESTS_LEARNING_BESTIARY_H_
