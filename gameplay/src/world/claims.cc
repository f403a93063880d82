#include "gameplay/src/world/claims.h"

#include <cmath>
#include <memory>

#include "gameplay/src/common/geometry.h"

namespace goap::internal::inline gameplay {
namespace {

// How far the game may push a holder back between two of its updates.
constexpr double kLeashSlack = 1;
// How far a marker may be above the ground that it is for. Beyond that is another storey.
constexpr float kMarkerHeight = 1.8F;
constexpr size_t kFewestToSweep = 64;

bool IsRival(Entity entity, const Post& post, const Claimant& claimant) {
  return entity != claimant.entity && entity != claimant.threat && entity != post.marker;
}

float ReachOf(const Claimant& claimant) { return claimant.room + claimant.arrival; }

Area Around(const Post& post, const Claimant& claimant) {
  return {post.point, 2 * ReachOf(claimant) + 2 * kMarkerHeight};
}

}  // namespace

ClaimsSlot::ClaimsSlot(Axes axes) : table(std::make_unique<Claims>(axes)) {}
ClaimsSlot::ClaimsSlot(const ClaimsSlot& other) : ClaimsSlot(other.table->axes()) {}
ClaimsSlot& ClaimsSlot::operator=(const ClaimsSlot& other) {
  if (this != &other && table->axes() != other.table->axes()) {
    table = std::make_unique<Claims>(other.table->axes());
  }
  return *this;
}
ClaimsSlot::~ClaimsSlot() = default;

Claims::Heading Claims::Toward(glm::vec3 point, glm::vec3 here) {
  return {point, static_cast<float>(NonNegative(Distance(here, point, Axes::kXYZ) + kLeashSlack))};
}

bool Claims::IsOpen(const Post& post, const Claimant& claimant) const {
  const std::lock_guard lock(mutex_);
  const auto is_in_the_way = [&](const Neighbor& claim) {
    if (!IsRival(claim.entity, post, claimant)) return false;
    if (leashes_.at(claim.entity)) {
      return IsAt(claim.position, post.point, claimant.room) &&
             IsUnderWay(claim.entity, *claimant.world);
    }
    const std::optional<glm::vec3> position = claimant.world->Position(claim.entity);
    return position && IsAt(*position, post.point, ReachOf(claimant));
  };
  return !points_ || !points_->Nearest(Around(post, claimant), is_in_the_way);
}

std::optional<Claims::Heading> Claims::HeadingOf(Entity entity) const {
  const std::lock_guard lock(mutex_);
  const auto found = leashes_.find(entity);
  if (found == leashes_.end() || !found->second) return std::nullopt;
  return Heading{*points_->Position(entity), *found->second};
}

void Claims::Restore(Entity entity, const Heading& heading) {
  const std::lock_guard lock(mutex_);
  Put(entity, heading.point, heading.leash);
}

void Claims::Apply(const Heading& heading, const Writer& writer, Courier& /*courier*/) {
  const std::lock_guard lock(mutex_);
  // It may have lost the claim since it wrote this.
  const auto found = leashes_.find(writer.entity);
  if (found != leashes_.end() && found->second) found->second = heading.leash;
}

void Claims::Apply(const Standing& standing, const Writer& writer, Courier& /*courier*/) {
  const std::optional<glm::vec3> position = standing.world->Position(writer.entity);
  const std::lock_guard lock(mutex_);
  position ? Put(writer.entity, *position, std::nullopt) : Erase(writer.entity);
}

void Claims::Apply(const Leaving& /*leaving*/, const Writer& writer, Courier& /*courier*/) {
  const std::lock_guard lock(mutex_);
  Erase(writer.entity);
}

void Claims::Grant(const Space& space, const Claimant& claimant, Post wanted,
                   absl::FunctionRef<std::optional<Post>(IsFree)> search, Courier& courier) {
  const auto is_open = [&](const Post& post) { return IsOpen(post, claimant); };
  std::optional<Post> post = wanted;
  while (post && (!is_open(*post) || NoteOccupant(space, *post, claimant, courier))) {
    post = search(is_open);
  }
  const std::optional<glm::vec3> here = claimant.world->Position(claimant.entity);
  const std::lock_guard lock(mutex_);
  if (!post || !here) return Erase(claimant.entity);
  if (leashes_.size() >= sweep_at_) Sweep(*claimant.world);
  Put(claimant.entity, post->point, Toward(post->point, *here).leash);
  // Whoever has a void claim to the post must look again, if it is still going there.
  const auto is_void = [&](const Neighbor& claim) {
    return leashes_.at(claim.entity) && IsRival(claim.entity, *post, claimant) &&
           IsAt(claim.position, post->point, claimant.room);
  };
  while (const auto claim = points_->Nearest(Around(*post, claimant), is_void)) {
    Erase(claim->entity);
  }
}

bool Claims::NoteOccupant(const Space& space, const Post& post, const Claimant& claimant,
                          Courier& courier) {
  std::optional<Neighbor> last;
  const auto stands_there = [&](const Neighbor& body) {
    if ((last && !IsNearer(*last, body)) || !IsRival(body.entity, post, claimant)) return false;
    const std::optional<glm::vec3> position = claimant.world->Position(body.entity);
    return position && IsAt(*position, post.point, ReachOf(claimant)) &&
           !IsUnderWay(body.entity, *claimant.world);
  };
  const std::lock_guard lock(mutex_);
  while (const std::optional<Neighbor> body = space.Nearest(Around(post, claimant), stands_there)) {
    last = body;
    // Only an agent can be woken. Anything else may be what gives the cover.
    if (!courier.Wake(body->entity)) continue;
    Put(body->entity, *claimant.world->Position(body->entity), std::nullopt);
    return true;
  }
  return false;
}

bool Claims::IsAt(glm::vec3 position, glm::vec3 point, float reach) const {
  return Distance(position, point, Ground(axes_)) <= reach &&
         (axes_ != Axes::kXYZ || std::abs(position.y - point.y) <= reach + kMarkerHeight);
}

bool Claims::IsUnderWay(Entity entity, const World& world) const {
  const auto found = leashes_.find(entity);
  if (found == leashes_.end() || !found->second) return false;
  const std::optional<glm::vec3> position = world.Position(entity);
  return position && Distance(*position, *points_->Position(entity), axes_) <= *found->second;
}

void Claims::Put(Entity entity, glm::vec3 point, std::optional<float> leash) {
  if (!points_) points_.emplace(SpaceOptions{.axes = axes_});
  Erase(entity);
  if (points_->Add(entity, point)) leashes_[entity] = leash;
}

void Claims::Erase(Entity entity) {
  if (points_ && points_->Remove(entity)) leashes_.erase(entity);
}

// Forgets those that have left the world, which count for nothing anyway.
void Claims::Sweep(const World& world) {
  absl::erase_if(leashes_, [&](const auto& entry) {
    return !world.Position(entry.first) && points_->Remove(entry.first);
  });
  sweep_at_ = 2 * leashes_.size() + kFewestToSweep;
}

}  // namespace goap::internal::inline gameplay
