#ifndef GOAP_FORMATS_INTERNAL_FILE_H_
#define GOAP_FORMATS_INTERNAL_FILE_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace goap::internal::inline formats {

// Of a domain, library or node file.
inline constexpr size_t kMaxFileBytes = size_t{8} << 20;

inline constexpr std::string_view kOutOfMemory = "there is not enough memory to read the file";

// The message for a file of more than `limit` bytes, which is a whole number of MiB.
std::string TooLarge(size_t limit);

// Ends the name of every copy that `KeepCopy` makes.
inline constexpr std::string_view kKeptSuffix = ".kept";

// The one spelling of the file that writing to `path` would replace or create, with every link
// followed. Its folder must exist.
std::filesystem::path Destination(const std::string& path, std::error_code& error);

// Reads a file, unless it has more than `limit` bytes. The path is UTF-8. A failure's
// message gives the cause without the path.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t limit);

// The failure, with the path before its message.
absl::Status InFile(const std::string& path, const absl::Status& failure);

// Replaces a file in one step, so that a crash or a full disk leaves the old one whole. A symbolic
// link stays one. A failure's message begins with the path. Only `kDataLoss` comes after the file
// has been replaced: the disk did not confirm the change.
absl::Status WriteFile(const std::string& path, std::string_view bytes);

// Puts `bytes`, which were read from `path`, into the first of "PATH.1.kept", "PATH.2.kept" and so
// on that does not exist or has just these bytes. Returns that name.
absl::StatusOr<std::string> KeepCopy(const std::string& path, std::string_view bytes);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_FILE_H_
