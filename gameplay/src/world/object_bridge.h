#ifndef GOAP_GAMEPLAY_SRC_WORLD_OBJECT_BRIDGE_H_
#define GOAP_GAMEPLAY_SRC_WORLD_OBJECT_BRIDGE_H_

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gameplay/src/world/objects_data.h"
#include "goap/object.h"

namespace goap::internal::inline gameplay {

// The objects of a world in terms of one agent type's domain, which need not be the one that they
// were made with. Kinds and facts are matched by name.
class ObjectBridge {
 public:
  // Fails if the objects lack one of the domain's kinds or their facts, or have another type for
  // it.
  static absl::StatusOr<ObjectBridge> Create(const Domain& domain, const Objects& objects);

  const Space& space() const { return *data_->space; }
  Tags TagOf(KindId kind) const { return data_->tags[Index(kinds_[Index(kind)])]; }

  // Each gives a kind of the domain, or `kNone`.
  KindId KindOf(Entity entity, glm::vec3 position) const;
  // For an entity that has the kind's tag.
  bool IsOfKind(Entity entity, glm::vec3 position, KindId kind) const;
  // Whether another than the asker is going to turn or remove it.
  bool IsTaken(Entity entity, KindId kind, Entity asker) const;

  // Each fills in a part of an object that has its entity and kind.
  void ReadFacts(Object& object) const;
  void ReadPromises(Object& object, Entity asker) const;

  void Store(const Object& object, const State& view) const;
  void Publish(const void* owner, Entity holder, const Promise& promise) const;
  void Withdraw(const void* owner, Entity object) const { data_->promises.Remove(object, owner); }

 private:
  ObjectBridge(Domain domain, std::shared_ptr<ObjectsData> data)
      : domain_(std::move(domain)), data_(std::move(data)) {}

  absl::Status Match(FactId fact);

  Domain domain_;
  std::shared_ptr<ObjectsData> data_;
  // The objects' own, by the domain's.
  std::vector<KindId> kinds_;
  std::vector<FactId> facts_;
};

}  // namespace goap::internal::inline gameplay

#endif  // GOAP_GAMEPLAY_SRC_WORLD_OBJECT_BRIDGE_H_
