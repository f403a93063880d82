#ifndef GOAP_TESTS_DOCS_MANUAL_H_
#define GOAP_TESTS_DOCS_MANUAL_H_

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "goap/agent.h"
#include "goap/domain_file.h"
#include "gtest/gtest.h"
#include "tests/support/parse.h"
#include "tests/support/program_test.h"

// These tests are outside `goap`, so that a block sees only what its reader's code would.
namespace manual {

using namespace std::chrono_literals;

inline std::string ReadFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  EXPECT_TRUE(file.is_open()) << "there is no " << path;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

// A block's text, by the name that blocks.cmake gives it.
inline std::string Block(const std::string& name) {
  std::string text = ReadFile(GOAP_MANUAL_BLOCKS "/" + name);
  if (text.starts_with("// NOLINT")) {
    text.erase(text.rfind("// NOLINT"));
    text.erase(0, text.find('\n', text.find("#line")) + 1);
  }
  return text;
}

inline testing::AssertionResult IsOk(const absl::Status& status) {
  return status.ok() ? testing::AssertionSuccess() : testing::AssertionFailure() << status;
}

template <typename T>
testing::AssertionResult IsOk(const absl::StatusOr<T>& result) {
  return IsOk(result.status());
}

// The events as a log has them, one to a line.
inline std::string Lines(const std::vector<goap::Event>& events, const goap::Domain& domain) {
  std::string lines;
  for (const goap::Event& event : events) lines += event.ToString(domain) + "\n";
  return lines;
}

// Runs a page's code in an empty folder, and keeps what it prints.
class Page : public goap::ProgramTest {
 protected:
  Page() { std::filesystem::current_path(folder()); }
  ~Page() override {
    std::cout.rdbuf(console_);
    std::filesystem::current_path(home_);
  }

  // What has been printed since the last call.
  std::string Printed() {
    std::string text = printed_.str();
    printed_.str("");
    return text;
  }

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
  std::ostringstream printed_;
  std::streambuf* console_ = std::cout.rdbuf(printed_.rdbuf());
};

}  // namespace manual

#endif  // GOAP_TESTS_DOCS_MANUAL_H_
