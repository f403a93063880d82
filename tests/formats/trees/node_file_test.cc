// The files that describe a game's own nodes.

#include "goap/node_file.h"

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "base/internal/text.h"
#include "gtest/gtest.h"
#include "tests/formats/trees/tree_file_samples.h"

namespace goap {
namespace {

using internal::Cat;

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
