// JavaScript has Unicode's tables, which would otherwise be a tenth of the download.

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/internal/characters.h"

// Writes the text in NFC if that fits, and returns its size.
#ifdef __wasm__
[[clang::import_module("host"), clang::import_name("compose")]]
#endif
size_t ComposeByHost(const char* text, size_t size, char* out, size_t capacity);

namespace goap::internal::inline formats {

std::string Composed(std::string_view text) {
  if (IsAscii(text)) return std::string(text);
  for (size_t at = 0; at < text.size();) {
    if (NextCharacter(text, at) == kMalformed) return std::string(text);
  }
  std::string composed(ComposeByHost(text.data(), text.size(), nullptr, 0), '\0');
  ComposeByHost(text.data(), text.size(), composed.data(), composed.size());
  return composed;
}

}  // namespace goap::internal::inline formats
