#include "formats/src/trees/library_writer.h"

#include <algorithm>
#include <concepts>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "base/internal/text.h"
#include "behaviors/internal/built_in_nodes.h"
#include "behaviors/internal/data.h"
#include "formats/internal/characters.h"
#include "formats/internal/json.h"
#include "formats/internal/literal.h"
#include "formats/internal/type_names.h"

namespace goap::internal::inline formats {
namespace {

using Lines = std::vector<std::string>;

// Where a scalar stands. A comma would end one that is within brackets.
enum class Layout : uint8_t { kBlock, kFlow };

// The text itself where YAML reads it so, and otherwise in quotes.
std::string YamlScalar(std::string_view text, Layout layout = Layout::kFlow) {
  const auto is_plain = [&](char c) {
    return absl::ascii_isalnum(c) || (c == ',' && layout == Layout::kBlock) ||
           std::string_view("_ .+-*/%<>=!()").find(c) != std::string_view::npos;
  };
  const bool plain = !text.empty() && std::ranges::all_of(text, is_plain) && text.back() != ' ' &&
                     text.find_first_of(" *%>!,") != 0 && text != "-" && !text.starts_with("- ") &&
                     absl::AsciiStrToLower(std::string(text)) != "null";
  return plain ? std::string(text) : JsonLine(text);
}

std::string FlowList(const Lines& entries) { return Cat("[", absl::StrJoin(entries, ", "), "]"); }
std::string FlowMap(const Lines& entries) { return Cat("{", absl::StrJoin(entries, ", "), "}"); }

void AddField(std::string_view key, std::string_view value, Lines& lines) {
  lines.push_back(Cat(YamlScalar(key), value.empty() ? ":" : ": ", value));
}

void AddText(std::string_view key, std::string_view text, Lines& lines) {
  if (!text.empty()) AddField(key, YamlScalar(text), lines);
}

void AddBlock(std::string_view key, const Lines& block, Lines& lines) {
  if (block.empty()) return;
  AddField(key, "", lines);
  for (const std::string& line : block) lines.push_back(Cat("  ", line));
}

// A node that is only a name stays on the line of its key.
void AddNodeLines(std::string_view key, const Lines& node, Lines& lines) {
  const bool bare = node.size() == 1 && node[0].find(':') == std::string::npos;
  bare ? AddField(key, node[0], lines) : AddBlock(key, node, lines);
}

template <typename Annotated>
void AddAnnotations(const Annotated& part, Lines& lines) {
  AddText("note", part.note, lines);
  if (!part.position) return;
  AddField("position", FlowList({NumberText(part.position->x), NumberText(part.position->y)}),
           lines);
}

class DefinitionWriter {
 public:
  DefinitionWriter(std::string_view name, std::span<const Parameter> parameters,
                   const Library& library, const Schema& schema, const Registry& registry,
                   absl::Status& status)
      : name_(name),
        parameters_(parameters),
        library_(library),
        schema_(schema),
        registry_(registry),
        status_(status) {}

  Lines Write(const Tree& tree) {
    Lines lines;
    AddText("note", tree.note, lines);
    if (!tree.tags.empty()) AddField("tags", Constant(tree.tags), lines);
    if (!tree.kinds.empty()) AddField("kinds", Constant(tree.kinds), lines);
    if (tree.min_difficulty != 0) AddField("min_difficulty", Constant(tree.min_difficulty), lines);
    Lines counters;
    for (const auto& [trait, value] : tree.counters) AddField(trait, Constant(value), counters);
    if (!counters.empty()) AddField("counters", FlowMap(counters), lines);
    AddParameters(lines);
    AddNodeLines("root", NodeLines(tree.root), lines);
    return lines;
  }

  Lines Write(const Machine& machine) {
    Lines lines;
    AddText("note", machine.note, lines);
    AddParameters(lines);
    AddText("start", machine.start, lines);
    if (machine.variable) AddField("variable", ArgumentText(*machine.variable), lines);
    Lines states;
    for (const MachineState& state : machine.states) {
      Lines body;
      if (state.enter) AddNodeLines("enter", NodeLines(*state.enter), body);
      if (state.update) AddNodeLines("update", NodeLines(*state.update), body);
      if (state.exit) AddNodeLines("exit", NodeLines(*state.exit), body);
      if (state.final) AddField("final", "true", body);
      AddAnnotations(state, body);
      body.empty() ? AddField(state.name, "{}", states) : AddBlock(state.name, body, states);
    }
    AddBlock("states", states, lines);
    Lines transitions;
    for (const Transition& each : machine.transitions) transitions.push_back(TransitionLine(each));
    AddBlock("transitions", transitions, lines);
    return lines;
  }

