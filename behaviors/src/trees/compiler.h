#ifndef GOAP_BEHAVIORS_SRC_TREES_COMPILER_H_
#define GOAP_BEHAVIORS_SRC_TREES_COMPILER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "behaviors/src/trees/program.h"
#include "behaviors/src/trees/scope.h"
#include "goap/library.h"

namespace goap::internal::inline behaviors {

// Errors in the order in which they were found, each once.
class ErrorList {
 public:
  void Add(LibraryError error);
  std::vector<LibraryError> Take() && { return std::move(errors_); }

 private:
  std::vector<LibraryError> errors_;
  std::set<std::string> seen_;
};

// Checks one tree or machine, with all that it uses, and turns it into a program. It goes on after
// an error so as to find the others, and the program is then of no use.
class Compiler {
 public:
  // A tree with its subtrees and arguments written out, in bytes of text.
  static constexpr size_t kMaxBulk = size_t{16} << 20;

  // The arguments must outlive it.
  Compiler(const Domain& domain, const Registry& registry, const Library& library,
           ErrorList& errors)
      : domain_(domain), registry_(registry), library_(library), errors_(errors) {}

  Program Compile(std::string_view name, const Library::Definition& definition,
                  const Arguments& arguments);
  // Puts up with kinds that are only described, and with parameters that a use has to give.
  void Check(std::string_view name, const Library::Definition& definition);

  // How many nodes it has written out.
  uint32_t node_count() const { return count_; }
  size_t bulk() const { return bulk_; }

 private:
  // Where in which use of which definition it is.
  struct Site {
    Site Inside(std::string_view step, uint64_t inner_origin) const;

    std::string_view definition = {};
    const Scope* scope = nullptr;
    std::string path = {};
    uint64_t origin = 0;
    size_t depth = 0;
  };

  using StateNumbers = std::map<std::string_view, uint16_t>;

  // Whether a limit has been passed, after which nothing more is written out.
  bool Stopped();
  void Stop(std::string_view excess);

  // Each of these puts the run state at `offset`.
  Instruction Use(std::string_view name, const Library::Definition& definition,
                  const Arguments& arguments, const Site& caller, size_t offset);
  Instruction Build(const TreeNode& node, const Site& site, size_t offset);
  Instruction BuildBuiltIn(const TreeNode& node, const BuiltInNode& kind, const Site& site,
                           size_t offset);
  Instruction BuildLeaf(const TreeNode& node, const Site& site, size_t offset);
  Instruction BuildSubtree(const TreeNode& node, const Site& site, size_t offset);
  Instruction BuildMachine(const Machine& machine, const Site& site, size_t offset);

  void CheckTemplate(const Tree& tree, const Site& site);
  Instruction Open(Opcode op, size_t offset, size_t size);
  void BuildChildren(const TreeNode& node, const Site& site, Instruction& parent);
  // Fills in a built-in node's arguments.
  void Configure(const TreeNode& node, const BuiltInNode& kind, const Site& site, Instruction& out);
  void ConfigureWrite(const TreeNode& node, const BuiltInNode& kind, const Site& site,
                      Instruction& out);
  void BuildEdge(const StateNumbers& states, const Transition& transition, const Site& site,
                 Instruction& out);
  uint16_t StateNamed(const StateNumbers& states, std::string_view name, const Site& site,
                      std::string_view field);

  // These give a placeholder after an error.
  Resolved Resolve(const Argument& argument, const Site& site, std::string_view field);
  Resolved Resolve(const Argument& argument, const Site& site, const Parameter& parameter);
  Resolved ResolveChannel(const Argument& argument, const Site& site, std::string_view field);
  Resolved Accept(absl::StatusOr<Resolved> resolved, const Site& site, std::string_view field);
  Settings::Values Bind(std::string_view owner, std::span<const Parameter> parameters,
                        const Arguments& arguments, const Site& site);

  void Report(const Site& site, std::string_view field, std::string message);
  // Adds to the fingerprint, and so to the bulk.
  void Mix(std::string_view text);
  void Mix(const Resolved& resolved);

  const Domain& domain_;
  const Registry& registry_;
  const Library& library_;
  ErrorList& errors_;
  bool checking_ = false;
  // The definitions that are being written out, outermost first.
  std::vector<std::string_view> uses_;
  uint32_t count_ = 0;
  size_t bulk_ = 0;
  bool stopped_ = false;
  uint64_t fingerprint_ = 0;
};

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_SRC_TREES_COMPILER_H_
