#ifndef GOAP_ACTIONS_INTERNAL_JOB_PARTS_H_
#define GOAP_ACTIONS_INTERNAL_JOB_PARTS_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "goap/domain.h"

namespace goap::internal::inline actions {

// One want of one of a job's stages, as a condition on the object in view.
struct JobPart {
  // A want that a number be at least, or at most, its `mark`. It is shared out bit by bit.
  struct Quantity {
    FactId fact;
    bool rises;
    Expr mark;
  };

  size_t stage = 0;
  // What the object is until the want is met.
  KindId kind = KindId::kNone;
  Expr want = true;
  std::optional<Quantity> quantity = {};
};

// In the order of their stages.
std::vector<JobPart> PartsOf(const Domain& domain, JobId job);

}  // namespace goap::internal::inline actions

#endif  // GOAP_ACTIONS_INTERNAL_JOB_PARTS_H_
