#include "base/internal/path.h"

#include <system_error>

namespace goap::internal {

#ifdef _WIN32

std::filesystem::path FromUtf8(const std::string& path) {
  try {
    return std::u8string(path.begin(), path.end());
  } catch (const std::system_error&) {
    return L"?";
  }
}

std::string ToUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

#else

std::filesystem::path FromUtf8(const std::string& path) { return path; }
std::string ToUtf8(const std::filesystem::path& path) { return path; }

#endif

}  // namespace goap::internal
