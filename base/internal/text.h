#ifndef GOAP_BASE_INTERNAL_TEXT_H_
#define GOAP_BASE_INTERNAL_TEXT_H_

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

// The text, harmless to a terminal and on one line: what is no UTF-8, or would be obeyed instead of
// shown, is written as an escape such as \x1b or \u202e.
std::string Printable(std::string_view text);

inline std::string Quoted(std::string_view text) { return Cat("\"", Printable(text), "\""); }

}  // namespace goap::internal

#endif  // GOAP_BASE_INTERNAL_TEXT_H_
