#ifndef GOAP_TOOLS_SERVER_FORMULAS_H_
#define GOAP_TOOLS_SERVER_FORMULAS_H_

#include <string>
#include <string_view>
#include <vector>

#include "formats/internal/json.h"
#include "goap/expr.h"
#include "goap/state.h"

namespace goap::tool {

// Follows the values of a schema's derived values, rates and caps from one state to the next.
class Formulas {
 public:
  // The schema must outlive it.
  explicit Formulas(const Schema& schema);

  // Those that differ from the last call's, as text by name under "derived", "rate" and "cap".
  internal::Json Changes(const State& state);

 private:
  struct Setting {
    std::string_view key;
    std::string_view fact;
    Expr expr;
    std::string last = {};
  };

  std::vector<Setting> settings_;
  std::vector<std::string> last_derived_;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_FORMULAS_H_
