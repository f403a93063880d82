#ifndef GOAP_BENCH_SOAK_REQUIRE_H_
#define GOAP_BENCH_SOAK_REQUIRE_H_

#include <cstdlib>
#include <iostream>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Each of these ends the soak, as a failure, unless all is well.

namespace goap::soak {

inline void Require(bool holds, std::string_view invariant) {
  if (holds) return;
  std::cerr << "soak: it does not hold that " << invariant << "\n";
  std::abort();
}

inline void Require(const absl::Status& status) {
  if (status.ok()) return;
  std::cerr << "soak: " << status << "\n";
  std::abort();
}

template <typename T>
T Require(absl::StatusOr<T> result) {
  Require(result.status());
  return *std::move(result);
}

}  // namespace goap::soak

#endif  // GOAP_BENCH_SOAK_REQUIRE_H_
