#ifndef GOAP_TOOLS_SERVER_FILES_H_
#define GOAP_TOOLS_SERVER_FILES_H_

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// The files that the command line names. No request can name another. All here throws `BadInput`.
namespace goap::tool {

// The file that the page edits, and that other programs may change too.
class EditedFile {
 public:
  struct Contents {
    // Empty if there is no file yet.
    std::string bytes = {};
    // Differs for different contents.
    std::string version = {};
  };

  explicit EditedFile(std::string path) : path_(std::move(path)) {}

  Contents Read() const;
  // Replaces the file in one step and returns its new version. Returns nothing and changes nothing
  // if the file is no longer of the version `seen`.
  std::optional<std::string> Write(std::string_view bytes, std::string_view seen);

 private:
  std::string path_;
  std::mutex writing_;
};

// The next lines of a trace that may be growing, or may have been replaced.
struct TracePiece {
  // Whole lines only. Empty if there is nothing new, or no file yet.
  std::string lines = {};
  // Whether they are the file's first, so that all before them is to be forgotten.
  bool first = true;
  // Where to go on.
  std::string cursor = {};
  // What follows them: "nothing", "more" or the "half" of a line. Or the file is "missing".
  std::string_view end = "missing";
};

// `cursor` is empty, or that of the piece before.
TracePiece ReadTrace(const std::string& path, std::string_view cursor);

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_FILES_H_
