#include "goap/random.h"

namespace goap {
namespace {

// A bijection that keeps 0, so stream 0 starts at the seed itself.
uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace

Random::Random(uint64_t seed, uint64_t stream) : state_(seed ^ Scramble(stream)) {}

uint64_t Random::Next() { return Scramble(state_ += 0x9e3779b97f4a7c15); }

int64_t Random::Between(int64_t low, int64_t high) {
  if (high <= low) return low;
  const uint64_t count = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
  if (count == 0) return static_cast<int64_t>(Next());
  // The lowest 2^64 mod count draws would make the first numbers likelier.
  const uint64_t unfair = (0 - count) % count;
  uint64_t draw = Next();
  while (draw < unfair) draw = Next();
  return static_cast<int64_t>(static_cast<uint64_t>(low) + draw % count);
}

double Random::Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

}  // namespace goap
