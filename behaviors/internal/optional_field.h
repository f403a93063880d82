#ifndef GOAP_BEHAVIORS_INTERNAL_OPTIONAL_FIELD_H_
#define GOAP_BEHAVIORS_INTERNAL_OPTIONAL_FIELD_H_

#include <string_view>
#include <type_traits>

#include "goap/archive.h"

namespace goap::internal::inline behaviors {

// A field that a save leaves out while it has its usual value. That value is part of the format.
template <typename T>
void OptionalField(Archive& archive, std::string_view key, T& value,
                   const std::type_identity_t<T>& usual = {}) {
  if (archive.Has(key, value != usual)) {
    archive.Field(key, value);
  } else if (!archive.saving()) {
    value = usual;
  }
}

}  // namespace goap::internal::inline behaviors

#endif  // GOAP_BEHAVIORS_INTERNAL_OPTIONAL_FIELD_H_
