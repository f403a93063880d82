#ifndef GOAP_GAMEPLAY_SRC_WORLD_TARGET_WORLD_H_
#define GOAP_GAMEPLAY_SRC_WORLD_TARGET_WORLD_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "agents/internal/object_world.h"
#include "gameplay/src/world/object_bridge.h"
#include "gameplay/src/world/reservations_data.h"
#include "goap/space.h"
#include "goap/terrain.h"

namespace goap::internal::inline gameplay {

// What `AddTargets` gives a type's agents to plan with.
class TargetWorld final : public ObjectWorld {
 public:
  // Where one action is done.
  struct Rule {
    Site site = {};
    // 0 unless it finds its targets by them.
    Tags tags = 0;
    float radius = kAnyDistance;
    bool reserves = false;
  };
  struct Parts {
    // By action.
    std::vector<Rule> rules;
    size_t kind_count = 0;
    const Space* space = nullptr;
    const Terrain* terrain = nullptr;
    std::optional<ObjectBridge> objects = {};
    std::shared_ptr<ReservationsData> reservations = {};
  };

  explicit TargetWorld(Parts parts) : parts_(std::move(parts)) {}

  Site SiteOf(ActionId action) const override { return parts_.rules[Index(action)].site; }
  bool Finds(ActionId action) const override { return parts_.rules[Index(action)].tags != 0; }
  bool Reserves(ActionId action) const override { return parts_.rules[Index(action)].reserves; }
  bool takes_promises() const override { return parts_.objects || parts_.reservations; }

  void Nearest(const Asker& asker, KindId kind, glm::vec3 center, size_t count,
               std::vector<Object>& found) const override;
  std::optional<Object> Find(const Asker& asker, Entity entity, Promises promises) const override;
  std::optional<double> PathLength(const Asker& asker, glm::vec3 from, glm::vec3 to,
                                   float range) const override;
  bool Allows(const Asker& asker, ActionId action, Entity entity) const override;

  void Store(const Object& object, const State& view) const override;
  void Publish(const void* owner, Entity holder, std::span<const Promise> promises) const override;
  void Withdraw(const void* owner, std::span<const Promise> promises) const override;
  void Release(Entity holder, Reserved which) const override;

 private:
  // What the rules of a kind have in common: the widest radius, and reserving if all do.
  Rule RuleOf(KindId kind) const;

  Parts parts_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_TARGET_WORLD_H_
