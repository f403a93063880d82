#include <fstream>
#include <iterator>
#include <string>

#include "gmock/gmock.h"
#include "goap/goap.h"
#include "gtest/gtest.h"

namespace goap {
namespace {

TEST(CInterface, PacksIdsByKindAndIndex) {
  EXPECT_EQ(GOAP_ID(GOAP_ACTION, 5), 0x03000005U);
  EXPECT_EQ(GOAP_ID_KIND(0x03000005), GOAP_ACTION);
  EXPECT_EQ(GOAP_ID_INDEX(0x03000005), 5U);
  EXPECT_EQ(GOAP_ID_IS_ORDER(0x80000000), 1U);
}

TEST(CInterface, HasTheVersionOfTheProjectAndOfTheUnityPackage) {
  EXPECT_EQ(goap_version(), GOAP_VERSION);
  const std::string version = std::to_string(GOAP_VERSION / 10000) + "." +
                              std::to_string(GOAP_VERSION / 100 % 100) + "." +
                              std::to_string(GOAP_VERSION % 100);
  EXPECT_EQ(version, GOAP_PROJECT_VERSION);
  std::ifstream file(GOAP_SOURCE_DIR "/bindings/csharp/package/package.json");
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>(file), {}),
              ::testing::HasSubstr("\"version\": \"" + version + "\""));
}

}  // namespace
}  // namespace goap
