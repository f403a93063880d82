#ifndef GOAP_TESTS_SUPPORT_PROGRAM_TEST_H_
#define GOAP_TESTS_SUPPORT_PROGRAM_TEST_H_

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include "gtest/gtest.h"

namespace goap {

// For tests that run a program as a user does, in an empty folder of their own.
class ProgramTest : public testing::Test {
 protected:
  struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
  };

  ProgramTest() { std::filesystem::create_directories(folder_); }
  ~ProgramTest() override { std::filesystem::remove_all(folder_); }

  const std::filesystem::path& folder() const { return folder_; }

  void Write(const std::string& name, std::string_view text) const {
    std::ofstream(folder_ / name, std::ios::binary) << text;
  }

  std::string Read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
    return text.str();
  }

  // The arguments are as a shell takes them.
  Outcome RunProgram(const std::string& program, const std::string& arguments) const {
    const std::string command =
        "cd '" + folder_.string() + "' && '" + program + "' >.out 2>.err " + arguments;
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Read(".out"), Read(".err")};
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("goap-test-" + std::to_string(getpid()));
};

inline testing::AssertionResult Contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "found:\n" << text;
}

}  // namespace goap

#endif  // GOAP_TESTS_SUPPORT_PROGRAM_TEST_H_
