// The goap tool's command line. CLI11 is slow to compile, so only this file includes it.

#include <iostream>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/str_split.h"
#include "base/internal/path.h"
#include "base/internal/text.h"
#include "formats/internal/fault.h"
#include "formats/internal/file.h"
#include "tools/commands.h"
#include "tools/options.h"
#include "tools/outputs.h"
#include "tools/utf8_console.h"

namespace goap::tool {
namespace {

// Declares one command and its flags.
class Command {
 public:
  Command(CLI::App& app, const char* name, const char* help, ExitStatus (*run)(const Options&),
          Options& options, ExitStatus& status)
      : command_(*app.add_subcommand(name, help)), options_(options) {
    command_.add_option("FILE", options.file, "The domain file, in YAML or JSON")
        ->required()
        ->type_name("");
    Flag("--json", options.json, "Print JSON");
    command_.callback([run, &options, &status] {
      CheckStandardOutput(options);
      status = run(options);
    });
  }

  CLI::Option* Flag(const char* name, bool& value, const char* help) {
    return command_.add_flag(name, value, help);
  }

  template <typename Text>
  CLI::Option* Value(const char* name, const char* type, Text& value, const char* help) {
    const auto store = [&value](const std::string& text) { value = text; };
    return command_.add_option_function<std::string>(name, store, help)->type_name(type);
  }

  // Takes one value each time that it is given.
  void Repeated(const char* name, const char* type, std::vector<std::string>& values,
                const char* help) {
    command_.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
  }

  void AddStart() {
    Repeated("--const", "NAME=NUMBER", options_.constants, "Play as if the file had this number");
    Value("--load", "SAVE", options_.load, "Start from this save");
    Repeated("--set", "FACT=VALUE", options_.set, "Start with this value");
  }

  void AddObjects() {
    Value("--objects", "SCENE", options_.objects,
          "A file with the agent's position and the objects");
  }

  void AddProblem() {
    Value("--goal", "GOAL", options_.goal, "By default, the one that an agent would take up");
    AddStart();
    Repeated("--disable", "ACTION", options_.disable, "Plan without this action");
    AddObjects();
  }

  CLI::Option* AddBatch() {
    return Value("--batch", "REQUESTS", options_.batch, "A file with one JSON request to a line");
  }

  void AddNodes() {
    Value("--nodes", "NODES", options_.nodes, "A file that describes the game's own nodes");
    Flag("--stock", options_.stock, "The game has the stock behaviors");
  }

  void AddSearch() {
    Value("--mode", "MODE", options_.mode, "best (the default), optimal or fast");
    Value("--max-expansions", "COUNT", options_.max_expansions,
          "The work of a search, in quarter microseconds");
    Value("--max-bytes", "SIZE", options_.max_bytes, "The memory of a search, such as 64MiB");
  }

  void AddTables() {
    Value("--table-bytes", "SIZE", options_.table_bytes,
          "The memory of prepared tables; 0 for none");
    Value("--table-effort", "COUNT", options_.table_effort,
          "For preparing them beforehand, roughly in microseconds");
  }

