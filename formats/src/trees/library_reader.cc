#include "formats/src/trees/library_reader.h"

#include <set>
#include <string>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/literal.h"
#include "formats/src/domain/datum_reader.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/syntax/limits.h"
#include "formats/src/trees/node_reader.h"

namespace goap::internal::inline formats {
namespace {

std::vector<std::string> ReadNames(const Item& list, const Source& source) {
  std::vector<std::string> names;
  for (const Item* name : Entries(list)) names.push_back(Scan(*name, source, ReadName));
  return names;
}

Tree ReadTree(const Item& name, const Item& body, LibraryScope& scope) {
  if (body.Find("root") == nullptr) {
    throw Fault{name.offset, "the root is missing", "write root: and under it the top node"};
  }
  const Fields fields(
      body, {"root", "parameters", "note", "tags", "kinds", "min_difficulty", "counters", "editor"},
      Shown(name.text), scope.log);
  Tree tree = {.root = NodeReader(name.text, scope).Read(*body.Find("root")),
               .parameters = scope.definitions.at(name.text),
               .note = fields.Text("note"),
               .origin = scope.Place(name, body)};
  const Source& source = scope.log.source();
  fields.With("tags", [&](const Item& list) { tree.tags = ReadNames(list, source); });
  fields.With("kinds", [&](const Item& list) { tree.kinds = ReadNames(list, source); });
  fields.Get("min_difficulty", tree.min_difficulty, ReadReal);
  ForEachNamed(body, "counters", kMaxParameters, scope.log,
               [&](const Item& trait, const Item& value) {
                 tree.counters.emplace(trait.text, Scan(value, source, ReadReal));
               });
  return tree;
}

After ReadAfter(std::string_view text) {
  if (text == "success") return After::kSuccess;
  if (text == "failure") return After::kFailure;
  if (text == "either") return After::kEither;
  throw Fault{0, Cat("expected success, failure or either, found ", Shown(text))};
}

class MachineReader {
 public:
  MachineReader(const Item& name, LibraryScope& scope)
      : name_(name), scope_(scope), context_(Shown(name.text)), nodes_(name.text, scope) {}

  Machine Read(const Item& body) && {
    const Fields fields(
        body, {"states", "transitions", "start", "variable", "parameters", "note", "editor"},
        context_, scope_.log);
    ForEachNamed(body, "states", kMaxDeclared, scope_.log,
                 [&](const Item& name, const Item& state) { AddState(name, state); });
    if (state_names_.empty()) throw Fault{name_.offset, "there are no states", "add states:"};
    fields.With("start", [&](const Item& item) { machine_.start = StateName(item); });
    fields.With("variable", [&](const Item& item) {
      machine_.variable = nodes_.arguments().Name(item, "variable");
    });
    fields.With("transitions", [&](const Item& list) {
      if (!list.list() && !list.blank())
        throw Expected("a list of transitions", list, "begin each with a dash");
      for (const Item* item : Entries(list)) {
        scope_.log.Try([&] { AddTransition(*item); }, context_);
      }
    });
    machine_.parameters = scope_.definitions.at(name_.text);
    machine_.note = fields.Text("note");
    machine_.origin = scope_.Place(name_, body);
    return std::move(machine_);
  }

 private:
  void AddState(const Item& name, const Item& body) {
    scope_.log.quotas().nodes.Take(1, name.offset);
    state_names_.push_back(name.text);
    known_states_.insert(name.text);
    const Fields fields(body, {"update", "enter", "exit", "final", "note", "position", "editor"},
                        Cat("the state ", Shown(name.text), " of ", context_), scope_.log);
    MachineState state = {.name = std::string(name.text),
                          .note = fields.Text("note"),
                          .origin = scope_.Place(name, body)};
    fields.With("enter", [&](const Item& node) { state.enter = nodes_.Read(node); });
    fields.With("update", [&](const Item& node) { state.update = nodes_.Read(node); });
    fields.With("exit", [&](const Item& node) { state.exit = nodes_.Read(node); });
    fields.Get("final", state.final, ReadFlag);
    nodes_.ReadPosition(body, state.position);
    machine_.states.push_back(std::move(state));
  }

