#ifndef GOAP_TESTS_FUZZ_CHECKS_H_
#define GOAP_TESTS_FUZZ_CHECKS_H_

#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/internal/text.h"
#include "goap/plan.h"
#include "goap/record.h"
#include "goap/request.h"

// The properties that several targets check. A broken one is printed, and ends the program.

namespace goap::fuzz {

using internal::Cat;

void Require(bool holds, std::string_view property, std::string_view detail = {});
void Must(const absl::Status& status, std::string_view property);

template <typename T>
T Must(absl::StatusOr<T> result, std::string_view property) {
  Must(result.status(), property);
  return *std::move(result);
}

// One line of UTF-8, with nothing in it that a terminal would obey.
void RequireReadable(std::string_view message);
// Each line of the failure is "input:LINE:COLUMN: message", with a place that `input` can have.
void RequirePlaces(const absl::Status& failure, std::string_view input);
// The name to give a reader, for `RequirePlaces`.
inline constexpr std::string_view kInputName = "input";

// The record as it is after being written as JSON and read again.
Record ThroughJson(const Record& save);

inline constexpr Budget kSmallBudget = {.expansions = 200, .bytes = size_t{1} << 20};

// A plan that was found applies step by step, costs what it says and reaches the goal. Only the
// beginning of a very long one is looked at.
void RequireValid(const Plan& plan, const Domain& domain, const State& start, GoalId goal);

}  // namespace goap::fuzz

#endif  // GOAP_TESTS_FUZZ_CHECKS_H_
