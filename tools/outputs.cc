#include "tools/outputs.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string_view>
#include <system_error>
#include <vector>

#include "agents/internal/save_format.h"
#include "base/internal/path.h"
#include "base/internal/text.h"
#include "formats/internal/file.h"
#include "goap/save_file.h"
#include "tools/input.h"

namespace goap::tool {
namespace {

namespace fs = std::filesystem;
using internal::Cat;
using internal::FromUtf8;

constexpr char kStandardOutput[] = "/dev/stdout";
constexpr char kStandardError[] = "/dev/stderr";

// A file that the command line names.
struct NamedFile {
  std::string_view role;
  std::optional<std::string> path;
};

std::vector<NamedFile> NamedFiles(const Options& options) {
  return {{"the domain file", options.file},      {"the file of --batch", options.batch},
          {"the file of --nodes", options.nodes}, {"the file of --load", options.load},
          {"the file of --save", options.save},   {"the file of --plot", options.plot},
          {"the file of --trace", options.trace}, {"the file of --csv", options.csv}};
}

bool FileBeginsWith(const std::string& path, std::string_view opening) {
  std::string head(opening.size(), '\0');
  std::ifstream(FromUtf8(path), std::ios::binary).read(head.data(), std::ssize(head));
  return head == opening;
}

bool IsAgentSave(const std::string& path) {
  const absl::StatusOr<Record> save = LoadSaveFile(path);
  return save.ok() && internal::CheckHeader(*save, "agent").ok();
}
bool IsPlot(const std::string& path) { return FileBeginsWith(path, "<svg"); }
bool IsTrace(const std::string& path) { return FileBeginsWith(path, R"({"format": "goap trace")"); }
bool IsTable(const std::string& path) {
  return FileBeginsWith(path, "time,") || FileBeginsWith(path, "time (s),") ||
         FileBeginsWith(path, "time\n");
}

struct OutputKind {
  std::string_view flag;
  std::optional<std::string> Options::* path;
  std::string_view noun;
  bool (*recognizes)(const std::string& path);
};

constexpr OutputKind kOutputKinds[] = {
    {"--save", &Options::save, "a sound save of one agent", IsAgentSave},
    {"--plot", &Options::plot, "a plot", IsPlot},
    {"--csv", &Options::csv, "a table that --csv wrote", IsTable},
    {"--trace", &Options::trace, "a trace", IsTrace}};

void CheckOutputFile(const OutputKind& kind, const std::string& path, const Options& options) {
  const auto refuse = [&](const auto&... cause) {
    throw BadInput(Cat("goap: ", kind.flag, ": ", cause...));
  };
  if (path.empty()) refuse("the file's name is empty");
  std::error_code error;
  if (fs::is_other(FromUtf8(path), error)) return;  // A pipe or a device loses nothing.
  const fs::path target = internal::Destination(path, error);
  if (error) refuse(path, ": cannot write the file: ", error.message());
  if (fs::is_directory(target, error)) refuse(path, ": cannot write the file: it is a folder");
  if (target.extension() == internal::kKeptSuffix) {
    refuse(path, " has the name of a kept copy, which is never replaced; choose another name");
  }

  std::vector<NamedFile> others = NamedFiles(options);
  others.insert(others.end(),
                {{"standard output", kStandardOutput}, {"standard error", kStandardError}});
  for (const auto& [role, other] : others) {
    if (role.ends_with(kind.flag) || (kind.flag == "--save" && role.ends_with("--load"))) continue;
    if (!other || !IsSameFile(path, *other)) continue;
    refuse("it would overwrite ", path, ", which is ", role, "; choose another name");
  }
  if (fs::exists(target, error) && !fs::is_empty(target, error) && !kind.recognizes(path)) {
    refuse("it would overwrite ", path, ", which is not ", kind.noun,
           "; choose another name, or delete the file");
  }
}

}  // namespace

bool IsSameFile(const std::string& first, const std::string& second) {
  std::error_code error;
  if (fs::exists(FromUtf8(first), error)) {
    return fs::is_regular_file(FromUtf8(first), error) &&
           fs::equivalent(FromUtf8(first), FromUtf8(second), error);
  }
  const fs::path target = internal::Destination(first, error);
  return !error && target == internal::Destination(second, error) && !error;
}

void CheckStandardOutput(const Options& options) {
  for (const auto& [role, path] : NamedFiles(options)) {
    if (!path || !IsSameFile(*path, kStandardOutput)) continue;
    throw BadInput(
        Cat("goap: standard output goes into ", *path, ", which is ", role, "; send it elsewhere"));
  }
}

void CheckOutputFiles(const Options& options) {
  for (const OutputKind& kind : kOutputKinds) {
    if (const auto& path = options.*kind.path) CheckOutputFile(kind, *path, options);
  }
}

void FlushStandardOutput() {
  if (!std::cout.flush()) throw BadInput("goap: cannot write to standard output");
}

void RequireWritten(const absl::Status& status) {
  if (!absl::IsDataLoss(status)) return Require(status);
  std::cerr << Cat("goap: warning: ", status.message(), "\n");
}

}  // namespace goap::tool
