#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/instance.h"
#include "bindings/c/src/world/world.h"

namespace goap::c {
namespace {

constexpr std::string_view kUnknownEntity = "is not in the world";
constexpr std::string_view kNotInSquad = "is in no squad";

// Why one entry of a bulk call failed, or nothing.
struct Refusal {
  goap_status status = GOAP_OK;
  std::string_view problem = {};
};

Refusal Unless(bool done, goap_status status, std::string_view problem) {
  return done ? Refusal() : Refusal{status, problem};
}

// `visit` takes an entity and its value, and returns a `Refusal`.
template <typename T, typename Void, typename Visit>
Result ForEachEntity(std::span<const goap_entity> entities, Void* values, Visit visit) {
  const auto all = Items(static_cast<T*>(values), static_cast<uint32_t>(entities.size()), "values");
  Failures failures;
  for (size_t i = 0; i < entities.size(); ++i) {
    const Refusal fault = visit(Entity{entities[i]}, all[i]);
    if (fault.status == GOAP_OK) continue;
    failures.Add(i, fault.status, [&] { return Cat("entity ", entities[i], " ", fault.problem); });
  }
  return failures.Summary();
}

Result SetProperty(WorldObject& object, std::span<const goap_entity> entities, uint32_t property,
                   const void* values) {
  if (property == GOAP_POSITION || property == GOAP_FACING) {
    return ForEachEntity<const goap_vec3>(
        entities, values, [&world = object.kept(), property](Entity entity, goap_vec3 value) {
          if (!world.Position(entity)) return Refusal{GOAP_NOT_FOUND, kUnknownEntity};
          if (!IsFinite(value))
            return Refusal{GOAP_REFUSED, "is given a vector that is not finite"};
          property == GOAP_POSITION ? world.SetPosition(entity, FromC(value))
                                    : world.SetFacing(entity, FromC(value));
          return Refusal();
        });
  }
  if (property == GOAP_TAGS) {
    return ForEachEntity<const uint64_t>(
        entities, values, [&world = object.kept()](Entity entity, Tags tags) {
          return Unless(world.SetTags(entity, tags), GOAP_NOT_FOUND, kUnknownEntity);
        });
  }
  if (property == GOAP_ACTIVITY) {
    return ForEachEntity<const char* const>(
        entities, values, [&world = object.kept()](Entity entity, const char* activity) {
          world.Play(entity, activity != nullptr ? activity : "");
          return Unless(world.Position(entity).has_value(), GOAP_NOT_FOUND, kUnknownEntity);
        });
  }
  if (property == GOAP_HOLDER) {
    return ForEachEntity<const goap_entity>(
        entities, values, [&held = object.reservations()](Entity target, goap_entity by) {
          for (bool released = by == 0; released;) {
            released = held.Release(target, held.holder(target));
          }
          return Unless(by == 0 || held.Reserve(target, Entity{by}), GOAP_REFUSED,
                        "cannot be reserved; it has no room for another, or it is 0");
        });
  }
  if (property == GOAP_SQUAD) {
    return ForEachEntity<const uint64_t>(
        entities, values, [&squads = object.squads()](Entity entity, uint64_t squad) {
          if (squads.squad_of(entity) == SquadId{squad}) return Refusal();
          return Unless(squad == 0 ? squads.Leave(entity) : squads.Join(SquadId{squad}, entity),
                        GOAP_REFUSED, "cannot join a squad");
        });
  }
  if (property == GOAP_CAPACITY) {
    return ForEachEntity<const uint32_t>(
        entities, values, [&held = object.reservations()](Entity target, uint32_t capacity) {
          return Unless(held.SetCapacity(target, capacity), GOAP_REFUSED,
                        "cannot have that capacity; more hold it now, or it is 0");
        });
  }
  if (property == GOAP_RANK) {
    return ForEachEntity<const uint32_t>(
        entities, values, [&squads = object.squads()](Entity entity, uint32_t rank) {
          if (rank != 0) return Refusal{GOAP_REFUSED, "can be given only the rank 0"};
          return Unless(squads.Promote(entity), GOAP_NOT_FOUND, kNotInSquad);
        });
  }
  Fail(GOAP_BAD_ARGUMENT, "GOAP_HOLDER_COUNT, GOAP_HELD_COUNT and GOAP_ANSWER can only be read");
}

Result GetProperty(WorldObject& object, std::span<const goap_entity> entities, uint32_t property,
                   void* values) {
  if (property == GOAP_POSITION) {
    return ForEachEntity<goap_vec3>(
        entities, values, [&world = object.kept()](Entity entity, goap_vec3& value) {
          const std::optional<glm::vec3> position = world.Position(entity);
          value = ToC(position.value_or(glm::vec3(0)));
          return Unless(position.has_value(), GOAP_NOT_FOUND, kUnknownEntity);
        });
  }
  if (property == GOAP_FACING) {
    return ForEachEntity<goap_vec3>(
        entities, values, [&world = object.kept()](Entity entity, goap_vec3& value) {
          const std::optional<glm::vec3> facing = world.Facing(entity);
          value = ToC(facing.value_or(glm::vec3(0)));
          return Unless(facing || world.Position(entity), GOAP_NOT_FOUND, kUnknownEntity);
        });
  }
  if (property == GOAP_TAGS) {
    return ForEachEntity<uint64_t>(
        entities, values, [&world = object.kept()](Entity entity, Tags& tags) {
          tags = world.tags(entity);
          return Unless(world.Position(entity).has_value(), GOAP_NOT_FOUND, kUnknownEntity);
        });
  }
  if (property == GOAP_ACTIVITY) {
    return ForEachEntity<const char*>(
        entities, values, [&world = object.kept()](Entity entity, const char*& text) {
          // The view is of a whole `std::string`, so it ends with a zero byte.
          const std::string_view activity = world.activity(entity);
          text = activity.empty() ? "" : &activity.front();
          return Unless(world.Position(entity).has_value(), GOAP_NOT_FOUND, kUnknownEntity);
        });
  }
  if (property == GOAP_HOLDER) {
    return ForEachEntity<goap_entity>(entities, values, [&](Entity target, goap_entity& holder) {
      holder = ToC(object.reservations().holder(target));
      return Refusal();
    });
  }
  if (property == GOAP_SQUAD) {
    return ForEachEntity<uint64_t>(entities, values, [&](Entity entity, uint64_t& squad) {
      squad = static_cast<uint64_t>(object.squads().squad_of(entity));
      return Refusal();
    });
  }
  if (property == GOAP_ANSWER) {
    return ForEachEntity<uint32_t>(entities, values, [&](Entity member, uint32_t& answer) {
      answer = static_cast<uint32_t>(object.squads().answer(member));
      return Refusal();
    });
  }
  if (property == GOAP_RANK) {
    return ForEachEntity<uint32_t>(
        entities, values, [&squads = object.squads()](Entity entity, uint32_t& rank) {
          const std::span<const Entity> members = squads.members(squads.squad_of(entity));
          rank = static_cast<uint32_t>(std::ranges::find(members, entity) - members.begin());
          return Unless(!members.empty(), GOAP_NOT_FOUND, kNotInSquad);
        });
  }
  const auto read = property == GOAP_CAPACITY       ? &Reservations::capacity
                    : property == GOAP_HOLDER_COUNT ? &Reservations::holder_count
                                                    : &Reservations::held_count;
  return ForEachEntity<uint32_t>(entities, values, [&](Entity entity, uint32_t& number) {
    number = static_cast<uint32_t>((object.reservations().*read)(entity));
    return Refusal();
  });
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_world_create(goap_instance* goap, const goap_world_options* options,
                                       goap_world* world) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(world, "world",
                    [&] { return std::make_shared<WorldObject>(Sized(options, "options")); });
  });
}

