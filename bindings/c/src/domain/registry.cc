#include "bindings/c/src/domain/registry.h"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "behaviors/internal/data.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/instance/callback_scope.h"
#include "bindings/c/src/instance/instance.h"
#include "goap/stock_behaviors.h"

namespace goap::c {
namespace {

// Whether a field of a behavior's state can hold it.
bool IsSavable(const goap_value& value, std::string_view name) {
  if (value.type == GOAP_BIG) return BigOf(value.as.big).IsFinite();
  const Datum datum = DatumOf(value, name);
  return IsPlain(datum) && internal::IsFinite(datum);
}

// A big number is saved as text, which no other field is.
Datum SavedForm(const goap_value& value) {
  return value.type == GOAP_BIG ? BigOf(value.as.big).ToString() : DatumOf(value, "state");
}

goap_value RestoredForm(const Datum& saved, const goap_value& start) {
  ListStore unused;
  if (start.type != GOAP_BIG) return ToC(saved, unused);
  return BigToC(BigNumber::Parse(std::get<std::string>(saved)).value_or(BigOf(start.as.big)));
}

// What `goap_registry_add` was given.
struct HostDefinition {
  struct Field {
    std::string name;
    goap_value start;
  };

  Instance& instance;
  // Only its flags, its callbacks and `user` may be read.
  goap_behavior_options options;
  std::vector<Parameter> parameters = {};
  std::vector<Field> state = {};
};

// Reads one argument as it is now.
using ArgumentSource = std::function<goap_value(const Context&, ListStore&)>;

ArgumentSource SourceOf(const Settings& settings, const Parameter& parameter) {
  if (parameter.accepts == Accepts::kTarget) {
    return [target = settings.Bind<Target>(parameter.name)](const Context& context, ListStore&) {
      return ToC(target.Get(context));
    };
  }
  const auto bind = [&]<typename T>(const T& /*model*/) -> ArgumentSource {
    return [setting = settings.Bind<T>(parameter.name)](const Context& context, ListStore& store) {
      return HeldToC<T>(setting.Get(context), store);
    };
  };
  return std::visit(bind, parameter.default_value);
}

// A behavior whose code is the host's. Its run state is a `Head`, followed by one `goap_value` for
// each field of the host's state.
class HostBehavior final : public Behavior {
 public:
  HostBehavior(std::shared_ptr<const HostDefinition> definition, const Settings& settings)
      : definition_(std::move(definition)) {
    for (const Parameter& parameter : definition_->parameters) {
      arguments_.push_back(SourceOf(settings, parameter));
    }
  }

  size_t run_size() const override {
    return condition() ? 0
                       : RunState::kSizeOf<Head> + definition_->state.size() * sizeof(goap_value);
  }

  void Start(Context& context, RunState run) const override {
    if (condition()) return;
    Create(run);
    if (options().start == nullptr) return;
    Invoke(context, run, [&](goap_context& given) { options().start(options().user, &given); });
  }

  Progress Update(Context& context, RunState run) const override {
    uint32_t result = GOAP_FAILURE;
    goap_time wake = GOAP_NEVER;
    Invoke(context, run,
           [&](goap_context& given) { result = options().update(options().user, &given, &wake); });
    if (result == GOAP_SUCCESS) return Progress::Success();
    if (condition()) return Progress::Failure();
    // Waking at a time that has passed would loop at one instant, so that means the next frame.
    const Time moment(std::min(wake, GOAP_NEVER));
    const bool passed = moment <= context.time();
    switch (result) {
      case GOAP_RUNNING:
        return Progress::Running();
      case GOAP_RUNNING_UNTIL:
        return passed ? Progress::Running() : Progress::RunningUntil(moment);
      case GOAP_WATCHING:
        return {.each_frame = passed, .watch = true, .wake = passed ? kNever : moment};
      default:
        return Progress::Failure();
    }
  }

  void Stop(Context& context, RunState run, Reason reason) const override {
    if (options().stop == nullptr) return;
    Invoke(context, run, [&](goap_context& given) {
      given.reason = static_cast<uint32_t>(reason);
      options().stop(options().user, &given);
    });
  }

  void Persist(Context& /*context*/, RunState run, Archive& archive) const override {
    if (condition()) return;
    if (!archive.saving()) Create(run);
    for (size_t i = 0; i < definition_->state.size(); ++i) {
      const HostDefinition::Field& field = definition_->state[i];
      // The host may have changed the type or written NaN, and the save must still be readable.
      goap_value& held = StateOf(run)[i];
      goap_value value = field.start.type == GOAP_BIG ? Widened(held, GOAP_BIG) : Narrowed(held);
      value.type = field.start.type;
      Datum datum = SavedForm(IsSavable(value, field.name) ? value : field.start);
      archive.Field(field.name, datum);
      if (!archive.saving()) held = RestoredForm(datum, field.start);
    }
  }

