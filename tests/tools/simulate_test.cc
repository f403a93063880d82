// Runs goap simulate as a user does.

#include <filesystem>
#include <string>

#include "tests/support/program_test.h"

namespace goap {
namespace {

class Simulate : public ProgramTest {
 protected:
  Simulate() {
    for (const std::string name : {"woodcutter.yaml", "homestead.yaml"}) {
      std::filesystem::copy(GOAP_SOURCE_DIR "/tests/data/idle/" + name, folder());
    }
  }

  Outcome Goap(const std::string& arguments) const {
    return RunProgram(GOAP_TOOL, "simulate " + arguments);
  }

  std::string Json(const std::string& arguments) const {
    const Outcome outcome = Goap(arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  testing::AssertionResult Refuses(const std::string& arguments, std::string_view cause) const {
    const Outcome outcome = Goap(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    return Contains(outcome.err, cause);
  }
};

TEST_F(Simulate, WritesATraceAndGivesTheSameResult) {
  EXPECT_EQ(Json("homestead.yaml --for 1h --trace a.trace"), Json("homestead.yaml --for 1h"));
  const std::string trace = Read("a.trace");
  EXPECT_TRUE(trace.starts_with(R"({"format": "goap trace",)"));
  EXPECT_TRUE(Contains(trace, R"({"agent": "homestead", "time": 0, "whole": true,)"));
  EXPECT_TRUE(Contains(trace, R"({"agent": "homestead", "time": 3600000000)"));
  EXPECT_TRUE(Contains(trace, R"("kind": "goal_reached")"));
}

TEST_F(Simulate, RefusesATraceThatCannotBeWrittenOrWouldCostAnInput) {
  EXPECT_TRUE(Refuses("homestead.yaml --for 1s --trace no/a.trace", "no/a.trace: cannot write"));
  EXPECT_TRUE(Refuses("homestead.yaml --for 1s --trace ./homestead.yaml", "would overwrite"));
  EXPECT_TRUE(Contains(Read("homestead.yaml"), "facts:"));
}

TEST_F(Simulate, GivesTheTotalsOfEightHours) {
  EXPECT_TRUE(Contains(Json("woodcutter.yaml --for 8h"),
                       R"({"time": 28800, "facts": {"wood": 0, "gold": 16000}, )"
                       R"("completed": {"chop": 6400, "sell": 640})"));
  EXPECT_TRUE(Contains(Json("homestead.yaml --for 8h"), R"("gold": 2355)"));
  const Outcome summary = Goap("woodcutter.yaml --for 8h");
  EXPECT_TRUE(Contains(summary.out, "From 0 s to 28800 s of game time:\nchop x6400\n"));
  EXPECT_EQ(summary.err, "");  // There is no progress bar without a terminal.
}

TEST_F(Simulate, GivesTheSameHoweverTheTimeIsSplit) {
  const std::string unbroken = Json("homestead.yaml --for 2h");
  EXPECT_EQ(Json("homestead.yaml --for 2h --step 700ms"), unbroken);
  EXPECT_EQ(Json("homestead.yaml --for 120m --step 1d --plot plot.svg"), unbroken);
  EXPECT_TRUE(Contains(Json("homestead.yaml --for 1h1.25s --save s"), R"({"time": 3601.25, )"));
  Json("homestead.yaml --for 0 --load s --save s");
  EXPECT_EQ(Json("homestead.yaml --for 3598.75s --load s"), unbroken);
}

TEST_F(Simulate, KeepsHugeNumbersExactThroughASave) {
  Json("woodcutter.yaml --for 1s --set gold=9007199254740993 --save s");
  EXPECT_TRUE(Contains(Read("s"), R"("9007199254740993")"));
  EXPECT_TRUE(Contains(Json("woodcutter.yaml --for 44s --load s"), R"("gold": 9007199254741018)"));
  EXPECT_TRUE(Contains(Json("woodcutter.yaml --for 0 --load s --set gold=1"), R"("gold": 1})"));
}

TEST_F(Simulate, FollowsRenamesAndWarnsOfWhatIsLost) {
  Json("woodcutter.yaml --for 50s --save s");
  Write("new.yaml", "facts: {coins: 0}\nrenames: {gold: coins}");
  const Outcome outcome = Goap("new.yaml --for 0 --load s --json");
  EXPECT_TRUE(Contains(outcome.out, R"("facts": {"coins": 25})"));
  EXPECT_TRUE(Contains(outcome.err, "s: warning: "));
  EXPECT_TRUE(Contains(outcome.err, "wood"));
}

TEST_F(Simulate, LeavesASaveAloneWhenItFails) {
  Json("woodcutter.yaml --for 1m --save s");
  const std::string save = Read("s");
  Write("cut", save.substr(0, save.size() / 2));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1m --load cut --save s", "the save is truncated"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1m --save s --plot no/p.svg", "cannot write"));
  EXPECT_EQ(Read("s"), save);
}

TEST_F(Simulate, ReplacesASaveInsteadOfWritingIntoIt) {
  Write("s", "old");
  std::filesystem::create_hard_link(folder() / "s", folder() / "old_file");
  std::filesystem::create_symlink("s", folder() / "link");
  Write("s.0.tmp", "another writer's");
  Json("woodcutter.yaml --for 1m --save link");
  EXPECT_TRUE(Contains(Read("s"), "goap save"));
  EXPECT_EQ(Read("old_file"), "old");
  EXPECT_EQ(Read("s.0.tmp"), "another writer's");
  EXPECT_FALSE(std::filesystem::exists(folder() / "s.1.tmp"));
}

TEST_F(Simulate, NamesALoopThatTakesNoTime) {
  Write("loop.yaml", R"(facts: {lit: false}
actions: {light: {effects: lit}, douse: {effects: not lit}}
goals: {bright: {wants: lit}, dark: {wants: not lit}})");
  const Outcome outcome = Goap("loop.yaml --for 1s");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_TRUE(Contains(outcome.err, "a loop that takes no time: light, douse"));
}

TEST_F(Simulate, PlotsGoalsAndTheFactsThatChange) {
  Json("homestead.yaml --for 1h --plot plot.svg");
  for (const char* label : {">earn<", ">gold<", ">market<", ">game time in minutes<"}) {
    EXPECT_TRUE(Contains(Read("plot.svg"), label));
  }
  Json("homestead.yaml --for 0 --plot plot.svg");
  EXPECT_FALSE(Contains(Read("plot.svg"), ">gold<"));
}

TEST_F(Simulate, RunsATreeAsTheRoot) {
  Write("t.yaml", R"(
facts: {gold: 0}
trees:
  dig: {root: {repeat: , do: {sequence: [wait: 7, set: gold += 1]}}}
  fly: {root: flap}
  spin: {root: {repeat: , do: {set: gold += 1}}}
)");
  EXPECT_TRUE(Contains(Json("t.yaml --for 1m --root dig --save s.json"), R"("gold": 8})"));
  EXPECT_TRUE(Contains(Json("t.yaml --for 3s --root dig --load s.json"), R"("gold": 9})"));
  EXPECT_TRUE(Refuses("t.yaml --for 1m --root dog", R"(unknown tree "dog")"));
  EXPECT_TRUE(Refuses("t.yaml --for 1m --root fly", R"(unknown node "flap")"));
  EXPECT_TRUE(Contains(Goap("t.yaml --for 1m --root spin").err, "give the tree or machine a wait"));
}

TEST_F(Simulate, RefusesTimesThatMakeNoSense) {
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 8", "write a number with ms, s, m, h or d"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1h30", "has no known unit"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for=-1h", "is negative"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1,5h", "a comma inside a number"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1e30d", "is too large"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1h --step 0s", "at least a microsecond"));
}

}  // namespace
}  // namespace goap
