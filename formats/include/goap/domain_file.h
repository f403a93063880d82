#ifndef GOAP_DOMAIN_FILE_H_
#define GOAP_DOMAIN_FILE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/diagnostic.h"
#include "goap/domain.h"
#include "goap/library.h"
#include "goap/registry.h"

namespace goap {

// Reads a domain file, in YAML or JSON, as docs/reference/domain-files.md describes it. A failure's
// message lists the errors one to a line, as "FILE:LINE:COLUMN: message". The path is UTF-8. Trees
// and machines are checked, but for the game's own nodes, and then left out.
absl::StatusOr<Domain> LoadDomainFile(const std::string& path);

// The same for a file's contents. Messages call the file `name`.
absl::StatusOr<Domain> ParseDomain(std::string_view text, std::string_view name = "domain");

// All that a domain file declares.
struct Content {
  Domain domain;
  Library library;
};

// These also give the trees and machines of docs/characters/trees.md. Every node that is not built
// in, and every behavior of an action that is not the file's own, must be the registry's.
absl::StatusOr<Content> LoadContentFile(const std::string& path, const Registry& registry = {});
absl::StatusOr<Content> ParseContent(std::string_view text, const Registry& registry = {},
                                     std::string_view name = "domain");

// Where a file declares a fact, a derived value, an action, a goal or a timer. The name does not
// tell: `buy_bread` may be a row of `buy_$item` or of `buy_$food`.
struct DeclarationOrigin {
  // "facts", "derived", "actions", "goals" or "timers".
  std::string section = {};
  std::string name = {};
  // The section's key under which it stands: its name, or its template's.
  std::string key = {};
};

struct DomainReport {
  // Empty if there is an error.
  std::optional<Domain> domain = {};
  // In the order of the file. Reading stops after a hundred errors.
  std::vector<Diagnostic> diagnostics = {};
  // Empty if there is an error.
  Library library = {};
  // Of every declaration that was read, even if there is an error. A template's rows are in order.
  std::vector<DeclarationOrigin> origins = {};
};

// For editors and tools: these also look for warnings, and give each finding as data. Without a
// registry, a leaf of an unknown kind is only a warning, and the library has it without arguments.
DomainReport CheckDomainFile(const std::string& path, const Registry* registry = nullptr);
DomainReport CheckDomain(std::string_view text, std::string_view name = "domain",
                         const Registry* registry = nullptr);

}  // namespace goap

#endif  // GOAP_DOMAIN_FILE_H_
