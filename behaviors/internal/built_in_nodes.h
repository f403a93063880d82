#ifndef GOAP_BEHAVIORS_INTERNAL_BUILT_IN_NODES_H_
#define GOAP_BEHAVIORS_INTERNAL_BUILT_IN_NODES_H_

#include <string_view>

#include "goap/tree.h"

namespace goap::internal::inline behaviors {

// Null if there is none of that name.
const BuiltInNode* FindBuiltInNode(std::string_view name);

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_BUILT_IN_NODES_H_
