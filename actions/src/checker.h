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
void Check(const Schema& schema, std::string_view name, const Job& job,
           std::vector<BuildError>& errors);
void Check(const Schema& schema, std::string_view name, const Mood& mood,
           std::vector<BuildError>& errors);

void Check(const Schema& schema, const AwayRules& rules, std::vector<BuildError>& errors);
// It is to be had as that type.
void Check(const Schema& schema, const DerivedValue& derived, Type type,
           std::vector<BuildError>& errors);
// The same for a fact's "rate" or "cap". Returns whether it is sound.
bool CheckSetting(const Schema& schema, FactId fact, std::string_view field, const Expr& value,
                  std::vector<BuildError>& errors);

// The expression as that type, as `Derived` allows.
std::optional<Expr> Converted(Expr expr, Type type);

// Each appends an error for an effect on the flag for time away.
void CheckAmong(const DomainData& domain, std::string_view name, const Action& action,
                std::vector<BuildError>& errors);
void CheckAmong(const DomainData& domain, std::string_view name, const Timer& timer,
                std::vector<BuildError>& errors);

// Appends what is wrong with `at`, `becomes`, `removes` and `same_as`.
void CheckObjectKeys(const DomainData& domain, std::string_view name, const Action& action,
                     std::vector<BuildError>& errors);

// Each appends what a job or a mood needs of the other declarations and does not find.
void CheckAmong(const DomainData& domain, std::string_view name, const Job& job,
                std::vector<BuildError>& errors);
void CheckAmong(const DomainData& domain, std::string_view name, const Mood& mood,
                std::vector<BuildError>& errors);

// The messages, one to a line.
absl::Status ToStatus(std::span<const BuildError> errors);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_SRC_CHECKER_H_
