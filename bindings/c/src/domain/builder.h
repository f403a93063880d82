#ifndef GOAP_BINDINGS_C_SRC_DOMAIN_BUILDER_H_
#define GOAP_BINDINGS_C_SRC_DOMAIN_BUILDER_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/c/src/instance/handle_table.h"
#include "formats/internal/document.h"
#include "goap/domain_file.h"

namespace goap::c {

// Part of a declaration, in the shape that it has in a domain file. Unlike an item of a document,
// it can still be added to.
struct Element {
  using Kind = internal::Item::Kind;

  static Element Scalar(std::string_view text) { return {Kind::kScalar, std::string(text)}; }

  // Adds an entry to a mapping.
  void Put(std::string_view key, Element value) {
    children.push_back(Scalar(key));
    children.back().label = value.label;
    children.push_back(std::move(value));
  }
  // The value of a mapping's entry, or null.
  Element* Find(std::string_view key);

  Kind kind = Kind::kMapping;
  std::string text = {};
  // A list's entries, or a mapping's keys and values by turns.
  std::vector<Element> children = {};
  // What a message calls it in place of a line number, such as "node 4 (wait)". If this is empty,
  // it goes by the label of the element around it.
  std::string label = {};
};

// Gathers declarations, and hands them to the reader of domain files as a document. So one reader
// checks and explains both, and the order of declarations matters no more here than in a file.
class BuilderObject : public Object {
 public:
  static constexpr HandleKind kKind = HandleKind::kBuilder;

  enum Section : uint8_t {
    kFacts,
    kBlackboard,
    kChannels,
    kActions,
    kGoals,
    kTimers,
    kMoods,
    kRenames,
    kTrees,
    kMachines,
    kDerived,
    kKinds,
    kJobs,
    kTravelCost,
    kAway,
  };

  void Declare(Section section, std::string_view name, Element body);
  void SetTravelCost(Element cost) { sections_[kTravelCost] = std::move(cost); }
  // `rules` is a mapping, and replaces the one before.
  void SetAway(Element rules) { sections_[kAway] = std::move(rules); }
  // Returns the node's number. `arguments` is a mapping.
  uint32_t AddNode(uint32_t parent, std::string_view kind, Element arguments);
  // The node with its descendants. No more can be added to them.
  Element TakeNode(uint32_t node);

  // As `CheckDomain`. A diagnostic has no line, and its `file` is the label of its element.
  DomainReport Check(const Registry* registry) const;

 private:
  using Sections = std::array<Element, kAway + 1>;

  struct Node {
    std::string kind = {};
    Element arguments = {};
    std::vector<uint32_t> children = {};
    uint32_t depth = 0;
    bool taken = false;
  };

  Node& NodeAt(uint32_t node);

  Sections sections_;
  // By their numbers, less one.
  std::vector<Node> nodes_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_DOMAIN_BUILDER_H_
