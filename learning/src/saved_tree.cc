#include "learning/src/saved_tree.h"

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/internal/expression_record.h"
#include "agents/internal/renaming.h"
#include "agents/internal/save_format.h"
#include "base/internal/text.h"
#include "behaviors/internal/data.h"

namespace goap::internal::inline learning {
namespace {

Record SaveArgument(std::string name, const Argument::Data& data, const Schema& schema) {
  Record record;
  Archive archive = Archive::Saving(record);
  archive.Field("name", name);
  if (const auto* constant = std::get_if<Datum>(&data)) {
    Datum value = *constant;
    record["type"] = Record(std::string(DescribeType(value)));
    archive.Field("value", value);
  } else if (const auto* expr = std::get_if<Expr>(&data)) {
    record["expression"] = SaveExpression(schema, *expr);
  } else {
    const auto* ref = std::get_if<Ref>(&data);
    record["variable"] = Record(ref != nullptr ? ref->name : schema[std::get<InputId>(data)].name);
  }
  return record;
}

void AppendBranch(const TreeNode& node, const Schema& schema, Record& list) {
  Record record;
  record["kind"] = Record(node.kind);
  record["children"] = Record(static_cast<int64_t>(node.children.size()));
  Record::List arguments;
  for (const auto& [name, argument] : node.arguments) {
    arguments.push_back(SaveArgument(name, argument.data(), schema));
  }
  record["arguments"] = Record(std::move(arguments));
  if (!node.note.empty()) record["note"] = Record(node.note);
  if (node.position) {
    glm::vec3 position(node.position->x, node.position->y, 0);
    Archive::Saving(record).Field("position", position);
  }
  list.Append(std::move(record));
  for (const TreeNode& child : node.children) AppendBranch(child, schema, list);
}

template <size_t... kTypes>
std::vector<Datum> EveryType(std::index_sequence<kTypes...> /*types*/) {
  return {Datum(std::in_place_index<kTypes>)...};
}

Argument RestoreArgument(Archive& archive, const Renaming& renaming) {
  std::string text;
  if (archive.Has("expression", false)) {
    Archive part = archive.Part("expression");
    const absl::StatusOr<Expr> expr = ReadExpression(part, renaming);
    if (!expr.ok()) archive.Fail("expression", Cat("does not fit: ", expr.status().message()));
    return expr.value_or(false);
  }
  if (archive.Has("variable", false)) {
    archive.Field("variable", text);
    if (const std::optional<InputId> id = renaming.FindInput(text)) return *id;
    const std::optional<FactId> fact = renaming.FindFact(text);
    return Ref{fact ? renaming.domain().name(*fact) : text};
  }
  archive.Field("type", text);
  for (Datum& value : EveryType(std::make_index_sequence<std::variant_size_v<Datum>>())) {
    if (DescribeType(value) != text) continue;
    archive.Field("value", value);
    return value;
  }
  archive.Fail("type", "is unknown");
  return false;
}

// Takes the branch's nodes from the front of `rest`, which must not be empty.
TreeNode RestoreBranch(std::span<Archive>& rest, size_t depth, const Renaming& renaming) {
  Archive& archive = rest.front();
  rest = rest.subspan(1);
  TreeNode node;
  archive.Field("kind", node.kind);
  for (Archive& argument : Items(archive, "arguments")) {
    std::string name;
    argument.Field("name", name);
    node.arguments.emplace(name, RestoreArgument(argument, renaming));
  }
  if (archive.Has("note", false)) archive.Field("note", node.note);
  if (archive.Has("position", false)) {
    glm::vec3 position(0);
    archive.Field("position", position);
    node.position = glm::vec2(position.x, position.y);
  }
  uint32_t children = 0;
  archive.Field("children", children);
  for (; children > 0 && !rest.empty() && depth < kMaxSavedDepth; --children) {
    node.children.push_back(RestoreBranch(rest, depth + 1, renaming));
  }
  if (children > 0) archive.Fail("children", "are missing or too deep");
  return node;
}

}  // namespace

Record SaveTree(const TreeNode& root, const Schema& schema) {
  Record list;
  AppendBranch(root, schema, list);
  return list;
}

TreeNode RestoreTree(Archive& archive, std::string_view key, const Domain& domain,
                     const Record* renames) {
  const Renaming renaming(domain, renames);
  std::vector<Archive> nodes = Items(archive, key);
  std::span<Archive> rest = nodes;
  TreeNode root = nodes.empty() ? TreeNode() : RestoreBranch(rest, 1, renaming);
  if (nodes.empty() || !rest.empty()) archive.Fail(key, "are not one tree");
  return root;
}

}  // namespace goap::internal::inline learning
