#ifndef GOAP_ACTIONS_SRC_CHECKER_H_
#define GOAP_ACTIONS_SRC_CHECKER_H_

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "goap/domain.h"
#include "goap/domain_builder.h"

namespace goap::internal::inline actions {

// Each appends what is wrong with the fields of one declaration.
void Check(const Schema& schema, std::string_view name, const Action& action,
           std::vector<BuildError>& errors);
void Check(const Schema& schema, std::string_view name, const Goal& goal,
           std::vector<BuildError>& errors);
void Check(const Schema& schema, std::string_view name, const Timer& timer,
           std::vector<BuildError>& errors);
void Check(const Schema& schema, std::string_view name, const Mood& mood,
           std::vector<BuildError>& errors);

// Appends what a mood needs of the other declarations and does not find.
void CheckAmong(const DomainData& domain, std::string_view name, const Mood& mood,
                std::vector<BuildError>& errors);

// The messages, one to a line.
absl::Status ToStatus(std::span<const BuildError> errors);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_SRC_CHECKER_H_
