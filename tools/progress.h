#ifndef GOAP_TOOLS_PROGRESS_H_
#define GOAP_TOOLS_PROGRESS_H_

#include <chrono>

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
  void Show(double share);

 private:
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_PROGRESS_H_
