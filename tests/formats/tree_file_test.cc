// Variables, trees and machines in domain files, and the files that describe a game's nodes.

#include <chrono>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "goap/agent.h"
#include "goap/domain_file.h"
#include "goap/node_file.h"
#include "gtest/gtest.h"
#include "worldstate/src/text.h"

namespace goap {
namespace {

using internal::Cat;
using std::chrono::seconds;

// Five lines, before every file of these tests.
constexpr std::string_view kHead = R"(facts: {gold: 0, at: {one_of: [camp, forest]}}
blackboard: {alert: false, fear: 0.0, mood: text, post: point, foe: entity}
channels: {alarm: , noise: point, tip: whole}
actions: {dig: {duration: 1, effects: [gold += 1]}}
goals: {earn: {wants: gold >= 3}}
)";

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

class TreeFile : public testing::Test {
 protected:
  // An agent that runs the definition called "main", from its first instant.
  Agent& Start(std::string_view text) {
    const Content content = ParseContent(Cat(kHead, text), registry_).value();
    const BehaviorPtr root = content.library.Compile("main", content.domain, registry_).value();
    agent_.emplace(AgentType::Create(content.domain, {.root = root}).value(), runtime_);
    agent_->Advance({});
    return *agent_;
  }

  Datum Var(std::string_view name) const { return agent_->blackboard().Get(name).value(); }
  Value FactValue(std::string_view name) const {
    return agent_->facts().Get(agent_->domain().FindFact(name).value());
  }
  int64_t Gold() const { return std::get<int64_t>(FactValue("gold")); }

  Registry registry_;
  Runtime runtime_;
  std::optional<Agent> agent_;
};

TEST_F(TreeFile, DeclaresVariablesOfEveryType) {
  const Domain domain = ParseDomain(R"(
blackboard:
  a: yes
  b: -3
  c: 1e-3
  d: {start: calm, shared: true, note: How it feels.}
  e: (1, -2.5, 3)
  f: {type: entity, start: 18446744073709551615}
  g: {type: real, start: 2}
  h: {type: list of points, start: [(1, 2, 3), [4, 5, 6]]}
  i: list of texts
  j: {type: list of flags, start: [true, no]}
channels:
  k: {shared: true}
  l: entity
)")
                            .value();
  const std::vector<Datum> starts = {true,
                                     int64_t{-3},
                                     1e-3,
                                     std::string("calm"),
                                     glm::vec3(1, -2.5, 3),
                                     Entity{~uint64_t{0}},
                                     2.0,
                                     std::vector<glm::vec3>{{1, 2, 3}, {4, 5, 6}},
                                     std::vector<std::string>(),
                                     std::vector<bool>{true, false},
                                     false,
                                     Entity::kNone};
  ASSERT_EQ(domain.schema().input_count(), starts.size());
  for (uint32_t i = 0; i < starts.size(); ++i) {
    const Input& input = domain.schema()[InputId{i}];
    EXPECT_EQ(StartOf(domain.schema(), InputId{i}), starts[i]) << input.name;
    EXPECT_EQ(input.channel, input.name >= "k") << input.name;
    EXPECT_EQ(input.shared, input.name == "d" || input.name == "k") << input.name;
  }
  EXPECT_EQ(domain.schema()[InputId{3}].note, "How it feels.");
}

TEST_F(TreeFile, KeepsNotesPositionsAndDescriptions) {
  const Content content = ParseContent(R"(
trees:
  t:
    description: Rests.
    root: {invert: {wait: 1, note: Why, position: [3, -4.5]}}
machines:
  m:
    description: Flips.
    states: {a: {note: First, position: [1, 2]}, b: }
    transitions: [{from: [a, b], to: b, after: either, note: Onward}]
)")
                              .value();
  const auto& tree = std::get<Tree>(content.library.definitions().at("t"));
  EXPECT_EQ(tree.description, "Rests.");
  EXPECT_EQ(tree.root.children.at(0).note, "Why");
  EXPECT_EQ(tree.root.children.at(0).position, glm::vec2(3, -4.5));
  const auto& machine = std::get<Machine>(content.library.definitions().at("m"));
  EXPECT_EQ(machine.description, "Flips.");
  EXPECT_EQ(machine.states.at(0).note, "First");
  EXPECT_EQ(machine.states.at(0).position, glm::vec2(1, 2));
  ASSERT_EQ(machine.transitions.size(), 2);
  EXPECT_EQ(machine.transitions[1].from, "b");
  EXPECT_EQ(machine.transitions[1].note, "Onward");
}

TEST_F(TreeFile, ShortAndLongFormsDoTheSame) {
  for (const std::string_view root :
       {"{repeat: 3, do: {sequence: [wait: 2, set: gold += 5]}}",
        R"({"repeat": {"times": 3}, "do": [{"sequence": {}, "do": [{"wait": {"seconds": 2}},
            {"set": {"value": "gold + 5", "variable": "gold"}}]}]})"}) {
    Agent& agent = Start(Cat("trees: {main: {root: {sequence: [", root, ", wait: 99]}}}"));
    agent.Advance(seconds(5));
    EXPECT_EQ(Gold(), 10) << root;
    agent.Advance(seconds(5));
    EXPECT_EQ(Gold(), 15) << root;
  }
}

