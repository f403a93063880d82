#include "formats/internal/characters.h"

#include <algorithm>

namespace goap::internal::inline formats {

bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string Shortened(std::string_view text, size_t characters) {
  size_t end = 0;
  for (size_t i = 0; i < characters && end < text.size(); ++i) NextCharacter(text, end);
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(SkipWhile(text, 0, IsSpace));
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view Unquoted(std::string_view text) {
  text = Trimmed(text);
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') &&
                      text.find(text[0], 1) == text.size() - 1;
  return quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace goap::internal::inline formats
