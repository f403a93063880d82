// The input is a domain file, in YAML or JSON. One that loads is planned, written and played.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "formats/internal/document.h"
#include "formats/internal/json.h"
#include "formats/internal/reports.h"
#include "formats/src/syntax/yaml_reader.h"
#include "goap/domain_file.h"
#include "goap/dot.h"
#include "goap/goal_behaviors.h"
#include "goap/library_file.h"
#include "goap/planner.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/game.h"
#include "tests/fuzz/mutators.h"
#include "tests/fuzz/targets.h"

namespace goap::fuzz {
namespace {

constexpr size_t kMaxDomainBytes = 4096;
// Of the goals, and of the trees and machines, only this many are tried.
constexpr uint32_t kFirstFew = 2;

// Tables only make a search faster, so the two must not contradict each other.
void PlanWithAndWithoutTables(const PreparedDomain& bare) {
  const Domain& domain = bare.domain();
  Planner planners[] = {Planner(bare), Planner(domain, {.table_bytes = 1 << 14, .effort = 300})};
  for (uint32_t i = 0; i < domain.goal_count() && i < kFirstFew; ++i) {
    Plan plans[2];
    for (const int side : {0, 1}) {
      planners[side].Find(domain.start(), GoalId{i}, plans[side], {.budget = kSmallBudget});
      RequireValid(plans[side], domain, domain.start(), GoalId{i});
    }
    for (const int side : {0, 1}) {
      const Plan& plan = plans[side];
      const Plan& other = plans[1 - side];
      if (other.status != PlanStatus::kFound) continue;
      const std::string text = other.ToString(domain);
      Require(plan.status != PlanStatus::kUnreachable, "what is unreachable has no plan", text);
      Require(plan.status != PlanStatus::kFound || !plan.optimal ||
                  plan.cost <= other.cost * (1 + 1e-9),
              "no plan is cheaper than an optimal one", text);
    }
  }
}

void WriteAndReadLibrary(const Library& library, const Domain& domain, const Registry& registry) {
  const absl::StatusOr<std::string> yaml = LibraryToYaml(library, domain, registry);
  if (!yaml.ok()) return RequireReadable(std::string(yaml.status().message()));
  const Library again = Must(ParseLibrary(*yaml, domain, registry), Cat("this reads:\n", *yaml));
  Require(Must(LibraryToYaml(again, domain, registry), "a library is written again") == *yaml,
          "a library reads back the same", *yaml);
}

// Stops updating a root after a while. A loop that takes no time would otherwise go on for seconds
// before the agent reports it.
class Leash final : public Behavior {
 public:
  explicit Leash(BehaviorPtr root) : root_(std::move(root)) {}

  bool taut() const { return updates_ >= 100; }

  size_t run_size() const override { return root_->run_size(); }
  void Start(Context& context, RunState run) const override { root_->Start(context, run); }
  Progress Update(Context& context, RunState run) const override {
    if (taut()) return Progress::RunningUntil(kNever);
    ++updates_;
    return root_->Update(context, run);
  }
  void Stop(Context& context, RunState run, Reason reason) const override {
    root_->Stop(context, run, reason);
  }
  void Persist(Context& context, RunState run, Archive& archive) const override {
    root_->Persist(context, run, archive);
  }

