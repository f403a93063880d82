#ifndef GOAP_AGENTS_SRC_CROWD_CROWD_RECORD_H_
#define GOAP_AGENTS_SRC_CROWD_CROWD_RECORD_H_

#include "absl/status/statusor.h"
#include "agents/src/crowd/crowd_data.h"
#include "goap/record.h"
#include "goap/save.h"

namespace goap::internal::inline agents {

// As `Crowd::Save`, `Crowd::Restore` and `Crowd::Reload`.
Record SaveCrowd(CrowdData& crowd);
absl::StatusOr<RestoreNotes> RestoreCrowd(CrowdData& crowd, const Record& save);
absl::StatusOr<RestoreNotes> ReloadType(CrowdData& crowd, TypeId id, AgentType type);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_CROWD_CROWD_RECORD_H_
