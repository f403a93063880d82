#include "goap/diagnostic.h"

#include "base/internal/text.h"
#include "formats/internal/reports.h"

namespace goap {

std::string Diagnostic::ToString() const {
  return internal::Cat(
      internal::Printable(file), line > 0 ? internal::Cat(":", line, ":", column) : "", ": ",
      severity == Severity::kWarning ? "warning: " : "", internal::Printable(message));
}

absl::Status internal::formats::ToStatus(std::span<const Diagnostic> diagnostics) {
  std::string lines;
  for (const Diagnostic& diagnostic : diagnostics) {
    lines += Cat(lines.empty() ? "" : "\n", diagnostic.ToString());
  }
  return absl::InvalidArgumentError(lines);
}

}  // namespace goap
