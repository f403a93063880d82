#ifndef GOAP_AGENTS_SRC_JOBS_MEMBER_H_
#define GOAP_AGENTS_SRC_JOBS_MEMBER_H_

#include "absl/status/statusor.h"
#include "agents/src/data/type_data.h"
#include "goap/faculty.h"
#include "goap/job_board.h"

namespace goap::internal::inline agents {

// The faculty by which the agents of a type call on their board. Fails if the type does not fit it.
absl::StatusOr<FacultyPtr> MakeBoardMember(JobBoard& board, const AgentTypeData& type);

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_JOBS_MEMBER_H_
