#include "examples/colony/valley.h"

#include <cstdint>
#include <string>

namespace colony {
namespace {

// An entity is an object while it has the tag of a kind.
goap::SpaceOptions SpaceOf(const goap::Domain& domain) {
  goap::SpaceOptions space = {.axes = goap::Axes::kXY};
  for (uint32_t i = 0; i < domain.kind_count(); ++i)
    space.tags.push_back(domain.name(goap::KindId{i}));
  return space;
}

}  // namespace

Valley::Valley(const goap::Domain& colony_domain)
    : domain(colony_domain),
      world(SpaceOf(domain)),
      objects(goap::Objects::Create(domain, world).value()),
      board(domain),
      random(4) {
  const auto scatter = [&](int count, std::string_view kind, glm::vec3 center, glm::vec2 reach) {
    for (int i = 0; i < count; ++i) Place(kind, Scatter(center, reach));
  };
  scatter(45, "tree", {12, 30, 0}, {9, 27});
  scatter(8, "rock", {71, 34, 0}, {6, 22});
  scatter(7, "bush", {42, 6, 0}, {14, 3});
  scatter(5, "axe", {29, 20, 0}, {3, 5});
  scatter(3, "pick", {56, 20, 0}, {3, 5});
  scatter(3, "log", {32, 54, 0}, {6, 3});
  fire = Place("fire", {42, 16, 0});
}

goap::Entity Valley::Place(std::string_view kind, glm::vec3 position) {
  const goap::Entity entity =
      world.Add({.position = position, .tags = world.space().FindTags(kind).value()});
  things.push_back({entity, std::string(kind), position});
  return entity;
}

glm::vec3 Valley::Scatter(glm::vec3 center, glm::vec2 reach) {
  for (int axis = 0; axis < 2; ++axis) {
    center[axis] += static_cast<float>(2 * random.Fraction() - 1) * reach[axis];
  }
  return center;
}

}  // namespace colony
