#include <algorithm>
#include <optional>
#include <string>

#include "bindings/c/src/crowd/crowd.h"

namespace goap::c {
namespace {

goap_status WithSquad(goap_instance* goap, const char* function, goap_crowd crowd, uint64_t squad,
                      CallBody<Instance&, CrowdObject&, Squads&> body) {
  return Call(goap, function, [&](Instance& instance) {
    CrowdObject& object = instance.Get<CrowdObject>(crowd);
    if (object.world() == nullptr)
      Fail(GOAP_BAD_ARGUMENT, "the crowd has no world, and so no squads");
    Squads& squads = object.world()->squads();
    if (squads.members(SquadId{squad}).empty()) {
      return Refuse(GOAP_NOT_FOUND, "nobody is in squad ", squad);
    }
    return body(instance, object, squads);
  });
}

SquadOrderKind OrderKindOf(uint32_t kind, const WorldObject& world) {
  const auto own = static_cast<uint32_t>(world.squads_options().orders.size());
  return static_cast<SquadOrderKind>(
      AtMost(kind, GOAP_SQUAD_ORDER_FORM_UP + own, "the order's kind"));
}

SquadOrder SquadOrderOf(const goap_squad_order_options& given, const WorldObject& world) {
  SquadOrder order = {.kind = OrderKindOf(given.kind, world),
                      .position = FromC(given.position),
                      .heading = FromC(given.heading),
                      .target = Entity{given.target}};
  order.first = static_cast<uint32_t>(Amount<int64_t>(given.first, order.first, "first"));
  order.last = static_cast<uint32_t>(Amount<int64_t>(given.last, order.last, "last"));
  order.during = static_cast<uint32_t>(Amount<int64_t>(given.during, order.during, "during"));
  return order;
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_world_find_order(goap_instance* goap, goap_world world, const char* name,
                                           uint32_t* kind) {
  return Call(goap, __func__, [&](Instance& instance) {
    uint32_t& result = Out(kind, "kind");
    const Squads& squads = instance.Get<WorldObject>(world).squads();
    const std::optional<SquadOrderKind> found = squads.FindOrder(Name(name, "name"));
    if (!found) {
      return Refuse(GOAP_NOT_FOUND, "unknown order ", Quoted(name),
                    "; list it in the world's orders");
    }
    result = static_cast<uint32_t>(*found);
    return Result();
  });
}

GOAP_API goap_status goap_world_order_name(goap_instance* goap, goap_world world, uint32_t kind,
                                           const char** name) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(name, "name");
    WorldObject& object = instance.Get<WorldObject>(world);
    result = instance.returned().Keep(std::string(object.squads().name(OrderKindOf(kind, object))));
  });
}

GOAP_API goap_status goap_squad_order(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                      const goap_squad_order_options* order) {
  return WithSquad(goap, __func__, crowd, squad,
                   [&](Instance& instance, CrowdObject& object, Squads& squads) {
                     instance.RequireIdle();
                     const SquadOrder given = SquadOrderOf(Sized(order, "order"), *object.world());
                     object.CompleteCatchUp();
                     if (squads.Order(SquadId{squad}, given, object.crowd().courier()))
                       return Result();
                     if (!IsFinite(order->position) || !IsFinite(order->heading)) {
                       return Refuse(GOAP_REFUSED, "the order's position or heading is not finite");
                     }
                     return Refuse(GOAP_REFUSED, "the order is during that of rank ", given.during,
                                   ", which has none pending or is among those that it is for");
                   });
}

GOAP_API goap_status goap_squad_answer(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       goap_entity member, uint32_t answer) {
  return WithSquad(
      goap, __func__, crowd, squad, [&](Instance& instance, CrowdObject& object, Squads& squads) {
        instance.RequireIdle();
        if (answer != GOAP_SQUAD_ANSWER_DONE && answer != GOAP_SQUAD_ANSWER_FAILED) {
          Fail(GOAP_BAD_ARGUMENT, "answer is ", answer, ", and must be done or failed");
        }
        object.CompleteCatchUp();
        if (squads.squad_of(Entity{member}) != SquadId{squad}) {
          return Refuse(GOAP_NOT_FOUND, "entity ", member, " is not in squad ", squad);
        }
        const auto given = static_cast<SquadAnswer>(answer);
        if (squads.Answer(Entity{member}, given, object.crowd().courier())) return Result();
        return Refuse(GOAP_REFUSED, "entity ", member, " has no order, or one that is done");
      });
}

GOAP_API goap_status goap_squad_report(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       const goap_sighting* sighting) {
  return WithSquad(
      goap, __func__, crowd, squad, [&](Instance& instance, CrowdObject& object, Squads& squads) {
        instance.RequireIdle();
        const Sighting given = {.entity = Entity{Deref(sighting, "sighting").entity},
                                .position = FromC(sighting->position),
                                .confidence = {sighting->confidence, object.crowd().time()}};
        object.CompleteCatchUp();
        if (squads.Report(SquadId{squad}, given, object.crowd().courier())) return Result();
        return Refuse(GOAP_REFUSED,
                      "a sighting needs a finite position, and a confidence above 0 and at most 1");
      });
}

GOAP_API goap_status goap_squad_recall(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       goap_entity entity, goap_sighting* sighting) {
  return WithSquad(
      goap, __func__, crowd, squad, [&](Instance&, CrowdObject& object, Squads& squads) {
        goap_sighting& result = Out(sighting, "sighting");
        const Time now = object.crowd().time();
        const std::optional<Sighting> found = squads.Recall(SquadId{squad}, Entity{entity}, now);
        if (!found) {
          return Refuse(GOAP_NOT_FOUND, "squad ", squad, " does not remember entity ", entity);
        }
        const double confidence =
            found->confidence.At(now, object.world()->squads_options().retention.half_life);
        result = {entity, ToC(found->position), static_cast<float>(confidence)};
        return Result();
      });
}

GOAP_API goap_status goap_squad_figure(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       const char* name, goap_figure* figure) {
  return WithSquad(
      goap, __func__, crowd, squad, [&](Instance&, CrowdObject& object, Squads& squads) {
        goap_figure& result = Out(figure, "figure");
        if (std::ranges::count(object.world()->squads_options().figures, Name(name, "name")) == 0) {
          return Refuse(GOAP_NOT_FOUND, "the world has no figure ", Quoted(name));
        }
        const Figure found = squads.figure(SquadId{squad}, name);
        result = {found.count, found.sum, found.mean, found.min, found.max};
        return Result();
      });
}

}  // extern "C"
}  // namespace goap::c
