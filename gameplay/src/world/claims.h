#ifndef GOAP_GAMEPLAY_SRC_WORLD_CLAIMS_H_
#define GOAP_GAMEPLAY_SRC_WORLD_CLAIMS_H_

#include <cstddef>
#include <mutex>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "goap/shared.h"
#include "goap/spatial_index.h"

namespace goap::internal::inline gameplay {

// A place to stand, and the entity that marks it if there is one.
struct Post {
  glm::vec3 point = {0, 0, 0};
  Entity marker = Entity::kNone;
};

// One who looks for a post.
struct Claimant {
  const World* world = nullptr;
  Entity entity = Entity::kNone;
  // It is in nobody's way.
  Entity threat = Entity::kNone;
  // How far others' posts must be from its own, and how far from a post one may come to rest.
  float room = 0;
  float arrival = 0;
};

// The posts that agents of one space are going to or standing at, so that no two take the same. It
// is a shared object, but unlike `Reservations` it is not the game's to save or to release. A
// restored run claims its post again, those who stand are found in the space, and a claim is void
// once its holder is not where it said.
class Claims {
 public:
  using IsFree = absl::FunctionRef<bool(const Post&)>;

  // Claims the post, or if another was quicker the best one left. `search` takes an `IsFree`, and
  // gives a post or nothing. In a crowd, everyone is so answered in one round.
  template <typename Search>
  struct Request {
    const Space* space = nullptr;
    Claimant claimant = {};
    Post post = {};
    Search search = {};
  };
  // The writer is on its way there, and the claim holds while it is within the leash.
  struct Heading {
    glm::vec3 point = {0, 0, 0};
    float leash = kAnyDistance;
  };
  struct Standing {
    const World* world = nullptr;
  };
  struct Leaving {};

  static Claims& Of(const Space& space) { return *space.claims_.table; }
  // The claim of one who has got that far.
  static Heading Toward(glm::vec3 point, glm::vec3 here);

  explicit Claims(Axes axes) : axes_(axes) {}

  Axes axes() const { return axes_; }
  // As far as is known without a courier.
  bool IsOpen(const Post& post, const Claimant& claimant) const;
  std::optional<Heading> HeadingOf(Entity entity) const;
  void Restore(Entity entity, const Heading& heading);

  template <typename Search>
  void Apply(const Request<Search>& request, const Writer& /*writer*/, Courier& courier) {
    Grant(*request.space, request.claimant, request.post, request.search, courier);
  }
  void Apply(const Heading& heading, const Writer& writer, Courier& courier);
  void Apply(const Standing& standing, const Writer& writer, Courier& courier);
  void Apply(const Leaving& leaving, const Writer& writer, Courier& courier);

 private:
  void Grant(const Space& space, const Claimant& claimant, Post wanted,
             absl::FunctionRef<std::optional<Post>(IsFree)> search, Courier& courier);
  // Notes an agent that stands at the post without a claim. Returns whether there is one.
  bool NoteOccupant(const Space& space, const Post& post, const Claimant& claimant,
                    Courier& courier);
  bool IsAt(glm::vec3 position, glm::vec3 point, float reach) const;

  // These need the lock. An entity without a leash stands at its point.
  bool IsUnderWay(Entity entity, const World& world) const;
  void Put(Entity entity, glm::vec3 point, std::optional<float> leash);
  void Erase(Entity entity);
  void Sweep(const World& world);

  Axes axes_;
  // Runtimes on several threads may share a space that never changes.
  mutable std::mutex mutex_;
  // By holder. The index is made when it is first needed, since it is a space itself.
  std::optional<SpatialIndex> points_;
  absl::flat_hash_map<Entity, std::optional<float>> leashes_;
  size_t sweep_at_ = 0;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_CLAIMS_H_
