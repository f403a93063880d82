#include "bindings/c/src/objects/objects.h"

#include <optional>
#include <utility>

#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/instance.h"

namespace goap::c {
namespace {

absl::StatusOr<Objects> ObjectsIn(const WorldObject& world, const Domain& domain,
                                  const goap_objects_options& options) {
  if (world.keeps_entities()) {
    if (options.change == nullptr) return Objects::Create(domain, world.kept());
    Fail(GOAP_BAD_ARGUMENT, "change is for the host's own entities, and the library keeps these");
  }
  world.RequireQuery("objects");
  Objects::Change change;
  if (options.change != nullptr) {
    change = [host = options.change, user = options.user](Entity entity, Tags from, Tags to) {
      host(user, ToC(entity), from, to);
    };
  }
  return Objects::Create(domain, world.world(), *world.space(), std::move(change));
}

Result NoSuchObject(const Domain& domain, goap_entity entity, FactId fact) {
  return Refuse(GOAP_NOT_FOUND, "entity ", entity, " is no object of the kind ",
                Quoted(domain.name(domain.schema()[fact].kind)));
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_objects_create(goap_instance* goap, const goap_objects_options* options,
                                         goap_objects* objects) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(objects, "objects", [&] {
      const goap_objects_options given = Sized(options, "options");
      Flags(given.flags, 0, "flags");
      const auto domain = instance.Share<DomainObject>(given.domain);
      const auto world = instance.Share<WorldObject>(given.world);
      return std::make_shared<ObjectsObject>(ObjectsObject{
          .domain = domain,
          .world = world,
          .objects = Take(ObjectsIn(*world, domain->domain(), given), GOAP_BAD_ARGUMENT)});
    });
  });
}

GOAP_API goap_status goap_objects_tags(goap_instance* goap, goap_objects objects, goap_id kind,
                                       uint64_t* tags) {
  return Call(goap, __func__, [&](Instance& instance) {
    uint64_t& result = Out(tags, "tags");
    const ObjectsObject& among = instance.Get<ObjectsObject>(objects);
    result = among.objects.tags(KindId{IndexOf(among.domain->domain(), kind, GOAP_KIND)});
  });
}

GOAP_API goap_status goap_objects_kind(goap_instance* goap, goap_objects objects,
                                       goap_entity entity, goap_id* kind) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_id& result = Out(kind, "kind");
    const ObjectsObject& among = instance.Get<ObjectsObject>(objects);
    instance.AskWorld([&] { result = ToC(among.objects.kind(Entity{entity})); });
  });
}

GOAP_API goap_status goap_objects_get(goap_instance* goap, goap_objects objects, goap_entity entity,
                                      goap_id fact, goap_value* value) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_value& result = Out(value, "value");
    const ObjectsObject& among = instance.Get<ObjectsObject>(objects);
    const Domain& domain = among.domain->domain();
    const FactId id = ObjectFactOf(domain, fact);
    std::optional<Value> found;
    instance.AskWorld([&] { found = among.objects.Get(Entity{entity}, id); });
    if (!found) return NoSuchObject(domain, entity, id);
    result = ToC(*found, domain.schema()[id]);
    return Result();
  });
}

GOAP_API goap_status goap_objects_set(goap_instance* goap, goap_objects objects, goap_entity entity,
                                      goap_id fact, const goap_value* value) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    ObjectsObject& among = instance.Get<ObjectsObject>(objects);
    const Domain& domain = among.domain->domain();
    const FactId id = ObjectFactOf(domain, fact);
    const std::optional<Value> given = ValueOf(Deref(value, "value"), domain.schema()[id]);
    Result result;
    instance.AskWorld([&] {
      if (given && among.objects.Set(Entity{entity}, id, *given)) return;
      result = among.objects.Get(Entity{entity}, id)
                   ? Refuse(GOAP_REFUSED, DescribeMismatch(domain.schema(), fact, *value))
                   : NoSuchObject(domain, entity, id);
    });
    return result;
  });
}

}  // extern "C"
}  // namespace goap::c
