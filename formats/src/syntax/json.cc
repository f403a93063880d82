#include "formats/internal/json.h"

#include <cmath>
#include <cstdint>
#include <utility>
#include <variant>

#include "base/internal/text.h"
#include "base/internal/unicode.h"

namespace goap::internal::inline formats {

std::string JsonLine(const Json& json) {
  // With an indentation of 0, a line ends after each comma and next to each bracket.
  const std::string lines =
      json.dump(0, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
  std::string line;
  line.reserve(lines.size());
  for (size_t at = 0; at < lines.size();) {
    if (lines[at] >= ' ' && lines[at] <= '~') {
      line += lines[at++];
    } else if (const char32_t c = NextCharacter(lines, at); c == '\n') {
      if (line.back() == ',') line += ' ';
    } else if (IsCommand(c)) {
      line += Cat("\\u", absl::Hex(static_cast<uint32_t>(c), absl::kZeroPad4));
    } else {
      AppendCharacter(c, line);
    }
  }
  return line;
}

Json JsonNumber(double value) {
  if (!std::isfinite(value)) return nullptr;
  const bool whole = value == std::trunc(value) && std::abs(value) < 0x1p63;
  return whole ? Json(static_cast<int64_t>(value)) : Json(value);
}

Json JsonValue(const Value& value, const Schema& schema) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* whole = std::get_if<int64_t>(&value)) return *whole;
  if (const auto* real = std::get_if<double>(&value)) return *real;
  const auto* big = std::get_if<BigNumber>(&value);
  if (big != nullptr && *big == big->ToDouble()) return big->ToDouble();
  return schema.ToString(value);
}

void AppendKey(Json& object, std::string_view key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

}  // namespace goap::internal::inline formats
