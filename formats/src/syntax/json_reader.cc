// Reads and writes JSON. nlohmann/json is slow to compile, so no header includes it.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/document.h"
#include "formats/internal/fault.h"
#include "formats/internal/json.h"
#include "formats/internal/literal.h"
#include "nlohmann/json.hpp"

namespace goap::internal::inline formats {
namespace {

using Json = nlohmann::json;

// Returns where the token after `end` starts, and moves `end` past it. Commas and colons are none.
size_t TakeToken(std::string_view source, size_t& end) {
  size_t start = end;
  while (true) {
    start = SkipWhile(source, start, [](char c) { return IsSpace(c) || c == ',' || c == ':'; });
    const std::string_view next = source.substr(start, 2);
    if (next != "//" && next != "/*") break;
    const std::string_view close = next == "//" ? "\n" : "*/";
    const size_t found = source.find(close, start + 2);
    start = found == std::string_view::npos ? source.size() : found + close.size();
  }
  if (start == source.size()) return end = start;
  if (source[start] == '"') {
    end = std::min(ClosingQuote(source, start) + 1, source.size());
  } else {
    const auto in_word = [](char c) { return IsNameByte(c) || c == '.' || c == '+' || c == '-'; };
    end = std::max(SkipWhile(source, start, in_word), start + 1);
  }
  return start;
}

// The text with a 0 in the place of each flag and number, which are read from the source anyway. So
// `True` and `1_000` pass, and the parser converts no number by the C locale.
std::string WithoutLiterals(std::string_view source) {
  std::string text(source);
  for (size_t end = 0; end < source.size();) {
    const size_t start = TakeToken(source, end);
    const std::string_view token = source.substr(start, end - start);
    const std::optional<Numeral> numeral = ScanNumeral(token);
    if (!AsFlag(token) && !(numeral && numeral->length == token.size())) continue;
    text.replace(start, token.size(), token.size(), ' ');
    text[start] = '0';
  }
  return text;
}

// The parser's events carry no positions, so this follows them through the source. That also gives
// it each number as it was written.
class JsonHandler final : public Json::json_sax_t {
 public:
  JsonHandler(std::string_view source, size_t begin)
      : source_(source), begin_(begin), end_(begin) {}

  Document& document() { return document_; }

  bool null() override {
    document_.AddEmpty(NextToken());
    return true;
  }
  bool boolean(bool /*value*/) override { return Literal(); }
  bool number_integer(number_integer_t /*value*/) override { return Literal(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Literal(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return Literal();
  }
  bool string(string_t& text) override {
    document_.AddScalar(NextToken(), text);
    return true;
  }
  bool key(string_t& text) override { return string(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(Item::Kind::kMapping); }
  bool end_object() override { return Close(); }
  bool start_array(size_t /*size*/) override { return Open(Item::Kind::kList); }
  bool end_array() override { return Close(); }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const size_t gap = end_;
    const size_t offset = NextToken();
    if (document_.complete() && Trimmed(source_.substr(gap)).starts_with(',')) {
      throw Fault{source_.find(',', gap), "a comma after the closing bracket", "remove it"};
    }
    const size_t last_read = std::min(begin_ + position - 1, source_.size());
    const bool in_last_token = end_ == source_.size() && last_read == source_.size();
    if (offset == source_.size() || in_last_token) {
      throw Fault{offset, "the JSON ends too soon", "is it cut short, or is a bracket missing?"};
    }
    if (FollowsCommaInNumber(source_, offset)) throw CommaInNumber(offset - 1);
    const bool closes = source_[offset] == '}' || source_[offset] == ']';
    if (closes && Trimmed(source_.substr(gap, offset - gap)) == ",") {
      throw Fault{source_.find(',', gap), "a comma after the last entry", "JSON allows none"};
    }
    if (source_[offset] == '\'') throw Fault{offset, "a single quote", "JSON has only double ones"};
    try {
      if (source_[offset] != '"') RefuseLookalikes(source_.substr(offset, end_ - offset));
    } catch (Fault& fault) {
      fault.offset += offset;
      throw;
    }
    // The parser's text is "[id] where - cause; last read: 'bytes'; expected what".
    std::string_view cause = error.what();
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != cause.npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    throw Fault{offset,
                Cat("bad JSON at ", Shown(source_.substr(offset, end_ - offset)), ": ", cause)};
  }

 private:
  size_t NextToken() { return TakeToken(source_, end_); }

  bool Literal() {
    const size_t start = NextToken();
    document_.AddScalar(start, source_.substr(start, end_ - start));
    return true;
  }
  bool Open(Item::Kind kind) {
    document_.Open(NextToken(), kind);
    return true;
  }
  bool Close() {
    NextToken();
    document_.Close();
    return true;
  }

  std::string_view source_;
  size_t begin_;
  size_t end_;  // Of the last token.
  Document document_;
};

}  // namespace

Document ReadJson(std::string_view source, size_t begin) {
  JsonHandler handler(source, begin);
  Json::sax_parse(WithoutLiterals(source.substr(begin)), &handler, Json::input_format_t::json,
                  /*strict=*/true, /*ignore_comments=*/true);
  return std::move(handler.document());
}

JsonWriter& JsonWriter::Token(std::string_view json) {
  if (after_value_) text_ += ", ";
  text_ += json;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::Begin(char bracket) {
  Token({&bracket, 1});
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::End(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::Key(std::string_view name) {
  String(name);
  text_ += ": ";
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::Number(double value) {
  return std::isfinite(value) ? Token(NumberText(value)) : Null();
}

JsonWriter& JsonWriter::String(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return Token(Cat("\"", text, "\""));
  const std::string json =
      Json(text).dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
  // JSON lets some characters stand that a terminal obeys.
  std::string escaped;
  for (size_t at = 0; at < json.size();) {
    if (const char32_t c = NextCharacter(json, at); IsCommand(c)) {
      escaped += Cat("\\u", absl::Hex(static_cast<uint32_t>(c), absl::kZeroPad4));
    } else {
      AppendCharacter(c, escaped);
    }
  }
  return Token(escaped);
}

JsonWriter& JsonWriter::FactValue(const Value& value, const Schema& schema) {
  const std::string text = schema.ToString(value);
  return TypeOf(value) == Type::kChoice ? String(text) : Token(text);
}

}  // namespace goap::internal::inline formats
