#include "goap/library_file.h"

#include <string>
#include <string_view>
#include <vector>

#include "behaviors/src/trees/compiler.h"
#include "goap/domain_file.h"
#include "goap/fuzzy.h"
#include "goap/node_file.h"
#include "gtest/gtest.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

class LibraryFile : public ProgramTest {
 protected:
  std::string Written(const Library& library) const {
    const absl::StatusOr<std::string> text = LibraryToYaml(library, domain_, registry_);
    return text.ok() ? *text : std::string(text.status().message());
  }

  std::string Errors(std::string_view text) const {
    return std::string(ParseLibrary(text, domain_, registry_, "f").status().message());
  }

  static Library Holding(Tree tree) {
    Library library;
    EXPECT_TRUE(library.Add("t", std::move(tree)).ok());
    return library;
  }

  // Covers every node and what every argument comes to.
  uint64_t Fingerprint(const Library& library) const {
    internal::ErrorList errors;
    return internal::Compiler(domain_, registry_, library, errors)
        .Compile("t", library.definitions().at("t"), {})
        .fingerprint;
  }

  const Domain domain_ = ParseDomain(R"(
facts: {gold: 0, at: {one_of: [camp, forest]}}
blackboard: {alert: false, fear: 0.0, style: text, post: point, foe: entity}
channels: {alarm: , noise: point}
goals: {earn: {wants: gold >= 3}})")
                             .value();
  const Registry registry_ = ParseNodes(R"(
nodes:
  go: {parameters: {to: target, speed: {default: 1.0, accepts: anything, range: [1, 3]}}}
  say: {parameters: {line: {type: text, accepts: anything}}}
  tour: {parameters: {stops: list of points}}
  shoot:)")
                                 .value();
};

TEST_F(LibraryFile, WritesWhatItReadLetterForLetter) {
  constexpr std::string_view kText = R"yaml(trees:
  fight:
    note: "Shoots: then rests"
    tags: [attack, special]
    kinds: [archer]
    min_difficulty: 0.5
    counters: {fear: 0.25}
    parameters:
      rest: {type: real, default: 1.5, range: [3, 0.5], follows: fear, note: Seconds.}
      aim: {type: target}
      told: {type: flag, accepts: variable}
    root:
      score_selector: 0.1
      do:
        - scored: fuzzy_and(triangle(gold, 0, 5, 9), fuzzy_not(alert))
          note: First.
          position: [12.5, -3]
          do:
            cooldown: rest
            do: shoot
        - scored: logistic(fear, 0.5, -8)
          do:
            sequence:
              - go: {to: aim, speed: "max(1, 2 * fear)"}
              - set: {variable: at, value: forest}
              - set: {variable: told, value: true}
              - invert: shoot
              - repeat:
                do:
                  wait_for: alarm
              - tour: ["(1, 0, 2)", "(0.1, 0, -4)"]
              - say: {line: {text: style}}
              - say: style
  main:
    root:
      subtree: {tree: style, one_of: [fight, mind], aim: 7, told: alert}
machines:
  mind:
    start: hunt
    variable: style
    states:
      idle: {}
      hunt:
        enter: shoot
        update:
          reach: earn
        exit:
          send: {channel: noise, payload: post}
        final: true
        note: Ends it.
    transitions:
      - {to: hunt, on: alarm}
      - {from: hunt, to: idle, when: [at != camp, not alert], after: failure, note: Rare.}
)yaml";
  EXPECT_EQ(Written(ParseLibrary(kText, domain_, registry_).value()), kText);
}

TEST_F(LibraryFile, ATreeMadeInCodeLoadsAgainAsTheSameTree) {
  const Whole gold = *domain_.Find<Whole>("gold");
  const auto fear = *FindVariable<double>(domain_, "fear");
  const auto post = *FindVariable<glm::vec3>(domain_, "post");
  const Library library =
      Holding({.root = nodes::Parallel(
                   {nodes::Guard(Rising(gold, Param<double>("low"), 9) > 1.0 / 3,
                                 nodes::Set(gold, gold - -1)),
                    nodes::Retry(3, nodes::Do("go", {{"to", post}, {"speed", -fear}})),
                    nodes::Do("go", {{"to", Entity{~uint64_t{0}}}, {"speed", 1e300}}),
                    nodes::Set(post, glm::vec3(0.1F, 1e-30F, 3e38F)), nodes::Wait(Ref{"low"}),
                    nodes::Command(Ref{"alarm"}), nodes::Choose()},
                   2),
               .parameters = {{"low", 2.0}}});
  const std::string path = (folder() / "t.yaml").string();
  ASSERT_TRUE(WriteLibraryFile(path, library, domain_, registry_).ok());
  const Library loaded = LoadLibraryFile(path, domain_, registry_).value();
  EXPECT_EQ(Fingerprint(loaded), Fingerprint(library));
  EXPECT_EQ(Written(loaded), Read("t.yaml"));
}

