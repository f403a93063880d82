#ifndef GOAP_PLANNER_SRC_ECONOMY_IMPROVER_H_
#define GOAP_PLANNER_SRC_ECONOMY_IMPROVER_H_

#include "planner/src/task/job.h"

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
  virtual Job<> TakeTurn() = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_IMPROVER_H_
