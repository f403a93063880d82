#ifndef GOAP_PLANNER_SRC_PREPARATION_TABLE_BUILDER_H_
#define GOAP_PLANNER_SRC_PREPARATION_TABLE_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "goap/prepared.h"
#include "planner/src/pattern_db/finite_domain_task.h"
#include "planner/src/preparation/prepared_goal_data.h"
#include "planner/src/task/coroutine.h"

namespace goap::internal::inline planner {

// Prepares goals within one budget, in slices. Every goal gets a small trial. Those whose PDBs then
// fall short share the rest by how much. The goals of either round are independent, so threads
// change nothing.
class TableBuilder {
 public:
  TableBuilder(Domain domain, std::vector<Goal> goals, PrepareOptions options);
  TableBuilder(const TableBuilder&) = delete;
  TableBuilder& operator=(const TableBuilder&) = delete;

  // Returns whether it is done.
  bool Resume(int64_t effort);
  double progress() const;

  const Domain& domain() const { return rules_->domain(); }
  // Once it is done.
  std::vector<PreparedGoal> goals() const;

 private:
  struct Entry {
    Goal goal;
    std::shared_ptr<PreparedGoalData> data = {};
    std::optional<FiniteDomainTask> fdr = {};
    Work work = {};
    std::optional<Coroutine<>> job = {};
  };

  Coroutine<> RunTrial(Entry& entry);
  Coroutine<> Build(Entry& entry, std::optional<GoalSplit> split, BuildBudget budget);
  void ShareOutTheRest();
  // Returns the most work that any of them did.
  Ticks RunJobs(size_t count, Ticks ticks);

  const std::shared_ptr<const Rules> rules_;
  const PrepareOptions options_;
  BuildBudget trial_;
  std::vector<Entry> entries_;
  std::vector<Entry*> pending_;  // The last comes first.
  bool in_trials_ = true;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_PREPARATION_TABLE_BUILDER_H_
