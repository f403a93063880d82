#ifndef GOAP_FORMATS_SRC_TREES_LIBRARY_WRITER_H_
#define GOAP_FORMATS_SRC_TREES_LIBRARY_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "goap/library.h"
#include "goap/registry.h"
#include "goap/schema.h"

namespace goap::internal::inline formats {

// The `trees` and `machines` of a file, in YAML. The library must have passed its check. Fails if a
// name would be read back as something else.
absl::StatusOr<std::string> WriteLibrary(const Library& library, const Schema& schema,
                                         const Registry& registry);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_TREES_LIBRARY_WRITER_H_
