#ifndef GOAP_PLANNER_SRC_SIMULATED_MOVE_SEARCH_H_
#define GOAP_PLANNER_SRC_SIMULATED_MOVE_SEARCH_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "planner/src/search/instance.h"
#include "planner/src/simulated/moves.h"

namespace goap::internal::inline planner {

// A* over simulated positions. A move is an action with the wait that it needs, or a wait until a
// condition holds. The tables are its lower bound, unless the goal minimizes time. Of two positions
// that differ only in flowing facts, one that costs no less and has no more of any is dropped.
class MoveSearch {
 public:
  MoveSearch(const Moves& moves, const Instance& instance, const Position& start);

  // No plan that it has yet to find costs less. It is infinite once there is no more to expand.
  double frontier() const;
  size_t bytes() const { return nodes_.size() * node_bytes_; }

  // Expands the next position, and returns its number. Successors that cannot beat `bound` are
  // left out.
  uint32_t Expand(double bound);
  const Position& position(uint32_t node) const { return nodes_[node].position; }
  std::vector<Step> StepsTo(uint32_t node) const;

 private:
  static constexpr uint32_t kNoNode = ~0U;

  struct Entry {
    Position position;
    uint32_t parent;
    // The last one before it that has the same facts, but for those that flow.
    uint32_t twin;
  };

  void WaitForEach(std::span<const SimulatedTask::Subgoal> subgoals, uint32_t node, double bound);
  void Add(uint32_t parent, double bound);
  uint64_t HashOf(const Position& position) const;
  bool Dominates(const Position& a, const Position& b) const;

  const Moves& moves_;
  const Instance& instance_;
  size_t node_bytes_;
  std::deque<Entry> nodes_;
  std::map<uint64_t, uint32_t> last_twins_;
  // Among equals the latest comes first, which is the deepest.
  using Rank = std::pair<double, int64_t>;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open_;
  Position next_;
  std::vector<uint64_t> words_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_SIMULATED_MOVE_SEARCH_H_
