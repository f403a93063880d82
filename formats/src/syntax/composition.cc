// The one use of utf8proc. A program that has Unicode's tables anyway, as in a browser, can link a
// `Composed` of its own in place of this file.

#include <utf8proc.h>

#include <vector>

#include "formats/internal/characters.h"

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
  // `utf8proc_map` does this in one call, but with `malloc`, which an engine cannot replace.
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  const utf8proc_ssize_t count = utf8proc_decompose(bytes, std::ssize(text), nullptr, 0, kOptions);
  if (count < 0) return std::string(text);
  std::vector<utf8proc_int32_t> buffer(count + 1);
  utf8proc_decompose(bytes, std::ssize(text), buffer.data(), count, kOptions);
  const utf8proc_ssize_t size = utf8proc_reencode(buffer.data(), count, kOptions);
  return {reinterpret_cast<const char*>(buffer.data()), static_cast<size_t>(size)};
}

}  // namespace goap::internal::inline formats
