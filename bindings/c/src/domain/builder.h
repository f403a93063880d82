#ifndef GOAP_BINDINGS_C_SRC_DOMAIN_BUILDER_H_
#define GOAP_BINDINGS_C_SRC_DOMAIN_BUILDER_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/src/instance/handle_table.h"

namespace goap::c {

// In quotes, and escaped.
std::string JsonText(std::string_view text);

// JSON, with what the host called each of its lines.
struct Passage {
  // Starts a line.
  void Begin(std::string place);
  void Append(const Passage& more);

  std::string json;
  std::vector<std::string> places;
};

// Gathers declarations, and writes them as a domain file. One reader therefore checks and explains
// both, and the order of declarations matters no more here than there.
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
  };

  // Each body is JSON, and may span lines that `within` names.
  void Declare(Section section, std::string_view name, std::string_view body,
               const std::vector<std::string>& within = {});
  // `arguments` is a JSON object.
  uint32_t AddNode(uint32_t parent, std::string_view kind, std::string arguments);
  // The node with its children. No more can be added to them.
  Passage TakeNode(uint32_t node);

  Passage Write() const;

 private:
  struct Node {
    std::string kind = {};
    std::string arguments = {};
    std::vector<uint32_t> children = {};
    uint32_t depth = 0;
    bool taken = false;
  };

  Node& NodeAt(uint32_t node);

  std::array<Passage, kMachines + 1> sections_;
  // By their numbers, less one.
  std::vector<Node> nodes_;
};

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_DOMAIN_BUILDER_H_
