#include "goap/context.h"

#include <algorithm>
#include <cmath>

#include "behaviors/internal/data.h"
#include "behaviors/internal/sum.h"

namespace goap {
namespace {

std::optional<glm::vec3> IfFinite(std::optional<glm::vec3> point) {
  return point && internal::IsFinite(*point) ? point : std::nullopt;
}

}  // namespace

Time Context::elapsed_online() const {
  return offline() ? Time::zero() : std::min(elapsed_, time() - host().online_since);
}

std::optional<glm::vec3> Context::Locate(const Target& target) const {
  if (const auto* point = std::get_if<glm::vec3>(&target)) return IfFinite(*point);
  const auto* entity = std::get_if<Entity>(&target);
  if (entity == nullptr) return std::nullopt;
  const World* world = host().world;
  const std::optional<glm::vec3> position =
      world != nullptr ? world->Position(*entity) : std::nullopt;
  if (!position && (world == nullptr || *entity == Entity::kNone) && *entity == this->entity()) {
    MissBody();
  }
  return IfFinite(position);
}

float Context::SpeedOf(const Host& host, const MoveOptions& options) {
  const Gait gait = host.gait != nullptr ? *host.gait : Gait();
  const float usual = gait.speed > 0 ? gait.speed : host.speed * (gait.running ? 2.0F : 1.0F);
  return (options.speed > 0 ? options.speed : usual) * host.pace;
}

MoveStatus Context::MoveToward(const Target& target, float range, const MoveOptions& options) {
  const Host links = host();
  const std::optional<glm::vec3> destination = Locate(target);
  if (links.world == nullptr || !destination) return MoveStatus::kBlocked;
  Mover straight;
  Mover& mover = links.mover != nullptr ? *links.mover : straight;
  return mover.Step(*links.world, {.entity = entity(),
                                   .destination = *destination,
                                   .range = range,
                                   .speed = SpeedOf(links, options),
                                   .elapsed = options.elapsed.value_or(elapsed_online()),
                                   .axes = options.axes.value_or(links.world->axes()),
                                   .running = links.gait != nullptr && links.gait->running});
}

void Context::Halt() {
  const Host links = host();
  if (links.world != nullptr && links.mover != nullptr) links.mover->Halt(*links.world, entity());
}

std::optional<glm::vec3> Context::Reachable(glm::vec3 point) const {
  const Host links = host();
  if (links.world == nullptr) return std::nullopt;
  return IfFinite(links.mover != nullptr ? links.mover->Reachable(*links.world, entity(), point)
                                         : point);
}

bool Context::SetGait(Gait gait) {
  Gait* const kept = host().gait;
  if (kept == nullptr || !std::isfinite(gait.speed) || gait.speed < 0) return false;
  *kept = gait;
  return true;
}

bool Context::Set(std::string_view variable, const Datum& value) {
  return Set(blackboard().schema().FindInput(variable).value_or(InputId::kNone), value);
}

std::optional<Value> Context::Evaluate(const Expr& expr) const {
  return internal::Evaluate(expr, facts(), blackboard()).As(expr.type());
}

bool Context::Add(FactId fact, const Value& amount) {
  const std::optional<Value> sum = internal::Sum(facts(), fact, amount);
  return sum && Set(fact, *sum);
}

bool Context::Send(std::string_view channel, const Datum& payload) {
  return Send(facts().schema().FindInput(channel).value_or(InputId::kNone), payload);
}

bool Context::Command(std::string_view channel, const Datum& payload) {
  return Command(facts().schema().FindInput(channel).value_or(InputId::kNone), payload);
}

}  // namespace goap
