// The JSON Schema for editors says what the loader does.

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/internal/text.h"
#include "formats/internal/document.h"
#include "formats/internal/file.h"
#include "formats/internal/type_names.h"
#include "formats/src/syntax/json_reader.h"
#include "goap/domain_file.h"
#include "goap/tree.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

using internal::Cat;
using internal::Item;

class JsonSchema : public ProgramTest {
 protected:
  using Names = std::set<std::string>;
  static constexpr const char* kPath = GOAP_SOURCE_DIR "/schema/domain.schema.json";

  const Item& root() const { return schema_.root(); }
  const Item& Definition(std::string_view name) const {
    return *root().Find("definitions")->Find(name);
  }

  static Names KeysOf(const Item& object) {
    const Item* const properties = object.Find("properties");
    Names keys;
    for (size_t i = 0; properties != nullptr && i < properties->size(); ++i) {
      keys.emplace(properties->key(i).text);
    }
    return keys;
  }

  // Those that the loader lists when it meets an unknown one.
  static Names KeysOffered(std::string_view text) {
    constexpr std::string_view kHeading = "the keys are ";
    for (const Diagnostic& error : CheckDomain(text).diagnostics) {
      const size_t at = error.message.find(kHeading);
      if (at == std::string::npos) continue;
      return absl::StrSplit(error.message.substr(at + kHeading.size()), ", ");
    }
    return {};
  }

  Outcome Verdicts(const std::string& arguments) const {
    return RunProgram(GOAP_SCHEMA_PYTHON,
                      Cat("'" GOAP_SOURCE_DIR "/tests/formats/domain/schema_verdicts.py' '", kPath,
                          "' ", arguments));
  }

 private:
  internal::Document schema_ = internal::ReadJson(internal::ReadFile(kPath, 1 << 20).value());
};

TEST_F(JsonSchema, HasExactlyTheKeysOfTheLoader) {
  EXPECT_EQ(KeysOf(root()), KeysOffered("qqqq: 1"));
  const std::map<std::string_view, std::string_view> places = {
      {"fact", "facts: {a: {qqqq: 1}}"},
      {"action", "actions: {a: {qqqq: 1}}"},
      {"derived", "derived: {a: {qqqq: 1}}"},
      {"outcome", "actions: {a: {outcomes: [{qqqq: 1}]}}"},
      {"reset", "actions: {a: {reset: {qqqq: 1}}}"},
      {"away", "away: {qqqq: 1}"},
      {"goal", "goals: {a: {qqqq: 1}}"},
      {"timer", "timers: {a: {qqqq: 1}}"},
      {"job", "jobs: {a: {qqqq: 1}}"},
      {"stage", "jobs: {a: {then: {qqqq: 1}}}"},
      {"variable", "blackboard: {a: {qqqq: 1}}"},
      {"mood", "moods: {a: {qqqq: 1}}"},
      {"cause", "moods: {a: {raised_by: {qqqq: 1}}}"},
      {"tree", "trees: {a: {root: choose, qqqq: 1}}"},
      {"parameter", "trees: {a: {parameters: {p: {qqqq: 1}}}}"},
      {"machine", "machines: {a: {qqqq: 1}}"},
      {"state", "machines: {a: {states: {s: {qqqq: 1}}}}"},
      {"transition", "machines: {a: {states: {s: }, transitions: [{qqqq: 1}]}}"}};
  const Item& definitions = *root().Find("definitions");
  for (size_t i = 0; i < definitions.size(); ++i) {
    const std::string_view name = definitions.key(i).text;
    if (name == "node") continue;
    EXPECT_EQ(KeysOf(definitions.value(i)),
              places.contains(name) ? KeysOffered(places.at(name)) : Names())
        << name;
  }
}

TEST_F(JsonSchema, HasExactlyTheBuiltInNodesAndTypes) {
  Names keys = {"do", "note", "position"};
  for (const BuiltInNode& kind : BuiltInNodes()) keys.emplace(kind.name);
  ASSERT_EQ(KeysOf(Definition("node")), keys);
  for (const BuiltInNode& kind : BuiltInNodes()) {
    Names parameters;
    for (const Parameter& parameter : kind.parameters) parameters.insert(parameter.name);
    EXPECT_EQ(KeysOf(*Definition("node").Find("properties")->Find(kind.name)), parameters)
        << kind.name;
  }
  Names types;
  for (const Item* type : Definition("type").Find("enum")->children) {
    if (type->scalar()) types.emplace(type->text);
  }
  EXPECT_EQ(types, Names(std::begin(internal::kTypeNames), std::end(internal::kTypeNames)));
}

