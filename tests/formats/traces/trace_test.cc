#include "goap/trace.h"

#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "goap/crowd.h"
#include "goap/domain_file.h"
#include "goap/inspection.h"
#include "goap/svg_draw.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kTracedFile = R"(
facts: {hurt: false, gold: 0, has_key: false}
blackboard: {fear: 0.0, style: {start: nap}}
actions:
  mine: {duration: 1, effects: [gold += 1]}
  heal: {needs: [hurt], effects: [not hurt], behavior: nap}
goals:
  escape: {wants: [has_key], priority: 20}
  recover: {when: [hurt], wants: [not hurt], priority: 10 + fear}
  earn: {wants: [gold >= old(gold) + 2], priority: 1}
  begin: {wants: [gold >= 0]}
trees:
  nap: {root: {wait: 5}}
  alias: {root: {subtree: nap}}
  day:
    root:
      sequence:
        - wait: 1
        - parallel: [{wait: 1}, {subtree: alias}]
        - subtree: {tree: style, one_of: [alias, nap]}
        - subtree: moods
machines:
  moods:
    states: {calm: {enter: {wait: 1}, update: {repeat: , do: {wait: 1}}}}
)";

class Tracing : public ProgramTest {
 protected:
  AgentType Type(const std::string& root = "") const {
    return *AgentType::Create(
        content_.domain,
        {.library = &content_.library,
         .root = root.empty() ? nullptr : *content_.library.Compile(root, content_.domain)});
  }

  void Play(Agent& agent, TraceRecorder& recorder, Time time) {
    ASSERT_EQ(agent.Advance(time), AdvanceStatus::kDone);
    recorder.Record("ann", agent, events_);
    events_.clear();
  }

  static std::vector<std::string> Lines(const TraceRecorder& recorder) {
    return absl::StrSplit(recorder.ToString(), '\n', absl::SkipEmpty());
  }

  Content content_ = *ParseContent(kTracedFile);
  std::vector<Event> events_;
  Runtime runtime_{{.outbox = &events_}};
};

TEST_F(Tracing, NamesTheRunningNodesThroughSubtreesAndMachines) {
  Agent agent(Type("day"), runtime_);
  const auto after = [&](Time time) {
    agent.Advance(time);
    return Inspect(agent).running;
  };
  EXPECT_THAT(Inspect(agent).running, ElementsAre());
  EXPECT_THAT(after({}), ElementsAre("day", "day/1"));
  EXPECT_THAT(after(seconds(1)), ElementsAre("day", "day/2", "day/2/1", "day/2/2", "alias", "nap"));
  EXPECT_THAT(after(seconds(1)), ElementsAre("day", "day/2", "day/2/2", "alias", "nap"));
  EXPECT_THAT(after(seconds(4)), ElementsAre("day", "day/3", "nap"));
  EXPECT_THAT(after(seconds(5)),
              ElementsAre("day", "day/4", "moods", "moods/calm", "moods/calm/enter"));
  EXPECT_THAT(after(seconds(1)), ElementsAre("day", "day/4", "moods", "moods/calm",
                                             "moods/calm/update", "moods/calm/update/1"));
}

TEST_F(Tracing, SaysHowEachGoalStands) {
  using enum GoalVerdict::Kind;
  Agent agent(Type(), runtime_);
  const auto kinds = [&] {
    agent.Advance({});
    std::vector<GoalVerdict::Kind> all;
    for (const GoalVerdict& verdict : Inspect(agent).goals) all.push_back(verdict.kind);
    return all;
  };
  EXPECT_THAT(kinds(), ElementsAre(kNoPlan, kWhenFails, kChosen, kAlreadyMet));
  agent.Set(*content_.domain.FindFact("hurt"), true);
  agent.Set("fear", 2.5);
  EXPECT_THAT(kinds(), ElementsAre(kNoPlan, kChosen, kOutranked, kAlreadyMet));
  EXPECT_EQ(Inspect(agent).goals[1].priority, 12.5);
  EXPECT_THAT(Inspect(agent).running, ElementsAre("nap"));
}

