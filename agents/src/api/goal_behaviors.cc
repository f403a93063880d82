#include "goap/goal_behaviors.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "agents/src/context/agent_context.h"
#include "agents/src/execution/goal_choice.h"
#include "agents/src/execution/goals.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/execution/step.h"
#include "agents/src/save/pursuit_record.h"

namespace goap {
namespace internal::inline agents {
namespace {

// What the two behaviors share. Their run state is the place of a pursuit in the agent, because a
// plan has no fixed size.
class Pursuer : public PursuitOwner {
 public:
  size_t run_size() const final { return RunState::kSizeOf<uint32_t>; }

  void Start(Context& context, RunState run) const final {
    run.Create<uint32_t>() = AcquirePursuit(AgentContext::AgentOf(context), *this);
  }

  Progress Update(Context& context, RunState run) const final {
    AgentData& agent = AgentContext::AgentOf(context);
    if (agent.runtime->instant.timers_pending || agent.runtime->turn.world_stale ||
        agent.runtime->awaits_plan()) {
      return Progress::Watching(agent.now);
    }
    if (agent.awaiting_senses) return Progress::Watching();

    Pursuit& pursuit = PursuitAt(agent, run.As<uint32_t>());
    // A restore may have left it the target of a step that is gone.
    pursuit.running() ? ReviewStep(agent, pursuit) : DropTarget(agent, pursuit);
    const uint32_t change_count = agent.change_count;
    const bool changed_before = std::exchange(pursuit.step.decides_again, false);
    const auto changed = [&] { return changed_before || agent.change_count != change_count; };
    const Progress::Status status = Decide(agent, pursuit, AgentContext::MarginOf(context));
    if (status != Progress::Status::kRunning) return {.status = status};
    if (agent.runtime->awaits_plan()) {
      // The decision is made over again, up to the search that has to go on.
      pursuit.changed.since_goal_choice = kAllFacts;
      pursuit.step.decides_again = changed();
      return Progress::Watching(agent.now);
    }
    // If a callback has changed something meanwhile, the decision is made again first.
    if (!changed() && pursuit.goal != nullptr && !pursuit.running()) StartStep(agent, pursuit);
    return Progress::Watching(changed() ? agent.now : kNever);
  }

  void Stop(Context& context, RunState run, Reason reason) const final {
    AgentData& agent = AgentContext::AgentOf(context);
    ReleasePursuit(agent, PursuitAt(agent, run.As<uint32_t>()), reason);
  }

  void Persist(Context& context, RunState run, Archive& archive) const final {
    AgentData& agent = AgentContext::AgentOf(context);
    Archive part = archive.Part(key_);
    if (archive.saving()) return SavePursuit(agent, PursuitAt(agent, run.As<uint32_t>()), part);
    if (!archive.ok()) return;
    Start(context, run);
    RestorePursuit(agent, PursuitAt(agent, run.As<uint32_t>()), part);
  }

 protected:
  // `key` is the name of its part of a save.
  explicit Pursuer(std::string_view key) : key_(key) {}

 private:
  // Leaves the pursuit without a goal, or with one that has a plan. `margin` is a tree's.
  virtual Progress::Status Decide(AgentData& agent, Pursuit& pursuit, double margin) const = 0;

  std::string_view key_;
};

class GoalChooser final : public Pursuer {
 public:
  explicit GoalChooser(ChooseGoalOptions options)
      : Pursuer("choose_goal"), options_(std::move(options)) {
    options_.margin = std::min(std::max(0.0, options_.margin), std::numeric_limits<double>::max());
  }

  const ChooseGoalOptions* choice() const override { return &options_; }

  void ListConditions(std::vector<Expr>& conditions) const override {
    if (options_.idle) options_.idle->ListConditions(conditions);
  }

 private:
  Progress::Status Decide(AgentData& agent, Pursuit& pursuit, double margin) const override {
    UpdateGoalChoice(agent, pursuit, std::max(margin, options_.margin));
    return Progress::Status::kRunning;
  }

  ChooseGoalOptions options_;
};

class GoalReacher final : public Pursuer {
 public:
  explicit GoalReacher(std::string goal) : Pursuer("reach_goal"), goal_(std::move(goal)) {}

 private:
  Progress::Status Decide(AgentData& agent, Pursuit& pursuit, double /*margin*/) const override {
    using enum Progress::Status;
    if (pursuit.goal != nullptr) {
      const Reason reason = EndIfOver(agent, pursuit);
      if (reason != Reason::kNone) return reason == Reason::kSucceeded ? kSuccess : kFailure;
      return MaintainPlan(agent, pursuit) ? kRunning : kFailure;
    }
    const std::optional<GoalId> id = agent.type().domain().FindGoal(goal_);
    if (!id) return kFailure;
    const GoalInfo& info = agent.type().goals[Index(*id)];
    if (IsOver(agent, info)) return kSuccess;
    if (AllHold(info.goal.wants, agent.facts)) {
      if (info.goal.once) ReportReached(agent, info);
      return kSuccess;
    }
    const double priority = PriorityOf(agent, info).value_or(0);
    return AllHold(info.goal.keep_while, agent.facts) &&
                   AdoptGoal(agent, pursuit, info, priority, Reason::kNone)
               ? kRunning
               : kFailure;
  }

  std::string goal_;
};

}  // namespace
}  // namespace internal::inline agents

BehaviorPtr ChooseGoal(ChooseGoalOptions options) {
  return std::make_shared<internal::GoalChooser>(std::move(options));
}

BehaviorPtr ReachGoal(std::string goal) {
  return std::make_shared<internal::GoalReacher>(std::move(goal));
}

}  // namespace goap
