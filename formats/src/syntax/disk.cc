#include "formats/src/syntax/disk.h"

#include <fcntl.h>

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace goap::internal::inline formats {

std::error_code LastError() { return {errno, std::generic_category()}; }

#ifdef _WIN32

File Open(const std::filesystem::path& path, Access access) {
  if (access != Access::kCreate) {
    return File(_wfopen(path.c_str(), access == Access::kRead ? L"rb" : L"wb"));
  }
  // The system's older C library, which MinGW uses, has no mode "x".
  const int file =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return File(file >= 0 ? _fdopen(file, "wb") : nullptr);
}

bool ReachDisk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

std::error_code Rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
    return {};
  }
  return {static_cast<int>(GetLastError()), std::system_category()};
}

// Windows cannot, so `Rename` writes through.
std::error_code SyncFolderOf(const std::filesystem::path& /*file*/) { return {}; }

#else

namespace {

bool Sync(int descriptor) {
#ifdef F_FULLFSYNC
  // Apple's `fsync` leaves the bytes in the drive's cache. Some file systems can do no more.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
  if (errno != EINVAL && errno != ENOTSUP && errno != ENOTTY) return false;
#endif
  return fsync(descriptor) == 0;
}

}  // namespace

File Open(const std::filesystem::path& path, Access access) {
  const char* mode = access == Access::kRead ? "rb" : access == Access::kWrite ? "wb" : "wbx";
  return File(std::fopen(path.c_str(), mode));
}

bool ReachDisk(std::FILE* file) { return Sync(fileno(file)); }

std::error_code Rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  return error;
}

std::error_code SyncFolderOf(const std::filesystem::path& file) {
  std::error_code error;
  const int folder = open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return errno == EACCES ? error : LastError();
  if (!Sync(folder) && errno != EINVAL && errno != ENOTSUP) error = LastError();
  close(folder);
  return error;
}

#endif

}  // namespace goap::internal::inline formats
