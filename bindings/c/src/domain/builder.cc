#include "bindings/c/src/domain/builder.h"

#include <algorithm>
#include <utility>

#include "formats/internal/fault.h"
#include "formats/internal/reports.h"

namespace goap::c {
namespace {

// A file has 64 levels, and each level of a tree takes two.
constexpr uint32_t kMaxNodeDepth = 28;

struct SectionNames {
  std::string_view key;
  std::string_view noun;
};
constexpr SectionNames kSections[] = {{"facts", "fact"},
                                      {"blackboard", "variable"},
                                      {"channels", "channel"},
                                      {"actions", "action"},
                                      {"goals", "goal"},
                                      {"timers", "timer"},
                                      {"moods", "mood"},
                                      {"renames", "rename of"},
                                      {"trees", "tree"},
                                      {"machines", "machine"},
                                      {"derived", "derived value"},
                                      {"kinds", "kind"},
                                      {"jobs", "job"},
                                      {"travel_cost", ""},
                                      {"away", ""}};

// A document in which each item's offset is not a position in a text, but an index into `labels`.
struct LabeledDocument {
  // `outer` is the label of the element around it, and `declaration` that of the outermost one that
  // has a label, or else 0.
  void Add(const Element& element, size_t outer = 0, size_t declaration = 0) {
    const size_t label = element.label.empty() ? outer : labels.size();
    if (label != outer) {
      labels.push_back(declaration == 0 ? element.label
                                        : Cat(element.label, " of ", labels[declaration]));
    }
    if (element.kind == Element::Kind::kScalar) {
      document.AddScalar(label, element.text);
      return;
    }
    document.Open(label, element.kind);
    for (const Element& child : element.children)
      Add(child, label, declaration != 0 ? declaration : label);
    document.Close();
  }

  internal::Document document;
  std::vector<std::string> labels = {"the domain"};
};

// A file declares "tree.height" as "height" under the kind "tree". Moves all such facts there, and
// returns an error for each whose kind is missing.
std::vector<Diagnostic> MoveFactsToKinds(Element& facts, Element& kinds) {
  std::vector<Diagnostic> errors;
  std::vector<Element> all = std::exchange(facts.children, {});
  for (size_t i = 0; i < all.size(); i += 2) {
    const std::string_view name = all[i].text;
    const size_t dot = name.find('.');
    if (dot == std::string_view::npos) {
      facts.Put(name, std::move(all[i + 1]));
    } else if (Element* kind = kinds.Find(name.substr(0, dot))) {
      kind->Put(name.substr(dot + 1), std::move(all[i + 1]));
    } else {
      errors.push_back({.file = all[i].label,
                        .message = Cat("unknown kind ", Quoted(name.substr(0, dot)),
                                       "; add it to the builder")});
    }
  }
  return errors;
}

}  // namespace

Element* Element::Find(std::string_view key) {
  for (size_t i = 0; i < children.size(); i += 2) {
    if (children[i].text == key) return &children[i + 1];
  }
  return nullptr;
}

void BuilderObject::Declare(Section section, std::string_view name, Element body) {
  body.label = Cat("the ", kSections[section].noun, " ", Quoted(name));
  sections_[section].Put(name, std::move(body));
}

BuilderObject::Node& BuilderObject::NodeAt(uint32_t node) {
  if (node == 0 || node > nodes_.size()) Fail(GOAP_BAD_ARGUMENT, "the builder has no node ", node);
  return nodes_[node - 1];
}

uint32_t BuilderObject::AddNode(uint32_t parent, std::string_view kind, Element arguments) {
  Node node = {.kind = std::string(kind), .arguments = std::move(arguments)};
  const auto number = static_cast<uint32_t>(nodes_.size() + 1);
  if (parent != 0) {
    Node& above = NodeAt(parent);
    if (above.taken) {
      Fail(GOAP_BAD_ARGUMENT, "node ", parent,
           " is already part of a tree or a machine; add its children first");
    }
    node.depth = above.depth + 1;
    if (node.depth == kMaxNodeDepth) {
      Fail(GOAP_BAD_ARGUMENT, "a tree has at most ", kMaxNodeDepth, " levels; use a subtree");
    }
    above.children.push_back(number);
  }
  nodes_.push_back(std::move(node));
  return number;
}

Element BuilderObject::TakeNode(uint32_t node) {
  Node& taken = NodeAt(node);
  taken.taken = true;
  Element element = {.label = Cat("node ", node, " (", taken.kind, ")")};
  element.Put(taken.kind, taken.arguments);
  Element children = {.kind = Element::Kind::kList};
  for (const uint32_t child : taken.children) children.children.push_back(TakeNode(child));
  if (!taken.children.empty()) element.Put("do", std::move(children));
  return element;
}

DomainReport BuilderObject::Check(const Registry* registry) const {
  Sections sections = sections_;
  std::vector<Diagnostic> errors = MoveFactsToKinds(sections[kFacts], sections[kKinds]);
  if (!errors.empty()) return {.diagnostics = std::move(errors)};
  LabeledDocument built;
  try {
    built.document.Open(0, Element::Kind::kMapping);
    for (size_t i = 0; i < sections.size(); ++i) {
      if (sections[i].children.empty() && sections[i].text.empty()) continue;
      built.document.AddScalar(0, kSections[i].key);
      built.Add(sections[i]);
    }
    built.document.Close();
  } catch (const internal::Fault& fault) {
    return {.diagnostics = {{.file = built.labels[fault.offset], .message = fault.Message()}}};
  }
  // With a source of nothing but line ends, the item at offset i is reported on line i + 1.
  DomainReport report = internal::CheckDocument(
      built.document.root(), std::string(built.labels.size(), '\n'), "", registry);
  for (Diagnostic& diagnostic : report.diagnostics) {
    const auto label = static_cast<size_t>(std::max(std::exchange(diagnostic.line, 0), 1) - 1);
    diagnostic.file = built.labels[std::min(label, built.labels.size() - 1)];
  }
  return report;
}

}  // namespace goap::c
