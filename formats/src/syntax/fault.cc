#include "formats/internal/fault.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>

#include "absl/strings/str_format.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"

namespace goap::internal::inline formats {
namespace {

constexpr size_t kLongestShown = 60;  // Characters.

// The first characters of a name, with ASCII letters in lower case.
void FoldCase(std::string_view name, std::u32string& folded) {
  folded.clear();
  for (size_t at = 0; at < name.size() && folded.size() < kLongestShown;) {
    const char32_t c = NextCharacter(name, at);
    folded.push_back(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  }
}

// The fewest insertions, deletions, replacements and swaps of neighbors that turn `a` into `b`, or
// anything from `enough` up if it is that many. Adds the cells that it fills to `work`.
size_t EditDistance(std::u32string_view a, std::u32string_view b, size_t enough, size_t& work) {
  // Names that a template has made differ only in a small part.
  for (; !a.empty() && !b.empty() && a[0] == b[0]; b.remove_prefix(1)) a.remove_prefix(1);
  std::array<std::array<size_t, kLongestShown + 1>, 3> rows;  // Taken in turn.
  std::iota(rows[0].begin(), rows[0].begin() + std::ssize(b) + 1, size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    const auto& before = rows[(i + 1) % 3];
    const auto& last = rows[(i + 2) % 3];
    auto& row = rows[i % 3];
    size_t least = row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    work += b.size();
    if (least >= enough) return least;
  }
  return rows[a.size() % 3][b.size()];
}

struct Lookalike {
  char32_t first;
  char32_t last;
  std::string_view what;
  std::string_view cure;
};

constexpr Lookalike kLookalikes[] = {
    {0x00A0, 0x00A0, "a no-break space", "write a plain space"},
    {0x00AB, 0x00AB, "an angle quote", "write \" or leave it out"},
    {0x00AD, 0x00AD, "an invisible character", "delete it"},
    {0x00BB, 0x00BB, "an angle quote", "write \" or leave it out"},
    {0x00D7, 0x00D7, "a multiplication sign", "write *"},
    {0x00F7, 0x00F7, "a division sign", "write /"},
    {0x2000, 0x200A, "a typographic space", "write a plain space"},
    {0x200B, 0x200B, "an invisible character", "delete it"},
    {0x200E, 0x200F, "an invisible character", "delete it"},
    {0x2010, 0x2015, "a typographic dash", "write -"},
    {0x2018, 0x201F, "a curly quote", "write a straight one"},
    {0x202F, 0x202F, "a no-break space", "write a plain space"},
    {0x2060, 0x2060, "an invisible character", "delete it"},
    {0x2212, 0x2212, "a typographic minus", "write -"},
    {0x2260, 0x2260, "a mathematical sign", "write !="},
    {0x2264, 0x2264, "a mathematical sign", "write <="},
    {0x2265, 0x2265, "a mathematical sign", "write >="},
    {0x3000, 0x3000, "a full-width space", "write a plain space"},
    {0xFEFF, 0xFEFF, "an invisible character", "delete it"},
    {0xFF01, 0xFF20, "a full-width sign or digit", "write the ASCII one"},
};

std::optional<Fault> FindLookalike(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t offset = at;
    const char32_t c = NextCharacter(text, at);
    if (c < kLookalikes[0].first) continue;
    for (const Lookalike& lookalike : kLookalikes) {
      if (c < lookalike.first || c > lookalike.last) continue;
      return Fault{offset,
                   Cat(lookalike.what, absl::StrFormat(" (U+%04X)", static_cast<uint32_t>(c))),
                   std::string(lookalike.cure)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Fault::Message(std::string_view context) const {
  return Cat(cause, context.empty() ? "" : " in ", context, cure.empty() ? "" : "; ", cure);
}

Fault FaultOf(size_t offset, std::string_view message) {
  const size_t end = std::min(message.find("; "), message.size());
  return {offset, std::string(message.substr(0, end)),
          std::string(message.substr(std::min(end + 2, message.size())))};
}

std::string Shown(std::string_view text) {
  const std::string beginning = Shortened(text, kLongestShown);
  const std::optional<Fault> lookalike = FindLookalike(beginning);
  return Cat(Quoted(beginning), lookalike ? Cat(" with ", lookalike->cause) : "");
}

// A third of a name may be wrong.
Suggester::Suggester(std::string_view unknown) {
  FoldCase(unknown, unknown_);
  best_distance_ = (unknown_.size() + 1) / 3 + 1;
}

void Suggester::Consider(std::string_view name) {
  // Some milliseconds, since a file may have a hundred errors and a million names.
  constexpr size_t kMostWork = 2'000'000;
  if (work_ > kMostWork) return;
  FoldCase(name, known_);
  work_ += known_.size();
  const size_t shorter = std::min(known_.size(), unknown_.size());
  if (std::max(known_.size(), unknown_.size()) - shorter >= best_distance_) return;
  const size_t distance = EditDistance(unknown_, known_, best_distance_, work_);
  if (distance < best_distance_) {
    best_ = name;
    best_distance_ = distance;
  }
}

std::string Suggester::Cure(std::string_view otherwise) const {
  return best_.empty() ? std::string(otherwise) : Cat("did you mean ", Shown(best_), "?");
}

std::string CureAmong(std::string_view unknown, std::span<const std::string_view> known,
                      std::string_view heading) {
  constexpr size_t kFewEnoughToList = 8;
  std::string all;
  for (size_t i = 0; known.size() <= kFewEnoughToList && i < known.size(); ++i) {
    all += Cat(i == 0 ? heading : std::string_view(", "), known[i]);
  }
  return Suggester(unknown).ConsiderAll(known).Cure(all);
}

void RefuseLookalikes(std::string_view text) {
  if (const std::optional<Fault> fault = FindLookalike(text)) throw Fault(*fault);
}

void RefuseCurlyQuotes(std::string_view text) {
  size_t end = 0;
  const char32_t first = text.empty() ? 0 : NextCharacter(text, end);
  if (first >= U'\u2018' && first <= U'\u201F') RefuseLookalikes(text.substr(0, end));
}

Fault CommaInNumber(size_t offset) {
  return {offset, "a comma inside a number",
          "write 1.5 for a decimal comma, and 1000 or 1_000 for thousands"};
}

Fault TooDeep(size_t offset) {
  return {offset, Cat("more than the limit of ", kMaxNesting, " levels of nesting")};
}

}  // namespace goap::internal::inline formats
