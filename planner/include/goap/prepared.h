#ifndef GOAP_PREPARED_H_
#define GOAP_PREPARED_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"

namespace goap {

// What preparing may spend on tables of goal distances. They only make searches faster: with
// either limit at 0 there are none, and plans cost the same.
struct PrepareOptions {
  // For all the goals together.
  size_t table_bytes = size_t{4} << 20;
  // For all the goals together, in units of about a microsecond on a desktop processor. It is
  // counted and not timed, so the tables are the same everywhere.
  int64_t effort = 50'000;
  // The facts that cost callbacks will read. A callback that reads others is still obeyed, but its
  // request is searched without tables.
  std::vector<FactId> cost_reads = {};
};

namespace internal::inline planner {
struct PreparedGoalData;
}  // namespace internal::inline planner

// One goal, analyzed for planning. Immutable, safe to share between threads and cheap to copy.
class PreparedGoal {
 public:
  // Makes a goal at run time, by default without tables. Fails if `wants` does not fit the domain.
  static absl::StatusOr<PreparedGoal> Create(const Domain& domain, std::vector<Expr> wants,
                                             const PrepareOptions& options = {.effort = 0});

  const Domain& domain() const;
  std::span<const Expr> wants() const;
  // The actions that can help, and the facts that can make a difference to a plan. Each is sorted.
  std::span<const ActionId> actions() const;
  std::span<const FactId> facts() const;
  size_t table_bytes() const;

 private:
  friend struct internal::PreparedGoalData;

  explicit PreparedGoal(std::shared_ptr<const internal::PreparedGoalData> data);

  std::shared_ptr<const internal::PreparedGoalData> data_;
};

// A domain with all its goals prepared. Make one when the game loads and give it to every planner.
// Immutable, safe to share between threads and cheap to copy.
class PreparedDomain {
 public:
  explicit PreparedDomain(Domain domain, const PrepareOptions& options = {});

  const Domain& domain() const { return domain_; }
  const PreparedGoal& goal(GoalId id) const { return (*goals_)[Index(id)]; }
  size_t table_bytes() const;

 private:
  Domain domain_;
  std::shared_ptr<const std::vector<PreparedGoal>> goals_;
};

}  // namespace goap

#endif  // GOAP_PREPARED_H_
