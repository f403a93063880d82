// Gives each of the host's declarations the shape that it has in a domain file.

#include <concepts>
#include <memory>
#include <utility>

#include "behaviors/internal/data.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/domain/builder.h"
#include "bindings/c/src/instance/instance.h"
#include "formats/internal/characters.h"
#include "formats/internal/type_names.h"

namespace goap::c {
namespace {

template <typename T>
Element ElementOf(const T& value) {
  if constexpr (internal::kIsList<T>) {
    Element list = {.kind = Element::Kind::kList};
    for (const typename T::value_type& entry : value) list.children.push_back(ElementOf(entry));
    return list;
  } else if constexpr (std::same_as<T, std::string>) {
    return Element::Scalar(value);
  } else if constexpr (std::same_as<T, Entity>) {
    return Element::Scalar(Cat(ToC(value)));
  } else {
    // A real must not pass for a whole number.
    const std::string text = ToString(Datum(value));
    const bool plain = text.find_first_not_of("-0123456789") == std::string::npos;
    return Element::Scalar(std::same_as<T, double> && plain ? text + ".0" : text);
  }
}

// The body of one declaration. Whatever has its default is left out.
class Mapping {
 public:
  Mapping& Child(std::string_view key, Element value) {
    element_.Put(key, std::move(value));
    return *this;
  }
  Mapping& Put(std::string_view key, const Datum& datum) {
    return Child(key, std::visit([](const auto& value) { return ElementOf(value); }, datum));
  }
  Mapping& Value(std::string_view key, const goap_value& value) {
    if (value.type == GOAP_BIG) return Put(key, BigOf(value.as.big).ToString());
    return value.type == GOAP_NONE ? *this : Put(key, DatumOf(value, key));
  }
  Mapping& Words(std::string_view key, const char* text) {
    const std::string_view words = Text(text, key);
    return words.empty() ? *this : Put(key, std::string(words));
  }
  Mapping& Entries(std::string_view key, const char* text) {
    std::vector<std::string> entries = List(text, key);
    return entries.empty() ? *this : Put(key, std::move(entries));
  }
  Mapping& Flag(std::string_view key, uint32_t bit) { return bit == 0 ? *this : Put(key, true); }
  Mapping& Type(const Datum& model) {
    return Put("type", std::string(internal::kTypeNames[model.index()]));
  }
  Mapping& Node(std::string_view key, BuilderObject& builder, uint32_t node) {
    return node == 0 ? *this : Child(key, builder.TakeNode(node));
  }
  Mapping& Parameters(const goap_parameter* parameters, uint32_t count) {
    Mapping all;
    for (const Parameter& parameter : ParametersOf(parameters, count)) {
      Mapping one;
      parameter.accepts == Accepts::kTarget
          ? one.Put("type", std::string(internal::kTargetTypeName))
          : one.Type(parameter.default_value);
      if (!parameter.required) one.Put("default", parameter.default_value);
      all.Child(parameter.name, one.End());
    }
    return count == 0 ? *this : Child("parameters", all.End());
  }

  Element End(std::string label = {}) {
    element_.label = std::move(label);
    return std::move(element_);
  }

