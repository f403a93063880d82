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
      {"goal", "goals: {a: {qqqq: 1}}"},
      {"timer", "timers: {a: {qqqq: 1}}"},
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
