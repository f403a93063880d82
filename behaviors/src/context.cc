#include "goap/context.h"

#include "behaviors/src/data.h"
#include "behaviors/src/sum.h"

namespace goap {

std::optional<glm::vec3> Context::Locate(const Target& target) const {
  if (const auto* point = std::get_if<glm::vec3>(&target)) return *point;
  const auto* entity = std::get_if<Entity>(&target);
  const World* world = host().world;
  return entity != nullptr && world != nullptr ? world->Position(*entity) : std::nullopt;
}

MoveStatus Context::MoveToward(const Target& target, float range) {
  const Host links = host();
  const std::optional<glm::vec3> destination = Locate(target);
  if (links.world == nullptr || !destination) return MoveStatus::kBlocked;
  Mover straight;
  Mover& mover = links.mover != nullptr ? *links.mover : straight;
  return mover.Step(*links.world, {.entity = self(),
                                   .destination = *destination,
                                   .range = range,
                                   .speed = links.speed,
                                   .elapsed = elapsed_});
}

void Context::Halt() {
  const Host links = host();
  if (links.world != nullptr && links.mover != nullptr) links.mover->Halt(*links.world, self());
}

bool Context::Set(std::string_view variable, const Datum& value) {
  return Set(blackboard().schema().FindInput(variable).value_or(kNoInput), value);
}

std::optional<Value> Context::Evaluate(const Expr& expr) const {
  return internal::Evaluate(expr, facts(), blackboard()).As(expr.type());
}

bool Context::AddTo(FactId fact, const Value& amount) {
  const std::optional<Value> sum = internal::Sum(facts(), fact, amount);
  return sum && Set(fact, *sum);
}

}  // namespace goap