 private:
  BehaviorPtr root_;
  mutable int updates_ = 0;
};

// A frame has no budget, so it is no longer than a few of the shortest timer.
Time ShortFrame(const Domain& domain) {
  double seconds = 0.5;
  for (uint32_t i = 0; i < domain.timer_count(); ++i) {
    // A period that changes may become as short as any.
    const Expr& every = domain.timer(TimerId{i}).every;
    seconds =
        std::min(seconds, 20 * (every.Reads().empty() ? *every.Number(domain.start()) : 1e-6));
  }
  return Seconds(seconds);
}

// Plays a frame and some time away, and then the same with a save between the two.
void PlayWithAndWithoutASave(const PreparedDomain& prepared, const Library& library,
                             const BehaviorPtr& root) {
  const Time frame = ShortFrame(prepared.domain());
  std::vector<State> ends;
  for (const bool saves : {false, true}) {
    Game& game = Game::Fresh();
    const auto leash = std::make_shared<Leash>(root);
    const absl::StatusOr<AgentType> type = AgentType::Create(
        prepared,
        {.registry = &game.registry, .library = &library, .root = leash, .budget = kSmallBudget});
    if (!type.ok()) return;
    Runtime runtime({.world = &game.world});
    Agent agent(*type, runtime, Game::Actor(0));
    if (agent.Advance(frame) != AdvanceStatus::kDone) return;
    if (saves) {
      const RestoreNotes notes = Must(agent.Restore(ThroughJson(agent.Save())), "a save restores");
      Require(notes.empty(), "a save loses nothing", notes.empty() ? "" : notes[0].message);
    }
    Summary summary;
    if (agent.CatchUp(20 * frame, summary, 1000) != AdvanceStatus::kDone || leash->taut()) return;
    Require(agent.time() == 21 * frame, "the clock has all the time that passed");
    ends.push_back(agent.facts());
  }
  Require(ends[0] == ends[1], "a save on the way changes nothing");
}

void RunDomain(std::string_view input) {
  static const Registry& registry = Game::Fresh().registry;
  const DomainReport report = CheckDomain(input, kInputName, &registry);
  if (!report.diagnostics.empty()) RequirePlaces(internal::ToStatus(report.diagnostics), input);
  const auto errors =
      std::ranges::count(report.diagnostics, Severity::kError, &Diagnostic::severity);
  Require(report.domain.has_value() == (errors == 0), "a file gives a domain or an error");
  if (!report.domain) return;

  const Domain& domain = *report.domain;
  Require(DomainToDot(domain).ends_with("}\n"), "a domain can be drawn");
  WriteAndReadLibrary(report.library, domain, registry);
  const PreparedDomain bare(domain, {.effort = 0});
  PlanWithAndWithoutTables(bare);
  PlayWithAndWithoutASave(bare, report.library, ChooseGoal());
  uint32_t played = 0;
  for (const auto& [name, definition] : report.library.definitions()) {
    // One that has parameters without defaults is no root.
    const absl::StatusOr<BehaviorPtr> root = report.library.Compile(name, domain, registry);
    if (root.ok()) PlayWithAndWithoutASave(bare, report.library, *root);
    if (++played == kFirstFew) break;
  }
}

internal::Json AsJson(const internal::Item& item) {
  if (item.scalar()) return item.text;
  internal::Json json;
  for (size_t i = 0; item.mapping() && i < item.size(); ++i) {
    json[std::string(item.key(i).text)] = AsJson(item.value(i));
  }
  for (size_t i = 0; item.list() && i < item.children.size(); ++i) {
    json.push_back(AsJson(*item.children[i]));
  }
  return json;
}

// The project's small files, every fifth of them as JSON.
std::vector<std::string> DomainSeeds() {
  std::vector<std::string> seeds;
  for (const std::string_view folder : {"examples", "tests/data", "tests/fuzz"}) {
    for (const std::string& yaml : FilesUnder(folder, ".yaml")) {
      if (yaml.size() > kMaxDomainBytes) continue;
      const std::string json = internal::JsonLine(AsJson(internal::ReadYaml(yaml).root()));
      seeds.push_back(seeds.size() % 5 == 0 && json.size() <= kMaxDomainBytes ? json : yaml);
    }
  }
  return seeds;
}

}  // namespace

FuzzTarget DomainTarget() {
  return {.name = "domain",
          .run = RunDomain,
          .seeds = DomainSeeds,
          .words =
              "&a *a <<: --- ... ? | > ! !! ~ ${ null True yes && || note: editor: accepts: "
              "anything range: follows: tags: kinds: counters: final: exit: send: command:",
          .max_bytes = kMaxDomainBytes,
          .mutate = MutateText};
}

}  // namespace goap::fuzz
