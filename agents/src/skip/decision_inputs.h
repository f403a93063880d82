#ifndef GOAP_AGENTS_SRC_SKIP_DECISION_INPUTS_H_
#define GOAP_AGENTS_SRC_SKIP_DECISION_INPUTS_H_

#include <list>
#include <span>
#include <vector>

#include "agents/src/data/agent_data.h"
#include "worldstate/internal/run.h"

namespace goap::internal::inline agents {

// Expressions such that, while they keep their values, an agent that has just decided would keep
// its goal and make no search, as long as its plan holds.
class DecisionInputs {
 public:
  explicit DecisionInputs(const AgentData& agent);
  DecisionInputs(const DecisionInputs&) = delete;
  DecisionInputs& operator=(const DecisionInputs&) = delete;

  // False if there are none such.
  bool suffice() const { return suffice_; }
  Watches watched() const { return watched_; }

  void Watch(std::span<const Expr> exprs, const State* old = nullptr);

 private:
  void Watch(const Expr& expr, const State* old = nullptr);
  void WatchAll(std::span<const Expr> conditions, const State* old = nullptr);
  void WatchCurrentGoal();
  void WatchReview(const PlanReview& review);
  void WatchRival(const GoalInfo& info);

  const AgentData& agent_;
  const Pursuit& pursuit_;
  std::list<Expr> exprs_;
  std::vector<Watched> watched_;
  bool suffice_ = true;
};

}  // namespace goap::internal::inline agents

#endif  // GOAP_AGENTS_SRC_SKIP_DECISION_INPUTS_H_
