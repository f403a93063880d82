// What a sound domain file means, however it is written or saved.

#include "goap/domain_file.h"

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "actions/internal/domain_data.h"
#include "base/internal/text.h"
#include "goap/parse.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

using internal::Cat;

template <typename Entry>
std::string Join(const std::vector<Entry>& entries, const Schema& schema) {
  std::string text;
  for (const Entry& entry : entries) text += Cat(text.empty() ? "" : ", ", entry.ToString(schema));
  return Cat("[", text, "]");
}

// The facts, actions and goals of a file, one to a line; or its errors.
std::string Read(std::string_view text, std::string_view name = "f") {
  const absl::StatusOr<Domain> domain = ParseDomain(text, name);
  if (!domain.ok()) return std::string(domain.status().message());
  const Schema& schema = domain->schema();
  std::string lines;
  for (uint32_t i = 0; i < schema.fact_count(); ++i) {
    lines += Cat(schema[FactId{i}].name, "=", schema.ToString(schema[FactId{i}].start), "\n");
  }
  for (uint32_t i = 0; i < domain->action_count(); ++i) {
    const Action& action = domain->action(ActionId{i});
    lines += Cat(domain->name(ActionId{i}), " ", action.cost.ToString(schema), " ",
                 Join(action.needs, schema), " ", Join(action.effects, schema), "\n");
  }
  for (uint32_t i = 0; i < domain->goal_count(); ++i) {
    lines += Cat(domain->name(GoalId{i}), " ", Join(domain->goal(GoalId{i}).wants, schema), "\n");
  }
  return lines;
}

TEST(DomainFile, ReadsEveryKey) {
  const absl::StatusOr<Domain> domain = ParseDomain(R"(
format: 1
note: A camp.
facts:
  hurt: {start: true, note: Ouch}
  gold: 0
  energy: {start: 15, min: -5, max: 20, clamp: true}
  health: {type: real, start: 1, max: 1}
  at: {one_of: [camp, forest], start: forest}
  stock: {shared: true}
actions:
  rest:
    cost: 2
    duration: 1.5
    needs: hurt
    effects: [energy += 1]
    expects: [gold += 10]
    committed: true
    offline: false
    behavior: nap
    note: Costs $0.
goals:
  earn: {when: [not hurt], keep_while: [energy > 0], wants: [gold >= old(gold) + 9], priority: gold}
timers:
  tire: {every: 0.5, when: [at == forest], effects: [stock += 1], shared: true}
renames:
  coins: gold
)");
  ASSERT_TRUE(domain.ok()) << domain.status();
  const Schema& schema = domain->schema();
  EXPECT_EQ(schema[FactId{0}].start, Value(true));
  EXPECT_EQ(schema[FactId{0}].note, "Ouch");
  EXPECT_EQ(schema[FactId{1}].max, Value(std::numeric_limits<int64_t>::max()));
  EXPECT_EQ(schema[FactId{2}].min, Value(int64_t{-5}));
  EXPECT_EQ(schema[FactId{2}].max, Value(int64_t{20}));
  EXPECT_TRUE(schema[FactId{2}].clamp);
  EXPECT_EQ(schema[FactId{3}].start, Value(1.0));
  EXPECT_EQ(schema[FactId{4}].start, Value(Option("forest")));
  EXPECT_TRUE(schema[FactId{5}].shared);

  const Action& rest = domain->action(ActionId{0});
  EXPECT_EQ(rest.cost.ToString(schema), "2");
  EXPECT_EQ(rest.duration.ToString(schema), "1.5");
  EXPECT_EQ(Join(rest.needs, schema), "[hurt]");
  EXPECT_EQ(Join(rest.expects, schema), "[gold += 10]");
  EXPECT_TRUE(rest.committed);
  EXPECT_FALSE(rest.offline);
  EXPECT_EQ(rest.behavior, "nap");
  EXPECT_EQ(rest.note, "Costs $0.");

  const Goal& earn = domain->goal(GoalId{0});
  EXPECT_EQ(Join(earn.when, schema), "[not hurt]");
  EXPECT_EQ(Join(earn.keep_while, schema), "[energy > 0]");
  EXPECT_EQ(Join(earn.wants, schema), "[gold >= old(gold) + 9]");
  EXPECT_EQ(earn.priority.ToString(schema), "gold");

  const Timer& tire = domain->timer(TimerId{0});
  EXPECT_EQ(tire.every, 0.5);
  EXPECT_EQ(Join(tire.when, schema), "[at == forest]");
  EXPECT_EQ(Join(tire.effects, schema), "[stock += 1]");
  EXPECT_TRUE(tire.shared);
  EXPECT_EQ(internal::Renamed(*domain, "coins"), "gold");
}