 private:
  struct Head {
    // Null until the first callback has looked it up.
    AgentEntry* entry = nullptr;
  };

  const goap_behavior_options& options() const { return definition_->options; }
  bool condition() const { return (options().flags & GOAP_CONDITION) != 0; }
  std::span<goap_value> StateOf(RunState run) const {
    return run.After<Head>().AsArray<goap_value>(definition_->state.size());
  }

  void Create(RunState run) const {
    run.Create<Head>();
    std::ranges::transform(
        definition_->state,
        run.After<Head>().CreateArray<goap_value>(definition_->state.size()).begin(),
        &HostDefinition::Field::start);
  }

  template <typename Call>
  void Invoke(Context& context, RunState run, Call call) const {
    AgentEntry* uncached = nullptr;
    AgentEntry*& entry = condition() ? uncached : run.As<Head>().entry;
    if (entry == nullptr) entry = &definition_->instance.EntryOf(context);
    CallbackScope callback(*entry, context, condition() ? nullptr : &context);

    ListStore store;
    absl::InlinedVector<goap_value, 8> arguments;
    for (const ArgumentSource& source : arguments_) arguments.push_back(source(context, store));
    callback.given().arguments = arguments.data();
    if (!condition()) callback.given().state = StateOf(run).data();
    call(callback.given());
  }

  std::shared_ptr<const HostDefinition> definition_;
  std::vector<ArgumentSource> arguments_;
};

std::vector<HostDefinition::Field> FieldsOf(const goap_behavior_options& options) {
  std::vector<HostDefinition::Field> fields;
  for (const goap_named& given : Items(options.state, options.state_count, "state")) {
    const std::string name(Name(given.name, "a name in state"));
    const std::string place = Cat("the field ", Quoted(name), " of state");
    if (!IsSavable(given.value, place)) {
      Fail(GOAP_BAD_ARGUMENT, place, " must be a flag, an entity, or a finite number or point");
    }
    if (std::ranges::count(fields, name, &HostDefinition::Field::name) > 0) {
      Fail(GOAP_BAD_ARGUMENT, place, " is declared twice");
    }
    fields.push_back({name, given.value});
  }
  return fields;
}

StockOptions StockOptionsOf(Instance& instance, const goap_registry_options& options,
                            WorldObject* world) {
  StockOptions stock = {.strike = StrikeOf(instance, options.strike, options.user)};
  if (world != nullptr) {
    stock.space = world->space();
    stock.terrain = world->terrain();
    stock.squads = &world->squads();
  }
  return stock;
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_registry_create(goap_instance* goap, const goap_registry_options* options,
                                          goap_registry* registry) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(registry, "registry", [&] {
      auto object = std::make_shared<RegistryObject>();
      const goap_registry_options given = Sized(options, "options");
      object->world = instance.ShareIf<WorldObject>(given.world);
      if (Flags(given.flags, GOAP_STOCK, "flags") != 0) {
        Require(AddStockBehaviors(object->registry,
                                  StockOptionsOf(instance, given, object->world.get())));
      }
      return object;
    });
  });
}

GOAP_API goap_status goap_registry_add(goap_instance* goap, goap_registry registry,
                                       const goap_behavior_options* options) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    Registry& to = instance.Get<RegistryObject>(registry).registry;
    const goap_behavior_options given = Sized(options, "options");
    const bool condition = Flags(given.flags, GOAP_CONDITION, "flags") != 0;
    RequirePointer(given.update != nullptr, "update");
    if (condition && (given.start != nullptr || given.stop != nullptr || given.state_count != 0)) {
      Fail(GOAP_BAD_ARGUMENT, "a condition has no start, no stop and no state");
    }
    const auto definition = std::make_shared<const HostDefinition>(
        HostDefinition{.instance = instance,
                       .options = given,
                       .parameters = ParametersOf(given.parameters, given.parameter_count),
                       .state = FieldsOf(given)});
    const auto create = [definition](const Settings& settings) -> absl::StatusOr<BehaviorPtr> {
      return std::make_shared<HostBehavior>(definition, settings);
    };
    Require(
        to.Add(Name(given.name, "name"),
               {.parameters = definition->parameters, .create = create, .condition = condition}),
        GOAP_BAD_ARGUMENT);
  });
}

}  // extern "C"
}  // namespace goap::c
