#ifndef GOAP_SAVE_FILE_H_
#define GOAP_SAVE_FILE_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "goap/record.h"
#include "goap/save.h"

namespace goap {

// A record as one JSON value, which docs/reference/file-formats.md describes. The record is what an
// agent or a group saves, or one of the game's own that holds such saves. The text keeps every
// number exact, also if a JavaScript host parses it and writes it again.
//
// Fails for what could not be read back: a real that is not finite, text that is not UTF-8, or a
// record beyond the format's limits.
absl::StatusOr<std::string> SaveToJson(const Record& save);

// Refuses a save that is truncated, corrupt or of a newer format, and says which. Messages call the
// text `name`.
absl::StatusOr<Record> ParseSave(std::string_view text, std::string_view name = "save");

// Replaces the file in one step, so that a crash or a full disk leaves the old save whole. When
// it succeeds, the new save outlasts a power cut.
absl::Status WriteSaveFile(const std::string& path, const Record& save);

// The status is `kNotFound` only if there is no such file, as on a game's first start.
absl::StatusOr<Record> LoadSaveFile(const std::string& path);

// Copies the file to "PATH.1.kept", or to the next number that is free, and returns that name. It
// never replaces a file, and makes no second copy of the same bytes.
absl::StatusOr<std::string> KeepSaveFile(const std::string& path);

struct RestoredFile {
  RestoreNotes notes = {};
  // The copy that has what the notes say was lost. Empty if there are none.
  std::string kept = {};
};

// Loads the file and gives it to `restore`. If that returns notes, it keeps a copy as
// `KeepSaveFile` does, so the game can save over the file. After a failure it must not, unless the
// status is `kNotFound`, which means that there is no file.
//
//   RestoreSaveFile(path, [&](const Record& save) { return agent.Restore(save); });
absl::StatusOr<RestoredFile> RestoreSaveFile(
    const std::string& path,
    absl::FunctionRef<absl::StatusOr<RestoreNotes>(const Record&)> restore);

}  // namespace goap

#endif  // GOAP_SAVE_FILE_H_
