#include "tests/fuzz/targets.h"

#include <filesystem>
#include <set>
#include <system_error>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "formats/internal/file.h"
#include "tests/fuzz/checks.h"

namespace goap::fuzz {
namespace {

constexpr std::string_view kAwkwardWords =
    "0 -1 0.0 -0.0 1e6 1_000 1e-7 1e308 1e309 5e-324 65536 4294967296 9007199254740993 "
    "2305843009213693952 9223372036854775807 -9223372036854775808 9223372036854775808 nan .inf "
    "\r\n \t \xEF\xBB\xBF \xFF\xFE \xC2\xA0 \xC3\xA9 \xEA\xB8\x88 \xE2\x80\x9C \xF0\x9F\x98\x80 "
    "\xC2\x9B \\u001b \\u0000 \\ud83d\\ude00";

}  // namespace

std::vector<FuzzTarget> AllTargets() {
  return {ExpressionTarget(), DomainTarget(), RequestTarget(), SaveTarget(), TraceTarget()};
}

std::vector<std::string> Findings(const FuzzTarget& target) {
  return FilesUnder(Cat("tests/fuzz/findings/", target.name));
}

std::string Dictionary(const FuzzTarget& target) {
  constexpr size_t kLongestWord = 24;
  std::set<std::string> words = absl::StrSplit(Cat(target.words, " ", kAwkwardWords), ' ');
  for (const std::string& seed : target.seeds()) {
    words.merge(std::set<std::string>(absl::StrSplit(seed, absl::ByAnyChar(" \n\"(),:[]{}"))));
  }
  std::string lines;
  for (const std::string& word : words) {
    if (word.empty() || word.size() > kLongestWord) continue;
    lines += '"';
    for (const char byte : word) lines += Cat("\\x", absl::BytesToHexString({&byte, 1}));
    lines += "\"\n";
  }
  return lines;
}

std::vector<std::string> FilesUnder(std::string_view folder, std::string_view suffix) {
  namespace fs = std::filesystem;
  std::set<std::string> paths;
  std::error_code absent;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(fs::path(GOAP_SOURCE_DIR) / folder, absent)) {
    const std::string path = entry.path().string();
    if (entry.is_regular_file() && path.ends_with(suffix)) paths.insert(path);
  }
  std::vector<std::string> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    files.push_back(Must(internal::ReadFile(path, size_t{1} << 20), "a seed can be read"));
  }
  return files;
}

}  // namespace goap::fuzz