 private:
  Element element_;
};

Element TransitionOf(const goap_transition& transition, size_t index) {
  constexpr const char* kResults[] = {"", "success", "failure", "either"};
  return Mapping()
      .Entries("from", transition.from)
      .Words("to", transition.to)
      .Entries("when", transition.when)
      .Words("on", transition.on)
      .Words("after", kResults[AtMost(transition.after, GOAP_AFTER_EITHER, "after")])
      .End(Cat("transition ", index));
}

// Of a fact that is no choice.
goap_value StartOfFact(const goap_fact_options& fact) {
  if (fact.start.type != GOAP_NONE) return fact.start;
  if (!Text(fact.rate, "rate").empty()) return {.type = GOAP_REAL};
  if (!Text(fact.cap, "cap").empty()) return {.type = GOAP_WHOLE};
  return {.type = GOAP_FLAG};
}

Element OutcomesOf(const goap_action_options& action) {
  Element outcomes = {.kind = Element::Kind::kList};
  for (const goap_outcome& outcome :
       SizedItems(action.outcomes, action.outcome_count, "outcomes")) {
    Flags(outcome.flags, 0, "an outcome's flags");
    Mapping body;
    body.Words("chance", outcome.chance).Entries("effects", outcome.effects);
    outcomes.children.push_back(body.End(Cat("outcome ", outcomes.children.size())));
  }
  return outcomes;
}

Mapping StageOf(const goap_job_stage& stage) {
  Mapping body;
  body.Entries("wants", stage.wants).Words("becomes", stage.becomes);
  body.Flag("removes", Flags(stage.flags, GOAP_REMOVES, "a stage's flags"));
  return body;
}

// From text such as "failed attack by 0.25".
Element CausesOf(const char* text) {
  Element causes = {.kind = Element::Kind::kList};
  for (const std::string& entry : List(text, "raised_by")) {
    std::string_view rest = entry;
    const auto word = [&] {
      const std::string_view first = rest.substr(0, rest.find(' '));
      rest = internal::Trimmed(rest.substr(first.size()));
      return std::string(first);
    };
    const std::string event = word();
    const std::string name = word();
    Mapping cause;
    cause.Put(event, name);
    if (name.empty() || (!rest.empty() && word() != "by")) {
      Fail(GOAP_BAD_ARGUMENT, "raised_by has ", Quoted(entry), "; write EVENT NAME by AMOUNT");
    }
    causes.children.push_back(cause.Words("by", std::string(rest).c_str()).End());
  }
  return causes;
}

// Runs `declare` on the builder and its options, once both are known to be sound.
template <typename Options, typename Declare>
goap_status Add(goap_instance* goap, const char* function, goap_builder builder,
                const Options* options, Declare declare) {
  return Call(goap, function, [&](Instance& instance) {
    instance.RequireIdle();
    BuilderObject& object = instance.Get<BuilderObject>(builder);
    const Options given = Sized(options, "options");
    declare(object, Name(given.name, "name"), given);
  });
}

}  // namespace

extern "C" {

GOAP_API goap_status goap_builder_create(goap_instance* goap, goap_builder* builder) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(builder, "builder", [] { return std::make_shared<BuilderObject>(); });
  });
}

GOAP_API goap_status goap_builder_add_fact(goap_instance* goap, goap_builder builder,
                                           const goap_fact_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    const uint32_t flags = Flags(given.flags, GOAP_SHARED | GOAP_CLAMP, "flags");
    const std::vector<std::string> one_of = List(given.one_of, "one_of");
    Mapping body;
    if (given.start.type == GOAP_CHOICE && !one_of.empty()) {
      const auto last = static_cast<uint32_t>(one_of.size() - 1);
      body.Put("start", one_of[AtMost(given.start.as.choice, last, "start")]);
    } else if (!one_of.empty()) {
      body.Value("start", given.start);
    } else if (given.start.type == GOAP_BIG) {
      body.Words("type", "big").Value("start", given.start);
    } else {
      const Datum start = DatumOf(StartOfFact(given), "start");
      body.Type(start).Put("start", start);
    }
    body.Entries("one_of", given.one_of).Value("min", given.min).Value("max", given.max);
    body.Flag("clamp", flags & GOAP_CLAMP).Flag("shared", flags & GOAP_SHARED);
    body.Words("rate", given.rate).Words("cap", given.cap);
    object.Declare(BuilderObject::kFacts, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_derived(goap_instance* goap, goap_builder builder,
                                              const goap_derived_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Flags(given.flags, 0, "flags");
    object.Declare(BuilderObject::kDerived, name, Mapping().Words("is", given.expression).End());
  });
}

