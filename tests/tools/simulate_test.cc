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

TEST_F(Simulate, WalksAmongObjectsAndKeepsThemInItsSave) {
  Write("haul.yaml", R"(
facts: {carrying: false, stored: 0}
kinds: {pile: {amount: 1}, depot: {}}
actions:
  take: {at: pile, needs: [not carrying, pile.amount >= 1], effects: [pile.amount -= 1, carrying]}
  drop: {at: depot, needs: [carrying], effects: [not carrying, stored += 1]}
goals: {haul: {wants: [stored > old(stored)]}})");
  Write("yard.yaml", R"(
speed: 2
objects: [{name: p, kind: pile, position: [10, 0], set: {amount: 5}}, {name: d, kind: depot, position: [0, 0]}])");
  const std::string whole = Json("haul.yaml --objects yard.yaml --for 32s");
  EXPECT_TRUE(Contains(whole, R"("facts": {"carrying": false, "stored": 3})"));
  EXPECT_TRUE(Contains(whole, R"("set": {"amount": 2})"));
  Json("haul.yaml --objects yard.yaml --for 17s --save s");
  EXPECT_EQ(Json("haul.yaml --for 15s --load s"), whole);
  EXPECT_EQ(Json("haul.yaml --objects yard.yaml --for 15s --step 0.7s --load s"), whole);
  EXPECT_TRUE(Contains(Json("haul.yaml --for 1d --load s"), R"("stored": 5)"));
  EXPECT_TRUE(Contains(Goap("haul.yaml --for 1s").err, "give a scene with --objects"));
  EXPECT_TRUE(
      Refuses("haul.yaml --objects yard.yaml --for 1s --set pile.amount=1", "an object's fact"));
  Write("far.yaml", "position: [1e60, 0]");
  EXPECT_TRUE(Refuses("haul.yaml --objects far.yaml --for 1s", "beyond"));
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

TEST_F(Simulate, RefusesAnOutputThatIsAnInputHoweverItIsSpelled) {
  GOAP_NEEDS_POSIX();
  const std::string domain = Read("woodcutter.yaml");
  std::filesystem::create_symlink("woodcutter.yaml", folder() / "soft");
  std::filesystem::create_hard_link(folder() / "woodcutter.yaml", folder() / "hard");
  std::filesystem::create_directory_symlink(".", folder() / "here");
  for (const std::string run : {"--save ", "--plot ", "--trace "}) {
    for (const char* name : {"woodcutter.yaml", "soft", "hard", "here/./woodcutter.yaml"}) {
      EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s " + (run + name), "is the domain file"));
    }
  }
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s >>soft", "standard output goes into"));
  EXPECT_EQ(Read("woodcutter.yaml"), domain);
  Json("woodcutter.yaml --for 1s --save s");
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s --load s --plot ./s", "the file of --load"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s --load s --trace ./s", "the file of --load"));
}

TEST_F(Simulate, RefusesTwoOutputsToOneFileThatDoesNotExistYet) {
  GOAP_NEEDS_POSIX();
  std::filesystem::create_symlink("new", folder() / "link");
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s --save new --plot ./new", "the file of --plot"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s --plot link --trace new", "the file of --trace"));
  EXPECT_FALSE(std::filesystem::exists(folder() / "new"));
  Json("woodcutter.yaml --for 1s --save link --plot /dev/null --trace /dev/null");
  EXPECT_TRUE(Contains(Read("new"), "goap save"));
}

TEST_F(Simulate, TakesArgumentsAndNamesOfFilesInAnyScript) {
  Write("木こり.yaml", "facts: {дрова: 0}\ntimers: {t: {every: 1, effects: дрова += 1}}");
  Json("木こり.yaml --for 2s --set дрова=5 --save ξύλο --plot 図.svg --trace 跡");
  EXPECT_TRUE(Contains(Json("木こり.yaml --for 1s --load ξύλο"), R"("дрова": 8)"));
  EXPECT_TRUE(Contains(Read("図.svg"), "木こり.yaml"));
  EXPECT_TRUE(Contains(Read("跡"), R"("agent": "木こり")"));
  EXPECT_TRUE(Refuses("無い.yaml --for 1s", "無い.yaml: cannot read the file"));
}

TEST_F(Simulate, ReplacesOnlyAFileOfTheSameKindOrAnEmptyOne) {
  Write("s", "");
  for (int run = 0; run < 2; ++run) Json("woodcutter.yaml --for 1s --save s --plot p --trace t");
  Write("game", R"({"format": "goap save", "version": 1, "data": {"farm": 1}})");
  for (const std::string output : {"--save p", "--save t", "--save game", "--plot s", "--plot t",
                                   "--trace s", "--trace p", "--save homestead.yaml"}) {
    const std::string name = output.substr(output.find(' ') + 1);
    const std::string before = Read(name);
    EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s " + output, "which is not a"));
    EXPECT_EQ(Read(name), before);
  }
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s --save .", "it is a folder"));
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1s --trace ''", "name is empty"));
}

