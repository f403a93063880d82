#ifndef GOAP_FORMATS_INTERNAL_REPORTS_H_
#define GOAP_FORMATS_INTERNAL_REPORTS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "formats/internal/document.h"
#include "goap/diagnostic.h"
#include "goap/domain_file.h"
#include "goap/registry.h"

// The readers' findings as data, for callers that show them in their own way.
namespace goap::internal::inline formats {

// The diagnostics, one to a line, as an invalid argument.
absl::Status ToStatus(std::span<const Diagnostic> diagnostics);

// `CheckDomain`, for a document that was built and not parsed. Its items' offsets are positions in
// `source`, which gives each diagnostic its line and column.
DomainReport CheckDocument(const Item& root, std::string_view source, std::string_view name,
                           const Registry* registry);

// A node file's kinds, which are of no use if it has errors.
struct NodeReport {
  Registry registry = {};
  std::vector<Diagnostic> errors = {};
};

// `LoadNodeFile`, with the errors as data.
NodeReport CheckNodeFile(const std::string& path);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_REPORTS_H_