 private:
  std::string TransitionLine(const Transition& transition) {
    constexpr std::string_view kAfter[] = {"", "success", "failure", "either"};  // As in `After`.
    Lines fields;
    AddText("from", transition.from, fields);
    AddText("to", transition.to, fields);
    Lines when;
    for (const Expr& condition : transition.when) when.push_back(ArgumentText(condition));
    if (!when.empty()) AddField("when", FlowList(when), fields);
    if (transition.on) AddField("on", ArgumentText(*transition.on), fields);
    AddText("after", kAfter[Index(transition.after)], fields);
    AddText("note", transition.note, fields);
    return Cat("- ", FlowMap(fields));
  }

  void AddParameters(Lines& lines) const {
    Lines declarations;
    for (const Parameter& parameter : parameters_) {
      Lines fields;
      const bool target = parameter.accepts == Accepts::kTarget;
      AddField("type", target ? kTargetTypeName : kTypeNames[parameter.default_value.index()],
               fields);
      if (!parameter.required) AddField("default", Constant(parameter.default_value), fields);
      if (parameter.accepts == Accepts::kVariable) AddField("accepts", "variable", fields);
      if (const std::optional<Tuning>& tuning = parameter.tuning) {
        AddField("range", FlowList({NumberText(tuning->from), NumberText(tuning->to)}), fields);
        AddText("follows", tuning->follows, fields);
      }
      AddText("note", parameter.note, fields);
      AddField(parameter.name, FlowMap(fields), declarations);
    }
    AddBlock("parameters", declarations, lines);
  }

  Lines NodeLines(const TreeNode& node) {
    const BuiltInNode* built_in = FindBuiltInNode(node.kind);
    const std::vector<Parameter>& parameters =
        built_in != nullptr ? built_in->parameters : registry_.kinds().at(node.kind).parameters;
    Lines children;
    for (const TreeNode& child : node.children) {
      const size_t first = children.size();
      for (const std::string& line : NodeLines(child)) {
        const bool dash = children.size() == first;
        const bool lone = built_in->children == BuiltInNode::Children::kOne;
        children.push_back(Cat(lone ? "" : dash ? "- " : "  ", line));
      }
    }
    Lines rest;
    AddAnnotations(node, rest);
    if (node.arguments.empty() && children.empty() && rest.empty()) return {YamlScalar(node.kind)};

    Lines lines;
    if (parameters.empty() && !children.empty()) {
      AddChildren(node.kind, children, lines);
    } else {
      AddField(node.kind, ArgumentsText(node, parameters), lines);
      if (!children.empty()) AddChildren("do", children, rest);
    }
    lines.insert(lines.end(), rest.begin(), rest.end());
    return lines;
  }

  static void AddChildren(std::string_view key, const Lines& children, Lines& lines) {
    (children[0].starts_with("- ") ? AddBlock : AddNodeLines)(key, children, lines);
  }

  // In the order of the parameters, and without a name if only the first is given.
  std::string ArgumentsText(const TreeNode& node, std::span<const Parameter> parameters) {
    Arguments rest = node.arguments;
    Lines fields;
    for (const Parameter& parameter : parameters) {
      const auto given = rest.extract(parameter.name);
      if (!given) continue;
      const bool alone = node.arguments.size() == 1 && &parameter == &parameters.front();
      const Layout layout = alone ? Layout::kBlock : Layout::kFlow;
      const std::string text = node.kind == "subtree" && parameter.name == "tree"
                                   ? TreeName(given.mapped())
                                   : ArgumentText(given.mapped(), layout);
      if (alone) return text.starts_with('{') ? FlowMap({Cat(parameter.name, ": ", text)}) : text;
      AddField(parameter.name, text, fields);
    }
    for (const auto& [name, argument] : rest) AddField(name, ArgumentText(argument), fields);
    return fields.empty() ? "" : FlowMap(fields);
  }

