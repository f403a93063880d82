#ifndef GOAP_PLANNER_SRC_EXPLAIN_CAUSE_FINDER_H_
#define GOAP_PLANNER_SRC_EXPLAIN_CAUSE_FINDER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "goap/explain.h"
#include "planner/src/explain/influence.h"

namespace goap::internal::inline planner {

// Traces unreachable conditions back to their causes. Whether something can be reached is always
// settled by planning for it, so it sees every conflict that the planner can prove.
class CauseFinder {
 public:
  // Refers to its arguments. `effort` is the work of the search that led here.
  CauseFinder(const Domain& domain, const State& start, const Goal& goal, const Request& request,
              int64_t effort);

  // The first of the conditions that is proven unreachable by itself.
  std::optional<Expr> FindUnreachable(std::span<const Expr> conditions, const State& from);

  // Why conditions that are known to be unreachable are so.
  std::vector<Cause> Explain(std::span<const Expr> conditions, const State& from);

  // Why the action can never be applied, if that is proven.
  std::optional<Cause> ExplainNeverApplies(ActionId action, const State& from);

  bool truncated() const { return truncated_; }

 private:
  // A condition for an action to apply, and what to say if it is the one in the way.
  struct Requirement {
    Expr condition;
    Cause::Kind kind = Cause::Kind::kNeeds;
    std::optional<FactId> fact = {};
  };

  PlanStatus Search(std::span<const Expr> conditions, const State& from);
  std::vector<size_t> Minimize(std::span<const Expr> conditions, const State& from);
  std::vector<Cause> ExplainMinimal(const std::vector<Expr>& conditions, const State& from);
  std::optional<Cause> ExplainByBounds(const Expr& condition, const State& from) const;
  Cause ExplainHelper(ActionId action, const Expr& condition, std::span<const Expr> others,
                      const State& from);
  bool FindObstacle(std::span<const Expr> others, const State& from, Cause& cause);
  void FindWhereItGivesOut(const State& from, Cause& cause);
  std::vector<Requirement> RequirementsOf(ActionId action) const;
  bool MayHelp(ActionId action, const Expr& condition) const;
  Cause ExplainRate(FactId fact, Directions wanted, const Expr& condition, const State& from);
  bool IsDisabled(ActionId action) const;
  int64_t Repeat(ActionId id, int64_t limit, int64_t max_jumps, State& state) const;

  const Domain& domain_;
  const Influence influence_;
  Goal goal_;  // Of the last search.
  Request request_;
  Plan plan_;  // Of the last search.
  int searches_left_;
  int causes_left_;
  bool truncated_ = false;
  // The sets of conditions that were met so far, as text, and whether each is still being traced.
  std::map<std::string, bool> traced_;
};

}  // namespace goap::internal::inline planner

#endif  // GOAP_PLANNER_SRC_EXPLAIN_CAUSE_FINDER_H_
