#ifndef GOAP_FORMATS_INTERNAL_NAMES_H_
#define GOAP_FORMATS_INTERNAL_NAMES_H_

#include <string_view>

#include "goap/domain.h"

namespace goap::internal::inline formats {

// Each looks up a name that a person has typed, or throws a `Fault` that suggests another.
FactId FactNamed(std::string_view name, const Domain& domain);
ActionId ActionNamed(std::string_view name, const Domain& domain);
GoalId GoalNamed(std::string_view name, const Domain& domain);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_NAMES_H_