 private:
  CLI::App& command_;
  Options& options_;
};

void Declare(CLI::App& app, Options& options, ExitStatus& status) {
  Command check(app, "check", "List a file's errors and warnings", RunCheck, options, status);
  check.Flag("--dot", options.dot, "Print the domain as a graph for Graphviz");
  check.AddNodes();

  Command plan(app, "plan", "Find a plan", RunPlan, options, status);
  plan.AddProblem();
  plan.AddBatch();
  plan.AddSearch();
  plan.AddTables();

  Command bench(app, "bench", "Time the planner on a batch", RunBench, options, status);
  bench.AddBatch()->required();
  bench.AddProblem();
  bench.AddSearch();
  bench.AddTables();

  Command explain(app, "explain", "Say why this goal and plan, or why there is none", RunExplain,
                  options, status);
  explain.AddProblem();
  explain.Repeated("--why,--why-not", "ACTION", options.why_not,
                   "Say what it saves the plan, or why the plan does not use it");
  explain.AddBatch();
  explain.AddSearch();
  explain.AddTables();

  Command simulate(app, "simulate", "Run an agent in game time", RunSimulate, options, status);
  simulate.Value("--for", "TIME", options.time, "How long, such as 8h; units: ms s m h d")
      ->required();
  simulate.Value("--until", "CONDITION", options.until, "End as soon as this holds");
  simulate.Value("--step", "TIME", options.step, "Advance by this much at a time");
  simulate.Value("--root", "NAME", options.root, "Run this tree or machine, not the goals");
  simulate.AddStart();
  simulate.AddObjects();
  simulate.Value("--seed", "NUMBER", options.seed, "For what is left to chance")
      ->excludes("--load");
  simulate.Value("--save", "SAVE", options.save, "Save the agent at the end");
  simulate.Flag("--online", options.online,
                "As if the player were there: no limit on time away, and no flag for it");
  simulate.Value("--plot", "SVG", options.plot, "Draw the values and goals over time");
  simulate.Flag("--log", options.log, "Draw the values on logarithmic axes")->needs("--plot");
  simulate.Value("--csv", "TABLE", options.csv, "Write the values over time, for a spreadsheet");
  simulate.Value("--trace", "TRACE", options.trace, "Record a trace for the studio's debugger");
  simulate.AddSearch();
  simulate.AddTables();

  Command studio(app, "studio", "Build, balance and debug a game in a browser", RunStudio, options,
                 status);
  studio.Value("--trace", "TRACE", options.trace, "Open or follow this trace");
  studio.AddNodes();
  studio.AddObjects();
  studio.Value("--port", "PORT", options.port, "Listen on this port; by default on any free one");
  studio.AddSearch();
}

void CheckCommand(const CLI::App& app, const std::string& name) {
  internal::Suggester suggester(name);
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name() == name) return;
    suggester.Consider(command->get_name());
  }
  throw BadInput("goap: unknown command " + internal::Shown(name) + "; " +
                 suggester.Cure("see goap --help"));
}

ExitStatus Run(int argc, char** argv) {
  CLI::App app("Checks, plans and simulates the domains of goal-oriented game agents.", "goap");
  app.set_version_flag("--version", "goap " GOAP_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // Or /games/a.yaml would be one.
  Options options;
  ExitStatus status = ExitStatus::kDone;
  Declare(app, options, status);
  if (argc > 1 && argv[1][0] != '-') CheckCommand(app, argv[1]);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw BadInput(app.help());
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      throw BadInput("goap: " + internal::Printable(error.what()) + "; see --help");
    }
    app.exit(error);  // Prints the help or the version.
  }
  FlushStandardOutput();
  return status;
}

int Main(int argc, char** argv) {
  try {
    return static_cast<int>(Run(argc, argv));
  } catch (const BadInput& error) {
    for (const absl::string_view line : absl::StrSplit(error.what(), '\n')) {
      std::cerr << internal::Printable({line.data(), line.size()}) + "\n";
    }
    return static_cast<int>(ExitStatus::kBadInput);
  } catch (const std::bad_alloc&) {
    std::cerr << "goap: out of memory; lower --max-bytes\n";
    return static_cast<int>(ExitStatus::kGaveUp);
  }
}

}  // namespace
}  // namespace goap::tool

#ifdef _WIN32

// The arguments of `main` would be in a legacy code page, which lacks most letters.
int wmain(int argc, wchar_t** wide) {
  const goap::tool::Utf8Console console;
  std::vector<std::string> arguments;
  for (int i = 0; i < argc; ++i) arguments.push_back(goap::internal::ToUtf8(wide[i]));
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  return goap::tool::Main(argc, argv.data());
}

#else

int main(int argc, char** argv) { return goap::tool::Main(argc, argv); }

#endif
