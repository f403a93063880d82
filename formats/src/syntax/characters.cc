#include "formats/internal/characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace goap::internal::inline formats {
namespace {

// utf8proc takes quadratic time over a run of combining marks. No language has more than a few.
bool HasEndlessMarks(std::string_view text) {
  constexpr int kMaxMarks = 256;
  int run = 0;
  for (size_t at = 0; at < text.size() && run <= kMaxMarks;) {
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(NextCharacter(text, at)));
    run = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? run + 1 : 0;
  }
  return run > kMaxMarks;
}

}  // namespace

std::string Composed(std::string_view text) {
  if (IsAscii(text) || HasEndlessMarks(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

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
