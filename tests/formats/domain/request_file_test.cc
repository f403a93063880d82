// Requests and their results.

#include "goap/request_file.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "goap/domain_file.h"
#include "goap/plan_json.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

constexpr int64_t kBeyondDoubles = (int64_t{1} << 53) + 1;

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
  const RequestLine& first = problems->front();
  EXPECT_EQ(first.goal, GoalId{0});
  EXPECT_EQ(first.disabled, std::vector{ActionId{1}});
  EXPECT_EQ(first.start.Get(FactId{0}), Value(kBeyondDoubles));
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

TEST_F(Requests, NameTheCauseOfWhatIsNearlyJson) {
  EXPECT_EQ(Errors("{},\n{}"), "r:1:3: a comma after the closing bracket; remove it");
  EXPECT_EQ(Errors("{'goal': 'rich'}"), "r:1:2: a single quote; JSON has only double ones");
  EXPECT_EQ(Errors("{\n  \"goal\": \"rich\"\n}"),
            "r:1:1: this request goes on over several lines; write each on one");
}

TEST_F(Requests, GetResultsWithExactNumbers) {
  const Plan plan = {PlanStatus::kFound, {{ActionId{0}, kBeyondDoubles}}, 1e6, true, 3, 1e6};
  EXPECT_EQ(PlanToJson(plan, domain(), GoalId{0}),
            R"({"status": "found", "goal": "rich", "cost": 1000000, "optimal": true, )"
            R"("lower_bound": 1000000, )"
            R"("expanded": 3, "steps": [{"action": "dig", "times": 9007199254740993}]})");
}

}  // namespace
}  // namespace goap
