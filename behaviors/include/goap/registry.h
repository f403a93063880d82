#ifndef GOAP_REGISTRY_H_
#define GOAP_REGISTRY_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/arguments.h"
#include "goap/behavior.h"

namespace goap {

// One kind of behavior that data can name, and how to make it.
struct BehaviorKind {
  std::vector<Parameter> parameters = {};
  // Without it the kind is only described: trees that use it can be checked, but not compiled.
  std::function<absl::StatusOr<BehaviorPtr>(const Settings&)> create = {};
  std::string note = {};
  // For editors: how a node reads, such as "Move to {target}", and where it is listed.
  std::string sentence = {};
  std::string category = {};
  // Whether it only answers a question. It then has no run state and changes nothing, and a tree
  // calls just its `Update`, as often as it likes, to see whether a branch should abort another.
  bool condition = false;
};

// The behaviors that data can name. The host owns it, and it is only needed while loading.
class Registry {
 public:
  using Kinds = std::map<std::string, BehaviorKind, std::less<>>;

  // Fails if the name is unfit, taken or a built-in node's, or two parameters share a name.
  absl::Status Add(std::string_view name, BehaviorKind kind);
  // These add a ready behavior or a question, as a kind without parameters.
  absl::Status Add(std::string_view name, BehaviorPtr behavior);
  absl::Status AddCondition(std::string_view name, std::function<bool(const Context&)> holds);

  // Fails on an unknown name or parameter, or an argument that is not a constant of the right type.
  // To bind variables, compile a tree of that one node.
  absl::StatusOr<BehaviorPtr> Create(std::string_view name, const Arguments& arguments = {}) const;

  const Kinds& kinds() const { return kinds_; }

 private:
  Kinds kinds_;
};

}  // namespace goap

#endif  // GOAP_REGISTRY_H_
