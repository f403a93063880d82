#ifndef GOAP_BEHAVIORS_INTERNAL_ARCHIVE_RECORDS_H_
#define GOAP_BEHAVIORS_INTERNAL_ARCHIVE_RECORDS_H_

#include <string_view>

#include "absl/status/status.h"
#include "goap/archive.h"

namespace goap::internal::inline behaviors {

// The records under an archive, for parts of a save that are more than named fields.
struct ArchiveRecords {
  // The record being written, or being read; the other is null.
  static Record* Out(const Archive& archive) { return archive.out_; }
  static const Record* In(const Archive& archive) { return archive.in_; }
  static Archive Nested(const Archive& archive, const Record& record, std::string_view label) {
    return archive.Nested(record, label);
  }
  static Archive ReportingTo(const Archive& archive, absl::Status& status) {
    return archive.ReportingTo(status);
  }
};

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_ARCHIVE_RECORDS_H_