  // Here a tree hides a variable of the same name.
  std::string TreeName(const Argument& argument) {
    if (const auto* constant = std::get_if<Datum>(&argument.data())) return Constant(*constant);
    const auto* ref = std::get_if<Ref>(&argument.data());
    const auto* id = std::get_if<InputId>(&argument.data());
    const std::string name = ref != nullptr ? ref->name : id != nullptr ? schema_[*id].name : "";
    if (library_.definitions().contains(name)) Hidden(name, "tree");
    return ArgumentText(argument);
  }

  std::string ArgumentText(const Argument& argument, Layout layout = Layout::kFlow) {
    const Argument::Data& data = argument.data();
    if (const auto* ref = std::get_if<Ref>(&data)) return YamlScalar(ref->name);
    if (const auto* id = std::get_if<InputId>(&data)) return YamlScalar(Visible(schema_[*id].name));
    if (const auto* expr = std::get_if<Expr>(&data)) {
      for (const FactId fact : expr->Reads()) Visible(schema_[fact].name);
      for (const InputId input : expr->InputReads()) Visible(schema_[input].name);
      return YamlScalar(expr->ToString(schema_), layout);
    }
    const auto& constant = std::get<Datum>(data);
    const auto* text = std::get_if<std::string>(&constant);
    if (text != nullptr && NamesText(Trimmed(*text))) return Cat("{text: ", Constant(*text), "}");
    return Constant(constant);
  }

  std::string Constant(const Datum& datum) const {
    const auto write = [&]<typename T>(const T& value) -> std::string {
      if constexpr (kIsList<T>) {
        Lines entries;
        for (const typename T::value_type& entry : value) entries.push_back(Constant(entry));
        return FlowList(entries);
      } else if constexpr (std::same_as<T, std::string>) {
        return YamlScalar(value);
      } else if constexpr (std::same_as<T, glm::vec3>) {
        return YamlScalar(ToString(value));
      } else if constexpr (std::same_as<T, Entity>) {
        return value == Entity::kNone ? "none" : Cat(static_cast<uint64_t>(value));
      } else {
        return schema_.ToString(value);
      }
    };
    return std::visit(write, datum);
  }

  // Whether the reader would take it for a text parameter or variable.
  bool NamesText(std::string_view name) const {
    const auto parameter = std::ranges::find(parameters_, name, &Parameter::name);
    if (parameter != parameters_.end()) {
      return std::holds_alternative<std::string>(parameter->default_value);
    }
    const std::optional<InputId> id = schema_.FindInput(name);
    return id && std::holds_alternative<std::string>(StartOf(schema_, *id));
  }

  std::string_view Visible(std::string_view name) {
    if (std::ranges::count(parameters_, name, &Parameter::name) > 0) Hidden(name, "parameter");
    return name;
  }

  void Hidden(std::string_view name, std::string_view by) {
    status_.Update(Invalid(name_, ": in a file, the ", by, " ", Quoted(name),
                           " would hide the fact or variable of that name; rename one"));
  }

  std::string_view name_;
  std::span<const Parameter> parameters_;
  const Library& library_;
  const Schema& schema_;
  const Registry& registry_;
  absl::Status& status_;
};

}  // namespace

absl::StatusOr<std::string> WriteLibrary(const Library& library, const Schema& schema,
                                         const Registry& registry) {
  absl::Status status;
  Lines trees;
  Lines machines;
  for (const auto& entry : library.definitions()) {
    const auto write = [&](const auto& whole) {
      return DefinitionWriter(entry.first, whole.parameters, library, schema, registry, status)
          .Write(whole);
    };
    Lines& section = std::holds_alternative<Tree>(entry.second) ? trees : machines;
    AddBlock(entry.first, std::visit(write, entry.second), section);
  }
  if (!status.ok()) return status;
  Lines lines;
  AddBlock("trees", trees, lines);
  AddBlock("machines", machines, lines);
  return lines.empty() ? "trees: {}\n" : Cat(absl::StrJoin(lines, "\n"), "\n");
}

}  // namespace goap::internal::inline formats
