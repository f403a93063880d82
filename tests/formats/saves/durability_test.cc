// What a save does to outlast a power cut. This program has an `fsync` of its own, which takes the
// place of the system's.

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "goap/save_file.h"
#include "tests/support/program_test.h"

namespace goap {
namespace {

// Returns the error, or 0.
std::function<int(bool is_folder)> on_sync;

class Durability : public ProgramTest {
 protected:
  Durability() { Write("s", "old"); }
  ~Durability() override { on_sync = nullptr; }

  std::string path() const { return folder() / "s"; }
  absl::Status Save() const { return WriteSaveFile(path(), Record(true)); }
};

TEST_F(Durability, SyncsTheFileBeforeTheRenameAndItsFolderAfter) {
  std::vector<std::string> syncs;
  on_sync = [&](bool is_folder) {
    syncs.push_back(std::string(is_folder ? "folder" : "file") +
                    (Read("s") == "old" ? " before" : " after"));
    return 0;
  };
  ASSERT_TRUE(KeepSaveFile(path()).ok() && Save().ok());
  EXPECT_THAT(syncs,
              testing::ElementsAre("file before", "folder before", "file before", "folder after"));
}

TEST_F(Durability, LeavesTheOldSaveAndNothingElseIfTheDiskFails) {
  on_sync = [](bool /*is_folder*/) { return ENOSPC; };
  EXPECT_TRUE(absl::IsUnavailable(Save()));
  EXPECT_TRUE(absl::IsUnavailable(KeepSaveFile(path()).status()));
  EXPECT_EQ(Read("s"), "old");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder())), 1);
}

TEST_F(Durability, ReportsAFolderThatFailsButNotOneThatCannotBeSynced) {
  on_sync = [](bool is_folder) { return is_folder ? EIO : 0; };
  EXPECT_TRUE(absl::IsDataLoss(Save()));
  on_sync = [](bool is_folder) { return is_folder ? EINVAL : 0; };
  EXPECT_TRUE(Save().ok());
}

}  // namespace
}  // namespace goap

extern "C" int fsync(int fd) {
  struct stat file = {};
  if (fstat(fd, &file) != 0) return -1;
  errno = goap::on_sync ? goap::on_sync(S_ISDIR(file.st_mode)) : 0;
  return errno == 0 ? 0 : -1;
}
