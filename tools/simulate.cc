// goap simulate: lets game time pass for one agent, as it does while a player is away.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "formats/internal/json.h"
#include "formats/internal/reports.h"
#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/save_file.h"
#include "goap/svg.h"
#include "tools/check.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/outputs.h"
#include "tools/plot.h"
#include "tools/progress.h"
#include "tools/scene_world.h"
#include "tools/tracer.h"

namespace goap::tool {
namespace {

using internal::Cat;
using internal::Json;

constexpr int64_t kPlotSamples = 1600;
// Some hundredths of a second of work, after which the progress bar gets a turn.
constexpr int64_t kWorkAtOnce = 200'000;

struct Subject {
  Domain domain;
  // The behavior that --root names, if it is given, and the library that it is from.
  BehaviorPtr root = {};
  Library library = {};
};

Subject Load(const Options& options) {
  if (!options.root) return {Require(LoadDomainFile(options.file))};
  const DomainReport report = CheckDomainFile(options.file);
  if (!report.domain) Require(internal::ToStatus(report.diagnostics));
  const absl::StatusOr<BehaviorPtr> root = report.library.Compile(*options.root, *report.domain);
  if (!root.ok()) throw BadInput(Cat("goap: --root: ", root.status().message()));
  return {*report.domain, *root, report.library};
}

AgentType MakeType(const Options& options, const Domain& domain, BehaviorPtr root,
                   std::optional<SceneWorld>& scene) {
  // An agent plans again and again, so it has the budget that it would have in a game.
  const Request request = ReadRequest(options, Budget());
  AgentTypeOptions type = {.root = std::move(root),
                           .mode = request.mode,
                           .budget = request.budget,
                           .jumps = !options.trace,
                           .skip_behaviors = true,
                           .skip_away_rules = options.online};
  if (scene) scene->Equip(type);
  return Require(AgentType::Create(
      PreparedDomain(domain, ReadTables(options).value_or(PrepareOptions())), std::move(type)));
}

// A save has its scene as it was left, so --objects is only for a first run.
void MakeScene(const Options& options, const Domain& domain, const Record& save,
               std::optional<SceneWorld>& scene) {
  const std::shared_ptr<const ObjectScene> given = ReadObjects(options, domain);
  if (domain.kind_count() == 0) return;
  scene.emplace(domain, given.get());
  if (const Record* saved = save.Find("scene")) {
    Require(internal::InFile(*options.load, scene->Restore(*saved)));
  }
}

// Prints and returns the warnings.
std::vector<Diagnostic> Restore(const std::string& path, const Record& save, Agent& agent) {
  const absl::StatusOr<RestoreNotes> notes = agent.Restore(save);
  if (!notes.ok()) Require(internal::InFile(path, notes.status()));
  std::vector<Diagnostic> warnings;
  for (const RestoreNote& note : *notes) warnings.push_back(Warn(path, note.message));
  return warnings;
}

// Stops at each multiple of `step`, and evenly for the samples if there are to be any. Where it
// stops makes no difference to the agent. Returns false if there was a loop.
bool Pass(Time total, Time step, Agent& agent, Summary& summary, std::vector<Sample>* samples,
          Tracer* tracer) {
  const Time interval = samples != nullptr ? total / kPlotSamples + Time(1) : kNever;
  ProgressBar bar;
  Time next_step = step;
  Time next_sample = {};
  bool looped = false;
  const auto show = [&] { bar.Show(ToSeconds(summary.elapsed) / ToSeconds(total)); };
  const auto catch_up = [&](Time away) {
    return tracer != nullptr ? tracer->CatchUp(agent, away, summary, kWorkAtOnce)
                             : agent.CatchUp(away, summary, kWorkAtOnce);
  };
  for (Time now = {}, stop = {};; now = stop) {
    stop = std::min({total, next_step, samples != nullptr ? next_sample : kNever});
    AdvanceStatus status = catch_up(stop - now);
    for (; status == AdvanceStatus::kUnfinished; status = catch_up({})) show();
    looped = looped || status == AdvanceStatus::kLoop;
    const bool last = stop == total;
    if (samples != nullptr && (stop == next_sample || last)) {
      samples->push_back({agent.time(), agent.facts(), agent.goal()});
      next_sample += interval;
    }
    if (last) return !looped;
    if (stop == next_step) next_step += step;
    show();
  }
}

std::string ToText(const Agent& agent, const Summary& summary) {
  const std::string lines = summary.ToString(agent.domain());
  return Cat("From ", SecondsText(agent.time() - summary.elapsed), " s to ",
             SecondsText(agent.time()), " s of game time:\n",
             lines.empty() ? "nothing changed\n" : lines);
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

std::string ToJson(const Agent& agent, const Summary& summary,
                   const std::optional<SceneWorld>& scene, std::span<const Diagnostic> warnings) {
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
  if (scene) scene->Describe(json);
  AddProblems(domain, summary, json);
  if (!warnings.empty()) json["warnings"] = DiagnosticsJson(warnings, Severity::kWarning);
  return internal::JsonLine(json);
}

void ReportLoop(const Agent& agent, const Summary& summary) {
  std::string actions;
  for (const ActionId action : summary.loop) {
    actions += Cat(actions.empty() ? "" : ", ", agent.domain().name(action));
  }
  std::cerr << "goap: a loop that takes no time was set aside"
            << (actions.empty() ? "; give the tree or machine a wait"
                                : Cat(": ", actions, "; give one of them a duration"))
            << '\n';
}

}  // namespace

ExitStatus RunSimulate(const Options& options) {
  const Time total = ReadTime("--for", options.time);
  const Time step = options.step ? ReadTime("--step", *options.step) : kNever;
  if (step == Time(0)) throw BadInput("goap: --step: a step must be at least a microsecond");
  const auto [domain, root, library] = Load(options);
  const auto settings = ReadSettings(options, domain);
  CheckOutputFiles(options);

  std::optional<Tracer> tracer;
  if (options.trace) {
    tracer.emplace(options.root.value_or(internal::ToUtf8(internal::FromUtf8(options.file).stem())),
                   TraceOptions{.path = *options.trace, .library = &library});
  }
  const Record loaded = options.load ? Require(LoadSaveFile(*options.load)) : Record();
  std::optional<SceneWorld> scene;
  MakeScene(options, domain, loaded, scene);
  RuntimeOptions runtime_options = tracer ? tracer->runtime_options() : RuntimeOptions();
  if (scene) runtime_options.world = &scene->world();
  Runtime runtime(runtime_options);
  Agent agent(MakeType(options, domain, root, scene), runtime,
              {.entity = scene ? SceneWorld::kAgent : Entity::kNone});
  std::vector<Diagnostic> warnings;
  if (options.load) warnings = Restore(*options.load, loaded, agent);
  if (agent.paused()) throw BadInput("goap: the saved agent is paused");
  if (total > kEndOfTime - agent.time()) throw BadInput("goap: --for: game time would run out");
  for (const auto& [fact, value] : settings) {
    if (!agent.Set(fact, value))
      throw BadInput(Cat("goap: --set: ", domain.name(fact), " is refused"));
  }

  Summary summary;
  std::vector<Sample> samples;
  const bool done = Pass(total, step, agent, summary, options.plot ? &samples : nullptr,
                         tracer ? &*tracer : nullptr);
  // If a standard stream is closed, the trace's file has its descriptor, and would get its text.
  if (tracer) tracer->Close();
  if (options.plot) {
    const std::string title = internal::ToUtf8(internal::FromUtf8(options.file).filename());
    RequireWritten(WriteSvgFile(*options.plot, Plot(domain, samples, title)));
  }
  if (options.save && !warnings.empty() && IsSameFile(*options.load, *options.save)) {
    const std::string kept = Require(KeepSaveFile(*options.load));
    warnings.push_back(Warn(*options.load, Cat("the save as it was is kept in ", kept)));
  }
  std::cout << (options.json ? ToJson(agent, summary, scene, warnings) + "\n"
                             : ToText(agent, summary));
  FlushStandardOutput();
  // Last of all that can fail, so that a failed run never moves a save on.
  if (options.save) {
    Record save = agent.Save();
    if (scene) save["scene"] = scene->Save();
    RequireWritten(WriteSaveFile(*options.save, save));
  }
  if (!done) ReportLoop(agent, summary);
  return done ? ExitStatus::kDone : ExitStatus::kGaveUp;
}

}  // namespace goap::tool