TEST_F(LibraryFile, KeepsAnyText) {
  for (const std::string text :
       {"",       " ",   "null", "~",  "- a",  "-",    "a: b",        "a #b",         "style",
        " style", "*a",  "!a",   "[a", "a, b", "\"",   "\\",          "two\nlines\t", "“ünï”",
        "😀",     "---", "1,5",  "$x", "(a",   "\x7f", "\u0085\u2028"}) {
    TreeNode node = nodes::Do("say", {{"line", text}});
    node.note = text;
    const absl::StatusOr<Library> loaded =
        ParseLibrary(Written(Holding({.root = node})), domain_, registry_);
    ASSERT_TRUE(loaded.ok()) << Written(Holding({.root = node}));
    const TreeNode& read = std::get<Tree>(loaded->definitions().at("t")).root;
    EXPECT_EQ(read.note, text);
    EXPECT_EQ(std::get<Datum>(read.arguments.at("line").data()), Datum(text));
  }
}

TEST_F(LibraryFile, RefusesWhatAFileCannotSayAndKeepsTheOldFile) {
  EXPECT_EQ(Written(Holding({.root = nodes::Wait(*domain_.Find<Whole>("gold")),
                             .parameters = {{"gold", 1.0}}})),
            "t: in a file, the parameter \"gold\" would hide the fact or variable of that name; "
            "rename one");
  TreeNode deep = nodes::Do("shoot");
  for (int i = 0; i < 70; ++i) deep = nodes::Invert(deep);
  EXPECT_TRUE(Contains(Written(Holding({.root = deep})), "the file would not load again"));
  Write("t.yaml", "old");
  const absl::Status status =
      WriteLibraryFile((folder() / "t.yaml").string(), Holding({.root = nodes::Do("x")}), domain_);
  EXPECT_TRUE(Contains(std::string(status.message()), "unknown node \"x\""));
  EXPECT_EQ(Read("t.yaml"), "old");
}

TEST_F(LibraryFile, PlacesErrorsInTemplates) {
  const auto in_tree = [&](std::string_view field) {
    return Errors("trees:\n  t:\n    root: shoot\n    " + std::string(field));
  };
  EXPECT_EQ(in_tree("min_difficulty: 2"), "f:4:21: \"min_difficulty\" must be from 0 to 1");
  EXPECT_TRUE(Contains(in_tree("counters: {gold: 1}"), "f:4:15: \"gold\" is not a real variable"));
  EXPECT_TRUE(Contains(in_tree("parameters: {a: {default: 1, range: 3}}"), "write [FROM, TO]"));
  EXPECT_TRUE(Contains(in_tree("parameters: {a: {default: 1, follows: fear}}"), "add range"));
  EXPECT_TRUE(Contains(in_tree("parameters: {a: {default: no, range: [0, 1]}}"), "only a number"));
  EXPECT_TRUE(Contains(Errors("facts: {}"), "f:1:1: unknown key \"facts\""));
}

TEST_F(LibraryFile, SaysWhatACurveTakes) {
  const auto in_score = [&](std::string_view text) {
    return Errors("trees:\n  t:\n    root:\n      wait: " + std::string(text));
  };
  EXPECT_TRUE(Contains(in_score("rising(fear, 1)"), "f:4:27: expected a comma"));
  EXPECT_TRUE(Contains(in_score("rising(fear, 1, 2, 3)"), "rising takes x, from and to"));
  EXPECT_TRUE(Contains(in_score("falling(fear, 2, 1)"), "f:4:13: the corners of \"falling\""));
  EXPECT_TRUE(Contains(in_score("fuzzy_or(fear, at)"), "a choice has no degree"));
  EXPECT_EQ(in_score("fuzzy_or(fear, at == camp, 0.5)"), "");
}

}  // namespace
}  // namespace goap
