#include "tools/scene_world.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "goap/archive.h"
#include "goap/targets.h"
#include "tools/input.h"

namespace goap::tool {
namespace {

SpaceOptions SpaceOf(const Domain& domain, std::vector<std::string> tags) {
  SpaceOptions space;
  for (uint32_t i = 0; i < domain.kind_count(); ++i) space.tags.push_back(domain.name(KindId{i}));
  for (std::string& tag : tags) {
    if (std::ranges::count(space.tags, tag) == 0) space.tags.push_back(std::move(tag));
  }
  return space;
}

glm::vec3 VectorOf(const Point& point) { return glm::dvec3(point[0], point[1], point[2]); }

internal::Json JsonOf(glm::vec3 position) { return {position.x, position.y, position.z}; }

}  // namespace

SceneWorld::SceneWorld(const Domain& domain, const ObjectScene* scene,
                       std::vector<std::string> tags)
    : domain_(domain),
      world_(SpaceOf(domain, std::move(tags))),
      objects_(Require(Objects::Create(domain, world_))) {
  const auto add = [&](Entity entity, const Point& position, Tags kind) {
    if (world_.Add(entity, {VectorOf(position), kind})) return;
    throw BadInput("goap: --objects: a position is beyond what a world can hold");
  };
  add(kAgent, scene != nullptr ? scene->surroundings.position : Point(), 0);
  if (scene == nullptr) return;
  names_ = scene->names;
  speed_ = scene->surroundings.speed;
  for (const Object& object : scene->surroundings.objects) {
    add(object.entity, object.position, objects_.tags(object.kind));
    if (!object.facts) continue;
    for (const FactId fact : domain.kind(object.kind).facts) {
      std::ignore = objects_.Set(object.entity, fact, object.facts->Get(fact));
    }
  }
}

void SceneWorld::Equip(AgentTypeOptions& type) {
  TargetOptions targets = {.objects = &objects_};
  for (uint32_t i = 0; i < domain_.action_count(); ++i) {
    if (domain_.action(ActionId{i}).at == KindId::kNone) continue;
    targets.rules.push_back({.action = domain_.name(ActionId{i}), .range = 0});
  }
  type.speed = static_cast<float>(speed_);
  Require(AddTargets(type, domain_, targets));
}

Record SceneWorld::Save() const {
  Record save;
  save["speed"] = Record(speed_);
  save["names"] = Record(Record::List());
  for (const std::string& name : names_) save["names"].Append(Record(name));
  save["world"] = world_.Save();
  save["objects"] = objects_.Save();
  return save;
}

absl::Status SceneWorld::Restore(const Record& save) {
  const auto part = [&](std::string_view key) {
    return save.Find(key) ? *save.Find(key) : Record();
  };
  const Record names = part("names");
  speed_ = part("speed").AsReal().value_or(0);
  if (speed_ <= 0 || names.AsList() == nullptr) {
    return internal::Invalid("the save is damaged: its scene lacks a speed or names");
  }
  names_.clear();
  for (const Record& name : *names.AsList()) names_.push_back(name.AsText() ? *name.AsText() : "");
  absl::Status status = world_.Restore(part("world"));
  status.Update(objects_.Restore(part("objects")));
  return status;
}

void SceneWorld::Describe(internal::Json& json) const {
  json["position"] = JsonOf(world_.Position(kAgent).value_or(glm::vec3(0)));
  json["objects"] = internal::Json::array();
  for (size_t i = 0; i < names_.size(); ++i) {
    const Entity entity{i + 1};
    const KindId kind = objects_.kind(entity);
    if (kind == KindId::kNone) continue;
    internal::Json object = {{"name", names_[i]},
                             {"kind", domain_.name(kind)},
                             {"position", JsonOf(*world_.Position(entity))}};
    for (const FactId fact : domain_.kind(kind).facts) {
      object["set"][domain_.name(fact).substr(domain_.name(kind).size() + 1)] =
          internal::JsonValue(*objects_.Get(entity, fact), domain_.schema());
    }
    json["objects"].push_back(std::move(object));
  }
}

}  // namespace goap::tool
