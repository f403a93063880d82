#ifndef GOAP_TOOLS_SEARCH_WATCH_H_
#define GOAP_TOOLS_SEARCH_WATCH_H_

#include <optional>

#include "goap/request.h"
#include "tools/progress.h"

namespace goap::tool {

// While it lasts, long searches show their progress on a terminal, and Ctrl-C ends them with the
// best plan so far. A second Ctrl-C ends the program. There can be only one.
class SearchWatch {
 public:
  // Gives the request its `on_progress`.
  explicit SearchWatch(Request& request);
  SearchWatch(const SearchWatch&) = delete;
  SearchWatch& operator=(const SearchWatch&) = delete;
  ~SearchWatch();

  static bool interrupted();
  // Call this before printing.
  void Hide() { bar_.reset(); }

 private:
  std::optional<ProgressBar> bar_;
  void (*handler_before_)(int);
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SEARCH_WATCH_H_
