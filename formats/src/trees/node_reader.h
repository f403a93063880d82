#ifndef GOAP_FORMATS_SRC_TREES_NODE_READER_H_
#define GOAP_FORMATS_SRC_TREES_NODE_READER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/src/syntax/fields.h"
#include "formats/src/trees/argument_reader.h"
#include "goap/registry.h"
#include "goap/tree.h"

namespace goap::internal::inline formats {

// What the readers of one file's trees and machines have in common.
struct LibraryScope {
  const Domain& domain;
  // Null if the game's nodes are not known.
  const Registry* registry;
  ErrorLog& log;
  // Of the document, with the parameters of subtrees and each `from` of a transition written out.
  Bulk bulk = {};
  // The parameters of every tree and machine, by its name.
  std::map<std::string_view, std::vector<Parameter>> definitions = {};
  // By `origin`, less one.
  std::deque<Places> places = {};
  // Without a registry: the first use of each kind of node that is taken to be the game's.
  std::map<std::string_view, size_t> assumed = {};

  // A new `origin`, for what begins at `start` and has these fields, if they are a mapping.
  uint64_t Place(const Item& start, const Item& fields);
  Fault UnknownDefinition(const Item& name) const;
  // The cure for a name that is no kind of node, or empty.
  std::string SuggestKind(std::string_view name) const;
};

// Reads the nodes of one tree or machine. It logs their faults, and goes on with the next node.
class NodeReader {
 public:
  // `definition` is one of the scope's.
  NodeReader(std::string_view definition, LibraryScope& scope);

  const ArgumentReader& arguments() const { return arguments_; }

  TreeNode Read(const Item& item);
  // Sets `position`, if the mapping has one.
  void ReadPosition(const Item& mapping, std::optional<glm::vec2>& position);

 private:
  struct Kind {
    std::span<const Parameter> parameters = {};
    const BuiltInNode* built_in = nullptr;
  };

  using Passed = std::map<std::string_view, const Parameter*>;

  std::optional<Kind> FindKind(std::string_view name) const;
  void ReadNode(const Item& item, TreeNode& node);
  // Which of the mapping's entries names the kind.
  size_t KindEntry(const Item& mapping) const;
  void CheckOtherKeys(const Item& mapping, size_t kind_entry);
  void Assume(const Item& name, const Item& value, bool has_children);
  void ReadChildren(const Item& name, const Item* children, const Kind& kind, TreeNode& node);
  void ReadArguments(const Item& name, const Item& value, const Kind& kind, TreeNode& node);
  void ReadArgument(const Item& item, const Parameter& parameter, const Kind& kind, TreeNode& node);
  // The parameters of the trees that the arguments of a `subtree` name.
  Passed PassedParameters(const Item& arguments) const;

  LibraryScope& scope_;
  ErrorLog& log_;
  ArgumentReader arguments_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_TREES_NODE_READER_H_
