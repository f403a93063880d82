// Requests, results, saves and pictures.

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "goap/domain_file.h"
#include "goap/plan_json.h"
#include "goap/save_file.h"
#include "goap/svg.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

constexpr int64_t kOddAndHuge = (int64_t{1} << 53) + 1;

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

class Requests : public testing::Test {
 protected:
  const Domain& domain() const { return domain_; }
  std::string Errors(std::string_view text) const {
    return std::string(ParseRequests(text, domain_, nullptr, "r").status().message());
  }

 private:
  Domain domain_ = *ParseDomain(R"(
facts: {gold: 0, hurt: false, at: {one_of: [camp, 숲]}, health: {start: 1.0, max: 1, clamp: true}}
actions: {dig: {effects: [gold += 1]}, 쉬기: {effects: [not hurt]}}
goals: {rich: {wants: [gold > 9]}}
)");
};

TEST_F(Requests, KeepValuesExactAndSkipBlankLines) {
  const auto problems = ParseRequests(
      "\uFEFF{\"goal\": \"rich\", \"disable\": [\"쉬기\"], \"set\": {\"gold\": 9007199254740993, "
      "\"hurt\": true, \"at\": \"\\uc232\", \"health\": 0}}\r\n\r\n  \n# Comment\n"
      "{\"goal\": null, \"set\": {\"gold\": 1e18}}",
      domain());
  ASSERT_TRUE(problems.ok()) << problems.status();
  ASSERT_EQ(problems->size(), 2);
  const PlanProblem& first = problems->front();
  EXPECT_EQ(first.goal, GoalId{0});
  EXPECT_EQ(first.disabled, std::vector{ActionId{1}});
  EXPECT_EQ(first.start.Get(FactId{0}), Value(kOddAndHuge));
  EXPECT_EQ(first.start.Get(FactId{1}), Value(true));
  EXPECT_EQ(first.start.Get(FactId{2}), Value(Option("숲")));
  EXPECT_EQ(first.start.Get(FactId{3}), Value(0.0));
  EXPECT_EQ(problems->back().goal, std::nullopt);
  EXPECT_EQ(problems->back().start.Get(FactId{0}), Value(int64_t{1'000'000'000'000'000'000}));
  EXPECT_EQ(problems->back().start.Get(FactId{1}), Value(false));
}

TEST_F(Requests, ListEveryFaultyLineWithItsPlace) {
  EXPECT_EQ(Errors(R"({"goal": "rihc"}
{"set": {"gold": 1.5}}
{"set": {"health": 2}}
{"set": {"gold": 1, "gold": 2}}
{"disabled": []}
{"set": {"gold": 1,5}}
{“goal”: "rich"}
{"goal": "rich"
{} {}
[])"),
            R"(r:1:10: unknown goal "rihc"; did you mean "rich"?
r:2:18: "1.5" is not a whole number
r:3:20: "2" is above the max of "health", which is 1
r:4:21: duplicate key "gold"; rename or remove one
r:5:2: unknown key "disabled"; did you mean "disable"?
r:6:19: a comma inside a number; write 1.5 for a decimal comma, and 1000 or 1_000 for thousands
r:7:2: a curly quote (U+201C); write a straight one
r:8:16: the JSON ends too soon; is it cut short, or is a bracket missing?
r:9:4: bad JSON at "{": unexpected '{'; expected end of input
r:10:1: expected a request, found a list; write one {"goal": ..., "set": {...}} to a line)");
}

TEST_F(Requests, GetResultsWithExactNumbers) {
  const Plan plan = {PlanStatus::kFound, {{ActionId{0}, kOddAndHuge}}, 1e6, true, 3};
  EXPECT_EQ(PlanToJson(plan, domain(), GoalId{0}),
            R"({"status": "found", "goal": "rich", "cost": 1000000, "optimal": true, )"
            R"("expanded": 3, "steps": [{"action": "dig", "times": 9007199254740993}]})");
}

Record Sample() {
  Record save;
  save["whole"] = Record(int64_t{-7});
  save["huge"] = Record(kOddAndHuge);
  save["real"] = Record(2.0);
  save["list"].Append(Record(true));
  save["list"].Append();
  save["list"].Append(Record(std::string("금 \"1\"\n")));
  return save;
}

std::string Refusal(std::string_view text) {
  return std::string(ParseSave(text).status().message());
}

TEST(SaveFile, KeepsEveryNumberExact) {
  using Reals = std::numeric_limits<double>;
  for (const double real : {0.1, 1.0 / 3, 0x1p60, 1e21, 1e-7, Reals::max(), Reals::denorm_min()}) {
    EXPECT_EQ(ParseSave(*SaveToJson(Record(real)))->AsReal(), real);
  }
  using Wholes = std::numeric_limits<int64_t>;
  for (const int64_t whole : {kOddAndHuge - 2, kOddAndHuge, Wholes::max(), Wholes::min()}) {
    EXPECT_EQ(ParseSave(*SaveToJson(Record(whole)))->AsWhole(), whole);
  }
}

// The checksum was worked out from docs/save-format.md by a separate program.
TEST(SaveFile, HasTheDocumentedForm) {
  EXPECT_EQ(*SaveToJson(Sample()),
            R"({"format": "goap save", "version": 1, "checksum": "e1788f81bfc7829d", "data": )"
            R"({"whole": -7, "huge": "9007199254740993", "real": 2.0, )"
            R"("list": [true, null, "금 \"1\"\n"]}})");
}

