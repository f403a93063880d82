// Checks what makes a tree a template.

#include <string>

#include "behaviors/src/trees/compiler.h"

namespace goap::internal::inline behaviors {

void Compiler::CheckTemplate(const Tree& tree, const Site& site) {
  const auto check_trait = [&](std::string_view field, const std::string& name) {
    bulk_ += name.size();
    if (FindVariable<double>(domain_, name)) return;
    Report(site, field,
           Cat(Quoted(name), " is not a real variable; declare it on the blackboard, as 0.5"));
  };
  const auto check_share = [&](std::string_view field, std::string_view name, double share) {
    if (!(share >= 0 && share <= 1)) Report(site, field, Cat(Quoted(name), " must be from 0 to 1"));
  };
  check_share("min_difficulty", "min_difficulty", tree.min_difficulty);
  for (const auto& [trait, value] : tree.counters) {
    check_trait("counters", trait);
    check_share("counters", trait, value);
  }
  for (const Parameter& parameter : tree.parameters) {
    if (parameter.tuning && !parameter.tuning->follows.empty()) {
      check_trait("parameters", parameter.tuning->follows);
    }
  }
}

}  // namespace goap::internal::inline behaviors
