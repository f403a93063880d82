#ifndef GOAP_AGENTS_SRC_SUMMARY_CHANGES_H_
#define GOAP_AGENTS_SRC_SUMMARY_CHANGES_H_

#include <cstdint>

#include "goap/state.h"
#include "goap/summary.h"

namespace goap::internal {

// Merges how one member's facts have changed into what the summary has of earlier changes.
void AddChanges(uint32_t member, const State& before, const State& after, Summary& summary);

}  // namespace goap::internal

#endif  // GOAP_AGENTS_SRC_SUMMARY_CHANGES_H_
