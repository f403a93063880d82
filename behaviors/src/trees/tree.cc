#include "goap/tree.h"

#include <algorithm>
#include <array>
#include <utility>

#include "behaviors/internal/built_in_nodes.h"
#include "behaviors/src/trees/program.h"

namespace goap {
namespace {

using internal::Opcode;

Parameter Needed(std::string name, Datum type, Accepts accepts = Accepts::kAnything) {
  return {.name = std::move(name),
          .default_value = std::move(type),
          .accepts = accepts,
          .required = true};
}

Parameter Optional(std::string name, Datum value, Accepts accepts = Accepts::kAnything) {
  return {.name = std::move(name), .default_value = std::move(value), .accepts = accepts};
}

std::array<BuiltInNode, Index(Opcode::kLeaf)> DescribeBuiltIns() {
  using enum BuiltInNode::Children;
  const Parameter seconds = Needed("seconds", 0.0);
  const Parameter condition = Needed("condition", false);
  const Parameter times = Optional("times", 0);
  const Parameter channel = Needed("channel", false, Accepts::kVariable);
  const Parameter payload = Optional("payload", true);
  return {{
      {"sequence", kSome, {}, "Do each until one fails"},
      {"selector", kSome, {}, "Try each until one succeeds"},
      {"reactive_sequence", kSome, {}, "Do each while the earlier conditions hold"},
      {"reactive_selector", kSome, {}, "Do the first whose conditions hold"},
      {"random_sequence", kSome, {}, "Do each, in a random order"},
      {"random_selector", kSome, {}, "Try each, in a random order"},
      {"score_selector", kSome, {Optional("margin", 0.0)}, "Do the one with the highest score"},
      {"parallel", kSome, {Optional("successes", 0, Accepts::kConstant)}, "Do all at once"},
      {"invert", kOne, {}, "Swap success and failure"},
      {"force_success", kOne, {}, "Succeed either way"},
      {"force_failure", kOne, {}, "Fail either way"},
      {"repeat", kOne, {times}, "Repeat while it succeeds"},
      {"retry", kOne, {times}, "Repeat while it fails"},
      {"timeout", kOne, {seconds}, "Give up after {seconds} s"},
      {"cooldown", kOne, {seconds}, "Rest {seconds} s between runs"},
      {"guard", kOne, {condition}, "While {condition}"},
      {"abort_on", kOne, {channel}, "Give up on hearing {channel}"},
      {"scored", kOne, {Needed("score", 0.0)}, "Worth {score}"},
      {"condition", kNone, {condition}, "Check that {condition}"},
      {"wait", kNone, {seconds}, "Wait {seconds} s"},
      {"set",
       kNone,
       {Needed("variable", false, Accepts::kVariable), Needed("value", false)},
       "Set {variable} to {value}"},
      {"reach", kNone, {Needed("goal", std::string(), Accepts::kConstant)}, "Reach {goal}"},
      {"choose",
       kNone,
       {Optional("margin", 0.0, Accepts::kConstant)},
       "Pursue the most urgent goal"},
      {"send", kNone, {channel, payload}, "Send {payload} on {channel}"},
      {"wait_for", kNone, {channel}, "Wait for {channel}"},
      {"command", kNone, {channel, payload}, "Command {channel} with {payload}"},
      {"subtree",
       kNone,
       {Needed("tree", std::string()),
        Optional("one_of", std::vector<std::string>(), Accepts::kConstant)},
       "Run {tree}"},
  }};
}

// The arguments are those of the node's first parameters.
template <typename... Given>
TreeNode Make(Opcode op, std::vector<TreeNode> children, Given... arguments) {
  const BuiltInNode& kind = BuiltInNodes()[Index(op)];
  TreeNode node = {.kind = std::string(kind.name), .children = std::move(children)};
  (node.arguments.emplace(kind.parameters[node.arguments.size()].name, std::move(arguments)), ...);
  return node;
}

std::vector<TreeNode> Only(TreeNode child) {
  std::vector<TreeNode> children;
  children.push_back(std::move(child));
  return children;
}

}  // namespace

std::span<const BuiltInNode> BuiltInNodes() {
  static const auto nodes = DescribeBuiltIns();
  return nodes;
}

const BuiltInNode* internal::FindBuiltInNode(std::string_view name) {
  const auto found = std::ranges::find(BuiltInNodes(), name, &BuiltInNode::name);
  return found == BuiltInNodes().end() ? nullptr : &*found;
}

namespace nodes {

using enum Opcode;

TreeNode Sequence(std::vector<TreeNode> children) { return Make(kSequence, std::move(children)); }
TreeNode Selector(std::vector<TreeNode> children) { return Make(kSelector, std::move(children)); }
TreeNode ReactiveSequence(std::vector<TreeNode> children) {
  return Make(kReactiveSequence, std::move(children));
}
TreeNode ReactiveSelector(std::vector<TreeNode> children) {
  return Make(kReactiveSelector, std::move(children));
}
TreeNode RandomSequence(std::vector<TreeNode> children) {
  return Make(kRandomSequence, std::move(children));
}
TreeNode RandomSelector(std::vector<TreeNode> children) {
  return Make(kRandomSelector, std::move(children));
}
TreeNode ScoreSelector(std::vector<TreeNode> children, Argument margin) {
  return Make(kScoreSelector, std::move(children), std::move(margin));
}
TreeNode Parallel(std::vector<TreeNode> children, Argument successes) {
  return Make(kParallel, std::move(children), std::move(successes));
}

TreeNode Invert(TreeNode child) { return Make(kInvert, Only(std::move(child))); }
TreeNode ForceSuccess(TreeNode child) { return Make(kForceSuccess, Only(std::move(child))); }
TreeNode ForceFailure(TreeNode child) { return Make(kForceFailure, Only(std::move(child))); }
TreeNode Repeat(TreeNode child) { return Make(kRepeat, Only(std::move(child))); }
TreeNode Retry(TreeNode child) { return Make(kRetry, Only(std::move(child))); }
TreeNode Repeat(Argument times, TreeNode child) {
  return Make(kRepeat, Only(std::move(child)), std::move(times));
}
TreeNode Retry(Argument times, TreeNode child) {
  return Make(kRetry, Only(std::move(child)), std::move(times));
}
TreeNode Timeout(Argument seconds, TreeNode child) {
  return Make(kTimeout, Only(std::move(child)), std::move(seconds));
}
TreeNode Cooldown(Argument seconds, TreeNode child) {
  return Make(kCooldown, Only(std::move(child)), std::move(seconds));
}
TreeNode Guard(Argument condition, TreeNode child) {
  return Make(kGuard, Only(std::move(child)), std::move(condition));
}
TreeNode AbortOn(Argument channel, TreeNode child) {
  return Make(kAbortOn, Only(std::move(child)), std::move(channel));
}
TreeNode Scored(Argument score, TreeNode child) {
  return Make(kScored, Only(std::move(child)), std::move(score));
}

TreeNode Condition(Argument condition) { return Make(kCondition, {}, std::move(condition)); }
TreeNode Wait(Argument seconds) { return Make(kWait, {}, std::move(seconds)); }
TreeNode Set(Argument variable, Argument value) {
  return Make(kSet, {}, std::move(variable), std::move(value));
}
TreeNode Reach(Argument goal) { return Make(kReach, {}, std::move(goal)); }
TreeNode Choose(Argument margin) { return Make(kChoose, {}, std::move(margin)); }
TreeNode Send(Argument channel, Argument payload) {
  return Make(kSend, {}, std::move(channel), std::move(payload));
}
TreeNode WaitFor(Argument channel) { return Make(kWaitFor, {}, std::move(channel)); }
TreeNode Command(Argument channel, Argument payload) {
  return Make(kCommand, {}, std::move(channel), std::move(payload));
}

TreeNode Do(std::string_view behavior, Arguments arguments) {
  return {.kind = std::string(behavior), .arguments = std::move(arguments)};
}

TreeNode Subtree(std::string_view tree, Arguments arguments) {
  TreeNode node = Make(kSubtree, {}, std::string(tree));
  node.arguments.merge(arguments);
  return node;
}

TreeNode Swappable(Argument variable, std::vector<std::string> one_of, Arguments arguments) {
  TreeNode node = Make(kSubtree, {}, std::move(variable), std::move(one_of));
  node.arguments.merge(arguments);
  return node;
}

}  // namespace nodes
}  // namespace goap
