#ifndef GOAP_FORMATS_INTERNAL_NAMES_H_
#define GOAP_FORMATS_INTERNAL_NAMES_H_

#include <string_view>

#include "goap/domain.h"

namespace goap::internal::inline formats {

// The spelling under which the schema finds a fact or a variable, given its composed name. A domain
// that was built in C++ may have another.
std::string_view AsDeclared(std::string_view name, const Schema& schema);

// Each looks up a name that a person has typed, or throws a `Fault` that suggests another.
FactId FactNamed(std::string_view name, const Domain& domain);
ActionId ActionNamed(std::string_view name, const Domain& domain);
KindId KindNamed(std::string_view name, const Domain& domain);
GoalId GoalNamed(std::string_view name, const Domain& domain);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_NAMES_H_
