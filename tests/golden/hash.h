#ifndef GOAP_TESTS_GOLDEN_HASH_H_
#define GOAP_TESTS_GOLDEN_HASH_H_

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>

#include "goap/random.h"

// The tests in this folder pin results to the last bit. Every preset runs them, so the hashes hold
// across platforms, compilers, optimization levels, vector instructions and threads. A hash may be
// changed only with a change that means to alter plans or decisions.

namespace goap {

class GoldenHash {
 public:
  template <typename... Parts>
  void Add(const Parts&... parts) {
    (Mix(parts), ...);
  }

  uint64_t value() const { return value_; }

 private:
  template <typename T>
  void Mix(const T& part) {
    if constexpr (std::floating_point<T>) {
      Mix(std::bit_cast<uint64_t>(static_cast<double>(part)));
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      for (const char c : part) Mix(static_cast<unsigned char>(c));
    } else {
      value_ = Random(value_ ^ static_cast<uint64_t>(part)).Next();
    }
  }

  uint64_t value_ = 0;
};

}  // namespace goap

#endif  // GOAP_TESTS_GOLDEN_HASH_H_
