#ifndef GOAP_TESTS_FORMATS_ERROR_HELPERS_H_
#define GOAP_TESTS_FORMATS_ERROR_HELPERS_H_

#include <string>
#include <string_view>

#include "base/internal/text.h"
#include "goap/domain_file.h"
#include "gtest/gtest.h"

namespace goap {

inline std::string Errors(std::string_view text, std::string_view name = "f") {
  return std::string(ParseDomain(text, name).status().message());
}

// The errors of one line in an action, which is line 4 and begins at column 5.
inline std::string InAction(std::string_view line) {
  return Errors(internal::Cat(
      "facts: {wood: 0, ok: false, at: {one_of: [camp, forest]}}\nactions:\n  smelt:\n    ", line,
      "\n"));
}

inline std::string Repeat(std::string_view text, int times) {
  std::string repeated;
  for (int i = 0; i < times; ++i) repeated += text;
  return repeated;
}

// Whether the text is one error that begins as expected.
inline testing::AssertionResult IsOne(const std::string& errors, std::string_view beginning) {
  if (errors.starts_with(beginning) && errors.find('\n') == std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << errors;
}

}  // namespace goap

#endif  // GOAP_TESTS_FORMATS_ERROR_HELPERS_H_
