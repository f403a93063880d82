#ifndef GOAP_PLANNER_H_
#define GOAP_PLANNER_H_

#include <cstdint>
#include <memory>
#include <span>

#include "goap/domain.h"
#include "goap/plan.h"
#include "goap/prepared.h"
#include "goap/request.h"

namespace goap {

namespace internal::inline planner {
class Portfolio;
}  // namespace internal::inline planner

// Finds plans, one search at a time. It owns that search's scratch memory and allocates only past
// its high-water mark or to play an economy, so keep one for each thread and for each paused
// search. The same start, goal and request give the same plan, whatever was planned before.
//
// A start, and a request's `old`, must be states of the goal's domain.
class Planner {
 public:
  // Shares tables that are already prepared.
  explicit Planner(PreparedDomain prepared);
  // Prepares the domain first.
  explicit Planner(const Domain& domain, const PrepareOptions& options = {});
  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  const PreparedDomain& prepared() const { return prepared_; }

  // Searches to the end, fills in `plan` and returns its status. A paused search is abandoned.
  PlanStatus Find(const State& start, const PreparedGoal& goal, Plan& plan,
                  const Request& request = {});
  PlanStatus Find(const State& start, GoalId goal, Plan& plan, const Request& request = {}) {
    return Find(start, prepared_.goal(goal), plan, request);
  }

  // Sets up a search that `Resume` carries out. A paused search is abandoned.
  void Start(const State& start, const PreparedGoal& goal, const Request& request = {});
  void Start(const State& start, GoalId goal, const Request& request = {}) {
    Start(start, prepared_.goal(goal), request);
  }

  // Continues the search for so much work, and returns `kSearching` until it has ended. It finishes
  // the piece of work that it has begun, as a rule some microseconds. The plan found does not
  // depend on how the work was sliced. Without a search under way, it reports `kLimitReached`.
  PlanStatus Resume(int64_t expansions, Plan& plan);

  // Ends a paused search as if its budget had run out, so with the best plan that it has.
  PlanStatus Stop(Plan& plan);

 private:
  friend class internal::Portfolio;

  PreparedDomain prepared_;
  std::unique_ptr<internal::Portfolio> search_;
};

}  // namespace goap

#endif  // GOAP_PLANNER_H_
