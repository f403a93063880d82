// abi.txt is the binary promise. It may gain lines, and a struct that begins with its size may gain
// fields at its end. Any other change breaks programs that have been built.

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>

#include "goap/goap.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

std::string DescribeInterface() {
  std::ostringstream out;
#define CONSTANT(name) out << "constant " #name " " << static_cast<int64_t>(name) << '\n';
#define ALIAS(text) out << (text) << '\n';
#define STRUCT(name) out << "struct " #name " " << sizeof(name) << '\n';
#define FIELD(name, field, text) out << "  " << offsetof(name, field) << ' ' << (text) << '\n';
#define FUNCTION(name, text) out << "function " << (text) << '\n';
#include "types.inc"
// The order counts.
#include "functions.inc"
#undef CONSTANT
#undef ALIAS
#undef STRUCT
#undef FIELD
#undef FUNCTION
  return out.str();
}

TEST(CInterface, HasThePinnedConstantsLayoutsAndSignatures) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "The layouts are pinned for 64-bit pointers.";
  std::ostringstream pinned;
  pinned << std::ifstream(GOAP_SOURCE_DIR "/tests/bindings/c/abi.txt").rdbuf();
  const std::string present = DescribeInterface();
  if (present == pinned.str()) return;
  std::ofstream("abi.txt.new") << present;
  FAIL() << "The header differs from abi.txt. What it now declares is in abi.txt.new.";
}

// A field that is added could otherwise hide in padding, and leave `size` as it was.
TEST(CInterface, HasNoPadding) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "The layouts are pinned for 64-bit pointers.";
  size_t end = 0;
  size_t size = 0;
  std::string last;
#define CONSTANT(name)
#define ALIAS(text)
#define STRUCT(name)            \
  EXPECT_EQ(end, size) << last; \
  end = 0;                      \
  size = sizeof(name);          \
  last = #name;
#define FIELD(name, field, text) end += sizeof(decltype(name::field));
#include "types.inc"  // NOLINT(bugprone-sizeof-expression)
#undef CONSTANT
#undef ALIAS
#undef STRUCT
#undef FIELD
  EXPECT_EQ(end, size) << last;
}

TEST(CInterface, PacksIdsByKindAndIndex) {
  EXPECT_EQ(GOAP_ID(GOAP_ACTION, 5), 0x03000005U);
  EXPECT_EQ(GOAP_ID_KIND(0x03000005), GOAP_ACTION);
  EXPECT_EQ(GOAP_ID_INDEX(0x03000005), 5U);
  EXPECT_EQ(GOAP_ID_IS_ORDER(0x80000000), 1U);
  EXPECT_EQ(goap_version(), GOAP_API_VERSION);
}

}  // namespace
}  // namespace goap
