#ifndef GOAP_AGENTS_SRC_DATA_SUMMARY_CHANGES_H_
#define GOAP_AGENTS_SRC_DATA_SUMMARY_CHANGES_H_

#include <algorithm>
#include <cstdint>
#include <limits>

#include "goap/summary.h"

namespace goap::internal::inline agents {

struct CountsData {
  // The vector of an `ActionCounts` or a `TimerCounts`.
  static auto& Of(auto& counts) { return counts.data_; }
};

// Stops at the largest number.
inline void AddToCount(int64_t& count, int64_t times) {
  count += std::min(times, std::numeric_limits<int64_t>::max() - count);
}

// Gives the summary a count for each of the domain's actions and timers.
void FitCounts(const Domain& domain, Summary& summary);

// Merges how one member's facts have changed into what the summary has of earlier changes.
void AddChanges(uint32_t member, const State& before, const State& after, Summary& summary);
void AddChange(const FactChange& change, Summary& summary);

// Adds all but the times and the changes. Both must be fitted to one domain.
void AddCounts(const Summary& part, Summary& sum);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_DATA_SUMMARY_CHANGES_H_
