#ifndef GOAP_FORMATS_INTERNAL_JSON_H_
#define GOAP_FORMATS_INTERNAL_JSON_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "goap/schema.h"
#include "goap/value.h"

namespace goap::internal::inline formats {

// Writes JSON on one line, in the order of the calls. Every number reads back exactly.
class JsonWriter {
 public:
  JsonWriter& BeginObject() { return Begin('{'); }
  JsonWriter& EndObject() { return End('}'); }
  JsonWriter& BeginArray() { return Begin('['); }
  JsonWriter& EndArray() { return End(']'); }
  JsonWriter& Key(std::string_view name);

  JsonWriter& Null() { return Token("null"); }
  JsonWriter& Bool(bool value) { return Token(value ? "true" : "false"); }
  JsonWriter& Whole(int64_t value) { return Token(std::to_string(value)); }
  // Writes 6.0 as 6, and null for what is not finite.
  JsonWriter& Number(double value);
  // Replaces bytes that are not UTF-8, and escapes all that a terminal would obey.
  JsonWriter& String(std::string_view text);
  // An option is written as its name.
  JsonWriter& FactValue(const Value& value, const Schema& schema);
  // Writes a value that is JSON already.
  JsonWriter& Token(std::string_view json);

  const std::string& text() const { return text_; }

 private:
  JsonWriter& Begin(char bracket);
  JsonWriter& End(char bracket);

  std::string text_;
  bool after_value_ = false;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_JSON_H_
