#include "base/internal/unicode.h"

#include <bit>

namespace goap::internal {

char32_t NextCharacter(std::string_view text, size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  const int following = std::countl_one(lead) - 1;
  if (following < 1 || following > 3 || at + following > text.size()) return kMalformed;
  char32_t c = lead & (0x3FU >> following);
  for (int i = 0; i < following; ++i) {
    const auto byte = static_cast<unsigned char>(text[at + i]);
    if ((byte & 0xC0) != 0x80) return kMalformed;
    c = c << 6 | (byte & 0x3FU);
  }
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  if (c < kSmallest[following] || c > 0x10FFFF || (c >= 0xD800 && c < 0xE000)) return kMalformed;
  at += following;
  return c;
}

void AppendCharacter(char32_t c, std::string& utf8) {
  const int following = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
  constexpr char32_t kLead[] = {0, 0xC0, 0xE0, 0xF0};
  utf8 += static_cast<char>(kLead[following] | c >> (6 * following));
  for (int i = following - 1; i >= 0; --i) utf8 += static_cast<char>(0x80 | (c >> (6 * i) & 0x3F));
}

}  // namespace goap::internal
