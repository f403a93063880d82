// Standard YAML means here what it means elsewhere, and expressions without quotes are read too.

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/internal/text.h"
#include "formats/src/syntax/yaml_reader.h"
#include "goap/domain_file.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

using internal::Cat;

std::string NoteOf(std::string_view value) {
  const absl::StatusOr<Domain> domain = ParseDomain(Cat("actions:\n  a:\n    note: ", value, "\n"));
  return domain.ok() ? domain->action(ActionId{0}).note : Cat(domain.status().message());
}

TEST(Yaml, TextHasItsStandardMeaning) {
  constexpr std::pair<std::string_view, std::string_view> kValues[] = {
      {R"("\x10\x11\x12\x13")", "\x10\x11\x12\x13"},
      {R"("a\_b\Nc")", "a\u00A0b\u0085c"},
      {R"("\u00E0\_\U0001F600")", "\u00E0\u00A0\U0001F600"},
      {"!!str hi", "hi"},
      {"!!str null", "null"},
      {"&x !!str hi", "hi"},
      {"! 'hi'", "hi"},
      {"Stop! Why (a, b)?", "Stop! Why (a, b)?"},
      {"'!a, ${b}'", "!a, ${b}"},
      {">-\n      !a,\n      (b", "!a, (b"},
  };
  for (const auto& [value, text] : kValues) EXPECT_EQ(NoteOf(value), text) << value;
}

TEST(Yaml, NumbersHaveTheirStandardMeaning) {
  const std::pair<std::string_view, Value> starts[] = {
      {"0x10", int64_t{16}}, {"0o17", int64_t{15}}, {"+7", int64_t{7}}, {"!!int 3", int64_t{3}},
      {"1e-3", 0.001},       {"25e-1", 2.5},        {"!!float 1", 1.0}, {".5", 0.5},
  };
  for (const auto& [text, value] : starts) {
    const absl::StatusOr<Domain> domain = ParseDomain(Cat("facts: {x: ", text, "}"));
    ASSERT_TRUE(domain.ok()) << domain.status();
    EXPECT_EQ(domain->start().Get(FactId{0}), value) << text;
  }
}

TEST(Yaml, ExpressionsWithoutQuotesAreReadWhole) {
  constexpr std::string_view kExpressions[] = {
      "!a",
      "! a",
      "!!a",
      "!배고픔",
      "!a and b",
      "!a && !b || c",
      "!a || b",
      "!x > 5",
      "!(a or b)",
      "min(a, b) > 1",
      "!has_${item}s",
      "${item}s > ${price}",
      "!at == 'camp'",
      "!min(x, 2) > max(1, min(y, 3))",
  };
  for (const std::string_view text : kExpressions) {
    const std::string source = absl::StrReplaceAll(
        "a: @\nb: @  # c\nc:\n- @\n- [@, z, @]\nd: {e: @, f: 1}\n", {{"@", std::string(text)}});
    const internal::Document document = internal::ReadYaml(source);
    const internal::Item& root = document.root();
    const auto& list = root.Find("c")->children;
    ASSERT_EQ(list[1]->children.size(), 3) << text;
    for (const internal::Item* item :
         {root.Find("a"), root.Find("b"), list[0], list[1]->children[0], list[1]->children[2],
          root.Find("d")->Find("e")}) {
      EXPECT_EQ(item->text, text);
    }
  }
}

TEST(Yaml, AndJsonAreReadWhateverTheFileIsCalled) {
  for (const std::string_view name : {"d.json", "d.yaml", "d"}) {
    for (const std::string_view text :
         {"facts:\n  a: 2\n", "// Note\n{\"facts\": {\"a\": 2}} /* more */",
          "{\n\t\"facts\": {\"a\": {\"start\": 2, \"note\": \"\\ud83d\\ude00\"}}\n}"}) {
      const absl::StatusOr<Domain> domain = ParseDomain(text, name);
      ASSERT_TRUE(domain.ok()) << domain.status();
      EXPECT_EQ(domain->start().Get(FactId{0}), Value(int64_t{2}));
    }
  }
}

}  // namespace
}  // namespace goap