TEST_F(TreeFile, SetTakesTheFormsOfAnEffect) {
  Start(R"(
trees:
  main:
    root:
      sequence:
        - set: alert
        - set: fear = 3
        - set: fear *= 0.5
        - set: fear -= 1 - 0.25
        - set: at = forest
        - set: post = (1, 2, 3)
        - set: foe = 7
        - set: {variable: mood, value: {text: mood}}
        - condition: [alert, at == forest]
        - set: not alert
        - wait: 1
)");
  EXPECT_EQ(Var("alert"), Datum(false));
  EXPECT_EQ(Var("fear"), Datum(0.75));
  EXPECT_EQ(FactValue("at"), Value(Option("forest")));
  EXPECT_EQ(Var("post"), Datum(glm::vec3(1, 2, 3)));
  EXPECT_EQ(Var("foe"), Datum(Entity{7}));
  EXPECT_EQ(Var("mood"), Datum(std::string("mood")));
}

TEST_F(TreeFile, EachUseOfASubtreeHasItsOwnArguments) {
  Start(R"(
trees:
  main:
    root:
      sequence:
        - subtree: pay
        - subtree: {tree: pay, amount: 20, place: forest}
        - subtree: {tree: pay, amount: gold * 10, place: forest}
        - subtree: {tree: mark, spot: post, value: [4, 5, 6]}
        - wait: 1
  pay:
    parameters: {amount: 1, place: {default: camp}}
    root: {sequence: [set: gold += amount, set: at = place, condition: at == place]}
  mark:
    parameters: {spot: {type: point, accepts: variable}, value: point}
    root: {set: spot = value}
)");
  EXPECT_EQ(Gold(), 231);
  EXPECT_EQ(FactValue("at"), Value(Option("forest")));
  EXPECT_EQ(Var("post"), Datum(glm::vec3(4, 5, 6)));
}

TEST_F(TreeFile, AVariableSwapsSubtrees) {
  Agent& agent = Start(R"(
trees:
  main: {root: {sequence: [set: mood = easy, subtree: {tree: mood, one_of: [easy, hard], pay: 7}]}}
  easy: {root: {sequence: [set: gold = 1, wait: 9]}}
  hard: {parameters: {pay: whole}, root: {sequence: [set: gold = pay, wait: 9]}}
)");
  EXPECT_EQ(Gold(), 1);
  agent.Set("mood", std::string("hard"));
  agent.Advance({});
  EXPECT_EQ(Gold(), 7);
}

TEST_F(TreeFile, AGamesNodeReadsTheVariablesThatAreBoundToIt) {
  double seen = 0;
  const auto create = [&](const Settings& settings) {
    return MakeBehavior([&seen, speed = settings.Bind<double>("speed")](Context& context) {
      seen = speed.Get(context);
      return Progress::Running();
    });
  };
  ASSERT_TRUE(registry_
                  .Add("run", BehaviorKind{.parameters = {{.name = "speed",
                                                           .default_value = 1.0,
                                                           .accepts = Accepts::kAnything}},
                                           .create = create})
                  .ok());
  Agent& agent = Start("trees: {main: {root: {run: 2 + fear}}}");
  agent.Set("fear", 0.5);
  agent.Advance(seconds(1));
  EXPECT_EQ(seen, 2.5);
}

TEST_F(TreeFile, AMachineFollowsItsTransitions) {
  Agent& agent = Start(R"(
machines:
  main:
    variable: mood
    start: rest
    states:
      work: {update: {reach: earn}, exit: {set: fear = 0}}
      rest: {update: {repeat: , do: {wait: 5}}}
      paid: {enter: {set: gold += tip}, update: {wait: 99}}
    transitions:
      - {to: paid, on: tip, when: tip > 1}
      - {from: rest, to: work, when: [fear > 0.5]}
      - {from: work, to: rest, after: success}
)");
  EXPECT_EQ(Var("mood"), Datum(std::string("rest")));
  agent.Set("fear", 1.0);
  agent.Advance(seconds(2));
  EXPECT_EQ(Var("mood"), Datum(std::string("work")));
  agent.Advance(seconds(2));
  EXPECT_EQ(Var("mood"), Datum(std::string("rest")));
  agent.Send("tip", int64_t{1});
  agent.Send("tip", int64_t{10});
  agent.Advance({});
  EXPECT_EQ(Gold(), 13);
}

