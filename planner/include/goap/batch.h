#ifndef GOAP_BATCH_H_
#define GOAP_BATCH_H_

#include <span>
#include <variant>
#include <vector>

#include "goap/parallel_for.h"
#include "goap/planner.h"

namespace goap {

// The arguments of one `Planner::Find`. What it points to must last until the batch is done.
struct BatchItem {
  // The domain's start, if null.
  const State* start = nullptr;
  // One of the domain's goals, or one made at run time.
  std::variant<GoalId, const PreparedGoal*> goal = {};
  // Its cost callbacks may be called on any thread, and several at once.
  Request request = {};
};

// Plans many requests in one call. Each plan is the one that a `Planner` would find, however many
// threads there are. It keeps a planner for each, and allocates only past their high-water marks.
// Like a planner, it serves one call at a time.
class BatchPlanner {
 public:
  // `threads` must outlive it. Without any, it plans on the calling thread.
  explicit BatchPlanner(PreparedDomain prepared, ParallelFor* threads = nullptr);

  // Makes `plans` hold a plan for each item, in order. Pass the same one again, and its storage is
  // reused.
  void Find(std::span<const BatchItem> items, std::vector<Plan>& plans);

 private:
  PreparedDomain prepared_;
  ParallelFor* threads_;
  std::vector<Planner> planners_;
};

}  // namespace goap

#endif  // GOAP_BATCH_H_
