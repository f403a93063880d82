#ifndef GOAP_TOOLS_CHECK_H_
#define GOAP_TOOLS_CHECK_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain_file.h"
#include "tools/options.h"

// What `goap check` shares with the studio.
namespace goap::tool {

// The kinds that --nodes and --stock describe, or nothing without either. A node file's errors are
// also added to `errors`, unless that is null.
absl::StatusOr<std::optional<Registry>> ReadRegistry(const Options& options,
                                                     std::vector<Diagnostic>* errors = nullptr);

std::string ReportToJson(const DomainReport& report);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_CHECK_H_
