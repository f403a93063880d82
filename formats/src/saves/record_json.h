#ifndef GOAP_FORMATS_SRC_SAVES_RECORD_JSON_H_
#define GOAP_FORMATS_SRC_SAVES_RECORD_JSON_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/internal/fault.h"
#include "formats/internal/json.h"
#include "goap/record.h"

namespace goap::internal::inline formats {

// Whether JavaScript tells the number from its neighbors. Any other is written as text.
constexpr bool IsSafeInJson(int64_t whole) {
  constexpr int64_t kFirstUnsafe = int64_t{1} << 53;
  return whole > -kFirstUnsafe && whole < kFirstUnsafe;
}

// Throws a `Fault`, which names the keys on the way there, at what could not be read back. `depth`
// is the number of lists and maps around the record.
Json RecordJson(const Record& record, size_t depth);

struct ParsedRecord {
  Record record;
  // If it is a map, where each of its keys starts in the text.
  std::vector<size_t> key_offsets;
  // In place of both, if the text is not JSON, repeats a key or is nested too deeply.
  std::optional<Fault> fault;
};

ParsedRecord ReadRecord(std::string_view text);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SAVES_RECORD_JSON_H_
