#ifndef GOAP_MACHINE_H_
#define GOAP_MACHINE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "glm/vec2.hpp"
#include "goap/arguments.h"
#include "goap/tree.h"

namespace goap {

struct MachineState {
  std::string name = {};
  // Each is any tree, or nothing. `enter` runs and, if it succeeds, `update`; the last of them
  // gives the state's result. A transition stops either, and `exit` then runs to its end.
  std::optional<TreeNode> enter = {};
  std::optional<TreeNode> update = {};
  std::optional<TreeNode> exit = {};
  // Whether the machine ends with this state's result, unless a transition applies.
  bool final = false;
  // As a tree node's.
  std::string note = {};
  std::optional<glm::vec2> position = {};
  uint64_t origin = 0;
};

// The result that a transition waits for.
enum class After : uint8_t { kNothing, kSuccess, kFailure, kEither };

// Is taken when all that it asks for is so. Of several, the first listed is taken.
struct Transition {
  // Any state, if empty. That includes `to` itself only if it waits for a message.
  std::string from = {};
  std::string to = {};
  std::vector<Expr> when = {};
  // A channel on which a message must be arriving. `when` can read its payload.
  std::optional<Argument> on = {};
  After after = After::kNothing;
  std::string note = {};
  uint64_t origin = 0;
};

// A state machine, as plain data.
struct Machine {
  std::vector<MachineState> states = {};
  std::vector<Transition> transitions = {};
  // The first state, if empty.
  std::string start = {};
  // A text variable of the agent's own that has the name of the state, and is empty while the
  // machine is not running. Code changes the state by setting it.
  std::optional<Argument> variable = {};
  std::vector<Parameter> parameters = {};
  std::string note = {};
  uint64_t origin = 0;
};

}  // namespace goap

#endif  // GOAP_MACHINE_H_
