#ifndef GOAP_LEARNING_SRC_SAVED_TREE_H_
#define GOAP_LEARNING_SRC_SAVED_TREE_H_

#include <cstddef>
#include <string_view>

#include "goap/archive.h"
#include "goap/domain.h"
#include "goap/record.h"
#include "goap/tree.h"

// A tree that is not part of the content, in a save: a list of its nodes, parents first, with all
// that they refer to by name.

namespace goap::internal::inline learning {

// Each level of a tree can take two of the 64 that a file allows.
inline constexpr size_t kMaxSavedDepth = 24;

// The tree must compile on its own.
Record SaveTree(const TreeNode& root, const Schema& schema);

// Reads the list under `key`. Damage goes to the archive, as does a fact that is gone.
TreeNode RestoreTree(Archive& archive, std::string_view key, const Domain& domain,
                     const Record* renames);

}  // namespace goap::internal::inline learning

#endif  // GOAP_LEARNING_SRC_SAVED_TREE_H_
