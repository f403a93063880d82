// Users' names and notes stay text, wherever they are written.

#include <string>
#include <string_view>

#include "formats/internal/json.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"
#include "goap/library.h"
#include "goap/parse.h"
#include "goap/request_file.h"
#include "goap/svg.h"
#include "gtest/gtest.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

// Clears the screen in two ways, turns the text around, begins a line, and is no UTF-8.
constexpr std::string_view kHostile = "a\x1B[2J\xC2\x9B\xE2\x80\xAE\n\xFF";
constexpr std::string_view kEscaped = R"(a\x1b[2J\u009b\u202e\x0a\xff)";

TEST(PlainText, MessagesEscapeNamesThatCodeGives) {
  const std::string name(kHostile);
  const Domain domain = ParseDomain("facts: {at: {one_of: [a]}}").value();
  DomainBuilder builder;
  builder.AddAction(name, {.cost = -1});
  for (const absl::Status& status :
       {builder.Build().status(), Library().Compile(name, domain).status(),
        Compile(nodes::Sequence({nodes::Do(name)}), domain).status(),
        ParseValue(name, domain.schema()[FactId{0}]).status(), LoadDomainFile(name).status(),
        ParseDomain("x", name).status(), LoadRequestFile(name, domain).status(),
        WriteSvgFile(name + "/x", Svg(1, 1))}) {
    const std::string message(status.message());
    EXPECT_TRUE(Contains(message, kEscaped));
    EXPECT_EQ(message.find('\x1B'), std::string::npos);
  }
  EXPECT_TRUE(Contains(ToString(Datum(name)), kEscaped));
}

TEST(PlainText, MessagesEscapeWhatAFileSpellsWithEscapes) {
  EXPECT_EQ(ParseDomain(R"(trees: {t: {root: {wait: 1, "\e\u202e": 1}}})").status().message(),
            R"(domain:1:29: unknown key "\x1b\u202e" beside "wait"; )"
            R"(write wait: {\x1b\u202e: ...} if it is a parameter)");
}

TEST(PlainText, NoNameCanTurnTextAroundOrEndALabel) {
  for (const char* name : {"a\xD8\x9C", "a\xE2\x80\xAE", "a\xE2\x80\x8F", "a\"", "a\\", "a<"}) {
    DomainBuilder builder;
    builder.AddGoal(name, {});
    EXPECT_FALSE(builder.Build().ok()) << name;
  }
}

TEST(PlainText, JsonEscapesAllThatATerminalObeys) {
  EXPECT_EQ(internal::JsonLine(std::string(kHostile) + "\x7F\"금"),
            "\"a\\u001b[2J\\u009b\\u202e\\n\uFFFD\\u007f\\\"금\"");
}

}  // namespace
}  // namespace goap
