// Writes each of the host's declarations as a domain file has it.

#include <concepts>
#include <memory>
#include <utility>

#include "behaviors/internal/data.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/domain/builder.h"
#include "bindings/c/src/instance/instance.h"
#include "formats/internal/characters.h"
#include "formats/internal/json_writer.h"
#include "formats/internal/type_names.h"

namespace goap::c {
namespace {

using internal::JsonWriter;

template <typename T>
void WriteEntry(const T& value, JsonWriter& json) {
  if constexpr (internal::kIsList<T>) {
    json.BeginArray();
    for (const typename T::value_type& entry : value) WriteEntry(entry, json);
    json.EndArray();
  } else if constexpr (std::same_as<T, std::string>) {
    json.String(value);
  } else if constexpr (std::same_as<T, Entity>) {
    json.String(Cat(ToC(value)));
  } else {
    // A real must not pass for a whole number.
    const std::string text = ToString(Datum(value));
    const bool plain = text.find_first_not_of("-0123456789") == std::string::npos;
    json.String(std::same_as<T, double> && plain ? text + ".0" : text);
  }
}

// The body of one declaration. Whatever has its default is left out.
class Mapping {
 public:
  Mapping() { json_.BeginObject(); }

  Mapping& Put(std::string_view key, const Datum& datum) {
    std::visit([&](const auto& value) { WriteEntry(value, json_.Key(key)); }, datum);
    return *this;
  }
  Mapping& Value(std::string_view key, const goap_value& value) {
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
  Mapping& Json(std::string_view key, std::string_view json) {
    json_.Key(key).Token(json);
    return *this;
  }
  Mapping& Parameters(const goap_parameter* parameters, uint32_t count) {
    Mapping all;
    for (const Parameter& parameter : ParametersOf(parameters, count)) {
      Mapping one;
      parameter.accepts == Accepts::kTarget
          ? one.Put("type", std::string(internal::kTargetTypeName))
          : one.Type(parameter.default_value);
      if (!parameter.required) one.Put("default", parameter.default_value);
      all.Json(parameter.name, one.End());
    }
    return count == 0 ? *this : Json("parameters", all.End());
  }

  std::string End() { return json_.EndObject().text(); }

 private:
  JsonWriter json_;
};

// The body of a tree or a machine, whose parts have lines of their own.
class LongMapping {
 public:
  explicit LongMapping(BuilderObject& builder) : builder_(builder) {}

  void Node(Mapping& body, std::string_view key, uint32_t node) {
    if (node == 0) return;
    const Passage passage = builder_.TakeNode(node);
    body.Json(key, passage.json);
    locations_.insert(locations_.end(), passage.places.begin(), passage.places.end());
  }
  std::string Line(std::string place) {
    locations_.push_back(std::move(place));
    return "\n";
  }

  const std::vector<std::string>& places() const { return locations_; }

 private:
  BuilderObject& builder_;
  std::vector<std::string> locations_;
};

std::string TransitionToJson(const goap_transition& transition) {
  constexpr const char* kResults[] = {"", "success", "failure", "either"};
  return Mapping()
      .Entries("from", transition.from)
      .Words("to", transition.to)
      .Entries("when", transition.when)
      .Words("on", transition.on)
      .Words("after", kResults[AtMost(transition.after, GOAP_AFTER_EITHER, "after")])
      .End();
}

// From text such as "failed attack by 0.25".
std::string CausesToJson(const char* text) {
  std::string causes;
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
    causes += Cat(causes.empty() ? "" : ",", cause.Words("by", std::string(rest).c_str()).End());
  }
  return Cat("[", causes, "]");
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
    } else {
      const Datum start = given.start.type == GOAP_NONE ? false : DatumOf(given.start, "start");
      body.Type(start).Put("start", start);
    }
    body.Entries("one_of", given.one_of).Value("min", given.min).Value("max", given.max);
    body.Flag("clamp", flags & GOAP_CLAMP).Flag("shared", flags & GOAP_SHARED);
    object.Declare(BuilderObject::kFacts, name, body.End());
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
    const uint32_t flags =
        Flags(given.flags, GOAP_COMMITTED | GOAP_ONLINE_ONLY | GOAP_REFILLS, "flags");
    Mapping body;
    body.Words("cost", given.cost).Words("duration", given.duration);
    body.Entries("needs", given.needs).Entries("effects", given.effects);
    body.Entries("expects", given.expects).Words("behavior", given.behavior);
    body.Entries("keep_while", given.keep_while);
    body.Flag("committed", flags & GOAP_COMMITTED).Flag("refills", flags & GOAP_REFILLS);
    if ((flags & GOAP_ONLINE_ONLY) != 0) body.Put("offline", false);
    object.Declare(BuilderObject::kActions, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_goal(goap_instance* goap, goap_builder builder,
                                           const goap_goal_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Flags(given.flags, 0, "flags");
    Mapping body;
    body.Entries("when", given.when).Entries("keep_while", given.keep_while);
    body.Entries("wants", given.wants).Words("priority", given.priority);
    object.Declare(BuilderObject::kGoals, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_timer(goap_instance* goap, goap_builder builder,
                                            const goap_timer_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    Mapping body;
    body.Put("every", ToSeconds(Time(given.every)));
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
    body.Json("raised_by", CausesToJson(given.raised_by));
    object.Declare(BuilderObject::kMoods, name, body.End());
  });
}

GOAP_API goap_status goap_builder_add_rename(goap_instance* goap, goap_builder builder,
                                             const char* former, const char* present) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    instance.Get<BuilderObject>(builder).Declare(BuilderObject::kRenames, Name(former, "former"),
                                                 JsonText(Name(present, "present")));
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
    LongMapping parts(object);
    body.Parameters(given.parameters, given.parameter_count);
    parts.Node(body, "root", given.root);
    object.Declare(BuilderObject::kTrees, name, body.End(), parts.places());
  });
}

GOAP_API goap_status goap_builder_add_machine(goap_instance* goap, goap_builder builder,
                                              const goap_machine_options* options) {
  return Add(goap, __func__, builder, options, [](auto& object, auto name, const auto& given) {
    LongMapping parts(object);
    std::string states;
    for (const goap_machine_state& state : SizedItems(given.states, given.state_count, "states")) {
      const std::string_view state_name = Name(state.name, "a state's name");
      states += Cat(states.empty() ? "" : ",", parts.Line(Cat("the state ", Quoted(state_name))));
      Mapping body;
      body.Flag("final", Flags(state.flags, GOAP_FINAL, "a state's flags"));
      parts.Node(body, "enter", state.enter);
      parts.Node(body, "update", state.update);
      parts.Node(body, "exit", state.exit);
      states += Cat(JsonText(state_name), ": ", body.End());
    }
    std::string transitions;
    int number = 0;
    for (const goap_transition& transition :
         SizedItems(given.transitions, given.transition_count, "transitions")) {
      transitions += Cat(number == 0 ? "" : ",", parts.Line(Cat("transition ", number)));
      transitions += TransitionToJson(transition);
      ++number;
    }
    Mapping body;
    body.Words("start", given.start).Words("variable", given.variable);
    body.Parameters(given.parameters, given.parameter_count);
    body.Json("states", Cat("{", states, "}")).Json("transitions", Cat("[", transitions, "]"));
    object.Declare(BuilderObject::kMachines, name, body.End(), parts.places());
  });
}

}  // extern "C"
}  // namespace goap::c
