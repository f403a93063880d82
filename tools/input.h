#ifndef GOAP_TOOLS_INPUT_H_
#define GOAP_TOOLS_INPUT_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/diagnostic.h"
#include "goap/domain.h"
#include "goap/game_time.h"
#include "goap/prepared.h"
#include "goap/request.h"
#include "goap/request_file.h"
#include "tools/commands.h"
#include "tools/options.h"

// Gives the flags their meaning. Everything here throws `BadInput`.
namespace goap::tool {

inline void Require(const absl::Status& status) {
  if (!status.ok()) throw BadInput(std::string(status.message()));
}

template <typename T>
T Require(absl::StatusOr<T> result) {
  Require(result.status());
  return std::move(*result);
}

// Prints a warning about a file as a whole, and returns it.
Diagnostic Warn(const std::string& file, std::string message);

// --set
std::vector<std::pair<FactId, Value>> ReadSettings(const Options& options, const Domain& domain);

// --objects, or null.
std::shared_ptr<const ObjectScene> ReadObjects(const Options& options, const Domain& domain);

// --const: the text of the domain file, with those numbers in it.
std::string ReadDomainText(const Options& options);

// The same for a text that has been read already.
std::string WithConstants(std::string_view text, const std::string& name,
                          std::span<const std::string> settings);

// --mode, and the budget. Unless another default is given, that lasts a second or two, or some
// minutes where only a proof will do.
Request ReadRequest(const Options& options, std::optional<Budget> usual = {});

// Empty unless a flag asks for particular tables.
std::optional<PrepareOptions> ReadTables(const Options& options);

// --port, or 0 for any.
int ReadPort(const Options& options);

// --until
Expr ReadCondition(std::string_view text, const Domain& domain);

// --seed, or 0 for the usual one.
uint64_t ReadSeed(const std::optional<std::string>& text);

GoalId ReadGoal(std::string_view name, const Domain& domain);
ActionId ReadAction(std::string_view flag, std::string_view name, const Domain& domain);

// Such as "8h", "1.5s" or "1h30m".
Time ReadTime(std::string_view flag, std::string_view text);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_INPUT_H_
