// Runs goap check, plan, bench and explain as a user does.

#include <string>
#include <string_view>

#include "formats/internal/document.h"
#include "formats/internal/literal.h"
#include "formats/src/syntax/json_reader.h"
#include "tests/support/platform.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

class Tool : public ProgramTest {
 protected:
  Tool() {
    Write("d.yaml", R"(facts:
  hurt: false
  key: false
  open: false
  enemies: {start: 3, max: 100}
actions:
  attack: {cost: 2, needs: [not hurt], effects: [enemies -= 1]}
  bomb: {cost: 11, effects: [enemies = 0]}
  heal: {effects: [not hurt]}
  unlock: {needs: [key], effects: [open]}
goals:
  clear: {wants: [enemies == 0], priority: 1}
  escape: {wants: [open], priority: 5}
  recover: {when: [hurt], wants: [not hurt], priority: 9}
)");
  }

  Outcome Goap(const std::string& arguments) const { return RunProgram(GOAP_TOOL, arguments); }

  void Expect(const std::string& arguments, int status, std::string_view part) const {
    SCOPED_TRACE(arguments);
    const Outcome outcome = Goap(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_TRUE(Contains(status == 2 ? outcome.err : outcome.out, part));
    EXPECT_EQ(status == 2 ? outcome.out : outcome.err, "");
  }
};

TEST_F(Tool, ChecksTreesAgainstANodeFile) {
  Write("t.yaml", Read("d.yaml") + "trees: {t: {root: {run: {sped: 2}}}}\n");
  Write("fits.yaml", "nodes: {run: {parameters: {sped: 1.0}}}");
  Write("other.yaml", "nodes: {run: {parameters: {speed: 1.0}}}");
  Expect("check t.yaml --nodes fits.yaml", 0, "0 timers, 1 tree\n");
  Expect("check t.yaml --nodes other.yaml", 2, R"(t.yaml:15:26: "run" has no parameter "sped")");
  Expect("check t.yaml --nodes missing.yaml", 2, "missing.yaml: ");
  EXPECT_TRUE(Contains(Goap("check t.yaml --nodes d.yaml --json").out, R"("file": "d.yaml")"));

  Expect("check t.yaml --stock", 2, R"(t.yaml:15:26: "run" has no parameter "sped")");
  Expect("check t.yaml --stock --nodes fits.yaml", 0, "1 tree\n");

  const Outcome unchecked = Goap("check t.yaml");
  EXPECT_EQ(unchecked.status, 0);
  EXPECT_TRUE(Contains(unchecked.err, R"(t.yaml:15:20: warning: "run")"));
  Expect("plan t.yaml", 0, "attack x3");
}

TEST_F(Tool, SuggestsStockForAStockBehaviorOnly) {
  Write("t.yaml", "trees: {t: {root: {sequence: [wander, juggle]}}}");
  Write("a.yaml", "facts: {x: false}\nactions: {a: {effects: x, behavior: wander}}");
  Write("nodes.yaml", "nodes: {juggle: {}}");
  const std::string warnings = Goap("check t.yaml").err;
  EXPECT_TRUE(Contains(warnings, "unchecked; it is a stock behavior, so add --stock"));
  EXPECT_TRUE(Contains(warnings, "unchecked; describe it in a node file"));
  Expect("check t.yaml --nodes nodes.yaml", 2, "so add --stock");
  Expect("check a.yaml --nodes nodes.yaml", 2, "so add --stock");
  EXPECT_FALSE(Contains(Goap("check t.yaml --stock").err, "--stock"));
}

TEST_F(Tool, ChecksASoundFile) {
  Expect("check d.yaml", 0, "d.yaml is valid: 4 facts, 4 actions, 3 goals, 0 timers\n");
  Expect("check d.yaml --json", 0, R"({"ok": true, "errors": [], "warnings": []})");
}

TEST_F(Tool, ListsErrorsOnStandardErrorAndAsJson) {
  Write("bad.yaml", "goals: {g: {wants: x}}");
  const Outcome outcome = Goap("check bad.yaml --json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.err, "bad.yaml:1:20: unknown fact \"x\" in the wants of \"g\"\n");
  EXPECT_TRUE(
      Contains(outcome.out, R"("errors": [{"file": "bad.yaml", "line": 1, "column": 20, )"));
}

TEST_F(Tool, PlacesWarningsAndStillSucceeds) {
  Write("odd.yaml", R"(facts: {x: {max: 5}, won: false, sung: false}
actions:
  sing: {effects: sung}
  count: {needs: [x > 0, x > 5], effects: x += 1}
goals:
  win: {wants: won}
  top: {wants: x == 5}
)");
  const Outcome outcome = Goap("check odd.yaml");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.err.starts_with("odd.yaml:3:3: warning: ")) << outcome.err;
  EXPECT_TRUE(Contains(outcome.err, "\nodd.yaml:4:26: warning: "));
  EXPECT_TRUE(Contains(outcome.err, "\nodd.yaml:6:"));
}

