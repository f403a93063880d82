#ifndef GOAP_FORMATS_SRC_SYNTAX_LIMITS_H_
#define GOAP_FORMATS_SRC_SYNTAX_LIMITS_H_

#include <cstddef>
#include <string_view>

#include "formats/internal/fault.h"
#include "goap/expr.h"

// The limits of docs/reference/domain-files.md that belong to files alone. Together they keep the
// worst file within a gigabyte and a few seconds.
namespace goap::internal::inline formats {

inline constexpr size_t kMaxNameBytes = 1024;
// Of variables, channels, trees, machines, a machine's states, and kinds of node.
inline constexpr size_t kMaxDeclared = 4096;
// Of parameters, a tree's counters, and the variables of a template's row.
inline constexpr size_t kMaxParameters = 64;
inline constexpr size_t kMaxListEntries = 65535;

Fault TooMany(size_t offset, size_t limit, std::string_view what);

// A limit on a whole file, which aliases and templates can pass with very little text.
class Quota {
 public:
  constexpr Quota(size_t limit, std::string_view what) : limit_(limit), what_(what) {}

  // Throws a fatal `Fault` once the sum is too much.
  void Take(size_t count, size_t offset);

 private:
  size_t limit_;
  std::string_view what_;
  size_t taken_ = 0;
};

struct Quotas {
  void Take(const Expr& expr, size_t offset);

  Quota options{1'000'000, "options in all"};
  Quota expressions{2'000'000, "expressions in all"};
  Quota terms{8'000'000, "operands and operators in all"};
  Quota nodes{500'000, "nodes, states and transitions in all"};
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_LIMITS_H_
