#ifndef GOAP_FORMATS_SRC_SYNTAX_DISK_H_
#define GOAP_FORMATS_SRC_SYNTAX_DISK_H_

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

// What each system does in its own way with files.

namespace goap::internal::inline formats {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

enum class Access : uint8_t {
  kRead,
  kWrite,
  kCreate,  // It fails with `file_exists` if the name is taken.
};

// Of the last of these two that failed.
std::error_code LastError();
File Open(const std::filesystem::path& path, Access access);
// Waits until what has been flushed would outlast a power cut.
bool ReachDisk(std::FILE* file);

// Replaces any file that has the new name.
std::error_code Rename(const std::filesystem::path& from, const std::filesystem::path& to);

// A file's name is part of its folder, so a power cut can undo a rename until the folder is synced.
// A folder that cannot be synced at all, as on some network drives, is no failure.
std::error_code SyncFolderOf(const std::filesystem::path& file);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_DISK_H_
