#ifndef GOAP_TEMPLATES_H_
#define GOAP_TEMPLATES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/library.h"
#include "goap/registry.h"
#include "goap/tree.h"

// Assembles trees from a library's templates, which are trees with `tags` or `counters`. The
// results run without end, use the templates as subtrees, and are known to compile.

namespace goap {

// A part of a generated tree.
struct Slot {
  std::string tag = {};
  // How many templates it gets at difficulty 0 and at 1, as far as there are any. If both are
  // positive, there must be one.
  int easy = 1;
  int hard = 1;
};

struct Recipe {
  // The kind of enemy.
  std::string kind = {};
  // From 0 to 1.
  double difficulty = 0.5;
  uint64_t seed = 0;
  // The most urgent first. A template interrupts those after it when its conditions turn true. The
  // last slot's templates take turns at random.
  std::vector<Slot> slots = {{"defense", 0, 1}, {"special", 0, 2}, {"attack", 1, 2}};
  // How far each tuned parameter may stray from the difficulty, from 0 to 1.
  double variety = 0.1;
};

// Draws templates that suit the kind and the difficulty, and tunes their parameters.
absl::StatusOr<TreeNode> GenerateTree(const Recipe& recipe, const Library& library,
                                      const Domain& domain, const Registry& registry = {});

struct CounterOptions {
  // What the opponent does while no counter fits, and whenever one fails.
  TreeNode usual = {};
  std::string kind = {};
  double difficulty = 0.5;
  // A counter's fit is 1 less the mean distance of the player's traits from its `counters`. It is
  // taken up when it fits better than this, and than any other.
  double min_fit = 0.7;
  // By how much better it must fit to take over.
  double margin = 0.05;
};

// An opponent that adapts. It watches the variables that `PlayerStyle` sets, runs the template that
// counters them, and tunes each parameter by the trait that it follows.
absl::StatusOr<TreeNode> GenerateCounters(const CounterOptions& options, const Library& library,
                                          const Domain& domain, const Registry& registry = {});

}  // namespace goap

#endif  // GOAP_TEMPLATES_H_
