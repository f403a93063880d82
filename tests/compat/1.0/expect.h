#ifndef GOAP_TESTS_COMPAT_1_0_EXPECT_H_
#define GOAP_TESTS_COMPAT_1_0_EXPECT_H_

#include <cstdlib>
#include <iostream>
#include <utility>

#include "absl/status/statusor.h"

namespace compat {

inline void Require(bool holds, const char* what, int line) {
  if (holds) return;
  std::cerr << "line " << line << ": expected " << what << "\n";
  std::exit(EXIT_FAILURE);
}

inline void Must(const absl::Status& status) {
  if (status.ok()) return;
  std::cerr << status << "\n";
  std::exit(EXIT_FAILURE);
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

}  // namespace compat

#define EXPECT(...) compat::Require((__VA_ARGS__), #__VA_ARGS__, __LINE__)

#endif  // GOAP_TESTS_COMPAT_1_0_EXPECT_H_
