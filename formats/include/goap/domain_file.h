#ifndef GOAP_DOMAIN_FILE_H_
#define GOAP_DOMAIN_FILE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/diagnostic.h"
#include "goap/domain.h"

namespace goap {

// Reads a domain file, in YAML or JSON, as docs/domain-files.md describes it. A failure's message
// lists the errors one to a line, as "FILE:LINE:COLUMN: message". The path is UTF-8.
absl::StatusOr<Domain> LoadDomainFile(const std::string& path);

// The same for a file's contents. Messages call the file `name`.
absl::StatusOr<Domain> ParseDomain(std::string_view text, std::string_view name = "domain");

struct DomainReport {
  // Empty if there is an error.
  std::optional<Domain> domain = {};
  // In the order of the file. Reading stops after a hundred errors.
  std::vector<Diagnostic> diagnostics = {};
};

// For editors and tools: these also look for warnings, and give each finding as data.
DomainReport CheckDomainFile(const std::string& path);
DomainReport CheckDomain(std::string_view text, std::string_view name = "domain");

}  // namespace goap

#endif  // GOAP_DOMAIN_FILE_H_