TEST_F(Simulate, MovesNoSaveOnWhenAnotherOutputFails) {
  GOAP_NEEDS_POSIX();
  Json("woodcutter.yaml --for 1m --save s --trace t");
  const std::string save = Read("s");
  const std::string trace = Read("t");
  EXPECT_TRUE(Refuses("woodcutter.yaml --for 1m --load missing --trace t", "missing"));
  EXPECT_EQ(Read("t"), trace);
  for (const std::string fault :
       {">/dev/full", "--trace t >&-", "--plot /dev/full", "--trace /dev/full"}) {
    EXPECT_TRUE(Refuses("woodcutter.yaml --for 1m --load s --save s " + fault, "cannot write"));
    EXPECT_EQ(Read("s"), save);
  }
}

TEST_F(Simulate, KeepsEverySaveThatARestoreDroppedSomethingOf) {
  Write("new.yaml", "facts: {wood: 0}");
  std::string saves[2];
  for (const int run : {0, 1}) {
    const std::string number = std::to_string(run + 1);
    Json("woodcutter.yaml --for " + number + "m --save s");
    saves[run] = Read("s");
    EXPECT_TRUE(
        Contains(Json("new.yaml --for 1s --load s --save ./s"), "kept in s." + number + ".kept"));
  }
  EXPECT_FALSE(Contains(Json("new.yaml --for 1s --load s --save s"), "kept"));
  EXPECT_TRUE(Refuses("new.yaml --for 1s --save s.1.kept", "never replaced"));
  EXPECT_EQ(Read("s.1.kept"), saves[0]);
  EXPECT_EQ(Read("s.2.kept"), saves[1]);
}

TEST_F(Simulate, ReplacesASaveInsteadOfWritingIntoIt) {
  GOAP_NEEDS_POSIX();
  Json("woodcutter.yaml --for 1s --save s");
  const std::string old = Read("s");
  std::filesystem::create_hard_link(folder() / "s", folder() / "old_file");
  std::filesystem::create_symlink("s", folder() / "link");
  Write("s.0.tmp", "another writer's");
  Json("woodcutter.yaml --for 1m --save link");
  EXPECT_TRUE(Contains(Read("s"), R"("time": 60000000)"));
  EXPECT_EQ(Read("old_file"), old);
  EXPECT_EQ(Read("s.0.tmp"), "another writer's");
  EXPECT_FALSE(std::filesystem::exists(folder() / "s.1.tmp"));
}

TEST_F(Simulate, NamesALoopThatTakesNoTimeAndPlaysOn) {
  Write("loop.yaml", R"(facts: {lit: false, gold: 0}
actions: {light: {effects: lit}, douse: {effects: not lit}}
goals: {bright: {wants: lit}, dark: {wants: not lit}}
timers: {wages: {every: 1, effects: gold += 1}})");
  for (const std::string more : {"", " --step 3s", " --trace t"}) {
    std::filesystem::remove(folder() / "s");
    const Outcome outcome = Goap("loop.yaml --for 10s --json --save s" + more);
    EXPECT_EQ(outcome.status, 3) << more;
    EXPECT_TRUE(Contains(outcome.err, "a loop that takes no time was set aside: light, douse"));
    EXPECT_TRUE(Contains(outcome.out, R"({"time": 10, )"));
    EXPECT_TRUE(Contains(outcome.out, R"("gold": 10})"));
    EXPECT_TRUE(Contains(outcome.out, R"("loop": ["light", "douse"])"));
    EXPECT_TRUE(Contains(Goap("loop.yaml --for 5s --json --load s").out, R"("gold": 15})"));
  }
}

TEST_F(Simulate, CountsAndNamesTheSkippedFiringsOfATimer) {
  Write("t.yaml", R"(facts: {gold: {start: 0, max: 3}, age: 0}
timers: {wages: {every: 1, effects: gold += 1}, aging: {every: 1, effects: age += 1}})");
  const std::string text = Goap("t.yaml --for 10s").out;
  EXPECT_TRUE(Contains(text, "the timer wages was skipped x7"));
  EXPECT_FALSE(Contains(text, "aging"));
  EXPECT_TRUE(Contains(Json("t.yaml --for 10s"), R"("skipped": {"wages": 7})"));
  EXPECT_TRUE(Contains(Json("t.yaml --for 10s --step 300ms"), R"("skipped": {"wages": 7})"));
  EXPECT_FALSE(Contains(Json("t.yaml --for 3s"), "skipped"));
}

