#ifndef GOAP_LEARNING_SRC_MUTATOR_H_
#define GOAP_LEARNING_SRC_MUTATOR_H_

#include <vector>

#include "goap/evolution.h"
#include "goap/random.h"

namespace goap::internal::inline learning {

// Makes one random change to a tree that compiles. The result has a tree's shape, but only
// compiling tells whether it is valid.
class Mutator {
 public:
  // The arguments must outlive it.
  Mutator(const EvolutionOptions& options, const Registry& registry, const Library& library,
          Random& random)
      : options_(options), registry_(registry), library_(library), random_(random) {}

  // Returns false if the change that it drew has no place in the tree, or changes nothing.
  bool Mutate(TreeNode& root);

 private:
  using Nodes = std::vector<TreeNode*>;

  bool Tune(const Nodes& all);
  bool Swap(const Nodes& all);
  bool Rewire(const Nodes& all);

  // With those of a subtree's tree.
  std::vector<const Parameter*> ParametersOf(const TreeNode& node) const;
  bool TuneArgument(TreeNode& node, const Parameter& parameter);
  Value Perturbed(const Value& number);
  // From -1 to 1.
  double Draw() { return 2 * random_.Fraction() - 1; }
  // Null if none passes.
  TreeNode* Pick(Nodes nodes, bool (*passes)(const TreeNode&));
  void Insert(TreeNode branch, TreeNode& parent);

  const EvolutionOptions& options_;
  const Registry& registry_;
  const Library& library_;
  Random& random_;
};

// Whether the tree is within the options' limits.
bool IsWithinLimits(const TreeNode& root, const EvolutionOptions& options);

}  // namespace goap::internal::inline learning

#endif  // GOAP_LEARNING_SRC_MUTATOR_H_
