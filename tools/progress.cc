#include "tools/progress.h"

#include <algorithm>
#include <cstdio>
#include <string>

#include "absl/strings/str_format.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace goap::tool {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int kColumns = 20;

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(isatty(fileno(stderr)) != 0),
      next_(Clock::now() + std::chrono::milliseconds(500)) {}

ProgressBar::~ProgressBar() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
}

void ProgressBar::Show(double share, std::string_view note) {
  if (!on_terminal_ || Clock::now() < next_) return;
  next_ = Clock::now() + std::chrono::milliseconds(100);
  const int percent = share > 0 ? static_cast<int>(100 * std::min(share, 1.0)) : 0;
  const std::string filled(percent * kColumns / 100, '#');
  const std::string line =
      absl::StrFormat("[%-*s] %3d%% %s", kColumns, filled, percent, std::string(note));
  width_ = std::max(width_, static_cast<int>(line.size()));
  std::fprintf(stderr, "\r%-*s", width_, line.c_str());
}

}  // namespace goap::tool
