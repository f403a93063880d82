#ifndef GOAP_SAVE_FILE_H_
#define GOAP_SAVE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/record.h"

namespace goap {

// A record as one JSON value, which docs/save-format.md describes. The record is what an agent or a
// group saves, or one of the game's own that holds such saves. The text keeps every number exact,
// also if a JavaScript host parses it and writes it again.
//
// Fails for what could not be read back: a real that is not finite, text that is not UTF-8, or a
// record beyond the format's limits.
absl::StatusOr<std::string> SaveToJson(const Record& save);

// Refuses a save that is truncated, corrupt or of a newer format, and says which. Messages call the
// text `name`.
absl::StatusOr<Record> ParseSave(std::string_view text, std::string_view name = "save");

// Replaces the file in one step, so that a crash or a full disk leaves the old save whole.
absl::Status WriteSaveFile(const std::string& path, const Record& save);

// The status is `kNotFound` only if there is no such file, as on a game's first start.
absl::StatusOr<Record> LoadSaveFile(const std::string& path);

}  // namespace goap

#endif  // GOAP_SAVE_FILE_H_