TEST_F(Simulate, NamesAnActionThatHasNoDurationOffline) {
  Write("t.yaml", R"(facts: {gold: 0}
actions: {loot: {behavior: search, effects: gold += 1}}
goals: {earn: {wants: gold >= old(gold) + 1}})");
  EXPECT_TRUE(Contains(Goap("t.yaml --for 1m").out, "loot was left out: it has no duration"));
  const std::string json = Json("t.yaml --for 1m");
  EXPECT_TRUE(Contains(json, R"("untimed": ["loot"])"));
  EXPECT_TRUE(Contains(json, R"("gold": 0})"));
}

TEST_F(Simulate, PlotsGoalsAndTheFactsThatChange) {
  Json("homestead.yaml --for 1h --plot plot.svg");
  for (const char* label : {">earn<", ">gold<", ">market<", ">game time in minutes<"}) {
    EXPECT_TRUE(Contains(Read("plot.svg"), label));
  }
  Json("homestead.yaml --for 0 --plot plot.svg");
  EXPECT_FALSE(Contains(Read("plot.svg"), ">gold<"));
}

TEST_F(Simulate, CountsAsAnAbsenceUnlessOnline) {
  Write("t.yaml", R"x(facts: {gold: {start: 0.0, rate: "if(gone, 0.5, 1)"}, gone: false}
away: {flag: gone, limit: 100})x");
  const std::string away = Json("t.yaml --for 150.5s");
  EXPECT_TRUE(Contains(away, R"("gold": 50.0,)"));
  EXPECT_TRUE(Contains(away, R"("forfeited": 50.5)"));
  EXPECT_FALSE(Contains(Json("t.yaml --for 100s"), "forfeited"));
  const std::string online = Json("t.yaml --for 150.5s --online");
  EXPECT_TRUE(Contains(online, R"("gold": 150.5, "gone": false)"));
  EXPECT_FALSE(Contains(online, "forfeited"));
}

TEST_F(Simulate, GivesDerivedValuesAndReachedMilestones) {
  Write("t.yaml", R"(facts: {cash: {start: 0.0, rate: 1}, mills: 0}
derived: {price: 10 * (mills + 1), owner: mills > 0, each: cash / mills}
actions: {build: {needs: cash >= price, effects: [cash -= price, mills += 1]}}
goals: {first: {wants: mills >= 1, once: true}, second: {wants: mills >= 2, once: true}})");
  const std::string early = Json("t.yaml --for 9s");
  EXPECT_TRUE(Contains(early, R"("derived": {"price": 10, "owner": false, "each": null})"));
  EXPECT_FALSE(Contains(early, "reached"));
  const std::string later = Json("t.yaml --for 12s --save s.json");
  EXPECT_TRUE(Contains(later, R"("derived": {"price": 20, "owner": true, "each": 2.0})"));
  EXPECT_TRUE(Contains(later, R"("reached": ["first"])"));
  EXPECT_TRUE(
      Contains(Json("t.yaml --for 18s --load s.json"), R"("reached": ["first", "second"])"));
  EXPECT_TRUE(Contains(RunProgram(GOAP_TOOL, "plan t.yaml --set cash=7.5 --json").out,
                       R"("steps": [{"wait": 2.5}, {"action": "build", "times": 1}])"));
  EXPECT_FALSE(Contains(Json("woodcutter.yaml --for 1s"), "derived"));
}

TEST_F(Simulate, WritesABigNumberAsTextOnlyPastADouble) {
  Write("t.yaml", "facts: {stars: {type: big, start: 2.5}}\nderived: {twice: 2 * stars}");
  EXPECT_TRUE(Contains(Json("t.yaml --for 1s"), R"("facts": {"stars": 2.5})"));
  Json("t.yaml --for 1s --set stars=1.5e1000 --save s.json");
  const std::string json = Json("t.yaml --for 1s --load s.json");
  EXPECT_TRUE(Contains(json, R"("facts": {"stars": "1.5e1000"})"));
  EXPECT_TRUE(Contains(json, R"("derived": {"twice": "3e1000"})"));
}

TEST_F(Simulate, PlotsABigFactAsItsLogarithm) {
  Write("t.yaml", R"(facts: {stars: {type: big, start: 1}}
timers: {boom: {every: 1, effects: stars *= 1e100}})");
  Json("t.yaml --for 10s --plot plot.svg");
  EXPECT_TRUE(Contains(Read("plot.svg"), ">stars, logarithmic<"));
  EXPECT_TRUE(Contains(Read("plot.svg"), ">1.00e1000<"));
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
