#ifndef GOAP_PLANNER_SRC_PREPARATION_SAVED_TABLES_H_
#define GOAP_PLANNER_SRC_PREPARATION_SAVED_TABLES_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/prepared.h"

// Tables as bytes. Numbers are little-endian, and of eight bytes unless they are in a list. After a
// magic line come the version and the number of goals. Each goal has the room for its ladder and
// for its policy, a fingerprint of all that its distances depend on, and its PDBs. A checksum ends
// it.

namespace goap::internal::inline planner {

std::string WriteTables(std::span<const PreparedGoal> goals);

// As `PreparedDomain::LoadTables`. Whatever the bytes are, no lookup can leave its table.
absl::StatusOr<std::vector<PreparedGoal>> ReadTables(const Domain& domain, std::string_view saved,
                                                     std::span<const FactId> cost_reads);

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PREPARATION_SAVED_TABLES_H_
