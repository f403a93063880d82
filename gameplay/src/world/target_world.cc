#include "gameplay/src/world/target_world.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "gameplay/src/common/geometry.h"

namespace goap::internal::inline gameplay {

TargetWorld::Rule TargetWorld::RuleOf(KindId kind) const {
  if (Index(kind) >= parts_.kind_count) return parts_.rules[Index(kind) - parts_.kind_count];
  Rule common = {.tags = parts_.objects->TagOf(kind), .radius = 0, .reserves = true};
  bool is_used = false;
  for (const Rule& rule : parts_.rules) {
    if (rule.site.kind != kind) continue;
    common.radius = std::max(common.radius, rule.radius);
    common.reserves = common.reserves && rule.reserves;
    is_used = true;
  }
  return is_used ? common : Rule{.tags = common.tags};
}

void TargetWorld::Nearest(const Asker& asker, KindId kind, glm::vec3 center, size_t count,
                          std::vector<Object>& found) const {
  found.clear();
  const Rule rule = RuleOf(kind);
  if (rule.tags == 0) return;
  const bool has_facts = Index(kind) < parts_.kind_count;
  const Space& space = has_facts ? parts_.objects->space() : *parts_.space;
  const Axes axes = asker.world->axes();
  const auto is_open = [&](const Neighbor& near) {
    return IsWithin(asker.position, near.position, rule.radius, axes) &&
           (!rule.reserves || parts_.reservations->IsOpenTo(near.entity, asker.entity)) &&
           (!has_facts || (parts_.objects->IsOfKind(near.entity, near.position, kind) &&
                           !parts_.objects->IsTaken(near.entity, kind, asker.entity)));
  };
  const auto reach = static_cast<float>(rule.radius + Distance(asker.position, center, axes));
  absl::InlinedVector<Neighbor, 64> room(count);
  for (const Neighbor& near :
       space.Nearest({center, reach, rule.tags, asker.entity}, {room.data(), count}, is_open)) {
    Object& object = found.emplace_back(Object{near.entity, kind, ToPoint(near.position, axes)});
    if (!has_facts) continue;
    parts_.objects->ReadFacts(object);
    parts_.objects->ReadPromises(object, asker.entity);
  }
}

std::optional<Object> TargetWorld::Find(const Asker& asker, Entity entity,
                                        Promises promises) const {
  const std::optional<glm::vec3> position =
      entity != Entity::kNone ? asker.world->Position(entity) : std::nullopt;
  if (!position || !IsFinite(*position)) return std::nullopt;
  Object object = {.entity = entity, .position = ToPoint(*position, asker.world->axes())};
  const KindId kind = parts_.objects ? parts_.objects->KindOf(entity, *position) : KindId::kNone;
  const bool counts = promises == Promises::kCounted;
  if (kind == KindId::kNone || (counts && parts_.objects->IsTaken(entity, kind, asker.entity))) {
    return object;
  }
  object.kind = kind;
  parts_.objects->ReadFacts(object);
  if (counts) parts_.objects->ReadPromises(object, asker.entity);
  return object;
}

std::optional<double> TargetWorld::PathLength(const Asker& asker, glm::vec3 from, glm::vec3 to,
                                              float range) const {
  if (parts_.terrain == nullptr) return 0;
  return parts_.terrain->PathLength(from, to, range, asker.world->axes());
}

bool TargetWorld::Allows(const Asker& asker, ActionId action, Entity entity) const {
  const Rule& rule = parts_.rules[Index(action)];
  if (entity == Entity::kNone) return true;
  if (rule.reserves && !parts_.reservations->IsOpenTo(entity, asker.entity)) return false;
  if (asker.world == nullptr || rule.radius == kAnyDistance) return true;
  const std::optional<glm::vec3> there = asker.world->Position(entity);
  return there && IsWithin(asker.position, *there, rule.radius, asker.world->axes());
}

void TargetWorld::Store(const Object& object, const State& view) const {
  parts_.objects->Store(object, view);
}

void TargetWorld::Publish(const void* owner, Entity holder,
                          std::span<const Promise> promises) const {
  for (const Promise& promise : promises) {
    if (promise.fact != FactId::kNone) {
      parts_.objects->Publish(owner, holder, promise);
    } else if (parts_.reservations) {
      parts_.reservations->planned.Add(promise.object, {owner, holder});
    }
  }
}

void TargetWorld::Withdraw(const void* owner, std::span<const Promise> promises) const {
  for (const Promise& promise : promises) {
    if (parts_.objects) parts_.objects->Withdraw(owner, promise.object);
    if (parts_.reservations) parts_.reservations->planned.Remove(promise.object, owner);
  }
}

void TargetWorld::Release(Entity holder, Reserved which) const {
  if (parts_.reservations) parts_.reservations->ReleaseAll(holder, which);
}

}  // namespace goap::internal::inline gameplay
