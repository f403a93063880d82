#include "agents/src/context/agent_surroundings.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <variant>

#include "behaviors/internal/data.h"

namespace goap::internal::inline agents {
namespace {

glm::vec3 Flat(const Point& point) { return glm::dvec3(point[0], point[1], point[2]); }

AgentSurroundings& Made(std::unique_ptr<Surroundings>& surroundings) {
  if (!surroundings) surroundings = std::make_unique<AgentSurroundings>();
  return static_cast<AgentSurroundings&>(*surroundings);
}

}  // namespace

Point ToPoint(glm::vec3 position, Axes axes) {
  const glm::dvec3 counted = Offset({0, 0, 0}, position, axes);
  return {counted.x, counted.y, counted.z};
}

bool AgentSurroundings::Reset(const AgentData& agent, Ways ways) {
  agent_ = &agent;
  ways_ = ways;
  sole_targets_.clear();
  places_.clear();
  visits.clear();
  const World* world = agent.runtime->options.world;
  const std::optional<glm::vec3> here = world != nullptr && agent.entity != Entity::kNone
                                            ? world->Position(agent.entity)
                                            : std::nullopt;
  if (!here || !IsFinite(*here)) return false;
  asker_ = {.entity = agent.entity, .position = *here};
  position = ToPoint(*here, world->axes());
  const float own_speed = agent.type().options.speed * (agent.gait.running ? 2.0F : 1.0F);
  const Moods* moods = agent.type().moods;
  speed = (agent.gait.speed > 0 ? agent.gait.speed : own_speed) *
          (moods != nullptr ? moods->Pace(agent.facts) : 1);
  if (!agent.extras || !agent.extras->route) return true;
  // A reset may have undone them.
  for (const LastVisit& visit : agent.extras->route->visits) {
    const FactId done = DomainData::Of(agent.type().domain()).done_flags.at(visit.action);
    if (ValueOf(agent.facts, done) != kZero) visits.push_back(visit);
  }
  return true;
}

ObjectWorld::Asker AgentSurroundings::Asking() const {
  return {asker_.entity, agent_->runtime->options.world, asker_.position};
}

void AgentSurroundings::SetTarget(ActionId action, const Target& target) {
  const auto* entity = std::get_if<Entity>(&target);
  const auto* point = std::get_if<glm::vec3>(&target);
  const std::optional<glm::vec3> there = entity != nullptr  ? Asking().world->Position(*entity)
                                         : point != nullptr ? std::optional(*point)
                                                            : std::nullopt;
  if (there && IsFinite(*there)) {
    sole_targets_.emplace_back(agent_->type().objects->SiteOf(action).kind, *there);
  }
}

void AgentSurroundings::LookAhead(const Point& end) {
  asker_ = {.position = InWorld(end)};
  position = end;
}

void AgentSurroundings::Nearest(KindId kind, const Point& center, size_t count,
                                std::vector<Object>& found) const {
  const ObjectWorld::Asker asker = Asking();
  const auto* sole = FindEntry(sole_targets_, kind, &std::pair<KindId, glm::vec3>::first);
  if (sole != nullptr) {
    found.assign(1, {.kind = kind, .position = ToPoint(sole->second, asker.world->axes())});
    return places_.push_back(sole->second);
  }
  agent_->type().objects->Nearest(asker, kind, Flat(center), count, found);
  if (ways_ == Ways::kStraight || asker.world->axes() == Axes::kXYZ) return;
  for (const Object& object : found) {
    if (const std::optional<glm::vec3> place = asker.world->Position(object.entity)) {
      places_.push_back(*place);
    }
  }
}

std::optional<Object> AgentSurroundings::Find(Entity entity) const {
  const ObjectWorld::Asker asker = Asking();
  std::optional<Object> found =
      agent_->type().objects->Find(asker, entity, ObjectWorld::Promises::kCounted);
  if (found && ways_ == Ways::kMeasured) places_.push_back(*asker.world->Position(entity));
  return found;
}

glm::vec3 AgentSurroundings::InWorld(const Point& point) const {
  const Axes axes = Asking().world->axes();
  if (axes == Axes::kXYZ) return Flat(point);
  if (point == position) return asker_.position;
  const auto known =
      std::ranges::find(places_, point, [&](glm::vec3 place) { return ToPoint(place, axes); });
  return known != places_.end() ? *known : Flat(point);
}

std::optional<double> AgentSurroundings::PathLength(const Point& from, const Point& to,
                                                    double range) const {
  const ObjectWorld& world = *agent_->type().objects;
  if (ways_ == Ways::kStraight) return 0;
  return world.PathLength(Asking(), InWorld(from), InWorld(to), static_cast<float>(range));
}

// A target that was blocked is tried again if there is no other, or after a long while.
bool AgentSurroundings::Allows(ActionId action, Entity object) const {
  const ObjectWorld& world = *agent_->type().objects;
  if (!world.Allows(Asking(), action, object)) return false;
  const auto blocked = [&](Entity entity) { return FindBackOff(*agent_, action, entity); };
  const BackOffEntry* entry = object != Entity::kNone ? blocked(object) : nullptr;
  if (entry == nullptr) return true;
  if (entry->IsSetAside(agent_->now)) return false;
  if (entry->until + agent_->type().options.back_off.max <= agent_->now) return true;
  std::vector<Object> near;
  world.Nearest(Asking(), world.SiteOf(action).kind, asker_.position,
                agent_->extras->back_offs.size() + 1, near);
  return std::ranges::all_of(near, [&](const Object& other) { return blocked(other.entity); });
}

Site AgentSurroundings::SiteOf(const Domain& /*domain*/, ActionId action) const {
  const ObjectWorld& world = *agent_->type().objects;
  const Site site = world.SiteOf(action);
  const bool has_target =
      world.Finds(action) ||
      FindEntry(sole_targets_, site.kind, &std::pair<KindId, glm::vec3>::first) != nullptr;
  return has_target && agent_->type().action(action).InWorld(agent_->offline) ? site : Site();
}

RouteState& RouteOf(AgentData& agent) {
  std::unique_ptr<RouteState>& route = agent.MakeExtras().route;
  if (!route) route = std::make_unique<RouteState>(agent.type().objects);
  return *route;
}

AgentSurroundings& OwnSurroundings(AgentData& agent) { return Made(RouteOf(agent).surroundings); }

AgentSurroundings& ScratchSurroundings(const AgentData& agent) {
  return Made(agent.runtime->scratch.surroundings);
}

}  // namespace goap::internal::inline agents
