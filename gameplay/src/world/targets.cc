#include "goap/targets.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "base/internal/text.h"
#include "gameplay/src/common/path_length.h"
#include "gameplay/src/common/saving.h"
#include "gameplay/src/world/current_target.h"
#include "goap/arguments.h"
#include "goap/tactics.h"

namespace goap {
namespace {

using internal::Invalid;
using internal::Quoted;

// The check of one rule.
struct TargetFinder {
  Check operator()(const Context& context) const {
    Check check = given ? given(context) : Check();
    const std::optional<glm::vec3> here = context.Locate(context.entity());
    if (!check.available || !here) return {.available = false};
    if (variable.given()) check.target = variable.Get(context);
    if (IsStillFit(context, check.target)) return {.target = context.target()};
    const std::optional<double> length = space != nullptr ? Choose(context, *here, check.target)
                                                          : Measure(context, *here, check.target);
    if (!length) return {.available = false};
    check.extra_cost += cost * *length;
    return check;
  }

  bool IsOpen(const Context& context, Entity target) const {
    return reservations == nullptr || reservations->IsOpenTo(target, context.entity());
  }

  // Whether a step that is on its way may keep its target, where the rule now gives `named`.
  bool IsStillFit(const Context& context, const Target& named) const {
    const auto* held = std::get_if<Entity>(&context.target());
    if (held != nullptr && !IsOpen(context, *held)) return false;
    if (space != nullptr) return internal::IsStillAmong(*space, tags, context);
    return named == context.target() && context.Locate(named);
  }

  // Both give the length of the path.
  std::optional<double> Choose(const Context& context, glm::vec3 here, Target& target) const {
    const std::optional<Neighbor> found = NearestByPath(
        *space, *terrain, {here, radius, tags, context.entity()}, {.range = range},
        [&](const Neighbor& candidate) {
          return IsOpen(context, candidate.entity) && !context.Avoids(candidate.entity);
        });
    if (!found) return std::nullopt;
    target = found->entity;
    return found->distance;
  }
  std::optional<double> Measure(const Context& context, glm::vec3 here,
                                const Target& target) const {
    const Axes axes = context.world()->axes();
    const std::optional<glm::vec3> there = context.Locate(target);
    const auto* entity = std::get_if<Entity>(&target);
    if (!there || !IsWithin(here, *there, radius, axes) || (entity && !IsOpen(context, *entity))) {
      return std::nullopt;
    }
    return internal::MeasurePath(*terrain, here, *there, range, axes);
  }

  std::function<Check(const Context&)> given = {};
  // Null unless the rule has tags, and unless it reserves.
  const Space* space = nullptr;
  const Reservations* reservations = nullptr;
  const Terrain* terrain = nullptr;
  Tags tags = 0;
  Setting<Target> variable = {};
  float range = 0;
  float radius = 0;
  double cost = 0;
};

// Holds a step's target for as long as the step does. Its state is a grip for each action, since
// one step's behavior may carry out other steps.
class Reserver final : public Faculty {
 public:
  Reserver(Reservations& reservations, Domain domain, std::vector<ActionId> actions)
      : Faculty({.name = "reservations"}),
        reservations_(reservations),
        domain_(std::move(domain)),
        actions_(std::move(actions)) {}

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
      const Entity held = std::exchange(grip, {}).target;
      if (held != Entity::kNone && std::ranges::count(grips, held, &Grip::target) == 0) {
        context.Write(reservations_, Reservations::ReleaseChange{held});
      }
    }
    const auto* target = std::get_if<Entity>(&context.target());
    const auto vacant = std::ranges::find(grips, Entity::kNone, &Grip::target);
    if (target == nullptr || !Reserves(action) || vacant == grips.end()) return;
    *vacant = {*target, action};
    context.Ask(reservations_, Reservations::ReserveChange{*target, action});
  }

  void Persist(RunState state, Archive& archive) const override {
    const std::span<Grip> grips = state.AsArray<Grip>(actions_.size());
    internal::ListField(archive, "grips", grips.size(), [&](Archive& part, size_t i) {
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

  bool Reserves(ActionId action) const { return std::ranges::count(actions_, action) > 0; }

  Reservations& reservations_;
  Domain domain_;
  std::vector<ActionId> actions_;
};

absl::StatusOr<TargetFinder> MakeFinder(const TargetRule& rule, const Domain& domain,
                                        const TargetOptions& options) {
  if (!domain.FindAction(rule.action)) return Invalid("there is no such action");
  if (std::ranges::count(options.rules, rule.action, &TargetRule::action) > 1) {
    return Invalid("the action has two rules");
  }
  if (!(rule.range >= 0 && rule.radius >= 0 && rule.path_cost >= 0) ||
      !std::isfinite(rule.range + rule.path_cost)) {
    return Invalid("its range, radius and cost must be 0 or more, and only the radius infinite");
  }
  if (rule.reserve && options.reservations == nullptr) {
    return Invalid("it reserves, but the options have no reservations");
  }
  TargetFinder finder = {.reservations = rule.reserve ? options.reservations : nullptr,
                         .terrain = &internal::OrOpenGround(options.terrain),
                         .range = rule.range,
                         .radius = rule.radius,
                         .cost = rule.path_cost};
  if (!rule.tags.empty()) {
    if (!rule.variable.empty()) return Invalid("it has both tags and a variable; use one");
    if (options.space == nullptr) return Invalid("it has tags, but the options have no space");
    const absl::StatusOr<Tags> tags = options.space->FindTags(rule.tags);
    if (!tags.ok()) return tags.status();
    finder.space = options.space;
    finder.tags = *tags;
  } else if (const auto entity = FindVariable<Entity>(domain, rule.variable)) {
    finder.variable = *entity;
  } else if (const auto point = FindVariable<glm::vec3>(domain, rule.variable)) {
    finder.variable = *point;
  } else if (!rule.variable.empty()) {
    return Invalid(Quoted(rule.variable), " is not a variable that holds a point or an entity");
  }
  return finder;
}

Binding& BindingOf(AgentTypeOptions& type, const std::string& action) {
  const auto found =
      std::ranges::find(type.actions, action, &std::pair<std::string, Binding>::first);
  return found != type.actions.end() ? found->second
                                     : type.actions.emplace_back(action, Binding()).second;
}

}  // namespace

absl::Status AddTargets(AgentTypeOptions& type, const Domain& domain,
                        const TargetOptions& options) {
  AgentTypeOptions extended = type;
  std::vector<ActionId> reserving;
  for (const TargetRule& rule : options.rules) {
    absl::StatusOr<TargetFinder> finder = MakeFinder(rule, domain, options);
    if (!finder.ok()) {
      return Invalid("the target of ", Quoted(rule.action), ": ", finder.status().message());
    }
    if (rule.reserve) reserving.push_back(*domain.FindAction(rule.action));
    Binding& binding = BindingOf(extended, rule.action);
    binding.range = rule.range;
    finder->given = std::move(binding.check);
    // Otherwise the game gives the check's result as data, which a callback would shut out.
    const bool chooses = finder->given || finder->space != nullptr || finder->variable.given();
    binding.check = nullptr;
    if (chooses) binding.check = *std::move(finder);
  }
  if (!reserving.empty()) {
    extended.faculties.push_back(
        std::make_shared<Reserver>(*options.reservations, domain, std::move(reserving)));
  }
  type = std::move(extended);
  return absl::OkStatus();
}

}  // namespace goap
