#ifndef GOAP_TOOLS_CHECK_H_
#define GOAP_TOOLS_CHECK_H_

#include <optional>
#include <span>

#include "formats/internal/json.h"
#include "goap/domain_file.h"
#include "tools/options.h"

// What `goap check` shares with other commands.
namespace goap::tool {

// The kinds that --nodes and --stock describe, or nothing without either. Throws `BadInput`.
std::optional<Registry> ReadRegistry(const Options& options);

// Those of that severity.
internal::Json DiagnosticsJson(std::span<const Diagnostic> diagnostics, Severity severity);

internal::Json ReportJson(const DomainReport& report, bool with_dot = false);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_CHECK_H_
