#ifndef GOAP_TREE_H_
#define GOAP_TREE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glm/vec2.hpp"
#include "goap/arguments.h"

namespace goap {

// A node of a behavior tree, as plain data. The functions in `goap::nodes` make them.
struct TreeNode {
  // One of `BuiltInNodes()`, or a behavior of the registry, which is a leaf.
  std::string kind = {};
  Arguments arguments = {};
  std::vector<TreeNode> children = {};
  // These three change nothing that an agent does. `origin` is a loader's or an editor's own number
  // for the node, which errors give back.
  std::string note = {};
  std::optional<glm::vec2> position = {};
  uint64_t origin = 0;
};

struct Tree {
  TreeNode root = {};
  // Each use may give them other arguments: constants, variables or expressions.
  std::vector<Parameter> parameters = {};
  std::string note = {};
  uint64_t origin = 0;

  // The rest makes it a template, from which goap/templates.h assembles larger trees.

  // The parts that it can play, such as "attack".
  std::vector<std::string> tags = {};
  // The kinds of enemy that it suits, or none for all.
  std::vector<std::string> kinds = {};
  // From 0 to 1.
  double min_difficulty = 0;
  // The style of play that it works best against: real variables, each with a value from 0 to 1.
  std::map<std::string, double, std::less<>> counters = {};
};

// Describes a built-in kind of node, for loaders and editors.
struct BuiltInNode {
  enum class Children : uint8_t { kNone, kOne, kSome };

  std::string_view name = {};
  Children children = Children::kNone;
  // The main one comes first. A `value` or `payload` has the type of its `variable` or `channel`,
  // and those two may be of any type. A `subtree` also takes its tree's parameters.
  std::vector<Parameter> parameters = {};
  std::string_view sentence = {};
};

std::span<const BuiltInNode> BuiltInNodes();

namespace nodes {

// Composites

// Runs its children in order, until one fails or, for a selector, until one succeeds.
TreeNode Sequence(std::vector<TreeNode> children);
TreeNode Selector(std::vector<TreeNode> children);
// These also keep watching the conditions at the head of each earlier child. When those turn false
// the sequence fails, and when they turn true the selector goes back to that child. Either way the
// running child is stopped first.
TreeNode ReactiveSequence(std::vector<TreeNode> children);
TreeNode ReactiveSelector(std::vector<TreeNode> children);
// These take their children in an order drawn from the agent's stream. `Scored` gives a weight.
TreeNode RandomSequence(std::vector<TreeNode> children);
TreeNode RandomSelector(std::vector<TreeNode> children);
// Runs the `Scored` child with the highest score, and the next best if that fails. Another takes
// over when it leads by more than the margin.
TreeNode ScoreSelector(std::vector<TreeNode> children, Argument margin = 0);
// Runs all its children. Succeeds when that many have, or all if it is 0, and fails when too few
// are left. It then stops the rest.
TreeNode Parallel(std::vector<TreeNode> children, Argument successes = 0);

// Decorators

TreeNode Invert(TreeNode child);
TreeNode ForceSuccess(TreeNode child);
TreeNode ForceFailure(TreeNode child);
// Runs the child again while it succeeds, or for `Retry` while it fails: that many times in all, or
// without end.
TreeNode Repeat(Argument times, TreeNode child);
TreeNode Repeat(TreeNode child);
TreeNode Retry(Argument times, TreeNode child);
TreeNode Retry(TreeNode child);
// Stops the child and fails if it has not finished in time.
TreeNode Timeout(Argument seconds, TreeNode child);
// Fails without running the child for that long after the child last stopped.
TreeNode Cooldown(Argument seconds, TreeNode child);
// Runs the child while the condition holds. Otherwise it stops the child and fails.
TreeNode Guard(Argument condition, TreeNode child);
// Stops the child and fails when a message arrives.
TreeNode AbortOn(Argument channel, TreeNode child);
TreeNode Scored(Argument score, TreeNode child);

// Leaves

TreeNode Condition(Argument condition);
TreeNode Wait(Argument seconds);
// Sets a variable or a fact, and fails if the value does not fit.
TreeNode Set(Argument variable, Argument value);
// A behavior of the registry.
TreeNode Do(std::string_view behavior, Arguments arguments = {});
// These two plan, as `ReachGoal` and `ChooseGoal` do.
TreeNode Reach(Argument goal);
TreeNode Choose(Argument margin = 0);
TreeNode Send(Argument channel, Argument payload = true);
// Succeeds when a message arrives.
TreeNode WaitFor(Argument channel);
// Puts an `EventKind::kCommand` in the outbox, for the game alone.
TreeNode Command(Argument channel, Argument payload = true);
// A tree or a machine of the library.
TreeNode Subtree(std::string_view tree, Arguments arguments = {});
// Whichever of `one_of` the text variable names. Setting the variable swaps them.
TreeNode Swappable(Argument variable, std::vector<std::string> one_of, Arguments arguments = {});

}  // namespace nodes
}  // namespace goap

#endif  // GOAP_TREE_H_
