#include "bindings/c/src/agent_type/agent_type.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "bindings/c/src/agent_type/faculties.h"
#include "bindings/c/src/agent_type/reported_step.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/callback_scope.h"
#include "bindings/c/src/instance/instance.h"
#include "goap/combat.h"
#include "goap/goal_behaviors.h"
#include "goap/targets.h"

namespace goap::c {
namespace {

// Null for a null name.
BehaviorPtr BehaviorNamed(const DomainObject& domain, const char* name, std::string_view field) {
  if (name == nullptr) return nullptr;
  const Registry& registry = domain.registry->registry;
  const bool defined = domain.library.definitions().contains(Name(name, field));
  absl::StatusOr<BehaviorPtr> behavior =
      defined || registry.kinds().empty() ? domain.library.Compile(name, domain.domain(), registry)
                                          : registry.Create(name);
  if (!behavior.ok()) Fail(GOAP_BAD_CONTENT, field, ": ", behavior.status().message());
  return *std::move(behavior);
}

Binding AttackOf(Instance& instance, const WorldObject& world, const goap_binding& given) {
  RequirePointer(given.strike != nullptr, "strike");
  world.RequireQuery("enemies");
  const Tags enemies =
      Take(world.space()->FindTags(Text(given.enemies, "enemies")), GOAP_BAD_ARGUMENT);
  return AttackNearestEnemy({.space = world.space(),
                             .enemies = enemies,
                             .strike = StrikeOf(instance, given.strike, given.user),
                             .range = Amount(given.range, AttackOptions().range, "range"),
                             .swing = TimeAmount(given.swing, AttackOptions().swing, "swing")});
}

void RequireAtMostOne(std::initializer_list<bool> given, std::string_view names) {
  if (std::ranges::count(given, true) > 1) Fail(GOAP_BAD_ARGUMENT, "give at most one of ", names);
}

void AddCallbacks(Instance& instance, const goap_binding& given, Binding& binding) {
  if (given.check != nullptr) {
    // The stock check, if there is one, runs first, and the host's starts from its target.
    binding.check = [&instance, stock = std::move(binding.check), check = given.check,
                     user = given.user](const Context& context) {
      const Check first = stock ? stock(context) : Check();
      if (!first.available) return first;
      goap_check result = {.target = ToC(first.target), .available = 1};
      check(user, &CallbackScope(instance.EntryOf(context), context, nullptr).given(), &result);
      return CheckOf(result).value_or(Check{.available = false});
    };
  }
  if (given.outcome != nullptr) {
    binding.outcome = [&instance, outcome = given.outcome, user = given.user](Context& context) {
      CallbackScope scope(instance.EntryOf(context), context, &context);
      return outcome(user, &scope.given()) != 0;
    };
  }
}

Binding BindingOf(Instance& instance, const DomainObject& domain, WorldObject* world,
                  const goap_binding& given) {
  const uint32_t flags =
      Flags(given.flags, GOAP_REPORTED | GOAP_RESERVE | GOAP_KEEP_TARGET, "flags");
  const bool flees = given.safe_zone.type != GOAP_NONE;
  const bool reported = (flags & GOAP_REPORTED) != 0;
  RequireAtMostOne(
      {flees, given.tags != nullptr, given.variable != nullptr, given.enemies != nullptr},
      "safe_zone, tags, variable and enemies");
  RequireAtMostOne({reported, given.behavior != nullptr, given.enemies != nullptr},
                   "GOAP_REPORTED, behavior and enemies");
  Binding binding;
  if (given.enemies != nullptr) {
    binding = AttackOf(instance, NeededWorld(world, "enemies"), given);
  } else if (flees) {
    const std::optional<Target> zone = TargetOf(given.safe_zone);
    if (!zone) Fail(GOAP_BAD_ARGUMENT, "safe_zone must be a point or an entity");
    binding = FleeToSafeZone(
        {.safe_zone = *zone, .range = Amount(given.range, FleeOptions().range, "range")});
  } else if (given.range != 0) {
    binding.range = Amount(given.range, 0, "range");
  }
  // An unknown action is reported when the type is made.
  const ActionId action = domain.domain().FindAction(given.action).value_or(ActionId::kNone);
  if (reported) binding.behavior = MakeReportedStep(instance, action);
  if (given.behavior != nullptr)
    binding.behavior = BehaviorNamed(domain, given.behavior, "behavior");
  if (given.offline_behavior != nullptr) {
    binding.offline_behavior = BehaviorNamed(domain, given.offline_behavior, "offline_behavior");
  }
  AddCallbacks(instance, given, binding);
  return binding;
}

// Nothing if the binding leaves the target to a check.
std::optional<TargetRule> TargetRuleOf(const goap_binding& given, const Domain& domain,
                                       WorldObject* world) {
  const std::optional<ActionId> action = domain.FindAction(given.action);
  const KindId kind = action ? domain.action(*action).at : KindId::kNone;
  if (kind != KindId::kNone && (given.safe_zone.type != GOAP_NONE || given.enemies != nullptr)) {
    Fail(GOAP_BAD_ARGUMENT, "it is done at a ", domain.name(kind),
         " already; leave out safe_zone and enemies");
  }
  const bool reserves = (given.flags & GOAP_RESERVE) != 0;
  const bool keeps = (given.flags & GOAP_KEEP_TARGET) != 0;
  if (keeps && !reserves) Fail(GOAP_BAD_ARGUMENT, "GOAP_KEEP_TARGET needs GOAP_RESERVE");
  if (given.tags != nullptr || reserves) {
    NeededWorld(world, reserves ? "GOAP_RESERVE" : "tags");
  } else if (given.variable == nullptr && kind == KindId::kNone) {
    return std::nullopt;
  }
  const TargetRule usual;
  return TargetRule{.action = given.action,
                    .tags = std::string(Text(given.tags, "tags")),
                    .variable = std::string(Text(given.variable, "variable")),
                    .range = Amount(given.range, usual.range, "range"),
                    .radius = Amount(given.radius, usual.radius, "radius"),
                    .path_cost = Amount(given.path_cost, usual.path_cost, "path_cost"),
                    .reserve = reserves,
                    .keep = keeps};
}

void Bind(Instance& instance, const DomainObject& domain, WorldObject* world, Objects* objects,
          std::span<const goap_binding> bindings, AgentTypeOptions& type) {
  TargetOptions targets = {.objects = objects};
  for (const goap_binding& given : bindings) {
    const std::string action(Name(given.action, "a binding's action"));
    try {
      type.actions.emplace_back(action, BindingOf(instance, domain, world, given));
      if (std::optional<TargetRule> rule = TargetRuleOf(given, domain.domain(), world)) {
        targets.rules.push_back(*std::move(rule));
      }
    } catch (Error& error) {
      error.message = Cat("the binding of ", Quoted(action), ": ", error.message);
      throw;
    }
  }
  if (targets.rules.empty() && objects == nullptr) return;
  if (world != nullptr) {
    for (const TargetRule& rule : targets.rules) {
      if (!rule.tags.empty()) world->RequireQuery(Cat("the tags of ", Quoted(rule.action)));
    }
    targets.space = world->space();
    targets.terrain = world->terrain();
    targets.reservations = &world->reservations();
  }
  Require(AddTargets(type, domain.domain(), targets), GOAP_BAD_ARGUMENT);
}

BehaviorPtr RootOf(const DomainObject& domain, const goap_agent_type_options& options) {
  if (options.root == nullptr) {
    return ChooseGoal({.idle = BehaviorNamed(domain, options.idle, "idle"),
                       .margin = Amount(options.margin, 0, "margin")});
  }
  if (options.idle != nullptr || options.margin != 0) {
    Fail(GOAP_BAD_ARGUMENT, "idle and margin are for a type without a root");
  }
  std::vector<BehaviorPtr> roots;
  for (const std::string& name : List(options.root, "root")) {
    roots.push_back(BehaviorNamed(domain, name.c_str(), "root"));
  }
  if (roots.empty()) Fail(GOAP_BAD_ARGUMENT, "root is empty");
  return roots.size() == 1 ? roots.front() : ByLevel(std::move(roots));
}

// The one world that the options, the registry and the objects have, or null if none has any.
std::shared_ptr<WorldObject> CommonWorld(std::shared_ptr<WorldObject> world,
                                         const DomainObject& domain, const ObjectsObject* objects) {
  const auto join = [&](const std::shared_ptr<WorldObject>& other, std::string_view owner) {
    if (world == nullptr) world = other;
    if (other == nullptr || other == world) return;
    Fail(GOAP_BAD_ARGUMENT, "the world is not that of ", owner);
  };
  join(domain.registry->world, "the domain's registry");
  if (objects != nullptr) join(objects->world, "the objects");
  return world;
}

std::shared_ptr<TypeObject> MakeType(Instance& instance, const goap_agent_type_options& options) {
  const std::shared_ptr<const DomainObject> domain = instance.Share<DomainObject>(options.domain);
  const auto objects = instance.ShareIf<ObjectsObject>(options.objects);
  const auto jobs = instance.ShareIf<JobBoardObject>(options.jobs);
  const std::shared_ptr<WorldObject> world =
      CommonWorld(instance.ShareIf<WorldObject>(options.world), *domain, objects.get());
  if (objects == nullptr && (jobs != nullptr || domain->domain().kind_count() > 0)) {
    Fail(GOAP_BAD_ARGUMENT, "the type has no objects, which are needed by ",
         jobs != nullptr ? "jobs" : "the domain's kinds");
  }

  AgentTypeOptions type = {
      .registry = &domain->registry->registry,
      .library = &domain->library,
      .sensed = List(options.sensed, "sensed"),
      .root = RootOf(*domain, options),
      .mode = EnumOf(options.mode, Mode::kFast, "mode"),
      .faculties = FacultiesOf(instance, options, domain->domain(), world.get())};
  if (jobs != nullptr) type.jobs = &jobs->board;
  if (options.sense != nullptr) type.sense = SenseOf(instance, options.sense, options.user);
  type.speed = Amount(options.speed, type.speed, "speed");
  type.budget.expansions = Amount(options.expansions, type.budget.expansions, "expansions");
  type.check_retry = TimeAmount(options.check_retry, type.check_retry, "check_retry");
  BackOff& wait = type.back_off;
  wait = {TimeAmount(options.back_off_first, wait.first, "back_off_first"),
          TimeAmount(options.back_off_max, wait.max, "back_off_max"),
          TimeAmount(options.back_off_half_life, wait.half_life, "back_off_half_life"),
          TimeAmount(options.back_off_expects, wait.expects, "back_off_expects")};
  const auto bindings = SizedItems(options.actions, options.action_count, "actions");
  Bind(instance, *domain, world.get(), objects != nullptr ? &objects->objects : nullptr, bindings,
       type);

  return std::make_shared<TypeObject>(TypeObject{
      .name = std::string(options.name != nullptr ? Name(options.name, "name") : "agent"),
      .domain = domain,
      .world = world,
      .objects = objects,
      .jobs = jobs,
      .type = Take(AgentType::Create(domain->tables.Complete(), std::move(type))),
      .reports = std::ranges::any_of(bindings, [](const goap_binding& binding) {
        return (binding.flags & GOAP_REPORTED) != 0;
      })});
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_agent_type_create(goap_instance* goap,
                                            const goap_agent_type_options* options,
                                            goap_agent_type* type) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(type, "type", [&] { return MakeType(instance, Sized(options, "options")); });
  });
}

GOAP_API goap_status goap_agent_type_warnings(goap_instance* goap, goap_agent_type type,
                                              const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    result = instance.returned().Keep(
        absl::StrJoin(instance.Get<TypeObject>(type).type.warnings(), "\n"));
  });
}

}  // extern "C"
}  // namespace goap::c