GOAP_API goap_status goap_world_add(goap_instance* goap, goap_world world, const goap_body* bodies,
                                    uint32_t count) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireWorldWritable();
    BasicWorld& kept = instance.Get<WorldObject>(world).kept();
    Failures failures;
    for (const goap_body& body : Items(bodies, count, "bodies")) {
      const Body added = {FromC(body.position), body.tags, FromC(body.facing)};
      if (kept.Add(Entity{body.entity}, added)) continue;
      failures.Add(static_cast<size_t>(&body - bodies), GOAP_REFUSED, [&] {
        const bool finite = IsFinite(body.position) && IsFinite(body.facing);
        return Cat("entity ", body.entity,
                   body.entity == 0 ? " stands for none"
                   : finite         ? " is in the world already"
                                    : " has a vector that is not finite");
      });
    }
    return failures.Summary();
  });
}

GOAP_API goap_status goap_world_remove(goap_instance* goap, goap_world world,
                                       const goap_entity* entities, uint32_t count) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireWorldWritable();
    BasicWorld& kept = instance.Get<WorldObject>(world).kept();
    return ForEachEntity<const goap_entity>(
        Items(entities, count, "entities"), entities, [&](Entity entity, goap_entity) {
          return Unless(kept.Remove(entity), GOAP_NOT_FOUND, kUnknownEntity);
        });
  });
}

GOAP_API goap_status goap_world_set(goap_instance* goap, goap_world world,
                                    const goap_entity* entities, uint32_t count, uint32_t property,
                                    const void* values) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireWorldWritable();
    return SetProperty(instance.Get<WorldObject>(world), Items(entities, count, "entities"),
                       AtMost(property, GOAP_ANSWER, "property"), values);
  });
}

GOAP_API goap_status goap_world_get(goap_instance* goap, goap_world world,
                                    const goap_entity* entities, uint32_t count, uint32_t property,
                                    void* values) {
  return Call(goap, __func__, [&](Instance& instance) {
    return GetProperty(instance.Get<WorldObject>(world), Items(entities, count, "entities"),
                       AtMost(property, GOAP_ANSWER, "property"), values);
  });
}

GOAP_API goap_status goap_world_release(goap_instance* goap, goap_world world, goap_entity target,
                                        goap_entity holder) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireWorldWritable();
    Reservations& held = instance.Get<WorldObject>(world).reservations();
    if (held.Release(Entity{target}, Entity{holder})) return Result();
    return Refuse(GOAP_NOT_FOUND, "entity ", target, " is not reserved for entity ", holder,
                  ", or only by its plan");
  });
}

GOAP_API goap_status goap_world_nearest(goap_instance* goap, goap_world world,
                                        const goap_area* area, goap_neighbor* neighbors,
                                        uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    Out(count, "count");
    const BasicWorld& kept = instance.Get<WorldObject>(world).kept();
    const Area where = {.center = FromC(Deref(area, "area").center),
                        .radius = area->radius,
                        .tags = area->tags,
                        .except = Entity{area->except}};
    const std::span<goap_neighbor> out = Items(neighbors, capacity, "neighbors");
    absl::InlinedVector<Neighbor, 64> room(std::min(out.size(), kept.size()));
    for (const Neighbor& found : kept.space().Nearest(where, std::span(room.data(), room.size()))) {
      out[(*count)++] = {ToC(found.entity), ToC(found.position),
                         static_cast<float>(found.distance)};
    }
  });
}

}  // extern "C"
}  // namespace goap::c
