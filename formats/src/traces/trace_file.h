#ifndef GOAP_FORMATS_SRC_TRACES_TRACE_FILE_H_
#define GOAP_FORMATS_SRC_TRACES_TRACE_FILE_H_

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace goap::internal::inline formats {

// The lines of a trace, in memory and in a file that others may be reading. It keeps within its
// bound by having two parts, of which it drops the older. So each part must stand by itself.
class TraceFile {
 public:
  // `path` may be empty. `axes` goes into the first line.
  TraceFile(std::string path, size_t max_bytes, std::string_view axes);

  // Returns false and adds nothing if the present part has no room for the lines.
  bool Append(std::string_view lines);
  // Starts a new part with these lines.
  void TurnOver(std::string_view lines);

  std::string text() const { return FirstLine() + older_ + newer_; }
  bool has_dropped() const { return dropped_ > 0; }
  const absl::Status& status() const { return status_; }

 private:
  std::string FirstLine() const;
  void Rewrite();

  std::string path_;
  std::string axes_;
  size_t part_bytes_ = 0;
  int64_t dropped_ = 0;
  std::string older_;
  std::string newer_;
  std::ofstream file_;
  absl::Status status_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_TRACES_TRACE_FILE_H_
