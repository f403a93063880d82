#ifndef GOAP_NODE_FILE_H_
#define GOAP_NODE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "goap/registry.h"

namespace goap {

// Reads a file that describes a game's own nodes, as docs/reference/tree-code.md has it. The kinds
// have no factories, so trees can be checked against them but not compiled. A failure's message
// lists the errors one to a line.
absl::StatusOr<Registry> LoadNodeFile(const std::string& path);

// The same for a file's contents. Messages call the file `name`.
absl::StatusOr<Registry> ParseNodes(std::string_view text, std::string_view name = "nodes");

// The node file that describes a registry, with one kind to a line.
std::string NodesToJson(const Registry& registry);

}  // namespace goap

#endif  // GOAP_NODE_FILE_H_
