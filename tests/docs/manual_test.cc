// Sees to it that every block of the manual is tested. A block whose name stands in a file of
// tests/docs or of a binding's tests is that file's to test. Any other goes by its language:
//
//   yaml     It loads as a domain file.
//   console  Each line after "$ " is run, and prints what the block shows. The command finds
//            tests/, examples/, and each block of its page that begins with a comment such as
//            "# shop.yaml", under that name.
//   sh       Each line starts a script of this project. A test cannot run what builds it.
//   text     It is no code.

#include "tests/docs/manual.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

namespace manual {
namespace {

namespace fs = std::filesystem;

const fs::path kRoot = GOAP_SOURCE_DIR;

std::vector<std::string> SplitLines(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

std::set<fs::path> FilesIn(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().has_extension()) files.insert(entry.path());
  }
  return files;
}

// The names of the blocks that no test names.
std::vector<std::string> OtherBlocks() {
  std::string tests;
  for (const char* folder : {"tests/docs", "tests/bindings", "bindings/web/tests"}) {
    for (const fs::path& file : FilesIn(kRoot / folder)) tests += ReadFile(file);
  }
  std::vector<std::string> names;
  for (const fs::path& file : FilesIn(GOAP_MANUAL_BLOCKS)) {
    const std::string name = file.filename().string();
    if (!absl::StrContains(tests, '"' + name + '"')) names.push_back(name);
  }
  return names;
}

std::vector<std::string> OtherBlocks(const std::string& language) {
  std::vector<std::string> names = OtherBlocks();
  std::erase_if(names, [&](const std::string& name) { return !name.ends_with("." + language); });
  EXPECT_FALSE(names.empty()) << "the manual has no " << language;
  return names;
}

TEST(Manual, HasNoBlockThatNothingTests) {
  const std::set<fs::path> by_language = {".yaml", ".console", ".sh", ".text"};
  for (const std::string& name : OtherBlocks()) {
    EXPECT_TRUE(by_language.contains(fs::path(name).extension()))
        << "no test names \"" << name << "\"; use it in tests/docs, or mark it as text";
  }
}

TEST(Manual, ShowsDomainFilesThatLoad) {
  for (const std::string& name : OtherBlocks("yaml")) {
    EXPECT_TRUE(IsOk(goap::ParseDomain(Block(name), name)));
  }
}

TEST(Manual, NamesScriptsThatExist) {
  for (const std::string& name : OtherBlocks("sh")) {
    for (const std::string& line : SplitLines(Block(name))) {
      const std::string script = line.substr(0, line.find(' '));
      EXPECT_TRUE(fs::is_regular_file(kRoot / script)) << name << ": " << line;
    }
  }
}

#ifdef GOAP_TOOL

class Console : public Page {
 protected:
  void WriteFilesOf(const std::string& page) const {
    for (const fs::path& file : FilesIn(GOAP_MANUAL_BLOCKS)) {
      if (!file.filename().string().starts_with(page + ".")) continue;
      const std::string text = ReadFile(file);
      const std::string first = text.substr(0, text.find('\n'));
      if (first.starts_with("# ") && first.ends_with(file.extension().string())) {
        Write(first.substr(2), text);
      }
    }
  }

  // What a terminal shows after the block's commands have been typed.
  std::string Replay(const std::string& block) const {
    std::string shown;
    for (const std::string& line : SplitLines(block)) {
      if (!line.starts_with("$ ")) continue;
      Write(".command",
            "PATH='" + fs::path(GOAP_TOOL).parent_path().string() + "':$PATH\n" + line.substr(2));
      shown += line + "\n" + RunProgram("sh", ".command 2>&1").out;
    }
    return shown;
  }
};

TEST_F(Console, ShowsWhatTheCommandsPrint) {
  GOAP_NEEDS_POSIX();
  for (const char* name : {"tests", "examples"}) fs::create_directory_symlink(kRoot / name, name);
  for (const std::string& name : OtherBlocks("console")) {
    WriteFilesOf(name.substr(0, name.find('.')));
    EXPECT_EQ(Replay(Block(name)), Block(name)) << name;
  }
}

#endif  // GOAP_TOOL

TEST_F(Page, ReadmePlaysItsFile) {
  Write("mills.yaml", Block("README.top.yaml"));
#include "README.top.cpp"
  EXPECT_EQ(miller.time(), 8h + 16ms);
  EXPECT_TRUE(miller.reached(*domain.FindGoal("rich")));
  EXPECT_TRUE(goap::Contains(Printed(), "build x"));
}

// .ci/check-consumers builds that project in each of these ways.
TEST(Manual, ShowsTheCMakeOfTheConsumerTest) {
  const std::string consumer = ReadFile(kRoot / "tests/consumer/CMakeLists.txt");
  for (const char* name : {"installing.from-source.cmake", "installing.installed.cmake"}) {
    for (const std::string& line : SplitLines(Block(name))) {
      std::string command(absl::StripAsciiWhitespace(line.substr(0, line.find('#'))));
      if (const size_t game = command.find("(game "); game != std::string::npos) {
        command.replace(game, 5, "(idle_fighter");
      }
      EXPECT_TRUE(absl::StrContains(consumer, command)) << name << ": " << line;
    }
  }
}

// What each link and picture of a page points to.
std::vector<std::string> LinksOf(const fs::path& page) {
  std::vector<std::string> links;
  bool code = false;
  const std::vector<std::string> parts = absl::StrSplit(ReadFile(page), '`');
  for (const std::string& part : parts) {
    for (size_t at = 0; !code && (at = part.find("](", at)) != std::string::npos;) {
      at += 2;
      links.push_back(part.substr(at, part.find(')', at) - at));
    }
    code = !code;
  }
  return links;
}

std::set<fs::path> Pages() {
  std::set<fs::path> pages = FilesIn(kRoot / "docs");
  std::erase_if(pages, [](const fs::path& file) { return file.extension() != ".md"; });
  pages.insert(kRoot / "README.md");
  return pages;
}

TEST(Manual, HasLinksThatResolve) {
  const std::vector<std::string> anchors = SplitLines(ReadFile(GOAP_MANUAL_BLOCKS "/anchors"));
  for (const fs::path& page : Pages()) {
    for (const std::string& link : LinksOf(page)) {
      if (link.starts_with("https://")) continue;
      const size_t hash = link.find('#');
      const fs::path file = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      const bool resolves =
          fs::exists(file) &&
          (hash == std::string::npos ||
           std::ranges::count(anchors, file.stem().string() + link.substr(hash)) == 1);
      EXPECT_TRUE(resolves) << page << " links to " << link;
    }
  }
}

TEST(Manual, ListsEveryPageInTheReadme) {
  std::set<fs::path> unlisted = Pages();
  unlisted.erase(kRoot / "README.md");
  for (const std::string& link : LinksOf(kRoot / "README.md")) unlisted.erase(kRoot / link);
  for (const fs::path& page : unlisted) ADD_FAILURE() << "README.md has no link to " << page;
}

}  // namespace
}  // namespace manual
