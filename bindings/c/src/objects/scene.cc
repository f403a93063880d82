#include "bindings/c/src/objects/scene.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>

#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/instance.h"

namespace goap::c {
namespace {

Point FinitePoint(goap_vec3 position) {
  if (!IsFinite(position)) Fail(GOAP_BAD_ARGUMENT, "position is not finite");
  return {position.x, position.y, position.z};
}

goap::Object ListedObject(const goap_object& given, const Domain& domain) {
  if (given.entity == 0) Fail(GOAP_BAD_ARGUMENT, "entity is 0, which stands for none");
  goap::Object object = {.entity = Entity{given.entity},
                         .kind = KindId{IndexOf(domain, given.kind, GOAP_KIND)},
                         .position = FinitePoint(given.position)};
  for (const goap_setting& setting : Items(given.facts, given.fact_count, "facts")) {
    const FactId fact = ObjectFactOf(domain, setting.id);
    if (domain.schema()[fact].kind != object.kind) {
      Fail(GOAP_BAD_ARGUMENT, Quoted(domain.name(fact)), " is no fact of the kind ",
           Quoted(domain.name(object.kind)));
    }
    if (!object.facts) object.facts = domain.start();
    const std::optional<Value> value = ValueOf(setting.value, domain.schema()[fact]);
    if (value && object.facts->Set(fact, *value)) continue;
    Fail(GOAP_REFUSED, DescribeMismatch(domain.schema(), setting.id, setting.value));
  }
  return object;
}

ObjectScene ListedScene(const goap_scene_options& options, const Domain& domain) {
  ObjectScene scene = {.surroundings = ObjectList(FinitePoint(options.position))};
  scene.surroundings.speed = Amount(options.speed, 1, "speed");
  if (scene.surroundings.speed == 0) Fail(GOAP_BAD_ARGUMENT, "speed must be more than 0");
  std::vector<goap::Object>& objects = scene.surroundings.objects;
  std::unordered_set<goap_entity> taken;
  for (const goap_object& given : Items(options.objects, options.object_count, "objects")) {
    try {
      if (!taken.insert(given.entity).second) {
        Fail(GOAP_BAD_ARGUMENT, "entity ", given.entity, " is in the scene already");
      }
      objects.push_back(ListedObject(given, domain));
    } catch (Error& error) {
      error.message = Cat("object ", objects.size(), ": ", error.message);
      throw;
    }
  }
  return scene;
}

ObjectScene SceneOf(const goap_scene_options& options, const Domain& domain) {
  const bool is_listed =
      options.object_count != 0 || options.speed != 0 || FromC(options.position) != glm::vec3(0);
  const bool given[] = {is_listed, options.path != nullptr, options.text != nullptr};
  if (std::ranges::count(given, true) > 1) {
    Fail(GOAP_BAD_ARGUMENT, "give either path, or text, or position, speed and objects");
  }
  if (options.path != nullptr) {
    return Take(LoadSceneFile(std::string(Name(options.path, "path")), domain));
  }
  if (options.text == nullptr) return ListedScene(options, domain);
  const std::string_view name = Text(options.name, "name");
  return Take(ParseScene(options.text, domain, name.empty() ? "scene" : name));
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_scene_create(goap_instance* goap, const goap_scene_options* options,
                                       goap_scene* scene) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(scene, "scene", [&] {
      const goap_scene_options given = Sized(options, "options");
      const auto domain = instance.Share<DomainObject>(given.domain);
      return std::make_shared<SceneObject>(
          SceneObject{.domain = domain, .scene = SceneOf(given, domain->domain())});
    });
  });
}

GOAP_API goap_status goap_scene_name(goap_instance* goap, goap_scene scene, goap_entity entity,
                                     const char** name) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(name, "name");
    const SceneObject& among = instance.Get<SceneObject>(scene);
    if (!among.scene.surroundings.Find(Entity{entity})) {
      return Refuse(GOAP_NOT_FOUND, "entity ", entity, " is not in the scene");
    }
    const NameOfObject namer = among.namer();
    result = instance.returned().Keep(namer ? namer(Entity{entity}) : Cat("#", entity));
    return Result();
  });
}

}  // extern "C"
}  // namespace goap::c
