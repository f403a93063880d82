// A headless duel against scripted styles of play. It trains a learned and an evolved opponent from
// a fixed one, and sets up one that adapts. It fails unless each then wins more often than the
// fixed one, by more than the noise. It writes arena.svg and evolved.yaml. usage: arena [--short]

#include <cstdio>
#include <string>
#include <string_view>

#include "examples/arena/chart.h"
#include "examples/arena/opponents.h"
#include "examples/arena/trial.h"
#include "goap/library_file.h"
#include "goap/svg.h"

namespace arena {
namespace {

struct Program {
  // Training is repeated from this many seeds, and every run is judged.
  int runs;
  int learning_duels;
  int generations;
  // Training draws its players' seeds from 64-bit streams. These two have small ones of their own.
  Trial curves;
  Trial test;
};

constexpr Program kFull = {5, 600, 40, {1000, 20, 10}, {2000, 50, 10}};
constexpr Program kShort = {1, 600, 20, {1000, 2, 4}, {2000, 20, 4}};

bool Succeeded(const absl::Status& status) {
  if (!status.ok()) std::fprintf(stderr, "%s\n", std::string(status.message()).c_str());
  return status.ok();
}

void PrintRates(const std::string& name, const WinRates& rates) {
  std::printf("%-10s", name.c_str());
  for (const double rate : rates.by_style) std::printf("%9.1f%%", 100 * rate);
  std::printf("%9.1f%%", 100 * rates.overall);
}

bool Run(const goap::Content& content, const Program& program) {
  const Trial& test = program.test;
  std::printf("Duels won over %d seeds, each with %d duels against each style\n\n%10s", test.seeds,
              test.duels, "");
  for (const std::string_view style : kStyleNames) std::printf("%10s", std::string(style).c_str());
  std::printf("%10s   gain in points, with its 99%% interval\n", "all");
  const goap::AgentType fixed = TypeOf(FixedTree(content), content);
  const WinRates baseline = Play(fixed, test);
  PrintRates("fixed", baseline);
  std::printf("\n");

  const auto report = [&](const std::string& name, const WinRates& rates) {
    const Gain gain = Compare(rates, baseline);
    PrintRates(name, rates);
    std::printf("   %+5.1f +- %.1f%s\n", 100 * gain.mean, 100 * gain.noise,
                gain.beats_noise() ? "" : ", which does not beat the noise");
    return gain.beats_noise();
  };
  // As a control, the fixed opponent on other seeds must not seem to have gained.
  bool as_claimed =
      !report("control", Play(fixed, {test.first_seed + 1000, test.seeds, test.duels}));
  const auto judge = [&](const std::string& name, const goap::AgentType& opponent) {
    as_claimed &= report(name, Play(opponent, test));
  };
  const auto recorder = [&](Panel& panel) -> Observer {
    return
        [&program, &curve = panel.curves.emplace_back()](int duels, const goap::AgentType& type) {
          curve.push_back({duels, Play(type, program.curves).overall});
        };
  };

  Panel panels[] = {{"Q-learning", "duels of training"},
                    {"Evolution", "duels of training"},
                    {"Adapting", "duel against the same player"}};
  for (int run = 1; run <= program.runs; ++run) {
    judge("learned " + std::to_string(run),
          Learn(content, run, program.learning_duels, recorder(panels[0])));
  }
  goap::Library library = content.library;
  for (int run = 1; run <= program.runs; ++run) {
    const goap::TreeNode tree = Evolve(content, run, program.generations, recorder(panels[1]));
    judge("evolved " + std::to_string(run), TypeOf(tree, content));
    library.Add("evolved_" + std::to_string(run), goap::Tree{.root = tree}).IgnoreError();
  }
  const goap::AgentType adapting = TypeOf(AdaptingTree(content), content);
  judge("adapting", adapting);
  Curve& series = panels[2].curves.emplace_back();
  for (const double rate : Play(adapting, program.curves).by_duel) {
    series.push_back({static_cast<int>(series.size()) + 1, rate});
  }

  return Succeeded(goap::WriteSvgFile("arena.svg",
                                      DrawCurves(panels, Play(fixed, program.curves).overall))) &&
         Succeeded(goap::WriteLibraryFile("evolved.yaml", library, content.domain)) && as_claimed;
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  if (argc > 2 || (argc == 2 && std::string_view(argv[1]) != "--short")) {
    std::fputs("usage: arena [--short]\n", stderr);
    return 2;
  }
  const absl::StatusOr<goap::Content> content = goap::LoadContentFile(DOMAIN_FILE);
  if (!arena::Succeeded(content.status())) return 1;
  return arena::Run(*content, argc == 2 ? arena::kShort : arena::kFull) ? 0 : 1;
}
