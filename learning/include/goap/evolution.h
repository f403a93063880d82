#ifndef GOAP_EVOLUTION_H_
#define GOAP_EVOLUTION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/behavior.h"
#include "goap/domain.h"
#include "goap/library.h"
#include "goap/record.h"
#include "goap/registry.h"
#include "goap/tree.h"

namespace goap {

struct EvolutionOptions {
  // From 2 to 65,536.
  size_t population = 16;
  uint64_t seed = 0;
  // Leaves and branches that mutations may bring in, such as subtrees of the library.
  std::vector<TreeNode> parts = {};

  // A child has from one to this many mutations, at most 64.
  int mutations = 2;
  // The weights of the three kinds: changing a number; swapping a node for its like or for a part;
  // and exchanging, moving, adding or cutting a branch.
  double tune = 2;
  double swap = 1;
  double rewire = 1;
  // The most that a number moves, as a share of its parameter's range, or without one of itself.
  double step = 0.3;

  // Of a tree, not counting what its subtrees hold. The depth is at most 24, which a file can hold.
  size_t max_nodes = 64;
  size_t max_depth = 12;
};

// A population of trees, which the game ranks. Every one of them compiles, and can be written to a
// file.
class Evolution {
 public:
  // Member 0 is the ancestor, and the others are mutations of it. It keeps copies of the arguments.
  static absl::StatusOr<Evolution> Create(TreeNode ancestor, const Domain& domain,
                                          const Registry& registry = {},
                                          const Library& library = {},
                                          EvolutionOptions options = {});
  Evolution(Evolution&&) noexcept;
  Evolution& operator=(Evolution&&) noexcept;
  ~Evolution();

  size_t size() const;
  // The member must be less than `size()`. References last until the population changes.
  const TreeNode& tree(size_t member) const;
  const BehaviorPtr& behavior(size_t member) const;
  // The generation in which it was made. An agent needs a new tree if that is the present one.
  int64_t born(size_t member) const;

  // Ends a generation. The better half stays in place, and each of the worse half gives way to a
  // mutation of one of those, the best most often. A tie goes to the younger, and NaN ranks last.
  // Fails and changes nothing unless there is a fitness for each member.
  absl::Status Select(std::span<const double> fitness);

  // How often `Select` has succeeded, and the member that last ranked first.
  int64_t generation() const;
  size_t best() const;

  // The trees and the random stream.
  Record Save() const;
  // A damaged save, or one with a tree that no longer compiles, changes nothing.
  absl::Status Restore(const Record& save);

 private:
  struct Data;
  explicit Evolution(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace goap

#endif  // GOAP_EVOLUTION_H_
