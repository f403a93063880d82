#include "formats/src/traces/trace_file.h"

#include <algorithm>
#include <utility>

#include "base/internal/path.h"
#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "formats/internal/json.h"

namespace goap::internal::inline formats {
namespace {

constexpr int kTraceVersion = 1;

absl::Status TraceHasNoRoom() {
  return absl::ResourceExhaustedError("the trace has no room for one frame; raise max_bytes");
}

}  // namespace

TraceFile::TraceFile(std::string path, size_t max_bytes, std::string_view axes)
    : path_(std::move(path)), axes_(axes) {
  constexpr size_t kDigitsOfDropped = 20;
  part_bytes_ = (max_bytes - std::min(max_bytes, FirstLine().size() + kDigitsOfDropped)) / 2;
  if (part_bytes_ == 0) status_ = TraceHasNoRoom();
  Rewrite();
}

bool TraceFile::Append(std::string_view lines) {
  if (newer_.size() + lines.size() > part_bytes_) return false;
  newer_ += lines;
  if (file_.is_open() && !(file_ << lines << std::flush)) {
    status_ = absl::UnavailableError(Cat(path_, ": cannot write the file"));
  }
  return true;
}

void TraceFile::TurnOver(std::string_view lines) {
  if (lines.size() > part_bytes_) {
    status_ = TraceHasNoRoom();
    return;
  }
  const bool drops = !older_.empty();
  older_.swap(newer_);
  newer_.clear();
  if (drops) {
    ++dropped_;
    Rewrite();
  }
  Append(lines);
}

std::string TraceFile::FirstLine() const {
  return JsonLine({{"format", "goap trace"},
                   {"version", kTraceVersion},
                   {"dropped", dropped_},
                   {"axes", axes_}}) +
         "\n";
}

void TraceFile::Rewrite() {
  if (path_.empty() || !status_.ok()) return;
  file_.close();
  status_ = WriteFile(path_, text());
  if (!status_.ok()) return;
  file_.open(FromUtf8(path_), std::ios::binary | std::ios::app);
  if (!file_) status_ = absl::UnavailableError(Cat(path_, ": cannot write the file"));
}

}  // namespace goap::internal::inline formats
