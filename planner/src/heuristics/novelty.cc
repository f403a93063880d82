#include "planner/src/heuristics/novelty.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>
#include <vector>

#include "planner/src/task/costs.h"
#include "worldstate/internal/packing.h"

namespace goap::internal::inline planner {
namespace {

constexpr int kTableBits = 16;
constexpr size_t kMostPairs = 512;
// That leaves of a number its sign, its exponent and five binary digits.
constexpr int kIgnoredBits = 47;

}  // namespace

void Novelty::Reset(const Task& task, const std::vector<bool>& changes, Work& work) {
  fields_.clear();
  for (const bool numbers : {true, false}) {
    for (const FactId fact : task.relevance().facts) {
      if (changes[Index(fact)] && IsNumber(task.field(fact).type) == numbers)
        fields_.push_back(task.field(fact));
    }
  }
  least_estimates_.assign(size_t{1} << kTableBits, std::numeric_limits<float>::infinity());
  work.used += std::ssize(least_estimates_) / 4;
}

Novelty::Kind Novelty::Judge(const uint64_t* words, double estimate, Work& work) {
  const auto rounded =
      static_cast<float>(std::min<double>(estimate, std::numeric_limits<float>::max()));
  bool has_value = false;
  features_.clear();
  uint64_t salt = 0;
  for (const Field& field : fields_) {
    uint64_t value = field.Read(words);
    if (IsNumber(field.type))
      value = std::bit_cast<uint64_t>(Load(field, words).real()) >> kIgnoredBits;
    salt += 0xbf58476d1ce4e5b9;
    const uint64_t feature = std::rotl((value ^ salt) * 0x94d049bb133111eb, 31);
    has_value = Lower(feature, rounded) || has_value;
    // Most flags are false most of the time, which says little.
    if (value != 0 || field.type != Type::kFlag) features_.push_back(feature);
  }
  bool has_pair = false;
  size_t pairs = 0;
  for (size_t i = 0; i < features_.size() && pairs < kMostPairs; pairs += features_.size() - ++i) {
    for (size_t j = i + 1; j < features_.size(); ++j)
      has_pair = Lower(features_[i] + features_[j], rounded) || has_pair;
  }
  work.used += 5 * std::ssize(fields_) + 3 * static_cast<Ticks>(pairs);
  return has_value ? Kind::kValue : has_pair ? Kind::kPair : Kind::kNone;
}

bool Novelty::Lower(uint64_t feature, float estimate) {
  float& least = least_estimates_[(feature * 0x9e3779b97f4a7c15) >> (64 - kTableBits)];
  return estimate < std::exchange(least, std::min(least, estimate));
}

}  // namespace goap::internal::inline planner
