#ifndef GOAP_FORMATS_INTERNAL_CHARACTERS_H_
#define GOAP_FORMATS_INTERNAL_CHARACTERS_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "base/internal/unicode.h"

namespace goap::internal::inline formats {

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsSpace(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

// Whether the byte can be part of a name. `CheckName` has the last word on those beyond ASCII.
constexpr bool IsNameByte(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// The first position from `at` on whose byte fails the test, or the size of the text.
template <typename Test>
size_t SkipWhile(std::string_view text, size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

// The text in Unicode's normalization form C, in which "é" is one character and a Korean syllable
// is too. Text that is not UTF-8 stays as it is.
std::string Composed(std::string_view text);

bool IsAscii(std::string_view text);

// The first characters, and an ellipsis if there are more.
std::string Shortened(std::string_view text, size_t characters);

std::string_view Trimmed(std::string_view text);
// Also without a pair of straight quotes around all of it.
std::string_view Unquoted(std::string_view text);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_CHARACTERS_H_
