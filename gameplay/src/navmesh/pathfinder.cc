#include "gameplay/src/navmesh/pathfinder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "DetourNavMesh.h"
#include "DetourNavMeshQuery.h"
#include "gameplay/src/geometry.h"
#include "glm/geometric.hpp"

namespace goap::internal {
namespace {

// Detour numbers a search's nodes in 16 bits, and may have several for a polygon on a tile's edge.
constexpr int kMostNodes = 65535;
constexpr int kNodesPerPolygon = 2;
constexpr int kLeastNodes = 16;
// How far Detour's single precision may put a point from where it is, as a share of the slack.
constexpr double kRounding = 0.01;
// Detour turns the bounds of a search into numbers of tiles, and goes through all of them.
constexpr float kWidestSearch = 1e4F;

// A point of the mesh.
struct Spot {
  dtPolyRef polygon = 0;
  glm::vec3 point = {0, 0, 0};
};

}  // namespace

std::optional<double> EntersRange(glm::vec3 from, glm::vec3 to, const Destination& destination) {
  const glm::dvec3 way = Offset(from, to, destination.axes);
  const glm::dvec3 gap = Offset(from, destination.point, destination.axes);
  const double range = destination.range;
  const double outside = glm::dot(gap, gap) - range * range;
  if (outside <= 0) return 0;
  const double along = glm::dot(way, gap);
  const double discriminant = along * along - glm::dot(way, way) * outside;
  if (along <= 0 || discriminant < 0) return std::nullopt;
  const double share = outside / (along + std::sqrt(discriminant));
  return share <= 1 ? std::optional(share) : std::nullopt;
}

// What one query at a time works in.
class Pathfinder::Scratch {
 public:
  Scratch(const dtNavMesh& mesh, int polygons) : corridor_(polygons), points_(2 * polygons + 2) {
    query_.init(&mesh, std::clamp(kNodesPerPolygon * polygons, kLeastNodes, kMostNodes));
  }

  std::optional<Spot> Locate(glm::vec3 point, glm::vec3 slack) const {
    Spot spot;
    if (!IsFinite(point)) return std::nullopt;
    query_.findNearestPoly(&point.x, &slack.x, &filter_, &spot.polygon, &spot.point.x);
    // Detour goes by the polygons' bounds, so the nearest may be far.
    if (spot.polygon == 0 || !(Distance(point, spot.point, Axes::kXZ) <= slack.x) ||
        !(std::abs(point.y - spot.point.y) <= slack.y)) {
      return std::nullopt;
    }
    return spot;
  }

  // Whether the mesh leads straight there. The corridor is then the polygons on the way.
  bool Cast(const Spot& from, const Spot& to, glm::vec3 slack) {
    float share = 0;
    glm::vec3 normal;
    query_.raycast(from.polygon, &from.point.x, &to.point.x, &filter_, &share, &normal.x,
                   corridor_.data(), &length_, static_cast<int>(corridor_.size()));
    if (length_ == 0) return false;
    if (corridor_[length_ - 1] == to.polygon) return true;
    // It may have ended in a neighbor that shares the point, or on another storey.
    const glm::vec3 end = End(to.point);
    return Distance(end, to.point, Axes::kXZ) <= kRounding * slack.x &&
           std::abs(end.y - to.point.y) < slack.y / 2;
  }

  // The corridor ends in the polygon that came nearest, if it does not get there.
  bool Search(const Spot& from, const Spot& to) {
    const dtStatus status =
        query_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &filter_,
                        corridor_.data(), &length_, static_cast<int>(corridor_.size()));
    return dtStatusSucceed(status) && length_ > 0;
  }

  bool EndsAt(const Spot& spot) const { return corridor_[length_ - 1] == spot.polygon; }

  // The point of the corridor's last polygon that is nearest to that one.
  glm::vec3 End(glm::vec3 point) const {
    glm::vec3 end = point;
    query_.closestPointOnPoly(corridor_[length_ - 1], &point.x, &end.x, nullptr);
    return end;
  }

  // The shortest way through the corridor, with a point on every edge that it crosses.
  std::span<const glm::vec3> Pull(glm::vec3 from, glm::vec3 to) {
    int count = 0;
    query_.findStraightPath(&from.x, &to.x, corridor_.data(), length_, &points_.front().x, nullptr,
                            nullptr, &count, static_cast<int>(points_.size()),
                            DT_STRAIGHTPATH_ALL_CROSSINGS);
    return std::span(points_).first(count);
  }

 private:
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_;
  int length_ = 0;
  std::vector<glm::vec3> points_;
};

// Scratch, for as long as one query takes.
class Pathfinder::Loan {
 public:
  explicit Loan(const Pathfinder& lender) : lender_(lender) {
    const std::lock_guard lock(lender.mutex_);
    if (lender.idle_.empty()) {
      scratch_ = std::make_unique<Scratch>(*lender.mesh_, lender.polygons_);
      return;
    }
    scratch_ = std::move(lender.idle_.back());
    lender.idle_.pop_back();
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    const std::lock_guard lock(lender_.mutex_);
    lender_.idle_.push_back(std::move(scratch_));
  }

  Scratch* operator->() const { return scratch_.get(); }

 private:
  const Pathfinder& lender_;
  std::unique_ptr<Scratch> scratch_;
};

Pathfinder::Pathfinder(std::shared_ptr<const dtNavMesh> mesh, const NavMeshOptions& options)
    : mesh_(std::move(mesh)),
      slack_(2 * (options.agent_radius + options.cell_size), options.agent_height,
             2 * (options.agent_radius + options.cell_size)) {
  for (int i = 0; i < mesh_->getMaxTiles(); ++i) {
    if (const dtMeshHeader* header = mesh_->getTile(i)->header) polygons_ += header->polyCount;
  }
}

Pathfinder::~Pathfinder() = default;

std::optional<glm::vec3> Pathfinder::Snap(glm::vec3 point) const {
  const std::optional<Spot> spot = Loan(*this)->Locate(point, slack_);
  return spot ? std::optional(spot->point) : std::nullopt;
}

bool Pathfinder::Sees(glm::vec3 from, glm::vec3 to) const {
  const Loan scratch(*this);
  const std::optional<Spot> eye = scratch->Locate(from, slack_);
  const std::optional<Spot> seen = scratch->Locate(to, slack_);
  return eye && seen && scratch->Cast(*eye, *seen, slack_);
}

bool Pathfinder::FindWay(glm::vec3 from, const Destination& destination,
                         absl::FunctionRef<void(std::span<const glm::vec3>)> use) const {
  const Loan scratch(*this);
  const double rounding = kRounding * slack_.x;
  const float range = std::min(destination.range, kWidestSearch);
  const std::optional<Spot> start = scratch->Locate(from, slack_);
  std::optional<Spot> goal = scratch->Locate(destination.point, slack_);
  if (!goal && range > 0) goal = scratch->Locate(destination.point, slack_ + range);
  if (!start || !goal) return false;

  const bool straight = scratch->Cast(*start, *goal, slack_);
  if (!straight && !scratch->Search(*start, *goal)) return false;
  const bool complete = straight || scratch->EndsAt(*goal);
  const glm::vec3 end = complete ? goal->point : scratch->End(destination.point);
  const bool under = complete && Distance(end, destination.point, Axes::kXZ) <= range + rounding &&
                     std::abs(end.y - destination.point.y) <= slack_.y;
  if (!under && !IsWithin(end, destination.point, range, destination.axes)) return false;

  const std::span<const glm::vec3> points = scratch->Pull(start->point, end);
  if (!points.empty()) use(points);
  return !points.empty();
}

}  // namespace goap::internal
