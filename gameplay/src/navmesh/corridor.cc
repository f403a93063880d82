#include "gameplay/src/navmesh/corridor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "DetourCommon.h"
#include "gameplay/src/common/geometry.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/gtc/type_ptr.hpp"

namespace goap::internal::inline gameplay {
namespace {

// Detour numbers a search's nodes in 16 bits, and may have several for a polygon on a tile's edge.
constexpr size_t kMostNodes = 65535;
constexpr size_t kNodesPerPolygon = 2;
constexpr size_t kLeastNodes = 16;
constexpr int kMostShortcutPasses = 2;
// How often a way samples the ground's height: in cells, and at most in one polygon.
constexpr double kCellsPerSample = 5;
constexpr size_t kMostSamples = 20;

glm::vec3 CornerOf(const dtMeshTile& tile, const dtPoly& poly, int i) {
  return glm::make_vec3(tile.verts + size_t{3} * poly.verts[i % poly.vertCount]);
}

}  // namespace

Corridor::Corridor(const dtNavMesh& mesh, size_t polygons, const NavMeshOptions& options)
    : mesh_(mesh),
      options_(options),
      // Detour may report a tile's first polygon twice.
      found_(2 * polygons),
      crossings_(2 * polygons + 2),
      entered_(crossings_.size()) {
  query_.init(&mesh,
              static_cast<int>(std::clamp(kNodesPerPolygon * polygons, kLeastNodes, kMostNodes)));
  for (auto* list : {&corridor_, &line_, &shorter_}) list->reserve(found_.size());
  points_.reserve(crossings_.size() * kMostSamples);
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshHeader* tile = mesh.getTile(i)->header;
    if (tile == nullptr) continue;
    least_ = glm::min(least_, glm::make_vec3(tile->bmin) - options.cell_size);
    most_ = glm::max(most_, glm::make_vec3(tile->bmax) + options.cell_size);
  }
}

std::optional<Spot> Corridor::Best(glm::vec3 center, glm::vec3 extent,
                                   absl::FunctionRef<std::optional<double>(Spot&)> rank) {
  if (!IsFinite(center)) return std::nullopt;
  // Detour counts through every tile that the box would cover, which far from the mesh never ends.
  const glm::vec3 least = glm::max(center - extent, least_);
  const glm::vec3 most = glm::min(center + extent, most_);
  if (least.x > most.x || least.y > most.y || least.z > most.z) return std::nullopt;
  const glm::vec3 half = (most - least) / 2.0F;
  const glm::vec3 middle = least + half;
  int count = 0;
  query_.queryPolygons(&middle.x, &half.x, &filter_, found_.data(), &count,
                       static_cast<int>(found_.size()));
  std::optional<Spot> best;
  double lowest = 0;
  for (const dtPolyRef polygon : std::span(found_).first(count)) {
    Spot spot = {polygon};
    query_.closestPointOnPoly(polygon, &center.x, &spot.point.x, nullptr);
    const std::optional<double> own = rank(spot);
    if (!own || (best && *own >= lowest)) continue;
    best = spot;
    lowest = *own;
  }
  return best;
}

glm::vec3 Corridor::NearestInSpace(const Spot& spot, glm::vec3 point) const {
  const auto [tile, poly] = Open(spot.polygon);
  const dtPolyDetail& detail = tile->detailMeshes[poly - tile->polys];
  glm::vec3 nearest = spot.point;
  for (size_t triangle = detail.triBase; triangle < detail.triBase + detail.triCount; ++triangle) {
    std::array<glm::vec3, 3> corners = {};
    for (size_t i = 0; i < corners.size(); ++i) {
      const int vertex = tile->detailTris[4 * triangle + i];
      corners[i] = vertex < poly->vertCount
                       ? CornerOf(*tile, *poly, vertex)
                       : glm::make_vec3(tile->detailVerts +
                                        size_t{3} * (detail.vertBase + vertex - poly->vertCount));
    }
    glm::vec3 found = nearest;
    dtClosestPtPointTriangle(&found.x, &point.x, &corners[0].x, &corners[1].x, &corners[2].x);
    if (Distance(found, point, Axes::kXYZ) < Distance(nearest, point, Axes::kXYZ)) nearest = found;
  }
  return nearest;
}

