#ifndef GOAP_PLANNER_SRC_ECONOMY_IMPROVER_H_
#define GOAP_PLANNER_SRC_ECONOMY_IMPROVER_H_

#include <cstddef>
#include <random>

#include "planner/src/task/coroutine.h"

namespace goap::internal::inline planner {

// A way to look for better plans than the judge has, which takes turns with others.
class Improver {
 public:
  Improver() = default;
  Improver(const Improver&) = delete;
  Improver& operator=(const Improver&) = delete;
  virtual ~Improver() = default;

  // Whether a turn could come to anything.
  virtual bool has_hope() const = 0;
  // How many times its work counts against its share.
  virtual Ticks handicap() const { return 1; }
  virtual Coroutine<> TakeTurn() = 0;

 protected:
  // From a stream that is the same in every search.
  size_t Below(size_t count) { return random_() % count; }

 private:
  // Its sequence is laid down by the standard, so it is the same everywhere.
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_IMPROVER_H_
