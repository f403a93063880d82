#ifndef GOAP_RANDOM_H_
#define GOAP_RANDOM_H_

#include <cstdint>

namespace goap {

// A stream of random numbers (SplitMix64) that is the same on every platform and fits in one word.
class Random {
 public:
  // Different `stream`s of one seed are unrelated.
  explicit Random(uint64_t seed = 0, uint64_t stream = 0);

  // 64 random bits.
  uint64_t Next();
  // Each whole number from `low` to `high`, both included, is equally likely. Gives `low` if the
  // range is empty.
  int64_t Between(int64_t low, int64_t high);
  // At least 0 and less than 1.
  double Fraction();
  bool Chance(double probability) { return Fraction() < probability; }

  // `Random(state())` continues this stream.
  uint64_t state() const { return state_; }

  friend bool operator==(Random, Random) = default;

 private:
  uint64_t state_;
};

}  // namespace goap

#endif  // GOAP_RANDOM_H_
