#ifndef GOAP_FORMATS_SRC_SYNTAX_ERROR_LOG_H_
#define GOAP_FORMATS_SRC_SYNTAX_ERROR_LOG_H_

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/internal/fault.h"
#include "formats/src/syntax/limits.h"
#include "formats/src/syntax/source.h"
#include "goap/diagnostic.h"

namespace goap::internal::inline formats {

// Collects the errors of one source, and leaves out those that only follow from another.
class ErrorLog {
 public:
  // Thrown when there is no point in reading on.
  struct Full {};

  explicit ErrorLog(const Source& source) : source_(source) {}

  const Source& source() const { return source_; }
  Quotas& quotas() { return quotas_; }
  // With those that were left out.
  size_t count() const { return count_; }

  // Keeps the first error at each place. The fault's offset is in the source.
  void Add(const Fault& fault, std::string_view context = {});

  // From now on it is not worth a message that this name is unknown: its declaration had an error.
  void Excuse(std::string_view name) { excused_.emplace(name); }

  // Runs a step, and logs the fault that it throws. Returns whether there was none.
  template <typename Step>
  bool Try(Step step, std::string_view context = {}) {
    try {
      step();
      return true;
    } catch (const Fault& fault) {
      Add(fault, context);
      return false;
    }
  }

  // In the order of the source.
  std::vector<Diagnostic> Diagnostics() const;

 private:
  static constexpr size_t kMaxShown = 100;
  static constexpr size_t kMaxCounted = 1000;

  bool full() const { return errors_.size() >= kMaxShown || count_ >= kMaxCounted; }

  const Source& source_;
  std::map<size_t, Diagnostic> errors_;  // By offset.
  std::set<std::string, std::less<>> excused_;
  size_t count_ = 0;
  Quotas quotas_;
};

// Decodes a file's bytes, lets `read` read the log's source, and returns the errors. Nothing that a
// reader throws gets past it. `limit` is a whole number of MiB, in bytes.
std::vector<Diagnostic> ReadSource(std::string_view bytes, std::string_view name, size_t limit,
                                   const std::function<void(ErrorLog&)>& read);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_ERROR_LOG_H_
