#ifndef GOAP_GAMEPLAY_SRC_NAVMESH_ISLANDS_H_
#define GOAP_GAMEPLAY_SRC_NAVMESH_ISLANDS_H_

#include <cstddef>
#include <vector>

#include "DetourNavMesh.h"

namespace goap::internal::inline gameplay {

// The connected components of a mesh. They say at once that there is no path, which a search learns
// only by going through all that it can reach. A one-way link counts as going both ways.
class Islands {
 public:
  // The mesh must outlive it.
  explicit Islands(const dtNavMesh& mesh);

  size_t polygons() const { return islands_.size(); }
  bool AreOne(dtPolyRef a, dtPolyRef b) const {
    return islands_[IndexOf(a)] == islands_[IndexOf(b)];
  }

 private:
  size_t IndexOf(dtPolyRef polygon) const {
    return firsts_[mesh_.decodePolyIdTile(polygon)] + mesh_.decodePolyIdPoly(polygon);
  }
  size_t RootOf(size_t index);

  const dtNavMesh& mesh_;
  // By tile: the index of its first polygon.
  std::vector<size_t> firsts_;
  // By polygon: a union-find forest, in which all point to their roots once it is made.
  std::vector<size_t> islands_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_NAVMESH_ISLANDS_H_
