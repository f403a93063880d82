#ifndef GOAP_WORLDSTATE_INTERNAL_NAMES_H_
#define GOAP_WORLDSTATE_INTERNAL_NAMES_H_

#include <string_view>

#include "absl/status/status.h"

namespace goap::internal::inline worldstate {

// Whether `name` may name a fact, option, action, goal or timer: letters of any script, digits
// and `_`.
absl::Status CheckName(std::string_view name);

}  // namespace goap::internal::inline worldstate

#endif  // GOAP_WORLDSTATE_INTERNAL_NAMES_H_
