#include "base/internal/unicode.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <utility>

#include "base/src/unicode_tables.h"

namespace goap::internal {
namespace {

// Korean syllables are composed by arithmetic: of a lead, a vowel and perhaps a tail.
constexpr char32_t kFirstSyllable = 0xAC00;
constexpr char32_t kFirstLead = 0x1100;
constexpr char32_t kFirstVowel = 0x1161;
constexpr char32_t kNoTail = 0x11A7;
constexpr char32_t kLeads = 19;
constexpr char32_t kVowels = 21;
constexpr char32_t kTails = 28;

using TableRow = char32_t[3];

// The first row that begins with `c` or more, or else the last.
const TableRow& RowFor(char32_t c, std::span<const TableRow> table) {
  return *std::ranges::partition_point(table.first(table.size() - 1),
                                       [c](const TableRow& row) { return row[0] < c; });
}

// 0 unless it is a mark.
char32_t CombiningClass(char32_t c) {
  const auto& [last, first, rank] = RowFor(c, kMarks);
  return first <= c && c <= last ? rank : 0;
}

void Decompose(char32_t c, std::u32string& parts) {
  for (const TableRow* row : {&RowFor(c, kComposites), &RowFor(c, kReplaced)}) {
    const auto& [whole, first, second] = *row;
    if (whole != c) continue;
    Decompose(first, parts);
    if (second != 0) Decompose(second, parts);
    return;
  }
  parts += c;
}

// 0 if the two make no single character.
char32_t Compose(char32_t first, char32_t second) {
  if (first - kFirstLead < kLeads && second - kFirstVowel < kVowels) {
    return kFirstSyllable + ((first - kFirstLead) * kVowels + second - kFirstVowel) * kTails;
  }
  const char32_t syllable = first - kFirstSyllable;
  if (syllable < kLeads * kVowels * kTails && syllable % kTails == 0) {
    return second > kNoTail && second < kNoTail + kTails ? first + second - kNoTail : 0;
  }
  static const auto by_parts = [] {
    std::map<std::pair<char32_t, char32_t>, char32_t> wholes;
    for (const auto& [whole, left, right] : kComposites) wholes[{left, right}] = whole;
    return wholes;
  }();
  const auto found = by_parts.find({first, second});
  return found == by_parts.end() ? 0 : found->second;
}

// Marks of one class keep their order.
void SortMarks(std::u32string& parts) {
  std::multimap<char32_t, char32_t> run;
  for (size_t end = 0; end <= parts.size(); ++end) {
    if (const char32_t rank = end < parts.size() ? CombiningClass(parts[end]) : 0; rank != 0) {
      run.emplace(rank, parts[end]);
      continue;
    }
    size_t at = end - run.size();
    for (const auto& entry : run) parts[at++] = entry.second;
    run.clear();
  }
}

// Joins what can be joined to the letter before it.
void AppendComposed(std::u32string parts, std::string& utf8) {
  SortMarks(parts);
  std::u32string joined;
  size_t letter = 0;
  for (const char32_t c : parts) {
    const char32_t rank = CombiningClass(c);
    const bool reaches =
        !joined.empty() && (letter + 1 == joined.size() || CombiningClass(joined.back()) < rank);
    if (const char32_t whole = reaches ? Compose(joined[letter], c) : 0; whole != 0) {
      joined[letter] = whole;
      continue;
    }
    if (rank == 0) letter = joined.size();
    joined += c;
  }
  for (const char32_t c : joined) AppendCharacter(c, utf8);
}

}  // namespace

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

bool IsSurelyComposed(std::string_view text) {
  constexpr unsigned char kLeadOfFirstMark = 0xCC;
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < kLeadOfFirstMark; });
}

std::string Composed(std::string_view text) {
  if (IsSurelyComposed(text)) return std::string(text);
  std::string composed;
  std::u32string parts;
  for (size_t at = 0; at < text.size();) {
    if (const char32_t c = NextCharacter(text, at); c != kMalformed) {
      Decompose(c, parts);
    } else {
      AppendComposed(std::exchange(parts, {}), composed);
      composed += text[at - 1];
    }
  }
  AppendComposed(std::move(parts), composed);
  return composed;
}

}  // namespace goap::internal
