#ifndef GOAP_AGENTS_SRC_SAVE_AGENT_RECORD_H_
#define GOAP_AGENTS_SRC_SAVE_AGENT_RECORD_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "agents/src/data/team.h"
#include "goap/archive.h"
#include "goap/record.h"
#include "goap/save.h"

namespace goap::internal::inline agents {

inline constexpr const char* kSavedInCallback =
    "Save was called from a callback; call it when Advance or CatchUp has returned";

// As `Agent::Save` and `Group::Save`.
Record Save(Team team);

// In a crowd, most facts of most agents have their start values. So those are saved once for the
// type, and an agent that is in no group is saved without them. Nor has it the renames.
Record SaveStartFacts(const Domain& domain);
Record SaveInCrowd(Team team);

// New data for a team, to be moved in once the whole save has been read.
struct Restored {
  std::unique_ptr<AgentData> clock_owner = {};
  std::vector<std::unique_ptr<AgentData>> members = {};
  uint64_t joined = 0;
  RestoreNotes notes = {};
};

// What a crowd's save has once for each type, and its lone agents' saves leave out. Either may be
// null, and the first is otherwise a map.
struct TypeRecords {
  const Record* start_facts = nullptr;
  const Record* renames = nullptr;
};

// Changes nothing in the team.
absl::StatusOr<Restored> Restore(Team team, const Record& save, const TypeRecords& of_type = {});

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SAVE_AGENT_RECORD_H_
