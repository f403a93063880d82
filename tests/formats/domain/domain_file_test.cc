// What a sound domain file means, however it is written or saved.

#include "goap/domain_file.h"

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "actions/internal/domain_data.h"
#include "base/internal/text.h"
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
    keep_while: [energy < 20, at == forest]
    committed: true
    offline: false
    refills: true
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
  EXPECT_EQ(Join(rest.keep_while, schema), "[energy < 20, at == forest]");
  EXPECT_TRUE(rest.committed);
  EXPECT_FALSE(rest.offline);
  EXPECT_TRUE(rest.refills);
  EXPECT_EQ(rest.behavior, "nap");
  EXPECT_EQ(rest.note, "Costs $0.");

  const Goal& earn = domain->goal(GoalId{0});
  EXPECT_EQ(Join(earn.when, schema), "[not hurt]");
  EXPECT_EQ(Join(earn.keep_while, schema), "[energy > 0]");
  EXPECT_EQ(Join(earn.wants, schema), "[gold >= old(gold) + 9]");
  EXPECT_EQ(earn.priority.ToString(schema), "gold");

  const Timer& tire = domain->timer(TimerId{0});
  EXPECT_EQ(tire.every.Number(domain->start()), 0.5);
  EXPECT_EQ(Join(tire.when, schema), "[at == forest]");
  EXPECT_EQ(Join(tire.effects, schema), "[stock += 1]");
  EXPECT_TRUE(tire.shared);
  EXPECT_EQ(internal::RenamesOf(*domain).at("coins"), "gold");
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
