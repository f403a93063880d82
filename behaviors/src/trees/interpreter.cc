// The walks over a program, and its decorators and leaves.

#include "behaviors/src/trees/interpreter.h"

#include <memory>
#include <utility>

#include "actions/internal/domain_data.h"
#include "behaviors/internal/blackboard_store.h"
#include "behaviors/internal/guarded.h"

namespace goap::internal::inline behaviors {
namespace {

class Runnable final : public Behavior {
 public:
  explicit Runnable(Program program)
      : program_(std::move(program)), schema_(program_.domain.schema()) {}

  size_t run_size() const override { return RunState::kSizeOf<ProgramRun> + program_.root.end; }

  void Start(Context& /*context*/, RunState run) const override { run.Create<ProgramRun>(); }

  Progress Update(Context& context, RunState run) const override {
    if (!Suits(context)) return Progress::Failure();
    return Interpreter(program_, context, run).Update();
  }

  void Stop(Context& context, RunState run, Reason reason) const override {
    if (!std::exchange(run.As<ProgramRun>().running, false)) return;
    Interpreter(program_, context, run).Halt(program_.root, reason);
  }

  void Persist(Context& context, RunState run, Archive& archive) const override {
    uint64_t fingerprint = program_.fingerprint;
    archive.Field("fingerprint", fingerprint);
    if (fingerprint != program_.fingerprint || !Suits(context)) {
      archive.Fail("fingerprint", "shows that the tree has changed since the save");
    }
    bool& running = (archive.saving() ? run.As<ProgramRun>() : run.Create<ProgramRun>()).running;
    running = archive.Has("nodes", running);
    if (!running || !archive.ok()) return;
    Archive nodes = archive.Part("nodes");
    Interpreter(program_, context, run).Persist(program_.root, nodes);
  }

  void ListRunning(RunState run, std::vector<std::string>& paths) const override {
    if (!run.As<ProgramRun>().running) return;
    Interpreter::ListRunning(program_.root, &run.After<ProgramRun>().As<std::byte>(), "", paths);
  }

  void ListConditions(std::vector<Expr>& conditions) const override {
    if (!RatesOf(program_.domain).all.empty()) AddConditions(program_.root, conditions);
  }

 private:
  void AddConditions(const Instruction& node, std::vector<Expr>& conditions) const {
    if (node.expr && node.expr->type() == Type::kFlag) conditions.push_back(*node.expr);
    for (const Edge& edge : node.edges) {
      conditions.insert(conditions.end(), edge.when.begin(), edge.when.end());
    }
    if (node.behavior) node.behavior->ListConditions(conditions);
    for (const Instruction& child : node.children) {
      AddConditions(child, conditions);
      if (node.op != Opcode::kScoreSelector) continue;
      for (const Instruction& held : node.children) {
        if (&held == &child) continue;
        Expr beats = *child.expr * 1.0 > *held.expr * 1.0 + Max(*node.expr, 0);
        if (RatesOf(program_.domain).ReadsFlow(beats)) conditions.push_back(std::move(beats));
      }
    }
  }

  bool Suits(const Context& context) const { return &context.facts().schema() == &schema_; }

