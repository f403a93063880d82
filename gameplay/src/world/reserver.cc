#include "gameplay/src/world/reserver.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "gameplay/src/common/saving.h"
#include "gameplay/src/world/reservations_data.h"

namespace goap::internal::inline gameplay {
namespace {

// Its state is a grip for each action, since one step's behavior may carry out other steps.
class Reserver final : public Faculty {
 public:
  Reserver(Reservations& reservations, Domain domain, std::vector<Reserving> actions)
      : Faculty({.name = "reservations"}),
        reservations_(reservations),
        domain_(std::move(domain)),
        actions_(std::move(actions)),
        keeps_(std::ranges::any_of(
            actions_, [](const Reserving& rule) { return rule.keeps_within.has_value(); })) {}

  size_t state_size() const override { return actions_.size() * sizeof(Grip); }
  void Create(RunState state) const override { state.CreateArray<Grip>(actions_.size()); }
  Progress Update(Context& /*context*/, RunState /*state*/) const override {
    return Progress::Success();
  }

  void Aim(Context& context, RunState state, ActionId action) const override {
    const std::span<Grip> grips = state.AsArray<Grip>(actions_.size());
    for (Grip& grip : grips) {
      if (grip.action != action && grip.action != ActionId::kNone && action != ActionId::kNone)
        continue;
      const Grip held = std::exchange(grip, {});
      if (held.target != Entity::kNone &&
          std::ranges::count(grips, held.target, &Grip::target) == 0) {
        LetGo(context, held);
      }
    }
    const auto* target = std::get_if<Entity>(&context.target());
    if (keeps_ && !std::holds_alternative<std::monostate>(context.target())) {
      context.Write(data(), ReservationsData::MoveOn{target != nullptr ? *target : Entity::kNone});
    }
    const auto vacant = std::ranges::find(grips, Entity::kNone, &Grip::target);
    if (target == nullptr || Find(action) == nullptr || vacant == grips.end()) return;
    *vacant = {*target, action};
    context.Ask(reservations_, Reservations::ReserveChange{*target, action});
  }

  void Persist(RunState state, Archive& archive) const override {
    const std::span<Grip> grips = state.AsArray<Grip>(actions_.size());
    ListField(archive, "grips", grips.size(), [&](Archive& part, size_t i) {
      if (i >= grips.size()) return;
      std::string name = grips[i].action != ActionId::kNone ? domain_.name(grips[i].action) : "";
      part.Field("action", name);
      part.Field("target", grips[i].target);
      grips[i].action = domain_.FindAction(name).value_or(ActionId::kNone);
    });
  }

 private:
  // One whose action is no longer known is let go when the agent next aims.
  struct Grip {
    Entity target = Entity::kNone;
    ActionId action = ActionId::kNone;
  };

  ReservationsData& data() const { return *ReservationsData::Of(reservations_); }
  const Reserving* Find(ActionId action) const {
    const auto found = std::ranges::find(actions_, action, &Reserving::action);
    return found != actions_.end() ? &*found : nullptr;
  }

  void LetGo(Context& context, const Grip& grip) const {
    const Reserving* rule = Find(grip.action);
    if (rule != nullptr && rule->keeps_within) {
      const std::optional<glm::vec3> here = context.Locate(context.entity());
      const std::optional<glm::vec3> there = context.Locate(grip.target);
      if (here && there && IsWithin(*here, *there, *rule->keeps_within, context.world()->axes())) {
        return context.Write(data(), ReservationsData::Keep{grip.target});
      }
    }
    context.Write(reservations_, Reservations::ReleaseChange{grip.target});
  }

  Reservations& reservations_;
  Domain domain_;
  std::vector<Reserving> actions_;
  bool keeps_;
};

}  // namespace

FacultyPtr MakeReserver(Reservations& reservations, Domain domain, std::vector<Reserving> actions) {
  return std::make_shared<Reserver>(reservations, std::move(domain), std::move(actions));
}

}  // namespace goap::internal::inline gameplay
