#include "goap/goal_behaviors.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "agents/src/context/changes.h"
#include "agents/src/execution/pursuit.h"
#include "agents/src/execution/step.h"
#include "agents/src/save/pursuit_record.h"

namespace goap {
namespace internal::inline agents {
namespace {

bool AwaitsPlan(const AgentData& agent) { return agent.runtime->waiting == Waiting::kForPlan; }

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
    if (agent.runtime->timers_pending || agent.runtime->world_stale || AwaitsPlan(agent)) {
      return Progress::Watching(agent.now);
    }
    if (agent.awaiting_senses) return Progress::Watching();

    Pursuit& pursuit = PursuitAt(agent, run.As<uint32_t>());
    // A restore may have left it the target of a step that is gone.
    pursuit.running() ? ReviewStep(agent, pursuit) : DropTarget(agent, pursuit);
    const uint32_t stirs = agent.stirs;
    const Progress::Status status = Decide(agent, pursuit, AgentContext::MarginOf(context));
    if (status != Progress::Status::kRunning) return {.status = status};
    if (AwaitsPlan(agent)) {
      // The decision is made over again, up to the search that has to go on.
      pursuit.review_all = true;
      return Progress::Watching(agent.now);
    }
    // If a callback has changed something meanwhile, the decision is made again first.
    if (agent.stirs == stirs && pursuit.goal != nullptr && !pursuit.running()) {
      StartStep(agent, pursuit);
    }
    return Progress::Watching(agent.stirs == stirs ? kNever : agent.now);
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

 private:
  Progress::Status Decide(AgentData& agent, Pursuit& pursuit, double margin) const override {
    if (pursuit.goal != nullptr) EndIfOver(agent, pursuit);
    if (IsCommitted(agent, pursuit)) return Progress::Status::kRunning;
    if (!Challenge(agent, pursuit, margin) && pursuit.goal != nullptr &&
        !KeepPlanned(agent, pursuit)) {
      ResumeDisplaced(agent, pursuit);
      Challenge(agent, pursuit, margin);
    }
    if (pursuit.goal == nullptr && pursuit.phase != Phase::kIdle && !AwaitsPlan(agent)) {
      Emit(agent, {.kind = EventKind::kIdle});
      StartIdling(agent, pursuit, options_.idle.get());
    }
    return Progress::Status::kRunning;
  }

  // Takes up the most urgent goal that beats the current one and has a plan, if there is one. None
  // did the last time, so only those that read a fact that has changed are looked at.
  bool Challenge(AgentData& agent, Pursuit& pursuit, double margin) const {
    const Digest changed = std::exchange(pursuit.changed, 0);
    const GoalInfo* current = pursuit.goal;
    const bool all = std::exchange(pursuit.review_all, false) ||
                     (current != nullptr && (current->priority_reads & changed) != 0);
    if (!all && changed == 0) return false;

    Chooser& chooser = agent.runtime->chooser;
    const std::optional<double> held =
        current != nullptr ? PriorityOf(agent, *current) : std::nullopt;
    held ? chooser.Open(*held, std::max(margin, options_.margin)) : chooser.Open();
    // An order that an observer gives meanwhile waits for the next round, which can tell a loop.
    const size_t goals = GoalCount(agent);
    for (uint32_t i = 0; i < goals; ++i) {
      const GoalInfo& goal = GoalAt(agent, i);
      if ((all || (goal.reads & changed) != 0) && &goal != current && !goal.over) {
        Nominate(agent, goal, i, chooser);
      }
    }
    for (const Chooser::Candidate& candidate : chooser.Ranked()) {
      const GoalInfo& goal = GoalAt(agent, candidate.index);
      if (TakeUp(agent, pursuit, goal, candidate.score, Reason::kMostUrgent)) return true;
    }
    return false;
  }

  static void Nominate(AgentData& agent, const GoalInfo& info, uint32_t index, Chooser& chooser) {
    const Goal& goal = info.goal;
    const std::optional<double> priority = PriorityOf(agent, info);
    const bool urgent = priority && chooser.Beats(*priority);
    // An order ends when it is met, however low its priority.
    if ((!urgent && !IsOrder(info.id)) || !IsAllowed(agent, goal)) return;
    if (AllHold(goal.wants, agent.facts)) {
      if (IsOrder(info.id)) ReportReached(agent, info);
    } else if (urgent && AllHold(goal.keep_while, agent.facts)) {
      chooser.Add(index, *priority);
    }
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
      return KeepPlanned(agent, pursuit) ? kRunning : kFailure;
    }
    const std::optional<GoalId> id = agent.type().domain().FindGoal(goal_);
    if (!id) return kFailure;
    const GoalInfo& info = agent.type().goals[Index(*id)];
    if (AllHold(info.goal.wants, agent.facts)) return kSuccess;
    const double priority = PriorityOf(agent, info).value_or(0);
    return AllHold(info.goal.keep_while, agent.facts) &&
                   TakeUp(agent, pursuit, info, priority, Reason::kNone)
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
