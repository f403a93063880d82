#include "formats/src/file.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "formats/src/limits.h"
#include "worldstate/src/text.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>

#include <cstdint>
#include <new>
#endif

namespace goap::internal {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

fs::path FromUtf8(const std::string& path) {
#ifdef _WIN32
  return std::u8string(path.begin(), path.end());
#else
  return path;
#endif
}

File Open(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
  return File(_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str()));
#else
  return File(std::fopen(path.c_str(), std::string(mode).c_str()));
#endif
}

bool ReachDisk(std::FILE* file) {
#ifdef _WIN32
  return _commit(_fileno(file)) == 0;
#else
  return fsync(fileno(file)) == 0;
#endif
}

std::error_code LastError() { return {errno, std::generic_category()}; }

bool WriteAll(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// Writes a new file beside the target, then renames it over the target.
std::error_code Replace(const fs::path& target, std::string_view bytes) {
  fs::path draft;
  File file;
  // Another writer, or one that crashed, may hold a name.
  for (int attempt = 0; !file; ++attempt) {
    draft = fs::path(target) += Cat(".", attempt, ".tmp");
    file = Open(draft, "wbx");
    if (!file && errno != EEXIST) return LastError();
  }
  std::error_code error;
  std::error_code ignored;
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!WriteAll(file.get(), bytes) || !ReachDisk(file.get())) error = LastError();
  file.reset();
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

// Stops once it has more than `limit` bytes. `expected` is the size of a regular file, or else 0.
std::string ReadAll(std::FILE* file, size_t expected, size_t limit) {
  constexpr size_t kChunk = size_t{64} << 10;
  std::string bytes;
  bytes.reserve(expected + kChunk);
  while (bytes.size() <= limit && !std::feof(file) && !std::ferror(file)) {
    const size_t size = bytes.size();
    bytes.resize(size + kChunk);
    bytes.resize(size + std::fread(&bytes[size], 1, kChunk, file));
  }
  return bytes;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path, size_t limit) {
  std::error_code irregular;
  const uintmax_t size = fs::file_size(FromUtf8(path), irregular);
  if (!irregular && size > limit) return Invalid(TooLarge(limit));
  const File file = Open(FromUtf8(path), "rb");
  try {
    std::string bytes = file ? ReadAll(file.get(), irregular ? 0 : size, limit) : "";
    if (bytes.size() > limit) return Invalid(TooLarge(limit));
    if (file && !std::ferror(file.get())) return bytes;
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError(Cat(kOutOfMemory));
  }
  const std::error_code error = LastError();
  return absl::Status(error == std::errc::no_such_file_or_directory
                          ? absl::StatusCode::kNotFound
                          : absl::StatusCode::kUnavailable,
                      Cat("cannot read the file: ", error.message()));
}

absl::Status InFile(const std::string& path, const absl::Status& failure) {
  return {failure.code(), Cat(Printable(path), ": ", failure.message())};
}

absl::Status WriteFile(const std::string& path, std::string_view bytes) {
  const fs::path target = FromUtf8(path);
  std::error_code error;
  const fs::file_status status = fs::status(target, error);
  if (!fs::exists(status)) {
    error = Replace(target, bytes);
  } else if (fs::is_regular_file(status)) {
    const fs::path linked = fs::canonical(target, error);  // A symbolic link stays one.
    if (!error) error = Replace(linked, bytes);
  } else if (const File file = Open(target, "wb"); !file || !WriteAll(file.get(), bytes)) {
    error = LastError();  // A pipe or a device is written to, never replaced.
  }
  if (!error) return absl::OkStatus();
  return absl::UnavailableError(Cat(Printable(path), ": cannot write the file: ", error.message()));
}

}  // namespace goap::internal
