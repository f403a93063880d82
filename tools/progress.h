#ifndef GOAP_TOOLS_PROGRESS_H_
#define GOAP_TOOLS_PROGRESS_H_

#include <chrono>
#include <string_view>

namespace goap::tool {

// A bar on standard error. It appears only on a terminal and once the work has taken half a second,
// and it leaves no trace.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `share` is from 0 to 1. Call it as often as is convenient.
  void Show(double share, std::string_view note = {});

 private:
  bool on_terminal_;
  int width_ = 0;  // Of the longest line so far.
  std::chrono::steady_clock::time_point next_;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_PROGRESS_H_
