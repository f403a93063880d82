#ifndef GOAP_FORMATS_INTERNAL_JSON_H_
#define GOAP_FORMATS_INTERNAL_JSON_H_

#include <string>
#include <string_view>

#include "goap/schema.h"
#include "goap/value.h"
#include "nlohmann/json.hpp"

namespace goap::internal::inline formats {

// Keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

// On one line, with a space after each comma and colon. Every number reads back exactly. Bytes that
// are not UTF-8 are replaced, and all that a terminal would obey is escaped.
std::string JsonLine(const Json& json);

// 6.0 as 6, and null for what is not finite.
Json JsonNumber(double value);
// An option is its name, and a big number that no double holds is text.
Json JsonValue(const Value& value, const Schema& schema);

// Adds a key that the object does not have yet. `object[key]` would search all the others first.
void AppendKey(Json& object, std::string_view key, Json value);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_JSON_H_
