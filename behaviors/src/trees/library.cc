#include "goap/library.h"

#include <utility>

#include "behaviors/src/trees/compiler.h"
#include "worldstate/internal/names.h"

namespace goap {

using internal::Cat;
using internal::Invalid;
using internal::Quoted;

namespace {

absl::StatusOr<BehaviorPtr> CompileDefinition(std::string_view name,
                                              const Library::Definition& definition,
                                              const Arguments& arguments, const Domain& domain,
                                              const Registry& registry, const Library& library) {
  internal::ErrorList found;
  internal::Program program =
      internal::Compiler(domain, registry, library, found).Compile(name, definition, arguments);
  const std::vector<LibraryError> errors = std::move(found).Take();
  if (errors.empty()) return internal::MakeRunnable(std::move(program));
  std::string lines;
  for (const LibraryError& error : errors)
    lines += Cat(lines.empty() ? "" : "\n", error.ToString());
  return Invalid(lines);
}

}  // namespace

std::string LibraryError::ToString() const {
  const std::string place = Cat(definition, definition.empty() || path.empty() ? "" : "/", path);
  return place.empty() ? message : Cat(internal::Printable(place), ": ", message);
}

absl::Status Library::Add(std::string_view name, Definition definition) {
  if (absl::Status status = internal::CheckName(name); !status.ok()) return status;
  if (definitions_.contains(name)) return Invalid("duplicate tree or machine ", Quoted(name));
  definitions_.emplace(name, std::move(definition));
  return absl::OkStatus();
}

std::vector<LibraryError> Library::Check(const Domain& domain, const Registry& registry) const {
  internal::ErrorList errors;
  // A few lines of subtrees can multiply out to the limit of one tree, and do so in every tree.
  constexpr size_t kMostNodes = 16 * kMaxTreeNodes;
  constexpr size_t kMostBulk = 2 * internal::Compiler::kMaxBulk;
  size_t nodes = 0;
  size_t bulk = 0;
  for (const auto& [name, definition] : definitions_) {
    internal::Compiler compiler(domain, registry, *this, errors);
    compiler.Check(name, definition);
    nodes += compiler.node_count();
    bulk += compiler.bulk();
    if (nodes <= kMostNodes && bulk <= kMostBulk) continue;
    const std::string excess =
        nodes > kMostNodes ? Cat(kMostNodes, " nodes") : Cat(kMostBulk >> 20, " MiB");
    errors.Add(
        {.definition = name,
         .origin = std::visit([](const auto& whole) { return whole.origin; }, definition),
         .message = Cat("more than ", excess, " in all the trees together, which is the limit")});
    break;
  }
  return std::move(errors).Take();
}

absl::StatusOr<BehaviorPtr> Library::Compile(std::string_view name, const Domain& domain,
                                             const Registry& registry,
                                             const Arguments& arguments) const {
  const auto found = definitions_.find(name);
  if (found == definitions_.end()) {
    return Invalid("unknown tree ", Quoted(name),
                   "; the library has: ", internal::Keys(definitions_));
  }
  return CompileDefinition(name, found->second, arguments, domain, registry, *this);
}

absl::StatusOr<BehaviorPtr> Compile(TreeNode root, const Domain& domain, const Registry& registry,
                                    const Library& library) {
  return CompileDefinition("", Tree{.root = std::move(root)}, {}, domain, registry, library);
}

absl::StatusOr<BehaviorPtr> Compile(Machine machine, const Domain& domain, const Registry& registry,
                                    const Library& library) {
  return CompileDefinition("", std::move(machine), {}, domain, registry, library);
}

}  // namespace goap