TEST_F(JsonSchema, AcceptsEveryDomainOfTheProject) {
  if (std::string_view(GOAP_SCHEMA_PYTHON).empty()) GTEST_SKIP() << "no Python with jsonschema";
  std::string paths;
  for (const char* part : {"/examples", "/tests"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(Cat(GOAP_SOURCE_DIR, part))) {
      const std::string path = entry.path().string();
      // Some are node files, or faulty on purpose.
      if (path.ends_with(".yaml") && LoadDomainFile(path).ok()) paths += Cat(" '", path, "'");
    }
  }
  EXPECT_TRUE(Contains(paths, "every_key.yaml"));
  const Outcome outcome = Verdicts("files" + paths);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");
}

TEST_F(JsonSchema, AgreesWithTheLoaderOnEachFormOfAnEconomy) {
  if (std::string_view(GOAP_SCHEMA_PYTHON).empty()) GTEST_SKIP() << "no Python with jsonschema";
  const auto action = [](std::string_view body) {
    return Cat("facts: {n: 0}\nactions: {a: {", body, "}}");
  };
  const std::map<std::string, bool> files = {
      // The validator's reader gives the first as text, and the second as infinity.
      {"facts: {a: {type: big, start: 1e1000}}", true},
      {"facts: {a: {type: big, start: 1.5e+1000, max: 1.0e+2000, cap: 1.0e+1500}}", true},
      {R"({"facts": {"a": {"type": "big", "start": 1.5e+1000}}})", true},
      {R"({"facts": {"a": {"type": "big", "start": "1.5e1000"}}})", true},
      {"facts: {a: {type: huge}}", false},
      {"facts: {a: {rate: [1]}}", false},
      {"derived: {a: 1.15, b: true, c: {is: false}, d: {sum: a}}", true},
      {"derived: {a: {note: Nothing.}}", false},
      {"derived: {a: }", false},
      {action("reset: true"), true},
      {action("reset: {}"), true},
      {action("reset: {keep: n}"), true},
      {action("reset: [n]"), false},
      {action("reset: n"), false},
      {action("outcomes: {effects: n += 1}"), true},
      {action("outcomes: [[{effects: n += 1}], {effects: n += 2}]"), true},
      {action("for: [{loot: [{effects: n += 1}]}], outcomes: $loot"), true},
      {action("outcomes: [n += 1]"), false},
      {action("outcomes: [{chance: 0.5}]"), false},
      {"away: {}", true},
      {"away: 3600", false}};
  std::map<std::string, std::string> texts;
  std::string paths;
  for (const auto& [text, valid] : files) {
    const std::string name = Cat("form_", texts.size(), ".yaml");
    Write(name, text);
    texts[name] = text;
    paths += Cat(" ", name);
  }
  const Outcome outcome = Verdicts("files" + paths);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const auto& [name, text] : texts) {
    EXPECT_EQ(ParseDomain(text).ok(), files.at(text)) << "the loader, on " << text;
    EXPECT_EQ(!Contains(outcome.out, name), files.at(text)) << "the schema, on " << text;
  }
}

TEST_F(JsonSchema, AgreesWithTheLoaderOnDamagedFiles) {
  if (std::string_view(GOAP_SCHEMA_PYTHON).empty()) GTEST_SKIP() << "no Python with jsonschema";
  const Outcome outcome = Verdicts("damage '" GOAP_SOURCE_DIR "/tests/formats/every_key.yaml'");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  constexpr std::string_view kOfShape[] = {"unknown key",
                                           "found a list",
                                           "found a mapping",
                                           "expected a mapping",
                                           "expected a list of transitions",
                                           "has no parameter \"odd\""};
  int loaded = 0;
  int misshapen = 0;
  const std::vector<std::string> lines = absl::StrSplit(outcome.out, '\n', absl::SkipEmpty());
  for (const std::string& line : lines) {
    const bool valid = line.starts_with('1');
    const std::string error(ParseDomain(line.substr(2)).status().message());
    if (error.empty()) {
      ++loaded;
      EXPECT_TRUE(valid) << "only the loader takes " << line;
    } else if (std::ranges::any_of(kOfShape,
                                   [&](auto part) { return bool{Contains(error, part)}; })) {
      ++misshapen;
      EXPECT_FALSE(valid) << error << "\nonly the schema takes " << line;
    }
  }
  EXPECT_GT(loaded, 100);
  EXPECT_GT(misshapen, 200);
}

}  // namespace
}  // namespace goap
