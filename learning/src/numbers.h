#ifndef GOAP_LEARNING_SRC_NUMBERS_H_
#define GOAP_LEARNING_SRC_NUMBERS_H_

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "goap/arguments.h"
#include "goap/datum.h"
#include "goap/random.h"

namespace goap::internal::inline learning {

inline bool IsShare(double x) { return x >= 0 && x <= 1; }

// An index into something of that size, which must be positive.
inline size_t Below(size_t size, Random& random) {
  return static_cast<size_t>(random.Between(0, static_cast<int64_t>(size) - 1));
}

// Rounds to four digits, so that a tree that is written to a file can be read.
inline double RoundForFile(double x) {
  double scale = 1;
  while (std::abs(x) * scale < 1000 && scale < 1e15) scale *= 10;
  return std::round(x * scale) / scale + 0.0;
}

// A value near `x` that has the type of the parameter and is within its range.
inline Datum Tuned(const Parameter& parameter, double x) {
  const auto [low, high] = std::minmax(parameter.tuning->from, parameter.tuning->to);
  if (std::holds_alternative<double>(parameter.default_value)) {
    return std::clamp(RoundForFile(x), low, high);
  }
  return static_cast<int64_t>(std::max(std::min(std::round(x), std::floor(high)), std::ceil(low)));
}

}  // namespace goap::internal::inline learning

#endif  // GOAP_LEARNING_SRC_NUMBERS_H_
