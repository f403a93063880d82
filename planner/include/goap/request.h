#ifndef GOAP_REQUEST_H_
#define GOAP_REQUEST_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "goap/domain.h"
#include "goap/plan.h"

namespace goap {

enum class Mode : uint8_t {
  kBest,     // A plan first, then cheaper ones, then the proof, as far as the budget goes.
  kOptimal,  // A plan only when it is proven cheapest.
  kFast,     // A good plan, as soon as possible. Its `lower_bound` says how good.
};

// What one search may use, however it is sliced.
struct Budget {
  // Work, in units of about a quarter of a microsecond on a desktop processor: what it takes to
  // expand one state of a small domain. It is counted and not timed, so plans are the same
  // everywhere.
  int64_t expansions = 4'000'000;
  // Bytes of nodes and queues.
  size_t bytes = size_t{64} << 20;
};

// Added to every application of an action. Negative counts as 0; infinity or NaN disables it.
struct ExtraCost {
  ActionId action = ActionId::kNone;
  double cost = 0;
};

// An extra cost that depends on the planned state in which the action would start.
struct CostCallback {
  ActionId action = ActionId::kNone;
  // The facts that `cost` reads. The others are not kept up to date in the state that it is given.
  std::vector<FactId> reads = {};
  // Must be pure. Its result is taken as `ExtraCost::cost` is.
  std::function<double(const State&)> cost = {};
};

class Surroundings;

// A plain pointer, but for its constructor. Without that GCC clears each whole request first, which
// takes half as long as an easy search.
class SurroundingsPtr {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  SurroundingsPtr(const Surroundings* surroundings = nullptr) : surroundings_(surroundings) {}
  operator const Surroundings*() const { return surroundings_; }
  // NOLINTEND(google-explicit-constructor)
  const Surroundings* operator->() const { return surroundings_; }

 private:
  const Surroundings* surroundings_;
};

// What varies from one search to the next, besides the start and the goal. Entries for actions that
// the domain does not have are ignored.
struct Request {
  Mode mode = Mode::kBest;
  Budget budget = {};
  std::span<const ActionId> disabled = {};
  std::span<const ExtraCost> extra_costs = {};
  // A paused search refers to these, so they must outlive it. Everything else is copied.
  std::span<const CostCallback> cost_callbacks = {};
  // What `Old` reads in the goal; the start, if null.
  const State* old = nullptr;
  // With a plan in hand, `kBest` ends once so much work has found no cheaper one, and three times
  // as much as the plan took to find. Among objects, any limit makes that at most 100 for each
  // step.
  int64_t patience = (std::numeric_limits<int64_t>::max)();
  // A plan has loops only if it would have more steps than this without them.
  int64_t longest_list = 100'000;
  // Called every ten milliseconds or so, with the plan as `Planner::Resume` would give it. If it
  // returns false, the search ends with what it has. `Planner::Start` ignores it.
  std::function<bool(const Plan&)> on_progress = {};
  // The agent's place and the objects around it, without which there are none. A paused search
  // refers to them too.
  SurroundingsPtr surroundings = {};
};

}  // namespace goap

#endif  // GOAP_REQUEST_H_
