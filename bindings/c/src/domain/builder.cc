#include "bindings/c/src/domain/builder.h"

#include <utility>

#include "formats/internal/json_writer.h"

namespace goap::c {
namespace {

// A file has 64 levels, and each level of a tree takes two.
constexpr uint32_t kMaxNodeDepth = 28;

struct SectionNames {
  std::string_view key;
  std::string_view noun;
};
constexpr SectionNames kSections[] = {{"facts", "fact"},       {"blackboard", "variable"},
                                      {"channels", "channel"}, {"actions", "action"},
                                      {"goals", "goal"},       {"timers", "timer"},
                                      {"moods", "mood"},       {"renames", "rename of"},
                                      {"trees", "tree"},       {"machines", "machine"}};

}  // namespace

std::string JsonText(std::string_view text) { return internal::JsonWriter().String(text).text(); }

void Passage::Begin(std::string place) {
  json += '\n';
  places.push_back(std::move(place));
}

void Passage::Append(const Passage& more) {
  json += more.json;
  places.insert(places.end(), more.places.begin(), more.places.end());
}

void BuilderObject::Declare(Section section, std::string_view name, std::string_view body,
                            const std::vector<std::string>& within) {
  Passage& passage = sections_[section];
  if (!passage.json.empty()) passage.json += ',';
  const std::string place = Cat("the ", kSections[section].noun, " ", Quoted(name));
  passage.Begin(place);
  passage.json += Cat(JsonText(name), ": ", body);
  for (const std::string& part : within) passage.places.push_back(Cat(part, " of ", place));
}

BuilderObject::Node& BuilderObject::NodeAt(uint32_t node) {
  if (node == 0 || node > nodes_.size()) Fail(GOAP_BAD_ARGUMENT, "the builder has no node ", node);
  return nodes_[node - 1];
}

uint32_t BuilderObject::AddNode(uint32_t parent, std::string_view kind, std::string arguments) {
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

Passage BuilderObject::TakeNode(uint32_t node) {
  Node& taken = NodeAt(node);
  taken.taken = true;
  Passage passage;
  passage.Begin(Cat("node ", node, " (", taken.kind, ")"));
  passage.json += Cat("{", JsonText(taken.kind), ": ", taken.arguments);
  for (const uint32_t child : taken.children) {
    passage.json += child == taken.children.front() ? ", \"do\": [" : ",";
    passage.Append(TakeNode(child));
  }
  passage.json += taken.children.empty() ? "}" : "]}";
  return passage;
}

Passage BuilderObject::Write() const {
  Passage file = {.json = "{\"format\": 1", .places = {"the domain"}};
  for (size_t i = 0; i < sections_.size(); ++i) {
    if (sections_[i].json.empty()) continue;
    file.json += Cat(", ", JsonText(kSections[i].key), ": {");
    file.Append(sections_[i]);
    file.json += '}';
  }
  file.json += "}\n";
  return file;
}

}  // namespace goap::c
