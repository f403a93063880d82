#include "goap/surroundings.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace goap {

void ObjectList::Nearest(KindId kind, const Point& center, size_t count,
                         std::vector<Object>& found) const {
  absl::InlinedVector<std::pair<double, size_t>, 256> near;
  for (size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].kind != kind) continue;
    near.emplace_back(StraightDistance(center, objects[i].position), i);
  }
  auto* const end = near.begin() + std::min(count, near.size());
  std::partial_sort(near.begin(), end, near.end());
  found.clear();
  for (const auto* entry = near.begin(); entry != end; ++entry) {
    found.push_back(objects[entry->second]);
  }
}

std::optional<Object> ObjectList::Find(Entity entity) const {
  const auto found = std::ranges::find(objects, entity, &Object::entity);
  return found != objects.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace goap