bool Corridor::ConnectStraight(const Spot& from, const Spot& to) {
  if (!Cast(from, to)) return false;
  corridor_.swap(line_);
  return true;
}

bool Corridor::Connect(const Spot& from, const Spot& to) {
  if (ConnectStraight(from, to)) return true;
  int length = 0;
  query_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &filter_, found_.data(),
                  &length, static_cast<int>(found_.size()));
  if (length == 0 || found_[length - 1] != to.polygon) return false;
  corridor_.assign(found_.begin(), found_.begin() + length);
  // Detour goes by the middles of edges, which leads it round corners in open ground.
  for (int pass = 0; pass < kMostShortcutPasses; ++pass) {
    if (!TakeShortcuts(from, to)) break;
  }
  return true;
}

std::span<const glm::vec3> Corridor::Points(const Spot& from, const Spot& to) {
  const size_t count = FindCrossings(from, to);
  if (count == 0) return {};
  points_.assign(1, from.point);
  for (size_t i = 1; i < count; ++i) {
    FollowGround(entered_[i - 1], i + 1 < count ? AtGroundHeight(crossing(i)) : to.point);
  }
  return points_;
}

Corridor::Polygon Corridor::Open(dtPolyRef polygon) const {
  Polygon opened;
  mesh_.getTileAndPolyByRefUnsafe(polygon, &opened.tile, &opened.poly);
  return opened;
}

glm::dvec3 Corridor::Inside(const Spot& spot) const {
  constexpr double kShareToMiddle = 1e-3;
  const auto [tile, poly] = Open(spot.polygon);
  glm::dvec3 sum(0);
  for (int i = 0; i < poly->vertCount; ++i) sum += glm::dvec3(CornerOf(*tile, *poly, i));
  return glm::mix(glm::dvec3(spot.point), sum / static_cast<double>(poly->vertCount),
                  kShareToMiddle);
}

dtPolyRef Corridor::Beyond(const Polygon& polygon, int side, double share) const {
  constexpr int kWithinTile = 0xff;
  // A link into another tile is for a part of the side, given in whole 255ths.
  const double place = share * 255;
  for (unsigned int i = polygon.poly->firstLink; i != DT_NULL_LINK;
       i = polygon.tile->links[i].next) {
    const dtLink& link = polygon.tile->links[i];
    if (link.edge != side || link.ref == 0 || Open(link.ref).poly->flags == 0) continue;
    if (link.side == kWithinTile || (place >= link.bmin && place <= link.bmax + 1)) return link.ref;
  }
  return 0;
}

// Detour's ray cast clips the line to each polygon, and so loses one that passes through a corner.
// This asks only on which hand of the line each corner lies, and neighbors agree on that.
bool Corridor::Cast(const Spot& from, const Spot& to) {
  const glm::dvec3 start = Inside(from);
  glm::dvec3 way = Inside(to) - start;
  way.y = 0;
  const auto hand = [&](glm::dvec3 corner) { return way.x * corner.z - way.z * corner.x; };
  line_.assign(1, from.polygon);
  while (line_.back() != to.polygon) {
    const Polygon polygon = Open(line_.back());
    if (polygon.poly->getType() != DT_POLYTYPE_GROUND) return false;
    dtPolyRef next = 0;
    for (int side = 0; side < polygon.poly->vertCount && next == 0; ++side) {
      const glm::dvec3 a = glm::dvec3(CornerOf(*polygon.tile, *polygon.poly, side)) - start;
      const glm::dvec3 b = glm::dvec3(CornerOf(*polygon.tile, *polygon.poly, side + 1)) - start;
      if (hand(a) <= 0 || hand(b) > 0) continue;
      const double share = hand(a) / (hand(a) - hand(b));
      // It has passed over or under its end, which is on another storey.
      if (glm::dot(glm::mix(a, b, share), way) > glm::dot(way, way)) return false;
      next = Beyond(polygon, side, share);
    }
    if (next == 0 || line_.size() == found_.size()) return false;
    line_.push_back(next);
  }
  return true;
}

