// A file means the same however it was saved, however people spell things, and in any locale.

#include <chrono>
#include <clocale>
#include <cstdlib>
#include <locale>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/file.h"
#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/dot.h"
#include "goap/explain.h"
#include "goap/library_file.h"
#include "goap/node_file.h"
#include "goap/parse.h"
#include "goap/plan_json.h"
#include "goap/request_file.h"
#include "goap/save_file.h"
#include "goap/svg.h"
#include "goap/trace.h"
#include "tests/formats/error_helpers.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

using internal::Cat;

std::string EveryKey() {
  return internal::ReadFile(GOAP_SOURCE_DIR "/tests/formats/every_key.yaml", 1 << 20).value();
}

// Nearly all that a file says, or its errors.
std::string Meaning(std::string_view text, std::string_view name = "f") {
  const absl::StatusOr<Content> content = ParseContent(text, {}, name);
  if (!content.ok()) return Cat("refused: ", content.status().message());
  const Domain& domain = content->domain;
  const AgentType type = AgentType::Create(domain, {.skip_behaviors = true}).value();
  Runtime runtime;
  return Cat(DomainToDot(domain), LibraryToYaml(content->library, domain).value(),
             SaveToJson(Agent(type, runtime).Save()).value());
}

TEST(Spelling, OfAnyPartGivesTheSame) {
  const std::string clean = EveryKey();
  const std::string expected = Meaning(clean);
  ASSERT_TRUE(expected.starts_with("digraph")) << expected;
  constexpr std::pair<const char*, const char*> kChanges[] = {
      {"\n", "  \r\n"},
      {"# Every", "\uFEFF%YAML 1.2\n---\n# Every"},
      {"true", "Yes"},
      {"false", "OFF"},
      {"1000", "1e3"},
      {"5000", "5_000"},
      {"==", "="},
      {"not hurt", "!hurt"},
      {"forêt", "fore\u0302t"},
      {"== forêt", "== fore\u0302t"},
      {"{item: 도끼}", "{item: \u1103\u1169\u1101\u1175}"},
      {"cost: 1.5", "<<: [{cost: 1.5}, ]"},
      {"cost: 1.5", "cost: 1.5\n    <<:"},
      {"{final: true,", "{final: true, note: [], enter: ,"},
      {"- reach: earn", "- {reach: earn, position: []}\n        -"},
      {"    transitions:\n", "    transitions:\n      -\n"},
      {"{variable: daring, value: 0.25}", "' daring = .25 '"},
  };
  for (const auto& [from, to] : kChanges) {
    ASSERT_TRUE(Contains(clean, from));
    EXPECT_EQ(Meaning(absl::StrReplaceAll(clean, {{from, to}})), expected) << to;
  }
}

TEST(Spelling, OfSmallFilesGivesTheSame) {
  constexpr std::pair<std::string_view, std::string_view> kPairs[] = {
      {"actions: {a: [], b: {needs: {}}}", "actions: {a: , b: }"},
      {"trees: {t: {root: choose, note: Why? Why not?}}",
       "trees: {t: {root: choose, note: 'Why? Why not?'}}"},
      {"actions:\n  ? a\n  : {cost: 2}", "actions: {a: {cost: 2}}"},
      {"actions: {a: {needs: yes}}", "actions: {a: {needs: true}}"},
      {"channels: {a: []}\nmoods: {b: []}", "channels: {a: }\nmoods: {b: }"},
      {"machines: {m: {states: {s: []}, transitions: {}}}", "machines: {m: {states: {s: }}}"},
      {"facts: {a: {one_of: [null, b]}}", "facts: {a: {one_of: ['null', b]}}"},
      {"facts: {null: no}\ngoals: {g: {wants: [null]}}",
       "facts: {null: no}\ngoals: {g: {wants: 'null'}}"},
      {"facts: {null: 1}\nactions:\n a:\n  needs:\n  -\n null:",
       "facts: {null: 1}\nactions: {a: , null: }"},
      {"blackboard: {e: {type: entity, start: 1_000}}",
       "blackboard: {e: {type: entity, start: 1000}}"},
      {"blackboard: {t: text}\ntrees: {a: {root: {set: t = \"calm\"}}}",
       "blackboard: {t: text}\ntrees: {a: {root: {set: t = calm}}}"},
      {R"({"facts": {"a": True, "b": 1_000, "c": .5, "e\u0301": no}})",
       "facts: {a: true, b: 1000, c: 0.5, é: false}"},
  };
  for (const auto& [odd, plain] : kPairs) {
    ASSERT_TRUE(Meaning(plain).starts_with("digraph")) << Meaning(plain);
    EXPECT_EQ(Meaning(odd, odd.starts_with('{') ? "f.json" : "f"), Meaning(plain)) << odd;
  }
}

