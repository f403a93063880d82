#ifndef GOAP_LIBRARY_H_
#define GOAP_LIBRARY_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/behavior.h"
#include "goap/domain.h"
#include "goap/machine.h"
#include "goap/registry.h"
#include "goap/tree.h"

namespace goap {

// Both count a tree with its subtrees written out.
inline constexpr size_t kMaxTreeNodes = 65535;
inline constexpr size_t kMaxTreeDepth = 128;

// Something wrong with a tree or a machine.
struct LibraryError {
  // Its name in the library.
  std::string definition = {};
  // The `origin` of the node, state, transition or definition at fault.
  uint64_t origin = 0;
  // The way there, such as "selector/2:guard" or "chase/update/wait". Children count from 1.
  std::string path = {};
  // The parameter or field at fault, such as "seconds" or "to", or empty for the whole.
  std::string field = {};
  // The cause, and after a semicolon the cure, if one is known.
  std::string message = {};

  // The place and the message, on one line.
  std::string ToString() const;

  friend bool operator==(const LibraryError&, const LibraryError&) = default;
};

// Named trees and machines, which may use one another as subtrees. It is only needed while loading.
class Library {
 public:
  using Definition = std::variant<Tree, Machine>;
  using Definitions = std::map<std::string, Definition, std::less<>>;

  // Fails if the name is unfit or taken. The definition is checked later, so order does not matter.
  absl::Status Add(std::string_view name, Definition definition);

  const Definitions& definitions() const { return definitions_; }

  // Everything that is wrong with any definition. The registry's kinds may be only described.
  std::vector<LibraryError> Check(const Domain& domain, const Registry& registry) const;

  // Makes the behavior that all agents of that domain can share, or lists every error, one to a
  // line. It refers to neither the library nor the registry. In an agent of another domain it
  // fails.
  absl::StatusOr<BehaviorPtr> Compile(std::string_view name, const Domain& domain,
                                      const Registry& registry = {},
                                      const Arguments& arguments = {}) const;

 private:
  Definitions definitions_;
};

// The same for a tree or a machine that needs no name.
absl::StatusOr<BehaviorPtr> Compile(TreeNode root, const Domain& domain,
                                    const Registry& registry = {}, const Library& library = {});
absl::StatusOr<BehaviorPtr> Compile(Machine machine, const Domain& domain,
                                    const Registry& registry = {}, const Library& library = {});

}  // namespace goap

#endif  // GOAP_LIBRARY_H_
