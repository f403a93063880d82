#include <algorithm>
#include <utility>

#include "behaviors/internal/chooser.h"
#include "behaviors/src/trees/interpreter.h"

namespace goap::internal::inline behaviors {

Progress::Status Interpreter::TickOrdered(const Instruction& node, bool fresh, Status onward) {
  uint16_t& child = Own<Cursor>(node, fresh).child;
  for (; child < node.children.size(); ++child, fresh = true) {
    if (const Status status = Tick(node.children[child], fresh); status != onward) return status;
  }
  return onward;
}

// A child's mark says whether, when last looked at, its conditions gave the composite cause to be
// with it. Going back only when that turns true keeps a branch that has had its turn from aborting
// its successor again and again.
Progress::Status Interpreter::TickReactive(const Instruction& node, bool fresh, Status onward) {
  uint16_t& child = Own<Cursor>(node, fresh).child;
  const std::span<uint8_t> marks = Marks(node, fresh);
  const auto calls = [&](size_t i) {
    return (Peek(node.children[i]) == kFailure) == (onward == kSuccess);
  };
  for (uint16_t i = 0; i < child && !Unchanged(); ++i) {
    const bool called = std::exchange(marks[i], calls(i)) != 0;
    if (called || marks[i] == 0) continue;
    Halt(node, Reason::kInterrupted);
    child = i;
    fresh = true;
  }
  for (; child < node.children.size(); ++child, fresh = true) {
    const Status status = Tick(node.children[child], fresh);
    if (status == kRunning && child > 0) return Await({.watch = true});
    if (status != onward) return status;
    marks[child] = calls(child) ? 1 : 0;
  }
  return onward;
}

// One of the children that are not marked, each as likely as its weight says.
uint16_t Interpreter::Draw(const Instruction& node) {
  const std::span<uint8_t> marks = Marks(node);
  const auto weight = [&](size_t i) {
    if (marks[i] != 0) return 0.0;
    if (node.children[i].op != Opcode::kScored) return 1.0;
    const Scalar score = Compute(*node.children[i].expr);
    return score.has_value() ? std::max(score.real(), 0.0) : 0.0;
  };
  double total = 0;
  for (size_t i = 0; i < marks.size(); ++i) total += weight(i);
  if (total == 0) return kNoChild;
  double rest = context_.random().Fraction() * total;
  uint16_t drawn = kNoChild;
  for (size_t i = 0; i < marks.size() && !(rest < 0); ++i) {
    const double share = weight(i);
    if (share > 0) drawn = static_cast<uint16_t>(i);
    rest -= share;
  }
  return drawn;
}

Progress::Status Interpreter::TickRandom(const Instruction& node, bool fresh, Status onward) {
  uint16_t& child = Own<Cursor>(node, fresh).child;
  const std::span<uint8_t> tried = Marks(node, fresh);
  for (;; fresh = true) {
    if (fresh) child = Draw(node);
    if (child == kNoChild) return onward;
    if (const Status status = Tick(node.children[child], fresh); status != onward) return status;
    tried[child] = 1;
  }
}

Progress::Status Interpreter::TickScored(const Instruction& node, bool fresh) {
  uint16_t& child = Own<Cursor>(node, fresh).child;
  const std::span<uint8_t> failed = Marks(node, fresh);
  for (;; fresh = true) {
    Chooser chooser;
    chooser.Open();
    const Scalar held = Compute(*node.children[fresh ? 0 : child].expr);
    if (!fresh && held.has_value()) {
      const Scalar margin = Compute(*node.expr);
      chooser.Open(held.real(), margin.has_value() ? std::max(margin.real(), 0.0) : 0);
    }
    uint16_t best = kNoChild;
    for (size_t i = 0; i < failed.size(); ++i) {
      if (failed[i] != 0 || (!fresh && i == child)) continue;
      const Scalar score = Compute(*node.children[i].expr);
      if (score.has_value() && chooser.Beats(score.real()) && Peek(node.children[i]) != kFailure) {
        chooser.Open(score.real(), 0);
        best = static_cast<uint16_t>(i);
      }
    }
    if (best != kNoChild) {
      if (!std::exchange(fresh, true)) Halt(node, Reason::kInterrupted);
      child = best;
    } else if (fresh) {
      return kFailure;
    }
    const Status status = Tick(node.children[child], fresh);
    if (status != kFailure) return status == kRunning ? Await({.watch = true}) : status;
    failed[child] = 1;
  }
}

Progress::Status Interpreter::TickParallel(const Instruction& node, bool fresh) {
  const std::span<uint8_t> outcomes = Marks(node, fresh);
  const int64_t asked = Compute(*node.expr).bits;
  const int64_t needed = asked > 0 ? asked : std::ssize(outcomes);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i] >= kSucceeded) continue;
    const Status status = Tick(node.children[i], outcomes[i] == kUnstarted);
    outcomes[i] = status == kRunning ? kUnderWay : status == kSuccess ? kSucceeded : kFailed;
    if (status == kRunning) continue;
    const int64_t enough = status == kSuccess ? needed : std::ssize(outcomes) - needed + 1;
    if (std::ranges::count(outcomes, outcomes[i]) < enough) continue;
    HaltParallel(node, Reason::kInterrupted);
    return status;
  }
  return kRunning;
}

void Interpreter::HaltParallel(const Instruction& node, Reason reason) {
  const std::span<uint8_t> outcomes = Marks(node);
  for (size_t i = outcomes.size(); i-- > 0;) {
    if (outcomes[i] == kUnderWay) Halt(node.children[i], reason);
  }
}

}  // namespace goap::internal::inline behaviors
