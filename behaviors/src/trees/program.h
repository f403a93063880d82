#ifndef GOAP_BEHAVIORS_SRC_TREES_PROGRAM_H_
#define GOAP_BEHAVIORS_SRC_TREES_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "goap/behavior.h"
#include "goap/domain.h"
#include "goap/machine.h"

// A compiled tree or machine, with its subtrees written out.
//
// Only the nodes that are running have run state. A node's own lies at a fixed offset and its
// children's behind it, all at the same place unless they run in parallel. So a tree takes as much
// as its deepest path, and a node that starts finds nothing of an earlier run.

namespace goap::internal::inline behaviors {

// clang-format off
enum class Opcode : uint8_t {
  // In the order of `BuiltInNodes`.
  kSequence, kSelector, kReactiveSequence, kReactiveSelector, kRandomSequence, kRandomSelector,
  kScoreSelector, kParallel,
  kInvert, kForceSuccess, kForceFailure, kRepeat, kRetry, kTimeout, kCooldown, kGuard, kAbortOn,
  kScored,
  kCondition, kWait, kSet, kReach, kChoose, kSend, kWaitFor, kCommand, kSubtree,
  // A behavior of the game's, one that is a condition, and a state machine.
  kLeaf, kQuestion, kMachine,
};
// clang-format on

inline constexpr uint16_t kNoChild = 0xffff;

struct Edge {
  uint16_t from = kNoChild;  // Any state.
  uint16_t to = 0;
  After after = After::kNothing;
  InputId channel = InputId::kNone;
  std::vector<Expr> when = {};
};

struct Instruction {
  Opcode op = Opcode::kCondition;
  // Its place in the program, counted from the root downward.
  uint32_t number = 0;
  // Where its own run state starts, where that ends, and where all its children's does.
  size_t offset = 0;
  size_t inner = 0;
  size_t end = 0;
  // A machine has three for each state: enter, update and exit.
  std::vector<Instruction> children = {};

  // Its condition, seconds, score, margin, count or scalar value.
  std::optional<Expr> expr = {};
  // Otherwise its value: that of `source` or, without one, the constant.
  InputId source = InputId::kNone;
  Datum constant = false;
  // The variable or channel, or else the fact, that it is about.
  InputId variable = InputId::kNone;
  FactId fact = FactId::kNone;
  GoalId goal = GoalId::kNone;
  BehaviorPtr behavior = {};

  // The texts by which `variable` names the subtrees or the states.
  std::vector<Datum> names = {};
  std::vector<Edge> edges = {};
  std::vector<bool> final = {};
  uint16_t start = 0;

  // The trees and machines of which it is the root, innermost first.
  std::vector<std::string> root_of = {};
};

// The run states.

// Of the whole program.
struct ProgramRun {
  // The agent's count of changes when the last pass began.
  uint32_t seen = 0;
  // Whether all that this pass watched were facts and variables. It is not saved.
  bool steady = false;
  bool running = false;
};

// Of a composite. All but the plain ones have a byte for each child behind it.
struct Cursor {
  uint16_t child = 0;
};

// When a leaf, or a loop that is asleep, next has something to do.
struct Alarm {
  Time wake = kNever;
  Time updated = {};
  // The agent's count of changes, as far as it has been taken into account.
  uint32_t seen = 0;
  bool each_frame = false;
  bool watch = false;
};

// Between two turns of the loop, the child's memory holds an `Alarm`.
struct LoopRun {
  // The turns that are left, the present one included. 0 if there is no end.
  int64_t left = 0;
  bool between = false;
};

struct MachineRun {
  // The first three are also the places of a state's children.
  enum Stage : uint8_t { kEnter, kUpdate, kExit, kDone };

  uint16_t state = 0;
  // While it exits: the next state, or `kNoChild` if the machine ends.
  uint16_t next = 0;
  Stage stage = kEnter;
  bool succeeded = false;
};

struct Program {
  // The agent's must be the same, because the instructions refer to its facts and variables.
  Domain domain;
  Instruction root = {};
  // A hash of all that decides what it does.
  uint64_t fingerprint = 0;
};

// The behavior that runs it.
BehaviorPtr MakeRunnable(Program program);

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_SRC_TREES_PROGRAM_H_
