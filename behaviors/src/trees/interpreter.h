#ifndef GOAP_BEHAVIORS_SRC_TREES_INTERPRETER_H_
#define GOAP_BEHAVIORS_SRC_TREES_INTERPRETER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "behaviors/internal/data.h"
#include "behaviors/src/trees/program.h"

namespace goap::internal::inline behaviors {

// One pass over one agent's run of a program.
//
// A pass in which nothing is due and nothing has changed does nothing: a leaf is updated only when
// it asked to be, and a branch aborts another only when its conditions turn. That is why it cannot
// matter how time is split, or whether a restore adds a pass.
class Interpreter {
 public:
  Interpreter(const Program& program, Context& context, RunState run)
      : program_(program),
        context_(context),
        facts_(context.facts()),
        blackboard_(context.blackboard()),
        change_count_(context.change_count()),
        now_(context.time()),
        run_(run.As<ProgramRun>()),
        memory_(&run.After<ProgramRun>().As<std::byte>()) {}

  Progress Update();
  // The node must be running.
  void Halt(const Instruction& node, Reason reason);
  // Copies the run state of the node and of all that runs under it, each into its part of `nodes`.
  void Persist(const Instruction& node, Archive& nodes);
  // Adds the paths of a running node and of all that runs under it. `path` is empty for a root.
  static void ListRunning(const Instruction& node, std::byte* memory, std::string path,
                          std::vector<std::string>& paths);

 private:
  using Status = Progress::Status;
  using enum Progress::Status;

  // What a parallel keeps for each child.
  enum Outcome : uint8_t { kUnstarted, kUnderWay, kSucceeded, kFailed };

  // Starts the node if `fresh`, and continues it. One that finishes has stopped all under it.
  Status Tick(const Instruction& node, bool fresh);
  // What starting the node would give, as far as conditions decide it; `kRunning` if it would do
  // anything. It changes nothing, and arranges for a pass when the answer may have changed.
  Status Peek(const Instruction& node);

  // `onward` is the result of a child after which a sequence, a selector or a loop goes on.
  Status TickOrdered(const Instruction& node, bool fresh, Status onward);
  Status TickReactive(const Instruction& node, bool fresh, Status onward);
  Status TickRandom(const Instruction& node, bool fresh, Status onward);
  Status TickScored(const Instruction& node, bool fresh);
  Status TickParallel(const Instruction& node, bool fresh);
  Status TickLoop(const Instruction& node, bool fresh, Status onward);
  Status TickTimed(const Instruction& node, bool fresh);
  Status TickCooldown(const Instruction& node, bool fresh);
  Status TickGuarded(const Instruction& node, bool fresh, bool allowed);
  Status TickSubtree(const Instruction& node, bool fresh);
  Status TickChoice(const Instruction& node, bool fresh);
  Status TickLeaf(const Instruction& node, bool fresh);
  Status Write(const Instruction& node);
  Status Ask(const Instruction& node);
  uint16_t Draw(const Instruction& node);
  void HaltParallel(const Instruction& node, Reason reason);
  void StopLeaf(const Instruction& node, Reason reason);

  Status TickMachine(const Instruction& node, bool fresh);
  // The state to change to, `kNoChild` to end, or nothing to stay.
  std::optional<uint16_t> NextState(const Instruction& node);
  void EnterState(const Instruction& node, uint16_t state);
  void HaltMachine(const Instruction& node, Reason reason);
  void Announce(const Instruction& node, uint16_t state);

  void PersistOwn(const Instruction& node, Archive& archive);
  void PersistAlarm(Alarm& alarm, Archive& archive) const;

  // The child that the node's variable names, or `kNoChild`.
  uint16_t Named(const Instruction& node) const;
  const Behavior& BehaviorOf(const Instruction& leaf) const {
    return leaf.behavior != nullptr ? *leaf.behavior : context_.Pursuer(leaf.goal);
  }
  bool Cooling(const Instruction& node);
  void StartCooling(const Instruction& node);
  // Nothing if the node's seconds are negative or have no value.
  std::optional<Time> Deadline(const Instruction& node) const;

  Scalar Compute(const Expr& expr) const { return Evaluate(expr, facts_, blackboard_); }
  bool Holds(const Expr& condition) const { return Compute(condition).is_true(); }
  // Whether every condition that is being watched must give what it gave in the last pass.
  bool Unchanged() const { return last_.steady && last_.seen == change_count_; }
  static Status Result(bool succeeded) { return succeeded ? kSuccess : kFailure; }
  // What a decorator makes of its child's result.
  static Status Mapped(Opcode op, Status status);

  bool Due(const Alarm& alarm) const {
    return alarm.wake <= now_ || (alarm.watch && alarm.seen != change_count_) ||
           (alarm.each_frame && alarm.updated < now_ && !context_.offline());
  }
  // These ask for another pass. One at `now_` comes in the next round of this instant, where the
  // agent can tell a loop that takes no time.
  void WakeAt(Time moment) { next_.wake = std::min(next_.wake, moment); }
  Status Await(const Alarm& alarm) {
    WakeAt(alarm.wake);
    next_.each_frame = next_.each_frame || alarm.each_frame;
    next_.watch = next_.watch || alarm.watch;
    return kRunning;
  }

  RunState At(size_t offset) const { return RunState(memory_ + offset); }
  template <typename T>
  T& Own(const Instruction& node, bool fresh = false) const {
    return fresh ? At(node.offset).Create<T>() : At(node.offset).As<T>();
  }
  // A composite's byte for each child, which is 0 at the start.
  std::span<uint8_t> Marks(const Instruction& node, bool fresh = false) const {
    const std::span marks(reinterpret_cast<uint8_t*>(memory_ + node.offset + sizeof(Cursor)),
                          node.children.size());
    if (fresh) std::ranges::fill(marks, 0);
    return marks;
  }

  const Program& program_;
  Context& context_;
  const State& facts_;
  const Blackboard& blackboard_;
  const uint32_t& change_count_;
  const Time now_;
  ProgramRun& run_;
  std::byte* memory_;
  const ProgramRun last_ = run_;
  // When the next pass is needed.
  Alarm next_;
  // Counts the calls of the game's code, which can see changes that the agent is not told of.
  uint32_t game_calls_ = 0;
};

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_SRC_TREES_INTERPRETER_H_
