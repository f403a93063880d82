#include "formats/src/traces/trace_json.h"

#include <cmath>
#include <string_view>
#include <variant>

#include "formats/internal/planner_json.h"

namespace goap::internal::inline formats {
namespace {

// These names are a contract. The switch makes the compiler ask for one with each new enumerator.
// clang-format off
std::string_view EventName(EventKind kind) {
  using enum EventKind;
  switch (kind) {
    case kGoalChosen:  return "goal_chosen";
    case kGoalReached: return "goal_reached";
    case kGoalDropped: return "goal_dropped";
    case kNoPlan:      return "no_plan";
    case kPlanMade:    return "plan_made";
    case kStepStarted: return "step_started";
    case kStepCompleted:   return "step_completed";
    case kStepFailed:  return "step_failed";
    case kStepStopped: return "step_stopped";
    case kBackedOff:   return "backed_off";
    case kTapped:      return "tapped";
    case kIdle:        return "idle";
    case kLoop:        return "loop";
    case kMessage:     return "message";
    case kCommand:     return "command";
    case kNoBody:      return "no_body";
  }
  return {};
}
// clang-format on

class OutlineWriter {
 public:
  OutlineWriter(const Schema& schema, JsonWriter& json) : schema_(schema), json_(json) {}

  void Write(const Tree& tree) { Write(tree.root, json_.Key("root")); }

  void Write(const Machine& machine) {
    if (!machine.start.empty()) json_.Key("start").String(machine.start);
    json_.Key("states").BeginObject();
    for (const MachineState& state : machine.states) {
      json_.Key(state.name).BeginObject();
      if (state.enter) Write(*state.enter, json_.Key("enter"));
      if (state.update) Write(*state.update, json_.Key("update"));
      if (state.exit) Write(*state.exit, json_.Key("exit"));
      if (state.final) json_.Key("final").Bool(true);
      WritePosition(state.position);
      json_.EndObject();
    }
    json_.EndObject().Key("transitions").BeginArray();
    for (const Transition& transition : machine.transitions) Write(transition);
    json_.EndArray();
  }

 private:
  void Write(const TreeNode& node, JsonWriter& json) {
    json.BeginObject().Key(node.kind).BeginObject();
    for (const auto& [name, argument] : node.arguments) json.Key(name).String(Text(argument));
    json.EndObject();
    WritePosition(node.position);
    if (!node.children.empty()) {
      json.Key("do").BeginArray();
      for (const TreeNode& child : node.children) Write(child, json);
      json.EndArray();
    }
    json.EndObject();
  }

  void Write(const Transition& transition) {
    constexpr std::string_view kResults[] = {"", "success", "failure", "either"};
    json_.BeginObject().Key("to").String(transition.to);
    if (!transition.from.empty()) json_.Key("from").String(transition.from);
    if (transition.on) json_.Key("on").String(Text(*transition.on));
    if (transition.after != After::kNothing) {
      json_.Key("after").String(kResults[Index(transition.after)]);
    }
    json_.Key("when").BeginArray();
    for (const Expr& condition : transition.when) json_.String(Text(condition));
    json_.EndArray().EndObject();
  }

  void WritePosition(const std::optional<glm::vec2>& position) {
    if (position)
      json_.Key("position").BeginArray().Number(position->x).Number(position->y).EndArray();
  }

  // The library may have trees for other domains than this schema's, so nothing is taken on trust.
  std::string Text(const Argument& argument) const {
    const Argument::Data& data = argument.data();
    if (const Ref* ref = std::get_if<Ref>(&data)) return ref->name;
    if (const Datum* datum = std::get_if<Datum>(&data)) {
      const auto* text = std::get_if<std::string>(datum);
      return text != nullptr ? *text : ToString(*datum);
    }
    if (const InputId* input = std::get_if<InputId>(&data)) {
      return Index(*input) < schema_.input_count() ? schema_[*input].name : "?";
    }
    const Expr& expr = std::get<Expr>(data);
    const auto known = [](const auto& sorted, size_t count) {
      return sorted.empty() || Index(sorted.back()) < count;
    };
    const bool fits = known(expr.Reads(), schema_.fact_count()) &&
                      known(expr.OldReads(), schema_.fact_count()) &&
                      known(expr.InputReads(), schema_.input_count());
    return fits ? expr.ToString(schema_) : "?";
  }

  const Schema& schema_;
  JsonWriter& json_;
};

template <typename Definition>
void WriteOutlines(const Library& library, const Schema& schema, JsonWriter& json) {
  json.BeginObject();
  for (const auto& [name, definition] : library.definitions()) {
    if (!std::holds_alternative<Definition>(definition)) continue;
    OutlineWriter(schema, json.Key(name).BeginObject()).Write(std::get<Definition>(definition));
    json.EndObject();
  }
  json.EndObject();
}

}  // namespace

std::string EventToJson(const Event& event, const Domain& domain) {
  JsonWriter json;
  json.BeginObject().Key("time").Whole(event.time.count());
  json.Key("kind").String(EventName(event.kind)).Key("text").String(event.ToString(domain));
  return json.EndObject().text();
}

std::string VerdictsToJson(std::span<const GoalVerdict> verdicts, const Domain& domain) {
  JsonWriter json;
  json.BeginArray();
  for (const GoalVerdict& verdict : verdicts) {
    WriteVerdict(verdict, domain, json.BeginObject());
    json.EndObject();
  }
  return json.EndArray().text();
}

std::string LengthToJson(double length) {
  return JsonWriter().Number(std::round(length * 1000) / 1000).text();
}

std::string PointToJson(glm::vec3 point) {
  JsonWriter json;
  json.BeginArray();
  for (const double axis : {point.x, point.y, point.z}) {
    if (!std::isfinite(axis)) return "null";
    json.Token(LengthToJson(axis));
  }
  return json.EndArray().text();
}

std::string OutlineToJson(const Library& library, const Schema& schema) {
  JsonWriter json;
  WriteOutlines<Tree>(library, schema, json.BeginObject().Key("trees"));
  WriteOutlines<Machine>(library, schema, json.Key("machines"));
  return json.EndObject().text();
}

}  // namespace goap::internal::inline formats
