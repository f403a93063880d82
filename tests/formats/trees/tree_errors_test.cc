// What faulty variables, trees and machines are told: the place, the cause and the cure.

#include <random>
#include <string>
#include <string_view>

#include "base/internal/text.h"
#include "goap/domain_file.h"
#include "goap/node_file.h"
#include "gtest/gtest.h"
#include "tests/formats/trees/tree_file_samples.h"

namespace goap {
namespace {

using internal::Cat;

constexpr std::string_view kNodes = R"(
nodes:
  go:
    sentence: Go to {to}
    parameters: {to: target, speed: {default: 1.0, accepts: anything}, laps: 1}
  shoot:
)";

std::string Errors(std::string_view text) {
  return std::string(ParseContent(Cat(kHead, text), *ParseNodes(kNodes), "f").status().message());
}

// The errors of a root, which begins at line 8, column 11.
std::string InRoot(std::string_view root) {
  return Errors(Cat("trees:\n  t:\n    root: ", root,
                    "\n  other: {parameters: {low: 0.5}, root: {wait: low}}\n"));
}

TEST(TreeFileErrors, NodesNamePlaceCauseAndCure) {
  constexpr Case kCases[] = {
      {"sequnce", R"(f:8:11: unknown node "sequnce"; did you mean "sequence"?)"},
      {"other", R"(f:8:11: unknown node "other"; write subtree: other)"},
      {"{wait: feer}", R"(f:8:18: unknown fact or variable "feer"; did you mean "fear"?)"},
      {"{wait: alert}", R"(f:8:18: the parameter "seconds" is a real number, not a flag)"},
      {"{wait: -1}", R"(f:8:18: the parameter "seconds" must be at least 0)"},
      {"wait", R"(f:8:11: "wait" needs the parameter "seconds")"},
      {"{wait: {second: 1}}",
       R"(f:8:19: "wait" has no parameter "second"; did you mean "seconds"?)"},
      {"{wait: 1, do: shoot}",
       R"(f:8:12: "wait" takes no children; put it in a sequence with them)"},
      {"{invert: [shoot, shoot]}",
       R"(f:8:12: "invert" takes one child, but has 2; put them in a sequence)"},
      {"{repeat: 3}", R"(f:8:12: "repeat" has no child; add do: beside it)"},
      {"{retry: 2, child: shoot, do: shoot}",
       R"(f:8:22: unknown key "child" beside "retry"; did you mean "do"?)"},
      {"[shoot, shoot]", "f:8:11: expected one node, found a list; put several under sequence:"},
      {"{note: x}", "f:8:11: this node has no kind; add one, such as sequence: or wait: 1"},
      {"{go: post, speed: 2}",
       "f:8:22: unknown key \"speed\" beside \"go\"; write go: {speed: ...} if it is a parameter"},
      {"{go: {to: post, sped: 2}}",
       R"(f:8:27: "go" has no parameter "sped"; did you mean "speed"?)"},
      {"{go: {to: post, note: x}}",
       R"(f:8:27: "go" has no parameter "note"; put note beside go, not under it)"},
      {"{go: pots}", R"(f:8:16: unknown variable "pots"; did you mean "post"?)"},
      {"{go: fear}", R"(f:8:16: the parameter "to" is a point or an entity, not a real number)"},
      {"{go: (1, 2)}", R"x(f:8:16: expected a point, found "(1, 2)"; write (x, y, z))x"},
      {"{go: [1, 2, x]}", R"(f:8:23: expected a number, found "x")"},
      {"{go: {to: post, laps: gold}}", R"(f:8:33: the parameter "laps" takes only a constant)"},
      {"{shoot: 3}", R"(f:8:19: "shoot" has no parameters)"},
      {"{wait: 1, position: [1]}", "f:8:31: expected 2 numbers, found 1; write [x, y]"},
      {"{condition: post > 1}",
       R"(f:8:23: "post" is a point; an expression reads only flags and numbers)"},
      {"{condition: [alert, gold]}", "f:8:31: expected a condition, not a whole number"},
      {"{set: feer = 1}", R"(f:8:17: unknown variable "feer"; did you mean "fear"?)"},
      {"{set: fear}", R"(f:8:17: "fear" is not a flag; write fear = value)"},
      {"{set: gold = fear}",
       R"(f:8:17: the parameter "value" is a whole number, not a real number)"},
      {"{set: at = frest}", R"(f:8:22: "at" has no option "frest"; did you mean "forest"?)"},
      {"{set: post += 1}",
       R"(f:8:17: "post" is a point; an expression reads only flags and numbers)"},
      {"{set: tip = 1}", "f:8:17: only a variable or a fact can be set"},
      {"{send: alram}", R"(f:8:18: unknown channel "alram"; did you mean "alarm"?)"},
      {"{send: alert}", R"(f:8:18: the parameter "channel" takes only a channel)"},
      {"{send: noise}", R"(f:8:12: "send" needs the parameter "payload")"},
      {"{reach: earm}", R"(f:8:19: unknown goal "earm"; did you mean "earn"?)"},
      {"{subtree: othr}", R"(f:8:21: unknown tree or machine "othr"; did you mean "other"?)"},
      {"{subtree: mood}",
       "f:8:12: a subtree that a variable names needs \"one_of\"; list the trees that it may name"},
      {"{subtree: {tree: other, lwo: 1}}",
       R"(f:8:35: "subtree" has no parameter "lwo"; did you mean "low"?)"},
      {"{subtree: {tree: other, low: alert}}",
       R"(f:8:40: the parameter "low" is a real number, not a flag)"},
      {"{subtree: t}", R"(f:8:21: "t" uses itself: t -> t)"},
      {"{score_selector: [shoot]}",
       "f:8:29: a child of a score selector has no score; put it in a scored node"},
  };
  for (const auto& [root, error] : kCases) EXPECT_EQ(InRoot(root), error) << root;
}

TEST(TreeFileErrors, DefinitionsNamePlaceCauseAndCure) {
  constexpr Case kCases[] = {
      {"trees: {a: {root: {subtree: b}}, b: {root: {wait: 1}, description: x}}",
       R"(f:6:55: unknown key "description" in "b"; did you mean "note"?)"},
      {"trees: {a: {sequence: [shoot]}}",
       R"(f:6:9: the root is missing in "a"; write root: and under it the top node)"},
      {"trees: {a: {root: shoot}}\nmachines: {a: {states: {s: }}}",
       R"(f:7:12: "a" is already a tree; rename one)"},
      {"machines: {m: {start: s}}", R"(f:6:12: there are no states in "m"; add states:)"},
      {"machines: {m: {states: {rest: }, start: rets}}",
       R"(f:6:41: unknown state "rets" in "m"; did you mean "rest"?)"},
      {"machines: {m: {states: {rest: {updat: shoot}}}}",
       R"(f:6:32: unknown key "updat" in the state "rest" of "m"; did you mean "update"?)"},
      {"machines: {m: {states: {s: }, variable: fear}}",
       R"(f:6:41: the parameter "variable" is text, not a real number)"},
      {"machines: {m: {states: {s: }, transitions: [{from: s}]}}",
       R"(f:6:45: this transition leads nowhere in "m"; add to: STATE)"},
      {"machines: {m: {states: {s: }, transitions: [{to: s, on: alert}]}}",
       R"(f:6:57: the parameter "on" takes only a channel)"},
      {"machines: {m: {states: {s: }, transitions: [{to: s, after: won}]}}",
       R"(f:6:60: expected success, failure or either, found "won" in "m")"},
      {"machines: {m: {states: {s: }, transitions: [{to: s, when: fear}]}}",
       R"(f:6:59: expected a condition, not a real number in "m")"},
  };
  for (const auto& [text, error] : kCases) EXPECT_EQ(Errors(text), error) << text;
}

TEST(TreeFileErrors, VariablesNamePlaceCauseAndCure) {
  constexpr Case kCases[] = {
      {"blackboard: {a: entty}", R"(f:1:17: unknown type "entty" in "a"; did you mean "entity"?)"},
      {"blackboard: {a: vec3}", R"(f:1:17: unknown type "vec3" in "a"; did you mean "point"?)"},
      {"blackboard: {a: calm}",
       R"(f:1:17: unknown type "calm" in "a"; for text, write {start: ...})"},
      {"blackboard: {a: [1, 2, 3]}",
       "f:1:17: expected a type or a value, found a list in \"a\"; write a point as (x, y, z), and "
       "a list as {type: list of ..., start: [...]}"},
      {"blackboard: {a: {type: whole, start: 1.5}}",
       R"(f:1:38: "1.5" is not a whole number in "a")"},
      {"blackboard: {a: (1e39, 0, 0)}", R"(f:1:18: "1e39" is too large for a coordinate in "a")"},
      {"blackboard: {a: 0,5}",
       "f:1:18: a comma inside a number in \"5\"; write 1.5 for a decimal comma, and 1000 or 1_000 "
       "for thousands"},
      {"facts: {a: 0}\nchannels: {a: }", R"(f:2:12: "a" is already a fact)"},
      {"blackboard: {a: 0}\nactions: {x: {effects: a += 1}}",
       "f:2:24: an effect cannot change the variable \"a\" in the effects of \"x\"; make it a "
       "fact, or set it in a tree"},
      {"blackboard: {a: false}\ngoals: {x: {wants: a}}",
       "f:2:20: cannot read the variable \"a\" in the wants of \"x\"; make it a fact, or read it "
       "in a goal's priority or when"},
      {"actions: {x: {behavior: duk}}\ntrees: {duck: {root: choose}}",
       "f:1:25: unknown tree, machine or node \"duk\" in the behavior of \"x\"; did you mean "
       "\"duck\"?"},
      {"actions: {x: {behavior: t}}\ntrees: {t: {parameters: {p: real}, root: choose}}",
       "f:1:25: \"t\" needs an argument for \"p\" in the behavior of \"x\"; name a tree that gives "
       "it one"},
  };
  for (const auto& [text, error] : kCases) {
    EXPECT_EQ(ParseContent(text, {}, "f").status().message(), std::string(error)) << text;
  }
}

TEST(TreeFileErrors, ANumberWithATypographicMinusIsNotTakenForText) {
  EXPECT_FALSE(ParseDomain("blackboard: {a: {start: \u22121}}").ok());
  EXPECT_TRUE(ParseDomain("blackboard: {a: {start: '\u201cHalt!\u201d'}}").ok());
}

TEST(TreeFileErrors, AreAllReportedAtOnce) {
  const std::string errors = InRoot("{sequence: [wiat, {wait: feer}, {go: {sped: 1}}, invert]}");
  EXPECT_EQ(std::ranges::count(errors, '\n'), 3) << errors;
}

TEST(TreeFileErrors, WithoutARegistryAnUnknownLeafIsAWarning) {
  const std::string text =
      Cat(kHead, "trees: {t: {root: {sequence: [wiat: 1, go: {to: post}, go]}}}");
  EXPECT_TRUE(ParseDomain(text).ok());
  const DomainReport report = CheckDomain(text, "f");
  ASSERT_EQ(report.diagnostics.size(), 2);
  EXPECT_EQ(
      report.diagnostics[0].ToString(),
      R"(f:6:31: warning: "wiat" is taken for a node of the game's, unchecked; did you mean "wait"?)");
  EXPECT_FALSE(ParseDomain("trees: {t: {root: {sequnce: [wait: 1]}}}").ok());
  EXPECT_FALSE(ParseDomain("trees: {t: {root: {sequence: [go, wait: true]}}}").ok());
}

TEST(TreeFileErrors, EveryDamagedFileLoadsOrHasAPlacedError) {
  const std::string sound = Cat(kHead, R"(trees:
  t:
    parameters: {low: 0.5, who: target, out: {type: real, accepts: variable}}
    root: {parallel: 1, do: [go: {to: who, speed: low}, set: out += 1, send: {channel: noise, payload: [1, 2, 3]}]}
machines:
  m:
    states: {a: {enter: {subtree: {tree: t, who: foe, out: fear}}}, b: {exit: {reach: earn}}}
    transitions: [{from: [a], to: b, on: alarm, when: [alert]}]
)");
  const Registry registry = ParseNodes(kNodes).value();
  ASSERT_EQ(ParseContent(sound, registry).status(), absl::OkStatus());
  constexpr std::string_view kWords[] = {
      "",          "[]", "{}",    "t",      "m",    "mood", "at",      "-1",  "''",   "[[]]",
      "{text: x}", "do", "value", "one_of", "tree", "post", "subtree", "set", "none", "(1, 2, 3)"};
  std::mt19937 random(5);  // NOLINT(cert-msc*): the same files each time.
  for (int i = 0; i < 1000; ++i) {
    std::string text = sound;
    const size_t at =
        text.find_last_of(" [{", kHead.size() + random() % (text.size() - kHead.size())) + 1;
    text.replace(at, text.find_first_of(":,]}\n", at) - at, kWords[random() % std::size(kWords)]);
    const DomainReport report = CheckDomain(text, "f", i % 4 == 0 ? nullptr : &registry);
    ASSERT_TRUE(report.domain || !report.diagnostics.empty()) << text;
    for (const Diagnostic& found : report.diagnostics) ASSERT_GT(found.line, 1) << text;
  }
}

}  // namespace
}  // namespace goap
