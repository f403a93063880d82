#ifndef GOAP_PREPARED_H_
#define GOAP_PREPARED_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "goap/domain.h"
#include "goap/parallel_for.h"

namespace goap {

// What preparing may spend on tables of goal distances. They only make searches faster, and the
// cheapest plans cost the same without.
struct PrepareOptions {
  // For all the goals together. With 0 there are never any tables.
  size_t table_bytes = size_t{4} << 20;
  // For all the goals together, in units of about a microsecond on a desktop processor. It is
  // counted and not timed, so the tables are the same everywhere. With 0 nothing is built
  // beforehand, and a search that turns out to be hard builds tables, which its goal then keeps.
  int64_t effort = 50'000;
  // The facts that cost callbacks will read. A callback that reads others is still obeyed, but its
  // request is searched without tables.
  std::vector<FactId> cost_reads = {};
  // Prepares the goals side by side, with the same result. It must last until they are done.
  ParallelFor* threads = nullptr;
};

namespace internal::inline planner {
struct PreparedGoalData;
class TableBuilder;
}  // namespace internal::inline planner

// One goal, analyzed for planning. Immutable, safe to share between threads and cheap to copy.
class PreparedGoal {
 public:
  // Makes a goal at run time, by default with no wait for tables. Fails if `wants` does not fit the
  // domain.
  static absl::StatusOr<PreparedGoal> Create(const Domain& domain, std::vector<Expr> wants,
                                             const PrepareOptions& options = {.effort = 0});
  // The same for one that minimizes time or maximizes a number.
  static absl::StatusOr<PreparedGoal> ForGoal(const Domain& domain, Goal goal,
                                              const PrepareOptions& options = {.effort = 0});

  const Domain& domain() const;
  const Goal& goal() const;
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

  // The tables that were prepared beforehand, as bytes that are the same on every platform.
  std::string SaveTables() const;
  // Takes saved tables in place of preparing. Of the options, only `cost_reads` has to be as it
  // was. Fails with `kFailedPrecondition` if they are stale: the domain has changed in a way that
  // matters to them, or another version has saved them. Fails with `kDataLoss` if they are damaged.
  static absl::StatusOr<PreparedDomain> LoadTables(Domain domain, std::string_view saved,
                                                   const PrepareOptions& options = {});

 private:
  friend class Preparation;

  PreparedDomain(std::vector<PreparedGoal> goals, Domain domain);

  Domain domain_;
  std::shared_ptr<const std::vector<PreparedGoal>> goals_;
};

// Prepares a domain a slice at a time, as behind a loading screen. The tables are those that
// `PreparedDomain` would build at once. It may move between threads.
class Preparation {
 public:
  explicit Preparation(Domain domain, const PrepareOptions& options = {});
  Preparation(Preparation&&) noexcept;
  Preparation& operator=(Preparation&&) noexcept;
  ~Preparation();

  // Goes on for about so much effort, on each thread. Returns the result once there is one.
  std::optional<PreparedDomain> Resume(int64_t effort);

  // From 0 to 1. An easy domain jumps to 1 early.
  double progress() const;

 private:
  std::unique_ptr<internal::TableBuilder> builder_;
};

}  // namespace goap

#endif  // GOAP_PREPARED_H_
