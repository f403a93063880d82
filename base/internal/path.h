#ifndef GOAP_BASE_INTERNAL_PATH_H_
#define GOAP_BASE_INTERNAL_PATH_H_

#include <filesystem>
#include <string>

namespace goap::internal {

// On Windows, bytes that are not UTF-8 give a name that no file can have.
std::filesystem::path FromUtf8(const std::string& path);
std::string ToUtf8(const std::filesystem::path& path);

}  // namespace goap::internal

#endif  // GOAP_BASE_INTERNAL_PATH_H_
