#ifndef GOAP_PLANNER_SRC_LANES_H_
#define GOAP_PLANNER_SRC_LANES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace goap::internal {

// Eight 16-bit numbers, handled at once with the vector instructions that every x86-64 and arm64
// processor has, or one by one by a compiler without vector types.
class Lanes {
 public:
  static constexpr int kCount = 8;

  Lanes() = default;
  explicit Lanes(int16_t all) {
    for (int i = 0; i < kCount; ++i) values_[i] = all;
  }

  static Lanes Load(const int16_t* from) {
    Lanes lanes;
    std::memcpy(&lanes.values_, from, sizeof(values_));
    return lanes;
  }
  void Store(int16_t* to) const { std::memcpy(to, &values_, sizeof(values_)); }

  bool any() const {
    std::array<uint64_t, 2> halves;
    std::memcpy(halves.data(), &values_, sizeof(values_));
    return (halves[0] | halves[1]) != 0;
  }

  friend Lanes operator+(Lanes a, Lanes b) {
    return Each(a, b, [](auto x, auto y) { return x + y; });
  }
  friend Lanes operator^(Lanes a, Lanes b) {
    return Each(a, b, [](auto x, auto y) { return x ^ y; });
  }
  friend Lanes operator|(Lanes a, Lanes b) {
    return Each(a, b, [](auto x, auto y) { return x | y; });
  }
  friend Lanes Least(Lanes a, Lanes b) {
    return Each(a, b, [](auto x, auto y) { return x < y ? x : y; });
  }
  friend Lanes Greatest(Lanes a, Lanes b) {
    return Each(a, b, [](auto x, auto y) { return x > y ? x : y; });
  }

 private:
#if defined(__GNUC__) && !defined(GOAP_NO_VECTORS)
  using Values [[gnu::vector_size(2 * kCount)]] = int16_t;

  template <typename Function>
  static Lanes Each(Lanes a, Lanes b, Function function) {
    a.values_ = function(a.values_, b.values_);
    return a;
  }
#else
  using Values = std::array<int16_t, kCount>;

  template <typename Function>
  static Lanes Each(Lanes a, Lanes b, Function function) {
    for (int i = 0; i < kCount; ++i) {
      a.values_[i] = static_cast<int16_t>(function(a.values_[i], b.values_[i]));
    }
    return a;
  }
#endif

  Values values_ = {};
};

}  // namespace goap::internal

#endif  // GOAP_PLANNER_SRC_LANES_H_
