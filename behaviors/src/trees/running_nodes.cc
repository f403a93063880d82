// Names the nodes of a program that are running, for debuggers.

#include <string>
#include <vector>

#include "base/internal/text.h"
#include "behaviors/src/trees/interpreter.h"

namespace goap::internal::inline behaviors {

void Interpreter::ListRunning(const Instruction& node, std::byte* memory, std::string path,
                              std::vector<std::string>& paths) {
  using enum Opcode;
  if (!path.empty()) paths.push_back(path);
  paths.insert(paths.end(), node.root_of.rbegin(), node.root_of.rend());
  if (!node.root_of.empty()) path = node.root_of.front();
  const RunState run(memory + node.offset);
  const auto descend = [&](size_t child) {
    // The children of a subtree node are roots, whose paths start afresh.
    ListRunning(node.children[child], memory, node.op == kSubtree ? "" : Cat(path, "/", child + 1),
                paths);
  };
  if (node.op == kLeaf) {
    node.behavior->ListRunning(run.After<Alarm>(), paths);
  } else if (node.op == kMachine) {
    constexpr const char* kParts[] = {"/enter", "/update", "/exit"};
    const MachineRun& machine = run.As<MachineRun>();
    paths.push_back(path += "/" + std::get<std::string>(node.names[machine.state]));
    if (machine.stage == MachineRun::kDone) return;
    ListRunning(node.children[3 * size_t{machine.state} + machine.stage], memory,
                path + kParts[machine.stage], paths);
  } else if (node.op == kParallel) {
    const std::byte* const marks = memory + node.offset + sizeof(Cursor);
    for (size_t i = 0; i < node.children.size(); ++i) {
      if (marks[i] == std::byte{kUnderWay}) descend(i);
    }
  } else if (node.op == kRepeat || node.op == kRetry) {
    if (!run.As<LoopRun>().between) descend(0);
  } else if (!node.children.empty()) {
    descend(node.children.size() > 1 ? run.As<Cursor>().child : 0);
  }
}

}  // namespace goap::internal::inline behaviors
