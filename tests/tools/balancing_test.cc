// Runs the flags with which a script balances a game.

#include <filesystem>
#include <string>

#include "tests/support/program_test.h"

namespace goap {
namespace {

class Balancing : public ProgramTest {
 protected:
  Balancing() {
    std::filesystem::copy(GOAP_SOURCE_DIR "/tests/data/idle/woodcutter.yaml", folder());
    Write("mill.yaml", R"yaml(
facts:
  gold: {rate: income}
  n_$b: {for: &shop [{b: mill, base: 10.0, gives: 4}], start: 0}
derived:
  growth: 8
  income: {for: *shop, sum: 1 + $gives * n_$b}
actions:
  build_$b: {for: *shop, duration: 2, effects: ["gold -= $base * pow(growth, n_$b)", n_$b += 1]}
goals:
  rich: {wants: [gold >= 1000], minimize: time, once: true, priority: 1}
  richer: {wants: [gold >= 2000], when: [n_mill >= 5]}
)yaml");
  }

  std::string Out(const std::string& arguments) const {
    const Outcome outcome = RunProgram(GOAP_TOOL, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  std::string Until(const std::string& run, const std::string& condition) const {
    const std::string json = Out("simulate " + run + " --json --until \"" + condition + "\"");
    return json.substr(9, json.find(',') - 9) +
           (Contains(json, R"("until": true)") ? "" : " never");
  }

  testing::AssertionResult Rejects(const std::string& arguments, std::string_view cause) const {
    const Outcome outcome = RunProgram(GOAP_TOOL, arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    return Contains(outcome.err, cause);
  }
};

TEST_F(Balancing, UntilEndsAtTheFirstInstantEvenWithinAJump) {
  EXPECT_EQ(Until("woodcutter.yaml --for 8h", "gold >= 100"), "180");
  EXPECT_EQ(Until("woodcutter.yaml --for 8h --step 7s", "wood == 7 and gold > 1000"), "1873");
  EXPECT_EQ(Until("woodcutter.yaml --for 3650d", "gold == 250000"), "450000");
  EXPECT_EQ(Until("woodcutter.yaml --for 8h", "wood == 0"), "0");
  EXPECT_EQ(Until("woodcutter.yaml --for 8h", "wood > 10"), "28800 never");
  EXPECT_EQ(Until("mill.yaml --for 1h", "gold >= 7.5"), "7.5");
  EXPECT_EQ(Until("mill.yaml --for 1h", "income > 1"), "12");
}

TEST_F(Balancing, UntilSeesIntoACommittedStepAndATree) {
  Write("nap.yaml", R"(
facts: {hour: 0, mana: {rate: 2}, naps: 0}
timers: {clock: {every: 1, effects: [hour = (hour + 1) % 24]}}
actions: {nap: {duration: 1000, committed: true, effects: [naps += 1]}}
goals: {rest: {wants: [naps > old(naps)]}}
trees: {doze: {root: {wait: 1000}}})");
  for (const std::string root : {"", " --root doze"}) {
    EXPECT_EQ(Until("nap.yaml --for 1h" + root, "hour == 5 and mana > 100"), "53");
    EXPECT_EQ(Until("nap.yaml --for 1h" + root, "mana >= 0.5"), "0.25");
  }
}

TEST_F(Balancing, UntilSavesWhatThatMuchTimeWould) {
  Out("simulate mill.yaml --for 1h --until \"n_mill == 1\" --save a.json");
  Out("simulate mill.yaml --for 12s --save b.json");
  EXPECT_EQ(Read("a.json"), Read("b.json"));
  EXPECT_EQ(Until("mill.yaml --for 1h --load a.json", "n_mill == 2"), "29.6");
  EXPECT_TRUE(Rejects("simulate mill.yaml --for 1h --until gold", "is no condition"));
  EXPECT_TRUE(Rejects("simulate mill.yaml --for 1h --until \"gld > 1\"", R"(did you mean "gold")"));
}

TEST_F(Balancing, WritesATableWithARowForEachStep) {
  Out("simulate mill.yaml --for 25s --step 10s --csv a.csv");
  EXPECT_EQ(
      Read("a.csv"),
      "time,gold,n_mill,growth,income\n0,0.0,0,8,1\n10,10.0,0,8,1\n20,42.0,1,8,5\n25,67.0,1,8,5\n");
  Out("simulate woodcutter.yaml --for 1000s --csv a.csv");
  EXPECT_TRUE(Contains(Read("a.csv"), "\n44,10,0\n45,0,25\n"));
  EXPECT_TRUE(Rejects("simulate mill.yaml --for 1d --step 1ms --csv a.csv", "raise --step"));
  EXPECT_TRUE(Rejects("simulate mill.yaml --for 1s --csv woodcutter.yaml", "would overwrite"));
}

TEST_F(Balancing, PlotsDerivedValuesOnLogarithmicAxes) {
  Out("simulate mill.yaml --for 1h --plot a.svg --log");
  EXPECT_TRUE(Contains(Read("a.svg"), ">income, logarithmic<"));
}

TEST_F(Balancing, OverridesAConstantARowsNumberOrAKey) {
  EXPECT_EQ(Until("mill.yaml --for 1h --const mill.base=5", "n_mill == 1"), "7");
  EXPECT_EQ(Until("mill.yaml --for 1h --const mill.gives=9 --const growth=2", "income > 1"), "12");
  EXPECT_EQ(Until("woodcutter.yaml --for 1h --const chop.duration=0.5", "gold > 0"), "10");
  EXPECT_TRUE(Contains(Out("plan mill.yaml --const growth=1000"), "build_mill, wait 199.6 s"));
  EXPECT_TRUE(Rejects("plan mill.yaml --const grwth=2", R"(did you mean "growth")"));
  EXPECT_TRUE(Rejects("plan mill.yaml --const zzz=2", R"(, "mill.gives")"));
  EXPECT_TRUE(Rejects("plan mill.yaml --const growth=gold", "--const: "));
  EXPECT_TRUE(Rejects("plan mill.yaml --const growth=2 --const growth=3", "given twice"));
}

TEST_F(Balancing, SaysSinceWhenAndWhyTheAgentIsIdle) {
  EXPECT_TRUE(Contains(Out("simulate mill.yaml --for 1h"), R"(idle since 139.6 s, because:
  "rich" (priority 1): is already met
  "richer" (priority 0): is taken up only when "n_mill >= 5")"));
  EXPECT_FALSE(Contains(Out("simulate mill.yaml --for 1m --json"), "idle"));
}

TEST_F(Balancing, PlansAndExplainsFromASave) {
  Out("simulate woodcutter.yaml --for 29s --save a.json");
  EXPECT_TRUE(Out("plan woodcutter.yaml --load a.json").starts_with("earn: chop x3, sell"));
  Out("simulate mill.yaml --for 1h --save b.json");
  const Outcome outcome = RunProgram(GOAP_TOOL, "explain mill.yaml --load b.json --set gold=0");
  EXPECT_TRUE(Contains(outcome.out, R"("rich" (priority 1): is already met)"));
}

TEST_F(Balancing, ClaimsNoProofForAGoalThatMaximizes) {
  Write("a.yaml",
        "{facts: {n: 0}, actions: {a: {duration: 2, effects: n += 1}}, goals: {g: {maximize: n}}}");
  EXPECT_EQ(Out("plan a.yaml"), "g: a x150 (the next 300 s)\n");
}

TEST_F(Balancing, SaysThatAJobIsNoGoal) {
  Write("a.yaml", "{kinds: {rock: {}}, jobs: {clear: {at: rock, removes: true}}}");
  EXPECT_TRUE(Rejects("plan a.yaml --goal clear", "is a job, which only a game can post"));
}

TEST_F(Balancing, DrawsLootBySeed) {
  Write("loot.yaml", R"yaml(
facts: {gems: 0, digs: 0}
actions: {dig: {duration: 1, effects: [digs += 1], outcomes: [{effects: ["gems += random(0, 999)"]}]}}
goals: {mine: {wants: [digs > old(digs)]}})yaml");
  const std::string run = "simulate loot.yaml --for 1m --seed ";
  EXPECT_EQ(Out(run + "1"), Out(run + "1"));
  EXPECT_NE(Out(run + "1"), Out(run + "2"));
}

TEST_F(Balancing, WarnsOfATraceThatHasLostItsBeginning) {
  const std::string name(1000, 'a');
  Write("long.yaml",
        "facts: {" + name + ": 0}\ntimers: {tick: {every: 1, effects: [" + name + " += 1]}}");
  const std::string run = "simulate long.yaml --trace a.trace --for ";
  EXPECT_EQ(RunProgram(GOAP_TOOL, run + "1m").err, "");
  EXPECT_TRUE(Contains(RunProgram(GOAP_TOOL, run + "3h").err, "lost its beginning"));
}

}  // namespace
}  // namespace goap
