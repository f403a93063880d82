#include <algorithm>
#include <string>
#include <utility>

#include "behaviors/src/trees/compiler.h"
#include "worldstate/internal/names.h"

namespace goap::internal::inline behaviors {

Instruction Compiler::BuildMachine(const Machine& machine, const Site& site, size_t offset) {
  Instruction out = Open(Opcode::kMachine, offset, sizeof(MachineRun));
  if (machine.states.empty()) Report(site, "states", "a machine needs at least one state");
  if (machine.variable) {
    const Parameter parameter = {
        .name = "variable", .default_value = std::string(), .accepts = Accepts::kVariable};
    out.variable = Resolve(*machine.variable, site, parameter).variable;
    const Input* input = out.variable != InputId::kNone ? &domain_.schema()[out.variable] : nullptr;
    if (input != nullptr && (input->shared || input->channel)) {
      Report(site, "variable", Cat(Quoted(input->name), " must be a variable of the agent's own"));
    }
  }

  StateNumbers states;
  const TreeNode nothing = nodes::Condition(true);
  for (const MachineState& state : machine.states) {
    const Site inside = site.Inside(state.name, state.origin);
    if (const absl::Status status = CheckName(state.name); !status.ok()) {
      Report(inside, "name", std::string(status.message()));
    } else if (!states.emplace(state.name, static_cast<uint16_t>(out.names.size())).second) {
      Report(inside, "name", Cat("duplicate state ", Quoted(state.name)));
    }
    Mix(Cat(state.name, state.final ? "." : ","));
    out.names.emplace_back(state.name);
    out.final.push_back(state.final);
    for (const auto& [label, part] :
         {std::pair("enter", &state.enter), {"update", &state.update}, {"exit", &state.exit}}) {
      const TreeNode& node = *part ? **part : nothing;
      out.children.push_back(
          Build(node, inside.Inside(Cat(label, "/", node.kind), node.origin), out.inner));
      out.end = std::max(out.end, out.children.back().end);
    }
    if (Stopped()) return out;
  }

  if (!machine.start.empty()) out.start = StateNamed(states, machine.start, site, "start");
  for (const Transition& transition : machine.transitions) {
    const Site inside = site.Inside(Cat("transition ", out.edges.size() + 1), transition.origin);
    BuildEdge(states, transition, inside, out);
    if (Stopped()) break;
  }
  return out;
}

void Compiler::BuildEdge(const StateNumbers& states, const Transition& transition, const Site& site,
                         Instruction& out) {
  Edge& edge = out.edges.emplace_back();
  if (!transition.from.empty()) edge.from = StateNamed(states, transition.from, site, "from");
  edge.to = StateNamed(states, transition.to, site, "to");
  edge.after = transition.after;
  Mix(Cat(edge.from, " ", Index(edge.after), " ", transition.when.size()));
  if (transition.on) edge.channel = ResolveChannel(*transition.on, site, "on").variable;
  for (const Expr& condition : transition.when) {
    if (Stopped()) return;
    const Parameter parameter = {.name = "when", .accepts = Accepts::kAnything};
    edge.when.push_back(*AsExpr(Resolve(condition, site, parameter)));
  }
}

uint16_t Compiler::StateNamed(const StateNumbers& states, std::string_view name, const Site& site,
                              std::string_view field) {
  Mix(name);
  if (const auto found = states.find(name); found != states.end()) return found->second;
  Report(site, field, Cat("unknown state ", Quoted(name), "; the states are: ", Keys(states)));
  return 0;
}

}  // namespace goap::internal::inline behaviors
