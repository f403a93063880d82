#ifndef GOAP_FORMATS_INTERNAL_TYPE_NAMES_H_
#define GOAP_FORMATS_INTERNAL_TYPE_NAMES_H_

#include <string_view>

namespace goap::internal::inline formats {

// What files call the types of `Datum`, by index.
inline constexpr std::string_view kTypeNames[] = {
    "flag",          "whole",         "real",           "text",
    "point",         "entity",        "list of flags",  "list of wholes",
    "list of reals", "list of texts", "list of points", "list of entities"};
inline constexpr std::string_view kTargetTypeName = "target";

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_TYPE_NAMES_H_
