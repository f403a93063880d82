#include "planner/src/pattern_db/pattern_database.h"

#include <algorithm>

namespace goap::internal::inline planner {

uint32_t Table::WidePosition(const uint64_t* words, std::span<const Quota> quotas) const {
  uint32_t position = 0;
  for (const auto& [field, quota, window, stride] : wide_terms) {
    const uint64_t value = quota ? quotas[*quota].Relative(words) : field.Read(words);
    const uint64_t inside = std::min(std::max(value, window.low), window.high);
    position += static_cast<uint32_t>(inside - window.low) * stride;
  }
  return position;
}

}  // namespace goap::internal::inline planner