TEST_F(Tracing, WritesAWholeFrameAndThenOnlyChanges) {
  TraceRecorder recorder({.path = (folder() / "a.trace").string(), .library = &content_.library});
  Agent agent(Type(), runtime_);
  for (const int frame : {0, 10, 90, 900}) Play(agent, recorder, milliseconds(frame));
  const std::vector<std::string> lines = Lines(recorder);
  ASSERT_EQ(lines.size(), 4);
  EXPECT_EQ(lines[0], R"({"format": "goap trace", "version": 1, "dropped": 0, "axes": "xz"})");
  EXPECT_THAT(lines[1], HasSubstr(R"("nap": {"root": {"wait": {"seconds": "5"}}})"));
  EXPECT_THAT(lines[1],
              HasSubstr(R"("facts": {"hurt": "false", "gold": "0", "has_key": "false"})"));
  EXPECT_THAT(lines[1], HasSubstr(R"("plan": [{"action": "mine", "times": 2}])"));
  EXPECT_EQ(lines[2], R"({"agent": "ann", "time": 100000})");
  EXPECT_THAT(lines[3], HasSubstr(R"("facts": {"gold": "1"})"));
  EXPECT_THAT(lines[3],
              HasSubstr(R"({"time": 1000000, "kind": "step_completed", "text": "mine completed)"));
  EXPECT_EQ(Read("a.trace"), recorder.ToString());
}

TEST_F(Tracing, KeepsTheNewestWithinItsBound) {
  constexpr size_t kBound = 8000;
  TraceRecorder recorder({.path = (folder() / "a.trace").string(), .max_bytes = kBound});
  Agent agent(Type(), runtime_);
  for (int i = 0; i < 60; ++i) {
    Play(agent, recorder, seconds(1));
    ASSERT_LE(recorder.ToString().size(), kBound);
    ASSERT_EQ(Read("a.trace"), recorder.ToString());
    ASSERT_THAT(Lines(recorder)[1], HasSubstr(R"("whole": true)"));
  }
  EXPECT_THAT(recorder.ToString(), Not(HasSubstr(R"("dropped": 0)")));
  EXPECT_THAT(Lines(recorder).back(), HasSubstr(R"("gold": "60")"));
  EXPECT_GT(recorder.ToString().size(), kBound / 3);
}

TEST_F(Tracing, ChangesNothingThatTheAgentDoes) {
  TraceRecorder recorder;
  Agent watched(Type("day"), runtime_);
  Agent alone(Type("day"), runtime_);
  for (int i = 0; i < 50; ++i) {
    Play(watched, recorder, milliseconds(300));
    alone.Advance(milliseconds(300));
  }
  EXPECT_TRUE(watched.Save() == alone.Save());
}

TEST_F(Tracing, FollowsOneAgentOfACrowd) {
  Crowd crowd = *Crowd::Create({.runtime = {.outbox = &events_}});
  const TypeId type = *crowd.AddType("miner", Type());
  crowd.Add(type, {.entity = Entity{1}});
  const AgentId chosen = crowd.Add(type, {.entity = Entity{2}});
  crowd.Edit(chosen)->Set(*content_.domain.FindFact("hurt"), true);
  crowd.Advance(milliseconds(10));
  TraceRecorder recorder;
  recorder.Record("chosen", *crowd.Find(chosen), events_);
  EXPECT_THAT(recorder.ToString(), HasSubstr("heal started"));
  EXPECT_THAT(recorder.ToString(), Not(HasSubstr("mine started")));
}

TEST_F(Tracing, SeesThroughLevelsOfDetail) {
  const BehaviorPtr root = ByLevel({*content_.library.Compile("nap", content_.domain)});
  Agent agent(*AgentType::Create(content_.domain, {.library = &content_.library, .root = root}),
              runtime_);
  agent.Advance({});
  EXPECT_THAT(Inspect(agent).running, ElementsAre("nap"));
}

TEST_F(Tracing, KeepsTheNewestEventsOfALongFrame) {
  Agent agent(Type(), runtime_);
  for (int i = 0; i < 300; ++i) events_.push_back({.time = Time(i)});
  TraceRecorder recorder;
  recorder.Record("ann", agent, events_);
  EXPECT_THAT(recorder.ToString(), HasSubstr(R"("events": [{"time": 44,)"));
  EXPECT_THAT(recorder.ToString(), HasSubstr(R"("omitted": 44)"));
}

TEST_F(Tracing, StartsOverWhenTheClockGoesBack) {
  TraceRecorder recorder;
  Agent agent(Type(), runtime_);
  const Record birth = agent.Save();
  Play(agent, recorder, seconds(3));
  ASSERT_TRUE(agent.Restore(birth).ok());
  Play(agent, recorder, seconds(1));
  EXPECT_THAT(Lines(recorder).back(), HasSubstr(R"("time": 1000000, "whole": true)"));
}

TEST_F(Tracing, KeepsEachFiniteShapeOnceAndPassesItOn) {
  SvgDraw picture;
  TraceRecorder recorder({.debug_draw = &picture});
  Agent agent(Type(), runtime_);
  recorder.Circle({1, 0, 2}, 1.5F, Axes::kXZ, Color{0xff});
  recorder.Circle({1, 0, 2}, 1.5F, Axes::kXZ, Color{0xff});
  recorder.Circle({1, 0, 2}, NAN, Axes::kXZ, Color{0xff});
  recorder.Line({INFINITY, 0, 0}, {0, 0, 0}, Color{0});
  Play(agent, recorder, {});
  EXPECT_THAT(Lines(recorder).back(),
              HasSubstr(R"("drawing": [{"circle": [1, 0, 2], "radius": 1.5, "axes": "xz", )"
                        R"("color": "#0000ff"}])"));
  EXPECT_FALSE(picture.empty());
  Play(agent, recorder, seconds(1));
  EXPECT_THAT(Lines(recorder).back(), HasSubstr(R"("drawing": [])"));
}

constexpr std::string_view kMillFile = R"(
facts:
  cash: {start: 0.0, rate: mills}
  mills: 1
  stars: {type: big, start: 1e1000}
derived: {price: 10 * mills, wealth: stars * mills, half: cash / 2, share: 1 / (mills - 1)}
actions: {build: {needs: [cash >= price], effects: [cash -= price, mills += 1]}}
goals: {grow: {wants: [mills >= 2]}}
)";

TEST_F(Tracing, WritesWaitsBigNumbersAndTheDerivedValuesThatChange) {
  Agent agent(AgentType(*ParseDomain(kMillFile)), runtime_);
  TraceRecorder recorder;
  Play(agent, recorder, {});
  const std::string first = Lines(recorder).back();
  EXPECT_THAT(first, HasSubstr(R"("plan": [{"wait": 10}, {"action": "build", "times": 1}])"));
  EXPECT_THAT(first, HasSubstr(R"("stars": "1e1000")"));
  EXPECT_THAT(first, HasSubstr(R"("derived": {"price": "10", "wealth": "1e1000", "half": "0.0", )"
                               R"("share": "no value"})"));
  Play(agent, recorder, seconds(10));
  EXPECT_THAT(Lines(recorder).back(),
              HasSubstr(R"("derived": {"price": "20", "wealth": "2e1000", "share": "1.0"})"));
}

TEST_F(Tracing, WritesNoLineJustForWhatFlows) {
  Agent agent(AgentType(*ParseDomain(kMillFile)), runtime_);
  TraceRecorder recorder({.every = seconds(5)});
  Play(agent, recorder, {});
  const size_t lines = Lines(recorder).size();
  for (int i = 0; i < 4; ++i) Play(agent, recorder, seconds(1));
  EXPECT_EQ(Lines(recorder).size(), lines);
  Play(agent, recorder, seconds(1));
  EXPECT_THAT(Lines(recorder).back(),
              HasSubstr(R"("facts": {"cash": "5.0"}, "derived": {"half": "2.5"})"));
}

TEST_F(Tracing, ReportsWhatStopsIt) {
  Agent agent(Type(), runtime_);
  TraceRecorder homeless({.path = (folder() / "no" / "a.trace").string()});
  Play(agent, homeless, {});
  EXPECT_THAT(std::string(homeless.status().message()),
              HasSubstr("a.trace: cannot write the file"));
  TraceRecorder cramped({.max_bytes = 200});
  Play(agent, cramped, {});
  EXPECT_THAT(std::string(cramped.status().message()), HasSubstr("raise max_bytes"));
}

}  // namespace
}  // namespace goap
