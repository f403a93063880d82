// Files at the stated limits load, and those beyond are refused by name, all within a gigabyte.

#ifdef __linux__
#include <sys/resource.h>
#endif

#include <algorithm>
#include <string>
#include <string_view>

#include "base/internal/text.h"
#include "goap/domain_file.h"
#include "goap/request_file.h"
#include "gtest/gtest.h"
#include "tests/formats/error_helpers.h"
#include "tests/support/program_test.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GOAP_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define GOAP_SANITIZED
#endif
#endif

namespace goap {
namespace {

using internal::Cat;

#if defined(__linux__) && !defined(GOAP_SANITIZED)

// Caps the address space. A sanitizer would reserve terabytes of it.
class FileLimits : public testing::Test {
 protected:
  FileLimits() {
    getrlimit(RLIMIT_AS, &before_);
    const rlimit capped = {std::min(rlim_t{1} << 30, before_.rlim_cur), before_.rlim_max};
    EXPECT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
  }
  ~FileLimits() override { setrlimit(RLIMIT_AS, &before_); }

 private:
  rlimit before_ = {};
};

#else

using FileLimits = testing::Test;

#endif

// The text for each number from 1 up, with that for @ and the one before it for ^.
std::string Numbered(std::string_view text, int count) {
  std::string copies;
  for (int i = 1; i <= count; ++i) {
    for (const char c : text) copies += c == '@' ? Cat(i) : c == '^' ? Cat(i - 1) : std::string{c};
  }
  return copies;
}

std::string Rows(int count) {
  std::string rows;
  for (int i = 0; i < count; ++i) rows += Cat(R"({"i":)", i, i + 1 < count ? "}," : "}");
  return Cat(R"("for": [)", rows, "]");
}

TEST_F(FileLimits, AllowTheLimitAndRefuseOneMore) {
  const auto facts = [](int count) {
    return Errors(Cat(R"({"facts": {"f$i": {)", Rows(count), "}}}"));
  };
  EXPECT_EQ(facts(4096), "");
  EXPECT_EQ(facts(4097), "f:1:12: more than the limit of 4096 facts");
  const auto actions = [](int count) {
    return Errors(Cat(R"({"actions": {"a$i": {)", Rows(count), "}}}"));
  };
  EXPECT_EQ(actions(65535), "");
  EXPECT_EQ(actions(65536), "f:1:14: more than the limit of 65535 actions");
  const auto nested = [](int depth) {
    return InAction(Cat("cost: ", Repeat("(", depth), "1", Repeat(")", depth)));
  };
  EXPECT_EQ(nested(64), "");
  EXPECT_TRUE(IsOne(nested(65), "f:4:75: more than the limit of 64 levels"));
  EXPECT_EQ(Errors(std::string((8 << 20) + 1, ' ')),
            "f: the file is larger than the limit of 8 MiB");
}

TEST_F(FileLimits, RefuseDeepNesting) {
  EXPECT_EQ(Errors(Repeat("[", 100'000)), "f:1:65: more than the limit of 64 levels of nesting");
  EXPECT_EQ(Errors(Repeat("- ", 100'000)), "f:1:129: more than the limit of 64 levels of nesting");
  EXPECT_TRUE(IsOne(InAction(Cat("needs: ", Repeat("!", 100'000), "ok")), "f:4:76: more than"));
}

TEST_F(FileLimits, RefuseWhatMultipliesOut) {
  std::string aliases = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i)
    aliases += Cat("a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
  EXPECT_TRUE(IsOne(Errors(aliases), "f:20:18: more than the limit of 4 million values"));
  EXPECT_TRUE(IsOne(
      Errors(Cat("actions: {a$i: {", Rows(5000), ", needs: [", Repeat("true, ", 5000), "]}}")),
      "f:1:11: more than the limit of 4 million values"));
  const std::string variables = Errors(Cat("actions: {a: {for: [{v: ", Repeat("x", 10'000),
                                           "}], note: ", Repeat("$v", 10'000), "}}"));
  EXPECT_NE(variables.find("more than the limit of 4 million values or 32 MiB"), std::string::npos);
}

TEST_F(FileLimits, AllowAFileOfTheFullSize) {
  std::string text = Cat("facts:\n", Numbered("  f@: 0\n", 4096), "note: ");
  text.resize(8 << 20, 'x');
  EXPECT_EQ(Errors(text), "");
}

TEST_F(FileLimits, RefuseAnEndlessFile) {
  GOAP_NEEDS_POSIX();
  EXPECT_EQ(LoadDomainFile("/dev/zero").status().message(),
            "/dev/zero: the file is larger than the limit of 8 MiB");
}

TEST_F(FileLimits, RefuseMergeKeysThatMultiplyOut) {
  const std::string doubling = Numbered("a@: &a@ {<<: [*a^, *a^], b@: *a^}\n", 40);
  EXPECT_TRUE(Contains(Errors("a0: &a0 {x: 1}\n" + doubling), "limit of 4 million values"));
}

TEST_F(FileLimits, RefuseCurvesThatMultiplyOut) {
  // The last corner is written out twice, so this has 16 copies of the sum.
  EXPECT_TRUE(Contains(InAction(Cat("cost: ", Repeat("trapezoid(wood, 0, 1, 2, ", 4), "wood",
                                    Repeat("+wood", 2500), "))))")),
                       "more than the limit of 65535 operands and operators"));
}

TEST_F(FileLimits, RefuseSubtreesThatMultiplyOut) {
  const std::string heavy =
      Cat("trees:\n  t0: {root: choose, parameters: {p: {default: 1, note: ", Repeat("x", 50'000),
          "}}}\n");
  const std::string uses = Numbered("  t@: {root: {sequence: [subtree: t^, subtree: t^]}}\n", 30);
  EXPECT_TRUE(Contains(Errors(heavy + uses), "more than 16 MiB with its subtrees written out"));

  const std::string open = "trees:\n  t0: {parameters: {p: whole}, root: {wait: p}}\n";
  const std::string sums =
      Numbered(Cat("  t@: {parameters: {p: whole}, root: {subtree: {tree: t^, p: p",
                   Repeat("+p", 199), "}}}\n"),
               2);
  EXPECT_TRUE(Contains(Errors(open + sums),
                       "more than 65535 operands and operators with the arguments filled in"));
}

TEST_F(FileLimits, RefuseLongNamesAndLists) {
  EXPECT_EQ(Errors(Cat("facts: {", Repeat("n", 1000), ": 0}")), "");
  EXPECT_TRUE(Contains(Errors(Cat(R"({"facts": {")", Repeat("n", 1025), R"(": 0}})")),
                       "more than the limit of 1024 bytes in a name"));
  EXPECT_TRUE(Contains(Errors(Cat(R"({"blackboard": {"a": {"type": "list of wholes", "start": [)",
                                  Repeat("1,", 65535), "1]}}}")),
                       "more than the limit of 65535 entries"));
}

TEST_F(FileLimits, RefuseRequestsWhoseStatesWouldNotFit) {
  const Domain wide = ParseDomain(Cat(R"({"facts": {"f$i": {)", Rows(4096), "}}}")).value();
  EXPECT_EQ(ParseRequests(Repeat("{}\n", 100'000), wide).status().message(),
            "requests:8193:1: more than the limit of 8192 requests for this domain");
}

}  // namespace
}  // namespace goap