TEST(DomainFile, ReadsStartsAsPeopleWriteThem) {
  EXPECT_EQ(Read("facts: {a: True, b: yes, c: NO, d: 1e6, e: 1_000, f: .5, g: 2., h: +3, i: '4'}"),
            "a=true\nb=true\nc=false\nd=1000000\ne=1000\nf=0.5\ng=2.0\nh=3\ni=4\n");
}

TEST(DomainFile, KeepsWholeNumbersExact) {
  EXPECT_EQ(Read(R"({"facts": {"a": 9007199254740993, "b": 9223372036854775807,
                    "c": {"type": "whole", "start": 9.007199254740993e15}}})"),
            "a=9007199254740993\nb=9223372036854775807\nc=9007199254740993\n");
}

TEST(DomainFile, TakesYamlWordsAndAnyScriptAsNames) {
  EXPECT_EQ(
      Read("facts: {n: 1, on: false, null: 2, 금화: 3, 2nd: false, min: 0, y: {one_of: [no, "
           "yes]}}\ngoals: {été: {wants: [on, y == yes, 금화 > null, 2nd, min(min, n) > 0]}}"),
      "n=1\non=false\nnull=2\n금화=3\n2nd=false\nmin=0\ny=no\n"
      "été [on, y == yes, 금화 > null, 2nd, min(min, n) > 0]\n");
}

TEST(DomainFile, NeedsNoQuotesAroundExpressions) {
  EXPECT_EQ(Read(R"(
facts: {a: false, b: false, x: 0, 배고픔: false}
actions:
  one: {cost: max(1, min(x, 3)), needs: [!a, !배고픔, min(x, 2) > 1], effects: [!b]}
  two:
    note: "sad :(, isn't it! :) "
    needs: !a && !b || x = 2
    effects:
      - !a
)"),
            "a=false\nb=false\nx=0\n배고픔=false\n"
            "one max(1, min(x, 3)) [not a, not 배고픔, min(x, 2) > 1] [not b]\n"
            "two 1 [not a and not b or x == 2] [not a]\n");
}

TEST(DomainFile, TakesEmptyListsAndKeys) {
  EXPECT_EQ(
      Read("facts: []\ntimers:\nactions:\n  a:\n  b: {needs: [], cost: ~}\n  c:\n    needs:\n"),
      "a 1 [] []\nb 1 [] []\nc 1 [] []\n");
}

TEST(DomainFile, FollowsAnchorsAndMergeKeys) {
  EXPECT_EQ(Read(R"(
facts: {x: 0, ok: true}
actions:
  a: &base {cost: 3, needs: &ready [ok], effects: [x += 1]}
  b: &dear {cost: 9, <<: *base}
  c: {<<: [*dear, *base], needs: [*ready, x > 1]}
)"),
            "x=0\nok=true\na 3 [ok] [x += 1]\nb 9 [ok] [x += 1]\nc 9 [ok, x > 1] [x += 1]\n");
}

TEST(DomainFile, ReadsJsonWithSurrogatePairsTabsAndComments) {
  EXPECT_EQ(Read("{\n\t\"facts\": {\"\\ud840\\udc00\": 1.0}, // Han\n\t\"goals\": null}", "f.json"),
            "\U00020000=1.0\n");
}

std::string Encode(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(DomainFile, GivesTheSameHoweverItWasSaved) {
  const std::string expected = "금\U00020000=1\n";
  EXPECT_EQ(Read("\uFEFFfacts:\n  금\U00020000: 1\n"), expected);
  EXPECT_EQ(Read("facts:  \r\n\t\r\n  금\U00020000: 1 \t\r\n"), expected);
  EXPECT_EQ(Read("facts:\r  금\U00020000: 1"), expected);
  EXPECT_EQ(Read("%YAML 1.1\n---\nfacts:\n  금\U00020000: 1\n...\n---\n"), expected);
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(Read(Encode(u"\uFEFFfacts:\r\n  금\U00020000: 1", big_endian)), expected);
    EXPECT_EQ(Read(Encode(u"facts:\n  금\U00020000: 1", big_endian)), expected);
  }
}

TEST(Template, MakesOneDeclarationForEachRow) {
  EXPECT_EQ(Read(R"(
facts:
  gold: 0
  has_${item}s: {for: &items [{item: axe, price: 10}, {item: pick, price: 25}], start: false}
actions:
  buy_$item: {for: *items, needs: [gold >= $price], effects: [gold -= $price, has_${item}s]}
goals:
  own_$item: {for: [{item: axe}], wants: has_$items}
)"),
            "gold=0\nhas_axes=false\nhas_picks=false\n"
            "buy_axe 1 [gold >= 10] [gold -= 10, has_axes]\n"
            "buy_pick 1 [gold >= 25] [gold -= 25, has_picks]\nown_axe [has_axes]\n");
}

