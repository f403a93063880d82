// trees.md, tree-code.md, command-line.md, file-formats.md and studio.md.

#include "absl/strings/str_split.h"
#include "goap/basic_world.h"
#include "goap/library_file.h"
#include "goap/node_file.h"
#include "goap/request_file.h"
#include "goap/save_file.h"
#include "goap/trace.h"
#include "tests/docs/manual.h"

namespace manual {
namespace {

// The nodes that the page describes, each of which succeeds at once.
goap::Registry SentryNodes() {
  const goap::Registry described = goap::ParseNodes(Block("tree-code.node-files.yaml")).value();
  goap::Registry registry;
  for (auto [name, kind] : described.kinds()) {
    kind.create = [](const goap::Settings&) {
      return goap::MakeBehavior([](goap::Context&) { return goap::Progress::Success(); });
    };
    EXPECT_TRUE(IsOk(registry.Add(name, kind)));
  }
  return registry;
}

TEST_F(Page, TreeFilesLoadAndRun) {
  const goap::Registry registry = SentryNodes();
  Write("sentry.yaml", Block("trees.top.yaml"));
#include "trees.top.cpp"
  goap::Runtime runtime;
  goap::Agent sentry(type.value(), runtime);
  sentry.Advance(1s);
  sentry.Send("noise", glm::vec3(1, 0, 1));
  sentry.Advance(1s);
  EXPECT_EQ(sentry.blackboard().Get("suspicion"), goap::Datum(0.5));
}

TEST_F(Page, TreeFilesAreWrittenAndReadBack) {
  const goap::Registry registry = SentryNodes();
  const goap::Content content = goap::ParseContent(Block("trees.top.yaml"), registry).value();
  const goap::TreeNode evolved = goap::nodes::Subtree("fight");
#include "tree-code.writing-trees.cpp"
  EXPECT_TRUE(IsOk(added));
  EXPECT_TRUE(IsOk(written));
  EXPECT_TRUE(IsOk(again.value().Compile("champion", content.domain, registry)));
}

std::string WithoutSpaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

constexpr char kSkirmish[] = R"(
facts: {enemies: 3, at: {one_of: [camp, forest]}}
actions:
  attack: {cost: 2, effects: enemies -= 1}
  bomb: {cost: 7, effects: enemies = 0}
goals: {clear: {wants: enemies == 0}})";

TEST_F(Page, CommandLineRequestsAreRead) {
  const goap::Domain domain = goap::Parse(kSkirmish);
  const auto lines = goap::ParseRequests(Block("command-line.request-files.json"), domain).value();
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0].start.Get(*domain.Find<goap::Whole>("enemies")), 5);
  EXPECT_EQ(lines[0].disabled, std::vector{*domain.FindAction("bomb")});
}

// For a sample whose values are made up or cut short.
void ExpectKeysOf(const std::string& sample, const std::string& json) {
  const std::vector<std::string> parts = absl::StrSplit(sample, '"');
  for (size_t i = 1; i + 1 < parts.size(); i += 2) {
    if (!parts[i + 1].starts_with(':')) continue;
    EXPECT_TRUE(goap::Contains(json, '"' + parts[i] + "\":")) << parts[i];
  }
}

#ifdef GOAP_TOOL

TEST_F(Page, CommandLinePrintsTheJsonShown) {
  const auto json = [&](const std::string& arguments) {
    return WithoutSpaces(RunProgram(GOAP_TOOL, arguments + " --json").out);
  };
  Write("skirmish.yaml", kSkirmish);
  Write("a.yaml", "facts: {gold: plenty}");
  EXPECT_EQ(json("plan skirmish.yaml"), WithoutSpaces(Block("command-line.plan.json")));
  EXPECT_EQ(json("simulate '" GOAP_SOURCE_DIR "/tests/data/idle/woodcutter.yaml' --for 8h"),
            WithoutSpaces(Block("command-line.simulate.json")));
  ExpectKeysOf(Block("command-line.check.json"), json("check a.yaml"));
}

TEST_F(Page, TreeFilesAreCheckedAgainstANodeFile) {
  std::string misspelled = Block("trees.top.yaml");
  Write("sentry.yaml", misspelled.replace(misspelled.find("speed"), 5, "sped"));
  Write("nodes.yaml", Block("tree-code.node-files.yaml"));
  const std::string arguments = "check sentry.yaml --nodes nodes.yaml";
  EXPECT_EQ("$ goap " + arguments + "\n" + RunProgram(GOAP_TOOL, arguments).err,
            Block("tree-code.node-files.console"));
}

#endif  // GOAP_TOOL

TEST_F(Page, SaveFormatHasTheEnvelopeShown) {
  ExpectKeysOf(Block("file-formats.saves.json"), goap::SaveToJson(goap::Record(true)).value());
}

TEST_F(Page, TracesRecordAFrame) {
  const goap::Domain domain = goap::Parse(R"(
facts: {alert: false}
actions: {patrol: {duration: 5, effects: alert}}
goals: {watch: {wants: alert}})");
  const goap::AgentType type(domain);
  const goap::Library library;
  goap::BasicWorld world({.axes = goap::Axes::kXZ});
  const goap::Entity entity = world.Add({});
  const goap::Time frame = 20ms;
#include "studio.debugger.cpp"
  EXPECT_TRUE(IsOk(recorder.status()));
  ExpectKeysOf(Block("file-formats.traces.json"), Read("guard.trace"));
}

}  // namespace
}  // namespace manual
