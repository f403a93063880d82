#ifndef GOAP_BASE_INTERNAL_UNICODE_H_
#define GOAP_BASE_INTERNAL_UNICODE_H_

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

// Whether a terminal would obey the character instead of showing it: a control character, a line
// separator, or one that changes the direction of the text around it.
constexpr bool IsCommand(char32_t c) {
  return IsControl(c) || c == 0x061C || c == 0x200E || c == 0x200F ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

// Finds a name among a map's keys. If they are all normalized, `normalize` is what did that, and
// the name may have any equivalent spelling. If it is null, the name's bytes must match.
template <typename Map>
auto FindName(const Map& map, std::string_view name, std::string (*normalize)(std::string_view)) {
  const auto found = map.find(name);
  return found != map.end() || normalize == nullptr ? found : map.find(normalize(name));
}

}  // namespace goap::internal

#endif  // GOAP_BASE_INTERNAL_UNICODE_H_
