#ifndef GOAP_BEHAVIORS_SRC_ACCESS_H_
#define GOAP_BEHAVIORS_SRC_ACCESS_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "goap/archive.h"
#include "goap/blackboard.h"

namespace goap::internal {

// As `Access`, for this folder's classes.

struct ArchiveAccess {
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

struct BlackboardAccess {
  static bool Fits(const Blackboard& board, InputId variable, const Datum& value) {
    return board.Fits(variable, value);
  }
  static bool Store(Blackboard& board, InputId variable, const Datum& value) {
    return board.Store(variable, value);
  }
  static const Datum& Borrow(const Blackboard& board, InputId variable, Datum& scratch) {
    return board.Borrow(variable, scratch);
  }
  static const uint64_t* Words(const Blackboard& board) { return board.words_.get(); }
};

}  // namespace goap::internal

#endif  // GOAP_BEHAVIORS_SRC_ACCESS_H_
