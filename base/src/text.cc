#include "base/internal/text.h"

#include <cstdint>

#include "base/internal/unicode.h"

namespace goap::internal {

std::string Printable(std::string_view text) {
  std::string printable;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = NextCharacter(text, at);
    if (c == kMalformed || (c < 0x80 && IsCommand(c))) {
      printable += Cat("\\x", absl::Hex(static_cast<uint8_t>(text[at - 1]), absl::kZeroPad2));
    } else if (IsCommand(c)) {
      printable += Cat("\\u", absl::Hex(static_cast<uint32_t>(c), absl::kZeroPad4));
    } else {
      AppendCharacter(c, printable);
    }
  }
  return printable;
}

}  // namespace goap::internal
