#include "formats/internal/file.h"

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <new>
#include <system_error>

#include "base/internal/path.h"
#include "base/internal/text.h"
#include "formats/src/syntax/disk.h"

namespace goap::internal::inline formats {
namespace {

namespace fs = std::filesystem;

bool WriteAll(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// Creates a file that has the permissions of `model`, and whose bytes are on the disk. It fails
// with `file_exists` if the name is taken, and leaves nothing behind if it fails otherwise.
std::error_code Create(const fs::path& path, std::string_view bytes, const fs::path& model) {
  File file = Open(path, Access::kCreate);
  if (!file) return LastError();
  std::error_code error;
  std::error_code ignored;
  if (const fs::file_status old = fs::status(model, ignored); fs::exists(old)) {
    fs::permissions(path, old.permissions(), ignored);
  }
  if (!WriteAll(file.get(), bytes) || !ReachDisk(file.get())) error = LastError();
  file.reset();
  if (error) fs::remove(path, ignored);
  return error;
}

// Writes a new file beside the target, then renames it over the target.
std::error_code Replace(const fs::path& target, std::string_view bytes) {
  fs::path draft;
  std::error_code error = std::make_error_code(std::errc::file_exists);
  // Another writer, or one that crashed, may hold a name.
  for (int attempt = 0; error == std::errc::file_exists; ++attempt) {
    draft = fs::path(target) += Cat(".", attempt, ".tmp");
    error = Create(draft, bytes, target);
  }
  if (error) return error;
  error = Rename(draft, target);
  std::error_code ignored;
  if (error) fs::remove(draft, ignored);
  return error;
}

absl::Status CannotWrite(const std::string& path, std::error_code error) {
  return InFile(path, absl::UnavailableError(Cat("cannot write the file: ", error.message())));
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

std::string TooLarge(size_t limit) {
  return Cat("the file is larger than the limit of ", limit >> 20, " MiB");
}

fs::path Destination(const std::string& path, std::error_code& error) {
  fs::path file = fs::absolute(FromUtf8(path), error);
  std::error_code absent;
  // `canonical` fails for a link to a file that does not exist yet. A circle of links does
  // not count as not found, so this ends.
  while (!error && fs::is_symlink(file, absent) &&
         fs::status(file, absent).type() == fs::file_type::not_found) {
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  if (error) return {};
  if (fs::exists(file, error)) return fs::canonical(file, error);
  return error ? fs::path() : fs::canonical(file.parent_path(), error) / file.filename();
}

absl::StatusOr<std::string> ReadFile(const std::string& path, size_t limit) {
  std::error_code irregular;
  const uintmax_t size = fs::file_size(FromUtf8(path), irregular);
  if (!irregular && size > limit) return Invalid(TooLarge(limit));
  const File file = Open(FromUtf8(path), Access::kRead);
  try {
    std::string bytes =
        file ? ReadAll(file.get(), irregular ? 0 : static_cast<size_t>(size), limit) : "";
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
  std::error_code error;
  if (fs::is_other(FromUtf8(path), error)) {  // A pipe or a device is written to, never replaced.
    const File file = Open(FromUtf8(path), Access::kWrite);
    return file && WriteAll(file.get(), bytes) ? absl::OkStatus() : CannotWrite(path, LastError());
  }
  const fs::path target = Destination(path, error);
  if (!error) error = Replace(target, bytes);
  if (error) return CannotWrite(path, error);
  error = SyncFolderOf(target);
  if (!error) return absl::OkStatus();
  return InFile(path,
                absl::DataLossError(
                    Cat("the file is written, but a power cut may undo that: ", error.message())));
}

absl::StatusOr<std::string> KeepCopy(const std::string& path, std::string_view bytes) {
  for (int number = 1;; ++number) {
    std::string copy = Cat(path, ".", number, kKeptSuffix);
    std::error_code error = Create(FromUtf8(copy), bytes, FromUtf8(path));
    if (error == std::errc::file_exists) {
      if (!fs::is_regular_file(fs::symlink_status(FromUtf8(copy), error))) continue;
      const absl::StatusOr<std::string> earlier = ReadFile(copy, bytes.size());
      if (!earlier.ok() || *earlier != bytes) continue;
    }
    const fs::path made = error ? fs::path() : Destination(copy, error);
    if (!error) error = SyncFolderOf(made);
    if (error) return CannotWrite(copy, error);
    return copy;
  }
}

}  // namespace goap::internal::inline formats
