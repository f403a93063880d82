#ifndef GOAP_GAMEPLAY_SRC_WORLD_CURRENT_TARGET_H_
#define GOAP_GAMEPLAY_SRC_WORLD_CURRENT_TARGET_H_

#include <optional>
#include <variant>

#include "goap/context.h"
#include "goap/space.h"

namespace goap::internal::inline gameplay {

// For a check: whether its step has an entity as its target, and that still has one of the tags.
inline bool IsStillAmong(const Space& space, Tags tags, const Context& context) {
  const auto* held = std::get_if<Entity>(&context.target());
  const std::optional<glm::vec3> there = context.Locate(context.target());
  return held != nullptr && there &&
         space.Nearest({.center = *there, .tags = tags},
                       [&](const Neighbor& candidate) { return candidate.entity == *held; });
}

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_CURRENT_TARGET_H_
