#include "tools/server/run.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_split.h"
#include "formats/internal/reports.h"
#include "goap/domain_file.h"
#include "goap/squads.h"
#include "goap/stock_behaviors.h"
#include "tools/check.h"
#include "tools/input.h"
#include "tools/subject.h"

namespace goap::tool {
namespace {

constexpr Time kFrame = std::chrono::milliseconds(50);
constexpr int64_t kMostFrames = 12'000;

// The kinds of node in a library, and the tags that they name.
struct Survey {
  explicit Survey(const Library& library) {
    for (const auto& [name, definition] : library.definitions()) {
      if (const Tree* tree = std::get_if<Tree>(&definition)) {
        Add(tree->root);
        continue;
      }
      for (const MachineState& state : std::get<Machine>(definition).states) {
        for (const auto* part : {&state.enter, &state.update, &state.exit}) {
          if (*part) Add(**part);
        }
      }
    }
  }

  void Add(const TreeNode& node) {
    kinds.insert(node.kind);
    for (const auto& [name, argument] : node.arguments) {
      const Datum* datum = std::get_if<Datum>(&argument.data());
      const std::string* text = name == "tags" ? std::get_if<std::string>(datum) : nullptr;
      if (text == nullptr) continue;
      for (const absl::string_view tag :
           absl::StrSplit(*text, absl::ByAnyChar(", "), absl::SkipEmpty())) {
        tags.emplace_back(tag);
      }
    }
    for (const TreeNode& child : node.children) Add(child);
  }

  std::set<std::string> kinds;
  std::vector<std::string> tags;
};

DomainReport Checked(std::string_view text, const Registry* registry) {
  DomainReport report = CheckDomain(text, "domain", registry);
  if (!report.domain) Require(internal::ToStatus(report.diagnostics));
  return report;
}

std::string RunInFrames(const DomainReport& report, const std::string& root, Time time,
                        const ObjectScene* scene) {
  SceneWorld world(*report.domain, scene, Survey(report.library).tags);
  Squads squads = Require(Squads::Create());
  Registry registry;
  // Nothing here has any health to lose.
  const auto strike = [](const Blow&) { return false; };
  Require(AddStockBehaviors(
      registry, {.strike = strike, .space = &world.world().space(), .squads = &squads}));
  AgentTypeOptions type = {.registry = &registry,
                           .library = &report.library,
                           .root = Require(report.library.Compile(root, *report.domain, registry)),
                           .skip_behaviors = true};
  if (report.domain->kind_count() > 0) world.Equip(type);
  Tracer tracer(root, {.world = &world.world(), .library = &report.library});
  RuntimeOptions links = tracer.runtime_options();
  links.world = &world.world();
  links.debug_draw = &tracer.recorder();
  Runtime runtime(links);
  Agent agent(Require(AgentType::Create(*report.domain, std::move(type))), runtime,
              {.entity = SceneWorld::kAgent});
  tracer.Advance(agent, {});
  for (int64_t frame = 0; frame < std::min(time / kFrame, kMostFrames); ++frame)
    tracer.Advance(agent, kFrame);
  return tracer.text();
}

}  // namespace

std::string AnswerRun(std::string_view text, const std::string& root, Time time,
                      const Options& options) {
  Registry known;
  Require(AddStockBehaviors(known));
  DomainReport report = Checked(text, nullptr);
  const std::shared_ptr<const ObjectScene> scene = ReadObjects(options, *report.domain);
  const auto is_stock = [&](const std::string& kind) { return known.kinds().contains(kind); };
  if (!root.empty() && std::ranges::any_of(Survey(report.library).kinds, is_stock)) {
    // The game's own nodes may be in other trees of the file.
    const Registry described = ReadRegistry(options).value_or(Registry());
    for (const auto& [name, kind] : described.kinds()) {
      if (!is_stock(name)) Require(known.Add(name, kind));
    }
    return RunInFrames(Checked(text, &known), root, time, scene.get());
  }
  Tracer tracer(root.empty() ? "agent" : root, {.library = &report.library});
  Subject subject(
      PreparedDomain(*report.domain),
      {.root = root.empty() ? nullptr : Require(report.library.Compile(root, *report.domain)),
       .scene = scene.get(),
       .online = true,
       .tracer = &tracer});
  subject.Pass(time, [] { return false; });
  return tracer.text();
}

}  // namespace goap::tool
