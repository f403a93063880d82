#include "formats/src/traces/trace_json.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "actions/internal/goal_name.h"
#include "worldstate/internal/postfix.h"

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

class Outliner {
 public:
  explicit Outliner(const Schema& schema) : schema_(schema) {}

  Json Outline(const Tree& tree) const { return {{"root", Outline(tree.root)}}; }

  Json Outline(const Machine& machine) const {
    Json states = Json::object();
    for (const MachineState& state : machine.states) states[state.name] = Outline(state);
    Json transitions = Json::array();
    for (const Transition& each : machine.transitions) transitions.push_back(Outline(each));
    Json json = Json::object();
    if (!machine.start.empty()) json["start"] = machine.start;
    json["states"] = std::move(states);
    json["transitions"] = std::move(transitions);
    return json;
  }

 private:
  Json Outline(const MachineState& state) const {
    Json json = Json::object();
    if (state.enter) json["enter"] = Outline(*state.enter);
    if (state.update) json["update"] = Outline(*state.update);
    if (state.exit) json["exit"] = Outline(*state.exit);
    if (state.final) json["final"] = true;
    AddPosition(state.position, json);
    return json;
  }

  Json Outline(const TreeNode& node) const {
    Json json = {{node.kind, Json::object()}};
    for (const auto& [name, argument] : node.arguments) json[node.kind][name] = Text(argument);
    AddPosition(node.position, json);
    for (const TreeNode& child : node.children) json["do"].push_back(Outline(child));
    return json;
  }

  Json Outline(const Transition& transition) const {
    constexpr std::string_view kResults[] = {"", "success", "failure", "either"};
    Json json = {{"to", transition.to}};
    if (!transition.from.empty()) json["from"] = transition.from;
    if (transition.on) json["on"] = Text(*transition.on);
    if (transition.after != After::kNothing) json["after"] = kResults[Index(transition.after)];
    json["when"] = Json::array();
    for (const Expr& condition : transition.when) json["when"].push_back(Text(condition));
    return json;
  }

  static void AddPosition(const std::optional<glm::vec2>& position, Json& json) {
    if (position) json["position"] = {JsonNumber(position->x), JsonNumber(position->y)};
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
                      known(expr.InputReads(), schema_.input_count()) &&
                      std::ranges::max(Postfix::Nodes(expr), {}, &Node::derived).derived <=
                          schema_.derived_count();
    return fits ? expr.ToString(schema_) : "?";
  }

  const Schema& schema_;
};

}  // namespace

Json EventJson(const Event& event, const Domain& domain) {
  Json json = {{"time", event.time.count()},
               {"kind", EventName(event.kind)},
               {"text", event.ToString(domain)}};
  if (event.goal != GoalId::kNone) json["goal"] = GoalName(domain, event.goal);
  if (event.kind == EventKind::kPlanMade && event.reason != Reason::kNewGoal) json["again"] = true;
  return json;
}

Json LengthJson(double length) { return JsonNumber(std::round(length * 1000) / 1000); }

Json PointJson(glm::vec3 point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y) || !std::isfinite(point.z)) return nullptr;
  return {LengthJson(point.x), LengthJson(point.y), LengthJson(point.z)};
}

Json OutlineJson(const Library& library, const Schema& schema) {
  const auto outline = [&](const auto& whole) { return Outliner(schema).Outline(whole); };
  Json json = {{"trees", Json::object()}, {"machines", Json::object()}};
  for (const auto& [name, definition] : library.definitions()) {
    AppendKey(json[std::holds_alternative<Tree>(definition) ? "trees" : "machines"], name,
              std::visit(outline, definition));
  }
  return json;
}

}  // namespace goap::internal::inline formats
