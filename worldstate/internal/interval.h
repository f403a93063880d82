#ifndef GOAP_WORLDSTATE_INTERNAL_INTERVAL_H_
#define GOAP_WORLDSTATE_INTERNAL_INTERVAL_H_

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "goap/schema.h"
#include "worldstate/internal/scalar.h"

namespace goap::internal::inline worldstate {

// Encloses every value that an expression can take. A condition lies within [0, 1], so it can
// never hold if `high` is 0. Choices are not tracked: comparing one gives [0, 1].
struct Interval {
  double low = 0;
  double high = 0;
  // Whether it might have no value, as after a division by zero or an overflow.
  bool may_fail = false;
};

// The declared range of every fact, indexed by fact.
std::vector<Interval> DeclaredRanges(const Schema& schema);

// Encloses `code` over all states in which each fact, now or old, lies within its range. That
// is the one in `narrowed`, for the facts that are there.
Interval Enclose(Code code, std::span<const Interval> ranges,
                 const std::map<size_t, Interval>& narrowed = {});

// The same for the part that ends at each node.
std::vector<Interval> EncloseEach(Code code, std::span<const Interval> ranges);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_INTERVAL_H_
