#ifndef GOAP_FORMATS_INTERNAL_SAVE_TEXT_H_
#define GOAP_FORMATS_INTERNAL_SAVE_TEXT_H_

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"

namespace goap::internal::inline formats {

inline constexpr size_t kMaxSaveBytes = size_t{1} << 30;

// The bytes of a save file. A failure's message begins with the path.
absl::StatusOr<std::string> ReadSaveText(const std::string& path);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_SAVE_TEXT_H_
