#include "tools/progress.h"

#include <algorithm>
#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace goap::tool {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int kColumns = 40;

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(isatty(fileno(stderr)) != 0),
      next_(Clock::now() + std::chrono::milliseconds(500)) {}

ProgressBar::~ProgressBar() {
  if (shown_) std::fprintf(stderr, "\r%*s\r", kColumns + 7, "");
}

void ProgressBar::Show(double share) {
  if (!on_terminal_ || Clock::now() < next_) return;
  next_ = Clock::now() + std::chrono::milliseconds(100);
  shown_ = true;
  const int percent = share > 0 ? static_cast<int>(100 * std::min(share, 1.0)) : 0;
  const std::string filled(percent * kColumns / 100, '#');
  std::fprintf(stderr, "\r[%-*s] %3d%%", kColumns, filled.c_str(), percent);
}

}  // namespace goap::tool
