#include "planner/src/pattern_db/pattern_database.h"

#include <algorithm>

namespace goap::internal::inline planner {

uint32_t PatternDatabase::WidePosition(const uint64_t* words,
                                       std::span<const NumericGoal> numeric_goals) const {
  uint32_t position = 0;
  for (const auto& [field, numeric_goal, window, stride] : wide_terms) {
    const uint64_t value =
        numeric_goal ? numeric_goals[*numeric_goal].Offset(words) : field.Read(words);
    const uint64_t inside = std::min(std::max(value, window.low), window.high);
    position += static_cast<uint32_t>(inside - window.low) * stride;
  }
  return position;
}

}  // namespace goap::internal::inline planner
