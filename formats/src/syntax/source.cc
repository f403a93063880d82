#include "formats/src/syntax/source.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "absl/strings/str_format.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"

namespace goap::internal::inline formats {
namespace {

struct Encoding {
  size_t unit_bytes = 1;
  bool big_endian = false;
};

// Without a byte-order mark, the first character is taken to be ASCII, as in YAML.
Encoding Detect(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  if (bytes.size() < 2) return {};
  if (bytes.size() >= 4 && bytes.starts_with("\0\0"sv)) return {4, true};
  const bool little = bytes.starts_with("\xFF\xFE") || bytes[1] == '\0';
  if (little) return {bytes.substr(2, 2) == "\0\0"sv ? size_t{4} : size_t{2}, false};
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return {2, true};
  return {};
}

char32_t NextUnit(std::string_view bytes, size_t& at, Encoding encoding) {
  const std::string_view unit = bytes.substr(at, encoding.unit_bytes);
  at += unit.size();
  if (unit.size() < encoding.unit_bytes) return kMalformed;
  char32_t value = 0;
  for (size_t i = 0; i < unit.size(); ++i) {
    value = value << 8 |
            static_cast<unsigned char>(unit[encoding.big_endian ? i : unit.size() - 1 - i]);
  }
  return value;
}

// Whether the bytes are the beginning of a longer UTF-8 character.
bool EndsWithinCharacter(std::string_view bytes) {
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  return std::countl_one(static_cast<unsigned char>(bytes[0])) > std::ssize(bytes) &&
         std::ranges::all_of(bytes.substr(1), continues);
}

char32_t Next(std::string_view bytes, size_t& at, Encoding encoding) {
  if (encoding.unit_bytes == 1) return NextCharacter(bytes, at);
  const char32_t first = NextUnit(bytes, at, encoding);
  if (first < 0xD800 || (first >= 0xE000 && first <= 0x10FFFF)) return first;
  if (first >= 0xDC00) return kMalformed;
  const char32_t second = NextUnit(bytes, at, encoding);
  if (second < 0xDC00 || second >= 0xE000) return kMalformed;
  return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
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

void Source::Decode(std::string_view bytes) {
  constexpr char32_t kByteOrderMark = 0xFEFF;
  constexpr char32_t kDosEndOfFile = 0x1A;
  const Encoding encoding = Detect(bytes);
  text_.reserve(bytes.size());
  char32_t previous = 0;
  for (size_t at = 0; at < bytes.size();) {
    const char32_t c = Next(bytes, at, encoding);
    if (c == kMalformed && encoding.unit_bytes == 1 && EndsWithinCharacter(bytes.substr(at - 1))) {
      throw Fault{text_.size(), "the text is truncated within a character, or is not UTF-8"};
    }
    if (c == kMalformed) {
      throw Fault{text_.size(),
                  encoding.unit_bytes == 1
                      ? "the text is not UTF-8, but perhaps a legacy encoding such as Windows-1252"
                      : "the text is damaged, or in an unknown encoding",
                  "save the file as UTF-8"};
    }
    if (c == '\r' || c == '\n') {
      if (c == '\r' || previous != '\r') Append('\n');
    } else if (c < 0x20 && c != '\t') {
      if (c == kDosEndOfFile && at == bytes.size()) break;
      throw Fault{text_.size(),
                  absl::StrFormat("a control character (U+%04X)", static_cast<uint32_t>(c)),
                  "is this a text file?"};
    } else if (c != kByteOrderMark || end_.column > 1) {  // Joined files have a mark each.
      Append(c);
    }
    previous = c;
  }
}

Diagnostic Source::Diagnose(const Fault& fault, Severity severity) const {
  const size_t offset = std::min(fault.offset, text_.size());
  Place place = places_[offset / kStride];
  for (size_t at = offset - offset % kStride; at < offset; ++at) place.Pass(text_[at]);
  return {severity, name_, place.line, place.column, Printable(fault.Message())};
}

}  // namespace goap::internal::inline formats