TEST(Spelling, OfAccentsDoesNotMatterInRequestsOrInCode) {
  const Domain domain = ParseDomain(EveryKey()).value();
  const RequestLine line =
      ParseRequests(
          R"({"goal": " earn ", "set": {"at": "fore\u0302t", "hurt": True, "gold": 2_000}, "disable": {}})",
          domain)
          .value()
          .front();
  EXPECT_TRUE(
      ParseExpr("at = fore\u0302t && hurt && gold = 2e3", domain.schema())->Holds(line.start));
  EXPECT_EQ(domain.FindFact("has_\u1103\u1169\u1101\u1175"), FactId{3});
}

TEST(Composed, FollowsTheStandard) {
  constexpr std::pair<std::string_view, std::string_view> kPairs[] = {
      {"e\u0323\u0302", "\u1EC7"},      {"\u00EA\u0323", "\u1EC7"},          // In either order.
      {"\u00E9\u0323", "\u1EB9\u0301"}, {"a\u0310\u0301", "a\u0310\u0301"},  // Blocked.
      {"\u1100\u1173\u11B7", "\uAE08"}, {"\uADF8\u11B7", "\uAE08"},
      {"\u304B\u3099", "\u304C"},       {"\u212B", "\u00C5"},
      {"\u0958", "\u0915\u093C"},       {"\u0301e\xFF\u0301", "\u0301e\xFF\u0301"}};
  for (const auto& [text, composed] : kPairs) EXPECT_EQ(internal::Composed(text), composed);
}

class Locale : public ProgramTest {
 protected:
  ~Locale() override { std::locale::global(std::locale::classic()); }

  // Numbers through every reader and writer.
  static std::string Everything() {
    const Domain domain = ParseDomain(R"({"facts": {"x": 1234.5, "n": 1234567},
        "actions": {"a": {"cost": 1.25e-40, "duration": 0.5, "effects": "x += 1000.25"}},
        "goals": {"g": {"wants": "x > 2000.5", "priority": 1.5e300}}})")
                              .value();
    const State start = ParseRequests(R"({"set": {"x": 1000.5}})", domain)->front().start;
    const GoalExplanation choice = ExplainGoals(domain, start);
    Runtime runtime;
    Agent agent(AgentType(domain), runtime);
    agent.Advance(std::chrono::milliseconds(1250));
    TraceRecorder recorder;
    recorder.Circle({1234.5, 0, 0}, 1.5e-30F, Axes::kXZ, {});
    recorder.Record("agent", agent);
    Svg svg(1234.5, 0.25);
    return Cat(Meaning("%YAML 1.1\n---\n" + EveryKey()), Meaning(Repeat("\n", 1234) + "x: 1"),
               choice.ToString(domain), PlanToJson(choice.plan, domain, choice.chosen),
               SaveToJson(ParseSave(SaveToJson(agent.Save()).value()).value()).value(),
               recorder.ToString(), svg.ToString(),
               NodesToJson(ParseNodes("nodes: {go: {parameters: {p: 1234.5}}}").value()));
  }
};

TEST_F(Locale, OfCppChangesNothing) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::string expected = Everything();
  std::locale::global(std::locale(std::locale::classic(), new German));
  EXPECT_EQ(Everything(), expected);
}

#ifdef __GLIBC__
// Turkish has a decimal comma, and no capital I for its i.
TEST_F(Locale, OfCChangesNothing) {
  const std::string expected = Everything();
  if (RunProgram("localedef", "-i tr_TR -f ISO-8859-9 ./tr_TR").status != 0) {
    GTEST_SKIP() << "localedef cannot make a Turkish locale";
  }
  setenv("LOCPATH", folder().c_str(), 1);
  ASSERT_NE(std::setlocale(LC_ALL, "tr_TR"), nullptr);
  unsetenv("LOCPATH");
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(Everything(), expected);
  std::setlocale(LC_ALL, "C");
}
#endif

}  // namespace
}  // namespace goap
