#include "gameplay/src/navmesh/pathfinder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "DetourNavMesh.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/navmesh/corridor.h"
#include "glm/geometric.hpp"

namespace goap::internal::inline gameplay {
namespace {

// How far Detour's single precision may put a point from where it is, as a share of the slack.
constexpr double kRounding = 0.01;
// Detour turns the bounds of a search into numbers of tiles, and goes through all of them.
constexpr float kWidestSearch = 1e4F;

// The point of the mesh that this one stands for.
std::optional<Spot> Locate(Corridor& corridor, glm::vec3 point, glm::vec3 slack) {
  return corridor.Best(point, slack, [&](Spot& spot) -> std::optional<double> {
    const double aside = Distance(point, spot.point, Axes::kXZ);
    const double above = std::abs(point.y - spot.point.y);
    // The ground right under a point must win over the slope beside it.
    return aside <= slack.x && above <= slack.y ? std::optional(2 * aside + above) : std::nullopt;
  });
}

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

// A corridor, for as long as one query takes.
class Pathfinder::Loan {
 public:
  explicit Loan(const Pathfinder& lender) : lender_(lender) {
    const std::lock_guard lock(lender.mutex_);
    if (lender.idle_.empty()) {
      scratch_ =
          std::make_unique<Corridor>(*lender.mesh_, lender.islands_.polygons(), lender.options_);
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

  Corridor& operator*() const { return *scratch_; }

 private:
  const Pathfinder& lender_;
  std::unique_ptr<Corridor> scratch_;
};

Pathfinder::Pathfinder(std::shared_ptr<const dtNavMesh> mesh, const NavMeshOptions& options)
    : mesh_(std::move(mesh)),
      options_(options),
      islands_(*mesh_),
      slack_(2 * (options.agent_radius + options.cell_size), options.agent_height,
             2 * (options.agent_radius + options.cell_size)),
      steepest_(Cosine(90 - options.slope) / Cosine(options.slope)) {}

Pathfinder::~Pathfinder() = default;

std::optional<glm::vec3> Pathfinder::Snap(glm::vec3 point) const {
  const std::optional<Spot> spot = Locate(*Loan(*this), point, slack_);
  return spot ? std::optional(spot->point) : std::nullopt;
}

glm::vec3 Pathfinder::OnGround(glm::vec3 from, glm::vec3 point) const {
  const auto rise = static_cast<float>(
      std::min<double>(NonNegative(steepest_ * Distance(from, point, Axes::kXZ)), kWidestSearch));
  const std::optional<Spot> spot = Locate(*Loan(*this), point, slack_ + glm::vec3(0, rise, 0));
  return spot ? glm::vec3(point.x, spot->point.y, point.z) : point;
}

bool Pathfinder::Sees(glm::vec3 from, glm::vec3 to) const {
  const Loan loan(*this);
  Corridor& corridor = *loan;
  const std::optional<Spot> eye = Locate(corridor, from, slack_);
  const std::optional<Spot> seen = Locate(corridor, to, slack_);
  if (!eye || !seen || !corridor.ConnectStraight(*eye, *seen)) return false;
  const double length = Distance(eye->point, seen->point, Axes::kXZ);
  return std::ranges::none_of(corridor.Points(*eye, *seen), [&](glm::vec3 ground) {
    const double share = length > 0 ? Distance(eye->point, ground, Axes::kXZ) / length : 0;
    return ground.y > eye->point.y + share * (seen->point.y - eye->point.y) + options_.agent_height;
  });
}

bool Pathfinder::FindWay(glm::vec3 from, const Destination& destination,
                         absl::FunctionRef<void(std::span<const glm::vec3>)> use) const {
  const Loan loan(*this);
  Corridor& corridor = *loan;
  std::optional<Spot> start = Locate(corridor, from, slack_);
  if (!start && destination.axes == Axes::kXZ) {
    start = Locate(corridor, from, {slack_.x, kWidestSearch, slack_.z});
  }
  const std::optional<Spot> end = start ? Reach(corridor, *start, destination) : std::nullopt;
  if (!end) return false;
  const std::span<const glm::vec3> points = corridor.Points(*start, *end);
  if (!points.empty()) use(points);
  return !points.empty();
}

std::optional<Spot> Pathfinder::Reach(Corridor& corridor, const Spot& start,
                                      const Destination& destination) const {
  const glm::vec3 target = destination.point;
  const Axes axes = destination.axes;
  const float range = std::min(destination.range, kWidestSearch);
  const auto margin = static_cast<float>(range + kRounding * slack_.x);
  const auto is_under = [&](glm::vec3 end) {
    return Distance(end, target, Axes::kXZ) <= margin && std::abs(end.y - target.y) <= slack_.y;
  };
  const auto on_island = [&](const Spot& spot) {
    return islands_.AreOne(start.polygon, spot.polygon);
  };
  const std::optional<Spot> own = Locate(corridor, target, slack_);
  if (own && (is_under(own->point) || IsWithin(own->point, target, range, axes)) &&
      on_island(*own) && corridor.Connect(start, *own)) {
    return own;
  }

  const glm::vec3 extent(margin, axes == Axes::kXZ ? kWidestSearch : std::max(margin, slack_.y),
                         margin);
  const auto nearest = [&](const auto& counts) {
    return corridor.Best(target, extent, [&](Spot& spot) -> std::optional<double> {
      if (!counts(spot)) return std::nullopt;
      // Ground of its own would be what is under the target.
      if (own || !is_under(spot.point)) {
        if (axes != Axes::kXZ) spot.point = corridor.NearestInSpace(spot, target);
        if (!IsWithin(spot.point, target, range, axes)) return std::nullopt;
      }
      return Distance(spot.point, target, Axes::kXYZ);
    });
  };
  std::optional<Spot> end = nearest(on_island);
  if (!end || corridor.Connect(start, *end)) return end;
  // A game's own mesh may have one-way links. The search that failed saw all that can be reached.
  end = nearest([&](const Spot& spot) { return corridor.WasSearched(spot.polygon); });
  return end && corridor.Connect(start, *end) ? end : std::nullopt;
}

}  // namespace goap::internal::inline gameplay
