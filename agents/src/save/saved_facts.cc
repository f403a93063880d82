#include "agents/internal/saved_facts.h"

#include <utility>

#include "agents/src/save/fields.h"
#include "agents/src/save/save_reader.h"

namespace goap::internal::inline agents {

Record SaveFacts(const State& state, std::span<const FactId> facts) {
  Record::Map map;
  for (const FactId fact : facts) map.push_back(SaveFact(state, fact));
  return Record(std::move(map));
}

std::vector<FactId> ReadFacts(Archive& archive, std::string_view key, const Renaming& renaming,
                              State& state) {
  return SaveReader(renaming).ReadFacts(archive, key, state);
}

}  // namespace goap::internal::inline agents
