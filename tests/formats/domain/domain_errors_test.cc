// What a faulty domain file is told: the place, the cause and the cure.

#include <random>
#include <string>
#include <string_view>

#include "base/internal/text.h"
#include "goap/domain_file.h"
#include "gtest/gtest.h"
#include "tests/formats/error_helpers.h"

namespace goap {
namespace {

using internal::Cat;

struct Case {
  std::string_view text;
  std::string_view error;
};

TEST(DomainErrors, NamePlaceCauseAndCure) {
  EXPECT_EQ(InAction("needs: [ok, 1 < wod]"),
            R"(f:4:21: unknown fact "wod" in the needs of "smelt"; did you mean "wood"?)");
}

TEST(DomainErrors, PointIntoExpressions) {
  constexpr Case kCases[] = {
      {"needs: at == forrest",
       R"(f:4:18: "at" has no option "forrest" in the needs of "smelt"; did you mean "forest"?)"},
      {"needs: wood + ok > 1", R"(f:4:17: "+" takes a number, not a flag)"},
      {"needs: \"ok and wod\"", "f:4:20: unknown fact"},
      {"needs: &a ok and\n      wod", "f:5:7: unknown fact"},
      {"needs: >\n      ok and\n      wod", "f:6:7: unknown fact"},
      {"needs: [ok, wood]", "f:4:17: expected a condition"},
      {"needs: 1 < wood < 5", "f:4:21: comparisons cannot be chained"},
      {"needs: wood >", "f:4:18: expected a value, found the end"},
      {"needs: (ok", "f:4:15: expected \")\""},
      {"needs: wood => 1", R"(f:4:17: unexpected "=>" in the needs of "smelt"; write >=)"},
      {"needs: ok, ok", "f:4:14: expected an operator"},
      {"needs: old(wood) > 1", "f:4:12: old() has no meaning"},
      {"needs: {ok: true}", "f:4:12: expected a single value, found a mapping"},
      {"cost: flor(1.5)", R"(f:4:11: unknown function "flor")"},
      {"cost: min(1)", "f:4:16: expected a comma"},
      {"cost: -1", "f:4:11: a negative number"},
      {"cost: 9223372036854775808", R"(f:4:11: "9223372036854775808" does not fit)"},
      {"cost: 1e9999999999999999", R"(f:4:11: "1e9999999999999999" is too large)"},
      {"effects: [wood]", R"(f:4:15: "wood" is a whole number, not a flag)"},
      {"effects: [ok == true]", "f:4:18: expected =, +=, -= or *="},
      {"effects: [wood += 1, wood = 2]", "f:4:26: two effects change"},
      {"effects: [ok += 1]", R"(f:4:18: "+" takes a number)"},
      {"efects: [ok]", R"(f:4:5: unknown key "efects" in "smelt"; did you mean "effects"?)"},
      {"requires: [ok]", R"(f:4:5: unknown key "requires" in "smelt"; did you mean "needs"?)"},
      {"committed: maybe", "f:4:16: expected true or false"},
  };
  for (const Case& c : kCases) EXPECT_TRUE(IsOne(InAction(c.text), c.error)) << c.text;
}

TEST(DomainErrors, NameWhatIsAmbiguous) {
  constexpr Case kCases[] = {
      {"cost: 1,5", "f:4:12: a comma inside a number"},
      {"{cost: 1,5}", "f:4:13: a comma inside a number"},
      {"needs: [wood >= 1,000]", "f:4:22: a comma inside a number"},
      {"effects: [wood += 0,5]", "f:4:24: a comma inside a number"},
      {"cost: 1 000", "f:4:13: a space inside a number"},
      {"cost: 1'000", "f:4:13: an apostrophe inside a number"},
      {"cost： 2", R"(f:4:5: expected a mapping for "smelt", found "cost： 2" with a full-width)"},
      {"needs: “ok”", "f:4:12: a curly quote (U+201C)"},
      {"needs: wood\u00A0> 1", "f:4:16: a no-break space"},
      {"needs: wood ≥ 1", "f:4:17: a mathematical sign"},
      {"cost: −1", "f:4:11: a typographic minus"},
      {"note: caf\xE9", "f:4:14: the text is not UTF-8"},
      {"note: \x1B[2J", "f:4:11: a control character (U+001B)"},
      {"cost: 1\n\tneeds: ok", "f:5:1: a tab in the indentation"},
  };
  for (const Case& c : kCases) EXPECT_TRUE(IsOne(InAction(c.text), c.error)) << c.text;
}

TEST(DomainErrors, CoverFactsGoalsAndTimers) {
  constexpr Case kCases[] = {
      {"facts: {a: }", R"(f:1:9: expected a start for "a")"},
      {"facts: {a: camp}", "f:1:12: expected true, false or a number"},
      {"facts: {a: {max: 1.5}}",
       R"(f:1:18: "1.5" is not a whole number in the max of "a"; for a real)"},
      {"facts: {a: {max: 1.000}}", R"(f:1:19: "1.000" is not a whole number, or its point groups)"},
      {"blackboard: {a: {start: “calm”}}", "f:1:25: a curly quote"},
      {"facts: {a: 1e19}", R"(f:1:12: "1e19" does not fit)"},
      {"facts: {a: -1}", R"(f:1:9: the start of "a", -1, is below its min)"},
      {"facts: {a: {start: true, max: 1}}", R"(f:1:9: "a" is a flag, which has no max)"},
      {"facts: {a: {one_of: [up], start: Up}}", R"(f:1:34: "a" has no option "Up")"},
      {"facts: {a: {type: float}}", R"(f:1:19: unknown type "float")"},
      {"facts: {my-gold: 0}", R"(f:1:9: "my-gold" is not a name)"},
      {"facts: [a]", "f:1:8: expected a mapping for the facts"},
      {"goals: {g: {priority: 1}}", R"(f:1:9: the goal "g" has no wants)"},
      {"timers: {t: {}}", R"(f:1:10: the timer "t" has no period)"},
      {"timers: {t: {every: 0}}", R"(f:1:21: the period of "t" must be positive)"},
      {"format: 2\nnews: 1", "f:1:9: format 2 is newer"},
      {"", "f:1:1: the file is empty"},
      {"```yaml\nfacts: {}\n```", "f:1:1: a Markdown code fence"},
      {"format:\u00A01\nfacts: {}", "f:1:8: a no-break space"},
  };
  for (const Case& c : kCases) EXPECT_TRUE(IsOne(Errors(c.text), c.error)) << c.text;
}

TEST(DomainErrors, CatchWhatYamlParsersLetPass) {
  constexpr Case kCases[] = {
      {"facts:\n  a: 1\n  a: 2", R"(f:3:3: duplicate key "a")"},
      {R"({"facts": {"a": 1, "a": 2}})", R"(f:1:20: duplicate key "a")"},
      {"note: \"open\nfacts: {a: 1}\n", "f:1:7: this quote is never closed"},
      {"note: 'open\nfacts: {a: 1}\n", "f:1:7: this quote is never closed"},
      {"{facts: {a: 1}} junk", "f:1:17: more text after the end"},
      {"facts: {a: 1}\n---\nfacts: {b: 1}", "f:3:1: more text after the end"},
      {",", "f:1:1: more text after the end"},
      {"facts: &a {b: *a}", "f:1:15: this alias is inside the value that it names"},
      {"facts: {<<: 1}", "f:1:9: << merges mappings"},
      {"facts:\n\ta: 1", "f:2:1: a tab in the indentation"},
      {"goals:\n  g:\n    wants: [a\n  h: {}", "f:3:12: this [ is not closed"},
  };
  for (const Case& c : kCases) EXPECT_TRUE(IsOne(Errors(c.text), c.error)) << c.text;
}

TEST(DomainErrors, PointIntoJson) {
  EXPECT_TRUE(IsOne(Errors("{\"facts\": {},\n}", "f.json"), "f.json:1:13: a comma after the last"));
  EXPECT_TRUE(
      IsOne(Errors("{\"goals\": {\n \"g\": {\"wants\": [\"1 < x\"]}}}"), "f:2:23: unknown fact"));
  EXPECT_TRUE(
      IsOne(Errors("{\"facts\": {\"a\": 1", "f.json"), "f.json:1:18: the JSON ends too soon"));
  EXPECT_TRUE(IsOne(Errors("{\"facts\": {\"a\": 1 \"b\": 2}}", "f.json"), "f.json:1:19: bad JSON"));
}

TEST(DomainErrors, PointIntoTemplatesOncePerPlace) {
  const auto in_template = [](std::string_view body) {
    return Errors(
        Cat("facts: {gold: 0}\nactions:\n  buy_$item:\n    for: [{item: axe, price: 100}, {item: "
            "pick, price: 2}]\n    ",
            body));
  };
  EXPECT_TRUE(IsOne(in_template("needs: $price < gld"),
                    R"(f:5:21: unknown fact "gld" in the needs of "buy_axe")"));
  EXPECT_TRUE(
      IsOne(in_template("cost: $prize"),
            R"(f:5:11: unknown variable "prize" in the cost of "buy_axe"; did you mean "price"?)"));
  EXPECT_TRUE(
      IsOne(Errors("actions: {a: {for: [{x: 1}, {x: 2}]}}"), R"(f:1:11: duplicate action "a")"));
  EXPECT_TRUE(IsOne(Errors("actions: {a_$x: {}}"), R"(f:1:13: "a_$x" has a variable but no rows)"));
}

TEST(DomainErrors, AreAllListedButThoseThatFollowFromOthers) {
  const DomainReport report = CheckDomain(
      "goals: {g: {wants: [broken > 1, nope]}}\nfacts: {broken: 1.2.3}\nactions: {a: {cost: -1}}");
  EXPECT_FALSE(report.domain.has_value());
  std::string places;
  for (const Diagnostic& error : report.diagnostics)
    places += Cat(error.line, ":", error.column, " ");
  EXPECT_EQ(places, "1:33 2:17 3:21 ");
}

TEST(DomainErrors, StopAtAHundred) {
  const DomainReport report = CheckDomain(Cat("goals: {g: {wants: [", Repeat("x, ", 500), "]}}"));
  ASSERT_EQ(report.diagnostics.size(), 101);
  EXPECT_EQ(report.diagnostics[99].column, 21 + 3 * 99);
  EXPECT_EQ(report.diagnostics[100].ToString(), "domain: too many errors to go on");
}

TEST(DomainErrors, ShowEscapesHarmlessly) {
  EXPECT_TRUE(IsOne(Errors(R"(facts: {"a\e[2J": 1})"), R"(f:1:10: "a\x1b[2J" is not a name)"));
}

TEST(DomainErrors, TellAMissingFileByItsCode) {
  EXPECT_EQ(LoadDomainFile("no/such.yaml").status(),
            absl::NotFoundError("no/such.yaml: cannot read the file: No such file or directory"));
}

TEST(DomainErrors, AlwaysHaveAPlaceInDamagedFiles) {
  const std::string sound = R"(facts: {x: {start: 1, max: 9}, ok: false, at: {one_of: [a, b]}}
actions:
  go_$p: &go
    for: [{p: a}, {p: b}]
    cost: min(x, 2) / 1.5
    needs: ["at != $p", !ok]
  run_$p: {<<: *go, effects: [x += 1]}
)";
  ASSERT_EQ(Errors(sound), "");
  constexpr std::string_view kDamage = "[]{}(),:-!&*$#|>?%'\"\\ \t\n0e.\xC3";
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string text = sound;
    for (size_t n = random() % 3; n < 3; ++n) {
      const size_t at = random() % text.size();
      const size_t length = random() % 3;
      text.replace(at, length, 1, kDamage[random() % kDamage.size()]);
    }
    const DomainReport report = CheckDomain(text);
    if (report.domain) continue;
    ASSERT_FALSE(report.diagnostics.empty()) << text;
    ASSERT_GT(report.diagnostics[0].line, 0) << text;
  }
}

}  // namespace
}  // namespace goap
