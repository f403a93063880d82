#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gameplay/src/common/geometry.h"
#include "gameplay/src/common/saving.h"
#include "gameplay/src/navmesh/pathfinder.h"
#include "gameplay/src/navmesh/route.h"
#include "goap/navmesh.h"

namespace goap {
namespace {

using internal::Destination;
using internal::Route;

// How many routes one step may use up, which only a very long frame does.
constexpr int kMostRoutesInAStep = 1024;

}  // namespace

// In shards, so that threads seldom wait for each other.
class NavMeshMover::Routes {
 public:
  Route Get(Entity entity) {
    Shard& shard = ShardOf(entity);
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.routes.find(entity);
    return found != shard.routes.end() ? found->second : Route();
  }
  void Put(Entity entity, const Route& route) {
    Shard& shard = ShardOf(entity);
    const std::lock_guard lock(shard.mutex);
    shard.routes[entity] = route;
  }
  void Erase(Entity entity) {
    Shard& shard = ShardOf(entity);
    const std::lock_guard lock(shard.mutex);
    shard.routes.erase(entity);
  }
  std::vector<Entity> Entities() const {
    std::vector<Entity> entities;
    for (const Shard& shard : shards_) {
      for (const auto& entry : shard.routes) entities.push_back(entry.first);
    }
    std::ranges::sort(entities);
    return entities;
  }

 private:
  struct Shard {
    std::mutex mutex;
    absl::flat_hash_map<Entity, Route> routes;
  };

  // Their number is prime, so handles with a stride use them all.
  Shard& ShardOf(Entity entity) { return shards_[static_cast<uint64_t>(entity) % shards_.size()]; }

  std::array<Shard, 31> shards_;
};

NavMeshMover::NavMeshMover(NavMesh mesh)
    : mesh_(std::move(mesh)), routes_(std::make_unique<Routes>()) {}
NavMeshMover::~NavMeshMover() = default;

MoveStatus NavMeshMover::Step(World& world, const Move& move) {
  const auto finish = [&](MoveStatus status) {
    routes_->Erase(move.entity);
    return status;
  };
  const std::optional<glm::vec3> start = world.Position(move.entity);
  if (!start || !internal::IsFinite(*start) || !internal::IsFinite(move.destination) ||
      move.axes == Axes::kXY) {
    return finish(MoveStatus::kBlocked);
  }
  const Destination wanted = {move.destination,
                              static_cast<float>(internal::NonNegative(move.range)), move.axes};
  if (IsWithin(*start, wanted.point, wanted.range, wanted.axes))
    return finish(MoveStatus::kArrived);

  Route route = routes_->Get(move.entity);
  glm::vec3 here = *start;
  glm::dvec3 heading(0);
  double travel = internal::NonNegative(move.speed * ToSeconds(move.elapsed));
  MoveStatus status = MoveStatus::kMoving;
  const auto take = [&](std::span<const glm::vec3> way) { route = Route(here, wanted, way); };
  for (int i = 0; i < kMostRoutesInAStep; ++i) {
    if (!route.Serves(here, wanted) && !mesh_.pathfinder_->FindWay(here, wanted, take)) {
      status = MoveStatus::kBlocked;
      break;
    }
    if (route.Follow(wanted, travel, heading)) status = MoveStatus::kArrived;
    here = route.position();
    if (status == MoveStatus::kArrived || travel <= 0) break;
  }

  if (heading != glm::dvec3(0)) world.SetFacing(move.entity, glm::vec3(heading));
  if (here != *start) world.SetPosition(move.entity, here);
  if (status != MoveStatus::kMoving) return finish(status);
  routes_->Put(move.entity, route);
  return status;
}

void NavMeshMover::Halt(World& /*world*/, Entity entity) { routes_->Erase(entity); }

std::optional<glm::vec3> NavMeshMover::Reachable(World& world, Entity entity, glm::vec3 point) {
  const std::optional<glm::vec3> from = world.Position(entity);
  if (!from) return std::nullopt;
  const std::optional<glm::vec3> to = mesh_.Snap(mesh_.OnGround(*from, point));
  return to && mesh_.PathLength(*from, *to, 0, Axes::kXYZ) ? to : std::nullopt;
}

Record NavMeshMover::Save() const {
  std::vector<Entity> entities = routes_->Entities();
  return internal::SaveFields("routes", [&](Archive& archive) {
    internal::ListField(archive, "routes", entities.size(), [&](Archive& part, size_t i) {
      part.Field("entity", entities[i]);
      routes_->Get(entities[i]).Fields(part);
    });
  });
}

absl::Status NavMeshMover::Restore(const Record& save) {
  auto restored = std::make_unique<Routes>();
  absl::Status status = internal::RestoreFields(save, "routes", [&](Archive& archive) {
    internal::ListField(archive, "routes", 0, [&](Archive& part, size_t /*i*/) {
      Entity entity = Entity::kNone;
      Route route;
      part.Field("entity", entity);
      route.Fields(part);
      restored->Put(entity, route);
    });
  });
  if (status.ok()) routes_ = std::move(restored);
  return status;
}

}  // namespace goap
