#ifndef GOAP_DIAGNOSTIC_H_
#define GOAP_DIAGNOSTIC_H_

#include <cstdint>
#include <string>

namespace goap {

enum class Severity : uint8_t {
  kError,    // The file cannot be used.
  kWarning,  // The file can be used, but probably does not say what was meant.
};

// Something wrong with a file, and where.
struct Diagnostic {
  Severity severity = Severity::kError;
  std::string file = {};
  // Both count from 1, and the column counts characters. Both are 0 for the file as a whole.
  int line = 0;
  int column = 0;
  // The cause and, where one is known, the cure.
  std::string message = {};

  // "FILE:LINE:COLUMN: message", with "warning: " before the message of a warning.
  std::string ToString() const;
};

}  // namespace goap

#endif  // GOAP_DIAGNOSTIC_H_
