#include "formats/src/syntax/error_log.h"

#include <new>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"

namespace goap::internal::inline formats {

void ErrorLog::Add(const Fault& fault, std::string_view context) {
  ++count_;
  if (fault.unknown_name.empty() || !excused_.contains(fault.unknown_name)) {
    // Within brackets, `0,5` has become two entries, and it is the second that makes no sense.
    const Fault cause = FollowsCommaInNumber(source_.text(), fault.offset)
                            ? CommaInNumber(fault.offset - 1)
                            : fault;
    errors_.emplace(cause.offset, source_.Diagnose({cause.offset, cause.Message(context)}));
  }
  if (fault.fatal || full()) throw Full();
}

std::vector<Diagnostic> ErrorLog::Diagnostics() const {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(errors_.size() + 1);
  for (const auto& [offset, error] : errors_) diagnostics.push_back(error);
  if (full())
    diagnostics.push_back({.file = source_.name(), .message = "too many errors to go on"});
  return diagnostics;
}

std::vector<Diagnostic> ReadSource(std::string_view bytes, std::string_view name, size_t limit,
                                   const std::function<void(ErrorLog&)>& read) {
  Source source(name);
  ErrorLog log(source);
  try {
    if (bytes.size() > limit) {
      return {{.file = source.name(), .message = TooLarge(limit)}};
    }
    log.Try([&] {
      if (const std::optional<Fault> fault = source.Decode(bytes)) return log.Add(*fault);
      if (Trimmed(source.text()).starts_with("```")) {
        throw Fault{source.text().find('`'), "a Markdown code fence", "remove the lines with ```"};
      }
      read(log);
    });
    return log.Diagnostics();
  } catch (const ErrorLog::Full&) {
    return log.Diagnostics();
  } catch (const std::bad_alloc&) {
    return {{.file = source.name(), .message = std::string(kOutOfMemory)}};
  }
}

}  // namespace goap::internal::inline formats