  Program program_;
  const Schema& schema_;
};

}  // namespace

BehaviorPtr MakeRunnable(Program program) { return std::make_shared<Runnable>(std::move(program)); }

Progress Interpreter::Update() {
  run_ = {.seen = change_count_, .steady = true};
  const Status status = Tick(program_.root, /*fresh=*/!last_.running);
  run_.running = status == kRunning;
  if (status != kRunning) return {.status = status};
  // What a node has changed may matter to one that the pass had already left behind.
  if (next_.watch && change_count_ != run_.seen) WakeAt(now_);
  return {.each_frame = next_.each_frame, .watch = next_.watch, .wake = next_.wake};
}

Progress::Status Interpreter::Tick(const Instruction& node, bool fresh) {
  using enum Opcode;
  switch (node.op) {
    case kSequence:
    case kSelector:
      return TickOrdered(node, fresh, Result(node.op == kSequence));
    case kReactiveSequence:
    case kReactiveSelector:
      return TickReactive(node, fresh, Result(node.op == kReactiveSequence));
    case kRandomSequence:
    case kRandomSelector:
      return TickRandom(node, fresh, Result(node.op == kRandomSequence));
    case kScoreSelector:
      return TickScored(node, fresh);
    case kParallel:
      return TickParallel(node, fresh);
    case kInvert:
    case kForceSuccess:
    case kForceFailure:
    case kScored:
      return Mapped(node.op, Tick(node.children.front(), fresh));
    case kRepeat:
    case kRetry:
      return TickLoop(node, fresh, Result(node.op == kRepeat));
    case kTimeout:
    case kWait:
      return TickTimed(node, fresh);
    case kCooldown:
      return TickCooldown(node, fresh);
    case kGuard:
      return TickGuarded(node, fresh, (!fresh && Unchanged()) || Holds(*node.expr));
    case kAbortOn:
      return TickGuarded(node, fresh, fresh || context_.arriving() != node.variable);
    case kCondition:
      return Result(Holds(*node.expr));
    case kQuestion:
      return Ask(node);
    case kSet:
    case kSend:
    case kCommand:
      return Write(node);
    case kWaitFor:
      if (!fresh && context_.arriving() == node.variable) return kSuccess;
      return Await({.watch = true});
    case kSubtree:
      return TickSubtree(node, fresh);
    case kChoose:
      return TickChoice(node, fresh);
    case kReach:
    case kLeaf:
      return TickLeaf(node, fresh);
    case kMachine:
      return TickMachine(node, fresh);
  }
  return kFailure;
}

Progress::Status Interpreter::Peek(const Instruction& node) {
  using enum Opcode;
  switch (node.op) {
    case kSequence:
    case kSelector:
    case kReactiveSequence:
    case kReactiveSelector: {
      const Status onward = Result(node.op == kSequence || node.op == kReactiveSequence);
      for (const Instruction& child : node.children) {
        if (const Status status = Peek(child); status != onward) return status;
      }
      return onward;
    }
    case kInvert:
    case kForceSuccess:
    case kForceFailure:
    case kScored:
    case kTimeout:
    case kAbortOn:
      return Mapped(node.op, Peek(node.children.front()));
    case kRepeat:
    case kRetry: {
      const Status status = Peek(node.children.front());
      return status == Result(node.op == kRepeat) ? kRunning : status;
    }
    case kCooldown:
      return Cooling(node) ? kFailure : Peek(node.children.front());
    case kGuard:
      return Holds(*node.expr) ? Peek(node.children.front()) : kFailure;
    case kCondition:
      return Result(Holds(*node.expr));
    case kQuestion:
      next_.each_frame = true;
      run_.steady = false;
      return Ask(node);
    case kSubtree: {
      const uint16_t child = Named(node);
      return child == kNoChild ? kFailure : Peek(node.children[child]);
    }
    default:
      return kRunning;
  }
}

void Interpreter::Halt(const Instruction& node, Reason reason) {
  using enum Opcode;
  switch (node.op) {
    case kParallel:
      return HaltParallel(node, reason);
    case kMachine:
      return HaltMachine(node, reason);
    case kReach:
    case kChoose:
    case kLeaf:
      return StopLeaf(node, reason);
    case kRepeat:
    case kRetry:
      if (!Own<LoopRun>(node).between) Halt(node.children.front(), reason);
      return;
    case kCooldown:
      Halt(node.children.front(), reason);
      return StartCooling(node);
    default:
      if (node.children.empty()) return;
      return Halt(node.children[node.children.size() > 1 ? Own<Cursor>(node).child : 0], reason);
  }
}

Progress::Status Interpreter::Mapped(Opcode op, Status status) {
  if (status == kRunning) return status;
  if (op == Opcode::kInvert) return Result(status == kFailure);
  return op == Opcode::kForceSuccess ? kSuccess : op == Opcode::kForceFailure ? kFailure : status;
}

Progress::Status Interpreter::TickLoop(const Instruction& node, bool fresh, Status onward) {
  LoopRun& run = Own<LoopRun>(node, fresh);
  if (fresh) {
    const Scalar times = Compute(*node.expr);
    if (!times.has_value() || times.bits < 0) return kFailure;
    run.left = times.bits;
  } else if (run.between) {
    if (const Alarm& alarm = At(node.inner).As<Alarm>(); !Due(alarm)) return Await(alarm);
    run.between = false;
    fresh = true;
  }
  for (;; fresh = true) {
    const Alarm outside = std::exchange(next_, {});
    const uint32_t change_count = change_count_;
    const uint32_t game_calls = game_calls_;
    const Status status = Tick(node.children.front(), fresh);
    const Time wake = next_.wake;
    Await(outside);
    if (status != onward || run.left == 1) return status;
    if (run.left > 0) --run.left;
    if (!fresh) continue;
    // The turn took no time. Another would give the same until something changes, so a loop without
    // an end waits for that.
    run.between = true;
    return Await(At(node.inner).Create<Alarm>() = {.wake = run.left > 0 ? now_ : wake,
                                                   .updated = now_,
                                                   .seen = change_count,
                                                   .each_frame = game_calls != game_calls_,
                                                   .watch = true});
  }
}

std::optional<Time> Interpreter::Deadline(const Instruction& node) const {
  const Scalar seconds = Compute(*node.expr);
  if (!seconds.has_value() || seconds.real() < 0) return std::nullopt;
  return std::min(now_ + Seconds(seconds.real()), kNever);
}

Progress::Status Interpreter::TickTimed(const Instruction& node, bool fresh) {
  Time& deadline = Own<Time>(node, fresh);
  if (fresh) {
    const std::optional<Time> end = Deadline(node);
    if (!end) return kFailure;
    deadline = *end;
  }
  // A child that finishes exactly at the deadline is in time.
  const Status status = node.op == Opcode::kWait ? kRunning : Tick(node.children.front(), fresh);
  if (status != kRunning) return status;
  if (now_ < deadline) return Await({.wake = deadline});
  Halt(node, Reason::kInterrupted);
  return Result(node.op == Opcode::kWait);
}

bool Interpreter::Cooling(const Instruction& node) {
  const Time end = context_.CooldownEnd(program_.fingerprint + node.number);
  if (end <= now_) return false;
  run_.steady = false;
  WakeAt(end);
  return true;
}

void Interpreter::StartCooling(const Instruction& node) {
  const Time end = Deadline(node).value_or(now_);
  if (end == now_) return;
  context_.StartCooldown(program_.fingerprint + node.number, end);
  run_.steady = false;
  WakeAt(end);
}

Progress::Status Interpreter::TickCooldown(const Instruction& node, bool fresh) {
  const Instruction& child = node.children.front();
  // A child whose conditions keep it from starting has not run.
  if (fresh && (Cooling(node) || Peek(child) == kFailure)) return kFailure;
  const Status status = Tick(child, fresh);
  if (status != kRunning) StartCooling(node);
  return status;
}

Progress::Status Interpreter::TickGuarded(const Instruction& node, bool fresh, bool allowed) {
  if (!allowed) {
    if (!fresh) Halt(node, Reason::kInterrupted);
    return kFailure;
  }
  const Status status = Tick(node.children.front(), fresh);
  return status == kRunning ? Await({.watch = true}) : status;
}

uint16_t Interpreter::Named(const Instruction& node) const {
  if (node.variable == InputId::kNone) return kNoChild;
  const std::string& text = blackboard_.Get(Variable<std::string>(node.variable));
  for (size_t i = 0; i < node.names.size(); ++i) {
    if (std::get<std::string>(node.names[i]) == text) return static_cast<uint16_t>(i);
  }
  return kNoChild;
}

Progress::Status Interpreter::TickSubtree(const Instruction& node, bool fresh) {
  uint16_t& child = Own<Cursor>(node, fresh).child;
  if (!fresh && Named(node) != child) {
    Halt(node, Reason::kInterrupted);
    fresh = true;
  }
  if (fresh) child = Named(node);
  if (child == kNoChild) return kFailure;
  const Status status = Tick(node.children[child], fresh);
  return status == kRunning ? Await({.watch = true}) : status;
}

Progress::Status Interpreter::TickChoice(const Instruction& node, bool fresh) {
  context_.margin_ = Compute(*node.expr).real();
  const Status status = TickLeaf(node, fresh);
  context_.margin_ = 0;
  return status;
}

Progress::Status Interpreter::TickLeaf(const Instruction& node, bool fresh) {
  Alarm& alarm = Own<Alarm>(node, fresh);
  if (!fresh && !Due(alarm)) return Await(alarm);
  if (node.op == Opcode::kLeaf) ++game_calls_;
  const Behavior& behavior = BehaviorOf(node);
  const RunState run = At(node.offset).After<Alarm>();
  const Time elapsed = std::exchange(context_.elapsed_, fresh ? Time() : now_ - alarm.updated);
  const Progress progress = BehaviorCalls::Update(behavior, context_, run, fresh);
  if (!progress.running()) {
    BehaviorCalls::Stop(behavior, context_, run,
                        progress.status == kSuccess ? Reason::kSucceeded : Reason::kFailed);
  }
  context_.elapsed_ = elapsed;
  if (!progress.running()) return progress.status;
  alarm = {.wake = std::clamp(progress.wake, now_, kNever),
           .updated = now_,
           .seen = change_count_,
           .each_frame = progress.each_frame,
           .watch = progress.watch};
  return Await(alarm);
}

void Interpreter::StopLeaf(const Instruction& node, Reason reason) {
  const Time elapsed = std::exchange(context_.elapsed_, now_ - Own<Alarm>(node).updated);
  BehaviorCalls::Stop(BehaviorOf(node), context_, At(node.offset).After<Alarm>(), reason);
  context_.elapsed_ = elapsed;
}

Progress::Status Interpreter::Ask(const Instruction& node) {
  ++game_calls_;
  const Progress answer =
      BehaviorCalls::Update(*node.behavior, context_, At(node.offset), /*fresh=*/false);
  return Result(answer.status == kSuccess);
}

Progress::Status Interpreter::Write(const Instruction& node) {
  Datum scratch;
  const Datum* value = &node.constant;
  if (node.expr) {
    const std::optional<Value> computed = Compute(*node.expr).As(node.expr->type());
    if (!computed) return kFailure;
    if (node.variable == InputId::kNone) return Result(context_.Set(node.fact, *computed));
    value = &(scratch = ToDatum(*computed));
  } else if (node.source != InputId::kNone) {
    value = &BlackboardStore::Borrow(blackboard_, node.source, scratch);
  }
  if (node.op == Opcode::kSet) return Result(context_.Set(node.variable, *value));
  if (node.op == Opcode::kSend) return Result(context_.Send(node.variable, *value));
  return Result(context_.Command(node.variable, *value));
}

}  // namespace goap::internal::inline behaviors
