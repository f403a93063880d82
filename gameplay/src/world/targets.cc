#include "goap/targets.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "base/internal/text.h"
#include "gameplay/src/common/path_length.h"
#include "gameplay/src/world/current_target.h"
#include "gameplay/src/world/reserver.h"
#include "gameplay/src/world/target_world.h"
#include "goap/arguments.h"
#include "goap/tactics.h"

namespace goap {
namespace {

using internal::Invalid;
using internal::Quoted;
using internal::TargetWorld;

// The check of one rule. It keeps the target that the plan has chosen while that is fit, and else
// takes the nearest.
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
    check.travel_cost += cost * *length;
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
  const KindId kind = domain.action(*domain.FindAction(rule.action)).at;
  if (kind != KindId::kNone && !(rule.tags.empty() && rule.variable.empty())) {
    return Invalid("it is done at a ", domain.name(kind), " already; leave out tags and variable");
  }
  if (rule.keep && !rule.reserve) return Invalid("it keeps what it does not reserve; set reserve");
  if (rule.reserve && options.reservations == nullptr) {
    return Invalid("it reserves, but the options have no reservations");
  }
  TargetFinder finder = {.reservations = rule.reserve ? options.reservations : nullptr,
                         .terrain = &internal::OrOpenGround(options.terrain),
                         .range = rule.range,
                         .radius = rule.radius,
                         .cost = rule.path_cost * domain.travel_cost()};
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

// The rules, and a plain one for each other action that is done `at` an object.
std::vector<TargetRule> AllRules(const Domain& domain, std::vector<TargetRule> rules) {
  std::vector<bool> has_rule(domain.action_count());
  for (const TargetRule& rule : rules) {
    if (const std::optional<ActionId> id = domain.FindAction(rule.action))
      has_rule[Index(*id)] = true;
  }
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const ActionId id{i};
    if (!has_rule[i] && domain.action(id).at != KindId::kNone) rules.push_back({domain.name(id)});
  }
  return rules;
}

absl::StatusOr<TargetWorld::Parts> PartsOf(const Domain& domain, const TargetOptions& options) {
  TargetWorld::Parts parts = {std::vector<TargetWorld::Rule>(domain.action_count()),
                              domain.kind_count(), options.space, options.terrain};
  if (options.reservations != nullptr) {
    parts.reservations = internal::ReservationsData::Of(*options.reservations);
  }
  if (domain.kind_count() == 0) return parts;
  if (options.objects == nullptr)
    return Invalid("the domain has kinds, but the options have no objects");
  absl::StatusOr<internal::ObjectBridge> bridge =
      internal::ObjectBridge::Create(domain, *options.objects);
  if (!bridge.ok()) return bridge.status();
  parts.objects = *std::move(bridge);
  return parts;
}

// Gives the action its range and its check, and returns where it is done.
TargetWorld::Rule Bind(const TargetRule& rule, const Domain& domain, TargetFinder finder,
                       const TargetWorld::Parts& parts, Binding& binding) {
  const ActionId action = *domain.FindAction(rule.action);
  TargetWorld::Rule bound = {.site = {domain.action(action).at, finder.cost, rule.range},
                             .tags = finder.tags,
                             .radius = rule.radius,
                             .reserves = rule.reserve};
  binding.range = rule.range;
  if (bound.site.kind != KindId::kNone) {
    bound.tags = parts.objects->TagOf(bound.site.kind);
    return bound;
  }
  // Otherwise the game gives the check's result as data, which a callback would shut out.
  if (!binding.check && finder.space == nullptr && !finder.variable.given()) return bound;
  finder.given = std::move(binding.check);
  binding.check = std::move(finder);
  bound.site.kind = static_cast<KindId>(domain.kind_count() + Index(action));
  return bound;
}

}  // namespace

absl::Status AddTargets(AgentTypeOptions& type, const Domain& domain,
                        const TargetOptions& options) {
  absl::StatusOr<TargetWorld::Parts> parts = PartsOf(domain, options);
  if (!parts.ok()) return parts.status();
  AgentTypeOptions extended = type;
  std::vector<internal::Reserving> reserving;
  for (const TargetRule& rule : AllRules(domain, options.rules)) {
    absl::StatusOr<TargetFinder> finder = MakeFinder(rule, domain, options);
    if (!finder.ok()) {
      return Invalid("the target of ", Quoted(rule.action), ": ", finder.status().message());
    }
    const ActionId action = *domain.FindAction(rule.action);
    if (rule.reserve)
      reserving.push_back({action, rule.keep ? std::optional(rule.range) : std::nullopt});
    parts->rules[Index(action)] =
        Bind(rule, domain, *std::move(finder), *parts, BindingOf(extended, rule.action));
  }
  if (!reserving.empty()) {
    extended.faculties.push_back(MakeReserver(*options.reservations, domain, std::move(reserving)));
  }
  extended.objects = std::make_shared<TargetWorld>(*std::move(parts));
  type = std::move(extended);
  return absl::OkStatus();
}

}  // namespace goap
