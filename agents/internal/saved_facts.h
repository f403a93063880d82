#ifndef GOAP_AGENTS_INTERNAL_SAVED_FACTS_H_
#define GOAP_AGENTS_INTERNAL_SAVED_FACTS_H_

#include <span>
#include <string_view>
#include <vector>

#include "agents/internal/renaming.h"
#include "goap/archive.h"
#include "goap/record.h"
#include "goap/state.h"

namespace goap::internal::inline agents {

// Some facts of a state, as a map by their names.
Record SaveFacts(const State& state, std::span<const FactId> facts);

// Sets the facts in the map under `key`, as far as they still fit, and returns them.
std::vector<FactId> ReadFacts(Archive& archive, std::string_view key, const Renaming& renaming,
                              State& state);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_INTERNAL_SAVED_FACTS_H_
