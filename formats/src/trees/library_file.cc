#include "goap/library_file.h"

#include <vector>

#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "formats/internal/reports.h"
#include "formats/src/syntax/document_reader.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/trees/library_reader.h"
#include "formats/src/trees/library_writer.h"

namespace goap {

absl::StatusOr<std::string> LibraryToYaml(const Library& library, const Domain& domain,
                                          const Registry& registry) {
  const std::vector<LibraryError> errors = library.Check(domain, registry);
  if (!errors.empty()) return internal::Invalid(errors.front().ToString());
  absl::StatusOr<std::string> text = internal::WriteLibrary(library, domain.schema(), registry);
  if (!text.ok()) return text;
  // The reader alone knows all the limits of a file.
  const absl::Status read = ParseLibrary(*text, domain, registry).status();
  if (!read.ok()) return internal::Invalid("the file would not load again: ", read.message());
  return text;
}

absl::Status WriteLibraryFile(const std::string& path, const Library& library, const Domain& domain,
                              const Registry& registry) {
  const absl::StatusOr<std::string> text = LibraryToYaml(library, domain, registry);
  return text.ok() ? internal::WriteFile(path, *text) : internal::InFile(path, text.status());
}

absl::StatusOr<Library> ParseLibrary(std::string_view text, const Domain& domain,
                                     const Registry& registry, std::string_view name) {
  Library library;
  const std::vector<Diagnostic> errors =
      internal::ReadSource(text, name, internal::kMaxFileBytes, [&](internal::ErrorLog& log) {
        const internal::Document document = internal::ReadDocument(log.source());
        const internal::Fields keys(document.root(), {"trees", "machines", "format", "note"}, "",
                                    log);
        std::vector<internal::Fault> warnings;
        library = internal::ReadLibrary(document.root(), domain, &registry, log, warnings);
      });
  if (!errors.empty()) return internal::ToStatus(errors);
  return library;
}

absl::StatusOr<Library> LoadLibraryFile(const std::string& path, const Domain& domain,
                                        const Registry& registry) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseLibrary(*text, domain, registry, path);
}

}  // namespace goap
