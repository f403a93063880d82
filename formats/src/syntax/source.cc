#include "formats/src/syntax/source.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"

namespace goap::internal::inline formats {
namespace {

// The standard library converts between Unicode's encodings only by way of a path.
template <typename Unit>
std::string UnitsToUtf8(std::string_view bytes, std::endian order) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
    const size_t place = (order == std::endian::big ? ~i : i) % sizeof(Unit);
    units[i / sizeof(Unit)] |= static_cast<Unit>(Unit{static_cast<uint8_t>(bytes[i])} << 8 * place);
  }
  try {
    const std::u8string text = std::filesystem::path(units).u8string();
    if (bytes.size() % sizeof(Unit) == 0) return {text.begin(), text.end()};
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): as for a cut unit.
  }
  throw Fault{0, Cat("the text is truncated, or is not UTF-", 8 * sizeof(Unit)),
              "save the file as UTF-8"};
}

// Empty for UTF-8. The first bytes give the encoding, by the table in section 5.2 of YAML 1.2.
std::optional<std::string> WideToUtf8(std::string_view bytes) {
  const auto zero = [&](size_t at) { return at < bytes.size() && bytes[at] == '\0'; };
  const bool little = bytes.starts_with("\xFF\xFE") || zero(1);
  if (zero(0) && zero(1)) return UnitsToUtf8<char32_t>(bytes, std::endian::big);
  if (little && zero(2) && zero(3)) return UnitsToUtf8<char32_t>(bytes, std::endian::little);
  if (little) return UnitsToUtf8<char16_t>(bytes, std::endian::little);
  if (bytes.starts_with("\xFE\xFF") || zero(0))
    return UnitsToUtf8<char16_t>(bytes, std::endian::big);
  return std::nullopt;
}

}  // namespace

void Source::Place::Pass(char byte) {
  if (byte == '\n') {
    *this = {line + 1, 1};
  } else if ((byte & 0xC0) != 0x80) {
    ++column;
  }
}

void Source::Append(char32_t c) {
  size_t at = text_.size();
  AppendCharacter(c, text_);
  while (at < text_.size()) {
    end_.Pass(text_[at]);
    if (++at % kStride == 0) places_.push_back(end_);
  }
}

std::optional<Fault> Source::Decode(std::string_view bytes) {
  constexpr char32_t kByteOrderMark = 0xFEFF;
  constexpr char32_t kDosEndOfFile = 0x1A;
  const std::optional<std::string> converted = WideToUtf8(bytes);
  if (converted) bytes = *converted;
  text_.reserve(bytes.size());
  char32_t previous = 0;
  for (size_t at = 0; at < bytes.size();) {
    const char32_t c = NextCharacter(bytes, at);
    if (c == kMalformed) {
      return Fault{
          text_.size(),
          "the text is not UTF-8, but truncated or in a legacy encoding such as Windows-1252",
          "save the file as UTF-8"};
    }
    if (c == '\r' || c == '\n') {
      if (c == '\r' || previous != '\r') Append('\n');
    } else if (c < 0x20 && c != '\t') {
      if (c == kDosEndOfFile && at == bytes.size()) break;
      return Fault{text_.size(),
                   absl::StrFormat("a control character (U+%04X)", static_cast<uint32_t>(c)),
                   "is this a text file?"};
    } else if (c != kByteOrderMark ||
               end_.column > 1) {  // Files that were concatenated have a mark each.
      Append(c);
    }
    previous = c;
  }
  return std::nullopt;
}

Diagnostic Source::Diagnose(const Fault& fault, Severity severity) const {
  const size_t offset = std::min(fault.offset, text_.size());
  Place place = places_[offset / kStride];
  for (size_t at = offset - offset % kStride; at < offset; ++at) place.Pass(text_[at]);
  return {severity, name_, place.line, place.column, Printable(fault.Message())};
}

}  // namespace goap::internal::inline formats
