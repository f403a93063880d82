#ifndef GOAP_FORMATS_SRC_UNICODE_H_
#define GOAP_FORMATS_SRC_UNICODE_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace goap::internal {

inline constexpr char32_t kMalformed = 0xFFFFFFFF;

// Decodes the UTF-8 character at `at` and moves past it. Where there is none, it returns
// `kMalformed` and moves by one byte.
char32_t NextCharacter(std::string_view text, size_t& at);

void AppendCharacter(char32_t c, std::string& utf8);

constexpr bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }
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

std::string_view Trimmed(std::string_view text);

}  // namespace goap::internal

#endif  // GOAP_FORMATS_SRC_UNICODE_H_