TEST_F(TreeFile, GoalsReadVariablesAndTreesPerformActions) {
  const Content content = ParseContent(R"(
facts: {fed: false, safe: false}
blackboard: {fear: 0.0, hidden: false}
actions:
  eat: {duration: 9, effects: fed}
  hide: {effects: safe, behavior: duck}
goals:
  food: {wants: fed, priority: 1}
  safety: {wants: safe, when: not hidden, priority: fear * 2}
trees:
  duck: {root: {sequence: [wait: 3, set: hidden]}}
)")
                              .value();
  agent_.emplace(AgentType::Create(content.domain, {.library = &content.library}).value(),
                 runtime_);
  agent_->Advance(seconds(1));
  agent_->Set("fear", 1.0);
  agent_->Advance(seconds(2));
  EXPECT_EQ(FactValue("safe"), Value(false));
  agent_->Advance(seconds(1));
  EXPECT_EQ(FactValue("safe"), Value(true));
  EXPECT_EQ(Var("hidden"), Datum(true));
}

TEST_F(TreeFile, TheExamplesOfTheManualLoad) {
  std::stringstream page;
  page << std::ifstream(GOAP_SOURCE_DIR "/docs/tree-files.md").rdbuf();
  const std::string text = page.str();
  std::vector<std::string> examples;
  for (size_t at = 0; (at = text.find("```yaml\n", at)) != std::string::npos;) {
    at += 8;
    examples.push_back(text.substr(at, text.find("```", at) - at));
  }
  ASSERT_EQ(examples.size(), 4);
  const Registry registry = ParseNodes(examples.back()).value();
  EXPECT_EQ(ParseContent(examples[0], registry).status(), absl::OkStatus());
  EXPECT_EQ(ParseDomain(examples[1]).status(), absl::OkStatus());
  EXPECT_EQ(ParseDomain(examples[2]).status(), absl::OkStatus());
}

struct Case {
  std::string_view text;
  std::string_view error;
};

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
      {"trees: {a: {root: {subtree: b}}, b: {root: {wait: 1}, note: x}}",
       R"(f:6:55: unknown key "note" in "b"; did you mean "description"?)"},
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
  EXPECT_TRUE(ParseDomain("blackboard: {a: {start: \u201cHalt!\u201d}}").ok());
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

TEST(NodeFile, ReadsBackWhatItWrites) {
  const std::vector<Parameter> parameters = {
      {.name = "to", .default_value = Entity::kNone, .accepts = Accepts::kTarget, .required = true},
      {.name = "via",
       .default_value = glm::vec3(0.1F, -2, 3.4028235e38F),
       .accepts = Accepts::kTarget},
      {.name = "speed",
       .default_value = 2.0,
       .note = "Say \"fast\".",
       .accepts = Accepts::kAnything},
      {.name = "out", .default_value = int64_t{-4}, .accepts = Accepts::kVariable},
      {.name = "label", .default_value = std::string("null")},
      {.name = "flags", .default_value = std::vector<bool>{true, false}},
      {.name = "foes", .default_value = std::vector<Entity>{Entity{9}, Entity::kNone}}};
  Registry written;
  ASSERT_TRUE(written
                  .Add("go", BehaviorKind{.parameters = parameters,
                                          .note = "Walks.",
                                          .sentence = "Go to {to}",
                                          .category = "Movement",
                                          .condition = true})
                  .ok());
  const Registry read = ParseNodes(NodesToJson(written)).value();
  const BehaviorKind& kind = read.kinds().at("go");
  EXPECT_EQ(Cat(kind.note, kind.sentence, kind.category, kind.condition),
            "Walks.Go to {to}Movement1");
  ASSERT_EQ(kind.parameters.size(), parameters.size());
  const auto fields = [](const Parameter& p) {
    return std::tie(p.name, p.default_value, p.note, p.accepts, p.required);
  };
  for (size_t i = 0; i < parameters.size(); ++i) {
    EXPECT_TRUE(fields(kind.parameters[i]) == fields(parameters[i])) << parameters[i].name;
  }
  EXPECT_TRUE(ParseNodes(NodesToJson(Registry())).value().kinds().empty());
}

TEST(NodeFile, ErrorsNamePlaceCauseAndCure) {
  constexpr Case kCases[] = {
      {"node: {go: }", R"(f:1:1: unknown key "node"; did you mean "nodes"?)"},
      {"format: 2",
       "f:1:9: format 2 is newer than this version of goap, which reads format 1; update goap"},
      {"nodes: {go: {parameters: {to: Target}}}",
       R"(f:1:31: unknown type "Target" in "to"; did you mean "target"?)"},
      {"nodes: {wait: }", R"(f:1:9: "wait" is a built-in node; choose another name)"},
      {"nodes: {go: {parameters: {to: pont}}}",
       R"(f:1:31: unknown type "pont" in "to"; did you mean "point"?)"},
      {"nodes: {go: {parameters: {to: {default: 1, accepts: all}}}}",
       R"(f:1:53: expected constant, anything or variable, found "all" in "to")"},
      {R"(nodes: {go: {sentence: "Go to {too}", parameters: {to: point}}})",
       R"(f:1:32: unknown parameter "too" in "go"; did you mean "to"?)"},
  };
  for (const auto& [text, error] : kCases) {
    EXPECT_EQ(ParseNodes(text, "f").status().message(), std::string(error)) << text;
  }
}

}  // namespace
}  // namespace goap
