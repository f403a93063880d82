#ifdef _WIN32

#include <gmock/gmock.h>

#include <string>

#include "goap/onnx.h"

namespace goap {
namespace {

TEST(OnnxOnWindows, LooksForANameBesideTheProgramAndNeverInTheSystem) {
  EXPECT_TRUE(absl::IsNotFound(OnnxRuntime::Load("version.dll").status()));
  EXPECT_THAT(std::string(OnnxRuntime::Load("learning_test.exe").status().message()),
              testing::HasSubstr("is a library, but not ONNX Runtime"));
}

}  // namespace
}  // namespace goap

#endif
