#ifndef GOAP_FORMATS_SRC_FILE_H_
#define GOAP_FORMATS_SRC_FILE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace goap::internal {

// Reads a file, unless it has more than `limit` bytes. The path is UTF-8. A failure's
// message gives the cause without the path.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t limit);

// The failure, with the path before its message.
absl::Status InFile(const std::string& path, const absl::Status& failure);

// Replaces a file in one step, so that a crash or a full disk leaves the old one whole. A failure's
// message begins with the path.
absl::Status WriteFile(const std::string& path, std::string_view bytes);

}  // namespace goap::internal

#endif  // GOAP_FORMATS_SRC_FILE_H_
