#include "formats/src/trees/node_reader.h"

#include <algorithm>
#include <utility>

#include "base/internal/text.h"
#include "behaviors/internal/built_in_nodes.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/src/domain/datum_reader.h"
#include "formats/src/syntax/limits.h"

namespace goap::internal::inline formats {
namespace {

using Children = BuiltInNode::Children;

// The keys that a node may have beside its kind.
constexpr std::string_view kOtherKeys[] = {"do", "note", "position"};

constexpr Item kNothing;

bool IsOtherKey(std::string_view key) { return std::ranges::count(kOtherKeys, key) > 0; }

const Parameter* FindParameter(std::span<const Parameter> parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

// Whether what follows a built-in kind is its children, and not its arguments.
bool HoldsChildren(const Item& value, const BuiltInNode& kind) {
  if (kind.children == Children::kNone || value.blank()) return false;
  if (kind.parameters.empty()) return true;
  return value.list() && !std::holds_alternative<bool>(kind.parameters.front().default_value);
}

}  // namespace

uint64_t LibraryScope::Place(const Item& start, const Item& fields) {
  Places& place = places.emplace_back(start.offset);
  for (size_t i = 0; fields.mapping() && i < fields.size(); ++i) {
    place.Add(fields.key(i).text, fields.value(i).offset);
  }
  return places.size();
}

std::string LibraryScope::SuggestKind(std::string_view name) const {
  if (definitions.contains(name)) return Cat("write subtree: ", name);
  Suggester suggester(name);
  for (const BuiltInNode& kind : BuiltInNodes()) suggester.Consider(kind.name);
  if (registry != nullptr) {
    for (const auto& [known, kind] : registry->kinds()) suggester.Consider(known);
  }
  return suggester.Cure();
}

Fault LibraryScope::UnknownDefinition(const Item& name) const {
  if (!name.scalar()) return Expected("the name of a tree or a machine", name);
  if (domain.schema().FindInput(name.text)) {
    return {name.offset, Cat(Shown(name.text), " is a variable"),
            "to let it name the tree, make it text and list the trees under one_of"};
  }
  std::vector<std::string_view> known;
  known.reserve(definitions.size());
  for (const auto& definition : definitions) known.push_back(definition.first);
  return {name.offset, Cat("unknown tree or machine ", Shown(name.text)),
          CureAmong(name.text, known, "there are ")};
}

NodeReader::NodeReader(std::string_view definition, LibraryScope& scope)
    : scope_(scope),
      log_(scope.log),
      arguments_(scope.domain, scope.definitions.at(definition), scope.log.source()) {}

TreeNode NodeReader::Read(const Item& item) {
  TreeNode node;
  log_.Try([&] { ReadNode(item, node); });
  return node;
}

void NodeReader::ReadPosition(const Item& mapping, std::optional<glm::vec2>& position) {
  const Item* const item = mapping.Find("position");
  if (item == nullptr || item->blank()) return;
  const auto read = [&] {
    const std::vector<float> axes = ReadCoordinates(*item, log_.source(), 2);
    position = glm::vec2(axes[0], axes[1]);
  };
  log_.Try(read);
}

std::optional<NodeReader::Kind> NodeReader::FindKind(std::string_view name) const {
  if (const BuiltInNode* kind = FindBuiltInNode(name)) return Kind{kind->parameters, kind};
  if (scope_.registry == nullptr) return std::nullopt;
  const auto found = scope_.registry->kinds().find(name);
  if (found == scope_.registry->kinds().end()) return std::nullopt;
  return Kind{found->second.parameters};
}

void NodeReader::ReadNode(const Item& item, TreeNode& node) {
  if (item.list()) throw Expected("one node", item, "put several under sequence:");
  if (item.empty()) throw Expected("a node", item);
  const size_t entry = item.mapping() ? KindEntry(item) : 0;
  const Item& name = item.mapping() ? item.key(entry) : item;
  const Item& value = item.mapping() ? item.value(entry) : kNothing;
  log_.quotas().nodes.Take(1, item.offset);
  node.kind = name.text;
  node.origin = scope_.Place(name, value);
  if (item.mapping()) CheckOtherKeys(item, entry);
  if (const Item* note = item.Find("note")) node.note = FreeText(*note);
  ReadPosition(item, node.position);

  const Item* children = item.Find("do");
  const std::optional<Kind> kind = FindKind(name.text);
  if (!kind) return Assume(name, value, children != nullptr);
  if (children == nullptr && kind->built_in != nullptr && HoldsChildren(value, *kind->built_in)) {
    children = &value;
  } else {
    log_.Try([&] { ReadArguments(name, value, *kind, node); });
  }
  for (const auto& [parameter, argument] : node.arguments) {
    const auto* expr = std::get_if<Expr>(&argument.data());
    if (expr != nullptr) log_.quotas().Take(*expr, value.offset);
  }
  ReadChildren(name, children, *kind, node);
}

size_t NodeReader::KindEntry(const Item& mapping) const {
  std::optional<size_t> first;
  for (size_t i = 0; i < mapping.size(); ++i) {
    if (IsOtherKey(mapping.key(i).text)) continue;
    if (FindKind(mapping.key(i).text)) return i;
    if (!first) first = i;
  }
  if (first) return *first;
  throw Fault{mapping.offset, "this node has no kind", "add one, such as sequence: or wait: 1"};
}

void NodeReader::CheckOtherKeys(const Item& mapping, size_t kind_entry) {
  const std::string_view kind_name = mapping.key(kind_entry).text;
  const Kind kind = FindKind(kind_name).value_or(Kind());
  for (size_t i = 0; i < mapping.size(); ++i) {
    const std::string_view key = mapping.key(i).text;
    if (i == kind_entry || IsOtherKey(key)) continue;
    std::string cure = Cat("write ", kind_name, ": {", key, ": ...} if it is a parameter");
    if (FindParameter(kind.parameters, key) == nullptr) {
      cure =
          FindKind(key)
              ? "a node has one kind, and its children go under do"
              : Suggester(key.starts_with("child") ? "do" : key).ConsiderAll(kOtherKeys).Cure(cure);
    }
    log_.Add({mapping.key(i).offset, Cat("unknown key ", Shown(key), " beside ", Shown(kind_name)),
              cure});
  }
}

// Takes an unknown kind for one of the game's, if nothing says otherwise. Those are leaves.
void NodeReader::Assume(const Item& name, const Item& value, bool has_children) {
  Scan(name, log_.source(), [](std::string_view text) {
    if (text.find(':') == std::string_view::npos) return ReadName(text);
    RefuseLookalikes(text);
    throw Fault{text.find(':'), Cat("unknown node ", Shown(text)), "put a space after the colon"};
  });
  has_children |= value.list() && std::ranges::any_of(value.children, &Item::mapping);
  if (scope_.registry != nullptr || has_children) {
    throw Fault{name.offset, Cat("unknown node ", Shown(name.text)), scope_.SuggestKind(name.text)};
  }
  scope_.assumed.emplace(name.text, name.offset);
  if (scope_.assumed.size() > kMaxDeclared) {
    throw TooMany(name.offset, kMaxDeclared, "kinds of node");
  }
}

void NodeReader::ReadChildren(const Item& name, const Item* children, const Kind& kind,
                              TreeNode& node) {
  if (children != nullptr) {
    for (const Item* child : Entries(*children)) node.children.push_back(Read(*child));
  }
  const Children wanted = kind.built_in != nullptr ? kind.built_in->children : Children::kNone;
  const size_t count = node.children.size();
  if (wanted == Children::kNone && count > 0) {
    throw Fault{name.offset, Cat(Shown(name.text), " takes no children"),
                "put it in a sequence with them"};
  }
  if (wanted == Children::kOne && count > 1) {
    throw Fault{name.offset, Cat(Shown(name.text), " takes one child, but has ", count),
                "put them in a sequence"};
  }
  if (wanted != Children::kNone && count == 0) {
    throw Fault{name.offset, Cat(Shown(name.text), " has no child"), "add do: beside it"};
  }
}

void NodeReader::ReadArguments(const Item& name, const Item& value, const Kind& kind,
                               TreeNode& node) {
  if (value.empty() || (kind.parameters.empty() && value.blank())) {
    return;
  }
  if (!value.mapping()) {
    if (kind.parameters.empty()) {
      throw Fault{value.offset, Cat(Shown(name.text), " has no parameters")};
    }
    Places& places = scope_.places[node.origin - 1];
    places.Add(kind.parameters.front().name, value.offset);
    if (node.kind != "set") return ReadArgument(value, kind.parameters.front(), kind, node);
    places.Add("value", value.offset);
    node.arguments = arguments_.Assignment(value);
    return;
  }

  // In the order of the parameters, since a `value` takes its type from the `variable` before it.
  std::vector<std::string_view> known;
  for (const Parameter& parameter : kind.parameters) {
    known.emplace_back(parameter.name);
    const Item* const item = value.Find(parameter.name);
    if (item != nullptr) log_.Try([&] { ReadArgument(*item, parameter, kind, node); });
  }
  const Passed passed = node.kind == "subtree" ? PassedParameters(value) : Passed();
  for (const auto& entry : passed) known.push_back(entry.first);

  for (size_t i = 0; i < value.size(); ++i) {
    const Item& key = value.key(i);
    if (FindParameter(kind.parameters, key.text) != nullptr) continue;
    if (const auto found = passed.find(key.text); found != passed.end()) {
      const Item& item = value.value(i);
      if (!item.empty()) log_.Try([&] { ReadArgument(item, *found->second, Kind(), node); });
      continue;
    }
    std::string cure = CureAmong(key.text, known, "its parameters are ");
    if (IsOtherKey(key.text)) cure = Cat("put ", key.text, " beside ", name.text, ", not under it");
    log_.Add({key.offset, Cat(Shown(name.text), " has no parameter ", Shown(key.text)), cure});
  }
}

void NodeReader::ReadArgument(const Item& item, const Parameter& parameter, const Kind& kind,
                              TreeNode& node) {
  // A game's parameter of one of these names is like any other.
  const std::string_view role = kind.built_in != nullptr ? parameter.name : std::string_view();
  const auto add = [&](Argument argument) {
    node.arguments.emplace(parameter.name, std::move(argument));
  };
  if (role == "variable" || role == "channel") return add(arguments_.Name(item, role));
  if (role == "value" || role == "payload") {
    const auto receiver = node.arguments.find(kind.parameters.front().name);
    // Without one the node has an error already, or gets one from the library.
    if (receiver == node.arguments.end()) return;
    return add(arguments_.ValueFor(item, std::get<Ref>(receiver->second.data())));
  }
  if (role == "one_of") {
    std::vector<std::string> names;
    for (const Item* tree : Entries(item)) names.emplace_back(tree->text);
    return add(std::move(names));
  }
  if (role == "tree" && scope_.definitions.contains(item.text)) return add(std::string(item.text));
  Argument argument = arguments_.Read(item, parameter);
  if (role == "tree" && !std::holds_alternative<Ref>(argument.data())) {
    throw scope_.UnknownDefinition(item);
  }
  if (role == "goal" && std::holds_alternative<Datum>(argument.data())) {
    const auto& goal = std::get<std::string>(std::get<Datum>(argument.data()));
    Scan(item.scalar() ? item : item.value(0), log_.source(),
         [&](std::string_view /*text*/) { return GoalNamed(goal, scope_.domain); });
  }
  add(std::move(argument));
}

NodeReader::Passed NodeReader::PassedParameters(const Item& arguments) const {
  Passed parameters;
  const Item* trees = arguments.Find("one_of");
  if (trees == nullptr || trees->blank()) trees = arguments.Find("tree");
  if (trees == nullptr) {
    throw Fault{arguments.offset, "this subtree names no tree", "add tree: NAME"};
  }
  for (const Item* tree : Entries(*trees)) {
    const auto found = scope_.definitions.find(tree->text);
    if (found == scope_.definitions.end()) throw scope_.UnknownDefinition(*tree);
    scope_.bulk.Add({found->second.size(), 0}, tree->offset);
    for (const Parameter& parameter : found->second) parameters.emplace(parameter.name, &parameter);
  }
  return parameters;
}

}  // namespace goap::internal::inline formats
