#include "learning/src/mutator.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "behaviors/internal/built_in_nodes.h"
#include "behaviors/internal/data.h"
#include "learning/src/numbers.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline learning {
namespace {

// Kinds that take the same children and arguments.
constexpr std::string_view kAlike[][3] = {{"sequence", "reactive_sequence", "random_sequence"},
                                          {"selector", "reactive_selector", "random_selector"},
                                          {"invert", "force_success", "force_failure"},
                                          {"repeat", "retry"},
                                          {"timeout", "cooldown"}};

// Parents come before their children.
std::vector<TreeNode*> AllNodes(TreeNode& root) {
  std::vector<TreeNode*> all = {&root};
  for (size_t i = 0; i < all.size(); ++i) {
    for (TreeNode& child : all[i]->children) all.push_back(&child);
  }
  return all;
}

bool Holds(TreeNode& branch, const TreeNode* node) {
  return std::ranges::count(AllNodes(branch), node) > 0;
}

bool IsComposite(const TreeNode& node) {
  const BuiltInNode* kind = FindBuiltInNode(node.kind);
  return kind != nullptr && kind->children == BuiltInNode::Children::kSome;
}

bool IsAnyNode(const TreeNode& /*node*/) { return true; }
bool HasSpareChild(const TreeNode& node) { return node.children.size() > 1; }

bool IsNumberLeaf(const Node& node) { return node.op == Op::kConstant && IsNumber(node.type); }

// The numbers that are written in the argument.
std::vector<Value> NumbersIn(const Argument& argument) {
  std::vector<Value> numbers;
  if (const auto* constant = std::get_if<Datum>(&argument.data())) {
    const std::optional<Value> value = ToValue(*constant);
    if (value && IsNumber(TypeOf(*value))) numbers.push_back(*value);
  } else if (const auto* expr = std::get_if<Expr>(&argument.data())) {
    for (const Node& node : Postfix::Nodes(*expr)) {
      if (IsNumberLeaf(node)) numbers.push_back(*ConstantOf(node).As(node.type));
    }
  }
  return numbers;
}

// Takes what the tree needs from `nodes`, and fails if that runs out.
bool Fits(const TreeNode& node, size_t depth, size_t& nodes) {
  if (depth == 0 || nodes == 0) return false;
  --nodes;
  return std::ranges::all_of(node.children,
                             [&](const TreeNode& child) { return Fits(child, depth - 1, nodes); });
}

}  // namespace

bool IsWithinLimits(const TreeNode& root, const EvolutionOptions& options) {
  size_t nodes = options.max_nodes;
  return Fits(root, options.max_depth, nodes);
}

bool Mutator::Mutate(TreeNode& root) {
  const double draw = random_.Fraction() * (options_.tune + options_.swap + options_.rewire);
  const Nodes all = AllNodes(root);
  if (draw < options_.tune) return Tune(all);
  return draw < options_.tune + options_.swap ? Swap(all) : Rewire(all);
}

bool Mutator::Tune(const Nodes& all) {
  std::vector<std::pair<TreeNode*, const Parameter*>> places;
  for (TreeNode* node : all) {
    for (const Parameter* parameter : ParametersOf(*node)) {
      const auto given = node->arguments.find(parameter->name);
      const bool absent = given == node->arguments.end();
      // An expression could not be kept within a range.
      const bool tunable = parameter->tuning
                               ? absent || std::holds_alternative<Datum>(given->second.data())
                               : !absent && !NumbersIn(given->second).empty();
      if (tunable) places.emplace_back(node, parameter);
    }
  }
  if (places.empty()) return false;
  const auto [node, parameter] = places[Below(places.size(), random_)];
  return TuneArgument(*node, *parameter);
}

