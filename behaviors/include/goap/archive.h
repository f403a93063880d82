#ifndef GOAP_ARCHIVE_H_
#define GOAP_ARCHIVE_H_

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "glm/vec3.hpp"
#include "goap/datum.h"
#include "goap/decaying.h"
#include "goap/game_time.h"
#include "goap/record.h"
#include "goap/world.h"

namespace goap {

namespace internal::inline behaviors {
struct ArchiveRecords;
}  // namespace internal::inline behaviors

// Copies named fields into a record when saving and out of it when restoring, so that one function
// describes both directions:
//
//   archive.Field("swings", run.swings);
//
// A field that is missing or unfit keeps its value, and the first such fault goes into the status.
class Archive {
 public:
  // The arguments must outlive the archive.
  static Archive Saving(Record& record);
  static Archive Restoring(const Record& record, absl::Status& status);

  bool saving() const { return out_ != nullptr; }
  bool ok() const { return saving() || status_->ok(); }

  void Field(std::string_view key, bool& value);
  void Field(std::string_view key, int64_t& value);
  void Field(std::string_view key, uint64_t& value);
  void Field(std::string_view key, double& value);
  void Field(std::string_view key, float& value);
  void Field(std::string_view key, std::string& value);
  void Field(std::string_view key, Time& value);  // From 0 to `kNever`.
  void Field(std::string_view key, Entity& value);
  void Field(std::string_view key, glm::vec3& value);
  void Field(std::string_view key, Target& value);
  void Field(std::string_view key, Decaying& value);
  void Field(std::string_view key, Datum& value);  // It keeps its type.
  template <std::integral T>
  void Field(std::string_view key, T& value) {
    auto wide = static_cast<int64_t>(value);
    Field(key, wide);
    if (!std::in_range<T>(wide)) return Fail(key, "is out of range");
    value = static_cast<T>(wide);
  }

  // The map under `key`. When saving, finish with it before adding more to this archive.
  Archive Part(std::string_view key);
  // Whether an optional field is there: `present` when saving, and looked up when restoring.
  bool Has(std::string_view key, bool present) const;

  // When restoring, records that the field `key` has a problem, such as "is negative".
  void Fail(std::string_view key, std::string_view problem);

 private:
  friend struct internal::ArchiveRecords;

  Archive() = default;

  // Reads another record, found under `label`, with the same status.
  Archive Nested(const Record& record, std::string_view label) const;
  // Reads the same record with another status.
  Archive ReportingTo(absl::Status& status) const;

  template <typename T, typename Read>
  void Copy(std::string_view key, T& value, std::string_view expected, Read read);

  Record* out_ = nullptr;
  const Record* in_ = nullptr;
  absl::Status* status_ = nullptr;
  std::string path_;
};

}  // namespace goap

#endif  // GOAP_ARCHIVE_H_
