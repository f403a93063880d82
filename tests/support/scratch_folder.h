#ifndef GOAP_TESTS_SUPPORT_SCRATCH_FOLDER_H_
#define GOAP_TESTS_SUPPORT_SCRATCH_FOLDER_H_

#include <filesystem>
#include <random>
#include <string>

namespace goap {

// An empty folder that lasts as long as this does.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::random_device random;
    do {
      path_ = std::filesystem::temp_directory_path() / ("goap-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }

  // In UTF-8, as the library takes it.
  std::string PathOf(const std::string& name) const {
    const std::u8string folder = path_.generic_u8string();
    return std::string(folder.begin(), folder.end()) + "/" + name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace goap

#endif  // GOAP_TESTS_SUPPORT_SCRATCH_FOLDER_H_
