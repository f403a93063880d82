#include "goap/arguments.h"

namespace goap {

Setting<Target>::Setting(const internal::Resolved& resolved) : variable_(resolved.variable) {
  const auto* point = std::get_if<glm::vec3>(&resolved.value);
  value_ = point != nullptr ? Target(*point) : Target(std::get<Entity>(resolved.value));
}

Target Setting<Target>::Get(const Context& context) const {
  const bool bound = variable_ != InputId::kNone;
  const auto* given = std::get_if<Entity>(&value_);
  if (given == nullptr) return bound ? Target(context.Get(Variable<glm::vec3>(variable_))) : value_;
  const Entity entity = bound ? context.Get(Variable<Entity>(variable_)) : *given;
  return entity != Entity::kNone ? Target(entity) : Target();
}

}  // namespace goap