size_t Corridor::FindCrossings(const Spot& from, const Spot& to) {
  int count = 0;
  query_.findStraightPath(&from.point.x, &to.point.x, corridor_.data(),
                          static_cast<int>(corridor_.size()), &crossings_.front().x, nullptr,
                          entered_.data(), &count, static_cast<int>(crossings_.size()),
                          DT_STRAIGHTPATH_ALL_CROSSINGS);
  // Detour names no polygon at the end.
  std::ranges::replace(std::span(entered_).first(count), dtPolyRef{0}, to.polygon);
  return count;
}

bool Corridor::TakeShortcuts(const Spot& from, const Spot& to) {
  const size_t count = FindCrossings(from, to);
  shorter_.clear();
  const auto extend = [&](std::span<const dtPolyRef> polygons) {
    for (const dtPolyRef polygon : polygons) {
      shorter_.erase(std::ranges::find(shorter_, polygon), shorter_.end());
      shorter_.push_back(polygon);
    }
  };
  auto place = corridor_.begin();
  for (size_t here = 0; here + 1 < count;) {
    // Bisects for the last crossing that is in sight.
    size_t seen = here;
    for (size_t hidden = count, tried = count - 1; tried > seen; tried = (seen + hidden) / 2) {
      (Cast(crossing(here), crossing(tried)) ? seen : hidden) = tried;
    }
    const size_t next = std::max(seen, here + 1);
    const auto next_place = std::find(place, corridor_.end(), entered_[next]);
    if (next_place == corridor_.end()) return false;
    if (Cast(crossing(here), crossing(next))) {
      extend(line_);
    } else {
      extend({place, next_place + 1});
    }
    here = next;
    place = next_place;
  }
  if (shorter_.empty() || shorter_ == corridor_) return false;
  corridor_.swap(shorter_);
  return true;
}

bool Corridor::IsLevel(dtPolyRef polygon) const {
  const auto [tile, poly] = Open(polygon);
  if (poly->getType() != DT_POLYTYPE_GROUND) return true;
  for (int i = 1; i < poly->vertCount; ++i) {
    if (CornerOf(*tile, *poly, i).y != CornerOf(*tile, *poly, 0).y) return false;
  }
  return tile->detailMeshes[poly - tile->polys].vertCount == 0;
}

glm::vec3 Corridor::AtGroundHeight(const Spot& spot) const {
  if (IsLevel(spot.polygon)) return spot.point;
  glm::vec3 ground = spot.point;
  query_.closestPointOnPoly(spot.polygon, &spot.point.x, &ground.x, nullptr);
  return {spot.point.x, ground.y, spot.point.z};
}

void Corridor::FollowGround(dtPolyRef polygon, glm::vec3 to) {
  const glm::vec3 from = points_.back();
  const double wanted = Distance(from, to, Axes::kXZ) / (kCellsPerSample * options_.cell_size);
  const size_t parts =
      IsLevel(polygon) ? 1 : static_cast<size_t>(std::min<double>(wanted + 1, kMostSamples));
  const auto sample = [&](size_t i) {
    const float share = static_cast<float>(i) / static_cast<float>(parts);
    return i < parts ? AtGroundHeight({polygon, glm::mix(from, to, share)}) : to;
  };
  size_t kept = 0;
  glm::vec3 next = sample(1);
  for (size_t i = 1; i < parts; ++i) {
    const glm::vec3 point = std::exchange(next, sample(i + 1));
    const float share = static_cast<float>(i - kept) / static_cast<float>(i + 1 - kept);
    if (std::abs(glm::mix(points_.back().y, next.y, share) - point.y) < options_.cell_height / 4) {
      continue;
    }
    points_.push_back(point);
    kept = i;
  }
  points_.push_back(to);
}

}  // namespace goap::internal::inline gameplay
