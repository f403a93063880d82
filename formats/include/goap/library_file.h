#ifndef GOAP_LIBRARY_FILE_H_
#define GOAP_LIBRARY_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/library.h"
#include "goap/registry.h"

// A library file has only the `trees` and `machines` of a domain file, for a domain that is
// declared elsewhere.

namespace goap {

// YAML that reads back as the same trees and machines, with their notes and positions. It can also
// be pasted into the domain file. Fails if `Library::Check` does, or for what a file cannot say: a
// fact or a variable that a parameter hides, or nesting beyond a file's limit.
absl::StatusOr<std::string> LibraryToYaml(const Library& library, const Domain& domain,
                                          const Registry& registry = {});
// Replaces the file in one step, and leaves it alone on a failure.
absl::Status WriteLibraryFile(const std::string& path, const Library& library, const Domain& domain,
                              const Registry& registry = {});

// A failure's message lists the errors as `ParseContent` does.
absl::StatusOr<Library> ParseLibrary(std::string_view text, const Domain& domain,
                                     const Registry& registry = {},
                                     std::string_view name = "library");
absl::StatusOr<Library> LoadLibraryFile(const std::string& path, const Domain& domain,
                                        const Registry& registry = {});

}  // namespace goap

#endif  // GOAP_LIBRARY_FILE_H_
