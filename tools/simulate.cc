// goap simulate: lets game time pass for one agent, as it does while a player is away.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/internal/path.h"
#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "formats/internal/reports.h"
#include "goap/domain_file.h"
#include "goap/save_file.h"
#include "goap/svg.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/outputs.h"
#include "tools/plot.h"
#include "tools/progress.h"
#include "tools/simulation_report.h"
#include "tools/subject.h"
#include "tools/table.h"

namespace goap::tool {
namespace {

using internal::Cat;

constexpr int64_t kPlotSamples = 1600;
// Those of a table without --step.
constexpr int64_t kTableSteps = 1000;

// What the file has for this run.
struct Game {
  Domain domain;
  // The behavior that --root names, if it is given, and the library that it is from.
  BehaviorPtr root = {};
  Library library = {};
};

Game LoadGame(const Options& options) {
  const std::string text = ReadDomainText(options);
  if (!options.root) return {Require(ParseDomain(text, options.file))};
  const DomainReport report = CheckDomain(text, options.file);
  if (!report.domain) Require(internal::ToStatus(report.diagnostics));
  const absl::StatusOr<BehaviorPtr> root = report.library.Compile(*options.root, *report.domain);
  if (!root.ok()) {
    throw BadInput(Cat("goap: --root: ", root.status().message(),
                       "\nsimulate runs only built-in nodes; the studio runs stock ones too"));
  }
  return {*report.domain, *root, report.library};
}

void ApplySettings(const Options& options, Time total, Agent& agent) {
  if (agent.paused()) throw BadInput("goap: the saved agent is paused");
  if (total > kEndOfTime - agent.time()) throw BadInput("goap: --for: game time would run out");
  for (const auto& [fact, value] : ReadSettings(options, agent.domain())) {
    if (!agent.Set(fact, value))
      throw BadInput(Cat("goap: --set: ", agent.domain().name(fact), " is refused"));
  }
}

// How long it takes until the condition holds at the end of an instant, or else `most`. A run
// cannot be stopped from within, so this is a trial, which the real one then repeats exactly.
Time TimeUntil(const Expr& condition, Time most, Subject& trial) {
  Agent& agent = trial.agent();
  // No jump passes the moment at which an order might be taken up. This one never is.
  const absl::StatusOr<GoalId> order = agent.Order(
      {.when = {condition}, .keep_while = {false}, .wants = {false}, .priority = 1e300});
  if (!order.ok()) throw BadInput(Cat("goap: --until: ", order.status().message()));
  const Time start = agent.time();
  std::optional<Time> found;
  trial.Watch([&] {
    if (!found && agent.Evaluate(condition) == Value(true)) found = agent.time() - start;
  });
  ProgressBar bar;
  trial.Pass(most, [&] {
    bar.Show(trial.summary().progress());
    return !found;
  });
  return found.value_or(most);
}

// What is noted down along the way.
struct Notes {
  std::optional<std::vector<Sample>> samples = {};
  std::optional<Table> table = {};
};

// Stops at each multiple of `step`, and evenly for the notes. Where it stops makes no difference to
// the agent.
void Play(Time total, std::optional<Time> step, Subject& subject, Notes& notes) {
  const Agent& agent = subject.agent();
  const std::vector<Column> columns = ColumnsOf(agent.domain().schema());
  const Time sample_every = notes.samples ? total / kPlotSamples + Time(1) : kNever;
  const Time step_every =
      step.value_or(notes.table ? (total + Time(kTableSteps - 1)) / kTableSteps : kNever);
  ProgressBar bar;
  const auto show = [&] {
    bar.Show(ToSeconds(subject.summary().elapsed) / ToSeconds(total));
    return true;
  };
  Time next_sample = notes.samples ? Time() : kNever;
  Time next_step = notes.table ? Time() : step_every;
  for (Time now = {}, stop = {};; now = stop) {
    stop = std::min({total, next_step, next_sample});
    subject.Pass(stop - now, show);
    if (stop == next_sample || stop == total) {
      if (notes.samples) notes.samples->emplace_back(agent, columns);
      next_sample += notes.samples ? sample_every : Time();
    }
    if (stop == next_step || stop == total) {
      if (notes.table) notes.table->AddRow(agent);
      if (stop != total) next_step += step_every;
    }
    if (stop == total) return;
    show();
  }
}

void WriteNotes(const Options& options, const Domain& domain, const Notes& notes) {
  if (notes.samples) {
    const std::string title = internal::ToUtf8(internal::FromUtf8(options.file).filename());
    RequireWritten(WriteSvgFile(*options.plot, Plot(domain, *notes.samples, title, options.log)));
  }
  if (notes.table) RequireWritten(internal::WriteFile(*options.csv, notes.table->text()));
}

}  // namespace

ExitStatus RunSimulate(const Options& options) {
  Time total = ReadTime("--for", options.time);
  const std::optional<Time> step =
      options.step ? std::optional(ReadTime("--step", *options.step)) : std::nullopt;
  if (step == Time(0)) throw BadInput("goap: --step: a step must be at least a microsecond");
  const auto [domain, root, library] = LoadGame(options);
  const std::optional<Expr> until =
      options.until ? std::optional(ReadCondition(*options.until, domain)) : std::nullopt;
  CheckOutputFiles(options);

  std::optional<LoadedSave> loaded;
  if (options.load) loaded = {*options.load, Require(LoadSaveFile(*options.load))};
  const std::shared_ptr<const ObjectScene> scene = ReadObjects(options, domain);
  const PreparedDomain prepared(domain, ReadTables(options).value_or(PrepareOptions()));
  // An agent plans again and again, so it has the budget that it would have in a game.
  SubjectOptions setup = {.root = root,
                          .request = ReadRequest(options, Budget()),
                          .scene = scene.get(),
                          .save = loaded ? &*loaded : nullptr,
                          .seed = ReadSeed(options.seed),
                          .online = options.online};
  if (until) {
    SubjectOptions watched = setup;
    // Only an agent that chooses its goals minds its orders as it jumps.
    watched.jumps = root == nullptr;
    Subject trial(prepared, watched);
    ApplySettings(options, total, trial.agent());
    total = TimeUntil(*until, total, trial);
  }
  if (options.csv && step && total / *step >= Table::kMostRows) {
    throw BadInput("goap: --csv: that is more rows than a spreadsheet takes; raise --step");
  }

  std::optional<Tracer> tracer;
  if (options.trace) {
    setup.tracer = &tracer.emplace(
        options.root.value_or(internal::ToUtf8(internal::FromUtf8(options.file).stem())),
        TraceOptions{.path = *options.trace, .library = &library});
  }
  Subject subject(prepared, setup);
  SimulationReport report = {.subject = subject, .until = until};
  for (const RestoreNote& note : subject.notes())
    report.warnings.push_back(Warn(*options.load, note.message));
  ApplySettings(options, total, subject.agent());
  if (root == nullptr) subject.Watch([&] { report.idleness.See(subject.agent()); });

  Notes notes;
  if (options.plot) notes.samples.emplace();
  if (options.csv) notes.table.emplace(domain.schema());
  Play(total, step, subject, notes);
  const bool lost_start = tracer && tracer->recorder().is_truncated();
  // If a standard stream is closed, the trace's file has its descriptor, and would get its text.
  if (tracer) tracer->Close();
  WriteNotes(options, domain, notes);
  if (options.save && !subject.notes().empty() && IsSameFile(*options.load, *options.save)) {
    const std::string kept = Require(KeepSaveFile(*options.load));
    report.warnings.push_back(Warn(*options.load, Cat("the save as it was is kept in ", kept)));
  }
  if (lost_start) {
    report.warnings.push_back(
        Warn(*options.trace,
             "the trace has outgrown 8 MiB and lost its beginning; to see that, shorten --for"));
  }
  std::cout << (options.json ? report.ToJson() : report.ToText());
  FlushStandardOutput();
  // Last of all that can fail, so that a failed run never moves a save on.
  if (options.save) RequireWritten(WriteSaveFile(*options.save, subject.Save()));
  if (subject.has_looped()) std::cerr << report.LoopText();
  return subject.has_looped() ? ExitStatus::kGaveUp : ExitStatus::kDone;
}

}  // namespace goap::tool