GOAP_API goap_status goap_builder_add_variable(goap_instance* goap, goap_builder builder,
                                               const goap_variable_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    const uint32_t flags = Flags(given.flags, GOAP_SHARED | GOAP_CHANNEL, "flags");
    const Datum start = given.start.type == GOAP_NONE ? false : DatumOf(given.start, "start");
    object.Declare(
        (flags & GOAP_CHANNEL) != 0 ? BuilderObject::kChannels : BuilderObject::kBlackboard, name,
        Mapping().Type(start).Put("start", start).Flag("shared", flags & GOAP_SHARED).End());
  });
}

GOAP_API goap_status goap_builder_add_action(goap_instance* goap, goap_builder builder,
                                             const goap_action_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    const uint32_t flags = Flags(
        given.flags, GOAP_COMMITTED | GOAP_ONLINE_ONLY | GOAP_REFILLS | GOAP_RESETS | GOAP_REMOVES,
        "flags");
    Mapping body;
    body.Words("cost", given.cost).Words("duration", given.duration);
    body.Entries("needs", given.needs).Entries("effects", given.effects);
    body.Entries("expects", given.expects).Words("behavior", given.behavior);
    body.Entries("keep_while", given.keep_while);
    body.Words("at", given.at).Words("becomes", given.becomes).Words("same_as", given.same_as);
    body.Flag("removes", flags & GOAP_REMOVES);
    body.Flag("committed", flags & GOAP_COMMITTED).Flag("refills", flags & GOAP_REFILLS);
    if ((flags & GOAP_ONLINE_ONLY) != 0) body.Put("offline", false);
    if (given.outcome_count > 0) body.Child("outcomes", OutcomesOf(given));
    if (List(given.keep, "keep").empty()) {
      body.Flag("reset", flags & GOAP_RESETS);
    } else if ((flags & GOAP_RESETS) != 0) {
      body.Child("reset", Mapping().Entries("keep", given.keep).End());
    } else {
      Fail(GOAP_BAD_ARGUMENT, Quoted(name), " has facts to keep, but is not one that resets");
    }
    object.Declare(BuilderObject::kActions, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_goal(goap_instance* goap, goap_builder builder,
                                           const goap_goal_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Mapping body;
    Flags(given.flags, GOAP_ONCE | GOAP_LEAST_TIME, "flags");
    body.Flag("once", (given.flags & GOAP_ONCE) != 0).Words("maximize", given.maximize);
    if ((given.flags & GOAP_LEAST_TIME) != 0) body.Words("minimize", "time");
    body.Entries("when", given.when).Entries("keep_while", given.keep_while);
    body.Entries("wants", given.wants).Words("priority", given.priority);
    object.Declare(BuilderObject::kGoals, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_timer(goap_instance* goap, goap_builder builder,
                                            const goap_timer_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Mapping body;
    if (Text(given.period, "period").empty()) {
      body.Put("every", ToSeconds(Time(given.every)));
    } else if (given.every == 0) {
      body.Words("every", given.period);
    } else {
      Fail(GOAP_BAD_ARGUMENT, "give either every or period");
    }
    body.Entries("when", given.when).Entries("effects", given.effects);
    body.Flag("shared", Flags(given.flags, GOAP_SHARED, "flags"));
    object.Declare(BuilderObject::kTimers, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_mood(goap_instance* goap, goap_builder builder,
                                           const goap_mood_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Flags(given.flags, 0, "flags");
    Mapping body;
    const Mood usual;
    body.Put("half_life",
             ToSeconds(TimeAmount(given.half_life, Seconds(usual.half_life), "half_life")));
    body.Put("threshold", Amount(given.threshold, usual.threshold, "threshold"));
    body.Put("speed", Amount(given.speed, usual.speed, "speed"));
    body.Child("raised_by", CausesOf(given.raised_by));
    object.Declare(BuilderObject::kMoods, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_kind(goap_instance* goap, goap_builder builder,
                                           const char* name) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    instance.Get<BuilderObject>(builder).Declare(BuilderObject::kKinds, Name(name, "name"), {});
  });
}

GOAP_API goap_status goap_builder_add_job(goap_instance* goap, goap_builder builder,
                                          const goap_job_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    const auto stages = SizedItems(given.stages, given.stage_count, "stages");
    if (stages.empty()) Fail(GOAP_BAD_ARGUMENT, Quoted(name), " has no stages");
    Mapping body = StageOf(stages.front());
    Element later = {.kind = Element::Kind::kList};
    for (size_t i = 1; i < stages.size(); ++i) {
      later.children.push_back(StageOf(stages[i]).End(Cat("stage ", i)));
    }
    body.Child("then", std::move(later)).Words("at", given.at).Entries("when", given.when);
    body.Put("priority", given.priority).Put("share", Amount(given.share, Job().share, "share"));
    object.Declare(BuilderObject::kJobs, name, body.End());
  });
}

GOAP_API goap_status goap_builder_set_travel_cost(goap_instance* goap, goap_builder builder,
                                                  double cost) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    instance.Get<BuilderObject>(builder).SetTravelCost(ElementOf(Amount(cost, 0, "cost")));
  });
}

