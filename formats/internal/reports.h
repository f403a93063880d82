#ifndef GOAP_FORMATS_INTERNAL_REPORTS_H_
#define GOAP_FORMATS_INTERNAL_REPORTS_H_

#include <string>
#include <vector>

#include "goap/diagnostic.h"
#include "goap/registry.h"

namespace goap::internal::inline formats {

// A node file's kinds, which are of no use if it has errors.
struct NodeReport {
  Registry registry = {};
  std::vector<Diagnostic> errors = {};
};

// `LoadNodeFile`, with the errors as data.
NodeReport CheckNodeFile(const std::string& path);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_REPORTS_H_
