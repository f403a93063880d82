#include "gameplay/src/navmesh/islands.h"

#include <numeric>

namespace goap::internal::inline gameplay {

Islands::Islands(const dtNavMesh& mesh) : mesh_(mesh), firsts_(1) {
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshHeader* header = mesh.getTile(i)->header;
    firsts_.push_back(firsts_.back() + (header != nullptr ? header->polyCount : 0));
  }
  islands_.resize(firsts_.back());
  std::iota(islands_.begin(), islands_.end(), size_t{0});
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshTile& tile = *mesh.getTile(i);
    for (size_t index = firsts_[i]; index < firsts_[i + 1]; ++index) {
      for (unsigned int link = tile.polys[index - firsts_[i]].firstLink; link != DT_NULL_LINK;
           link = tile.links[link].next) {
        if (tile.links[link].ref == 0) continue;
        const size_t root = RootOf(IndexOf(tile.links[link].ref));
        islands_[RootOf(index)] = root;
      }
    }
  }
  for (size_t index = 0; index < islands_.size(); ++index) islands_[index] = RootOf(index);
}

size_t Islands::RootOf(size_t index) {
  while (islands_[index] != index) {
    islands_[index] = islands_[islands_[index]];
    index = islands_[index];
  }
  return index;
}

}  // namespace goap::internal::inline gameplay
