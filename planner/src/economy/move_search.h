#ifndef GOAP_PLANNER_SRC_ECONOMY_MOVE_SEARCH_H_
#define GOAP_PLANNER_SRC_ECONOMY_MOVE_SEARCH_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "planner/src/economy/improver.h"
#include "planner/src/economy/judge.h"
#include "planner/src/search/instance.h"

namespace goap::internal::inline planner {

// A* over simulated positions. A move is an action with the wait that it needs, or a wait until a
// condition holds. The tables are its lower bound, unless the goal minimizes time. Of two positions
// that differ only in flowing facts, one that costs no less and has no more of any is dropped.
class MoveSearch : public Improver {
 public:
  MoveSearch(Moves& moves, Means& means, Judge& judge, const Instance& instance,
             const Position& start);

  bool has_hope() const override;
  // It seldom gets to the end of many purchases.
  Ticks handicap() const override { return 1 + std::ssize(judge_.best_purchases()) / 4; }
  // Expands the next position, and may play on from it.
  Coroutine<> TakeTurn() override;

  // No plan that it has yet to find costs less. It is infinite once there is no more to expand.
  double frontier() const;
  size_t bytes() const { return nodes_.size() * node_bytes_; }

 private:
  static constexpr uint32_t kNoNode = ~0U;

  struct Entry {
    Position position;
    uint32_t parent;
    // The last one before it that has the same facts, but for those that flow.
    uint32_t twin;
  };

  // Returns the number of the position. Successors that cannot beat `bound` are left out.
  uint32_t Expand(double bound);
  const Position& position(uint32_t node) const { return nodes_[node].position; }
  // The same with all the steps that lead to it.
  Position PathTo(uint32_t node) const;
  void WaitForEach(std::span<const Subgoal> subgoals, uint32_t node, double bound);
  void Add(uint32_t parent, double bound);
  uint64_t HashOf(const Position& position) const;
  bool Dominates(const Position& a, const Position& b) const;

  Moves& moves_;
  Means& means_;
  Judge& judge_;
  const Instance& instance_;
  size_t node_bytes_;
  std::deque<Entry> nodes_;
  std::map<uint64_t, uint32_t> last_twins_;
  // Among equals the latest comes first, which is the deepest.
  using Rank = std::pair<double, int64_t>;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open_;
  Position next_;
  std::vector<uint64_t> words_;
  Ticks spent_ = 0;
  // Playing on gets as much work as expanding does.
  Ticks credit_ = 0;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_ECONOMY_MOVE_SEARCH_H_
