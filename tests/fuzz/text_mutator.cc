#include <algorithm>
#include <array>
#include <vector>

#include "formats/internal/characters.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/mutators.h"

namespace goap::fuzz {
namespace {

constexpr auto kNumbers =
    std::to_array<std::string_view>({"0", "1", "2", "7", "-1", "0.0", "0.1", "1e-6", "255", "1e9",
                                     "1.0e308", "9223372036854775807"});

// Those of one kind can take each other's places.
const std::vector<std::string_view>* PeersOf(std::string_view word) {
  static const std::vector<std::string_view> kinds[] = {
      {"==", "!=", "<", "<=", ">", ">="},
      {"=", "+=", "-=", "*="},
      {"+", "-", "*", "/", "%"},
      {"true", "false"},
      {"and", "or"},
      {"floor", "ceil", "abs", "sqrt", "old"},
      {"sequence", "selector", "reactive_sequence", "reactive_selector", "random_sequence",
       "random_selector", "parallel"},
      {"repeat", "retry", "timeout", "cooldown"}};
  const auto* kind = std::ranges::find_if(
      kinds, [&](const auto& peers) { return std::ranges::count(peers, word) > 0; });
  return kind != std::end(kinds) ? kind : nullptr;
}

// The numbers, names and operators outside comments. Keys are left out, unless they have peers.
std::vector<std::string_view> WordsIn(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t at = 0; at < text.size();) {
    if (text[at] == '#') {
      at = std::min(text.find('\n', at), text.size());
      continue;
    }
    const size_t end = std::min(text.find_first_of(" \n\"(),:[]{}", at), text.size());
    const std::string_view word = text.substr(at, end - at);
    const bool is_key = text.substr(end, 1) == ":" || text.substr(end, 2) == "\":";
    if (!word.empty() && (!is_key || PeersOf(word) != nullptr)) words.push_back(word);
    at = end + 1;
  }
  return words;
}

}  // namespace

std::optional<std::string> MutateText(std::string_view text, uint64_t seed) {
  Random random(seed);
  const std::vector<std::string_view> words = WordsIn(text);
  if (words.empty()) return std::nullopt;
  const std::string_view word = AnyOf(words, random);
  const size_t at = word.data() - text.data();
  std::string changed(text);
  if (random.Chance(0.1)) {
    const size_t line = text.rfind('\n', at) + 1;
    return changed.erase(line, text.find('\n', at) - line);
  }
  std::string other(AnyOf(words, random));
  if (const auto* peers = PeersOf(word)) {
    other = AnyOf(*peers, random);
  } else if (internal::IsDigit(word.back()) && random.Chance(0.7)) {
    other = AnyOf(kNumbers, random);
  } else if (random.Chance(0.3)) {
    other = Cat(word, " ", AnyOf(*PeersOf("+"), random), " ", other);
  }
  return changed.replace(at, word.size(), other);
}

}  // namespace goap::fuzz
