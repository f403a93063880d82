#include "worldstate/internal/names.h"

#include <algorithm>
#include <utility>

#include "base/internal/text.h"
#include "base/internal/unicode.h"

namespace goap::internal::inline worldstate {
namespace {

using internal::kMalformed;

// Everything but the Unicode blocks of controls, spaces, punctuation and symbols counts as a
// letter, which needs no character database and admits scripts yet to be encoded.
bool IsNameCharacter(char32_t code) {
  // clang-format off
  constexpr std::pair<char32_t, char32_t> kExcluded[] = {
      {0, 0x2f}, {0x3a, 0x40}, {0x5b, 0x5e}, {0x60, 0x60}, {0x7b, 0xa9}, {0xab, 0xb4}, {0xb6, 0xb9},
      {0xbb, 0xbf}, {0xd7, 0xd7}, {0xf7, 0xf7}, {0x61c, 0x61c}, {0x1680, 0x1680}, {0x180e, 0x180e},
      {0x2000, 0x200b}, {0x200e, 0x2bff},
      {0x2e00, 0x2e7f}, {0x3000, 0x3004}, {0x3008, 0x3020}, {0xd800, 0xf8ff}, {0xfe10, 0xfe6f},
      {0xfeff, 0xff0f}, {0xff1a, 0xff20}, {0xff3b, 0xff40}, {0xff5b, 0xff65}, {0xffe0, 0xffff},
      {0x1f000, 0x1fbff}, {0xe0000, kMalformed}};
  // clang-format on
  return std::ranges::none_of(
      kExcluded, [code](const auto& range) { return range.first <= code && code <= range.second; });
}

}  // namespace

absl::Status CheckName(std::string_view name) {
  if (name.empty()) return Invalid("a name cannot be empty");
  for (size_t at = 0; at < name.size();) {
    const char32_t code = internal::NextCharacter(name, at);
    if (code == kMalformed) return Invalid("a name is not valid UTF-8");
    if (!IsNameCharacter(code)) {
      return Invalid(Quoted(name), " is not a name; use only letters, digits and _");
    }
  }
  return absl::OkStatus();
}

}  // namespace goap::internal::inline worldstate