GOAP_API goap_status goap_builder_set_away(goap_instance* goap, goap_builder builder,
                                           const goap_away_options* options) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    BuilderObject& object = instance.Get<BuilderObject>(builder);
    const goap_away_options given = Sized(options, "options");
    Flags(given.flags, 0, "flags");
    Mapping rules;
    rules.Words("flag", given.flag).Words("limit", given.limit);
    object.SetAway(rules.End("the rules for time away"));
  });
}

GOAP_API goap_status goap_builder_add_rename(goap_instance* goap, goap_builder builder,
                                             const char* former, const char* present) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    instance.Get<BuilderObject>(builder).Declare(BuilderObject::kRenames, Name(former, "former"),
                                                 Element::Scalar(Name(present, "present")));
  });
}

GOAP_API goap_status goap_builder_add_node(goap_instance* goap, goap_builder builder,
                                           uint32_t parent, const char* kind,
                                           const goap_named* arguments, uint32_t count,
                                           uint32_t* node) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    BuilderObject& object = instance.Get<BuilderObject>(builder);
    Mapping body;
    for (const goap_named& argument : Items(arguments, count, "arguments")) {
      const std::string_view name = Name(argument.name, "an argument's name");
      body.Put(name, DatumOf(argument.value, name));
    }
    const uint32_t number = object.AddNode(parent, Name(kind, "kind"), body.End());
    if (node != nullptr) *node = number;
  });
}

GOAP_API goap_status goap_builder_add_tree(goap_instance* goap, goap_builder builder,
                                           const goap_tree_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Flags(given.flags, 0, "flags");
    Mapping body;
    body.Parameters(given.parameters, given.parameter_count).Node("root", object, given.root);
    object.Declare(BuilderObject::kTrees, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_machine(goap_instance* goap, goap_builder builder,
                                              const goap_machine_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Mapping states;
    for (const goap_machine_state& state : SizedItems(given.states, given.state_count, "states")) {
      const std::string_view state_name = Name(state.name, "a state's name");
      Mapping body;
      body.Flag("final", Flags(state.flags, GOAP_FINAL, "a state's flags"));
      body.Node("enter", object, state.enter).Node("update", object, state.update);
      body.Node("exit", object, state.exit);
      states.Child(state_name, body.End(Cat("the state ", Quoted(state_name))));
    }
    Element transitions = {.kind = Element::Kind::kList};
    for (const goap_transition& transition :
         SizedItems(given.transitions, given.transition_count, "transitions")) {
      transitions.children.push_back(TransitionOf(transition, transitions.children.size()));
    }
    Mapping body;
    body.Words("start", given.start).Words("variable", given.variable);
    body.Parameters(given.parameters, given.parameter_count);
    body.Child("states", states.End()).Child("transitions", std::move(transitions));
    object.Declare(BuilderObject::kMachines, name, body.End());
  });
}

}  // extern "C"
}  // namespace goap::c
