#include "formats/src/fault.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "formats/src/unicode.h"
#include "worldstate/src/text.h"

namespace goap::internal {
namespace {

constexpr size_t kLongestShown = 60;  // Characters.

// The first characters of a name, with ASCII letters in lower case.
std::u32string Folded(std::string_view name) {
  std::u32string folded;
  for (size_t at = 0; at < name.size() && folded.size() < kLongestShown;) {
    const char32_t c = NextCharacter(name, at);
    folded.push_back(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  }
  return folded;
}

// The fewest insertions, deletions, replacements and swaps of neighbors that turn `a` into `b`.
size_t EditDistance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
    std::swap(before, last);
    std::swap(last, row);
  }
  return last.back();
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
  std::string shown = "\"";
  size_t at = 0;
  for (size_t count = 0; at < text.size() && count < kLongestShown; ++count) {
    const char32_t c = NextCharacter(text, at);
    if (c == kMalformed) {
      shown += '?';
    } else if (IsControl(c)) {
      shown += absl::StrFormat("\\x%02x", static_cast<uint32_t>(c));
    } else {
      AppendCharacter(c, shown);
    }
  }
  return Cat(shown, at < text.size() ? "...\"" : "\"");
}

// A third of a name may be wrong.
Suggester::Suggester(std::string_view unknown)
    : unknown_(Folded(unknown)), best_distance_((unknown_.size() + 1) / 3 + 1) {}

void Suggester::Consider(std::string_view name) {
  const std::u32string known = Folded(name);
  const size_t shorter = std::min(known.size(), unknown_.size());
  if (std::max(known.size(), unknown_.size()) - shorter >= best_distance_) return;
  if (const size_t distance = EditDistance(unknown_, known); distance < best_distance_) {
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
  for (size_t at = 0; at < text.size();) {
    const size_t offset = at;
    const char32_t c = NextCharacter(text, at);
    if (c < kLookalikes[0].first) continue;
    for (const Lookalike& lookalike : kLookalikes) {
      if (c < lookalike.first || c > lookalike.last) continue;
      throw Fault{offset,
                  Cat(lookalike.what, absl::StrFormat(" (U+%04X)", static_cast<uint32_t>(c))),
                  std::string(lookalike.cure)};
    }
  }
}

Fault CommaInNumber(size_t offset) {
  return {offset, "a comma inside a number",
          "write 1.5 for a decimal comma, and 1000 or 1_000 for thousands"};
}

Fault TooDeep(size_t offset) {
  return {offset, Cat("more than the limit of ", kMaxNesting, " levels of nesting")};
}

}  // namespace goap::internal
