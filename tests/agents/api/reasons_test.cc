// What events and inspections say of why a plan has ended, or a goal has been passed over.

#include <string>

#include "gmock/gmock.h"
#include "goap/goal_behaviors.h"
#include "goap/inspection.h"
#include "tests/agents/fixture.h"

namespace goap {
namespace {

using testing::HasSubstr;

constexpr char kSmith[] = R"(
facts: {ore: 2, fire: true, safe: true, day: true, bars: 0, alarm: false, hidden: false}
actions:
  stoke: {duration: 5, keep_while: [ore >= 0, safe], committed: true, effects: [bars = 1]}
  smelt: {duration: 5, needs: [fire, bars == 1, ore >= 2], effects: [ore -= 2, bars = 2]}
  dig: {duration: 5, cost: 9, needs: [ore < 2], effects: [ore += 2]}
  hide: {duration: 5, effects: [hidden]}
goals:
  work: {wants: [bars == 2], keep_while: [day], priority: 1}
  flee: {when: [alarm], wants: [hidden], priority: 10})";

std::string LogAfter(std::string_view fact, const Value& value) {
  Scene scene(kSmith);
  scene.agent.Advance(1s);
  EXPECT_TRUE(scene.agent.Set(scene.fact(fact), value));
  scene.agent.Advance(5s);
  std::string log;
  for (const Event& event : scene.events) log += event.ToString(scene.domain) + "\n";
  return log;
}

TEST(Reasons, NameTheConditionThatBroke) {
  EXPECT_THAT(LogAfter("ore", int64_t{1}),
              HasSubstr(R"(the old plan no longer works ("smelt" needs "ore >= 2"))"));
  EXPECT_THAT(LogAfter("fire", false),
              HasSubstr(R"(dropped work: no available actions reach it ("smelt" needs "fire"))"));
  EXPECT_THAT(LogAfter("safe", false),
              HasSubstr(R"(stoke stopped: its keep_while no longer holds ("safe"))"));
  EXPECT_THAT(LogAfter("day", false),
              HasSubstr(R"(dropped work: its keep_while no longer holds ("day"))"));
}

TEST(Reasons, AMoreUrgentGoalIsNeverOutranked) {
  const auto verdict = [](AgentTypeOptions options, Time played) {
    Scene scene(kSmith, std::move(options));
    scene.agent.Advance(played);
    EXPECT_TRUE(scene.agent.Set(scene.fact("alarm"), true));
    scene.agent.Advance(1s);
    return Inspect(scene.agent).goals[1].kind;
  };
  EXPECT_EQ(verdict({}, 1s), GoalVerdict::Kind::kAwaitsStep);
  EXPECT_EQ(verdict({}, 6s), GoalVerdict::Kind::kChosen);
  EXPECT_EQ(verdict({.root = ChooseGoal({.margin = 20})}, 6s), GoalVerdict::Kind::kWithinMargin);
}

}  // namespace
}  // namespace goap
