#include "tools/simulation_report.h"

#include <cstdint>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/json.h"
#include "tools/check.h"

namespace goap::tool {
namespace {

using internal::Cat;
using internal::Json;

bool Holds(const Expr& condition, const Agent& agent) {
  return agent.Evaluate(condition) == Value(true);
}

void AddProblems(const Domain& domain, const Summary& summary, Json& json) {
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    const int64_t count = summary.skipped[TimerId{i}];
    if (count > 0) json["skipped"][domain.name(TimerId{i})] = count;
  }
  for (const ActionId action : summary.untimed) json["untimed"].push_back(domain.name(action));
  for (const GoalId goal : summary.gave_up) {
    json["gave_up"].push_back(IsOrder(goal) ? "order" : domain.name(goal));
  }
  for (const ActionId action : summary.loop) json["loop"].push_back(domain.name(action));
}

}  // namespace

std::string SimulationReport::ToText() const {
  const Agent& agent = subject.agent();
  const std::string lines = subject.summary().ToString(agent.domain());
  std::string text = Cat("From ", SecondsText(agent.time() - subject.summary().elapsed), " s to ",
                         SecondsText(agent.time()), " s of game time:\n",
                         lines.empty() ? "nothing changed\n" : lines);
  if (idleness.since) {
    text +=
        Cat("idle since ", SecondsText(*idleness.since), " s, because:\n", Idleness::Causes(agent));
  }
  if (!until) return text;
  return Cat(text, internal::Quoted(until->ToString(agent.domain().schema())),
             Holds(*until, agent) ? " holds at " : " has not held by ", SecondsText(agent.time()),
             " s\n");
}

std::string SimulationReport::ToJson() const {
  const Agent& agent = subject.agent();
  const Summary& summary = subject.summary();
  const Domain& domain = agent.domain();
  Json facts = Json::object();
  for (uint32_t i = 0; i < domain.schema().fact_count(); ++i) {
    if (!domain.schema()[FactId{i}].is_agents()) continue;
    internal::AppendKey(facts, domain.name(FactId{i}),
                        internal::JsonValue(agent.facts().Get(FactId{i}), domain.schema()));
  }
  Json completed = Json::object();
  for (uint32_t i = 0; i < domain.action_count(); ++i) {
    const int64_t count = agent.completed(ActionId{i});
    if (count > 0) internal::AppendKey(completed, domain.name(ActionId{i}), count);
  }
  const bool has_goal = Index(agent.goal()) < domain.goal_count();
  const bool acts = agent.action() != ActionId::kNone;
  Json json = {{"time", Json::parse(SecondsText(agent.time()))},
               {"facts", std::move(facts)},
               {"completed", std::move(completed)},
               {"goal", has_goal ? Json(domain.name(agent.goal())) : Json()},
               {"action", acts ? Json(domain.name(agent.action())) : Json()}};
  for (uint32_t i = 0; i < domain.schema().derived_count(); ++i) {
    const std::optional<Value> value = agent.Get(DerivedId{i});
    if (i == 0) json["derived"] = Json::object();
    internal::AppendKey(json["derived"], domain.name(DerivedId{i}),
                        value ? internal::JsonValue(*value, domain.schema()) : Json());
  }
  for (uint32_t i = 0; i < domain.goal_count(); ++i) {
    if (agent.reached(GoalId{i})) json["reached"].push_back(domain.name(GoalId{i}));
  }
  if (summary.forfeited > Time::zero())
    json["forfeited"] = Json::parse(SecondsText(summary.forfeited));
  if (until) json["until"] = Holds(*until, agent);
  if (idleness.since) {
    json["idle"] = {{"since", Json::parse(SecondsText(*idleness.since))},
                    {"because", Idleness::Causes(agent)}};
  }
  if (subject.world() != nullptr) subject.world()->Describe(json);
  AddProblems(domain, summary, json);
  if (!warnings.empty()) json["warnings"] = DiagnosticsJson(warnings, Severity::kWarning);
  return internal::JsonLine(json) + "\n";
}

std::string SimulationReport::LoopText() const {
  std::string actions;
  for (const ActionId action : subject.summary().loop) {
    actions += Cat(actions.empty() ? "" : ", ", subject.agent().domain().name(action));
  }
  return Cat("goap: a loop that takes no time was set aside",
             actions.empty() ? "; give the tree or machine a wait"
                             : Cat(": ", actions, "; give one of them a duration"),
             "\n");
}

}  // namespace goap::tool
