#include "behaviors/src/trees/compiler.h"

#include <algorithm>
#include <utility>

#include "behaviors/internal/built_in_nodes.h"
#include "behaviors/internal/data.h"
#include "worldstate/internal/postfix.h"

namespace goap::internal::inline behaviors {
namespace {

const std::vector<Parameter>& ParametersOf(const Library::Definition& definition) {
  return std::visit([](const auto& held) -> const auto& { return held.parameters; }, definition);
}

uint64_t OriginOf(const Library::Definition& definition) {
  return std::visit([](const auto& held) { return held.origin; }, definition);
}

bool Declares(const Library::Definition& definition, std::string_view name) {
  return std::ranges::count(ParametersOf(definition), name, &Parameter::name) > 0;
}

size_t OwnSize(Opcode op, size_t children) {
  using enum Opcode;
  if (op == kSequence || op == kSelector) return sizeof(Cursor);
  if (op <= kParallel) return sizeof(Cursor) + children;
  if (op == kRepeat || op == kRetry) return sizeof(LoopRun);
  if (op == kTimeout || op == kWait) return sizeof(Time);
  // The planning behaviors keep only a place in the agent.
  return op == kReach || op == kChoose ? sizeof(Alarm) + RunState::kAlignment : 0;
}

// Empty if the node has a fitting number of children.
std::string ChildCountError(const TreeNode& node, BuiltInNode::Children wanted) {
  using enum BuiltInNode::Children;
  const size_t count = node.children.size();
  if (wanted == kNone ? count == 0 : wanted == kOne ? count == 1 : count > 0) return {};
  const char* rule = wanted == kNone  ? "no children"
                     : wanted == kOne ? "one child"
                                      : "at least one child";
  return Cat(Quoted(node.kind), " takes ", rule, ", but has ", count,
             wanted == kOne && count > 1 ? "; put them in a sequence" : "");
}

const Argument* Find(const Arguments& arguments, std::string_view name) {
  const auto found = arguments.find(name);
  return found == arguments.end() ? nullptr : &found->second;
}

}  // namespace

void ErrorList::Add(LibraryError error) {
  if (seen_.insert(Cat(error.origin, " ", error.field, " ", error.ToString())).second) {
    errors_.push_back(std::move(error));
  }
}

Compiler::Site Compiler::Site::Inside(std::string_view step, uint64_t inner_origin) const {
  return {definition, scope, Cat(path, path.empty() ? "" : "/", step), inner_origin, depth + 1};
}

Program Compiler::Compile(std::string_view name, const Library::Definition& definition,
                          const Arguments& arguments) {
  const Scope outside(domain_.schema());
  const Site site = {.definition = name, .scope = &outside, .origin = OriginOf(definition)};
  Instruction root = Use(name, definition, arguments, site, 0);
  return {domain_, std::move(root), fingerprint_};
}

void Compiler::Check(std::string_view name, const Library::Definition& definition) {
  checking_ = true;
  Settings::Values placeholders;
  Arguments arguments;
  for (const Parameter& parameter : ParametersOf(definition)) {
    if (!parameter.required && parameter.accepts != Accepts::kVariable) continue;
    placeholders[parameter.name] = {.value = parameter.default_value, .placeholder = true};
    arguments.emplace(parameter.name, Ref{parameter.name});
  }
  const Scope outside(domain_.schema(), std::move(placeholders));
  Use(name, definition, arguments,
      {.definition = name, .scope = &outside, .origin = OriginOf(definition)}, 0);
}

bool Compiler::Stopped() {
  if (bulk_ > kMaxBulk) Stop(Cat(kMaxBulk >> 20, " MiB with its subtrees written out"));
  return stopped_;
}

void Compiler::Stop(std::string_view excess) {
  if (std::exchange(stopped_, true)) return;
  Report({.definition = uses_.front()}, "", Cat("more than ", excess, ", which is the limit"));
}

Instruction Compiler::Use(std::string_view name, const Library::Definition& definition,
                          const Arguments& arguments, const Site& caller, size_t offset) {
  if (const auto first = std::ranges::find(uses_, name); first != uses_.end()) {
    std::string cycle;
    for (auto use = first; use != uses_.end(); ++use) cycle += Cat(*use, " -> ");
    Report(caller, "tree", Cat(Quoted(name), " uses itself: ", cycle, name));
    return {};
  }
  Site site = {.definition = name, .origin = OriginOf(definition), .depth = caller.depth};
  std::vector<Parameter> parameters = ParametersOf(definition);
  for (const Parameter& parameter : parameters) {
    bulk_ +=
        parameter.name.size() + parameter.note.size() + ToString(parameter.default_value).size();
  }
  absl::Status status = CheckParameters(parameters);
  if (Declares(definition, "tree") || Declares(definition, "one_of")) {
    status.Update(
        Invalid("\"tree\" and \"one_of\" belong to the subtree node; choose another name"));
  }
  if (!status.ok()) {
    Report(site, "parameters", std::string(status.message()));
    return {};
  }
  // Whether an argument has to be constant is up to the nodes that it is passed on to.
  for (Parameter& parameter : parameters) {
    if (parameter.accepts == Accepts::kConstant) parameter.accepts = Accepts::kAnything;
  }
  const Scope scope(domain_.schema(), Bind(Quoted(name), parameters, arguments, caller));
  site.scope = &scope;
  uses_.push_back(name);
  const Tree* tree = std::get_if<Tree>(&definition);
  if (tree != nullptr) CheckTemplate(*tree, site);
  Instruction result =
      tree != nullptr ? Build(tree->root, site.Inside(tree->root.kind, tree->root.origin), offset)
                      : BuildMachine(std::get<Machine>(definition), site, offset);
  uses_.pop_back();
  result.root_of.emplace_back(name);
  return result;
}

Instruction Compiler::Open(Opcode op, size_t offset, size_t size) {
  constexpr size_t kAlignment = RunState::kAlignment;
  const size_t inner = offset + (size + kAlignment - 1) / kAlignment * kAlignment;
  return {.op = op, .number = count_++, .offset = offset, .inner = inner, .end = inner};
}

Instruction Compiler::Build(const TreeNode& node, const Site& site, size_t offset) {
  if (count_ >= kMaxTreeNodes) Stop(Cat(kMaxTreeNodes, " nodes"));
  if (site.depth > kMaxTreeDepth) Stop(Cat(kMaxTreeDepth, " levels"));
  if (Stopped()) return {};
  Mix(Cat(node.kind, "/", node.children.size()));
  const BuiltInNode* kind = FindBuiltInNode(node.kind);
  if (kind == nullptr && !registry_.kinds().contains(node.kind)) {
    Report(site, "",
           Cat("unknown node ", Quoted(node.kind),
               library_.definitions().contains(node.kind)
                   ? "; use it through a subtree node"
                   : Cat("; the registry has: ", Keys(registry_.kinds()))));
    return Open(Opcode::kScored, offset, 0);  // Which no parent finds fault with.
  }
  std::string error =
      ChildCountError(node, kind != nullptr ? kind->children : BuiltInNode::Children::kNone);
  if (!error.empty()) Report(site, "children", std::move(error));
  if (kind == nullptr) return BuildLeaf(node, site, offset);
  if (kind->name == "subtree") return BuildSubtree(node, site, offset);
  return BuildBuiltIn(node, *kind, site, offset);
}

Instruction Compiler::BuildBuiltIn(const TreeNode& node, const BuiltInNode& kind, const Site& site,
                                   size_t offset) {
  const auto op = static_cast<Opcode>(&kind - BuiltInNodes().data());
  Instruction out = Open(op, offset, OwnSize(op, node.children.size()));
  if (op == Opcode::kRepeat || op == Opcode::kRetry) out.end += sizeof(Alarm);
  const bool writes = !kind.parameters.empty() && kind.parameters[0].accepts == Accepts::kVariable;
  writes ? ConfigureWrite(node, kind, site, out) : Configure(node, kind, site, out);
  BuildChildren(node, site, out);
  return out;
}

void Compiler::BuildChildren(const TreeNode& node, const Site& site, Instruction& parent) {
  for (const TreeNode& child : node.children) {
    const Site inside = site.Inside(Cat(parent.children.size() + 1, ":", child.kind), child.origin);
    const Instruction& built = parent.children.emplace_back(
        Build(child, inside, parent.op == Opcode::kParallel ? parent.end : parent.inner));
    parent.end = std::max(parent.end, built.end);
    if (Stopped()) return;
    if (parent.op == Opcode::kScoreSelector && built.op != Opcode::kScored) {
      Report(inside, "", "a child of a score selector has no score; put it in a scored node");
    }
  }
}

void Compiler::Configure(const TreeNode& node, const BuiltInNode& kind, const Site& site,
                         Instruction& out) {
  const Settings::Values values = Bind(Quoted(node.kind), kind.parameters, node.arguments, site);
  if (values.empty()) return;
  const auto& [name, value] = *values.begin();
  out.expr = AsExpr(value);
  if (value.placeholder || !value.constant()) return;
  if (out.op == Opcode::kReach) {
    const auto& goal = std::get<std::string>(value.value);
    out.goal = domain_.FindGoal(goal).value_or(GoalId::kNone);
    if (out.goal == GoalId::kNone) Report(site, name, Cat("unknown goal ", Quoted(goal)));
    return;
  }
  const double number = Scalar::From(*ToValue(value.value)).real();
  if (number < 0 && out.op != Opcode::kScored) {
    Report(site, name, Cat("the parameter ", Quoted(name), " must be at least 0"));
  } else if (out.op == Opcode::kParallel && number > static_cast<double>(node.children.size())) {
    Report(
        site, name,
        Cat("more successes are needed than there are children, which is ", node.children.size()));
  }
}

// The type of such a node's second parameter follows from what its first is given.
void Compiler::ConfigureWrite(const TreeNode& node, const BuiltInNode& kind, const Site& site,
                              Instruction& out) {
  std::vector<Parameter> parameters = kind.parameters;
  const std::string field = parameters.front().name;
  Arguments rest = node.arguments;
  Resolved about = {.placeholder = true};
  if (const auto given = rest.extract(field)) {
    about = out.op == Opcode::kSet ? Resolve(given.mapped(), site, field)
                                   : ResolveChannel(given.mapped(), site, field);
    parameters.front() = {.name = field};
  }
  out.variable = about.variable;
  const bool fact = about.expr && Postfix::Nodes(*about.expr).back().op == Op::kFact;
  if (fact) out.fact = static_cast<FactId>(Postfix::Nodes(*about.expr).back().bits);
  if (out.op == Opcode::kSet && !about.placeholder && !fact &&
      (about.variable == InputId::kNone || domain_.schema()[about.variable].channel)) {
    Report(site, field, "only a variable or a fact can be set");
    about.placeholder = true;
  }
  if (parameters.size() == 1) {
    Bind(Quoted(node.kind), parameters, rest, site);
    return;
  }

  Parameter& second = parameters.back();
  const Argument* given = Find(rest, second.name);
  const bool choice = fact && about.expr->type() == Type::kChoice;
  if (given != nullptr && (about.placeholder || choice)) {
    const Resolved value = Resolve(*given, site, second.name);
    const auto* text = std::get_if<std::string>(&value.value);
    out.expr = text != nullptr && value.constant() ? Expr::Named(*text) : AsExpr(value);
    if (choice && !value.placeholder) {
      Resolve(*about.expr == out.expr.value_or(false), site, second.name);
    }
    rest.erase(second.name);
    second.required = false;
  } else if (!about.placeholder && second.default_value.index() != about.value.index()) {
    second.default_value = about.value;
    second.required = true;
  }
  const Resolved value = Bind(Quoted(node.kind), parameters, rest, site)[second.name];
  if (choice) return;
  out.expr = AsExpr(value);
  out.source = value.variable;
  out.constant = value.value;
}

Instruction Compiler::BuildLeaf(const TreeNode& node, const Site& site, size_t offset) {
  const BehaviorKind& kind = registry_.kinds().find(node.kind)->second;
  Settings::Values values =
      Bind(Cat("the behavior ", Quoted(node.kind)), kind.parameters, node.arguments, site);
  const bool complete =
      std::ranges::none_of(values, [](const auto& entry) { return entry.second.placeholder; });
  BehaviorPtr behavior;
  if (complete && (kind.create || !checking_)) {
    const absl::StatusOr<BehaviorPtr> created = Create(node.kind, kind, std::move(values));
    if (!created.ok()) Report(site, "", std::string(created.status().message()));
    behavior = created.value_or(nullptr);
  }
  const size_t size = behavior != nullptr ? sizeof(Alarm) + behavior->run_size() : 0;
  Instruction out =
      kind.condition ? Open(Opcode::kQuestion, offset, 0) : Open(Opcode::kLeaf, offset, size);
  out.behavior = std::move(behavior);
  return out;
}

Instruction Compiler::BuildSubtree(const TreeNode& node, const Site& site, size_t offset) {
  Arguments passed = node.arguments;
  Arguments own;
  own.insert(passed.extract("tree"));
  own.insert(passed.extract("one_of"));
  Settings::Values values = Bind("\"subtree\"", FindBuiltInNode("subtree")->parameters, own, site);
  const Resolved& which = values["tree"];
  std::vector<std::string> names = std::get<std::vector<std::string>>(values["one_of"].value);
  const bool fixed = which.constant() && !which.placeholder;
  if (fixed) names = {std::get<std::string>(which.value)};
  if (names.empty() && !which.placeholder && !values["one_of"].placeholder) {
    Report(site, "one_of",
           "a subtree that a variable names needs \"one_of\"; list the trees that it may name");
  }

  Instruction out = Open(Opcode::kSubtree, offset, fixed ? 0 : sizeof(Cursor));
  out.variable = which.variable;
  Arguments unused = passed;
  for (const std::string& name : names) {
    if (Stopped()) return out;
    const auto found = library_.definitions().find(name);
    if (found == library_.definitions().end()) {
      Report(
          site, fixed ? "tree" : "one_of",
          Cat("unknown tree ", Quoted(name), "; the library has: ", Keys(library_.definitions())));
      unused.clear();
      continue;
    }
    // Of several trees, each takes the arguments that it knows.
    Arguments taken = fixed ? passed : Arguments();
    for (const Parameter& parameter : ParametersOf(found->second)) {
      const Argument* given = Find(passed, parameter.name);
      if (given != nullptr) taken.try_emplace(parameter.name, *given);
    }
    for (const auto& entry : taken) unused.erase(entry.first);
    out.names.emplace_back(name);
    out.end = std::max(
        out.end,
        out.children.emplace_back(Use(found->first, found->second, taken, site, out.inner)).end);
  }
  if (!names.empty()) Bind("any of these trees", {}, unused, site);
  if (fixed && !out.children.empty()) return std::move(out.children.front());
  return out;
}

Resolved Compiler::Accept(absl::StatusOr<Resolved> resolved, const Site& site,
                          std::string_view field) {
  if (!resolved.ok()) {
    Report(site, field, std::string(resolved.status().message()));
    return {.placeholder = true};
  }
  Mix(*resolved);
  return *std::move(resolved);
}

Resolved Compiler::Resolve(const Argument& argument, const Site& site, std::string_view field) {
  return Accept(site.scope->Resolve(argument), site, field);
}

Resolved Compiler::Resolve(const Argument& argument, const Site& site, const Parameter& parameter) {
  return Accept(site.scope->Resolve(argument, parameter), site, parameter.name);
}

Resolved Compiler::ResolveChannel(const Argument& argument, const Site& site,
                                  std::string_view field) {
  Resolved channel = Resolve(argument, site, field);
  if (channel.placeholder) return channel;
  if (channel.variable != InputId::kNone && domain_.schema()[channel.variable].channel)
    return channel;
  return Accept(Invalid("the parameter ", Quoted(field), " takes only a channel"), site, field);
}

Settings::Values Compiler::Bind(std::string_view owner, std::span<const Parameter> parameters,
                                const Arguments& arguments, const Site& site) {
  Settings::Values values = site.scope->Bind(owner, parameters, arguments,
                                             [&](std::string_view field, std::string message) {
                                               Report(site, field, std::move(message));
                                             });
  for (const auto& [name, value] : values) Mix(value);
  return values;
}

void Compiler::Report(const Site& site, std::string_view field, std::string message) {
  bulk_ += site.path.size() + message.size();
  errors_.Add({std::string(site.definition), site.origin, site.path, std::string(field),
               std::move(message)});
}

void Compiler::Mix(std::string_view text) {
  constexpr size_t kPunctuation = 8;
  bulk_ += text.size() + kPunctuation;
  fingerprint_ = Option(Cat(fingerprint_, " ", text)).id();
}

void Compiler::Mix(const Resolved& resolved) {
  if (resolved.placeholder) {
    bulk_ += resolved.expr ? Postfix::Nodes(*resolved.expr).size() : 1;
    return;
  }
  const Schema& schema = domain_.schema();
  Mix(resolved.expr         ? resolved.expr->ToString(schema)
      : resolved.constant() ? ToString(resolved.value)
                            : schema[resolved.variable].name);
}

}  // namespace goap::internal::inline behaviors
