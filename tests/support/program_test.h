#ifndef GOAP_TESTS_SUPPORT_PROGRAM_TEST_H_
#define GOAP_TESTS_SUPPORT_PROGRAM_TEST_H_

#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "tests/support/platform.h"
#include "tests/support/scratch_folder.h"

namespace goap {

// For tests that run a program as a user does, in an empty folder of their own.
class ProgramTest : public testing::Test {
 protected:
  struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
  };

  const std::filesystem::path& folder() const { return folder_.path(); }
  std::string PathOf(const std::string& name) const { return folder_.PathOf(name); }

  void Write(const std::string& name, std::string_view text) const {
    std::ofstream(folder() / FromUtf8(name), std::ios::binary) << text;
  }

  std::string Read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder() / FromUtf8(name), std::ios::binary).rdbuf();
    return text.str();
  }

  // The arguments are as a shell takes them, with single quotes on Windows too.
  Outcome RunProgram(const std::string& program, const std::string& arguments) const {
    std::string command = "'" + PathOf("") + "' && '" + program + "' >.out 2>.err " + arguments;
#ifdef _WIN32
    std::ranges::replace(command, '\'', '"');
    const int status = _wsystem(FromUtf8("cd /d " + command).c_str());
#else
    const int ending = std::system(("cd " + command).c_str());
    const int status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
#endif
    return {status, Read(".out"), Read(".err")};
  }

 private:
  static std::filesystem::path FromUtf8(const std::string& text) {
    return std::u8string(text.begin(), text.end());
  }

  ScratchFolder folder_;
};

inline testing::AssertionResult Contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "found:\n" << text;
}

}  // namespace goap

#endif  // GOAP_TESTS_SUPPORT_PROGRAM_TEST_H_