  void AddTransition(const Item& body) {
    const Fields fields(body, {"to", "from", "when", "on", "after", "note"}, context_, scope_.log);
    if (fields.sound() && body.Find("to") == nullptr) {
      throw Fault{body.offset, "this transition leads nowhere", "add to: STATE"};
    }
    Transition transition = {.note = fields.Text("note"), .origin = scope_.Place(body, body)};
    fields.With("to", [&](const Item& item) { transition.to = StateName(item); });
    fields.With("when", [&](const Item& item) {
      for (const Item* condition : Entries(item)) {
        transition.when.push_back(nodes_.arguments().Condition(*condition));
        scope_.log.quotas().Take(transition.when.back(), condition->offset);
      }
    });
    fields.With(
        "on", [&](const Item& item) { transition.on = nodes_.arguments().Name(item, "channel"); });
    fields.Get("after", transition.after, ReadAfter);

    const Item* const from = body.Find("from");
    Quotas& quotas = scope_.log.quotas();
    quotas.nodes.Take(from != nullptr && from->list() ? from->children.size() : 1, body.offset);
    if (from == nullptr) return machine_.transitions.push_back(std::move(transition));
    if (Entries(*from).empty()) {
      throw Fault{from->offset, "this list has no states", "leave out from to mean any state"};
    }
    for (const Item* state : Entries(*from)) {
      scope_.bulk.Add({body.bulk.values - from->bulk.values, body.bulk.bytes - from->bulk.bytes},
                      state->offset);
      for (const Expr& condition : transition.when) quotas.Take(condition, state->offset);
      transition.from = StateName(*state);
      machine_.transitions.push_back(transition);
    }
  }

  std::string StateName(const Item& item) const {
    return Scan(item, scope_.log.source(), [&](std::string_view text) {
      if (known_states_.contains(text)) return std::string(text);
      RefuseLookalikes(text);
      throw Fault{0, Cat("unknown state ", Shown(text)),
                  CureAmong(text, state_names_, "the states are ")};
    });
  }

  const Item& name_;
  LibraryScope& scope_;
  std::string context_;
  NodeReader nodes_;
  std::vector<std::string_view> state_names_;  // In order, for messages.
  std::set<std::string_view> known_states_;
  Machine machine_;
};

// Gives the library's errors their places in the file.
void Check(const Library& library, const LibraryScope& scope) {
  Registry assumed;
  for (const auto& [name, offset] : scope.assumed) {
    const absl::Status status = assumed.Add(name, BehaviorKind());
    if (!status.ok()) throw Fault{offset, std::string(status.message())};
  }
  const Registry& registry = scope.registry != nullptr ? *scope.registry : assumed;
  for (const LibraryError& error : library.Check(scope.domain, registry)) {
    // An error about a definition as a whole may have no origin.
    const auto origin_of = [](const auto& definition) { return definition.origin; };
    const uint64_t origin = error.origin > 0
                                ? error.origin
                                : std::visit(origin_of, library.definitions().at(error.definition));
    const size_t offset = scope.places[origin - 1].Find(error.field);
    scope.log.Add(FaultOf(offset, error.message));
  }
}

}  // namespace

Library ReadLibrary(const Item& root, const Domain& domain, const Registry* registry, ErrorLog& log,
                    std::vector<Fault>& warnings) {
  LibraryScope scope = {.domain = domain, .registry = registry, .log = log, .bulk = root.bulk};
  // Parameters come first, since they say how the arguments of every use are read.
  for (const std::string_view section : {"trees", "machines"}) {
    ForEachNamed(root, section, kMaxDeclared, log, [&](const Item& name, const Item& body) {
      if (!scope.definitions.emplace(name.text, ReadParameters(body, Accepts::kAnything, log))
               .second) {
        log.Add({name.offset, Cat(Shown(name.text), " is already a tree"), "rename one"});
      }
    });
  }
  Library library;
  if (log.count() > 0) return library;

  const auto add = [&](const Item& name, Library::Definition definition) {
    const absl::Status status = library.Add(name.text, std::move(definition));
    if (!status.ok()) log.Add({name.offset, std::string(status.message())});
  };
  ForEachNamed(root, "trees", kMaxDeclared, log,
               [&](const Item& name, const Item& body) { add(name, ReadTree(name, body, scope)); });
  ForEachNamed(root, "machines", kMaxDeclared, log, [&](const Item& name, const Item& body) {
    add(name, MachineReader(name, scope).Read(body));
  });
  if (log.count() == 0) Check(library, scope);

  for (const auto& [name, offset] : scope.assumed) {
    const std::string suggestion = scope.SuggestKind(name);
    warnings.push_back({offset, Cat(Shown(name), " is taken for a node of the game's, unchecked"),
                        suggestion.empty() ? "describe it in a node file" : suggestion});
  }
  return library;
}

}  // namespace goap::internal::inline formats