bool Mutator::TuneArgument(TreeNode& node, const Parameter& parameter) {
  Argument& argument =
      node.arguments.try_emplace(parameter.name, parameter.default_value).first->second;
  const std::vector<Value> numbers = NumbersIn(argument);
  Value before = numbers[Below(numbers.size(), random_)];
  const auto* expr = std::get_if<Expr>(&argument.data());
  if (expr == nullptr && std::holds_alternative<double>(parameter.default_value)) {
    before = Scalar::From(before).real();
  }
  if (parameter.tuning) {
    double reach = options_.step * std::abs(parameter.tuning->to - parameter.tuning->from);
    if (TypeOf(before) == Type::kWhole) reach = std::max(reach, 1.0);
    const Datum after = Tuned(parameter, Scalar::From(before).real() + reach * Draw());
    argument = after;
    return after != ToDatum(before);
  }
  const Value after = Perturbed(before);
  if (expr == nullptr) {
    argument = ToDatum(after);
  } else {
    // Equal numbers move together, since a curve's code has each corner twice.
    argument = Postfix::Replace(*expr, [&](const Node& leaf, std::string_view /*name*/) {
      const bool moves = IsNumberLeaf(leaf) && ConstantOf(leaf).As(leaf.type) == before;
      return moves ? std::optional<Expr>(after) : std::nullopt;
    });
  }
  return after != before;
}

// Keeps the type and the sign. A time or a count that reached 0 would mean something else.
Value Mutator::Perturbed(const Value& number) {
  const double before = Scalar::From(number).real();
  if (std::abs(before) > 1e15) return number;
  const bool whole = TypeOf(number) == Type::kWhole;
  double reach = options_.step * (before != 0 ? std::abs(before) : 1);
  if (whole) reach = std::max(reach, 1.0);
  const double moved = before + reach * Draw();
  const double after = whole ? std::round(moved) : RoundForFile(moved);
  if (before != 0 && after * before <= 0) return number;
  return whole ? Value(static_cast<int64_t>(after)) : Value(after);
}

bool Mutator::Swap(const Nodes& all) {
  TreeNode& node = *Pick(all, IsAnyNode);
  if (node.children.empty() && !options_.parts.empty()) {
    node = options_.parts[Below(options_.parts.size(), random_)];
    return true;
  }
  for (const auto& family : kAlike) {
    if (std::ranges::count(family, node.kind) == 0) continue;
    const std::string_view other = family[Below(std::size(family), random_)];
    if (other.empty() || other == node.kind) return false;
    node.kind = other;
    return true;
  }
  return false;
}

bool Mutator::Rewire(const Nodes& all) {
  enum class Way : uint8_t { kExchange, kAdd, kMove, kCut };
  const auto way = static_cast<Way>(Below(4, random_));
  if (way == Way::kExchange) {
    TreeNode* first = Pick(all, IsAnyNode);
    TreeNode* second = Pick(all, IsAnyNode);
    if (Holds(*first, second) || Holds(*second, first)) return false;
    std::swap(*first, *second);
    return true;
  }
  if (way == Way::kAdd) {
    TreeNode* parent = Pick(all, IsComposite);
    if (parent == nullptr || options_.parts.empty()) return false;
    Insert(options_.parts[Below(options_.parts.size(), random_)], *parent);
    return true;
  }
  TreeNode* parent = Pick(all, HasSpareChild);
  if (parent == nullptr) return false;
  const auto place =
      parent->children.begin() + random_.Between(0, std::ssize(parent->children) - 1);
  TreeNode branch = std::move(*place);
  parent->children.erase(place);
  if (way == Way::kMove) Insert(std::move(branch), *Pick(AllNodes(*all.front()), IsComposite));
  return true;
}

void Mutator::Insert(TreeNode branch, TreeNode& parent) {
  const int64_t place = random_.Between(0, std::ssize(parent.children));
  parent.children.insert(parent.children.begin() + place, std::move(branch));
}

TreeNode* Mutator::Pick(Nodes nodes, bool (*passes)(const TreeNode&)) {
  std::erase_if(nodes, [&](const TreeNode* node) { return !passes(*node); });
  return nodes.empty() ? nullptr : nodes[Below(nodes.size(), random_)];
}

std::vector<const Parameter*> Mutator::ParametersOf(const TreeNode& node) const {
  const BuiltInNode* built_in = FindBuiltInNode(node.kind);
  std::span<const Parameter> declared =
      built_in != nullptr ? built_in->parameters : registry_.kinds().at(node.kind).parameters;
  if (node.kind == "subtree") {
    // One that a variable names is left alone.
    const auto* name = std::get_if<Datum>(&node.arguments.at("tree").data());
    if (name == nullptr) return {};
    std::visit([&](const auto& used) { declared = used.parameters; },
               library_.definitions().at(std::get<std::string>(*name)));
  }
  std::vector<const Parameter*> parameters;
  for (const Parameter& parameter : declared) parameters.push_back(&parameter);
  return parameters;
}

}  // namespace goap::internal::inline learning
