#include "tools/server/files.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <functional>

#include "base/internal/path.h"
#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "tools/input.h"

namespace goap::tool {
namespace {

using internal::Cat;

std::string VersionOf(std::string_view bytes) {
  return Cat(bytes.size(), "-", std::hash<std::string_view>()(bytes));
}

// Fewer if the file ends.
std::string BytesAt(std::ifstream& file, int64_t offset, int64_t count) {
  std::string bytes(static_cast<size_t>(count), '\0');
  file.clear();
  file.seekg(offset).read(bytes.data(), count);
  bytes.resize(static_cast<size_t>(file.gcount()));
  return bytes;
}

// An offset, and enough of what lies before it to tell whether the file is still the same.
std::string CursorAt(std::ifstream& file, int64_t offset) {
  const int64_t sample = std::min<int64_t>(offset, 4096);
  return Cat(offset, "-",
             VersionOf(BytesAt(file, 0, sample) + BytesAt(file, offset - sample, sample)));
}

}  // namespace

EditedFile::Contents EditedFile::Read() const {
  absl::StatusOr<std::string> bytes = internal::ReadFile(path_, internal::kMaxFileBytes);
  if (absl::IsNotFound(bytes.status())) return {.version = "none"};
  if (!bytes.ok()) Require(internal::InFile(path_, bytes.status()));
  return {*bytes, VersionOf(*bytes)};
}

std::optional<std::string> EditedFile::Write(std::string_view bytes, std::string_view seen) {
  if (bytes.size() > internal::kMaxFileBytes) {
    throw BadInput(Cat(path_, ": ", internal::TooLarge(internal::kMaxFileBytes)));
  }
  const std::scoped_lock lock(writing_);
  if (Read().version != seen) return std::nullopt;
  Require(internal::WriteFile(path_, bytes));
  return VersionOf(bytes);
}

TracePiece ReadTrace(const std::string& path, std::string_view cursor) {
  constexpr int64_t kPieceBytes = int64_t{16} << 20;
  std::ifstream file(internal::FromUtf8(path), std::ios::binary | std::ios::ate);
  if (!file) return {};
  const int64_t size = std::max<int64_t>(0, file.tellg());
  int64_t offset = 0;
  std::from_chars(cursor.data(), cursor.data() + cursor.size(), offset);
  if (offset < 0 || offset > size || CursorAt(file, offset) != cursor) offset = 0;

  std::string lines = BytesAt(file, offset, std::min(size - offset, kPieceBytes));
  const size_t whole = lines.rfind('\n') + 1;
  if (whole == 0 && std::ssize(lines) == kPieceBytes) {
    throw BadInput(Cat(path, ": a line is too long for a trace's"));
  }
  const std::string_view end = size - offset > kPieceBytes ? "more"
                               : whole < lines.size()      ? "half"
                                                           : "nothing";
  lines.resize(whole);
  return {.lines = lines,
          .first = offset == 0,
          .cursor = CursorAt(file, offset + std::ssize(lines)),
          .end = end};
}

}  // namespace goap::tool
