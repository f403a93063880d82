#ifndef GOAP_EXAMPLES_ARENA_OPPONENTS_H_
#define GOAP_EXAMPLES_ARENA_OPPONENTS_H_

#include <cstdint>
#include <functional>

#include "goap/agent_type.h"
#include "goap/domain_file.h"
#include "goap/tree.h"

namespace arena {

// Is shown the opponent as it is after that many duels of training. It must not learn from it.
using Observer = std::function<void(int duels, const goap::AgentType&)>;

// A tree that is generated from the templates. The other three start from it.
goap::TreeNode FixedTree(const goap::Content& content);

goap::AgentType TypeOf(const goap::TreeNode& tree, const goap::Content& content);

// Both `duels` and `generations` must be multiples of 20.

// Picks between the fixed tree's move and each of the four, by Q-learning.
goap::AgentType Learn(const goap::Content& content, uint64_t seed, int duels,
                      const Observer& observe);

goap::TreeNode Evolve(const goap::Content& content, uint64_t seed, int generations,
                      const Observer& observe);

// Needs no training: it learns about the player that it faces.
goap::TreeNode AdaptingTree(const goap::Content& content);

}  // namespace arena

#endif  // GOAP_EXAMPLES_ARENA_OPPONENTS_H_