TEST(SaveFile, SurvivesAHostThatRewritesIt) {
  std::string text = *SaveToJson(Sample());
  text = Replaced(text, R"("whole": -7, )", "\r\n");
  text = Replaced(text, R"("real": 2.0)", R"("real":2,"whole":-7.0)");
  text = Replaced(text, "금", "\\uae08");
  const absl::StatusOr<Record> save = ParseSave(text);
  ASSERT_TRUE(save.ok()) << save.status();
  EXPECT_EQ(save->Find("huge")->AsWhole(), kOddAndHuge);
  EXPECT_EQ(save->Find("whole")->AsWhole(), -7);
  EXPECT_EQ(save->Find("real")->AsReal(), 2.0);
  EXPECT_EQ(*save->Find("list"), *Sample().Find("list"));
}

TEST(SaveFile, IsRefusedWhereverItIsCut) {
  const std::string text = *SaveToJson(Sample());
  EXPECT_EQ(Refusal(""), "save:1:1: the save is empty");
  for (size_t size = 1; size < text.size(); ++size) {
    EXPECT_NE(Refusal(text.substr(0, size)).find("truncated"), std::string::npos) << size;
  }
}

TEST(SaveFile, IsNeverMisreadAfterAFlippedBit) {
  const std::string text = *SaveToJson(Sample());
  const Record sound = *ParseSave(text);
  for (size_t bit = 0; bit < 8 * text.size(); ++bit) {
    std::string damaged = text;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    const absl::StatusOr<Record> save = ParseSave(damaged);
    EXPECT_TRUE(!save.ok() || *save == sound) << damaged;
  }
}

TEST(SaveFile, NamesTheCauseOfARefusal) {
  const std::string text = *SaveToJson(Sample());
  EXPECT_EQ(Refusal(Replaced(text, "-7", "-8")),
            "save:1:51: the save is corrupt; its data does not match its checksum");
  EXPECT_EQ(Refusal(Replaced(text, "\"version\": 1", "\"version\": 2")),
            "save:1:36: the save has version 2, which is newer than the 1 that this program reads; "
            "update the program");
  EXPECT_EQ(Refusal("{}"), "save:1:1: this is not a save of goap, or it is corrupt");
}

TEST(SaveFile, IsNotWrittenIfItCouldNotBeRead) {
  EXPECT_FALSE(SaveToJson(Record(std::numeric_limits<double>::infinity())).ok());
  EXPECT_FALSE(SaveToJson(Record(std::string("\xFF"))).ok());
  Record nested;
  Record* innermost = &nested;
  for (int depth = 0; depth < 63; ++depth) innermost = &innermost->Append();
  EXPECT_TRUE(ParseSave(SaveToJson(nested).value_or("")).ok());
  innermost->Append();
  EXPECT_FALSE(SaveToJson(nested).ok());
}

TEST(Svg, KeepsTextAsTextAndNumbersFinite) {
  Svg svg(10, 10);
  svg.Text({1.0 / 3, std::numeric_limits<double>::quiet_NaN()}, "<a>&\x1B금\xFF", {.color = "\""});
  EXPECT_TRUE(svg.ToString().ends_with(
      "<text x=\"0.33\" y=\"0\" fill=\"&#34;\" font-size=\"12\">&#60;a&#62;&#38; 금\uFFFD</text>\n"
      "</svg>\n"))
      << svg.ToString();
}

}  // namespace
}  // namespace goap