TEST_F(Tool, AnswersCtrlCWithTheBestPlanSoFar) {
  GOAP_NEEDS_POSIX();
  // No cube is a sum of two, so the search for that cheaper plan would go on for hours.
  Write("hard.yaml", R"(
facts: {a: 1, b: 1, c: 1, done: false}
actions:
  raise_a: {effects: [a += 1]}
  raise_b: {effects: [b += 1]}
  raise_c: {effects: [c += 1]}
  solve: {needs: [a * a * a + b * b * b == c * c * c], effects: [done]}
  pay: {cost: 1000000, effects: [done]}
goals: {finish: {wants: [done]}})");
  // The tool reads the pipe, so it is running once the writer has ended.
  const Outcome outcome =
      RunProgram("bash", "-c 'set -m; mkfifo pipe; \"" GOAP_TOOL
                         "\" plan pipe --max-expansions 1e12 & "
                         "cat hard.yaml >pipe; sleep 1; kill -INT $!; wait $!'");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(Contains(outcome.out,
                       "finish: pay (cost 1000000, not proven cheapest; none costs less than "));
}

TEST_F(Tool, DrawsTheDomain) {
  Expect("check d.yaml --dot", 0, "action0 [label=\"attack\"");
  Expect("check d.yaml --dot", 0, "fact0 -> action0 [label=\"not hurt\\n\"");
  Expect("check d.yaml --dot", 0, "action0 -> fact3 [label=\"enemies -= 1\"");
  Expect("check d.yaml --dot --json", 0, R"("warnings": [], "dot": "digraph domain {\n)");
}

TEST_F(Tool, PlansForTheGoalThatAnAgentWouldTakeUp) {
  Expect("plan d.yaml", 0, "clear: attack x3 (cost 6, proven cheapest)\n");
  Expect("plan --set hurt=yes d.yaml", 0, "recover: heal (cost 1");
  Expect("plan d.yaml --set key=True --set 'enemies = 1e1'", 0, "escape: unlock");
  Expect("plan d.yaml --disable attack --table-bytes 0", 0, "clear: bomb (cost 11, proven");
  Expect("plan d.yaml --json", 0,
         R"({"status": "found", "goal": "clear", "cost": 6, "optimal": true)");
}

TEST_F(Tool, TakesSettingsAsPeopleTypeThem) {
  Write("é.yaml", "facts: {a: false, b: true, né: {one_of: [x, forêt]}, n: 0}");
  Expect(
      "simulate é.yaml --for 0 --json --set a --set '!b' --set \"ne\u0301='fore\u0302t'\" "
      "--set \"'n=1_000'\"",
      0, R"({"a": true, "b": false, "né": "forêt", "n": 1000})");
  Expect("plan é.yaml --set n=1.000", 2, "its point groups thousands");
}

TEST_F(Tool, LetsNoArgumentCommandTheTerminal) {
  GOAP_NEEDS_POSIX();
  Write("\x1B[2J.yaml", Read("d.yaml"));
  Expect("check '\x1B[2J.yaml'", 0, R"(\x1b[2J.yaml is valid)");
  for (const char* before :
       {"", "plan ", "plan d.yaml ", "plan d.yaml --goal ", "plan d.yaml --batch ",
        "simulate d.yaml --for 1s --root ", "simulate d.yaml --for 1s --load "}) {
    Expect(std::string(before) + "'\x1B[2J\xE2\x80\xAE\xFF'", 2, R"(\x1b[2J\u202e\xff)");
  }
}

TEST_F(Tool, TellsImpossibleFromGaveUp) {
  Expect("plan d.yaml --goal recover --json", 0, R"("steps": []})");
  Expect("plan d.yaml --goal escape", 1, "escape: there is no plan\n");
  Expect("plan d.yaml --set enemies=0", 1, "there is no goal to take up\n");
  Expect("plan d.yaml --set enemies=0 --json", 1, R"({"status": "unreachable", "goal": null)");
  const std::string starved = " --mode optimal --max-expansions 0 --table-effort 0 --json";
  Expect("plan '" GOAP_SOURCE_DIR "/tests/data/game/smith.yaml' --goal armoury" + starved, 3,
         R"({"status": "limit_reached", "goal": "armoury")");
  Write("one.yaml", R"(facts: {x: 0, y: 0}
actions: {a: {effects: [x += 3, y += 1]}, b: {effects: x += 5}}
goals: {g: {wants: x * y == 91}})");
  Expect("plan one.yaml" + starved, 3, R"({"status": "limit_reached", "goal": "g")");
}

TEST_F(Tool, AnswersEachLineOfABatchOnTopOfTheFlags) {
  Write("r.jsonl", R"({"set": {"enemies": 1}}
{"goal": "escape"}
{"disable": ["attack"]}
{}
)");
  Expect("plan d.yaml --batch r.jsonl --goal clear --set enemies=2", 0,
         "clear: attack (cost 2, proven cheapest)\nescape: there is no plan\n"
         "clear: bomb (cost 11, proven cheapest)\nclear: attack x2 (cost 4, proven cheapest)\n");
}

TEST_F(Tool, RefusesBadUsageWithTheCause) {
  Write("r.jsonl", "{}\n{\"goal\": \"claer\"}\n");
  Expect("", 2, "Subcommands:");
  Expect("pln d.yaml", 2, "unknown command \"pln\"; did you mean \"plan\"?");
  Expect("plan", 2, "FILE is required");
  Expect("plan d.yaml --fast", 2, "--fast");
  Expect("bench d.yaml", 2, "--batch is required");
  Expect("plan none.yaml", 2, "none.yaml: cannot read the file");
  Expect("plan .", 2, ".: cannot read the file");
  Expect("plan d.yaml --batch r.jsonl", 2, "r.jsonl:2:10: unknown goal \"claer\"; did you mean");
  Expect("plan d.yaml --goal Clear", 2, "--goal: unknown goal \"Clear\"; did you mean \"clear\"?");
  Expect("plan d.yaml --disable atack", 2, "did you mean \"attack\"?");
  Expect("plan d.yaml --set enemies", 2, "expected FACT=VALUE");
  Expect("plan d.yaml --set enemies=1,5", 2, "a comma inside a number");
  Expect("plan d.yaml --set enemies=101", 2, "above the max");
  Expect("plan d.yaml --set enemies=1 --set enemies=2", 2, "is set twice");
  Expect("plan d.yaml --mode quick", 2, "the modes are best, optimal and fast");
  Expect("plan d.yaml --max-expansions=-1", 2, "is negative");
  Expect("plan d.yaml --max-bytes 2tons", 2, "write bytes, or KiB, MiB or GiB");
#ifndef __EMSCRIPTEN__  // Node opens a closed one anew.
  Expect("plan d.yaml >&-", 2, "cannot write to standard output");
#endif
  Expect("plan --help", 0, "--batch");
}

TEST_F(Tool, TimesABatch) {
  Write("r.jsonl", "{}\n{\"goal\": \"escape\"}\n");
  const Outcome outcome = Goap("bench d.yaml --batch r.jsonl --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(outcome.out.starts_with(R"({"requests": 2, "limit_reached": 0, )")) << outcome.out;
  const internal::Document result = internal::ReadJson(outcome.out);
  for (const char* key : {"ns_per_plan", "p99_ns", "prepare_ns", "table_bytes"}) {
    EXPECT_GT(internal::ReadReal(result.root().Find(key)->text), 0) << key;
  }
  Expect("bench d.yaml --batch r.jsonl --json --table-bytes 0", 0, R"("table_bytes": 0})");
}

TEST_F(Tool, ExplainsTheGoalAndTracesAMissingPlan) {
  Expect("explain d.yaml", 0, "Why escape has no plan:\n");
  Expect(
      "explain d.yaml --json", 0,
      R"("goals": [{"goal": "recover", "priority": 9, "verdict": "when_fails", )"
      R"("condition": "hurt"}, {"goal": "escape", "priority": 5, "verdict": "no_plan", "causes": [{)");
  Expect("explain d.yaml --goal escape", 1, "key");
  Expect("explain d.yaml --goal escape --json", 1,
         R"("causes": [{"kind": "needs", "conditions": ["open"], "action": "unlock", )"
         R"("obstacles": ["key"], "causes": [{"kind": "nothing_gives", "conditions": ["key"])");
}

TEST_F(Tool, ExplainsWhyNotAnAction) {
  const std::string arguments = "explain d.yaml --why-not bomb --why-not unlock --json";
  Expect(arguments, 0, R"({"action": "bomb", "verdict": "costs_more", "extra_cost": 5, "plan": {)");
  Expect(arguments, 0, R"({"action": "unlock", "verdict": "never_applies", "causes": [{)");
  Expect("explain d.yaml --why-not bom", 2, "did you mean \"bomb\"?");
}

}  // namespace
}  // namespace goap