TEST(Template, PrefersTheLongestVariable) {
  EXPECT_EQ(Read("actions:\n  go_$to_$tool: {for: [{to: a, tool: b}]}"), "go_a_b 1 [] []\n");
}

TEST(Template, KeepsAnExpressionWholeAndSplicesAList) {
  EXPECT_EQ(Read(R"(
facts: {x: 0}
actions:
  a:
    for: [{price: x + 1, test: ">=", more: [x < 9, x != 4]}]
    cost: 2 * $price
    needs: [x $test 1, $more]
)"),
            "x=0\na 2 * (x + 1) [x >= 1, x < 9, x != 4] []\n");
}

class Parse : public testing::Test {
 protected:
  const Schema& schema() const { return domain_.schema(); }

  // The expression's value at the start, or the error.
  std::string ValueOf(std::string_view text) const {
    const absl::StatusOr<Expr> expr = ParseExpr(text, schema());
    if (!expr.ok()) return std::string(expr.status().message());
    return schema().ToString(expr->Evaluate(domain_.start()).value());
  }

 private:
  Domain domain_ =
      *ParseDomain("facts: {x: {start: 7, max: 9}, home: false, at: {one_of: [home, 숲]}}");
};

TEST_F(Parse, FollowsTheUsualPrecedence) {
  EXPECT_EQ(ValueOf("1 + 2 * 3 - 4 - 5"), "-2");
  EXPECT_EQ(ValueOf("-x % 3"), "2");
  EXPECT_EQ(ValueOf("8 / 4 / 2"), "1.0");
  EXPECT_EQ(ValueOf("2 - -x * (1 + 1)"), "16");
  EXPECT_EQ(ValueOf("not x > 9 and home or true"), "true");
  EXPECT_EQ(ValueOf("true or home and false"), "true");
  EXPECT_EQ(ValueOf("not home and home"), "false");
  EXPECT_EQ(ValueOf("max(1, 2, x, 3) + floor(sqrt(x)) + ceil(0.5) + abs(-1)"), "11");
}

TEST_F(Parse, TellsWholeNumbersFromReals) {
  EXPECT_EQ(ValueOf("1e3"), "1000");
  EXPECT_EQ(ValueOf("1.0e3"), "1000.0");
  EXPECT_EQ(ValueOf("25e-2"), "0.25");
  EXPECT_EQ(ValueOf("1e30"), "1.0e+30");
  EXPECT_EQ(ValueOf("-9223372036854775808"), "-9223372036854775808");
}

TEST_F(Parse, ReadsANameByWhatItIsComparedWith) {
  EXPECT_EQ(ValueOf("at == home"), "true");
  EXPECT_EQ(ValueOf("home == at"), "true");
  EXPECT_EQ(ValueOf("at == '숲'"), "false");
  EXPECT_EQ(ValueOf("home == no"), "true");
  EXPECT_EQ(ValueOf("yes"), "true");
  EXPECT_EQ(ValueOf("off"), "column 1: unknown fact \"off\"");
}

TEST_F(Parse, CountsColumnsInCharacters) {
  EXPECT_EQ(ValueOf("at == 숲 and x"), "column 9: \"and\" takes a condition, not a whole number");
}

TEST_F(Parse, ChecksEffectsAndValues) {
  EXPECT_EQ(ParseEffect("x *= 1 + 1", schema())->ToString(schema()), "x *= 1 + 1");
  EXPECT_FALSE(ParseEffect("x = x / 2", schema()).ok());
  EXPECT_EQ(*ParseValue(" 0.9e1 ", schema()[FactId{0}]), Value(int64_t{9}));
  EXPECT_EQ(ParseValue("10", schema()[FactId{0}]).status().message(),
            "\"10\" is above the max of \"x\", which is 9");
}

TEST(DomainFile, SaysWhereEachDeclarationCameFromEvenWithErrors) {
  for (const std::string cost : {"1", "unknown"}) {
    const DomainReport report = CheckDomain(R"(
facts: {has_$item: {for: {item: axe}, start: false}}
renames: {purchase: buy_axe}
goals: {armed: {wants: has_axe}}
actions:
  buy_$item: {for: [{item: axe}, {item: pick}], effects: has_axe}
  buy_$food: {for: [{food: bread}], effects: has_axe}
  buy_all: {effects: has_axe, cost: )" + cost +
                                            "}");
    EXPECT_EQ(report.domain.has_value(), cost == "1");
    std::string origins;
    for (const DeclarationOrigin& origin : report.origins) {
      origins += origin.section + " " + origin.name + " " + origin.key + "\n";
    }
    EXPECT_EQ(origins,
              "facts has_axe has_$item\n"
              "actions buy_axe buy_$item\n"
              "actions buy_pick buy_$item\n"
              "actions buy_bread buy_$food\n"
              "actions buy_all buy_all\n"
              "goals armed armed\n");
  }
}

}  // namespace
}  // namespace goap
