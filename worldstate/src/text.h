#ifndef GOAP_WORLDSTATE_SRC_TEXT_H_
#define GOAP_WORLDSTATE_SRC_TEXT_H_

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace goap::internal {

// absl::StrCat that also takes std::string_view, which older versions of Abseil do not.
template <typename... Parts>
std::string Cat(const Parts&... parts) {
  const auto convert = []<typename Part>(const Part& part) -> decltype(auto) {
    if constexpr (std::is_same_v<Part, std::string_view>) {
      return absl::string_view(part.data(), part.size());
    } else {
      return (part);
    }
  };
  return absl::StrCat(convert(parts)...);
}

template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(Cat(parts...));
}

inline std::string Quoted(std::string_view text) { return Cat("\"", text, "\""); }

}  // namespace goap::internal

#endif  // GOAP_WORLDSTATE_SRC_TEXT_H_
