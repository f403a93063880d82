#include <algorithm>
#include <string>
#include <tuple>

#include "behaviors/src/trees/interpreter.h"

namespace goap::internal::inline behaviors {
namespace {

const Instruction& PartOf(const Instruction& machine, const MachineRun& run) {
  return machine.children[3 * size_t{run.state} + run.stage];
}

bool HasResult(const MachineRun& run, After after) {
  if (after == After::kNothing) return true;
  return run.stage == MachineRun::kDone &&
         (after == After::kEither || run.succeeded == (after == After::kSuccess));
}

}  // namespace

// A pass takes at most one transition, and asks for another pass to look for the next.
Progress::Status Interpreter::TickMachine(const Instruction& node, bool fresh) {
  MachineRun& run = Own<MachineRun>(node, fresh);
  if (fresh) {
    EnterState(node, node.start);
  } else if (run.stage != MachineRun::kExit) {
    if (const std::optional<uint16_t> next = NextState(node)) {
      if (run.stage != MachineRun::kDone) Halt(PartOf(node, run), Reason::kInterrupted);
      run.stage = MachineRun::kExit;
      run.next = *next;
      if (run.next != kNoChild) Announce(node, run.next);
      fresh = true;
    }
  }
  for (; run.stage != MachineRun::kDone; fresh = true) {
    const Status status = Tick(PartOf(node, run), fresh);
    if (status == kRunning) break;
    if (run.stage == MachineRun::kEnter && status == kSuccess) {
      run.stage = MachineRun::kUpdate;
    } else if (run.stage != MachineRun::kExit) {
      run.stage = MachineRun::kDone;
      run.succeeded = status == kSuccess;
      WakeAt(now_);
    } else if (run.next != kNoChild) {
      EnterState(node, run.next);
    } else {
      Announce(node, kNoChild);
      return Result(run.succeeded);
    }
  }
  return Await({.watch = true});
}

std::optional<uint16_t> Interpreter::NextState(const Instruction& node) {
  const MachineRun& run = Own<MachineRun>(node);
  const uint16_t asked = Named(node);
  if (asked == kNoChild) Announce(node, run.state);
  if (asked != kNoChild && asked != run.state) return asked;
  for (const Edge& edge : node.edges) {
    const bool listens = edge.channel != InputId::kNone;
    const bool leaves =
        edge.from == kNoChild ? listens || edge.to != run.state : edge.from == run.state;
    if (leaves && HasResult(run, edge.after) && (!listens || edge.channel == context_.arriving()) &&
        std::ranges::all_of(edge.when, [&](const Expr& condition) { return Holds(condition); })) {
      return edge.to;
    }
  }
  if (run.stage == MachineRun::kDone && node.final[run.state]) return kNoChild;
  return std::nullopt;
}

// A state that the game has asked for in the meantime comes first.
void Interpreter::EnterState(const Instruction& node, uint16_t state) {
  if (const uint16_t asked = Named(node); asked != kNoChild) state = asked;
  Own<MachineRun>(node) = {.state = state};
  Announce(node, state);
  WakeAt(now_);
}

// The state's exit cannot be waited for, so it gets as far as one update takes it.
void Interpreter::HaltMachine(const Instruction& node, Reason reason) {
  MachineRun& run = Own<MachineRun>(node);
  if (run.stage != MachineRun::kDone) Halt(PartOf(node, run), reason);
  if (run.stage != MachineRun::kExit) {
    run.stage = MachineRun::kExit;
    if (Tick(PartOf(node, run), /*fresh=*/true) == kRunning) Halt(PartOf(node, run), reason);
  }
  Announce(node, kNoChild);
}

void Interpreter::Announce(const Instruction& node, uint16_t state) {
  if (node.variable == InputId::kNone) return;
  const Datum none = std::string();
  std::ignore = context_.Set(node.variable, state != kNoChild ? node.names[state] : none);
}

}  // namespace goap::internal::inline behaviors
